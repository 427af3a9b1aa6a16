#include "server/api/usage.h"

#include <algorithm>

namespace polyrules::api {
namespace {

using Items = google::protobuf::RepeatedPtrField<v1::Item>;

struct Meter {
  // `times` is how often the containers around the item are copied.
  void Count(const v1::Item& item, const Path& at, uint64_t times = 1, uint64_t depth = 0) {
    times *= std::max(item.copies(), 1);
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

  const Limits& limits;
  Usage& usage;
  Checker& check;
};

}  // namespace

void Measure(const v1::Scenario& scenario, const Path& at, const Limits& limits, Usage& usage,
             Checker& check) {
  // Even without an action a scenario costs a reply, so a batch can't hold any number of them.
  usage.actions += std::max(scenario.actions_size(), 1);
  check.Limit(usage.actions, at("actions"), "actions", std::min(limits.actions, kMostActions));

  Meter meter{limits, usage, check};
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
