#include "core/rules/hero/youpoly.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/lycanthropy.h"
#include "core/rules/hero/polymorph.h"
#include "core/rules/hero/special_cases.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

constexpr Cause kYoupolyCause = Cause::kYoupoly;

void Pay(int energy, Play& play) {
  Set(Stat::kEnergy, play.hero.energy - energy, kYoupolyCause, play);
}

// What a mage wears of its own dragon's.
enum class DragonArmor : uint8_t { kNone, kScales, kMail };

DragonArmor OwnDragonArmor(const World& world) {
  const SpeciesId dragon = world.hero.role->dragon;
  if (DragonOfArmor(world) != dragon) return DragonArmor::kNone;
  return world.hero.Wears((*world.ruleset)[dragon].scales) ? DragonArmor::kScales
                                                           : DragonArmor::kMail;
}

void BecomeDragon(DragonArmor armor, Play& play) {
  constexpr int kBabyCost = 10;
  constexpr int kAdultCost = 15;
  const Hero& hero = play.hero;
  const SpeciesId adult = hero.role->dragon;
  const SpeciesId baby = play.ruleset[adult].baby_form;
  if (armor == DragonArmor::kMail) {
    MergeWithDragonArmor(kYoupolyCause, play);
  } else if (armor == DragonArmor::kScales && hero.energy > kBabyCost) {
    Pay(kBabyCost, play);
    MergeWithDragonArmor(kYoupolyCause, play);
  } else if (armor == DragonArmor::kScales) {
    TakeForm(baby, {kYoupolyCause}, play);
  } else if (hero.level >= 14 && hero.energy > kAdultCost) {
    Pay(kAdultCost, play);
    TakeForm(adult, {kYoupolyCause}, play);
  } else if (hero.energy > kBabyCost) {
    Pay(kBabyCost, play);
    TakeForm(baby, {kYoupolyCause}, play);
  } else {
    play.Refuse(Reason::kNotEnoughEnergy);
  }
}

void ChangeAsDoppelganger(Play& play) {
  constexpr int kCostPerLevel = 5;
  const Hero& hero = play.hero;
  if (play.Declines()) return play.Refuse(Reason::kDeclined);
  if (hero.energy < kDoppelgangerCost) return play.Refuse(Reason::kNotEnoughEnergy);
  Pay(kDoppelgangerCost, play);
  Polymorph(play);
  if (hero.dead || !hero.form) return;
  const int cost = kCostPerLevel * play.ruleset[hero.form->species].level;
  const int shortfall = std::max(0, cost - hero.energy);
  Pay(cost - shortfall, play);
  if (shortfall > 0) PayNourishment(shortfall, kYoupolyCause, play);
}

void ChangeAsLycanthrope(Play& play) {
  constexpr int kCost = 10;
  const Hero& hero = play.hero;
  if (hero.form && hero.form->species != hero.beast) return play.Refuse(Reason::kWrongForm);
  if (play.Declines()) return play.Refuse(Reason::kDeclined);
  if (hero.level < 3) return play.Refuse(Reason::kLevelTooLow);
  if (hero.energy < kCost) return play.Refuse(Reason::kNotEnoughEnergy);
  Pay(kCost, play);
  if (hero.form) {
    ChangeBack(kYoupolyCause, play);
  } else {
    WereChange(play);
  }
}

bool IsInOwnDragonForm(const World& world) {
  const Hero& hero = world.hero;
  const SpeciesId dragon = hero.role->dragon;
  return hero.form &&
         (hero.form->species == dragon || hero.form->species == (*world.ruleset)[dragon].baby_form);
}

}  // namespace

void Perform(const Youpoly& action, Play& play) {
  const Hero& hero = play.hero;
  if (hero.Has(Power::kUnchanging)) return play.Refuse(Reason::kUnchanging);
  if ((hero.form && hero.Is(Nature::kDoppelganger)) || IsInOwnDragonForm(play.world)) {
    return ChangeBack(kYoupolyCause, play);
  }

  Reason why_not = Reason::kNoEffect;
  if (hero.role->dragon != SpeciesId::kNone) {
    const DragonArmor armor = OwnDragonArmor(play.world);
    const bool offered = hero.level >= 7 || armor == DragonArmor::kMail;
    if (offered && !play.Declines() && !action.decline_dragon) return BecomeDragon(armor, play);
    why_not = offered ? Reason::kDeclined : Reason::kLevelTooLow;
    if (offered && play.ruleset.hero.declining_ends_youpoly) return play.Refuse(why_not);
  }
  if (hero.Is(Nature::kDoppelganger)) return ChangeAsDoppelganger(play);
  if (hero.Is(Nature::kLycanthrope) || hero.Is(Nature::kLunatic)) return ChangeAsLycanthrope(play);
  play.Refuse(why_not);
}

}  // namespace polyrules
