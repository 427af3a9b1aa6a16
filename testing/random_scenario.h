#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/write/state.h"
#include "testing/build_world.h"
#include "testing/favourites.h"
#include "testing/messages.h"
// For property tests: the fuzzer's worlds, with actions as a client would send them.

namespace polyrules {

// The actions that the world allows. Each $WORD stands for a random choice.
inline std::vector<const char*> ActionPatterns(const World& world) {
  std::vector<const char*> patterns = {
      R"({"polymorph_self": {"source": "$SOURCE", $REPLIES}})",
      R"({"polymorph_self": {"source": "potion", "buc": "blessed", $REPLIES}})",
      R"({"polymorph_self": {$REPLIES}})",
      R"({"wait": {"turns": $TURNS, $REPLIES}})",
      R"({"wait": {"turns": $TURNS}})",
      R"({"zap_piles": {"direction": "$DIRECTION"}})",
      R"({"dip": {"item_id": $ITEM, "potion": "$POTION"}})",
      R"({"hurt_hero": {"amount": $DAMAGE}})",
      R"({"wear": {"item_id": $JEWEL}})",
      R"({"remove": {"item_id": $JEWEL}})",
      R"({"remove": {"slot": "ring"}})",
      R"({"eat": {"item_id": $ITEM, $REPLIES}})",
      R"({"eat": {"corpse": "$SPECIES"}})",
      R"({"$RISKY": {}})",
      R"({"$ABILITY": {}})",
      R"({"drop": {"excess": true}})",
      R"({"kill_hero": {"cause": "$DOOM"}})",
      R"({"genocide": {"species": "$SPECIES"}})"};
  if (std::ranges::count(world.hero.pack, world.ruleset->known_objects.wand_of_polymorph,
                         &Item::type) > 0)
    patterns.push_back(R"({"break_wand": {"item_id": $WAND, $REPLIES}})");
  if (world.ruleset->hero.has_youpoly) patterns.push_back(R"({"youpoly": {$REPLIES}})");
  if (world.ruleset->bodies.engineer != Engineer::kAbsent)
    patterns.push_back(R"({"polymorph_self": {"source": "genetic engineer", $REPLIES}})");
  if (!world.monsters.empty()) {
    patterns.insert(patterns.end(),
                    {R"({"polymorph_monster": {}})", R"({"hurt_monster": {"amount": $DAMAGE}})",
                     R"({"stone_monster": {}})", R"({"stone_to_flesh": {}})", R"({"strike": {}})",
                     R"({"strike": {}})"});
  }
  return patterns;
}

inline v1::Action RandomAction(const World& world, fuzz::Input& input) {
  const Ruleset& ruleset = *world.ruleset;
  constexpr size_t kNoSuchItem = 1'000'000;
  std::vector<size_t> items;
  std::vector<size_t> jewels;
  std::vector<size_t> wands;
  for (const Item& item : world.hero.pack) {
    items.push_back(Index(item.id));
    if (item.type == ruleset.known_objects.wand_of_polymorph) wands.push_back(Index(item.id));
    // A hazy one might revert to something that the API refuses to put on.
    const Slot slot = ruleset[item.type].slot;
    if ((slot == Slot::kRing || slot == Slot::kAmulet) && !item.IsHazy())
      jewels.push_back(Index(item.id));
  }
  const auto any = [&](const std::vector<size_t>& ids) {
    return absl::StrCat(ids.empty() ? kNoSuchItem : input.Pick(ids));
  };
  const std::string species = ruleset[fuzz::Favourites::Of(ruleset).AnySpecies(input)].unique_name;
  const char* const pattern = input.Pick(ActionPatterns(world));
  return api::Parsed<v1::Action>(absl::StrReplaceAll(
      pattern,
      {{"$SOURCE", input.Pick({"trap", "sink", "thrown potion", "lycanthropy", "at will"})},
       {"$REPLIES", absl::StrCat(R"("answers": [")", species, R"("], "decline": )",
                                 input.OneIn(6) ? "true" : "false")},
       {"$TURNS", absl::StrCat(input.Between(2, input.Pick({4, 30, 1200})))},
       {"$DIRECTION", input.Pick({"line", "down"})},
       {"$POTION", input.Pick({"polymorph", "polymorph", "restore ability"})},
       {"$DAMAGE", absl::StrCat(input.Between(1, 40))},
       {"$ITEM", any(items)},
       {"$JEWEL", any(jewels)},
       {"$WAND", any(wands)},
       {"$DOOM", input.Pick({"touch of death", "beheading", "bisection"})},
       {"$SPECIES", species},
       {"$RISKY", input.Pick({"kill_hero", "attack", "pray", "cure_lycanthropy"})},
       {"$ABILITY", input.Pick({"lay_egg", "shed_ball", "use_horn"})}}));
}

// A start, written as an end state would be, and its actions.
inline v1::Scenario RandomScenario(int seed) {
  const std::string bytes = absl::StrCat(seed);
  fuzz::Input input(bytes);
  while (!input.exhausted()) input.Between(0, 1);  // Digits are too alike to choose by.
  const World world = fuzz::BuildWorld(input);
  v1::Scenario scenario;
  api::WriteWorld(world, scenario);
  for (int left = input.Between(2, 10); left > 0; --left)
    *scenario.add_actions() = RandomAction(world, input);
  return scenario;
}

inline v1::ApplyResponse Applied(const v1::Scenario& scenario, uint64_t seed, bool events) {
  v1::ApplyRequest request;
  *request.mutable_scenario() = scenario;
  request.set_seed(seed);
  request.set_omit_events(!events);
  absl::StatusOr<v1::ApplyResponse> response = api::Apply(request);
  EXPECT_TRUE(response.ok()) << response.status() << "\n" << api::WriteJson(scenario);
  return std::move(response).value_or(v1::ApplyResponse());
}

}  // namespace polyrules
