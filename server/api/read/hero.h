#pragma once

#include <span>

#include "polyrules/v1/state.pb.h"
#include "server/api/read/reader.h"

namespace polyrules::api {

inline constexpr int kDefaultLevel = 10;
inline constexpr int kDefaultHeroHp = 60;
inline constexpr int kDefaultEnergy = 60;

// Fills in the world's hero, and returns the part of the pack that `message` lists as carried.
std::span<const Item> ReadHero(const v1::Hero& message, const Path& at, Reader& reader);

}  // namespace polyrules::api
