#include "core/env/fighter_ratings.h"

#include <algorithm>

#include "core/analysis/advice/figure.h"
#include "core/analysis/advice/melee_rating.h"
#include "core/analysis/advice/monster_blows.h"
#include "core/rules/body.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/stats.h"

namespace polyrules::env {
namespace {

// Each table stays within about a megabyte.
constexpr size_t kMostBodies = 7'000;
constexpr size_t kMostMatchups = 28'000;

}  // namespace

FighterRatings::Build FighterRatings::Build::Of(const World& world) {
  const Hero& hero = world.hero;
  Build build{.role = hero.role,
              .depth = world.depth,
              .level = hero.level,
              .luck = hero.luck,
              .attributes = hero.natural.attributes,
              .protection = hero.protection,
              .accuracy_bonus = hero.accuracy_bonus,
              .damage_bonus = hero.damage_bonus,
              .is_fast = hero.intrinsics.Has(Power::kSpeed),
              .twoweapon = hero.twoweapon};
  int64_t weight = PackWeight(world);
  for (Item item : hero.pack) {
    if (item.slot == Slot::kNone && !IsLuckItem(*world.ruleset, item)) continue;
    item.merged = false;
    item.first_content = item.content_count = item.turns_left = 0;
    weight -= WeightOf(item, world);
    build.gear.push_back(item);
  }
  build.weight = Bounded(std::max<int64_t>(weight, 0));
  return build;
}

World FighterRatings::WorldOf(const Build& build) const {
  World world = blank_;
  Hero& hero = world.hero;
  world.depth = build.depth;
  hero.role = build.role;
  hero.level = hero.peak_level = build.level;
  hero.luck = build.luck;
  hero.natural.attributes = hero.natural.peaks = build.attributes;
  hero.protection = build.protection;
  hero.accuracy_bonus = build.accuracy_bonus;
  hero.damage_bonus = build.damage_bonus;
  hero.unlisted_weight = build.weight;
  if (build.is_fast) hero.intrinsics.Add(Power::kSpeed);
  hero.twoweapon = build.twoweapon;
  hero.pack = build.gear;
  RefreshPowers(world);
  Dice fixed(0, 0);
  Play play(world, fixed);
  if (build.body != SpeciesId::kNone) TakeForm(build.body, {}, play);
  return world;
}

template <typename Key, typename Rate>
FighterRating FighterRatings::Remembered(absl::flat_hash_map<Key, FighterRating>& known,
                                         const Key& key, size_t most, Rate rate) const {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = known.find(key); found != known.end()) return found->second;
  }
  const StepBudget budget;
  BudgetedEnumerator enumerator({}, budget.steps, budget.interrupt);
  const FighterRating rating = rate(enumerator);
  const std::scoped_lock lock(mutex_);
  if (known.size() >= most) known.clear();
  known.emplace(key, rating);
  return rating;
}

FighterRating FighterRatings::OfBody(Build build, SpeciesId body) const {
  build.body = body;
  // Of a form that carries nothing only dexterity counts, so more heroes can share its rating.
  if (body != SpeciesId::kNone && build.gear.empty() && build.weight == 0) {
    const int dexterity = build.attributes[Attribute::kDex];
    build.attributes = blank_.hero.natural.attributes;
    build.attributes[Attribute::kDex] = dexterity;
  }
  const size_t most = kMostBodies / (1 + build.gear.size());
  return Remembered(bodies_, build, most, [&](BudgetedEnumerator& enumerator) {
    const World world = WorldOf(build);
    return FighterRating{
        body, body == SpeciesId::kNone ? build.level : (*world.ruleset)[body].level,
        RateMelee(world, TypicalFoe(world), enumerator).damage_per_turn(), ArmorClass(world)};
  });
}

FighterRating FighterRatings::OfFoe(const Monster& foe, const World& world) const {
  using enum Power;
  const Species& species = (*world.ruleset)[foe.species];
  uint32_t defences = world.hero.IsHelpless() ? 1 : 0;
  for (const Power power :
       {kFireResistance, kColdResistance, kShockResistance, kAcidResistance, kHalfPhysicalDamage})
    defences = 2 * defences + (world.hero.Has(power) ? 1 : 0);
  const int dexterity = species.Has(AttackMethod::kExplode) ? Effective(world, Attribute::kDex) : 0;
  const Matchup matchup{foe.species, foe.level, ArmorClass(world), dexterity, defences};
  return Remembered(foes_, matchup, kMostMatchups, [&](BudgetedEnumerator& enumerator) {
    return FighterRating{foe.species, foe.level, MeanDamageOfTurn(foe, world, enumerator),
                         species.armor_class};
  });
}

}  // namespace polyrules::env
