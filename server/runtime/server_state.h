#pragma once

#include <atomic>

#include "server/api/rpc/rpcs.h"
#include "server/pool/pool.h"
#include "server/pool/quota.h"
#include "server/runtime/farewell_ledger.h"
#include "server/runtime/log.h"
#include "server/runtime/metrics.h"
#include "server/runtime/upload_guard.h"
#include "server/runtime/watchdog.h"
#include "server/security/secrets.h"

namespace polyrules::rpc {

// The call may be repeated on another server.
absl::Status StoppingError();

// What all the calls of one server share, whatever their transport.
struct ServerState {
  ServerState(ServerOptions server_options, const std::vector<std::string>& tokens);

  // For work on the pool: it has the full limits.
  api::Call CallFor(pool::Job& job);

  const ServerOptions options;
  const pool::Capacity capacity;
  const TokenAuthenticator authenticator;
  Log log;
  Metrics metrics;
  pool::Quota sessions;
  pool::Quota buffers;
  pool::Quota reflection_streams;
  UploadGuard uploads;
  // For work on the thread that received the request. Its limits are so small that what passes them
  // can't hold that thread up. The rest fails with RESOURCE_EXHAUSTED, and is retried on the pool.
  const api::Call inline_call;
  std::atomic<bool> draining = false;
  std::atomic<bool> is_past_drain_time = false;
  FarewellLedger farewells;
  Watchdog watchdog;
  pool::Pool pool;  // Last, so that its work ends first.
};

}  // namespace polyrules::rpc
