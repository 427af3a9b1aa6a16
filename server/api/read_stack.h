#ifndef POLYRULES_SERVER_API_READ_STACK_H_
#define POLYRULES_SERVER_API_READ_STACK_H_

#include "polyrules/v1/state.pb.h"
#include "server/api/reader.h"

namespace polyrules::api {

inline constexpr int kDefaultCharges = 4;
inline constexpr int kDefaultHaze = 500;

// Where a scenario has put an item.
enum class Place : uint8_t { kFloor, kContainer, kPack, kHand, kOnHero, kWithMonster, kOnMonster };

// What to take an item for, beyond its fields.
struct Supposition {
  ObjectId type{};      // In place of its name.
  Material material{};  // That of its look.
  bool hazy = false;    // Even if it has no original.
};

// Reads the fields of one stack, apart from its id, copies and contents.
Item ReadStack(const v1::Item& message, const Path& at, Place place, Reader& reader,
               const Supposition& supposed = {});

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_READ_STACK_H_
