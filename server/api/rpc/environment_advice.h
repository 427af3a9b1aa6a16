#pragma once

// The commands that ask about a batch's moves, and change nothing.

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "core/env/batch.h"
#include "polyrules/v1/environment.pb.h"
#include "server/api/call.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

// A field of bytes as an array of `count`.
template <typename T>
std::span<T> Sized(std::string& bytes, size_t count) {
  bytes.resize(count * sizeof(T));
  return {reinterpret_cast<T*>(bytes.data()), count};
}

// It points into the message.
absl::StatusOr<env::Move> ReadMoves(const v1::Moves& moves, const env::Batch& batch,
                                    const Path& at);

absl::Status SuggestMoves(const env::Batch& batch, v1::BaselinePolicy policy, const Call& call,
                          v1::Moves& out);
absl::Status EvaluateMoves(const env::Batch& batch, const v1::Moves& moves, const Call& call,
                           v1::ExactValues& out);
absl::Status EnumerateMoves(const env::Batch& batch, const v1::Moves& moves, const Call& call,
                            v1::ChanceOutcomes& out);

}  // namespace polyrules::api
