#pragma once

#include "core/catalog/game.h"
#include "core/catalog/ruleset.h"
// The three steps that build a ruleset, in order.

namespace polyrules {

void LoadTables(const Game& game, Ruleset& ruleset);
void ResolveLore(const Lore& lore, Ruleset& ruleset);
void BuildLotteries(Ruleset& ruleset);

}  // namespace polyrules
