#pragma once

#include <string>

#include "server/api/read/notes.h"

// Says which hero an answer is for, where the request didn't.
namespace polyrules::api {

EnumSet<Defaulted> DefaultsOf(const v1::Scenario& message);

// One sentence with those of the defaults that go with `facts`, or "" if there are none.
std::string NameDefaults(EnumSet<Defaulted> defaults, EnumSet<HeroFact> facts, const World& world);

}  // namespace polyrules::api
