#include "server/api/read/usage.h"

#include <algorithm>

namespace polyrules::api {
namespace {

uint32_t HighestIn(const v1::Item& item);
uint32_t HighestIn(const v1::Pile& pile);
uint32_t HighestIn(const v1::Monster& monster);

template <typename Message>
uint32_t HighestIn(const google::protobuf::RepeatedPtrField<Message>& messages) {
  uint32_t highest = 0;
  for (const Message& message : messages) highest = std::max(highest, HighestIn(message));
  return highest;
}

uint32_t HighestIn(const v1::Item& item) { return std::max(item.id(), HighestIn(item.contents())); }

uint32_t HighestIn(const v1::Pile& pile) { return HighestIn(pile.items()); }

uint32_t HighestIn(const v1::Monster& monster) {
  return std::max({HighestIn(monster.worn()), HighestIn(monster.wielded()),
                   HighestIn(monster.carried()), HighestIn(monster.dropped())});
}

void MeasureTurns(const google::protobuf::RepeatedPtrField<v1::Action>& actions, const Path& at,
                  const Limits& limits, uint64_t& turns, Checker& check) {
  for (int i = 0; i < actions.size() && check.ok(); ++i) {
    if (!actions[i].has_wait()) continue;
    turns += actions[i].wait().has_turns() ? std::max(actions[i].wait().turns(), 0) : 1;
    check.Limit(turns, at("actions", i)("wait")("turns"), "turns", limits.turns);
  }
}

}  // namespace

uint32_t HighestId(const v1::Scenario& scenario) {
  const v1::Hero& hero = scenario.hero();
  return std::max({HighestIn(hero.worn()), HighestIn(hero.wielded()), HighestIn(hero.offhand()),
                   HighestIn(hero.carried()), HighestIn(scenario.monster()),
                   HighestIn(scenario.further_monsters()), HighestIn(scenario.piles())});
}

void MeasureActions(const google::protobuf::RepeatedPtrField<v1::Action>& actions, const Path& at,
                    const Limits& limits, Checker& check) {
  check.Limit(actions.size(), at("actions"), "actions", std::min(limits.actions, kMostActions));
  uint64_t turns = 0;
  MeasureTurns(actions, at, limits, turns, check);
}

void Measure(const v1::Scenario& scenario, const Path& at, const Limits& limits, Usage& usage,
             Checker& check) {
  // Even without an action a scenario costs a reply, so a batch can't hold any number of them.
  usage.actions += std::max(scenario.actions_size(), 1);
  check.Limit(usage.actions, at("actions"), "actions", std::min(limits.actions, kMostActions));
  const auto count_monster = [&](const Path& monster_at) {
    check.Limit(++usage.monsters, monster_at, "monsters", std::min(limits.monsters, kMostMonsters));
  };
  if (scenario.has_monster()) count_monster(at("monster"));
  for (int i = 0; i < scenario.further_monsters_size() && check.ok(); ++i)
    count_monster(at("further_monsters", i));
  MeasureTurns(scenario.actions(), at, limits, usage.turns, check);
}

}  // namespace polyrules::api
