#include "server/grpc/request.h"

#include <vector>

#include "server/api/gzip.h"
#include "server/api/read/wire.h"

namespace polyrules::rpc {
namespace {

constexpr size_t kStartBytes = 64 << 10;

// gRPC's C++ API hides the flag that says so. No message starts like this: there is no wire type 7.
bool IsGzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

}  // namespace

ReceivedRequest::ReceivedRequest(const grpc::ByteBuffer& buffer, uint64_t most_bytes)
    : status_(api::CheckRequestSize(buffer.Length(), most_bytes)) {
  if (buffer.TrySingleSlice(&slice_).ok()) return;
  if (status_.ok()) {
    pieces_ = buffer;
  } else if (std::vector<grpc::Slice> slices; buffer.Dump(&slices).ok()) {
    slice_ = slices.front();
  }
}

absl::Status ReceivedRequest::Read(uint64_t most_bytes,
                                   absl::FunctionRef<absl::Status(std::string_view)> read) const {
  if (!status_.ok()) return status_;
  if (held_bytes() > most_bytes) return api::CheckRequestSize(held_bytes(), most_bytes);
  const ReceivedBytes bytes = Join();
  if (!IsGzip(bytes.view())) return read(bytes.view());
  std::string plain;
  const absl::Status inflated = api::Gunzip(bytes.view(), most_bytes, plain);
  return inflated.ok() ? read(plain) : inflated;
}

std::string ReceivedRequest::Start() const {
  const ReceivedBytes bytes = Join();
  if (!IsGzip(bytes.view())) return std::string(bytes.view());
  std::string plain;
  api::Gunzip(bytes.view().substr(0, kStartBytes), kStartBytes, plain).IgnoreError();
  return plain;
}

}  // namespace polyrules::rpc
