#pragma once

#include <vector>

#include "core/text/screen/regions.h"

namespace polyrules {

// One fragment for each thing said: a wrapped line is joined, and a row of messages is split.
std::vector<Fragment> Reflow(std::vector<Fragment> fragments);

}  // namespace polyrules
