#include "testing/input.h"

#include <algorithm>
#include <functional>

namespace polyrules::fuzz {

uint64_t SeedFrom(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

int Input::Between(int low, int high) {
  const uint64_t span = int64_t{high} - low;
  uint64_t value = 0;
  for (uint64_t left = span; left > 0; left >>= 8) {
    if (exhausted()) return static_cast<int>(low + generator_() % (span + 1));
    value = value << 8 | static_cast<uint8_t>(bytes_.front());
    bytes_.remove_prefix(1);
  }
  return static_cast<int>(low + value % (span + 1));
}

int Input::Edgy(int low, int high) {
  switch (Between(0, 7)) {
    case 0: return low;
    case 1: return high;
    case 2: return std::min(low + 1, high);
    case 3: return std::max(high - 1, low);
    default: return Between(low, high);
  }
}

InputChooser::InputChooser(std::string_view bytes)
    : input_(bytes), forced_one_in_(input_.Pick({3, 8, 40, 2000})) {}

InputChooser::Force InputChooser::NextForce() {
  const int one_in = input_.exhausted() ? forced_one_in_ : 2;
  return static_cast<Force>(std::min(input_.Between(0, 2 * one_in - 1), 2));
}

bool InputChooser::Happens(double probability) {
  const Force force = NextForce();
  if (force != Force::kNone) return force == Force::kHigh;
  return input_.Between(0, 0xffff) < probability * 0x10000;
}

int InputChooser::Between(int low, int high) {
  const Force force = NextForce();
  if (force == Force::kNone) return input_.Between(low, high);
  return force == Force::kLow ? low : high;
}

std::optional<int> InputChooser::Among(Tickets tickets, absl::FunctionRef<bool(int)> accept) {
  const size_t first = input_.Between(0, static_cast<int>(tickets.size()) - 1);
  int refused = -1;
  for (size_t i = 0; i < tickets.size(); ++i) {
    const int value = tickets[(first + i) % tickets.size()];
    if (value != refused && accept(value)) return value;
    refused = value;
  }
  return std::nullopt;
}

Attempt InputChooser::FirstAccepted(int tries, absl::FunctionRef<Attempt()> draw) {
  // Every try can come out as the first did, so a refusal may stand for them all.
  return Chooser::FirstAccepted(NextForce() == Force::kLow ? 1 : tries, draw);
}

}  // namespace polyrules::fuzz
