#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string_view>

#include "core/chance/chooser.h"

namespace polyrules::fuzz {

// The same on every run, as a fuzzer's findings must be.
uint64_t SeedFrom(std::string_view bytes);

// Makes choices from a fuzzer's bytes, and once they run out from a generator seeded with them.
// So a short input still gives a varied run, and a loop that waits for some choice still ends.
class Input {
 public:
  explicit Input(std::string_view bytes) : bytes_(bytes), generator_(SeedFrom(bytes)) {}

  bool exhausted() const { return bytes_.empty(); }

  // Both ends are included.
  int Between(int low, int high);
  bool OneIn(int odds) { return Between(1, odds) == odds; }
  // As Between, but half the time at or next to an end.
  int Edgy(int low, int high);

  template <typename Values>
  auto Pick(const Values& values) {
    return std::data(values)[Between(0, static_cast<int>(std::size(values)) - 1)];
  }
  template <typename Value>
  Value Pick(std::initializer_list<Value> values) {
    return Pick<std::initializer_list<Value>>(values);
  }
  template <typename Enum>
  Enum UpTo(Enum last) {
    return static_cast<Enum>(Between(0, static_cast<int>(last)));
  }

 private:
  std::string_view bytes_;
  std::minstd_rand generator_;
};

// Lets the input answer the dice. It forces some rolls to one of their extremes, however unlikely,
// and the rest fall by their true odds, so that a hero can live through a long wait.
class InputChooser : public Chooser {
 public:
  explicit InputChooser(std::string_view bytes);

  bool Happens(double probability) override;
  int Between(int low, int high) override;
  int Sum(int count, int sides) override { return Between(count, count * sides); }
  std::optional<int> Among(Tickets tickets, absl::FunctionRef<bool(int)> accept) override;
  Attempt FirstAccepted(int tries, absl::FunctionRef<Attempt()> draw) override;

 private:
  enum class Force { kLow, kHigh, kNone };
  Force NextForce();

  Input input_;
  int forced_one_in_;  // Once the bytes have run out.
};

}  // namespace polyrules::fuzz
