#ifndef POLYRULES_SERVER_API_RULES_H_
#define POLYRULES_SERVER_API_RULES_H_

#include <functional>

#include "absl/status/statusor.h"
#include "polyrules/v1/rules.pb.h"
#include "server/api/limits.h"

// One function for each RPC of the service Rules. All are thread-safe.
namespace polyrules::api {

// The circumstances of one call.
struct Call {
  Limits limits;
  // Polled every few milliseconds, from any thread. Once it is true the call ends with CANCELLED.
  std::function<bool()> cancelled;
};

absl::StatusOr<v1::ApplyResponse> Apply(const v1::ApplyRequest& request, const Call& call = {});
absl::StatusOr<v1::ApplyBatchResponse> ApplyBatch(const v1::ApplyBatchRequest& request,
                                                  const Call& call = {});
absl::StatusOr<v1::SimulateResponse> Simulate(const v1::SimulateRequest& request,
                                              const Call& call = {});

absl::StatusOr<v1::OddsResponse> Odds(const v1::OddsRequest& request, const Call& call = {});

absl::StatusOr<v1::ListRulesetsResponse> ListRulesets(const v1::ListRulesetsRequest& request,
                                                      const Call& call = {});
absl::StatusOr<v1::ListTalliesResponse> ListTallies(const v1::ListTalliesRequest& request,
                                                    const Call& call = {});
absl::StatusOr<v1::ListObjectsResponse> ListObjects(const v1::ListObjectsRequest& request,
                                                    const Call& call = {});
absl::StatusOr<v1::ListSpeciesResponse> ListSpecies(const v1::ListSpeciesRequest& request,
                                                    const Call& call = {});

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_RULES_H_
