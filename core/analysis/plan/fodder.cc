#include "core/analysis/plan/fodder.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/advice/figure.h"
#include "core/analysis/plan/planner.h"
#include "core/rules/hero/luck.h"

namespace polyrules::plan {
namespace {

constexpr int64_t kMostPlayed = 500;
constexpr int64_t kMostNeeded = int64_t{1} << 31;
constexpr int kMostCorrections = 6;
constexpr uint64_t kStackZapsToPlay = 120'000;

struct Group {
  FodderRank rank;
  Item example;
  std::vector<double> chances;  // Of one unit, by charges.
};

// Fodder must bring along what the want asks for and a zap doesn't change.
Item FodderOf(ObjectId type, Buc buc, const WantedItems& wanted, const World& world) {
  const ObjectType& row = (*world.ruleset)[type];
  Item item{.type = type, .buc = buc, .material = world.MaterialOf(type)};
  if (row.Is(Tag::kCharged))
    item.charges = static_cast<int16_t>(std::max(wanted.least_charges.value_or(1), 1));
  if (row.Is(ObjectClass::kWeapon) || row.Is(ObjectClass::kArmor))
    item.enchantment = static_cast<int8_t>(std::max(wanted.least_enchantment.value_or(0), 0));
  return item;
}

// Those that a player comes across, the commonest first.
std::vector<ObjectId> TypesToCollect(const Ruleset& ruleset) {
  // No horn is ever lying about, but every unicorn leaves one.
  const auto supply = [&](ObjectId type) {
    return type == ruleset.known_objects.unicorn_horn ? INT32_MAX : ruleset[type].frequency;
  };
  std::vector<ObjectId> types;
  for (size_t i = 1; i < ruleset.objects.size(); ++i) {
    const auto type = static_cast<ObjectId>(i);
    // A loadstone is found cursed, and can't then be laid.
    if (supply(type) > 0 && type != ruleset.known_objects.loadstone) types.push_back(type);
  }
  std::ranges::stable_sort(types, std::greater(), supply);
  return types;
}

bool AreClose(double one, double other) { return std::abs(one - other) <= 1e-9 * one; }

std::vector<Group> GroupFodder(const World& world, const Question& question, Kinds& kinds) {
  const WantedItems& wanted = question.objective.wants[0].items;
  const Tactics tactics{.portion = 1};
  StackValues values(kinds, PricesOf(question.objective), tactics);
  const auto group_of = [&](ObjectId type, Buc buc) {
    Group group{{{type}, buc}, FodderOf(type, buc, wanted, world)};
    if (TreasureOf(*world.ruleset, {.type = type, .buc = buc}) != Treasure::kNone) return group;
    group.rank.enchantment = group.example.enchantment;
    const Kind unit{kinds.FamilyOf(group.example, SightId::kClear, Use::kFodder), 1};
    for (int charges = 0; charges <= question.charges.most(); ++charges) {
      group.chances.push_back(values.Kept(unit) > 0 ? 0 : values.Best(unit, charges));
      group.rank.chance_each += question.charges.chances()[charges] * group.chances.back();
    }
    return group;
  };
  std::vector<Group> groups;
  for (const ObjectId type : TypesToCollect(*world.ruleset)) {
    std::vector<Group> own = {group_of(type, wanted.buc.value_or(Buc::kUncursed))};
    if (!wanted.buc) own.push_back(group_of(type, Buc::kBlessed));
    if (own.size() > 1 && AreClose(own[0].rank.chance_each, own[1].rank.chance_each)) {
      own.pop_back();
      own[0].rank.buc.reset();
    }
    for (Group& group : own) {
      if (group.rank.chance_each <= 0) continue;
      const auto equal = std::ranges::find_if(groups, [&](const Group& other) {
        return other.rank.buc == group.rank.buc &&
               AreClose(other.rank.chance_each, group.rank.chance_each);
      });
      if (equal == groups.end()) {
        groups.push_back(std::move(group));
      } else {
        equal->rank.types.push_back(type);
      }
    }
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const Group& group) { return group.rank.chance_each; });
  return groups;
}

// Of at least `hoped` successes in so many tries.
double BinomialTail(int64_t tries, double each, int hoped) {
  if (tries < hoped || each >= 1) return tries < hoped ? 0 : 1;
  double term = Raise(1 - each, static_cast<uint32_t>(tries));
  double fewer = 0;
  for (int successes = 0; successes < hoped; ++successes) {
    fewer += term;
    term *= static_cast<double>(tries - successes) / (successes + 1) * each / (1 - each);
  }
  return 1 - fewer;
}

// If each unit yields only `share` of what it would by itself.
int64_t UnitsNeeded(const Group& group, double share, const Charges& charges, int hoped,
                    double chance) {
  const auto suffice = [&](int64_t units) {
    double total = 0;
    for (int zaps = 0; zaps <= charges.most(); ++zaps)
      total += charges.chances()[zaps] * BinomialTail(units, share * group.chances[zaps], hoped);
    return total >= chance;
  };
  int64_t too_few = 0;
  int64_t enough = kMostNeeded;
  while (enough - too_few > 1) {
    const int64_t middle = (too_few + enough) / 2;
    (suffice(middle) ? enough : too_few) = middle;
  }
  return enough;
}

// What so many units yield under the plan, as a share of what each would by itself.
absl::StatusOr<double> ShareLeft(const World& world, Question question, const Group& group,
                                 int64_t units) {
  Scenario scenario{world};
  const bool stacks = (*world.ruleset)[group.example.type].Is(Tag::kStackable);
  for (int64_t left = units; left > 0;) {
    Item& item = scenario.start.underfoot().items.emplace_back(group.example);
    item.id = scenario.start.NewItem(item.type).id;
    item.quantity = stacks ? static_cast<int32_t>(left) : 1;
    question.spent.insert(item.id);
    left -= item.quantity;
  }
  question.trials = kStackZapsToPlay / (units * question.charges.most()) + 50;
  const absl::StatusOr<Plan> plan = MakePlan(scenario, question);
  if (!plan.ok()) return plan.status();
  return std::min(1.0,
                  plan->expected_value() / static_cast<double>(units) / group.rank.chance_each);
}

}  // namespace

absl::StatusOr<std::vector<FodderRank>> RankFodder(const World& start, Question question,
                                                   double chance) {
  Want& want = question.objective.wants[0];
  const int hoped = want.cap == kNoCap ? 1 : want.cap;
  want.value = 1;
  want.cap = kNoCap;
  question.portion = 1;
  // Of all that the hero has, only the Luck bears on a zap.
  World world = start;
  world.hero.luck = Luck(start);
  world.hero.pack.clear();
  world.piles.assign(1, {});

  BudgetedEnumerator enumerator(Kinds::DetailsFor(question.objective), question.steps,
                                question.interrupt);
  Kinds kinds(world, question.objective, enumerator);
  std::vector<Group> groups = GroupFodder(world, question, kinds);
  if (enumerator.is_spent())
    return StepBudget{question.steps, question.interrupt}.Failure("ranking the fodder");

  std::vector<FodderRank> ranks;
  for (Group& group : groups) {
    FodderRank& rank = group.rank;
    rank.needed = UnitsNeeded(group, 1, question.charges, hoped, chance);
    // More units lose more to golems, so each correction calls for another.
    rank.needed_is_least = true;
    for (int i = 0; i < kMostCorrections && rank.needed_is_least && rank.needed <= kMostPlayed;
         ++i) {
      const absl::StatusOr<double> share = ShareLeft(world, question, group, rank.needed);
      if (!share.ok()) return share.status();
      const int64_t needed =
          *share > 0 ? UnitsNeeded(group, *share, question.charges, hoped, chance) : rank.needed;
      rank.needed_is_least = *share == 0 || needed > rank.needed + rank.needed / 50;
      rank.needed = std::max(needed, rank.needed);
    }
    ranks.push_back(std::move(rank));
  }
  return ranks;
}

}  // namespace polyrules::plan
