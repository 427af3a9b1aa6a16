#include "core/rules/item/price.h"

#include <algorithm>
#include <cmath>

#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

constexpr int kPlainFit = 3;
constexpr double kSurcharge = 4.0 / 3;
constexpr int kPriceOfWorthless = 5;
constexpr int kPricePerEnchantment = 10;
constexpr int kMostHiddenEnchantment = 3;
constexpr int kSeasonedTourist = 15;
constexpr int kGreatestRoleFactor = 3;

// Each up to that charisma.
constexpr std::pair<int, double> kCharismaFactors[] = {
    {5, 2}, {7, 1.5}, {10, 4.0 / 3}, {15, 1}, {17, 0.75}, {18, 2.0 / 3}, {25, 0.5}};

bool LooksGullible(const World& world) {
  const Hero& hero = world.hero;
  const bool shows_shirt = hero.Worn(Slot::kShirt) != nullptr &&
                           hero.Worn(Slot::kSuit) == nullptr && hero.Worn(Slot::kCloak) == nullptr;
  return shows_shirt || hero.Wears(world.ruleset->known_objects.dunce_cap) ||
         (hero.Is(Nature::kTourist) && hero.level < kSeasonedTourist);
}

// Whether this hero can be asked that for something that is worth so much.
bool CanBeAsked(const World& world, double worth, AskingPrice asked) {
  const int charisma = Effective(world, Attribute::kCha);
  const bool roles_differ = std::ranges::any_of(
      world.ruleset->roles, [](const Role& role) { return role.price_factor > 1; });
  const int own = world.hero.role->price_factor;
  const Range roles =
      asked.knows_role || !roles_differ ? Range{own, own} : Range{1, kGreatestRoleFactor};
  int above = 0;
  for (const auto& [most, factor] : kCharismaFactors) {
    const bool applies = charisma > std::exchange(above, most) && charisma <= most;
    if (asked.knows_charisma && !applies) continue;
    for (int role = roles.low; role <= roles.high; ++role) {
      // The games round at different steps.
      if (std::abs(worth * factor * role - asked.zorkmids) <= 2 * role) return true;
    }
  }
  return false;
}

}  // namespace

int FitOfPrice(const World& world, const Item& item, AskingPrice asked) {
  const ObjectType& type = (*world.ruleset)[item.type];
  const bool counts_enchantment = type.Is(ObjectClass::kArmor) || type.Is(ObjectClass::kWeapon);
  const int least = counts_enchantment ? std::max<int>(item.enchantment, 0) : 0;
  const int most = counts_enchantment && !asked.knows_enchantment ? kMostHiddenEnchantment : least;
  const double for_looks = LooksGullible(world) ? kSurcharge : 1;
  for (int enchantment = least; enchantment <= most; ++enchantment) {
    const int base = type.price + kPricePerEnchantment * enchantment;
    const double worth = (base > 0 ? base : kPriceOfWorthless) * for_looks;
    if (CanBeAsked(world, worth, asked)) return enchantment == least ? kPlainFit : 1;
    if (CanBeAsked(world, worth * kSurcharge, asked)) return 1;
    // A hero whose role isn't known may be a tourist.
    if (!asked.knows_role && CanBeAsked(world, worth * kSurcharge * kSurcharge, asked)) return 1;
  }
  return 0;
}

}  // namespace polyrules
