#include "server/grpc/request.h"

#include <zlib.h>

#include <vector>

#include "google/protobuf/io/gzip_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "server/api/read/wire.h"

namespace polyrules::rpc {
namespace {

namespace io = google::protobuf::io;

constexpr size_t kStartBytes = 64 << 10;

// gRPC's C++ API hides the flag that says so. No message starts like this: there is no wire type 7.
bool IsGzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

// It stops soon after `most_bytes`. False if the bytes are damaged.
bool Inflate(std::string_view bytes, uint64_t most_bytes, std::string& out) {
  io::ArrayInputStream source(bytes.data(), static_cast<int>(bytes.size()));
  io::GzipInputStream gzip(&source, io::GzipInputStream::GZIP);
  const void* block = nullptr;
  int size = 0;
  bool is_whole = false;
  while (out.size() <= most_bytes && gzip.Next(&block, &size)) {
    out.append(static_cast<const char*>(block), size);
    is_whole = gzip.ZlibErrorCode() == Z_STREAM_END || (is_whole && size == 0);
  }
  return is_whole;
}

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
  const bool is_whole = Inflate(bytes.view(), most_bytes, plain);
  if (plain.size() > most_bytes) return api::CheckRequestSize(plain.size(), most_bytes);
  return is_whole ? read(plain) : absl::InvalidArgumentError("the request's gzip data is damaged");
}

std::string ReceivedRequest::Start() const {
  const ReceivedBytes bytes = Join();
  if (!IsGzip(bytes.view())) return std::string(bytes.view());
  std::string plain;
  Inflate(bytes.view().substr(0, kStartBytes), kStartBytes, plain);
  return plain;
}

}  // namespace polyrules::rpc
