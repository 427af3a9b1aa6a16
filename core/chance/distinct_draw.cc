#include "core/chance/distinct_draw.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/chance/dice.h"

namespace polyrules {
namespace {

constexpr size_t kLargestTable = size_t{1} << 21;
constexpr int kResolution = 1 << 30;

}  // namespace

std::optional<DistinctDraw> DistinctDraw::Of(const std::vector<Options>& draws) {
  std::map<int, size_t> values;
  for (const Options& options : draws) {
    for (const Option& option : options) values.try_emplace(option.value, values.size());
  }
  DistinctDraw all;
  all.values_ = values.size();
  if (draws.size() > values.size()) {
    all.ways_ = {0};
    return all;
  }
  for (size_t draw = 0; draw < draws.size(); ++draw) {
    const auto is_alike = [&](const Kind& kind) { return draws[kind.draws[0]] == draws[draw]; };
    all.kind_of_.push_back(std::ranges::find_if(all.kinds_, is_alike) - all.kinds_.begin());
    if (all.kind_of_.back() == all.kinds_.size()) all.kinds_.emplace_back();
    all.kinds_[all.kind_of_.back()].draws.push_back(draw);
  }
  for (Kind& kind : all.kinds_) {
    kind.stride = all.states_;
    all.states_ *= kind.draws.size() + 1;
    if (all.states_ * (all.values_ + 1) > kLargestTable) return std::nullopt;
    const Options& options = draws[kind.draws[0]];
    double total = 0;
    for (const Option& option : options) total += option.weight;
    kind.shares.resize(all.values_);
    kind.options.resize(all.values_);
    for (const Option& option : options) {
      const size_t value = values[option.value];
      kind.shares[value] = option.weight / total;
      kind.options[value] = static_cast<int>(kind.values.size());
      kind.values.push_back(value);
    }
  }
  all.ways_ = all.Ways();
  if (all.is_possible()) all.FindCorrections();
  return all;
}

double DistinctDraw::WaysBy(const Kind& kind, size_t value, size_t state,
                            const double* later) const {
  const size_t left = kind.shares[value] > 0 ? kind.LeftIn(state) : 0;
  return left == 0 ? 0
                   : static_cast<double>(left) * kind.shares[value] * later[state - kind.stride];
}

std::vector<double> DistinctDraw::Ways() const {
  std::vector<double> ways((values_ + 1) * states_);
  ways[values_ * states_] = 1;
  for (size_t value = values_; value-- > 0;) {
    const double* const later = &ways[(value + 1) * states_];
    for (size_t state = 0; state < states_; ++state) {
      double& sum = ways[value * states_ + state] = later[state];
      for (const Kind& kind : kinds_) sum += WaysBy(kind, value, state, later);
    }
  }
  return ways;
}

// Follows all that Sample can do at once.
void DistinctDraw::FindCorrections() {
  for (Kind& kind : kinds_) kind.corrections.resize(kind.values.size());
  std::vector<double> chances(states_);
  chances.back() = 1;
  for (size_t value = 0; value < values_; ++value) {
    const double* const later = &ways_[(value + 1) * states_];
    // A state gives only to lower ones, which have had their turn.
    for (size_t state = 0; state < states_; ++state) {
      if (chances[state] == 0) continue;
      const double per_way = chances[state] / ways_[value * states_ + state];
      chances[state] = per_way * later[state];
      for (Kind& kind : kinds_) {
        const double chance = per_way * WaysBy(kind, value, state, later);
        if (chance == 0) continue;
        chances[state - kind.stride] += chance;
        kind.corrections[kind.options[value]] +=
            chance / (static_cast<double>(kind.draws.size()) * kind.shares[value]);
      }
    }
  }
}

// Goes through the values, and gives each to one of the draws that are left, or to none.
void DistinctDraw::Sample(Dice& dice, absl::FunctionRef<void(size_t, int)> take) const {
  absl::InlinedVector<bool, 128> is_made(size());
  size_t state = states_ - 1;
  for (size_t value = 0; state != 0; ++value) {
    const double* const later = &ways_[(value + 1) * states_];
    double mark = ways_[value * states_ + state] * dice.Between(0, kResolution - 1) / kResolution;
    if ((mark -= later[state]) < 0) continue;
    const Kind* chosen = nullptr;
    for (const Kind& kind : kinds_) {
      const double ways = WaysBy(kind, value, state, later);
      if (ways > 0) chosen = &kind;
      if ((mark -= ways) < 0) break;
    }
    if (chosen == nullptr) continue;
    int passed_over = dice.Between(0, static_cast<int>(chosen->LeftIn(state)) - 1);
    const size_t draw = *std::ranges::find_if(
        chosen->draws, [&](size_t other) { return !is_made[other] && passed_over-- == 0; });
    is_made[draw] = true;
    take(draw, chosen->options[value]);
    state -= chosen->stride;
  }
}

std::vector<std::vector<size_t>> DistinctDraw::AlikeDraws() const {
  std::vector<std::vector<size_t>> groups;
  groups.reserve(kinds_.size());
  for (const Kind& kind : kinds_) groups.push_back(kind.draws);
  return groups;
}

// A stage is a place in `ways_`: the first value that is still open, and a state.
std::vector<DistinctDraw::Deal> DistinctDraw::DealsFrom(size_t stage) const {
  const size_t state = stage % states_;
  std::vector<Deal> deals;
  for (size_t value = stage / states_; state != 0 && value < values_; ++value) {
    const size_t later = (value + 1) * states_;
    for (size_t group = 0; group < kinds_.size(); ++group) {
      const Kind& kind = kinds_[group];
      const double ways = WaysBy(kind, value, state, &ways_[later]);
      if (ways == 0) continue;
      deals.push_back({group, kind.draws.size() - kind.LeftIn(state), kind.options[value],
                       ways / ways_[stage], later + state - kind.stride});
    }
  }
  return deals;
}

std::vector<DistinctDraw::Digit> DistinctDraw::DigitsOf(const Classes& classes) const {
  std::vector<Digit> digits;
  for (size_t draw = 0; draw < size(); ++draw) {
    if (classes[draw].empty()) continue;
    digits.push_back(
        {&kinds_[kind_of_[draw]], &classes[draw], std::ranges::max(classes[draw]) + size_t{2}});
  }
  for (const Kind& kind : kinds_) {
    const auto is_other = [&](size_t draw) { return classes[draw].empty(); };
    digits.push_back({&kind, nullptr, std::ranges::count_if(kind.draws, is_other) + size_t{1}});
  }
  return digits;
}

double DistinctDraw::JointSize(const Classes& classes) const {
  double size = 1;
  for (const Digit& digit : DigitsOf(classes)) size *= static_cast<double>(digit.base);
  return size;
}

// Gives each value in turn to one of the draws that are left, or to none.
std::vector<double> DistinctDraw::JointChances(const Classes& classes) const {
  const std::vector<Digit> digits = DigitsOf(classes);
  std::vector<double> ways(static_cast<size_t>(JointSize(classes)));
  ways[0] = 1;
  for (size_t value = 0; value < values_; ++value) {
    // A state gives only to higher ones, which have had their turn.
    for (size_t state = ways.size(); state-- > 0;) {
      if (ways[state] == 0) continue;
      size_t place = 1;
      for (const Digit& digit : digits) {
        const size_t now = state / place % digit.base;
        const double way = ways[state] * digit.kind->shares[value];
        if (way > 0 && digit.classes != nullptr && now == 0) {
          ways[state + place * ((*digit.classes)[digit.kind->options[value]] + 1)] += way;
        } else if (digit.classes == nullptr && now + 1 < digit.base) {
          ways[state + place] += way * static_cast<double>(digit.base - 1 - now);
        }
        place *= digit.base;
      }
    }
  }

  // The states in which every draw is made, in order.
  std::vector<size_t> states = {0};
  size_t place = 1;
  for (const Digit& digit : digits) {
    const std::vector<size_t> lower = std::exchange(states, {});
    for (size_t now = digit.classes != nullptr ? 1 : digit.base - 1; now < digit.base; ++now) {
      for (const size_t state : lower) states.push_back(state + now * place);
    }
    place *= digit.base;
  }
  std::vector<double> chances;
  chances.reserve(states.size());
  for (const size_t state : states) chances.push_back(ways[state] / ways_[states_ - 1]);
  return chances;
}

}  // namespace polyrules
