#pragma once

// What an agent can do with a stash, and what comes of it.

#include <cstdint>

#include "core/env/piling/line_zap.h"
#include "core/env/stash/state.h"
#include "core/env/task.h"

namespace polyrules::env::stash {

// The choices for a stack. Those between the first two are the squares.
enum Choice : uint8_t { kKeep = 0, kBless = kSquares + 1, kIdentify, kSplit, kDip, kFix, kChoices };

// A bit for each choice that would do something to the slot.
uint32_t ChoicesFor(const State& state, size_t slot);
void WriteMask(const State& state, MaskWriter& mask);

// Where the outcomes of hits and dips come from.
class Hits {
 public:
  virtual ~Hits() = default;

  // For each stack, or at least for each whose square is one.
  virtual void OfZap(const State& state, Move squares, Outcomes& outcomes, Dice& dice) = 0;
  // One that is a change: a stack that resists is dipped again.
  virtual Stack OfDip(const State& state, size_t slot, Dice& dice) = 0;
};

class SampledHits final : public Hits {
 public:
  void OfZap(const State& state, Move squares, Outcomes& outcomes, Dice& dice) override;
  Stack OfDip(const State& state, size_t slot, Dice& dice) override;
};

StepResult Play(State& state, Move move, Hits& hits, Dice& dice);

// The rest of the true value, for an episode that ends.
int PayUp(State& state);

// What the stack would add, as far as the player can tell, if it weren't hazy.
int WorthIfFixed(const State& state, size_t slot);

// The parts of a move, for searches. None brings the appraisal up to date.
void Bless(State& state, size_t slot);
// Half of the units, rounded down, go to the first empty slot.
void Split(State& state, size_t slot);
// What a stack is hazy from after the outcome, if anything.
ObjectId OriginalAfter(Stack before, ObjectId original, Stack outcome);
// The chance that the wand turns out to be empty.
inline Odds OddsOfEmpty(Range charges) {
  return charges.low > 0 ? Odds{} : OneIn(charges.high + 1);
}
inline Range AfterZap(Range charges) { return {std::max(charges.low - 1, 0), charges.high - 1}; }

}  // namespace polyrules::env::stash
