#include "core/text/print_item.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "core/text/english.h"
#include "core/text/lexicon.h"
#include "core/text/scan.h"

namespace polyrules {
namespace {

bool IsHolyOrUnholy(const Ruleset& ruleset, const ItemLine& line) {
  return line.type == ruleset.known_objects.potion_of_water &&
         line.buc.value_or(Buc::kUncursed) != Buc::kUncursed;
}

std::string WithSpecies(const Ruleset& ruleset, const ItemLine& line) {
  const KnownObjects& known = ruleset.known_objects;
  const Species& species = ruleset[line.species];
  const std::string& name = species.unique_name;
  const std::string type(ruleset[line.type].name);
  if (line.type == known.corpse || line.type == known.egg) return name + " " + type;
  if (line.type == known.tin)
    return "tin of " + name + (species.Is(Trait::kVegetarian) ? "" : " meat");
  if (line.object_class == ObjectClass::kPotion) return "potion of " + name + " blood";
  return type + " of " + (species.Is(Trait::kUnique) ? name : WithArticle(name));
}

// All that is known of an item that is unseen or has been called something: "potion", "cloak".
std::string KindOf(const Ruleset& ruleset, const ItemLine& line) {
  const auto all = [&](auto test) {
    return !line.candidates.empty() &&
           std::ranges::all_of(line.candidates, [&](ObjectId id) { return test(ruleset[id]); });
  };
  if (line.object_class == ObjectClass::kGem &&
      all([](const ObjectType& type) { return type.material == Material::kMineral; }))
    return "stone";
  for (size_t slot = 0; slot <= Index(Slot::kShield); ++slot) {
    if (all([slot](const ObjectType& type) { return Index(type.slot) == slot; }))
      return std::string(kSlotNames[slot]);
  }
  return std::string(kObjectClassNames[Index(line.object_class.value_or(ObjectClass::kTool))]);
}

std::string Noun(const Ruleset& ruleset, const ItemLine& line) {
  if (line.artifact != ArtifactId::kNone) {
    std::string_view name = ruleset[line.artifact].name;
    Take(name, "The ");
    return std::string(name);
  }
  if (line.species != SpeciesId::kNone) return WithSpecies(ruleset, line);
  if (line.spinach) return "tin of spinach";
  if (IsHolyOrUnholy(ruleset, line))
    return line.buc == Buc::kBlessed ? "potion of holy water" : "potion of unholy water";
  if (line.type == ObjectId::kNone && line.appearance.empty()) return KindOf(ruleset, line);
  return line.type == ObjectId::kNone ? LookPhrase(ruleset, line)
                                      : std::string(ruleset[line.type].name);
}

// The noun, with its material and in its number.
std::string Name(const Ruleset& ruleset, const ItemLine& line) {
  std::string name = Noun(ruleset, line);
  if (line.material != Material::kNone)
    name = absl::StrFormat("%s %s", MaterialWord(line.material), name);
  if (line.artifact == ArtifactId::kNone) name = WithMeasureWord(name);
  if (line.quantity == 1) return name;
  // A species before the noun can have an "of" of its own.
  const KnownObjects& known = ruleset.known_objects;
  return line.type == known.corpse || line.type == known.egg ? name + "s" : PluralName(name);
}

std::string Adjectives(const Ruleset& ruleset, const ItemLine& line) {
  std::string words;
  const auto add = [&](bool holds, std::string_view word) {
    if (holds) words.append(word).append(" ");
  };
  const auto add_damage = [&](int degree, std::string_view word) {
    add(degree > 1, degree == 2 ? "very" : "thoroughly");
    add(degree > 0, word);
  };
  add(line.empty, "empty");
  add(line.hazy, "hazy");
  add(line.buc && !line.buc_is_implied && !IsHolyOrUnholy(ruleset, line),
      kBucNames[Index(line.buc.value_or(Buc::kUncursed))]);
  add(line.trapped, "trapped");
  add(line.locked, "locked");
  add(line.greased, "greased");
  add(line.scales != ObjectId::kNone, std::string(ScalesColor(ruleset[line.scales])) + "-scaled");
  add(line.poisoned, "poisoned");
  add_damage(line.erosion, line.rusts ? "rusty" : "burnt");
  const Material material =
      line.material != Material::kNone ? line.material : ruleset[line.type].material;
  add_damage(line.corrosion, line.rusts || IsMetallic(material) ? "corroded" : "rotted");
  add(line.erodeproof, line.rusts             ? "rustproof"
                       : IsMetallic(material) ? "corrodeproof"
                                              : "fireproof");
  add(line.enchantment.has_value(), absl::StrFormat("%+d", line.enchantment.value_or(0)));
  add(line.partly_eaten, "partly eaten");
  add(line.diluted, "diluted");
  return words;
}

std::string Suffixes(const ItemLine& line) {
  std::string text;
  if (!line.called.empty()) text += " called " + line.called;
  if (!line.named.empty()) text += " named " + line.named;
  if (line.contents > 0)
    text += absl::StrFormat(" containing %d item%s", line.contents, line.contents > 1 ? "s" : "");
  if (line.charges && line.recharged)
    text += absl::StrFormat(" (%d:%d)", *line.recharged, *line.charges);
  if (line.charges && !line.recharged && !line.empty)
    text += absl::StrFormat(" (%d charges)", *line.charges);
  if (line.lit) text += " (lit)";
  if (line.laid_by_hero) text += " (laid by you)";
  if (line.chained) text += " (chained to you)";
  if (line.leashed) text += " (in use)";
  if (line.merged) return text + " (embedded in your skin)";
  switch (line.slot) {
    case Slot::kNone: return text;
    case Slot::kWeapon:
      if (line.hand == Hand::kLeft) return text + " (weapon in left hand)";
      return text + (line.quantity == 1 ? " (weapon in hand)" : " (wielded)");
    case Slot::kOffhand:
      return text +
             (line.twoweapon ? " (wielded in other hand)" : " (alternate weapon; not wielded)");
    case Slot::kRing:
      return text + (line.hand == Hand::kLeft ? " (on left hand)" : " (on right hand)");
    default: return text + " (being worn)";
  }
}

std::string Price(const ItemLine& line) {
  std::string remark = line.for_sale ? "for sale" : line.unpaid ? "unpaid" : "";
  if (line.price != 0 && line.quantity <= INT32_MAX) {
    const int64_t total = line.price * line.quantity;
    absl::StrAppendFormat(&remark, "%s%d zorkmid%s", remark.empty() ? "" : ", ", total,
                          total > 1 ? "s" : "");
  }
  return remark.empty() ? "" : " (" + remark + ")";
}

}  // namespace

std::string PrintItemLine(const Ruleset& ruleset, const ItemLine& line) {
  const std::string phrase =
      Adjectives(ruleset, line) + Name(ruleset, line) + Suffixes(line) + Price(line);
  const std::string letter = line.letter != 0 ? absl::StrFormat("%c - ", line.letter) : "";
  if (line.quantity != 1) return absl::StrFormat("%s%d %s", letter, line.quantity, phrase);
  const bool unique =
      line.artifact != ArtifactId::kNone || ruleset[line.type].Is(Tag::kIndestructible);
  return letter + (unique ? "the " + phrase : WithArticle(phrase));
}

}  // namespace polyrules
