#pragma once

#include <vector>

#include "polyrules/v1/state.pb.h"
#include "server/api/read/stack.h"

namespace polyrules::api {

using ItemMessages = google::protobuf::RepeatedPtrField<v1::Item>;

// Appends the one stack in a hand to `out`, and its contents to the world's.
void ReadWielded(const v1::Item& message, const Path& at, Location hand, Reader& reader,
                 std::vector<Item>& out);

// The same for the list in `field`, with copies. Of worn items, each slot takes one, or two rings.
// `starts` gains the place in `out` of each message's first stack.
void ReadItems(const ItemMessages& messages, const Path& at, const char* field, Location location,
               Reader& reader, std::vector<Item>& out, std::vector<size_t>* starts = nullptr);

}  // namespace polyrules::api
