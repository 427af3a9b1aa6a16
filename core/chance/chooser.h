#pragma once

#include <optional>

#include "absl/functional/function_ref.h"
#include "core/chance/lottery.h"

namespace polyrules {

// What one try of a repeated draw gave.
struct Attempt {
  int value = 0;
  bool accepted = false;
};

// Answers the dice in place of the generator, by choosing among the branches of each roll. It is
// asked only when there is more than one, and must give a value that can really come up.
class Chooser {
 public:
  virtual ~Chooser() = default;

  // 0 < probability < 1.
  virtual bool Happens(double probability) = 0;
  // low < high, and both are included.
  virtual int Between(int low, int high) = 0;
  // The sum of `count` dice, from `count` to `count * sides`.
  virtual int Sum(int count, int sides) = 0;
  // The value of a ticket that `accept` takes, or nothing if it takes none.
  virtual std::optional<int> Among(Tickets tickets, absl::FunctionRef<bool(int)> accept) = 0;
  // The first accepted of up to `tries` independent draws, or else the last.
  virtual Attempt FirstAccepted(int tries, absl::FunctionRef<Attempt()> draw) {
    Attempt attempt = draw();
    while (!attempt.accepted && --tries > 0) attempt = draw();
    return attempt;
  }
  // The sum of the independent draws `term(0)` to `term(count - 1)`.
  virtual int Total(int count, absl::FunctionRef<int(int)> term) {
    int total = 0;
    for (int i = 0; i < count; ++i) total += term(i);
    return total;
  }
};

}  // namespace polyrules
