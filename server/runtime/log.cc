#include "server/runtime/log.h"

#include <unistd.h>

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "nlohmann/json.hpp"

namespace polyrules::rpc {
namespace {

constexpr size_t kMostPendingBytes = 256 << 10;
// Between pauses, unless debugging. With that, a flood of bad calls can't fill a disk quickly.
constexpr int kMostLines = 50;
constexpr std::chrono::milliseconds kPause{100};
constexpr std::chrono::milliseconds kCloseTimeout{500};
constexpr std::array kLevelNames = {"warning", "info", "debug"};

std::string FormatLogLine(LogLevel level, std::string_view event,
                          std::initializer_list<Log::KeyValue> fields) {
  nlohmann::ordered_json line = {
      {"time", absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone())},
      {"level", kLevelNames[static_cast<size_t>(level)]},
      {"event", event}};
  for (const Log::KeyValue& field : fields)
    std::visit([&](const auto& value) { line[field.first] = value; }, field.second);
  return line.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace) + "\n";
}

void WriteAll(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    if (written <= 0) return;
    text.remove_prefix(written);
  }
}

}  // namespace

struct Log::Queue {
  void Drain() {
    std::unique_lock lock(mutex);
    while (!closing || !pending.empty()) {
      changed.wait(lock, [&] { return closing || !pending.empty(); });
      std::string text = std::exchange(pending, {});
      lines = 0;
      if (dropped > 0)
        text += FormatLogLine(LogLevel::kWarning, "lines_dropped",
                              {{"count", std::exchange(dropped, 0)}});
      lock.unlock();
      WriteAll(text);
      lock.lock();
      changed.wait_for(lock, kPause, [&] { return closing; });
    }
    closed = true;
    changed.notify_all();
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::string pending;
  int lines = 0;
  uint64_t dropped = 0;
  bool is_limited = true;
  bool closing = false;
  bool closed = false;
};

Log::Log(LogLevel level) : level_(level), queue_(std::make_shared<Queue>()) {
  std::thread([queue = queue_] { queue->Drain(); }).detach();
}

Log::~Log() {
  std::unique_lock lock(queue_->mutex);
  queue_->closing = true;
  queue_->changed.notify_all();
  queue_->changed.wait_for(lock, kCloseTimeout, [&] { return queue_->closed; });
}

void Log::LiftRateLimit() {
  const std::scoped_lock lock(queue_->mutex);
  queue_->is_limited = false;
}

void Log::Write(LogLevel level, std::string_view event, std::initializer_list<KeyValue> fields) {
  if (!Wants(level)) return;
  const std::scoped_lock lock(queue_->mutex);
  if (queue_->is_limited && (queue_->pending.size() > kMostPendingBytes ||
                             (!Wants(LogLevel::kDebug) && queue_->lines >= kMostLines))) {
    ++queue_->dropped;
    return;
  }
  if (queue_->pending.empty()) queue_->changed.notify_all();
  ++queue_->lines;
  queue_->pending += FormatLogLine(level, event, fields);
}

}  // namespace polyrules::rpc
