// What playing one trial takes, in a call or in a session.

#pragma once

#include <span>

#include "absl/status/status.h"
#include "core/rules/play.h"
#include "core/state/actions.h"
#include "polyrules/v1/events.pb.h"
#include "server/api/read/notes.h"
#include "server/api/rpc/rpcs.h"

namespace polyrules::api {

uint64_t RandomSeed();

template <typename Request>
uint64_t SeedOf(const Request& request) {
  return request.has_seed() ? request.seed() : RandomSeed();
}

// Plays the actions. Unless `events` is null, it writes theirs and takes them out of `events_left`.
// After a failure the world is midway through an action.
absl::Status PlayActions(std::span<const Action> actions, World& world, Dice& dice,
                         const Call& call, uint64_t& events_left,
                         google::protobuf::RepeatedPtrField<v1::Event>* events);

// Exact odds, with those of the notes' assumptions that bear on them.
absl::Status AnswerOdds(const Scenario& scenario,
                        const google::protobuf::RepeatedPtrField<std::string>& tallies,
                        const google::protobuf::RepeatedPtrField<v1::Goal>& goals, uint64_t seed,
                        const Call& call, Notes& notes, v1::OddsResponse& response);

}  // namespace polyrules::api
