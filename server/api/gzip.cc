#include "server/api/gzip.h"

#include <zlib.h>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/gzip_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "server/api/read/wire.h"

namespace polyrules::api {

absl::Status Gunzip(std::string_view bytes, uint64_t most_bytes, std::string& out) {
  namespace io = google::protobuf::io;
  io::ArrayInputStream source(bytes.data(), static_cast<int>(bytes.size()));
  io::GzipInputStream gzip(&source, io::GzipInputStream::GZIP);
  const void* block = nullptr;
  int size = 0;
  bool is_whole = false;
  while (out.size() <= most_bytes && gzip.Next(&block, &size)) {
    out.append(static_cast<const char*>(block), size);
    is_whole = gzip.ZlibErrorCode() == Z_STREAM_END || (is_whole && size == 0);
  }
  if (out.size() > most_bytes || is_whole) return CheckRequestSize(out.size(), most_bytes);
  return absl::InvalidArgumentError("the request's gzip data is damaged");
}

std::string Gzip(std::string_view bytes) {
  namespace io = google::protobuf::io;
  std::string out;
  io::StringOutputStream sink(&out);
  io::GzipOutputStream::Options options;
  options.compression_level = Z_BEST_SPEED;
  io::GzipOutputStream gzip(&sink, options);
  io::CodedOutputStream(&gzip).WriteRaw(bytes.data(), static_cast<int>(bytes.size()));
  gzip.Close();
  return out;
}

}  // namespace polyrules::api
