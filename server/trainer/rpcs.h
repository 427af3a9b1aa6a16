// The service Trainer.

#pragma once

#include "absl/status/statusor.h"
#include "polyrules/v1/trainer.pb.h"
#include "server/api/call.h"

namespace polyrules::trainer {

absl::StatusOr<v1::DealResponse> Deal(const v1::DealRequest& request, const api::Call& call = {});
absl::StatusOr<v1::GradeResponse> Grade(const v1::GradeRequest& request,
                                        const api::Call& call = {});

}  // namespace polyrules::trainer
