#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/histogram.h"
#include "core/rules/play.h"
#include "core/state/actions.h"

namespace polyrules {

struct Range64 {
  int64_t low = 0;
  int64_t high = 0;
};

// The stacks that tallies count: those of the piles, or in a scenario with a dip those of the pack.
struct CountedStacks {
  explicit CountedStacks(const Scenario& scenario);

  bool in_pack = false;
  std::vector<ItemId> but_for;  // What began worn or wielded, and isn't dipped.
};

// The end of a trial, as the tallies see it.
struct Outcome {
  const World& start;
  const World& world;
  Risen risen;
  const CountedStacks* counted = nullptr;  // Null means those of the piles.
  // The start with this trial's own draws for what is unknown. Only for a tally that `compares`.
  const World* drawn_start = nullptr;
  std::span<const Event> events;  // Only for a tally that `listens`.
};

// Calls `visit` with runs of adjoining stacks.
template <typename Visit>
void ForEachCountedRun(const Outcome& end, Visit visit) {
  if (end.counted != nullptr && end.counted->in_pack) {
    for (const Item& item : end.world.hero.pack) {
      if (std::ranges::count(end.counted->but_for, item.id) == 0) visit(std::span(&item, 1));
    }
    return;
  }
  for (const Pile& pile : end.world.piles) {
    if (!pile.items.empty()) visit(std::span(pile.items));
  }
}

template <typename Visit>
void ForEachCountedStack(const Outcome& end, Visit visit) {
  ForEachCountedRun(end, [&](std::span<const Item> items) {
    for (const Item& item : items) visit(item);
  });
}

struct Goal;

// How a tally's values are spelt.
enum class ValueKind : uint8_t {
  kNumber,
  kTruth,
  kStrength,
  kObject,
  kSpecies,
  kForm,
  kBuc,
  kMaterial,
  kGender,
  kFate,
  kEncumbrance,
  kWording
};

// What a tally reads, as far as the batch engine can supply it: of each stack, either what any of
// its units is like or how many they are. A sum of the first sort adds 0 or 1 for each stack.
enum class Fact : uint8_t { kOther, kOfKind, kOfUnits, kGolem, kGolems };

// Whom a tally describes, apart from any item that may have fallen into a pile.
enum class Subject : uint8_t { kOther, kHero, kMonster };

// A fact about the end state that can be counted. It has one of the three functions.
struct Tally {
  std::string name;
  std::string description;
  ValueKind kind{};
  Fact fact{};
  std::function<int64_t(const Outcome&)> of_trial;
  // One value for each counted stack, which is skipped if that is kNoValue.
  int64_t (*of_stack)(const Ruleset&, const Item&) = nullptr;
  // One value for each trial: the sum of this over the counted stacks.
  int64_t (*summed)(const Ruleset&, const Item&) = nullptr;

  // For the sampler's sake, `of_stack` or `summed` inlined into a loop over some stacks.
  void (*count_stacks)(const Ruleset&, std::span<const Item>, Histogram&) = nullptr;
  int64_t (*sum_stacks)(const Ruleset&, std::span<const Item>) = nullptr;

  Details details;             // That it reads.
  const Goal* goal = nullptr;  // If it says whether one is met. `of_trial` keeps that alive.
  Subject subject{};
  bool compares = false;  // It reads Outcome::drawn_start, and so needs a scenario of one action.
  bool listens = false;   // It reads Outcome::events, and needs one action that is no strike.

  bool per_stack() const { return of_stack != nullptr; }
  bool batch_can_count() const { return fact != Fact::kOther; }
};

// Of a tally that isn't per stack.
int64_t ValueOfTrial(const Tally& tally, const Outcome& end);

// Calls `count` with each value that a trial adds to a tally.
template <typename Count>
void ForEachValue(const Tally& tally, const Outcome& end, Count count) {
  if (!tally.per_stack()) return count(ValueOfTrial(tally, end));
  ForEachCountedStack(
      end, [&count, &ruleset = *end.world.ruleset, of_stack = tally.of_stack](const Item& item) {
        if (const int64_t value = of_stack(ruleset, item); value != kNoValue) count(value);
      });
}

std::span<const Tally> AllTallies();

// The value of the tally `golem`.
int64_t GolemValue(const Ruleset& ruleset, SpeciesId first_risen);

// Null if there is none of that name, in any letter case.
const Tally* FindTally(std::string_view name);

// A few that say what became of the things that the actions concern.
std::vector<const Tally*> DefaultTallies(const Scenario& scenario);

// The value that is spelt so, in any letter case; nothing if the tally has no such value.
std::optional<int64_t> Unspell(const Tally& tally, const Ruleset& ruleset, std::string_view text);

// Different values have different spellings.
std::string Spell(const Tally& tally, const Ruleset& ruleset, int64_t value);

}  // namespace polyrules
