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

  // Of each value from 0 up to `values`.
  std::vector<double> Chances(size_t values) const {
    std::vector<double> chances(values);
    for (const uint16_t value : tickets_) ++chances[value];
    for (double& chance : chances) chance /= static_cast<double>(tickets_.size());
    return chances;
  }

 private:
  std::vector<uint16_t> tickets_;
};

}  // namespace polyrules
