#include "server/api/usage.h"

#include <algorithm>

#include "server/api/read_partial_item.h"

namespace polyrules::api {
namespace {

using Items = google::protobuf::RepeatedPtrField<v1::Item>;

struct Meter {
  // `times` is how often the containers around the item are copied.
  void Count(const v1::Item& item, const Path& at, uint64_t times = 1, uint64_t depth = 0) {
    int64_t copies = std::max(item.copies(), 1);
    if (!IsBlank(item.text())) {
      const Ruleset& ruleset = check.Game(game, game_at);
      const ItemLine line = ReadText(item, at, ruleset, nullptr, check);
      check.Limit(line.quantity, at("text"), "quantity", std::min(limits.quantity, kMostQuantity));
      // Capped, so that the product can't overflow.
      copies = std::min<int64_t>(CopiesOf(item, line, at, ruleset, check), kMostStacks + 1);
    }
    times *= copies;
    usage.stacks += times;
    usage.highest_id = std::max(usage.highest_id, item.id());
    check.Limit(usage.stacks, at, "stacks", std::min(limits.stacks, kMostStacks));
    check.Limit(depth, at, "nesting", std::min(limits.nesting, kMostNesting));
    check.Limit(std::max<int64_t>(item.quantity(), 0), at("quantity"), "quantity",
                std::min(limits.quantity, kMostQuantity));
    Count(item.contents(), at, "contents", times, depth + 1);
  }

  void Count(const Items& items, const Path& at, const char* field, uint64_t times = 1,
             uint64_t depth = 0) {
    for (int i = 0; i < items.size() && check.ok(); ++i) {
      Count(items[i], at(field, i), times, depth);
    }
  }

  void Count(const v1::Monster& monster, const Path& at) {
    check.Limit(++usage.monsters, at, "monsters", std::min(limits.monsters, kMostMonsters));
    Count(monster.worn(), at, "worn");
    Count(monster.carried(), at, "carried");
    Count(monster.dropped(), at, "dropped");
  }

  void Count(const v1::Hero& hero, const Path& at) {
    Count(hero.worn(), at, "worn");
    if (hero.has_wielded()) Count(hero.wielded(), at("wielded"));
    Count(hero.carried(), at, "carried");
  }

  void Count(const v1::Action& action, const Path& at) {
    if (!action.has_wait()) return;
    usage.turns += action.wait().has_turns() ? std::max(action.wait().turns(), 0) : 1;
    check.Limit(usage.turns, at("wait")("turns"), "turns", limits.turns);
  }

  const std::string& game;
  const Path& game_at;
  const Limits& limits;
  Usage& usage;
  Checker& check;
};

}  // namespace

void MeasureActions(const google::protobuf::RepeatedPtrField<v1::Action>& actions, const Path& at,
                    const Limits& limits, Checker& check) {
  check.Limit(actions.size(), at("actions"), "actions", std::min(limits.actions, kMostActions));
  const std::string no_game;
  Usage usage;
  Meter meter{no_game, at, limits, usage, check};
  for (int i = 0; i < actions.size() && check.ok(); ++i) meter.Count(actions[i], at("actions", i));
}

void Measure(const v1::Scenario& scenario, const Path& at, const Limits& limits, Usage& usage,
             Checker& check) {
  // Even without an action a scenario costs a reply, so a batch can't hold any number of them.
  usage.actions += std::max(scenario.actions_size(), 1);
  check.Limit(usage.actions, at("actions"), "actions", std::min(limits.actions, kMostActions));

  const Path game_at = at("ruleset");
  Meter meter{scenario.ruleset(), game_at, limits, usage, check};
  meter.Count(scenario.hero(), at("hero"));
  if (scenario.has_monster()) meter.Count(scenario.monster(), at("monster"));
  for (int i = 0; i < scenario.further_monsters_size() && check.ok(); ++i) {
    meter.Count(scenario.further_monsters(i), at("further_monsters", i));
  }
  for (int i = 0; i < scenario.piles_size() && check.ok(); ++i) {
    meter.Count(scenario.piles(i).items(), at("piles", i), "items");
  }
  for (int i = 0; i < scenario.actions_size() && check.ok(); ++i) {
    meter.Count(scenario.actions(i), at("actions", i));
  }
}

}  // namespace polyrules::api
