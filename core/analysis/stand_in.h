#pragma once

#include "core/catalog/ruleset.h"
#include "core/state/item.h"

namespace polyrules {

// A stack that a beam is as likely to leave alone, to shudder, or to change into each thing, haze
// aside. Many have the same stand-in, so an engine can work out one for all. A test holds it to the
// rules.
Item StandInFor(Item item, const Ruleset& ruleset);

}  // namespace polyrules
