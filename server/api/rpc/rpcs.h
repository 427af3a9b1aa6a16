#pragma once

#include <functional>

#include "absl/status/statusor.h"
#include "polyrules/v1/advice.pb.h"
#include "polyrules/v1/plan.pb.h"
#include "polyrules/v1/rules.pb.h"
#include "server/api/call.h"

// One function for each RPC that keeps no state. All are thread-safe.
namespace polyrules::api {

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
absl::StatusOr<v1::ParseResponse> Parse(const v1::ParseRequest& request, const Call& call = {});

absl::StatusOr<v1::PlanResponse> Plan(const v1::PlanRequest& request, const Call& call = {});
absl::StatusOr<v1::FodderResponse> Fodder(const v1::FodderRequest& request, const Call& call = {});
absl::StatusOr<v1::FormsResponse> Forms(const v1::FormsRequest& request, const Call& call = {});
absl::StatusOr<v1::RiskResponse> Risk(const v1::RiskRequest& request, const Call& call = {});
absl::StatusOr<v1::PetResponse> Pet(const v1::PetRequest& request, const Call& call = {});

absl::StatusOr<v1::ListRulesetsResponse> ListRulesets(const v1::ListRulesetsRequest& request,
                                                      const Call& call = {});
absl::StatusOr<v1::ListTalliesResponse> ListTallies(const v1::ListTalliesRequest& request,
                                                    const Call& call = {});
absl::StatusOr<v1::ListObjectsResponse> ListObjects(const v1::ListObjectsRequest& request,
                                                    const Call& call = {});
absl::StatusOr<v1::ListSpeciesResponse> ListSpecies(const v1::ListSpeciesRequest& request,
                                                    const Call& call = {});

}  // namespace polyrules::api
