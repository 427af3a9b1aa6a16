#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "core/chance/dice.h"
#include "core/state/events.h"
#include "core/state/world.h"

namespace polyrules {

// Asked now and then during long work; once it says yes, the work is abandoned.
using Interrupt = std::function<bool()>;

// The monsters that have risen from piles so far.
struct Risen {
  int count = 0;
  SpeciesId first{};  // In the shape in which it appeared.
};

// One trial under way: what every rule reads, changes, rolls and reports to.
struct Play {
  Play(World& played, Dice& rolled, EventLog* listener = nullptr)
      : world(played), hero(played.hero), ruleset(*played.ruleset), dice(rolled), log(listener) {}

  template <typename Kind>
  void Tell(const Kind& event) {
    if (log != nullptr) [[unlikely]] {
      Record(event);
    }
  }
  void Refuse(Reason reason, Owner monster = std::nullopt) { Tell(Refused{reason, monster}); }

  bool Declines() const { return replies != nullptr && replies->decline; }

  // Whether to give up on the trial, because nobody wants the rest of it.
  bool ShouldStop();

  World& world;
  Hero& hero;
  const Ruleset& ruleset;
  Dice& dice;
  EventLog* log;
  const Interrupt* interrupt = nullptr;
  bool abandoned = false;  // The world is then midway through an action.

  uint32_t action = 0;
  const Replies* replies = nullptr;  // Of the action under way, if it has any.
  size_t answers_given = 0;
  bool retouching = false;
  bool reprieve_is_open = false;  // A monster is moving, and the hero was nearly unhurt before.
  Risen risen;

 private:
  void Record(const Event::Kind& event);
};

}  // namespace polyrules
