#pragma once

#include <chrono>
#include <cstdint>

namespace polyrules::cli {

// A line on standard error that says how far a long run is. It shows only on a terminal, and is
// wiped at the end.
class ProgressLine {
 public:
  explicit ProgressLine(uint64_t trials) : trials_(trials) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void Update(uint64_t done);

 private:
  uint64_t trials_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace polyrules::cli
