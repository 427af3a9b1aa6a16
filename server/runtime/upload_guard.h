#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <unordered_map>

#include "server/platform/sockets.h"
#include "server/runtime/log.h"

namespace polyrules::rpc {

// Bounds the requests that are still arriving, by cutting the connection that has most of them.
//
// gRPC buffers a message of any size before it shows it to us. Its own remedy, the resource quota,
// ends streams on every connection in turn, and so takes idle sessions first. What a connection has
// in those buffers is what its socket has received, less the messages that we have been given.
class UploadGuard {
 public:
  struct Limits {
    uint64_t connection_bytes = 0;
    uint64_t total_bytes = 0;
  };

  UploadGuard(const Limits& limits, Log& log) : limits_(limits), log_(log) {}

  // Starts to watch the connections to the local `port`, on a thread of its own. Only Linux tells
  // what a socket has received.
  void Start(uint16_t port);
  // For each message. `peer` is gRPC's name for its connection.
  void CountArrival(const std::string& peer, uint64_t bytes);

  const Limits& limits() const { return limits_; }

 private:
  struct Upload {
    uint64_t received = 0;
    uint64_t buffered = 0;
    int descriptor = -1;
  };

  void GuardLoop(const std::stop_token& stop, uint16_t port);
  void Measure(uint16_t port, uint64_t resident_bytes);
  void CutHeaviest();

  const Limits limits_;
  Log& log_;
  std::mutex mutex_;
  std::unordered_map<std::string, uint64_t> arrived_;  // Since the last measurement.
  std::map<platform::Peer, Upload> uploads_;
  std::jthread thread_;
};

}  // namespace polyrules::rpc
