#include "core/state/monster.h"

#include <algorithm>
#include <cstdlib>

namespace polyrules {

int Worth(const Species& species, bool peaceful, Alignment hero) {
  if (species.alignment == kUnaligned) return peaceful ? 0 : 20;
  const int strength = std::abs(species.alignment);
  const bool coaligned = hero == SideOf(species.alignment);
  if (species.Is(Trait::kPeaceful)) return (peaceful ? -3 : 3) * std::max(5, strength);
  if (species.Is(Trait::kHostile)) return coaligned ? 0 : std::max(5, strength);
  if (coaligned) return (peaceful ? -3 : 1) * std::max(3, strength);
  return strength;
}

}  // namespace polyrules
