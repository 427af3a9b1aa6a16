#pragma once

#include "absl/status/statusor.h"
#include "polyrules/v1/report.pb.h"
#include "server/api/call.h"

namespace polyrules::api {

// The RPC Reports.Explain.
absl::StatusOr<v1::ExplainResponse> AnswerAndLayOut(const v1::ExplainRequest& request,
                                                    const Call& call = {});

}  // namespace polyrules::api
