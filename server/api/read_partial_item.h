#ifndef POLYRULES_SERVER_API_READ_PARTIAL_ITEM_H_
#define POLYRULES_SERVER_API_READ_PARTIAL_ITEM_H_

#include "core/text/inventory.h"
#include "server/api/read_stack.h"

// Items that are given as an inventory line, or are known only in part.
namespace polyrules::api {

bool IsPartial(const v1::Item& message);

struct PartialItem {
  Doubt doubt;  // It has a candidate, unless the reader has failed.
  int copies = 1;
};

PartialItem ReadPartialItem(const v1::Item& message, const Path& at, Place place, Reader& reader);

// What the item's `text` says. It says nothing if it is blank, and after a fault.
ItemLine ReadText(const v1::Item& message, const Path& at, const Ruleset& ruleset, const Role* role,
                  Checker& check);

// How many stacks the item stands for: four for "4 unicorn horns", and one for "4 daggers".
int64_t CopiesOf(const v1::Item& message, const ItemLine& line, const Path& at,
                 const Ruleset& ruleset, Checker& check);
int64_t CopiesOf(const v1::Item& message, const Ruleset& ruleset);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_READ_PARTIAL_ITEM_H_
