#pragma once

#include <algorithm>
#include <map>

#include "absl/functional/function_ref.h"
#include "core/text/inventory.h"
#include "polyrules/v1/state.pb.h"
#include "server/api/read/repeated.h"

// The pack of a scenario's message, as the lines of an inventory.
namespace polyrules::api {

template <typename Visit>
void ForEachInPack(const v1::Hero& hero, Visit visit) {
  std::ranges::for_each(hero.worn(), visit);
  if (hero.has_wielded()) visit(hero.wielded());
  if (hero.has_offhand()) visit(hero.offhand());
  std::ranges::for_each(hero.carried(), visit);
}

template <typename Visit>
void ChangeEachInPack(v1::Hero& hero, Visit visit) {
  std::ranges::for_each(*hero.mutable_worn(), visit);
  if (hero.has_wielded()) visit(*hero.mutable_wielded());
  if (hero.has_offhand()) visit(*hero.mutable_offhand());
  std::ranges::for_each(*hero.mutable_carried(), visit);
}

inline void ClearOffhand(v1::Hero& hero) {
  hero.clear_offhand();
  hero.clear_twoweapon();
}

template <typename Test>
void EraseFromPack(v1::Hero& hero, Test test) {
  EraseIf(*hero.mutable_worn(), test);
  if (hero.has_wielded() && test(hero.wielded())) hero.clear_wielded();
  if (hero.has_offhand() && test(hero.offhand())) ClearOffhand(hero);
  EraseIf(*hero.mutable_carried(), test);
}

inline bool HasPack(const v1::Hero& hero) {
  return hero.has_wielded() || hero.has_offhand() || !hero.worn().empty() ||
         !hero.carried().empty();
}

// What an item's text says, or else its fields, as far as they tell which stack it is.
ItemLine LineOf(const Ruleset& ruleset, const v1::Item& item);

bool MayBeSameType(const ItemLine& one, const ItemLine& other);

std::map<char, const v1::Item*> PackByLetter(const Ruleset& ruleset, const v1::Hero& hero);

// Moves what is worn or wielded, and passes the test, to the carried items. The test's line has the
// slot.
void TakeOffIf(const Ruleset& ruleset, v1::Hero& hero,
               absl::FunctionRef<bool(const ItemLine&)> test);

}  // namespace polyrules::api
