#include "core/rules/hero/horn.h"

#include <algorithm>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

// An affliction, or else one lost point of an attribute.
struct Trouble {
  std::optional<Affliction> affliction;
  Attribute attribute{};
};

constexpr int kMostPointsTroubling = 3;
using Troubles = absl::InlinedVector<Trouble, 6 + kMostPointsTroubling * kAttributeNames.size()>;

Troubles TroublesOf(const World& world) {
  const Hero& hero = world.hero;
  const HeroRules& rules = world.ruleset->hero;
  Troubles troubles;
  if (hero.IsSick()) troubles.push_back({Affliction::kIllness});
  using enum Affliction;
  for (const Affliction affliction : {kBlind, kHallucinating, kNauseous, kConfused, kStunned}) {
    const bool lasting =
        affliction == kStunned && hero.Has(Power::kStunned) && !rules.horn_cures_stunned_forms;
    if (hero.Has(affliction) && !lasting) troubles.push_back({affliction});
  }
  if (rules.horn == Horn::kCuresAfflictionsOnly || hero.Has(Power::kSustainAbility)) {
    return troubles;
  }
  for (size_t i = 0; i < kAttributeNames.size(); ++i) {
    const auto attribute = static_cast<Attribute>(i);
    const bool starved = attribute == Attribute::kStr && rules.hunger_drains_strength &&
                         hero.nutrition <= kWeakNutrition;
    const int lost =
        hero.body().peaks[attribute] - hero.body().attributes[attribute] - (starved ? 1 : 0);
    troubles.insert(troubles.end(), std::clamp(lost, 0, kMostPointsTroubling),
                    {std::nullopt, attribute});
  }
  return troubles;
}

void Cure(const Trouble& trouble, Play& play) {
  constexpr Cause kCause = Cause::kUnicornHorn;
  if (!trouble.affliction) {
    return Set(ValueOf(trouble.attribute), play.hero.body().attributes[trouble.attribute] + 1,
               kCause, play);
  }
  if (*trouble.affliction == Affliction::kIllness) {
    CureSickness(kCause, play);
  } else {
    SetAffliction(*trouble.affliction, 0, kCause, play);
  }
}

// Says whether it cured anything.
bool ApplyHorn(const Item& horn, Play& play) {
  Dice& dice = play.dice;
  Troubles troubles = TroublesOf(play.world);
  if (troubles.empty()) return false;
  const int all = static_cast<int>(troubles.size());
  int tries = 0;
  Odds works = kCertain;
  if (play.ruleset.hero.horn == Horn::kTriesOne) {
    tries = horn.IsBlessed() ? all : 1;
    works = Chance(std::clamp(3 + horn.enchantment, 3, 9), 10);
  } else {
    tries = dice.AsOneRoll(
        [&] { return std::min(dice.Between(0, dice.Roll(2, horn.IsBlessed() ? 4 : 2) - 1), all); });
  }
  bool cured = false;
  for (; tries > 0; --tries) {
    // The order makes no difference once all the rest are tried.
    const int left = static_cast<int>(troubles.size());
    auto* const trouble = troubles.begin() + (tries == left ? 0 : dice.Between(0, left - 1));
    if (dice.Happens(works)) {
      Cure(*trouble, play);
      cured = true;
    }
    troubles.erase(trouble);
  }
  return cured;
}

}  // namespace

void Perform(const UseHorn& action, Play& play) {
  Item horn;
  if (action.item != ItemId::kNone) {
    const Item* const item = play.hero.Find(action.item);
    if (item == nullptr || item->type != play.ruleset.known_objects.unicorn_horn)
      return play.Refuse(Reason::kNoSuchItem);
    if (item->IsCursed()) return play.Refuse(Reason::kCursed);
    horn = *item;
  } else if (!BodyIs(play.world, Trait::kUnicorn)) {
    return play.Refuse(Reason::kWrongForm);
  }
  if (!ApplyHorn(horn, play)) play.Refuse(Reason::kNoEffect);
}

void FeelWieldedHorn(Play& play) {
  const Item* const weapon = play.hero.Worn(Slot::kWeapon);
  if (weapon != nullptr && weapon->type == play.ruleset.known_objects.unicorn_horn &&
      !weapon->IsCursed() && play.hero.Worn(Slot::kGloves) == nullptr) {
    ApplyHorn(*weapon, play);
  }
}

}  // namespace polyrules
