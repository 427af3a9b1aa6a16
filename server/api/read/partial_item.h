#pragma once

#include "core/text/inventory.h"
#include "server/api/read/stack.h"

// Items that are given as an inventory line, or are known only in part.
namespace polyrules::api {

bool IsPartial(const v1::Item& message);

struct PartialItem {
  UnresolvedItem unresolved;  // It has a candidate, unless the reader has failed.
  int64_t copies = 1;         // Four for "4 unicorn horns", and one for "4 daggers".
};

// `line` is what its text says.
PartialItem ReadPartialItem(const v1::Item& message, const ItemLine& line, const Path& at,
                            Location location, Reader& reader);

}  // namespace polyrules::api
