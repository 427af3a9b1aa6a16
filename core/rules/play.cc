#include "core/rules/play.h"

namespace polyrules {

bool Play::ShouldStop() {
  if ((log != nullptr && log->overflowed) ||
      (interrupt != nullptr && *interrupt && (*interrupt)())) {
    abandoned = true;
  }
  return abandoned;
}

void Play::Record(const Event::Kind& event) {
  if (log->events.size() < log->limit) {
    log->events.push_back({action, world.turn, event});
  } else {
    log->overflowed = true;
  }
}

}  // namespace polyrules
