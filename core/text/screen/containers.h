#pragma once

#include "core/text/screen/screen.h"

namespace polyrules {

// Equal for a container's own line and the title of its contents.
std::string ContainerKey(const ItemLine& line);

// Moves each pile that is a container's contents into that container, if the screen shows it.
void FillContainers(Screen& screen);

}  // namespace polyrules
