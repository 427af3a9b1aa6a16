#pragma once

#include <array>
#include <cstddef>

#include "google/protobuf/arena.h"

namespace polyrules::api {

// An arena that starts on the stack, so that a small call allocates next to nothing.
class ScratchArena {
 public:
  ScratchArena() : arena_(Options()) {}

  template <typename Message>
  Message& Make() {
    return *Message::default_instance().New(&arena_);
  }

 private:
  google::protobuf::ArenaOptions Options() {
    google::protobuf::ArenaOptions options;
    options.initial_block = block_.data();
    options.initial_block_size = block_.size();
    options.start_block_size = block_.size();
    options.max_block_size = 256 << 10;
    return options;
  }

  alignas(std::max_align_t) std::array<char, 32 << 10> block_;
  google::protobuf::Arena arena_;
};

}  // namespace polyrules::api
