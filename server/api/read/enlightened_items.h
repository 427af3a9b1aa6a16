#pragma once

#include <vector>

#include "core/state/actions.h"
#include "core/text/screen/character_sheet.h"
#include "polyrules/v1/state.pb.h"
#include "server/api/read/notes.h"

// What enlightenment gives away about unidentified items.
namespace polyrules::api {

struct NarrowedItem {
  bool is_worn = false;  // Or else carried.
  int index = 0;
  std::vector<ObjectId> types;
};

// `read` is the hero `draft`, and `origins` are its stacks'.
std::vector<NarrowedItem> NarrowByEnlightenment(const CharacterSheet& sheet, const v1::Hero& draft,
                                                const Scenario& read,
                                                const ByStack<Origin>& origins, Notes& notes);

// `hero` has the same pack as that draft.
void WriteCandidates(const Ruleset& ruleset, const std::vector<NarrowedItem>& items,
                     v1::Hero& hero);

}  // namespace polyrules::api
