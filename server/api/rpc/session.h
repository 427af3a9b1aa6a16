#pragma once

#include <cstddef>
#include <functional>
#include <map>

#include "absl/status/status.h"
#include "core/chance/dice.h"
#include "core/state/world.h"
#include "polyrules/v1/session.pb.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/rpc/snapshot.h"

namespace polyrules::api {

// The worlds of one session. It is for one thread at a time.
class Session {
 public:
  // Asked before the session grows or shrinks to so many bytes. It may refuse only growth.
  using Reserve = std::function<absl::Status(size_t bytes)>;

  explicit Session(Reserve reserve = {}) : reserve_(std::move(reserve)) {}

  // If it fails, the session is as it was and `response` holds the error too.
  absl::Status Answer(const v1::SessionRequest& request, const Call& call,
                      v1::SessionResponse& response);

  void SaveAll(v1::Farewell& out) const;
  size_t worlds() const { return worlds_.size(); }

 private:
  absl::Status Dispatch(const v1::SessionRequest& request, const Call& call,
                        v1::SessionResponse& response);
  absl::Status Start(const v1::StartWorld& start, uint32_t number, const Call& call, v1::Step& out);
  absl::Status Step(const v1::StepWorld& step, uint32_t number, const Call& call, v1::Step& out);
  // Unless there is no room for it.
  absl::Status Store(uint32_t number, const LiveWorld& live, const Limits& limits);
  void SetSavedBytes(uint32_t number, size_t bytes);
  void Drop(uint32_t number);

  Reserve reserve_;
  std::map<uint32_t, LiveWorld> worlds_;
  size_t bytes_ = 0;
  // Each world's part of the farewell, and their sum. Either all are measured or none.
  std::map<uint32_t, size_t> saved_bytes_;
  size_t farewell_bytes_ = 0;
};

// Copies a request's tag and world from the wire format, as far as that can be read.
void CopyLabels(std::string_view request, v1::SessionResponse& response);

void WriteError(const absl::Status& status, v1::SessionError& error);

}  // namespace polyrules::api
