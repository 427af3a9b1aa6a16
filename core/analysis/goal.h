#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/tally.h"

namespace polyrules {

// At least so many units of some kind among the counted stacks.
struct WantedItems {
  ObjectId type{};  // Any, if kNone.
  std::optional<ObjectClass> object_class;
  std::optional<Buc> buc;
  SpeciesId species{};
  std::optional<int> least_charges;
  std::optional<int> least_enchantment;
  int units = 1;

  bool Matches(const Ruleset& ruleset, const Item& item) const;
};

// A tally that counts each trial once has one of some values.
struct WantedValue {
  const Tally* tally = nullptr;
  std::vector<Range64> ranges;  // Of values. kNoValue is below every other.
  bool negated = false;

  bool Accepts(int64_t value) const;
};

// A condition on the end state: all of its parts hold.
struct Goal {
  std::vector<WantedItems> items;
  std::vector<WantedValue> values;
};

// A tally of whether the goal is met, whose values are true and false.
Tally TallyOf(std::string name, Goal goal);

// How far some stacks get towards a goal's items, as one number with a digit for each part. It adds
// up over stacks in any order, so the odds of a pile can be folded over it.
class Progress {
 public:
  static constexpr int64_t kMostValues = 1 << 16;

  explicit Progress(const Goal& goal) : wanted_(goal.items) {}

  // The value once every part is met; nothing if that is too large to tabulate.
  std::optional<int64_t> Complete() const;
  int64_t Of(const Ruleset& ruleset, const Item& item) const;
  int64_t Combine(int64_t one, int64_t other) const;

 private:
  const std::vector<WantedItems>& wanted_;
};

}  // namespace polyrules
