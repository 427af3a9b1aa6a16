#pragma once

#include <functional>
#include <thread>
#include <vector>

namespace polyrules {

// Runs `work` on this thread and on `threads - 1` new ones. None outlives the call, so a process
// may fork between calls.
inline void OnOwnThreads(int threads, const std::function<void()>& work) {
  std::vector<std::jthread> helpers;
  for (int i = 1; i < threads; ++i) helpers.emplace_back(work);
  work();
}

}  // namespace polyrules
