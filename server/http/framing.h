// HTTP/1.1 as bytes, by Boost.Beast.

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "server/http/message.h"

namespace polyrules::http {

inline constexpr size_t kMostHeadBytes = 16 << 10;

// Reads one request, in as many pieces as it comes in.
class RequestReader {
 public:
  RequestReader();
  RequestReader(const RequestReader&) = delete;
  RequestReader& operator=(const RequestReader&) = delete;
  ~RequestReader();

  // Takes what it can from the front of `bytes`. It stops after the head, so that the caller can
  // refuse the body. After a failure the connection is of no more use.
  absl::Status Read(std::string& bytes);

  bool has_head() const;
  bool is_done() const;
  // These need the head.
  RequestHead Head() const;
  bool keeps_alive() const;
  // What the head declares, or else what has come so far.
  uint64_t least_body_bytes() const;
  std::string& body();

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

// The status line and the headers.
std::string WriteHead(const Response& response, bool keeps_alive);

}  // namespace polyrules::http
