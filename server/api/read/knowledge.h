#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/state/world.h"
#include "polyrules/v1/scenario.pb.h"

namespace polyrules::api {

// What a player knows and has written, which no rule reads. It goes from a start to its end state.
struct Knowledge {
  struct Labels {
    std::string letter;
    std::string called;
    std::string named;
    bool unpaid = false;
    bool quivered = false;
    bool leashed = false;
    ObjectId type{};  // Which the names go with: a stack that changes loses them.

    bool operator==(const Labels&) const = default;
  };

  // Ties the names to the types that the stacks have, once those have been drawn.
  void Bind(const World& world);

  size_t bytes() const;

  absl::flat_hash_map<ItemId, Labels> labels;
  std::vector<ObjectId> identified;
  std::vector<v1::Discovery> discoveries;
};

}  // namespace polyrules::api
