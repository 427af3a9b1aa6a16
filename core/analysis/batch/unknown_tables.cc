#include "core/analysis/batch/unknown_tables.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/analysis/batch/packing.h"
#include "core/chance/alias.h"
#include "core/rules/hero/luck.h"

namespace polyrules {
namespace {

constexpr size_t kMostChainCells = 1 << 20;
constexpr size_t kMostLucks = 1 << 16;

}  // namespace

UnknownTableBuilder::UnknownTableBuilder(const Unknowns& shared, const World& start,
                                         UnknownTables& tables)
    : shared_(shared), start_(start), tables_(tables) {}

uint32_t UnknownTableBuilder::AddIndependent(const std::vector<double>& chances) {
  sizes_.push_back(chances.size());
  std::vector<uint32_t> alias = BuildAliasRow(chances);
  const auto size = static_cast<uint32_t>(alias.size());
  alias.resize(size + kTableSlack);
  tables_.independent.push_back({static_cast<uint32_t>(tables_.variables), size, std::move(alias)});
  return tables_.variables++;
}

std::optional<std::vector<uint32_t>> UnknownTableBuilder::AddShuffle(const DistinctDraw& shuffle) {
  std::vector<uint32_t> variables(shuffle.size());
  std::vector<uint32_t> first_of_group;
  for (const std::vector<size_t>& group : shuffle.AlikeDraws()) {
    first_of_group.push_back(tables_.variables);
    for (const size_t draw : group) variables[draw] = tables_.variables++;
  }
  sizes_.resize(tables_.variables);

  ShuffleChain& chain = tables_.shuffles.emplace_back(ShuffleChain{shuffle.size()});
  // Each stage that turns up is given its cells at once, and they are filled in in its turn.
  struct Node {
    uint32_t start = 0;
    std::vector<DistinctDraw::Deal> deals;
  };
  std::map<size_t, Node> stages;
  const auto find = [&](size_t number) -> const Node& {
    const auto [entry, is_new] = stages.try_emplace(number);
    if (is_new) {
      entry->second = {static_cast<uint32_t>(chain.steps.size()), shuffle.DealsFrom(number)};
      chain.steps.resize(chain.steps.size() + std::bit_ceil(entry->second.deals.size()));
    }
    return entry->second;
  };
  const auto mask_of = [](const Node& stage) {
    return static_cast<uint32_t>(std::bit_ceil(stage.deals.size()) - 1);
  };
  chain.first_mask = mask_of(find(shuffle.first_stage()));
  // A deal leads to a higher stage, so this meets those that it adds.
  for (const auto& [number, stage] : stages) {
    if (chain.steps.size() > kMostChainCells) return std::nullopt;
    std::vector<double> chances;
    for (const DistinctDraw::Deal& deal : stage.deals) {
      const Node& next = find(deal.next_stage);
      chain.steps[stage.start + chances.size()] = {
          next.start, mask_of(next), first_of_group[deal.group], static_cast<uint16_t>(deal.dealt),
          static_cast<uint16_t>(deal.option)};
      chances.push_back(deal.chance);
    }
    chain.alias.resize(chain.steps.size());
    if (!chances.empty()) std::ranges::copy(BuildAliasRow(chances), &chain.alias[stage.start]);
  }
  return variables;
}

absl::Status UnknownTableBuilder::Build() {
  std::map<const DistinctDraw*, std::vector<uint32_t>> shuffled;
  for (const UnknownType& unknown : shared_.types) {
    const size_t candidates = unknown.stacks[0].candidates.size();
    const DistinctDraw* const shuffle = unknown.shuffle.get();
    if (shuffle != nullptr && !shuffled.contains(shuffle)) {
      std::optional<std::vector<uint32_t>> variables = AddShuffle(*shuffle);
      if (!variables) {
        return absl::FailedPreconditionError(
            "so many unidentified looks that differ in what they may be");
      }
      shuffled[shuffle] = *std::move(variables);
    }
    const uint32_t variable = shuffle != nullptr
                                  ? shuffled[shuffle][unknown.draw]
                                  : AddIndependent(unknown.weights.Chances(candidates));
    sizes_[variable] = candidates;
    for (const UnknownType::Stack& stack : unknown.stacks) {
      types_[stack.place] = {variable, &stack.candidates};
    }
  }
  for (const UnknownBlessing& unknown : shared_.blessings) {
    blessings_[unknown.place] = AddIndependent(unknown.weights.Chances(kBucNames.size()));
  }
  if (AddLuck()) return absl::OkStatus();
  return absl::FailedPreconditionError("so many unknown things in the pack that may give Luck");
}

DependentStack UnknownTableBuilder::StackAt(Place place) const {
  DependentStack stack{.items = {At(place, start_)}};
  if (const auto type = types_.find(place); type != types_.end()) {
    stack = {{{type->second.variable}}, *type->second.candidates};
  }
  if (const auto blessing = blessings_.find(place); blessing != blessings_.end()) {
    stack.digits.push_back({blessing->second, static_cast<uint32_t>(stack.items.size())});
    const std::vector<Item> types = std::exchange(stack.items, {});
    for (size_t buc = 0; buc < kBucNames.size(); ++buc) {
      for (const Item& item : types) stack.items.emplace_back(item).buc = static_cast<Buc>(buc);
    }
  }
  return stack;
}

bool UnknownTableBuilder::AddLuck() {
  size_t count = 1;
  std::map<uint32_t, uint32_t> places;  // By variable.
  const auto add_digit = [&](uint32_t variable) {
    if (count > kMostLucks || !places.try_emplace(variable, count).second) return;
    tables_.luck_digits.push_back({variable, static_cast<uint32_t>(count)});
    count *= sizes_[variable];
  };
  const int least = shared_.luck ? shared_.luck->low : start_.hero.luck;
  const int bases = shared_.luck ? shared_.luck->high - least + 1 : 1;
  if (bases > 1) add_digit(AddIndependent(std::vector<double>(bases, 1.0 / bases)));
  std::vector<DependentStack> stacks;
  for (uint32_t i = 0; i < start_.hero.pack.size(); ++i) {
    DependentStack stack = StackAt({Place::List::kPack, 0, i});
    const auto is_lucky = [&](const Item& item) { return IsLuckItem(*start_.ruleset, item); };
    if (std::ranges::none_of(stack.items, is_lucky)) continue;
    for (const Digit& digit : stack.digits) add_digit(digit.variable);
    stacks.push_back(std::move(stack));
  }
  if (count > kMostLucks) return false;

  World world = start_;
  for (size_t index = 0; index < count; ++index) {
    world.hero.luck = least + static_cast<int>(index) % bases;
    world.hero.pack.clear();
    for (const DependentStack& stack : stacks) {
      size_t option = 0;
      for (const Digit& digit : stack.digits) {
        option += index / places[digit.variable] % sizes_[digit.variable] * digit.place;
      }
      world.hero.pack.push_back(stack.items[option]);
    }
    tables_.lucks.push_back(Luck(world));
  }
  if (std::ranges::count(tables_.lucks, tables_.lucks[0]) == std::ssize(tables_.lucks)) {
    tables_.luck_digits.clear();
  }
  return true;
}

}  // namespace polyrules
