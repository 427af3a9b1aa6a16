// libFuzzer's way in, compiled once for each target.
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::Status status =
      polyrules::fuzz::POLYRULES_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  if (status.ok()) return 0;
  std::cerr << "FAULT: " << status.message() << std::endl;
  std::abort();
}
