#pragma once

#include "polyrules/v1/state.pb.h"
#include "server/api/read/reader.h"

namespace polyrules::api {

inline constexpr int kDefaultCharges = 4;
inline constexpr int kDefaultHaze = 500;

// Where a scenario has put an item.
enum class Location : uint8_t {
  kFloor,
  kContainer,
  kPack,
  kHand,
  kOffhand,
  kOnHero,
  kWithMonster,
  kOnMonster
};

// What to take an item for, beyond its fields.
struct Supposition {
  ObjectId type{};      // In place of its name.
  Material material{};  // That of its look.
  bool hazy = false;    // Even if it has no original.
};

// Reads the fields of one stack, apart from its id, copies and contents.
Item ReadStack(const v1::Item& message, const Path& at, Location location, Reader& reader,
               const Supposition& supposed = {});

}  // namespace polyrules::api
