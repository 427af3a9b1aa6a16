#include "server/cli/describe.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/catalog/names.h"
#include "google/protobuf/text_format.h"
#include "server/api/json_names.h"
#include "server/cli/text.h"

namespace polyrules::cli {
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

bool ComesInPairs(std::string_view name) {
  const std::string_view head = name.substr(0, name.find(" of "));
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"boots", "gauntlets", "gloves", "lenses", "shoes"},
      [&](std::string_view pair) { return head.ends_with(pair); });
}

void AppendItem(const v1::Item& item, const std::string& indent, std::string_view label,
                std::string& lines) {
  absl::StrAppendFormat(&lines, "%s#%d %s%s\n", indent, item.id(), label, Describe(item));
  for (const v1::Item& inside : item.contents()) AppendItem(inside, indent + "  ", "", lines);
}

void AppendItems(const Items& items, std::string_view label, std::string& lines) {
  for (const v1::Item& item : items) AppendItem(item, "    ", label, lines);
}

void AppendHero(const v1::Hero& hero, std::string& lines) {
  absl::StrAppendFormat(&lines, "  Hero: %slevel %d %s %s %s, %d/%d HP, %d/%d energy\n",
                        hero.dead() ? "dead, " : "", hero.level(), ShortName(hero.gender()),
                        hero.race(), hero.role(), hero.hp(), hero.max_hp(), hero.energy(),
                        hero.max_energy());
  if (hero.has_form()) absl::StrAppend(&lines, "    in the form of ", Describe(hero.form()), "\n");
  if (!hero.lycanthropy().empty()) {
    absl::StrAppend(&lines, "    lycanthropy: ", hero.lycanthropy(), "\n");
  }
  for (const int intrinsic : hero.intrinsics()) {
    absl::StrAppend(&lines, "    intrinsic: ", ShortName(static_cast<v1::Intrinsic>(intrinsic)),
                    "\n");
  }
  for (const v1::Countdown& countdown : hero.countdowns()) {
    absl::StrAppend(&lines, "    ", ShortName(countdown.affliction()), ": ",
                    CountOf(countdown.turns_left(), "turn"), " left\n");
  }
  if (hero.has_wielded()) AppendItem(hero.wielded(), "    ", "wielded: ", lines);
  AppendItems(hero.worn(), "worn: ", lines);
  AppendItems(hero.carried(), "carried: ", lines);
}

void AppendMonster(int index, const v1::Monster& monster, std::string& lines) {
  absl::StrAppendFormat(&lines, "  Monster %d: %s\n", index, Describe(monster));
  AppendItems(monster.worn(), "worn: ", lines);
  AppendItems(monster.carried(), "carried: ", lines);
  AppendItems(monster.dropped(), "dropped: ", lines);
}

}  // namespace

std::string Counted(int64_t quantity, std::string_view name) {
  if (quantity != 1) return CountOf(quantity, name);
  if (ComesInPairs(name)) return absl::StrFormat("a pair of %s", name);
  const std::string folded = Fold(name);
  const bool vowel =
      folded.find_first_of("aeiou") == 0 && !folded.starts_with("uni") && !folded.starts_with("eu");
  return absl::StrFormat("%s %s", vowel ? "an" : "a", name);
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

std::string Describe(const v1::ItemRef& item) {
  return absl::StrCat(
      item.quantity() == 1 ? "the " + item.name() : CountOf(item.quantity(), item.name()), " #",
      item.id());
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
  if (!monster.true_species().empty() && monster.true_species() != monster.species()) {
    details += ", really " + Counted(1, monster.true_species());
  }
  if (monster.turns_left() > 0) details += ", reverts in " + CountOf(monster.turns_left(), "turn");
  if (monster.has_distance()) absl::StrAppend(&details, ", at distance ", monster.distance());
  return Counted(1, monster.species()) + Aside(details);
}

std::string Describe(const v1::Form& form) {
  return absl::StrFormat("%s (%d/%d HP, %s left)", Counted(1, form.species()), form.hp(),
                         form.max_hp(), CountOf(form.turns_left(), "turn"));
}

std::string Describe(const v1::Action& action) {
  std::string words;
  for (const FieldDescriptor* kind : SetFields(action)) {
    words += Spaced(*kind) + Aside(ValueText(action, *kind, -1));
  }
  return words;
}

std::string Summarize(const v1::Scenario& state) {
  std::string lines;
  AppendHero(state.hero(), lines);
  for (const v1::Pile& pile : state.piles()) {
    absl::StrAppendFormat(&lines, "  Pile at distance %d: %s\n", pile.distance(),
                          CountOf(pile.items_size(), "stack"));
    AppendItems(pile.items(), "", lines);
  }
  int index = 0;
  if (state.has_monster()) AppendMonster(index++, state.monster(), lines);
  for (const v1::Monster& monster : state.further_monsters()) {
    AppendMonster(index++, monster, lines);
  }
  return lines;
}

}  // namespace polyrules::cli
