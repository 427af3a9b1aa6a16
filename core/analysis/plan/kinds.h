// Stacks as a plan tells them apart, and what a zap makes of each, enumerated from the rules.

#pragma once

#include <array>
#include <deque>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "core/analysis/odds/distribution.h"
#include "core/analysis/plan/canonical.h"
#include "core/analysis/plan/look_alikes.h"
#include "core/analysis/plan/treasure.h"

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

using BlessingShares = std::array<double, kBucNames.size()>;

// What the player can't make out of a stack, or of what it becomes.
struct Sight {
  TypeSet hidden;
  std::optional<BlessingShares> blessings;  // If its own isn't known.

  bool operator==(const Sight&) const = default;
};

// The first hides nothing, and shows a stack for what it is once the beam has hit it.
enum class SightId : uint32_t { kClear };

// Items that count for the same want, fare alike under a zap and are seen alike, such as all
// unwanted magical tools.
struct Family {
  struct Member {
    FamilyId family = 0;
    FamilyId revealed = 0;  // Once it is known, which may make it fodder or end that.
    Material material{};
    double share = 0;

    auto operator<=>(const Member&) const = default;
  };

  // The member as fodder, if there is any way for it to be that.
  FamilyId AtBest(const Member& member) const {
    return is_fodder ? member.family : member.revealed;
  }

  Item example;  // One of them.
  ObjectClass object_class{};
  Claim claim;
  bool has_one_claim = true;
  bool is_fodder = false;      // Otherwise it is only held, and has no outcomes.
  bool may_be_fodder = false;  // Once it is known, though it is held until then.
  bool stacks = false;
  SightId sight{};
  uint32_t fate = 0;  // Which enumeration it shares.
  // What a stack that isn't fully known could be. `example` and `claim` are then the first one's.
  std::vector<Member> members;
};

// One way for a zap or a dip to leave a stack, before any golem.
struct ZapOutcome {
  Kind kind;
  Material material{};  // kNone if it is as it was.
  bool affected = false;
  bool seeded = false;
  double probability = 0;
};

enum class Means : uint8_t { kWand, kPotion };

// Whether a stack may be zapped. By default it may, unless it is a treasure or may well be one.
enum class Use : uint8_t { kDefault, kFodder, kHeldUntilKnown, kHeld };

// Dips it again for as long as it resists, since that costs no potion. Returns whether one is used.
bool DipUntilChanged(Item& item, Play& play);

class Kinds {
 public:
  // Enumerating is charged to `enumerator`. Once that is spent, answers are incomplete.
  Kinds(const World& world, const Objective& objective, BudgetedEnumerator& enumerator);

  // The details that the objective reads.
  static Details DetailsFor(const Objective& objective);

  const Family& operator[](FamilyId id) const { return families_[id]; }
  const Objective& objective() const { return objective_; }
  const World& world() const { return world_; }
  const LookAlikes& looks() const { return looks_; }
  BudgetedEnumerator& enumerator() { return enumerator_; }

  SightId Intern(const Sight& sight);

  // Of an item that is known in full, though what it becomes may not be.
  FamilyId FamilyOf(const Item& item, SightId sight = SightId::kClear, Use use = Use::kDefault);
  // Of an item as it looks. A hidden type is any that is hidden with it, by its frequency.
  FamilyId SeenAs(const Item& item, SightId sight, bool is_recognised = false);
  // Of a stack that is one of these types.
  FamilyId Believed(std::span<const Possibility> types,
                    const std::optional<BlessingShares>& blessings, SightId sight, Use use);
  FamilyId Held(Claim claim, const Item& example = {});

  // With a potion, there are none if it can't be changed so.
  const std::vector<ZapOutcome>& OutcomesOf(Kind kind, Means means = Means::kWand);

 private:
  struct RawOutcome {
    Item item;  // Without a type if it is the same but for its quantity.
    Material material{};
    bool affected = false;
    bool seeded = false;
    double probability = 0;

    bool operator==(const RawOutcome&) const = default;
  };

  // What a zap does to some families, whoever looks on.
  struct Fate {
    Item example;
    Claim claim;
    bool stacks = false;
    std::vector<RawOutcome> signature;
  };

  std::vector<RawOutcome> Enumerate(Item item, int quantity, Means means);
  uint32_t FateOf(const Item& canonical);
  // The family of each outcome that is a change. A hidden one is worth what this change makes with
  // its look, which is never a magic lamp, though the player can only go by the look. If the stack
  // may be wanted as it is, a result is worth no more than its look: the stack may be such a result
  // itself, and would otherwise seem to gain from every further zap.
  std::vector<FamilyId> ResultsOf(const std::vector<RawOutcome>& raw, SightId sight,
                                  bool may_be_wanted);
  double ValueOfUnit(FamilyId id) const;
  std::vector<ZapOutcome> ListOutcomes(Kind kind, Means means);
  FamilyId Add(Family family);

  World world_;
  const Ruleset& ruleset_;
  const Objective& objective_;
  BudgetedEnumerator& enumerator_;
  LookAlikes looks_;
  Canonicaliser canonical_;
  std::vector<Sight> sights_;
  std::deque<Family> families_;
  std::vector<Fate> fates_;
  absl::flat_hash_map<Item, uint32_t> fate_of_;
  absl::node_hash_map<std::tuple<uint32_t, int32_t, Means>, std::vector<RawOutcome>> raw_;
  absl::node_hash_map<std::tuple<uint32_t, int32_t, Means, SightId, bool>, std::vector<FamilyId>>
      results_;
  absl::flat_hash_map<std::pair<uint32_t, SightId>, FamilyId> by_fate_;
  absl::flat_hash_map<std::tuple<Item, SightId, Use>, FamilyId> known_;
  absl::flat_hash_map<std::tuple<Item, SightId, bool>, FamilyId> seen_;
  std::map<std::tuple<Claim, ObjectClass, bool, bool>, FamilyId> held_;
  std::map<std::vector<Family::Member>, FamilyId> mixtures_;
  absl::node_hash_map<std::pair<Kind, Means>, std::vector<ZapOutcome>> outcomes_;
};

}  // namespace polyrules::plan
