#ifndef POLYRULES_SERVER_API_SCRATCH_ARENA_H_
#define POLYRULES_SERVER_API_SCRATCH_ARENA_H_

#include <array>
#include <cstddef>

#include "google/protobuf/arena.h"

namespace polyrules::api {

// An arena that starts on the stack, so that a small call allocates next to nothing.
class ScratchArena {
 public:
  ScratchArena() : arena_(block_.data(), block_.size()) {}

  template <typename Message>
  Message& Make() {
    return *google::protobuf::Arena::CreateMessage<Message>(&arena_);
  }

 private:
  alignas(std::max_align_t) std::array<char, 32 << 10> block_;
  google::protobuf::Arena arena_;
};

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_SCRATCH_ARENA_H_
