#pragma once

#include <cstdint>

#include "server/grpc/pooled_call.h"

namespace polyrules::rpc {

// A stream of commands about its contents: worlds, or environments. It reads a command, answers it,
// and reads the next only once the answer is on its way. So a client that doesn't read holds one
// reply, and is slowed by gRPC's flow control.
//
// After a farewell, the status waits for a sign of life from the client. Some, such as grpc.aio's,
// drop all that they haven't read if they write to a stream that has ended.
class LockstepStream : public PooledCall<BidiReactor> {
 public:
  LockstepStream(const Route& route, grpc::CallbackServerContext& context);

  // Hands the call to the watchdog, which keeps it alive.
  LockstepStream* Start();

  void OnReadDone(bool ok) final;
  void OnWriteDone(bool ok) final;
  void CheckTimeouts(Clock::time_point now) final;

 protected:
  // Sets `reply_`. The first try is inline, on gRPC's thread; RESOURCE_EXHAUSTED then sends the
  // command to the pool, which has the call to itself meanwhile.
  virtual absl::Status Answer(std::string_view request, const api::Call& call, bool is_inline) = 0;
  virtual const api::Call& InlineCall() const { return state_.inline_call; }
  virtual grpc::ByteBuffer ErrorReply(std::string_view request,
                                      const absl::Status& status) const = 0;
  // The last message, from which a client can restore the contents elsewhere.
  virtual grpc::ByteBuffer Farewell() const = 0;
  // Worlds or environments.
  virtual size_t CountContents() const = 0;
  virtual void DropContents() = 0;

  pool::Quota::Lease contents_bytes_;
  pool::Quota::Lease reply_bytes_;
  grpc::ByteBuffer reply_;

 private:
  enum class StreamPhase : uint8_t {
    kAnswering,
    kReading,
    kSendingFarewell,
    kAfterFarewell,
    kClosed
  };

  void Read();
  absl::Status ReadAndAnswer(const ReceivedRequest& request, const api::Call& call, bool is_inline);
  void Reply(const ReceivedRequest& request, const absl::Status& status);
  void SendFarewell(const absl::Status& status);
  void CheckFarewell(Clock::time_point now);
  void Close(const absl::Status& status, bool is_farewell_taken = false);

  pool::Quota::Lease session_slot_;
  StreamPhase phase_ = StreamPhase::kAnswering;
  Clock::time_point waiting_since_;  // For a command, or for the farewell to be read.
  size_t farewell_contents_ = 0;
  // Since the farewell began: when the client last sent a command, and whether it has finished.
  std::optional<Clock::time_point> last_heard_;
  bool has_client_finished_ = false;
  absl::Status final_status_;
  grpc::ByteBuffer received_;
};

}  // namespace polyrules::rpc
