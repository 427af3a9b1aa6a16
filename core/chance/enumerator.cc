#include "core/chance/enumerator.h"

#include <map>
#include <utility>

namespace polyrules {
namespace {

constexpr int kNoTicket = -1;

int Pack(Attempt attempt) { return attempt.value * 2 + (attempt.accepted ? 1 : 0); }
Attempt Unpack(int packed) { return {packed >> 1, (packed & 1) != 0}; }

}  // namespace

bool Enumerator::Run(absl::FunctionRef<void(Dice&)> rule, absl::FunctionRef<void(double)> visit) {
  Path path;
  Path* const outer = std::exchange(path_, &path);
  do {
    path.depth = 0;
    path.probability = 1;
    rule(dice_);
    if (--budget_ < 0) break;
    visit(path.probability);
    while (!path.forks.empty() && ++path.forks.back().taken == path.forks.back().branches.size())
      path.forks.pop_back();
  } while (!path.forks.empty());
  path_ = outer;
  return budget_ >= 0;
}

int Enumerator::Take(absl::FunctionRef<std::vector<Branch>()> list) {
  if (path_->depth == path_->forks.size()) {
    Fork fork{list()};
    budget_ -= static_cast<int64_t>(fork.branches.size());
    path_->forks.push_back(std::move(fork));
  }
  const Fork& fork = path_->forks[path_->depth++];
  path_->probability *= fork.branches[fork.taken].probability;
  return fork.branches[fork.taken].value;
}

bool Enumerator::Happens(double probability) {
  return Take([&] { return std::vector<Branch>{{1, probability}, {0, 1 - probability}}; }) != 0;
}

int Enumerator::Between(int low, int high) {
  return Take([&] {
    const int64_t count = int64_t{high} - low + 1;
    if (count > budget_) {  // Too wide even to list.
      budget_ = -1;
      return std::vector<Branch>{{low, 1}};
    }
    std::vector<Branch> branches;
    branches.reserve(count);
    for (int i = 0; i < count; ++i) branches.push_back({low + i, 1.0 / static_cast<double>(count)});
    return branches;
  });
}

int Enumerator::Sum(int count, int sides) {
  return Take([&] {
    std::vector<Branch> sums = {{0, 1}};
    for (int die = 1; die <= count; ++die) {
      std::vector<Branch> next(sums.size() + sides - 1);
      for (size_t i = 0; i < sums.size(); ++i) {
        for (int face = 0; face < sides; ++face) {
          next[i + face].value = sums[i].value + face + 1;
          next[i + face].probability += sums[i].probability / sides;
        }
      }
      sums = std::move(next);
    }
    return sums;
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

// Tries are independent, so one is enumerated and the rest follow from its chance to be rejected.
std::vector<Enumerator::Branch> Enumerator::SumSeries(int tries,
                                                      absl::FunctionRef<Attempt()> draw) {
  std::map<int, double> one_try;
  double rejected = 0;
  Attempt attempt;
  const bool finished = Run([&](Dice&) { attempt = draw(); },
                            [&](double probability) {
                              one_try[Pack(attempt)] += probability;
                              if (!attempt.accepted) rejected += probability;
                            });
  if (!finished) return {{Pack(attempt), 1}};

  double tries_made = 1;  // On average.
  double reaches_last = 1;
  for (int i = 1; i < tries; ++i) {
    reaches_last *= rejected;
    tries_made += reaches_last;
  }
  std::vector<Branch> branches;
  branches.reserve(one_try.size());
  for (const auto& [packed, probability] : one_try) {
    branches.push_back(
        {packed, probability * (Unpack(packed).accepted ? tries_made : reaches_last)});
  }
  return branches;
}

}  // namespace polyrules
