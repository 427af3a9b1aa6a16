#include <algorithm>
#include <string>

#include "core/catalog/load.h"

namespace polyrules {
namespace {

constexpr int kValuableGems = 22;
constexpr int kValuableGemsWeight = 171;
constexpr int kMostGemsLeftOut = 9;

// A polymorph takes the first of three draws that is as magical as the old type, or else the third.
// So it differs in that only if all three did.
TypeLottery WithPolymorphs(const Lottery& generated, const Ruleset& ruleset) {
  constexpr int kDraws = 3;
  TypeLottery types{generated};
  std::array<Lottery, 2> by_magic;
  for (const uint16_t id : generated.tickets()) {
    by_magic[ruleset.objects[id].Is(Tag::kMagical) ? 1 : 0].Add(id);
  }
  for (size_t magical = 0; magical < 2 && !generated.tickets().empty(); ++magical) {
    const Lottery& unlike = by_magic[1 - magical];
    const Odds differs{static_cast<uint32_t>(unlike.tickets().size()),
                       static_cast<uint32_t>(generated.tickets().size())};
    types.polymorphed[magical] = {EveryTime(differs, kDraws), unlike, by_magic[magical]};
  }
  return types;
}

Lottery Gems(const Ruleset& ruleset, int left_out) {
  Lottery gems;
  int number = -left_out;
  for (size_t i = 1; i < ruleset.objects.size(); ++i) {
    const ObjectType& type = ruleset.objects[i];
    if (type.Is(Tag::kValuableGem)) {
      if (number >= 0) gems.Add(i, (kValuableGemsWeight + number) / (kValuableGems - left_out));
      ++number;
    } else if (type.Is(ObjectClass::kGem)) {
      gems.Add(i, type.frequency);
    }
  }
  return gems;
}

// Forbidden potions and books are replaced from a run of rows, which isn't always the whole class.
bool CanReplace(const Ruleset& ruleset, size_t row) {
  const auto within = [&](const std::string& first, const std::string& last) {
    return row >= Index(ruleset.object_names.Find(first).value()) &&
           row <= Index(ruleset.object_names.Find(last).value());
  };
  const ObjectType& type = ruleset.objects[row];
  if (type.Is(Tag::kForbidden)) return false;
  if (type.Is(ObjectClass::kPotion)) return within("potion of gain ability", "potion of water");
  if (type.Is(ObjectClass::kSpellbook)) {
    return within("spellbook of dig", "spellbook of blank paper");
  }
  return true;
}

void AddObjects(const Ruleset& ruleset, Lotteries& lotteries) {
  ByClass<Lottery> types;
  for (size_t i = 1; i < ruleset.objects.size(); ++i) {
    const ObjectType& type = ruleset.objects[i];
    if (!type.Is(ObjectClass::kGem)) {
      types[Index(type.object_class)].Add(i, type.frequency);
    }
    if (CanReplace(ruleset, i)) {
      lotteries.replacements[Index(type.object_class)].Add(i, type.frequency);
    }
    if (type.Is(ObjectClass::kGem) && type.material == Material::kGlass) {
      lotteries.worthless_glass.Add(i);
    }
  }
  for (size_t i = 0; i < types.size(); ++i) lotteries.types[i] = WithPolymorphs(types[i], ruleset);
  for (int left_out = 0; left_out <= kMostGemsLeftOut; ++left_out) {
    lotteries.gems.push_back(WithPolymorphs(Gems(ruleset, left_out), ruleset));
  }
}

bool IsGenerated(const Species& species) {
  return !species.Is(Trait::kOutsideRandomRange) && !species.Is(Trait::kUnique) &&
         !species.Is(Trait::kNeverRandom);
}

void AddSpecies(const Ruleset& ruleset, Lotteries& lotteries) {
  for (size_t i = 1; i < ruleset.species.size(); ++i) {
    const Species& species = ruleset.species[i];
    if (species.Is(Trait::kSummonableNasty)) lotteries.nasties.Add(i);
    if (species.Is(Trait::kPlayerMonster)) lotteries.player_monsters.Add(i);
    if (species.Is(Trait::kHumanVariant)) lotteries.beasts.Add(species.other_variant);
    if (species.Is(Trait::kOutsideRandomRange)) continue;
    lotteries.ordinary.Add(i);
    if (species.Is(Trait::kAnimal)) lotteries.animals.Add(i);
    if (species.Is(Trait::kPlaceholder)) continue;
    if (!species.Is(Trait::kNoPolymorph)) lotteries.hero_forms.Add(i);
    if (IsGenerated(species)) lotteries.by_class_name.Add(i, species.frequency);
  }
}

void AddRandomMonsters(const Ruleset& ruleset, Lotteries& lotteries) {
  const int hardest =
      std::ranges::max_element(ruleset.species, {}, &Species::difficulty)->difficulty;
  for (int difficulty = 0; difficulty <= hardest + 1; ++difficulty) {
    lotteries.first_of_difficulty.push_back(
        static_cast<int>(lotteries.random_monsters.tickets().size()));
    for (size_t i = 1; i < ruleset.species.size(); ++i) {
      const Species& species = ruleset.species[i];
      if (species.difficulty == difficulty && IsGenerated(species) &&
          !species.Is(Trait::kGehennomOnly)) {
        lotteries.random_monsters.Add(i, species.frequency);
      }
    }
  }
}

}  // namespace

void BuildLotteries(Ruleset& ruleset) {
  AddObjects(ruleset, ruleset.lotteries);
  AddSpecies(ruleset, ruleset.lotteries);
  AddRandomMonsters(ruleset, ruleset.lotteries);
}

}  // namespace polyrules
