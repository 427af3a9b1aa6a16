#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/catalog/ruleset.h"
#include "core/state/hero.h"
#include "core/state/item.h"
#include "core/state/monster.h"

namespace polyrules {

struct Pile {
  int distance = 0;
  bool listed = false;      // The scenario named it, so it is reported even when empty.
  std::vector<Item> items;  // Top first.

  bool operator==(const Pile&) const = default;
};

// A scenario's one polymorph trap. Where it declares none, each action meets a fresh one.
enum class TrapState : uint8_t { kUndeclared, kSet, kUsedUp };

// Everything that the rules read and change. It is a value: a copy is a snapshot, and assigning
// over a world that has played the same scenario allocates nothing.
struct World {
  const Ruleset* ruleset = nullptr;
  int depth = 0;
  int64_t turn = 1;
  bool night = false;
  bool full_moon = false;
  bool polypileless = true;
  bool polyselfless = true;
  TrapState trap{};
  SpeciesId polyinit{};
  ItemId last_id{};  // No stack has a higher one.
  SpeciesSet genocided;
  SpeciesSet extinct;
  std::vector<std::pair<ObjectId, Material>> shuffled_materials;

  Hero hero;
  // Nearest first. There is always one at distance 0 and one under each monster on the line, so
  // that playing never adds a pile.
  std::vector<Pile> piles;
  std::vector<Monster> monsters;
  std::vector<Item> monster_items;
  // What containers hold, each in one run. The contents of a lost container stay, unreachable.
  std::vector<Item> contents;

  std::span<Item> ContentsOf(const Item& item) {
    return std::span(contents).subspan(item.first_content, item.content_count);
  }
  std::span<const Item> ContentsOf(const Item& item) const {
    return std::span(contents).subspan(item.first_content, item.content_count);
  }

  Pile& underfoot() { return piles.front(); }
  Pile& PileAt(int distance);

  // The material of a type in this particular game.
  Material MaterialOf(ObjectId type) const {
    for (const auto& [shuffled, material] : shuffled_materials) {
      if (shuffled == type) return material;
    }
    return ruleset->TraitsOf(type).material;
  }

  // A plain uncursed unit with a new id, which isn't anywhere yet.
  Item NewItem(ObjectId type);

  bool operator==(const World&) const = default;
};

// Brings `world.hero.powers` up to date with the hero's intrinsics, level, form and equipment.
void RefreshPowers(World& world);

// Whether a living monster stands on that square of the line.
bool IsOccupied(const World& world, int distance);

// The monster that the hero rides, if any.
std::optional<MonsterIndex> SteedOf(const World& world);

// Whether the Amulet of Yendor is in the hero's open pack.
bool HasAmulet(const World& world);

// The hero's alignment, after a helm of opposite alignment.
Alignment PresentAlignment(const World& world);
// Whether the side to which such a helm has turned a neutral hero is yet to be drawn.
bool AwaitsHelmAlignment(const World& world);

// What an item in the hero's open pack gives by being an artifact.
inline Powers ArtifactPowers(const Ruleset& ruleset, const Item& item) {
  const Artifact& artifact = ruleset[item.artifact];
  Powers powers = artifact.powers_in_pack;
  if (item.slot != Slot::kNone && item.slot != Slot::kOffhand) powers |= artifact.powers_in_use;
  return powers;
}

// What an item gives while it is worn, apart from that.
Powers PowersOf(const Ruleset& ruleset, const Item& item);

}  // namespace polyrules
