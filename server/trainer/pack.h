// A drill's pack: identified items, each with a letter and an id.

#pragma once

#include <string>
#include <vector>

#include "core/catalog/ruleset.h"
#include "polyrules/v1/trainer.pb.h"

namespace polyrules::trainer {

// As the game would print so many of it.
std::string PrintItem(const Ruleset& ruleset, const v1::Item& item, int64_t units);

std::string SymbolOf(const Ruleset& ruleset, const v1::Item& item);

// By class, and then by letter.
std::vector<v1::DrillStack> ListPack(const Ruleset& ruleset, const v1::Hero& hero);

// Moves all the piles into the pack. Alike stacks merge, and each keeps its letter if that is free.
void PickUpAll(const Ruleset& ruleset, v1::Scenario& scenario);

}  // namespace polyrules::trainer
