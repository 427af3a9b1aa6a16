#pragma once

#include <cstdint>
#include <optional>

#include "core/catalog/enums.h"
#include "core/state/hero.h"

namespace polyrules {

// A place in World::monsters. Monsters never leave that list, so it names one for good.
using MonsterIndex = uint32_t;

enum class Condition : uint8_t { kAlive, kDead, kStatue, kRock, kMeat };

struct Monster {
  SpeciesId species{};       // Its present form.
  SpeciesId true_species{};  // Of a shifter.
  SpeciesId original_species{};
  Gender sex{};  // Never neuter.
  Condition condition{};
  int level = 0;
  int hp = 0;  // 0 unless it is alive.
  int max_hp = 0;
  int tameness = 0;
  int worth = 0;
  int turns_left = 0;  // 0 if the form is permanent.
  int shift_pause = 0;
  int busy_turns = 0;  // Until it has finished dressing.
  int distance = 0;    // 0 if it is off the line of piles.
  bool peaceful = false;
  bool slain_by_hero = false;
  bool knows_trap = false;
  bool ridden = false;
  bool held = false;               // By the hero's form.
  bool worth_awaits_helm = false;  // It is settled once the hero's helm_alignment is drawn.

  bool IsAlive() const { return condition == Condition::kAlive; }
  bool IsInTheWay() const { return IsAlive() && distance > 0; }
  bool IsTame() const { return tameness > 0; }
  bool IsShifter() const { return true_species != SpeciesId::kNone; }

  bool operator==(const Monster&) const = default;
};

// What killing a monster that began as `species` adds to the hero's alignment record.
int Worth(const Species& species, bool peaceful, Alignment hero);

}  // namespace polyrules
