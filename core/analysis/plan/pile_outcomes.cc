#include "core/analysis/plan/pile_outcomes.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/rules/item/golem.h"

namespace polyrules::plan {
namespace {

constexpr int kStepsPerState = 3;
constexpr int kStepsPerGolem = 5;

}  // namespace

void PileOutcomes::AppendReduced(Stack stack, StateDetail detail, Stacks& stacks) {
  stack.look = 0;
  if (detail != StateDetail::kAll) stack.material = Material::kNone;
  if (detail == StateDetail::kOnlyClaims || !kinds_[stack.kind.family].is_fodder) {
    const Claim claim = kinds_[stack.kind.family].claim;
    if (claim.IsEmpty()) return;
    stack = {{kinds_.Held(claim), stack.kind.quantity}};
  }
  if (stack.kind.quantity > 0) stacks.push_back(stack);
}

double PileOutcomes::Feed(Material seed, const Stacks& pile,
                          absl::FunctionRef<void(const Stacks&, double)> visit) {
  Pile before;
  for (const Stack& stack : pile) {
    Item& item = before.items.emplace_back(kinds_[stack.kind.family].example);
    item.id = static_cast<ItemId>(before.items.size() - 1);
    item.quantity = stack.kind.quantity;
    item.material = stack.material;
  }
  Pile after;
  double rises = 0;
  const auto rule = [&](Dice& dice) {
    world_.monsters.clear();
    Play play(world_, dice);
    after = before;
    RaiseGolem(seed, after, play);
  };
  enumerator_.Run(kStepsPerGolem, rule, [&](double probability) {
    Stacks spared;
    for (const Item& item : after.items) spared.push_back(pile[Index(item.id)]);
    visit(spared, probability);
    if (!world_.monsters.empty()) rises += probability;
  });
  return rises;
}

PileOdds PileOutcomes::List(const Stacks& pile, StateDetail detail) {
  // The stacks so far, the seed if there is one, and whether any was affected.
  using Partial = std::tuple<Stacks, std::optional<Material>, bool>;
  std::map<Partial, double> partials = {{{}, 1}};
  for (const Stack& stack : pile) {
    const std::vector<ZapOutcome>& outcomes = kinds_.OutcomesOf(stack.kind);
    if (!enumerator_.Charge(static_cast<int64_t>(partials.size() * outcomes.size()) *
                            kStepsPerState))
      return {};
    std::map<Partial, double> next;
    for (const auto& [partial, probability] : partials) {
      for (const ZapOutcome& outcome : outcomes) {
        auto [stacks, seed, affected] = partial;
        const Material material =
            outcome.material == Material::kNone ? stack.material : outcome.material;
        if (outcome.kind.quantity > 0) stacks.push_back({outcome.kind, material});
        if (outcome.seeded && !seed) seed = material;
        next[{std::move(stacks), seed, affected || outcome.affected}] +=
            probability * outcome.probability;
      }
    }
    partials = std::move(next);
  }

  PileOdds odds;
  std::map<std::pair<Stacks, bool>, double> ends;
  for (const auto& entry : partials) {
    const auto end = [&](const Stacks& left, double probability) {
      Stacks kept;
      for (const Stack& stack : left) AppendReduced(stack, detail, kept);
      std::ranges::sort(kept);
      ends[{std::move(kept), std::get<bool>(entry.first)}] += entry.second * probability;
    };
    const auto& [stacks, seed, affected] = entry.first;
    if (seed) {
      odds.golem_cost += entry.second * Feed(*seed, stacks, end) * prices_[Index(*seed)];
    } else {
      end(stacks, 1);
    }
  }
  odds.outcomes.reserve(ends.size());
  for (const auto& [end, probability] : ends)
    odds.outcomes.push_back({end.first, end.second, probability});
  return odds;
}

const PileOdds& PileOutcomes::Of(const Stacks& pile, StateDetail detail) {
  const auto [entry, is_new] = outcomes_.try_emplace({pile, detail});
  if (is_new) entry->second = List(pile, detail);
  return entry->second;
}

}  // namespace polyrules::plan
