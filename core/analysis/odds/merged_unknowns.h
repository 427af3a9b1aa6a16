#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/analysis/odds/distribution.h"
#include "core/state/unknowns.h"

namespace polyrules {

// All that a question can feel of a stack. Stacks that make the same impression give the same odds.
struct Impression {
  Item item;
  int64_t value = 0;
  // Felt only as a part of the pack's whole weight, and so no part of the comparison.
  int64_t weight = 0;

  bool IsLike(const Impression& other) const { return item == other.item && value == other.value; }
};

using ImpressionOf = std::function<Impression(Place, const Item&)>;

// A scenario's starts, with one standing for all that a question can't tell from it.
class MergedUnknowns {
 public:
  // Nothing if the budget doesn't cover it. A blessing may bear on an impression's weight only if
  // it bears on the rest too. `unknowns` and `start` must outlive it.
  static std::optional<MergedUnknowns> Of(const Unknowns& unknowns, const World& start,
                                          const ImpressionOf& impression_of,
                                          BudgetedEnumerator& enumerator);

  // Tells each start, which `visit` may change, with its probability and the weight of the
  // impressions of its unknown types. Returns false, and stops, if `visit` does or if the rest
  // would pass the budget at the rate so far.
  using Visit = absl::FunctionRef<bool(World&, double probability, int64_t weight)>;
  bool ForEach(BudgetedEnumerator& enumerator, Visit visit) const;

 private:
  // One way in which some unknowns that go together can fall.
  struct Case {
    std::vector<int> choices;  // For each of them, a candidate, a blessing or a Luck.
    int64_t weight = 0;
    double probability = 0;
  };
  // Independent of every other. One of its first three members is set, or none if it is only
  // weight.
  struct Factor {
    std::vector<const UnknownType*> types;
    const UnknownBlessing* blessing = nullptr;
    bool is_luck = false;
    std::vector<Case> cases;
  };
  friend class UnknownMerger;

  explicit MergedUnknowns(const World& start) : start_(&start) {}

  const World* start_;
  std::vector<Factor> factors_;
};

}  // namespace polyrules
