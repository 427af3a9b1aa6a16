#include "server/api/read/lasting_effects.h"

#include <algorithm>
#include <map>

#include "core/rules/hero/armor_class.h"

namespace polyrules::api {
namespace {

void AssumeHelmAlignment(Reader& reader) {
  Hero& hero = reader.world.hero;
  if (!AwaitsHelmAlignment(reader.world) || hero.dead) return;
  std::string_view side = "lawful or chaotic, at even odds";
  if (reader.ruleset().hero.equipment.helm_side_is_fixed) {
    hero.helm_alignment =
        Index(hero.Worn(Slot::kHelmet)->id) % 2 == 1 ? Alignment::kLawful : Alignment::kChaotic;
    side = kAlignmentNames[Index(hero.helm_alignment)];
  }
  reader.Assume(absl::StrFormat(
      "The helm of opposite alignment has made this neutral hero %s; give yours in helm_alignment.",
      side));
}

void ReadHelmAlignment(const v1::Hero& message, const Path& at, Reader& reader) {
  const Alignment side = reader.Enum(message.helm_alignment(), at, Alignment::kNeutral);
  if (message.helm_alignment() == v1::ALIGNMENT_UNSPECIFIED) return AssumeHelmAlignment(reader);
  // Death can come as the helm is coming off.
  reader.Require(AwaitsHelmAlignment(reader.world) || message.dead(), at,
                 "applies only to a neutral hero in a helm of opposite alignment");
  reader.Require(side != Alignment::kNeutral, at, "must be lawful or chaotic");
  reader.world.hero.helm_alignment = side;
}

void ReadExercise(const v1::Exercise& message, const Path& at, Reader& reader) {
  reader.NoUnknownFields(message, at);
  const auto counter = [&](int value, const char* name) {
    return reader.Within(value, -kMostExercise, kMostExercise, at(name));
  };
  reader.world.hero.exercise = {counter(message.str(), "str"), counter(message.dex(), "dex"),
                                counter(message.con(), "con"), counter(message.wis(), "wis")};
}

void ReadArmorBonuses(const v1::Hero& message, const Path& at, Reader& reader) {
  Hero& hero = reader.world.hero;
  std::map<SpeciesId, int> bonuses;
  for (int i = 0; i < message.armor_bonuses_size() && reader.ok(); ++i) {
    const v1::ArmorBonus& given = message.armor_bonuses(i);
    const Path bonus_at = at("armor_bonuses", i);
    reader.NoUnknownFields(given, bonus_at);
    const SpeciesId body = reader.SpeciesOr(given.species(), bonus_at("species"));
    const int bonus = reader.Within(given.bonus(), -kLargestStat, kLargestStat, bonus_at("bonus"));
    reader.Require(bonuses.emplace(body, bonus).second, bonus_at("species"), "is given twice");
  }
  if (bonuses.empty() && hero.Has(Power::kArmorBonus)) {
    for (const Item& item : hero.pack) {
      if (ArtifactPowers(reader.ruleset(), item).Has(Power::kArmorBonus))
        bonuses[hero.form_species()] += kArtifactArmorBonus;
    }
  }
  std::erase_if(bonuses, [](const auto& entry) { return entry.second == 0; });
  hero.armor_bonuses.assign(bonuses.begin(), bonuses.end());
}

}  // namespace

void ReadLastingEffects(const v1::Hero& message, const Path& at, Reader& reader) {
  const Ruleset& ruleset = reader.ruleset();
  Hero& hero = reader.world.hero;
  const auto number = [&](int value, int least, const char* field) {
    return reader.Within(value, least, kLargestStat, at(field));
  };
  ReadHelmAlignment(message, at("helm_alignment"), reader);
  reader.OnlyIfGameHas(message.sins() != 0, ruleset.hero.has_sins, at("sins"), "sins");
  if (ruleset.hero.has_sins)
    hero.sins = message.has_sins() ? number(message.sins(), 0, "sins") : StartingSins(hero);
  hero.protection = number(message.protection(), -kLargestStat, "protection");
  hero.accuracy_bonus = number(message.accuracy_bonus(), -kLargestStat, "accuracy_bonus");
  hero.damage_bonus = number(message.damage_bonus(), -kLargestStat, "damage_bonus");
  hero.unlisted_weight = number(message.unlisted_weight(), 0, "unlisted_weight");
  hero.treasury_turns = number(message.treasury_turns(), 0, "treasury_turns");
  if (message.has_exercise()) ReadExercise(message.exercise(), at("exercise"), reader);
  if (message.has_next_exercise_check())
    hero.next_exercise_check = number(message.next_exercise_check(), 1, "next_exercise_check");
  ReadArmorBonuses(message, at, reader);
  hero.has_eaten = message.has_eaten();
  hero.had_amulet = message.had_amulet() || HasAmulet(reader.world);
  hero.healing_is_owed = message.healing_is_owed();
}

}  // namespace polyrules::api
