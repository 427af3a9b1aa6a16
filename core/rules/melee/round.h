#pragma once

#include <cstdint>

#include "core/catalog/enums.h"
#include "core/state/monster.h"

namespace polyrules {

// A round of melee between two of its attacks: all that the later ones remember of the earlier.
// With that as a value, an enumeration can merge its paths after each attack.
struct Round {
  MonsterIndex target = 0;
  SpeciesId form{};           // In which the hero began it.
  int aim = 0;                // The part that all attacks share.
  uint8_t next = 0;           // The place of an attack in the body's list.
  uint8_t hits_in_a_row = 0;  // Up to 2.
  bool is_over = true;
  bool has_tried_blow = false;
  bool is_other_hands_turn = false;
  bool weapon_stops_knockback = false;
  bool is_target_paralysed = false;
  bool is_target_stunned = false;

  bool operator==(const Round&) const = default;
};

}  // namespace polyrules
