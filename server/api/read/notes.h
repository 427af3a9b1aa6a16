#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/omissions.h"
#include "core/text/inventory.h"
#include "polyrules/v1/state.pb.h"
#include "server/api/read/by_stack.h"
#include "server/api/read/usage.h"

namespace polyrules::api {

// How a request gave a stack, so that a reply can speak of it in the player's terms.
struct Origin {
  const v1::Item* message = nullptr;
  uint32_t line = 0;  // Of pasted text, from 1; or else 0.
  ItemLine said;      // What its text says, if it has any.

  // In the inventory. It may be empty.
  std::string Letter() const {
    return message->letter().empty() && said.letter != 0 ? std::string(1, said.letter)
                                                         : message->letter();
  }
};

// What reading a request learns beside the world.
struct Notes {
  // Assumes what the rules leave out, as far as it can bear on this.
  void AddOmissions(const Situation& situation) {
    for (const Omission& omission : OmissionsIn(situation))
      assumptions.emplace_back(omission.sentence);
  }

  // Scenarios that are read with the same notes share the limits.
  Usage usage;
  // A sentence for each thing that was taken for granted, once.
  std::vector<std::string> assumptions;
  // Items whose text has been read already.
  absl::flat_hash_map<const v1::Item*, Origin> pasted;
  // If set, it gains every stack's. They point into the scenario's message.
  std::optional<ByStack<Origin>> origins;
};

}  // namespace polyrules::api
