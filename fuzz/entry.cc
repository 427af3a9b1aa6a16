// libFuzzer's way in, compiled once for each target.
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "fuzz/targets.h"

// The fuzz build always names the target. This is for the linter, which sees another build.
#ifndef POLYRULES_FUZZ_TARGET
#define POLYRULES_FUZZ_TARGET FuzzWorld
#endif

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::Status status =
      polyrules::fuzz::POLYRULES_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  if (status.ok()) return 0;
  std::cerr << "FAULT: " << status.message() << std::endl;
  std::abort();
}
