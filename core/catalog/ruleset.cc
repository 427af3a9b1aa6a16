#include "core/catalog/ruleset.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "core/catalog/load.h"

namespace polyrules {
namespace {

struct Entry {
  Game game;
  std::once_flag built;
  Ruleset ruleset;
};

auto& Entries() {
  // Never destroyed, since other threads may still be playing at exit.
  static auto* const entries =
      new std::array{Entry{NetHack36()}, Entry{NetHack34()}, Entry{NetHack50()},
                     Entry{XNetHack()},  Entry{SlashEm()},   Entry{SlashThem()}};
  return *entries;
}

void DeriveTraits(Ruleset& ruleset) {
  if (ruleset.objects.size() > kMostObjects) std::abort();
  const KnownObjects& known = ruleset.known_objects;
  for (const ObjectId id : {known.corpse, known.egg, known.scroll_of_mail}) {
    ruleset.objects[Index(id)].tags.Add(Tag::kMayHaveOwnRule);
  }
  for (ObjectType& type : ruleset.objects) {
    if (type.tags.HasAny({Tag::kImmune, Tag::kIndestructible, Tag::kNeverChanges}) ||
        type.Is(ObjectClass::kBall) || type.Is(ObjectClass::kChain)) {
      type.tags.Add(Tag::kMayHaveOwnRule);
    }
    if ((type.Is(ObjectClass::kRing) && type.Is(Tag::kEnchantable)) ||
        type.fresh_charges.high > 0 || type.fresh_fuel.high > 0 ||
        type.tags.HasAny({Tag::kHasSpecies, Tag::kPoisonable, Tag::kLockable}) ||
        ruleset.items.may_come_greased) {
      type.tags.Add(Tag::kHasFreshAttributes);
    }
  }
  std::ranges::copy(ruleset.objects, ruleset.traits.begin());
}

}  // namespace

std::span<const std::string_view> RulesetNames() {
  static const auto* const names = [] {
    auto* list = new std::vector<std::string_view>;
    for (const Entry& entry : Entries()) list->push_back(entry.game.name);
    return list;
  }();
  return *names;
}

const Ruleset* FindRuleset(std::string_view name) {
  const std::string folded = Fold(name);
  for (Entry& entry : Entries()) {
    if (entry.game.name != folded) continue;
    std::call_once(entry.built, [&] {
      LoadTables(entry.game, entry.ruleset);
      ResolveLore(entry.game.lore, entry.ruleset);
      DeriveTraits(entry.ruleset);
      BuildLotteries(entry.ruleset);
    });
    return &entry.ruleset;
  }
  return nullptr;
}

}  // namespace polyrules
