#ifndef POLYRULES_SERVER_GRPC_CONVERSATION_H_
#define POLYRULES_SERVER_GRPC_CONVERSATION_H_

#include <cstdint>

#include "server/grpc/calls.h"
#include "server/grpc/house.h"
#include "server/grpc/pooled_call.h"

namespace polyrules::rpc {

// A stream of commands about something that it holds. It reads a command, answers it, and reads the
// next only once the answer is on its way. So a client that doesn't read holds one reply, and is
// slowed by gRPC's flow control.
class Conversation
    : public PooledCall<grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>> {
 public:
  Conversation(const Door& door, grpc::CallbackServerContext& context);

  // Hands the call to the house, which keeps it alive.
  Conversation* Start();

  void OnReadDone(bool ok) final;
  void OnWriteDone(bool ok) final;
  void LookIn(Clock::time_point now) final;

 protected:
  // Sets `reply_`. The first try is brief, on gRPC's thread; RESOURCE_EXHAUSTED then sends the
  // command to the pool, which has the call to itself meanwhile.
  virtual absl::Status Answer(const Bytes& request, const api::Call& call, bool is_brief) = 0;
  virtual grpc::ByteBuffer Refusal(const Bytes& request, const absl::Status& status) const = 0;
  virtual grpc::ByteBuffer Farewell() const = 0;
  virtual void Forget() = 0;

  pool::Quota::Lease held_bytes_;
  pool::Quota::Lease reply_bytes_;
  grpc::ByteBuffer reply_;

 private:
  enum class Phase : uint8_t { kAnswering, kReading, kLeaving, kClosed };

  void Read();
  void Reply(const Bytes& request, const absl::Status& status);
  void Leave(const absl::Status& why);
  void Write();
  void Close(const absl::Status& status);

  pool::Quota::Lease place_;
  Phase phase_ = Phase::kAnswering;
  Clock::time_point reading_since_;
  absl::Status why_leaving_;
  grpc::ByteBuffer received_;
};

}  // namespace polyrules::rpc

#endif  // POLYRULES_SERVER_GRPC_CONVERSATION_H_
