#include "server/api/read/stash_task.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "core/env/stash/stash.h"
#include "server/api/read/scenario.h"

namespace polyrules::api {
namespace {

using env::stash::DataSplit;

struct StashHero {
  const char* role;
  int level;
  int hp;
  const char* weapon;
  int weapon_bonus;
  int armor_bonus;  // Of each piece.
  std::vector<const char*> armor;
  bool is_held_out = false;
};

// The first is as a new game has her.
const auto& Heroes() {
  static const auto& heroes = *new std::vector<StashHero>{
      {"Valkyrie", 1, 16, "long sword", 1, 3, {"small shield"}},
      {"Wizard", 6, 40, "quarterstaff", 1, 1, {"cloak of magic resistance", "low boots"}},
      {"Barbarian", 7, 70, "two-handed sword", 0, 0, {"ring mail", "high boots"}},
      {"Valkyrie", 9, 90, "long sword", 2, 2, {"small shield", "banded mail"}},
      {"Samurai", 12, 110, "katana", 2, 2, {"splint mail", "high boots", "leather gloves"}},
      {"Valkyrie", 15, 150, "long sword", 4, 4, {"small shield", "plate mail", "speed boots"}},
      {"Tourist", 4, 28, "dagger", 0, 0, {"leather armor"}, true},
      {"Priest", 8, 60, "mace", 2, 2, {"small shield", "chain mail"}, true},
      {"Knight",
       13,
       115,
       "long sword",
       3,
       3,
       {"small shield", "ring mail", "leather gloves"},
       true}};
  return heroes;
}

v1::Scenario ScenarioOf(const StashHero& given, const Ruleset& ruleset) {
  v1::Scenario scenario;
  v1::Hero& hero = *scenario.mutable_hero();
  hero.set_role(given.role);
  hero.set_level(given.level);
  hero.set_max_hp(given.hp);
  const auto give = [&](const char* name, int bonus, v1::Item& item) {
    item.set_name(name);
    item.set_enchantment(bonus);
  };
  give(given.weapon, given.weapon_bonus, *hero.mutable_wielded());
  for (const char* name : given.armor) {
    // A hero goes without a piece that the game lacks.
    if (ruleset.object_names.Find(name)) give(name, given.armor_bonus, *hero.add_worn());
  }
  return scenario;
}

// The place of the name, or of `otherwise` if it is blank.
size_t ReadName(const std::string& given, std::span<const std::string_view> names,
                std::string_view otherwise, const Path& at, Checker& check) {
  const std::string name = IsBlank(given) ? std::string(otherwise) : absl::AsciiStrToLower(given);
  const size_t place = std::ranges::find(names, name) - names.begin();
  if (place < names.size()) return place;
  check.Fail(
      at, "%s is none of these: %s", Quote(given),
      absl::StrJoin(names, ", ", [](std::string* out, std::string_view one) { out->append(one); }));
  return 0;
}

}  // namespace

absl::StatusOr<std::unique_ptr<env::Task>> ReadStash(const v1::StashTask& task,
                                                     const Ruleset& ruleset, const Path& at) {
  Checker check;
  check.NoUnknownFields(task, at);
  std::vector<std::string_view> tiers;
  std::ranges::transform(env::stash::Tiers(), std::back_inserter(tiers), &env::stash::Tier::name);
  const env::stash::Tier& tier = env::stash::Tiers()[ReadName(
      task.tier(), tiers, env::stash::kDefaultTier, at("tier"), check)];
  const auto split = static_cast<DataSplit>(ReadName(
      task.split(), env::stash::kSplitNames, env::stash::kSplitNames[0], at("split"), check));
  if (!check.ok()) return check.status();

  std::vector<v1::Scenario> scenarios(1);
  for (const StashHero& hero : Heroes()) {
    const bool is_met = hero.is_held_out || !tier.has_novice_only || &hero == &Heroes().front();
    if (is_met && hero.is_held_out == (split == DataSplit::kTestHeroes))
      scenarios.push_back(ScenarioOf(hero, ruleset));
  }
  std::vector<World> worlds;
  for (v1::Scenario& scenario : scenarios) {
    scenario.set_ruleset(std::string(ruleset.name));
    absl::StatusOr<Scenario> read = ReadScenario(scenario, {}, at);
    if (!read.ok()) return read.status();
    worlds.push_back(std::move(read->start));
  }
  return env::MakeStash(worlds.front(), tier, split, std::span(worlds).subspan(1), {});
}

}  // namespace polyrules::api
