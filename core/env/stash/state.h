#pragma once

// One episode of Stash: what is so, and what the player makes of it.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/env/position.h"
#include "core/env/stash/limits.h"
#include "core/env/stash/risks.h"
#include "core/env/stash/tables.h"

namespace polyrules::env::stash {

// What a player remembers of where an unidentified stack came from: the chance, out of kSurely,
// that it was magical before its last change.
using Lineage = uint8_t;
inline constexpr Lineage kSurely = 200;
inline constexpr Lineage kNeverChanged = UINT8_MAX;

// Of a type, or a mass of them, for a stack of that lineage.
inline float WeightFor(Lineage lineage, const Weights& weights) {
  static constexpr auto kShares = [] {
    std::array<std::array<float, kProvenances>, kNeverChanged + 1> shares{};
    for (int i = 0; i <= kSurely; ++i)
      shares[i] = {static_cast<float>(kSurely - i), static_cast<float>(i), 0};
    shares[kNeverChanged][kGenerated] = 1;
    return shares;
  }();
  const auto part = [&](Provenance from) {
    return kShares[lineage][from] * static_cast<float>(weights[from]);
  };
  return part(kFromPlain) + part(kFromMagical) + part(kGenerated);
}

struct Supplies {
  Range charges;  // Each number is as likely.
  int holy_water = 0;
  int identifications = 0;
  int potions = 0;
  int fixes = 0;
};

// What follows from all that the player knows.
struct Appraisal {
  // What each stack adds, if a want's units come from the first stacks that have them.
  std::array<int, kMostSlots> values{};
  std::array<Lineage, kMostSlots> magical{};  // The chance, out of kSurely.
  std::array<int, kMostWants> held{};         // The units that are known to count for each want.
  uint32_t unknown = 0;                       // A bit for each stack.
  int total = 0;
};

struct State {
  std::span<Stack> slots() { return {stacks.data(), slot_count}; }
  std::span<const Stack> slots() const { return {stacks.data(), slot_count}; }
  std::span<const Want> wish_list() const { return {wants.data(), want_count}; }

  bool IsHazy(size_t slot) const { return originals[slot] != ObjectId::kNone; }
  bool IsUnknown(size_t slot) const { return (appraisal.unknown >> slot & 1) != 0; }
  bool Knows(ObjectId type) const { return !hidden[Index(type)]; }
  // The chance, out of kSureDeath, that the golem which the stack may seed kills the hero.
  int DangerOf(size_t slot) const {
    const int of_guise = risks.by_guise[(*tables)[stacks[slot].type()].guise];
    const int of_material = risks.by_material[Index(stacks[slot].material())];
    return of_material ^ ((of_material ^ of_guise) & -static_cast<int>(IsUnknown(slot)));
  }

  // Hides every type that has a guise.
  void Forget();
  void ClearWants();
  void AddWant(Want want);
  // Takes the stack's units for its want, if it has one, and returns what the stack is worth.
  int Claim(Stack stack, std::array<int, kMostWants>& held) const;
  void Identify(ObjectId type);
  // Brings `appraisal` up to date.
  void Appraise();
  // By the types that the stacks really have.
  int TrueValue() const;
  // Draws each unidentified stack's type anew, by what the player knows of it.
  void Redraw(Dice& dice);

  const Tables* tables = nullptr;
  size_t slot_count = 0;
  size_t want_count = 0;
  bool dead = false;
  int luck = 0;
  int stake = 0;
  int paid = 0;  // The value up to which the rewards have gone.
  Supplies supplies;
  std::array<Stack, kMostSlots> stacks{};
  std::array<ObjectId, kMostSlots> originals{};  // Of hazy stacks.
  std::array<Lineage, kMostSlots> lineages{};
  std::array<Want, kMostWants> wants{};
  Appraisal appraisal;
  Risks risks;
  // There is a bit for each want that is of the guise, and isn't identified.
  std::array<uint16_t, kMostGuises + 1> hidden_wants{};
  TypeSet wanted;
  TypeSet hidden;
  // By guise, of the hidden types. It is empty if every type is always known.
  std::vector<Mass> masses;
};

}  // namespace polyrules::env::stash
