// Counts what a thread allocates. Linking it replaces operator new and operator delete, on Linux;
// elsewhere it counts nothing.

#pragma once

#include <cstdint>

namespace polyrules::platform {

// Both are relative to the last reading.
struct HeapUse {
  int64_t bytes = 0;  // Allocated less freed.
  int64_t peak = 0;   // The most that `bytes` has been.
};

// Of the calling thread, which is counted from its first reading on.
HeapUse ReadHeapMeter();

}  // namespace polyrules::platform
