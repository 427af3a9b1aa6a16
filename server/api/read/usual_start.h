#pragma once

#include "core/catalog/ruleset.h"
#include "polyrules/v1/state.pb.h"
#include "server/api/read/notes.h"

namespace polyrules::api {

// A paste is of a real hero. So a role, alignment or sex that it doesn't show is taken as one that
// fits the rest: the role, the race and the artifacts.
void AssumeUsualStart(const Ruleset& ruleset, v1::Hero& hero, Notes& notes);

}  // namespace polyrules::api
