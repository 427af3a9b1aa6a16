#include "core/catalog/ruleset.h"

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
      BuildLotteries(entry.ruleset);
    });
    return &entry.ruleset;
  }
  return nullptr;
}

}  // namespace polyrules
