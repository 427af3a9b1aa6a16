#pragma once

#include "core/analysis/situation.h"

// What can bear on an answer, so that a reply names the assumptions that matter and no others.
namespace polyrules {

// Of the hero and where it stands.
enum class HeroFact : uint8_t {
  kOrigin,  // Role and race.
  kGender,
  kAlignment,
  kLevel,
  kHitPoints,
  kCapacity,  // Constitution and strength.
  kDexterity,
  kOtherAttributes,
  kEnergy,
  kNutrition,
  kLuck,
  kPack,
  kFormTurns,
  kDepth,
};

EnumSet<HeroFact> HeroFactsThatMatter(const Situation& situation);

// How a fact about a stack can be felt. Any but the last two is also felt when the stack is acted
// on.
enum class Influence : uint8_t {
  kWhenEquipped,
  kWeight,
  kLuck,
  kTime,
  // A polymorph only passes these on, so it takes a tally or a plan to read them.
  kEnchantment,
  kCharges,
};

class StackRelevance {
 public:
  explicit StackRelevance(const Situation& situation);

  bool Matters(Place place, EnumSet<Influence> influences) const;

 private:
  bool IsRead(EnumSet<Influence> influences) const;
  bool IsActedOn(Place place, const Item& item) const;

  const Situation& situation_;
  Survey survey_;
  bool concerns_hero_;
  bool concerns_monsters_;
};

}  // namespace polyrules
