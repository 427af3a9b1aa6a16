#include "server/platform/heap_meter.h"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#ifdef __linux__
#include <malloc.h>
#endif

namespace polyrules::platform {
namespace {

thread_local bool is_metered = false;
thread_local HeapUse heap_use;

#ifdef __linux__
void CountBlock(void* memory, int64_t sign) {
  if (!is_metered) return;
  heap_use.bytes += sign * static_cast<int64_t>(malloc_usable_size(memory));
  heap_use.peak = std::max(heap_use.peak, heap_use.bytes);
}
#endif

}  // namespace

HeapUse ReadHeapMeter() {
  is_metered = true;
  return std::exchange(heap_use, {});
}

}  // namespace polyrules::platform

#ifdef __linux__

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  void* const memory = std::malloc(std::max<size_t>(size, 1));
  polyrules::platform::CountBlock(memory, 1);
  return memory;
}

void* operator new(size_t size) {
  void* const memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept {
  polyrules::platform::CountBlock(memory, -1);
  std::free(memory);
}

void* operator new(size_t size, std::align_val_t alignment) {
  void* memory = nullptr;
  const size_t boundary = std::max(static_cast<size_t>(alignment), sizeof(void*));
  if (posix_memalign(&memory, boundary, std::max<size_t>(size, 1)) != 0) throw std::bad_alloc();
  polyrules::platform::CountBlock(memory, 1);
  return memory;
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}

// The standard library's own would lead to those, but a sanitizer's don't.
void* operator new[](size_t size) { return operator new(size); }
void* operator new[](size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}
void operator delete(void* memory, size_t /*size*/) noexcept { operator delete(memory); }
void operator delete(void* memory, size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete[](void* memory, size_t /*size*/) noexcept { operator delete(memory); }

#endif
