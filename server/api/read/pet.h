#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/analysis/advice/pet_policy.h"
#include "polyrules/v1/advice.pb.h"
#include "server/api/read/advice_input.h"

namespace polyrules::api {

struct PetProblem {
  AdviceInput input;  // Its one action is a try.
  Source source{};
  int tries = 0;
  Approach approach{};
  PetValues values;
};

absl::StatusOr<PetProblem> ReadPet(const v1::PetRequest& request, const Call& call);

// The player's own words for a belonging of the pet's, if the request has any.
std::string WordsForGear(const AdviceInput& input, const Item& item);

// Its type's name, or the player's words if that would be a guess.
std::string NameOfGear(const AdviceInput& input, const Item& item);

}  // namespace polyrules::api
