// libFuzzer's way in, compiled once for each target.
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "fuzz/mutate.h"
#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::Status status =
      polyrules::fuzz::POLYRULES_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  if (status.ok()) return 0;
  std::cerr << "FAULT: " << status.message() << std::endl;
  std::abort();
}

#ifdef POLYRULES_FUZZ_MUTATOR
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

// Half of the mutations are of a field, and half of bytes.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
  char* const text = reinterpret_cast<char*>(data);
  const auto mutant = seed % 2 == 0
                          ? polyrules::fuzz::POLYRULES_FUZZ_MUTATOR({text, size}, seed / 2)
                          : std::nullopt;
  return mutant && mutant->size() <= room ? mutant->copy(text, room)
                                          : LLVMFuzzerMutate(data, size, room);
}
#endif
