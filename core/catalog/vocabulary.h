#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "core/catalog/ruleset.h"

namespace polyrules {

// A look that the shuffle deals out, though no type starts with it.
struct SpareLook {
  ObjectClass object_class{};
  std::string_view appearance;
  Material material{};
};

// How a game words its items, beyond the names in its tables.
struct Vocabulary {
  // What some roles and players call a type. Each means the first of its names that the game has.
  std::map<std::string_view, std::vector<std::string_view>> other_names;
  std::vector<SpareLook> spare_looks;  // Scroll labels aren't listed: any is taken.
  std::vector<std::string_view> roles_that_see_blessings;
  // "uncursed" is left out where an enchantment or charges show that the item is identified.
  bool implies_uncursed = true;
  bool dump_log_has_brackets = false;
};

// A game without words of its own has those that all share.
Vocabulary VocabularyOf(const Ruleset& ruleset);

}  // namespace polyrules
