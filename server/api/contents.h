#ifndef POLYRULES_SERVER_API_CONTENTS_H_
#define POLYRULES_SERVER_API_CONTENTS_H_

#include "core/state/world.h"

namespace polyrules::api {

// Forgets what lost containers held, and stores the rest in the order of their containers.
void CompactContents(World& world);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_CONTENTS_H_
