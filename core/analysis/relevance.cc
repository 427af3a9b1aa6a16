#include "core/analysis/relevance.h"

#include <algorithm>

#include "core/analysis/goal.h"
#include "core/rules/hero/artifact.h"

namespace polyrules {
namespace {

template <typename Test>
bool AnyTally(const Situation& situation, Test test) {
  return std::ranges::any_of(situation.tallies, [&](const Tally* tally) {
    return test(*tally) ||
           (tally->goal != nullptr &&
            std::ranges::any_of(tally->goal->values,
                                [&](const WantedValue& wanted) { return test(*wanted.tally); }));
  });
}

bool TalliesHero(const Situation& situation) {
  return AnyTally(situation, [](const Tally& tally) { return tally.subject == Subject::kHero; });
}

bool ActsOnHero(const Survey& s) {
  const auto is_equipped = [](const Item& item) { return item.slot != Slot::kNone; };
  return s.Does<PolymorphSelf, Youpoly, Wait, HurtHero, Pray, Eat, Genocide, CureLycanthropy, Wear,
                Remove, UseHorn, Attack, LayEgg, ShedBall, Strike, BreakWand, Drop>() ||
         (SteedOf(s.world) && s.Does<PolymorphMonster, ZapPiles>()) || s.Handles<Dip>(is_equipped);
}

bool ActsOnMonsters(const Survey& s) {
  return s.Does<PolymorphMonster, HurtMonster, StoneMonster, StoneToFlesh>() ||
         (!s.world.monsters.empty() &&
          s.Does<ZapPiles, Wait, Attack, Genocide, Strike, BreakWand>()) ||
         (SteedOf(s.world) && s.Uses<PolymorphSelf>(Source::kTrap));
}

bool AnArtifactMayObject(const Survey& s) {
  return s.Holds([&](const Item& item) {
    const Artifact& artifact = s.ruleset[item.artifact];
    return item.IsArtifact() && (item.IsEquipped() || artifact.active_in_pack || s.Does<Wear>()) &&
           (artifact.minds_role || MayObject(artifact, s.world, /*however_aligned=*/true));
  });
}

}  // namespace

EnumSet<HeroFact> HeroFactsThatMatter(const Situation& situation) {
  using enum HeroFact;
  EnumSet<HeroFact> facts;
  const Survey s(situation);
  if (s.hero.dead) return facts;
  const bool tallies_hero = TalliesHero(situation);
  if (ActsOnHero(s) || tallies_hero) {
    facts = {kOrigin, kLevel, kHitPoints, kCapacity, kPack};
    if (tallies_hero || situation.shows_world)
      facts |= {kGender, kDexterity, kOtherAttributes, kEnergy, kNutrition};
    if (s.Does<Youpoly, Pray>() || s.hero.Is(Nature::kDoppelganger)) facts |= {kEnergy, kNutrition};
    if (s.Does<LayEgg>()) facts |= {kGender, kNutrition};
    if (s.Does<Pray>()) facts |= {kLuck, kAlignment};
    if (s.Fights()) facts |= {kDexterity, kLuck, kDepth};
    if (s.Does<Wait>()) facts.Add(kFormTurns);
    if (AnArtifactMayObject(s)) facts.Add(kAlignment);
  }
  if (ActsOnMonsters(s)) facts |= {kLevel, kDepth};
  if (s.Does<ZapPiles, BreakWand>()) facts.Add(kLuck);
  if (!s.Does<ZapPiles, BreakWand, Dip>()) return facts;

  const auto changes = [&](auto test) { return s.Lies(test) || s.Handles<Dip>(test); };
  if (changes([&](const Item& item) { return s.ruleset[item.type].Is(ObjectClass::kGem); }))
    facts.Add(kDepth);
  const auto reads = [&](Detail detail) {
    return AnyTally(situation, [detail](const Tally& tally) { return tally.details.Has(detail); });
  };
  if (reads(Detail::kItemSpecies)) facts |= {kLevel, kDepth};
  if (reads(Detail::kRingEnchantment) &&
      changes([&](const Item& item) { return s.ruleset[item.type].Is(ObjectClass::kRing); }))
    facts.Add(kLevel);
  return facts;
}

StackRelevance::StackRelevance(const Situation& situation)
    : situation_(situation),
      survey_(situation),
      concerns_hero_(ActsOnHero(survey_) || TalliesHero(situation)),
      concerns_monsters_(ActsOnMonsters(survey_)) {}

bool StackRelevance::IsRead(EnumSet<Influence> influences) const {
  const bool is_enchantment = influences.Has(Influence::kEnchantment);
  if (situation_.tallies.empty() || concerns_hero_ || concerns_monsters_ ||
      (!is_enchantment && !influences.Has(Influence::kCharges)))
    return true;
  return AnyTally(situation_, [&](const Tally& tally) {
    return tally.details.Has(is_enchantment ? Detail::kRingEnchantment : Detail::kCharges);
  });
}

bool StackRelevance::IsActedOn(Place place, const Item& item) const {
  if (situation_.is_fodder && place.list != Place::List::kContents)
    return situation_.is_fodder(item.id);
  switch (place.list) {
    // Tallies count the piles, whatever is done.
    case Place::List::kPile:
      return !situation_.tallies.empty() || survey_.Does<ZapPiles, BreakWand>();
    case Place::List::kMonsterItems: return concerns_monsters_;
    case Place::List::kContents:
      return survey_.Does<Dip, StoneToFlesh, Wait>() ||
             (survey_.Does<ZapPiles>() && survey_.ruleset.items.contents_spill &&
              !situation_.is_fodder);
    default: return survey_.Does<Dip, Eat, Wear, Remove, UseHorn, Pray, BreakWand, Drop>();
  }
}

bool StackRelevance::Matters(Place place, EnumSet<Influence> influences) const {
  const Item& item = At(place, situation_.world);
  if (situation_.shows_world || (IsActedOn(place, item) && IsRead(influences))) return true;
  const bool is_in_pack = place.list == Place::List::kPack;
  if (!is_in_pack && place.list != Place::List::kContents) return false;
  const bool is_equipped = is_in_pack && item.slot != Slot::kNone;
  return (influences.Has(Influence::kWhenEquipped) && is_equipped &&
          (concerns_hero_ || concerns_monsters_)) ||
         (influences.Has(Influence::kWeight) && concerns_hero_) ||
         (influences.Has(Influence::kLuck) && is_in_pack &&
          (survey_.Does<ZapPiles, BreakWand, Wait>() || survey_.Fights())) ||
         (influences.Has(Influence::kTime) && survey_.Does<Wait>());
}

}  // namespace polyrules
