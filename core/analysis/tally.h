#ifndef POLYRULES_CORE_ANALYSIS_TALLY_H_
#define POLYRULES_CORE_ANALYSIS_TALLY_H_

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules/play.h"
#include "core/state/actions.h"

namespace polyrules {

// The value of a fact that doesn't apply.
inline constexpr int64_t kNoValue = std::numeric_limits<int64_t>::min();

// The end of a trial, as the tallies see it.
struct Outcome {
  const World& start;
  const World& world;
  Risen risen;
};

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
  kEncumbrance
};

// What a tally reads, as far as the batch engine can supply it. The lasting properties of a stack
// are its type, quantity, blessing and material.
enum class Fact : uint8_t { kOther, kOfLastingProperties, kGolem, kGolems };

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

  bool per_stack() const { return of_stack != nullptr; }
  bool batch_can_count() const { return fact != Fact::kOther; }
};

std::span<const Tally> AllTallies();

// The value of the tally `golem`.
int64_t GolemValue(const Ruleset& ruleset, SpeciesId first_risen);

// Null if there is none of that name, in any letter case.
const Tally* FindTally(std::string_view name);

// A few that say what became of the things that the actions concern.
std::vector<const Tally*> DefaultTallies(const Scenario& scenario);

// Different values have different spellings.
std::string Spell(const Tally& tally, const Ruleset& ruleset, int64_t value);

}  // namespace polyrules

#endif  // POLYRULES_CORE_ANALYSIS_TALLY_H_
