#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "server/api/limits.h"
#include "server/security/address.h"

namespace polyrules::rpc {

enum class LogLevel : uint8_t { kWarning, kInfo, kDebug };

// The names of files, each of which may be empty.
struct ServerSecurity {
  std::string certificate;
  std::string key;
  std::string client_ca;  // Clients must then show a certificate that it has signed.
  std::string token_file;
  bool insecure = false;  // Lets it listen beyond loopback without the others.
};

struct HttpOptions {
  std::optional<Address> address;
  std::vector<std::string> hosts;    // Further names by which it is reached.
  std::vector<std::string> origins;  // Other sites that may call it, or "*".
  uint64_t connections = 1024;       // That wait for their clients.
};

struct ServerOptions {
  std::optional<Address> address = Address();  // For gRPC.
  HttpOptions http;
  std::optional<Address> metrics;
  ServerSecurity security;
  api::Limits limits;
  uint64_t workers = 0;  // 0 means one for each core.
  uint64_t queue = 1024;
  uint64_t long_calls = 64;
  uint64_t memory_bytes = 0;  // For calls to work in. 0 means half of what the process may use.
  uint64_t sessions = 4096;
  // Queued requests, large replies that aren't read yet, and large sessions.
  uint64_t buffer_bytes = uint64_t{256} << 20;
  uint64_t idle_seconds = 600;
  uint64_t stall_seconds = 30;
  uint64_t drain_seconds = 10;
  LogLevel log_level = LogLevel::kInfo;
};

}  // namespace polyrules::rpc
