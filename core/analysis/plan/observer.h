#pragma once

#include <array>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/plan/inventory.h"

namespace polyrules::plan {

// The types that the player of a scenario can't recognise.
TypeSet HiddenTypes(const Scenario& scenario, const Question& question, const LookAlikes& looks);

// What the player makes of each stack, as discoveries come. Like a player who pastes the pack
// afresh, it goes by the look alone, and not by what the stack was before.
class Observer {
 public:
  // One who has no `hidden` identifies all that the beam has hit, its blessing too.
  Observer(Kinds& kinds, const Inventory& inventory, const std::optional<TypeSet>& hidden);

  bool sees_all() const { return sees_all_; }
  // Otherwise finding a want's look changes no belief about the other looks, which saves tables.
  void set_revises_beliefs(bool revises) { revises_beliefs_ = revises; }

  // Forgets what has been discovered since the start.
  void Reset();
  void Discover(ObjectId type);
  bool HasDiscovered(ObjectId type) const;

  // An entry that is still as it was, after so many potions of holy water.
  Stack View(size_t entry, int potions);
  // Any other stack. `is_recognised` says that this one has been identified.
  Stack View(const Item& item, bool knows_blessing, bool is_recognised = false);
  // Of a stack that is of the type, and isn't recognised.
  uint32_t LookOf(ObjectId type) const;

 private:
  // The discoveries that tables are made for: those of the start, and the wanted types since.
  struct Beliefs {
    TypeSet hidden;
    ByClass<std::array<std::optional<SightId>, 2>> sights{};  // By whether the blessing is known.
  };

  SightId SightOf(ObjectClass object_class, bool knows_blessing);

  Kinds& kinds_;
  const Ruleset& ruleset_;
  const Inventory& inventory_;
  bool sees_all_;
  std::optional<BlessingShares> unknown_blessing_;
  bool revises_beliefs_ = true;
  TypeSet hidden_;
  Beliefs first_beliefs_;
  std::optional<Beliefs> later_beliefs_;
  absl::flat_hash_map<std::tuple<size_t, int, SightId>, Stack> entries_;
};

}  // namespace polyrules::plan
