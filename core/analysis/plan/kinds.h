// Stacks as a plan tells them apart, and what a zap makes of each, enumerated from the rules.

#pragma once

#include <deque>
#include <map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "core/analysis/odds/distribution.h"
#include "core/analysis/plan/objective.h"
#include "core/state/world.h"

namespace polyrules::plan {

using FamilyId = uint32_t;

struct Kind {
  FamilyId family = 0;
  int32_t quantity = 0;  // 0 once it is destroyed.

  auto operator<=>(const Kind&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Kind kind) {
    return Hash::combine(std::move(hash), kind.family, kind.quantity);
  }
};

// Items that count for the same want and fare alike under a zap, such as all unwanted magical
// tools.
struct Family {
  struct Member {
    FamilyId family = 0;
    Material material{};
    double share = 0;
  };

  Item example;  // One of them.
  Claim claim;
  bool is_fodder = false;  // Otherwise it is only held, and has no outcomes.
  bool stacks = false;
  // What a stack that isn't fully known could be. `example` and `claim` are then the first one's.
  std::vector<Member> members;
};

// One way for a zap to leave a stack, before any golem.
struct ZapOutcome {
  Kind kind;
  Material material{};  // kNone if it is as it was.
  bool affected = false;
  bool seeded = false;
  double probability = 0;
};

class Kinds {
 public:
  // Enumerating is charged to `enumerator`. Once that is spent, answers are incomplete.
  Kinds(const World& world, const Objective& objective, BudgetedEnumerator& enumerator);

  // The details that the objective reads.
  static Details DetailsFor(const Objective& objective);

  const Family& operator[](FamilyId id) const { return families_[id]; }
  const Objective& objective() const { return objective_; }
  const World& world() const { return world_; }
  BudgetedEnumerator& enumerator() { return enumerator_; }

  // Whether some want is of the class of the item, or of what it could become.
  bool IsOfUse(const Item& item) const;
  FamilyId FamilyOf(const Item& item);
  FamilyId Held(Claim claim);
  FamilyId Mixture(std::vector<Family::Member> members);

  const std::vector<ZapOutcome>& OutcomesOf(Kind kind);

 private:
  struct RawOutcome {
    Item item;  // Without a type if it is the same but for its quantity.
    Material material{};
    bool affected = false;
    bool seeded = false;
    double probability = 0;

    bool operator==(const RawOutcome&) const = default;
  };

  // A single unit, less all that neither a zap nor a want reads.
  Item Canonical(const Item& item);
  std::vector<RawOutcome> Enumerate(Item item, int quantity);
  std::vector<ZapOutcome> ListOutcomes(Kind kind);
  FamilyId Add(Family family);

  World world_;
  const Ruleset& ruleset_;
  const Objective& objective_;
  BudgetedEnumerator& enumerator_;
  EnumSet<ObjectClass> wanted_classes_;
  ByClass<ObjectId> unwanted_original_{};
  std::deque<Family> families_;
  std::vector<std::pair<std::vector<RawOutcome>, FamilyId>> signatures_;
  absl::flat_hash_map<Item, FamilyId> by_canonical_;
  std::map<Claim, FamilyId> held_;
  absl::node_hash_map<Kind, std::vector<ZapOutcome>> outcomes_;
};

}  // namespace polyrules::plan
