// What a player wouldn't stake on a polymorph.

#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/catalog/ruleset.h"
#include "core/state/unknowns.h"

namespace polyrules::plan {

inline constexpr int kGoodEnchantment = 3;

// Never kStaple, which depends on the rest of the pack.
Treasure TreasureOf(const Ruleset& ruleset, const Item& item);

// Whether it is a figurine of a monster that players wish for.
bool MakesStrongPet(const Ruleset& ruleset, const Item& item);

// An unidentified stack is too likely a treasure.
struct Suspicion {
  ObjectId likeliest{};
  double chance = 0;  // Of any treasure.
};

std::optional<Suspicion> Suspect(const Ruleset& ruleset,
                                 std::span<const Possibility> possibilities);

// The treasure that the player's label hints at, by its words or by a price; or else kNone.
ObjectId TreasureHintedAt(const Ruleset& ruleset, std::string_view label,
                          std::span<const Possibility> possibilities);

bool IsSurelyWater(const Ruleset& ruleset, std::span<const Possibility> possibilities);

bool HintsAtHolyWater(const Ruleset& ruleset, std::string_view label,
                      std::span<const Possibility> possibilities);

}  // namespace polyrules::plan
