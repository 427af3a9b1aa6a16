#pragma once

#include "core/state/actions.h"
#include "core/text/screen/character_sheet.h"
#include "polyrules/v1/state.pb.h"
#include "server/api/read/notes.h"

namespace polyrules::api {

// The start without its unidentified items, which add nothing that can be told.
World WithIdentifiedPack(const Scenario& read);

// Whether enlightenment would show the power.
bool ExplainsPower(const World& world, Power power);

// A game shows attributes, powers, afflictions, Luck and burdens with all that items add. This
// writes what is the hero's own, by asking the rules what they would add. `read` is the hero
// `draft` with its pack, and is used up.
void WriteWithoutWornEffects(const CharacterSheet& sheet, const v1::Hero& draft, Scenario& read,
                             v1::Hero& out, Notes& notes);

}  // namespace polyrules::api
