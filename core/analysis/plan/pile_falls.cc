#include "core/analysis/plan/pile_falls.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/rules/item/golem.h"

namespace polyrules::plan {
namespace {

constexpr int kStepsPerState = 3;
constexpr int kStepsPerMeal = 5;

}  // namespace

void PileFalls::Keep(Stack stack, Keeping keeping, Stacks& stacks) {
  stack.likeness = 0;
  if (keeping != Keeping::kAll) stack.material = Material::kNone;
  if (keeping == Keeping::kOnlyClaims) {
    const Claim claim = kinds_[stack.kind.family].claim;
    if (claim.IsEmpty()) return;
    stack.kind.family = kinds_.Held(claim);
  }
  if (stack.kind.quantity > 0) stacks.push_back(stack);
}

void PileFalls::Feed(Material seed, const Stacks& pile,
                     absl::FunctionRef<void(const Stacks&, double)> visit) {
  Pile before;
  for (const Stack& stack : pile) {
    Item& item = before.items.emplace_back(kinds_[stack.kind.family].like);
    item.id = static_cast<ItemId>(before.items.size() - 1);
    item.quantity = stack.kind.quantity;
    item.material = stack.material;
  }
  Pile after;
  const auto rule = [&](Dice& dice) {
    world_.monsters.clear();
    Play play(world_, dice);
    after = before;
    RaiseGolem(seed, after, play);
  };
  effort_.Run(kStepsPerMeal, rule, [&](double probability) {
    Stacks spared;
    for (const Item& item : after.items) spared.push_back(pile[Index(item.id)]);
    visit(spared, probability);
  });
}

std::vector<PileFall> PileFalls::List(const Stacks& pile, Keeping keeping) {
  // The stacks so far, the seed if there is one, and whether any was affected.
  using Partial = std::tuple<Stacks, std::optional<Material>, bool>;
  std::map<Partial, double> partials = {{{}, 1}};
  for (const Stack& stack : pile) {
    const std::vector<Fall>& falls = kinds_.FallsOf(stack.kind);
    if (!effort_.Charge(static_cast<int64_t>(partials.size() * falls.size()) * kStepsPerState))
      return {};
    std::map<Partial, double> next;
    for (const auto& [partial, probability] : partials) {
      for (const Fall& fall : falls) {
        auto [stacks, seed, affected] = partial;
        const Material material = fall.material == Material::kNone ? stack.material : fall.material;
        Keep({fall.kind, material}, Keeping::kAll, stacks);
        if (fall.seeded && !seed) seed = material;
        next[{std::move(stacks), seed, affected || fall.affected}] +=
            probability * fall.probability;
      }
    }
    partials = std::move(next);
  }

  std::map<std::pair<Stacks, bool>, double> ends;
  for (const auto& entry : partials) {
    const auto end = [&](const Stacks& left, double probability) {
      Stacks kept;
      for (const Stack& stack : left) Keep(stack, keeping, kept);
      std::ranges::sort(kept);
      ends[{std::move(kept), std::get<bool>(entry.first)}] += entry.second * probability;
    };
    const auto& [stacks, seed, affected] = entry.first;
    if (seed) {
      Feed(*seed, stacks, end);
    } else {
      end(stacks, 1);
    }
  }
  std::vector<PileFall> falls;
  falls.reserve(ends.size());
  for (const auto& [end, probability] : ends) falls.push_back({end.first, end.second, probability});
  return falls;
}

const std::vector<PileFall>& PileFalls::Of(const Stacks& pile, Keeping keeping) {
  const auto [entry, is_new] = falls_.try_emplace({pile, keeping});
  if (is_new) entry->second = List(pile, keeping);
  return entry->second;
}

}  // namespace polyrules::plan
