#include "core/analysis/odds/pile_fold.h"

#include <algorithm>
#include <deque>

#include "core/analysis/odds/golem_fold.h"
#include "core/rules/hero/luck.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/stack.h"

namespace polyrules {
namespace {

bool AreAlike(FoldedStack one, const FoldedStack& other) {
  const auto tickets = [](const UnknownBlessing* blessing) {
    return blessing != nullptr ? blessing->weights.tickets() : Tickets();
  };
  one.item.id = other.item.id;
  return one.item == other.item && one.beam == other.beam &&
         one.vanishing.probability() == other.vanishing.probability() &&
         one.unknowns.type == nullptr && other.unknowns.type == nullptr &&
         std::ranges::equal(tickets(one.unknowns.blessing), tickets(other.unknowns.blessing));
}

class PileFold {
 public:
  PileFold(World& world, const StackMeasure& measure, BudgetedEnumerator& enumerator)
      : world_(world), measure_(measure), enumerator_(enumerator) {}

  bool AddStack(const FoldedStack& stack) {
    // Alike stacks mostly lie together, and share one enumeration.
    const bool is_repeat = !stacks_.empty() && AreAlike(stack, last_added_);
    last_added_ = stack;
    if (!is_repeat && !Enumerate(stack, distinct_.emplace_back())) return false;
    stacks_.push_back(&distinct_.back());
    for (const auto& [effect, values] : distinct_.back()) {
      if (effect.seed) last_to_seed_[*effect.seed] = stacks_.size() - 1;
    }
    return enumerator_.Charge(std::ssize(distinct_.back()) / 16);
  }

  std::optional<PileOdds> Finish() {
    std::vector<Hypothesis> golems(1);
    for (const auto& [seed, last] : last_to_seed_) {
      if (!AddHypotheses(seed, last, golems)) return std::nullopt;
    }
    double steps = 0;
    for (const Hypothesis& golem : golems) steps += LeastStepsGiven(golem, stacks_, measure_);
    if (!enumerator_.Foresee(steps)) return std::nullopt;
    PileOdds odds;
    // Those with a golem are the dear ones, so one that passes the budget is met at once.
    for (auto golem = golems.rbegin(); golem != golems.rend(); ++golem) {
      if (!FoldGiven(*golem, stacks_, measure_, enumerator_, odds)) return std::nullopt;
    }
    return odds;
  }

 private:
  bool Enumerate(const FoldedStack& stack, StackOutcomes& outcomes) {
    const Ruleset& ruleset = *world_.ruleset;
    const Odds seeding = SeedingOdds(Luck(world_));
    Item item;
    Effect effect;
    Hit hit;
    double correction = 1;
    const auto rule = [&](Dice& dice) {
      Play play(world_, dice);
      item = stack.item;
      correction = EnumerateUnknowns(stack.unknowns, item, dice);
      if (dice.Happens(stack.vanishing)) item.quantity = 0;
      hit = stack.beam == BeamEffect::kSpares ? Hit{} : HitStack(item, seeding, play);
      effect = {.affected = hit.affected(), .quantity = item.quantity};
      if (hit.seeded()) effect.seed = item.material;
      if (item.quantity > 0 && CanBeConsumed(ruleset, item)) effect.food = item.material;
      effect.boulder = item.quantity > 0 && item.type == ruleset.known_objects.boulder;
    };
    return enumerator_.Run(1, rule, [&](double probability) {
      probability *= correction;
      if (correction == 0 ||
          stack.beam == (hit.emptied() ? BeamEffect::kHitsWithoutEmptying : BeamEffect::kEmpties))
        return;
      const auto [entry, is_new] = outcomes.try_emplace(effect);
      if (is_new) enumerator_.Charge(16);
      entry->second[measure_.value && item.quantity > 0 ? measure_.value(item) : 0] += probability;
    });
  }

  // One for each appetite that a golem from this seed can have.
  bool AddHypotheses(Material seed, size_t last_seeder, std::vector<Hypothesis>& golems) {
    std::map<int, std::array<Expectations, 2>> by_appetite;
    Riser riser;
    for (const int boulder : {0, 1}) {
      const auto rule = [&](Dice& dice) {
        Play play(world_, dice);
        riser = RollRiser(seed, boulder == 1, play);
      };
      const auto note = [&](double probability) {
        by_appetite[riser.appetite][boulder][riser.monster ? Index(riser.monster->species) : 0] +=
            probability;
      };
      if (!enumerator_.Run(1, rule, note)) return false;
    }
    for (auto& [appetite, risers] : by_appetite)
      golems.push_back({seed, appetite, last_seeder, std::move(risers)});
    return true;
  }

  World& world_;
  const StackMeasure& measure_;
  BudgetedEnumerator& enumerator_;
  std::deque<StackOutcomes> distinct_;
  std::vector<const StackOutcomes*> stacks_;
  FoldedStack last_added_;
  std::map<Material, size_t> last_to_seed_;  // The lowest stack that can.
};

}  // namespace

std::optional<PileOdds> FoldPile(World& world, std::span<const FoldedStack> stacks,
                                 const StackMeasure& measure, BudgetedEnumerator& enumerator) {
  PileFold fold(world, measure, enumerator);
  for (const FoldedStack& stack : stacks) {
    if (!fold.AddStack(stack)) return std::nullopt;
  }
  return fold.Finish();
}

}  // namespace polyrules
