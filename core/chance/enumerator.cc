#include "core/chance/enumerator.h"

#include <map>
#include <utility>

namespace polyrules {
namespace {

constexpr int kNoTicket = -1;
// Far past any budget, so finding that out by spending it would be a waste.
constexpr double kHopelessWidth = 1e13;
constexpr size_t kRollsPerStep = 32;

int Pack(Attempt attempt) { return attempt.value * 2 + (attempt.accepted ? 1 : 0); }
Attempt Unpack(int packed) { return {packed >> 1, (packed & 1) != 0}; }

}  // namespace

bool Enumerator::Run(absl::FunctionRef<void(Dice&)> rule, absl::FunctionRef<void(double)> visit) {
  Path path;
  Path* const outer = std::exchange(path_, &path);
  do {
    path.depth = 0;
    path.probability = path.width = 1;
    rule(dice_);
    Charge(static_cast<int64_t>(1 + path.depth / kRollsPerStep));
    if (is_spent()) break;
    visit(path.probability);
    while (!path.forks.empty() && ++path.forks.back().taken == path.forks.back().branches.size()) {
      path.forks.pop_back();
    }
  } while (!path.forks.empty());
  path_ = outer;
  return !is_spent();
}

int Enumerator::Take(absl::FunctionRef<std::vector<Branch>()> list) {
  if (path_->depth == path_->forks.size()) {
    // Once it is hopeless the replay need only come to an end, and nothing more is stored.
    if (is_spent()) return list().back().value;
    Fork fork{list()};
    Charge(static_cast<int64_t>(fork.branches.size()));
    path_->forks.push_back(std::move(fork));
  }
  const Fork& fork = path_->forks[path_->depth++];
  path_->probability *= fork.branches[fork.taken].probability;
  path_->width *= static_cast<double>(fork.branches.size());
  if (path_->width > kHopelessWidth) GiveUp();
  return fork.branches[fork.taken].value;
}

bool Enumerator::Happens(double probability) {
  return Take([&] { return std::vector<Branch>{{1, probability}, {0, 1 - probability}}; }) != 0;
}

int Enumerator::Between(int low, int high) {
  return Take([&] {
    const int64_t count = int64_t{high} - low + 1;
    if (count > budget_left() || is_spent()) {  // Too wide even to list.
      GiveUp();
      return std::vector<Branch>{{low, 1}};
    }
    std::vector<Branch> branches;
    branches.reserve(count);
    for (int i = 0; i < count; ++i) branches.push_back({low + i, 1.0 / static_cast<double>(count)});
    return branches;
  });
}

int Enumerator::Sum(int count, int sides) {
  return Total(count, [&](int) { return Between(1, sides); });
}

int Enumerator::Total(int count, absl::FunctionRef<int(int)> term) {
  return Take([&] {
    std::vector<Branch> total = {{0, 1}};
    for (int i = 0; i < count; ++i) total = Convolve(total, Distribution([&] { return term(i); }));
    return total;
  });
}

std::optional<int> Enumerator::Among(Tickets tickets, absl::FunctionRef<bool(int)> accept) {
  const int value = Take([&] {
    std::vector<Branch> branches;
    int acceptable = 0;
    for (const int ticket : tickets) {
      if (branches.empty() || branches.back().value != ticket) {
        if (!accept(ticket)) continue;
        branches.push_back({ticket, 0});
      }
      ++branches.back().probability;
      ++acceptable;
    }
    for (Branch& branch : branches) branch.probability /= acceptable;
    if (branches.empty()) branches.push_back({kNoTicket, 1});
    return branches;
  });
  return value == kNoTicket ? std::nullopt : std::optional(value);
}

Attempt Enumerator::FirstAccepted(int tries, absl::FunctionRef<Attempt()> draw) {
  return Unpack(Take([&] { return SumSeries(tries, draw); }));
}

std::vector<Enumerator::Branch> Enumerator::Distribution(absl::FunctionRef<int()> draw) {
  std::map<int, double> probabilities;
  int value = 0;
  if (!Run([&](Dice&) { value = draw(); },
           [&](double probability) { probabilities[value] += probability; })) {
    return {{value, 1}};
  }
  std::vector<Branch> branches;
  branches.reserve(probabilities.size());
  for (const auto& [result, probability] : probabilities) branches.push_back({result, probability});
  return branches;
}

// Tries are independent, so one is enumerated and the rest follow from its chance to be rejected.
std::vector<Enumerator::Branch> Enumerator::SumSeries(int tries,
                                                      absl::FunctionRef<Attempt()> draw) {
  std::vector<Branch> branches = Distribution([&] { return Pack(draw()); });
  double rejected = 0;
  for (const Branch& branch : branches) {
    rejected += Unpack(branch.value).accepted ? 0 : branch.probability;
  }
  double tries_made = 1;  // On average.
  double reaches_last = 1;
  for (int i = 1; i < tries; ++i) {
    reaches_last *= rejected;
    tries_made += reaches_last;
  }
  for (Branch& branch : branches) {
    branch.probability *= Unpack(branch.value).accepted ? tries_made : reaches_last;
  }
  return branches;
}

std::vector<Enumerator::Branch> Enumerator::Convolve(const std::vector<Branch>& one,
                                                     const std::vector<Branch>& other) {
  const int least = one.front().value + other.front().value;
  std::vector<Branch> sums(one.back().value + other.back().value - least + 1);
  for (const Branch& first : one) {
    for (const Branch& second : other) {
      Branch& sum = sums[first.value + second.value - least];
      sum = {first.value + second.value, sum.probability + first.probability * second.probability};
    }
  }
  Charge(static_cast<int64_t>(one.size() * other.size() / kRollsPerStep));
  std::erase_if(sums, [](const Branch& sum) { return sum.probability == 0; });
  return sums;
}

}  // namespace polyrules
