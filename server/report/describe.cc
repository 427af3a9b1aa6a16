#include "server/report/describe.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/catalog/names.h"
#include "core/catalog/ruleset.h"
#include "core/text/english.h"
#include "google/protobuf/text_format.h"
#include "server/api/json/names.h"
#include "server/report/figures.h"

namespace polyrules::report {
namespace {

using api::ShortName;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using Items = google::protobuf::RepeatedPtrField<v1::Item>;

std::vector<const FieldDescriptor*> SetFields(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

std::string Spaced(const FieldDescriptor& field) {
  return absl::StrReplaceAll(field.name(), {{"_", " "}});
}

// `index` is -1 unless the field is repeated.
std::string ValueText(const Message& message, const FieldDescriptor& field, int index) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  const bool single = index < 0;
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
    return Details(single ? access.GetMessage(message, &field)
                          : access.GetRepeatedMessage(message, &field, index));
  }
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_ENUM) {
    return ShortName(*field.enum_type(), single
                                             ? access.GetEnumValue(message, &field)
                                             : access.GetRepeatedEnumValue(message, &field, index));
  }
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    return Quote(single ? access.GetString(message, &field)
                        : access.GetRepeatedString(message, &field, index));
  }
  std::string text;
  google::protobuf::TextFormat::PrintFieldValueToString(message, &field, index, &text);
  return text;
}

void AddItem(const v1::Item& item, int depth, const char* label, Outline& outline) {
  outline.Add(absl::StrFormat("#%d %s%s", item.id(), label, Describe(item)), depth);
  for (const v1::Item& inside : item.contents()) AddItem(inside, depth + 1, "", outline);
}

void AddItems(const Items& items, const char* label, Outline& outline) {
  for (const v1::Item& item : items) AddItem(item, 1, label, outline);
}

void AddHero(const v1::Hero& hero, Outline& outline) {
  outline.Add(absl::StrFormat("Hero: %slevel %d %s %s %s, %d/%d HP, %d/%d energy",
                              hero.dead() ? "dead, " : "", hero.level(), ShortName(hero.gender()),
                              hero.race(), hero.role(), hero.hp(), hero.max_hp(), hero.energy(),
                              hero.max_energy()));
  if (hero.has_form()) outline.Add("in the form of " + Describe(hero.form()), 1);
  if (!hero.lycanthropy().empty()) outline.Add("lycanthropy: " + hero.lycanthropy(), 1);
  for (const int intrinsic : hero.intrinsics())
    outline.Add("intrinsic: " + ShortName(static_cast<v1::Intrinsic>(intrinsic)), 1);
  for (const v1::Countdown& countdown : hero.countdowns()) {
    outline.Add(absl::StrCat(ShortName(countdown.affliction()), ": ",
                             CountOf(countdown.turns_left(), "turn"), " left"),
                1);
  }
  if (hero.has_wielded()) AddItem(hero.wielded(), 1, "wielded: ", outline);
  if (hero.has_offhand())
    AddItem(hero.offhand(), 1, hero.twoweapon() ? "wielded too: " : "readied: ", outline);
  AddItems(hero.worn(), "worn: ", outline);
  AddItems(hero.carried(), "carried: ", outline);
}

void AddMonster(int index, const v1::Monster& monster, Outline& outline) {
  outline.Add(absl::StrFormat("Monster %d: %s", index, Describe(monster)));
  if (monster.has_wielded()) AddItem(monster.wielded(), 1, "wielded: ", outline);
  AddItems(monster.worn(), "worn: ", outline);
  AddItems(monster.carried(), "carried: ", outline);
  AddItems(monster.dropped(), "dropped: ", outline);
}

// A name has the same article in every game that knows it. Only a capitalised one can be a
// single monster's, so no other builds a ruleset.
const Species* CapitalisedSpecies(const std::string& species) {
  if (species.empty() || !absl::ascii_isupper(species.front())) return nullptr;
  for (const std::string_view game : RulesetNames()) {
    const Ruleset& ruleset = *FindRuleset(game);
    if (const auto id = ruleset.species_names.Find(species)) return &ruleset[*id];
  }
  return nullptr;
}

}  // namespace

std::string AMonster(const std::string& species) {
  const Species* const known = CapitalisedSpecies(species);
  const bool is_one =
      known != nullptr && known->traits.HasAny({Trait::kUnique, Trait::kProperName});
  return is_one ? TheMonster(species) : WithArticle(species);
}

std::string TheMonster(const std::string& species) {
  const Species* const known = CapitalisedSpecies(species);
  return known != nullptr && known->Is(Trait::kProperName) ? species : "the " + species;
}

std::string Counted(int64_t quantity, std::string_view name) {
  const std::string phrase = WithMeasureWord(name);
  return quantity == 1 ? WithArticle(phrase) : CountOf(quantity, phrase);
}

std::string Details(const Message& message, std::initializer_list<std::string_view> omitted) {
  std::vector<std::string> details;
  for (const FieldDescriptor* field : SetFields(message)) {
    if (std::ranges::find(omitted, field->name()) != omitted.end()) continue;
    std::string detail = Spaced(*field);
    if (field->is_repeated()) {
      for (int i = 0; i < message.GetReflection()->FieldSize(message, field); ++i) {
        absl::StrAppend(&detail, " ", ValueText(message, *field, i));
      }
    } else if (const std::string value = ValueText(message, *field, -1); value != "true") {
      absl::StrAppend(&detail, " ", value);
    }
    details.push_back(std::move(detail));
  }
  return absl::StrJoin(details, ", ");
}

std::string Aside(std::string_view text) {
  return text.empty() ? "" : absl::StrFormat(" (%s)", text);
}

std::string Attacks(const v1::FormAdvice& form) {
  std::vector<std::string> attacks;
  for (auto next = form.attacks().begin(); next != form.attacks().end();) {
    const auto first = next;
    next = std::find_if(first, form.attacks().end(),
                        [&](const std::string& other) { return other != *first; });
    std::vector<std::string> parts = absl::StrSplit(*first, ':');
    parts.resize(3);
    std::string& words =
        attacks.emplace_back(next - first > 1 ? absl::StrCat(next - first, " x ") : "");
    words += parts[0];
    // A blow has the weapon's dice, and not these.
    const bool is_plain = parts[1] == "physical";
    if (!parts[2].starts_with("0d") && !(is_plain && parts[0] == "weapon"))
      absl::StrAppend(&words, " ", parts[2]);
    if (!is_plain) absl::StrAppend(&words, " ", parts[1]);
  }
  return attacks.empty() ? "none" : absl::StrJoin(attacks, ", ");
}

std::string Describe(const v1::ItemRef& item) {
  return absl::StrCat(
      item.quantity() == 1 ? "the " + item.name() : CountOf(item.quantity(), item.name()),
      item.id() == 0 ? "" : absl::StrCat(" #", item.id()));
}

std::string Describe(const v1::Item& item) {
  std::string name;
  if (item.buc() > v1::BUC_UNCURSED) name += ShortName(item.buc()) + " ";
  if (item.enchantment() != 0) absl::StrAppendFormat(&name, "%+d ", item.enchantment());
  if (!item.species().empty()) name += item.species() + " ";
  name += item.name();
  return Counted(item.has_quantity() ? item.quantity() : 1, name) +
         Aside(Details(item,
                       {"name", "buc", "quantity", "enchantment", "species", "contents", "id"}));
}

std::string Describe(const v1::Monster& monster) {
  std::string details =
      absl::StrFormat("level %d, %d/%d HP", monster.level(), monster.hp(), monster.max_hp());
  if (monster.condition() > v1::CONDITION_ALIVE) details = ShortName(monster.condition());
  if (monster.tame() || monster.peaceful()) details += monster.tame() ? ", tame" : ", peaceful";
  if (monster.ridden() || monster.held()) details += monster.ridden() ? ", ridden" : ", held";
  if (!monster.true_species().empty() && monster.true_species() != monster.species()) {
    details += ", really " + AMonster(monster.true_species());
  }
  if (monster.turns_left() > 0) details += ", reverts in " + CountOf(monster.turns_left(), "turn");
  if (monster.has_distance()) absl::StrAppend(&details, ", at distance ", monster.distance());
  return AMonster(monster.species()) + Aside(details);
}

std::string Describe(const v1::Form& form) {
  return absl::StrFormat("%s (%d/%d HP, %s left)", AMonster(form.species()), form.hp(),
                         form.max_hp(), CountOf(form.turns_left(), "turn"));
}

std::string Describe(const v1::Action& action) {
  std::string words;
  for (const FieldDescriptor* kind : SetFields(action)) {
    words += Spaced(*kind) + Aside(ValueText(action, *kind, -1));
  }
  return words;
}

Outline Summarize(const v1::Scenario& state) {
  Outline outline{"End state"};
  AddHero(state.hero(), outline);
  if (state.has_polymorph_trap())
    outline.Add(state.polymorph_trap() ? "Polymorph trap: still there" : "Polymorph trap: used up");
  for (const v1::Pile& pile : state.piles()) {
    outline.Add(absl::StrFormat("Pile at distance %d: %s", pile.distance(),
                                CountOf(pile.items_size(), "stack")));
    AddItems(pile.items(), "", outline);
  }
  int index = 0;
  if (state.has_monster()) AddMonster(index++, state.monster(), outline);
  for (const v1::Monster& monster : state.further_monsters()) AddMonster(index++, monster, outline);
  return outline;
}

}  // namespace polyrules::report
