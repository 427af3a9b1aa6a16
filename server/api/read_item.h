#ifndef POLYRULES_SERVER_API_READ_ITEM_H_
#define POLYRULES_SERVER_API_READ_ITEM_H_

#include <vector>

#include "polyrules/v1/state.pb.h"
#include "server/api/read_stack.h"

namespace polyrules::api {

using ItemMessages = google::protobuf::RepeatedPtrField<v1::Item>;

// Appends the item and its copies to `out`, and their contents to the world's.
void ReadItem(const v1::Item& message, const Path& at, Place place, Reader& reader,
              std::vector<Item>& out);

// The same for the list in `field`. Of worn items, each slot takes one, or two rings.
void ReadItems(const ItemMessages& messages, const Path& at, const char* field, Place place,
               Reader& reader, std::vector<Item>& out);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_READ_ITEM_H_
