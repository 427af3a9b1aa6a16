#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace polyrules {

// A weighted choice as a row of equally likely tickets, each marked with a value. Drawing is then
// one exact roll and one load. Equal values lie side by side wherever that is convenient.
using Tickets = std::span<const uint16_t>;

class Lottery {
 public:
  template <typename Value>
  void Add(Value value, int weight = 1) {
    tickets_.insert(tickets_.end(), weight, static_cast<uint16_t>(value));
  }

  Tickets tickets() const { return tickets_; }

 private:
  std::vector<uint16_t> tickets_;
};

}  // namespace polyrules
