#pragma once

#include <optional>
#include <span>

#include "core/state/events.h"

// What the events of one action say of the hero's attempt to polymorph.

namespace polyrules {

// Why the hero kept its body, if something stood in the way.
std::optional<Reason> RefusalIn(std::span<const Event> events);

// What #youpoly took of a stat.
int PaidIn(std::span<const Event> events, Stat stat);

bool WasAskedForForm(std::span<const Event> events);

// Even if an amulet undid it.
bool Starved(std::span<const Event> events);

}  // namespace polyrules
