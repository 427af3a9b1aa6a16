#ifndef POLYRULES_SERVER_API_ADVICE_ADVICE_H_
#define POLYRULES_SERVER_API_ADVICE_ADVICE_H_

#include "absl/status/statusor.h"
#include "polyrules/v1/advice.pb.h"
#include "server/api/rules.h"

namespace polyrules::api {

// The RPCs of the service Advice.

absl::StatusOr<v1::FormsResponse> Forms(const v1::FormsRequest& request, const Call& call = {});
absl::StatusOr<v1::RiskResponse> Risk(const v1::RiskRequest& request, const Call& call = {});
absl::StatusOr<v1::PetResponse> Pet(const v1::PetRequest& request, const Call& call = {});

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_ADVICE_ADVICE_H_
