#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "server/runtime/options.h"

namespace polyrules::rpc {

// One JSON object a line on standard error, in ASCII. Writing never waits: if lines come faster
// than they can be written, some are dropped and counted.
class Log {
 public:
  using KeyValue = std::pair<const char*, std::variant<std::string, uint64_t, double>>;

  explicit Log(LogLevel level);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  // Waits a moment for the last lines.
  ~Log();

  bool Wants(LogLevel level) const { return level <= level_; }
  void Write(LogLevel level, std::string_view event, std::initializer_list<KeyValue> fields = {});
  // For the last lines, which must all be written.
  void LiftRateLimit();

 private:
  struct Queue;

  LogLevel level_;
  std::shared_ptr<Queue> queue_;  // The writer keeps it, in case standard error blocks for ever.
};

}  // namespace polyrules::rpc
