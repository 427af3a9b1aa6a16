#include "server/runtime/upload_guard.h"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/platform/platform.h"
#include "server/runtime/identity.h"

namespace polyrules::rpc {
namespace {

// Reading every socket is dear, so it waits until the process has grown, or for a long time.
constexpr std::chrono::milliseconds kGuardInterval{20};
constexpr double kGrowthBytes = 8 << 20;
constexpr int kMostIntervals = 500;

// More than its headers, framing and encryption add, so that these never look like a backlog.
uint64_t WithOverhead(uint64_t bytes) { return bytes + bytes / 64 + (8 << 10); }

}  // namespace

void UploadGuard::Start(uint16_t port) {
  thread_ = std::jthread([this, port](const std::stop_token& stop) { GuardLoop(stop, port); });
}

void UploadGuard::CountArrival(const std::string& peer, uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  arrived_[peer] += WithOverhead(bytes);
}

void UploadGuard::GuardLoop(const std::stop_token& stop, uint16_t port) {
  double least = 0;
  for (int intervals = 0; !stop.stop_requested(); std::this_thread::sleep_for(kGuardInterval)) {
    const double resident = platform::ResidentBytes(getpid());
    least = std::min(least, resident);
    if (++intervals < kMostIntervals && !(resident > least + kGrowthBytes)) continue;
    intervals = 0;
    least = resident;
    Measure(port, resident > 0 ? static_cast<uint64_t>(resident) : 0);
    CutHeaviest();
  }
}

void UploadGuard::Measure(uint16_t port, uint64_t resident_bytes) {
  std::map<platform::Peer, Upload> uploads;
  for (const auto& [peer, descriptor] : platform::ClientsOf(port))
    uploads[peer] = {.received = platform::BytesReceived(descriptor), .descriptor = descriptor};
  std::unique_lock lock(mutex_);
  const auto by_name = std::exchange(arrived_, {});
  lock.unlock();
  std::map<platform::Peer, uint64_t> arrived;
  for (const auto& [name, bytes] : by_name) arrived[ReadPeer(name)] += bytes;

  for (auto& [peer, upload] : uploads) {
    const Upload& before = uploads_[peer];
    // A lower count is that of a new connection from the same port.
    const uint64_t sent = upload.received < before.received
                              ? upload.received
                              : before.buffered + upload.received - before.received;
    // A message that was given up on never arrives, and so is counted for too long.
    upload.buffered = std::min(sent - std::min(sent, arrived[peer]), resident_bytes);
  }
  uploads_ = std::move(uploads);
}

void UploadGuard::CutHeaviest() {
  uint64_t total = 0;
  for (const auto& [peer, upload] : uploads_) total += upload.buffered;
  while (total > 0) {
    auto& [peer, upload] = *std::ranges::max_element(
        uploads_, {}, [](const auto& entry) { return entry.second.buffered; });
    if (upload.buffered <= limits_.connection_bytes && total <= limits_.total_bytes) return;
    log_.Write(LogLevel::kWarning, "connection_cut",
               {{"peer", absl::StrCat(peer.host, ":", peer.port)}, {"bytes", upload.buffered}});
    if (platform::RemoteEndOf(upload.descriptor) == peer) shutdown(upload.descriptor, SHUT_RDWR);
    total -= std::exchange(upload.buffered, 0);
  }
}

}  // namespace polyrules::rpc
