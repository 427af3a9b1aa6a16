#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "server/grpc/bytes.h"

namespace polyrules::rpc {

// A request as it came, which may be gzipped. gRPC would inflate one of any size, so that is done
// here.
class ReceivedRequest {
 public:
  // Of one with more than `most_bytes`, only the start is kept.
  ReceivedRequest(const grpc::ByteBuffer& buffer, uint64_t most_bytes);

  size_t held_bytes() const { return slice_.size() + pieces_.Length(); }
  // RESOURCE_EXHAUSTED if it had too many.
  const absl::Status& status() const { return status_; }

  // Gives `read` the message in the wire format, unless that has more than `most_bytes`.
  absl::Status Read(uint64_t most_bytes,
                    absl::FunctionRef<absl::Status(std::string_view)> read) const;
  // As much of the message's start as is cheap to get, even if it can't be read.
  std::string Start() const;

 private:
  ReceivedBytes Join() const {
    return pieces_.Valid() ? ReceivedBytes(pieces_) : ReceivedBytes(slice_);
  }

  // It is in one of these. Pieces are joined only to be read, or a queued request would be held
  // twice.
  grpc::Slice slice_;
  grpc::ByteBuffer pieces_;
  absl::Status status_;
};

}  // namespace polyrules::rpc
