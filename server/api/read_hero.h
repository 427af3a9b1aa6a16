#ifndef POLYRULES_SERVER_API_READ_HERO_H_
#define POLYRULES_SERVER_API_READ_HERO_H_

#include <span>

#include "polyrules/v1/state.pb.h"
#include "server/api/reader.h"

namespace polyrules::api {

// Fills in the world's hero, and returns the part of the pack that `message` lists as carried.
std::span<const Item> ReadHero(const v1::Hero& message, const Path& at, Reader& reader);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_READ_HERO_H_
