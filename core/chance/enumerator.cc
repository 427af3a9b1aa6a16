#include "core/chance/enumerator.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace polyrules {
namespace {

constexpr int kNoTicket = -1;
// Far past any budget, so finding that out by spending it would be a waste.
constexpr double kHopelessWidth = 1e13;
constexpr size_t kRollsPerStep = 32;
constexpr int64_t kMovesPerStep = 256;

int Pack(Attempt attempt) { return attempt.value * 2 + (attempt.accepted ? 1 : 0); }
Attempt Unpack(int packed) { return {packed >> 1, (packed & 1) != 0}; }

}  // namespace

bool Enumerator::Run(absl::FunctionRef<void(Dice&)> rule, absl::FunctionRef<void(double)> visit) {
  return Walk(nullptr, rule, visit);
}

bool Enumerator::Walk(Dice* at_random, absl::FunctionRef<void(Dice&)> rule,
                      absl::FunctionRef<void(double)> visit) {
  if (runs_ == paths_.size()) paths_.push_back(std::make_unique<Path>());
  Path& path = *paths_[runs_++];
  path.forks.clear();
  path.branches.clear();
  path.at_random = at_random;
  Path* const outer = std::exchange(path_, &path);
  do {
    path.depth = 0;
    path.probability = path.width = 1;
    rule(dice_);
    Charge(static_cast<int64_t>(1 + path.depth / kRollsPerStep));
    if (is_spent()) break;
    visit(path.probability);
    while (!path.forks.empty() && ++path.forks.back().taken == path.forks.back().end) {
      path.branches.resize(path.forks.back().first);
      path.forks.pop_back();
    }
  } while (!path.forks.empty() && at_random == nullptr);
  path_ = outer;
  --runs_;
  return !is_spent();
}

bool Enumerator::Probe(int count, absl::FunctionRef<void(Dice&)> rule,
                       absl::FunctionRef<void(double)> visit) {
  Dice dice(0, 0);
  for (int i = 0; i < count; ++i) {
    if (!Walk(&dice, rule, visit)) return false;
  }
  return true;
}

template <typename List>
int Enumerator::Take(List list) {
  Path& path = *path_;
  if (path.depth == path.forks.size()) AddFork(list);
  const Fork& fork = path.forks[path.depth++];
  const Branch& branch = path.branches[fork.taken];
  path.probability *= branch.probability;
  path.width *= static_cast<double>(fork.end - fork.first);
  if (path.width > kHopelessWidth) GiveUp();
  return branch.value;
}

void Enumerator::AddFork(absl::FunctionRef<void(Branches&)> list) {
  Path& path = *path_;
  // Once it is hopeless the replay need only come to an end, and just one fork is kept.
  if (is_spent()) {
    path.forks.clear();
    path.branches.clear();
    path.depth = 0;
  }
  const size_t first = path.branches.size();
  list(path.branches);
  Fork fork{first, path.branches.size(), is_spent() ? path.branches.size() - 1 : first};
  Charge(static_cast<int64_t>(fork.end - first));
  if (path.at_random != nullptr && !is_spent()) {
    constexpr int kResolution = 1 << 30;
    double mark = path.at_random->Between(0, kResolution - 1) / double{kResolution};
    while ((mark -= path.branches[fork.taken].probability) >= 0 && fork.taken + 1 < fork.end)
      ++fork.taken;
  }
  path.forks.push_back(fork);
}

bool Enumerator::Happens(double probability) {
  return Take([&](Branches& branches) {
           branches.push_back({1, probability});
           branches.push_back({0, 1 - probability});
         }) != 0;
}

int Enumerator::Between(int low, int high) {
  return Take([&](Branches& branches) {
    const int64_t count = int64_t{high} - low + 1;
    if (count > budget_left() || is_spent()) {  // Too wide even to list.
      GiveUp();
      return branches.push_back({low, 1});
    }
    const double probability = 1.0 / static_cast<double>(count);
    for (int i = 0; i < count; ++i) branches.push_back({low + i, probability});
  });
}

int Enumerator::Sum(int count, int sides) {
  return Take([&](Branches& branches) {
    const auto [sum, is_new] = sums_of_dice_.try_emplace({count, sides});
    if (is_new) sum->second = SumOf(count, [&](int) { return Between(1, sides); });
    branches.insert(branches.end(), sum->second.begin(), sum->second.end());
  });
}

int Enumerator::Total(int count, absl::FunctionRef<int(int)> term) {
  return Take([&](Branches& branches) {
    std::ranges::copy(SumOf(count, term), std::back_inserter(branches));
  });
}

Enumerator::Branches Enumerator::SumOf(int count, absl::FunctionRef<int(int)> term) {
  Branches total = {{0, 1}};
  for (int i = 0; i < count; ++i) total = Convolve(total, Distribution([&] { return term(i); }));
  return total;
}

std::optional<int> Enumerator::Among(Tickets tickets, absl::FunctionRef<bool(int)> accept) {
  const int value = Take([&](Branches& branches) {
    const size_t first = branches.size();
    int acceptable = 0;
    for (auto run = tickets.begin(); run != tickets.end();) {
      const int ticket = *run;
      const auto end = std::find_if(run, tickets.end(), [&](int other) { return other != ticket; });
      const auto count = static_cast<int>(end - std::exchange(run, end));
      if (!accept(ticket)) continue;
      branches.push_back({ticket, static_cast<double>(count)});
      acceptable += count;
    }
    for (Branch& branch : std::span(branches).subspan(first)) branch.probability /= acceptable;
    if (acceptable == 0) branches.push_back({kNoTicket, 1});
  });
  return value == kNoTicket ? std::nullopt : std::optional(value);
}

Attempt Enumerator::FirstAccepted(int tries, absl::FunctionRef<Attempt()> draw) {
  return Unpack(Take([&](Branches& branches) {
    std::ranges::copy(SumSeries(tries, draw), std::back_inserter(branches));
  }));
}

Enumerator::Branches Enumerator::Distribution(absl::FunctionRef<int()> draw) {
  Branches branches;
  int value = 0;
  const auto add = [&](double probability) {
    // Values mostly come in rising order, so an insertion is seldom far from the end.
    const auto place = std::ranges::lower_bound(branches, value, {}, &Branch::value);
    if (place != branches.end() && place->value == value) {
      place->probability += probability;
    } else {
      Charge((branches.end() - place) / kMovesPerStep);
      branches.insert(place, {value, probability});
    }
  };
  if (!Run([&](Dice&) { value = draw(); }, add)) return {{value, 1}};
  return branches;
}

// Tries are independent, so one is enumerated and the rest follow from its chance to be rejected.
Enumerator::Branches Enumerator::SumSeries(int tries, absl::FunctionRef<Attempt()> draw) {
  Branches branches = Distribution([&] { return Pack(draw()); });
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

Enumerator::Branches Enumerator::Convolve(const Branches& one, const Branches& other) {
  const int least = one.front().value + other.front().value;
  Branches sums(one.back().value + other.back().value - least + 1);
  for (int i = 0; i < std::ssize(sums); ++i) sums[i].value = least + i;
  for (const Branch& second : other) {
    for (const Branch& first : one) {
      sums[first.value + second.value - least].probability +=
          first.probability * second.probability;
    }
  }
  Charge(static_cast<int64_t>(one.size() * other.size() / kRollsPerStep));
  std::erase_if(sums, [](const Branch& sum) { return sum.probability == 0; });
  return sums;
}

}  // namespace polyrules
