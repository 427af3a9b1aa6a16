#include "core/env/clear_floor.h"

#include <vector>

namespace polyrules::env {

void ClearFloor(Scenario& scenario) {
  const auto is_on_floor = [](const auto& unknown) {
    return unknown.place.list == Place::List::kPile;
  };
  // A look with no stack left stays, as the others of its shuffle are drawn with it.
  for (UnknownType& unknown : scenario.unknowns.types) std::erase_if(unknown.stacks, is_on_floor);
  std::erase_if(scenario.unknowns.blessings, is_on_floor);
  scenario.start.piles.assign(1, {});
  for (Monster& monster : scenario.start.monsters) monster.distance = 0;
}

}  // namespace polyrules::env
