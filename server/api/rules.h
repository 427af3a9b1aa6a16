#ifndef POLYRULES_SERVER_API_RULES_H_
#define POLYRULES_SERVER_API_RULES_H_

#include <atomic>
#include <functional>

#include "absl/status/statusor.h"
#include "core/analysis/simulate.h"
#include "polyrules/v1/rules.pb.h"
#include "server/api/limits.h"

// One function for each RPC of the service Rules. All are thread-safe.
namespace polyrules::api {

// The circumstances of one call.
struct Call {
  Limits limits;
  // Polled every few milliseconds, from any thread. Once it is true the call ends with CANCELLED.
  std::function<bool()> cancelled;
  // Where a simulation gets its threads. Default: it starts its own.
  RunTogether run_together;
  // If set, the trials that are played are added to it.
  std::atomic<uint64_t>* trials = nullptr;
};

absl::StatusOr<v1::ApplyResponse> Apply(const v1::ApplyRequest& request, const Call& call = {});
absl::StatusOr<v1::ApplyBatchResponse> ApplyBatch(const v1::ApplyBatchRequest& request,
                                                  const Call& call = {});
// The same into an empty message, which is faster if that is on an arena.
absl::Status ApplyInto(const v1::ApplyRequest& request, const Call& call,
                       v1::ApplyResponse& response);
absl::Status ApplyBatchInto(const v1::ApplyBatchRequest& request, const Call& call,
                            v1::ApplyBatchResponse& response);

absl::StatusOr<v1::SimulateResponse> Simulate(const v1::SimulateRequest& request,
                                              const Call& call = {});

// `report` gets the tallies so far now and then, and at last the whole.
absl::Status WatchSimulation(const v1::WatchSimulationRequest& request, const Call& call,
                             const std::function<void(const v1::WatchSimulationResponse&)>& report);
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
