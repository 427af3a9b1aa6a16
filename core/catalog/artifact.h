#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/catalog/object_type.h"
#include "core/catalog/origin.h"
#include "core/catalog/species.h"

namespace polyrules {

// What sets an artifact apart, from a game's lore.
enum class ArtifactQuirk : uint8_t { kMindsNoRole, kDoublesItsArmor };

// The enemies of an artifact: whoever fits any part.
struct Bane {
  std::string classes;
  Traits traits;
  SpeciesId species{};
  bool other_alignments = false;

  bool operator==(const Bane&) const = default;
};

struct Artifact {
  std::string_view name;
  ObjectId base{};
  Material material{};
  bool indestructible = false;

  Powers powers_in_use;         // Wielded or worn.
  Powers powers_in_pack;        // Anywhere but in a container.
  bool active_in_pack = false;  // A new body touches it even there.

  std::optional<Alignment> alignment;
  bool minds_alignment = false;
  bool self_willed = false;
  bool minds_role = false;  // With no `role`, every hero has the wrong one.
  const Role* role = nullptr;
  const Race* race = nullptr;
  const Role* quest_of = nullptr;
  Bane bane;
  EnumSet<ArtifactQuirk> quirks;
};

}  // namespace polyrules
