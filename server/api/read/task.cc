#include "server/api/read/task.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/env/doppelganger.h"
#include "core/env/pet_polymorph.h"
#include "core/env/piling/line_zap.h"
#include "core/env/polypile.h"
#include "server/api/read/advice_input.h"
#include "server/api/read/scenario.h"

namespace polyrules::api {
namespace {

using TaskOr = absl::StatusOr<std::unique_ptr<env::Task>>;
using NamedValues = google::protobuf::RepeatedPtrField<v1::NamedValue>;

// The planner and the pet adviser keep tables for each of these.
constexpr int kMostValuedTypes = 64;
constexpr int kMostPets = 8;

int ReadNumber(bool is_given, int given, int otherwise, Range range, const Path& at,
               Checker& check) {
  return is_given ? check.Within(given, range.low, range.high, at) : otherwise;
}

template <typename Id>
std::vector<int> ReadValues(const NamedValues& entries, const Ruleset& ruleset,
                            const NameIndex<Id>& names, size_t count, const Path& at,
                            Checker& check) {
  std::vector<int> values(count);
  std::vector<bool> given(count);
  for (int i = 0; i < entries.size() && check.ok(); ++i) {
    const Path entry_at = at("values", i);
    check.NoUnknownFields(entries[i], entry_at);
    const size_t id = Index(check.Named(ruleset, names, entries[i].name(), entry_at("name")));
    check.Require(!given[id], entry_at("name"), "is given twice");
    given[id] = true;
    values[id] = check.Within(entries[i].value(), 0, env::kHighestValue, entry_at("value"));
  }
  return values;
}

absl::StatusOr<World> WorldOf(const Ruleset& ruleset, v1::Scenario scenario, const Path& at) {
  scenario.set_ruleset(std::string(ruleset.name));
  absl::StatusOr<Scenario> read = ReadScenario(scenario, {}, at);
  if (!read.ok()) return read.status();
  return std::move(read->start);
}

TaskOr ReadPolypile(const v1::PolypileTask& task, const Ruleset& ruleset, const Path& at,
                    Checker& check) {
  env::PolypileOptions options{.hidden = task.hidden()};
  Range& charges = options.charges;
  check.NoUnknownFields(task, at);
  options.stacks = ReadNumber(task.has_stacks(), task.stacks(), options.stacks,
                              {1, env::kMostStacks}, at("stacks"), check);
  const int fewest = ReadNumber(task.has_min_charges(), task.min_charges(), 1,
                                {1, env::kMostPolypileCharges}, at("min_charges"), check);
  charges.high =
      ReadNumber(task.has_max_charges(), task.max_charges(), std::max(charges.high, fewest),
                 {fewest, env::kMostPolypileCharges}, at("max_charges"), check);
  charges.low = task.has_min_charges() ? fewest : std::min(charges.low, charges.high);
  check.Require(task.hidden() || !task.has_identifications(), at("identifications"),
                "is of no use without hidden");
  options.identifications =
      ReadNumber(task.has_identifications(), task.identifications(), options.identifications,
                 {0, env::kMostStacks}, at("identifications"), check);
  check.Require(task.values_size() <= kMostValuedTypes, at("values"), "has more than %d types",
                kMostValuedTypes);
  options.values = task.values().empty() ? env::UsualValues(ruleset)
                                         : ReadValues(task.values(), ruleset, ruleset.object_names,
                                                      ruleset.objects.size(), at, check);
  if (!check.ok()) return check.status();
  const absl::StatusOr<World> world = WorldOf(ruleset, {}, at);
  if (!world.ok()) return world.status();
  return env::MakePolypile(*world, std::move(options));
}

TaskOr ReadPetPolymorph(const v1::PetPolymorphTask& task, const Ruleset& ruleset, const Path& at,
                        Checker& check) {
  env::PetPolymorphOptions options;
  check.NoUnknownFields(task, at);
  options.tries = ReadNumber(task.has_tries(), task.tries(), options.tries, {1, env::kMostPetTries},
                             at("tries"), check);
  options.source = ReadPetSource(task.source(), at("source"), check);
  options.values =
      ReadValues(task.values(), ruleset, ruleset.species_names, ruleset.species.size(), at, check);
  if (task.values().empty())
    std::ranges::transform(ruleset.species, options.values.begin(), &Species::difficulty);
  check.Require(task.pets_size() <= kMostPets, at("pets"), "has more than %d species", kMostPets);
  if (!check.ok()) return check.status();
  std::vector<std::string> pets(task.pets().begin(), task.pets().end());
  if (pets.empty()) pets = {"kitten", "little dog", "pony"};
  for (int i = 0; i < std::ssize(pets); ++i) {
    check.Named(ruleset, ruleset.species_names, pets[i], at("pets", i));
    if (!check.ok()) return check.status();
    v1::Scenario scenario;
    scenario.mutable_monster()->set_species(pets[i]);
    scenario.mutable_monster()->set_tame(true);
    absl::StatusOr<World> world = WorldOf(ruleset, std::move(scenario), at("pets", i));
    if (!world.ok()) return world.status();
    options.starts.push_back(*std::move(world));
  }
  return env::MakePetPolymorph(std::move(options));
}

const Race* DoppelgangerOf(const Ruleset& ruleset) {
  const auto race = std::ranges::find_if(
      ruleset.races, [](const Race& one) { return one.Is(Nature::kDoppelganger); });
  return race == ruleset.races.end() ? nullptr : &*race;
}

std::vector<std::string> GamesWithDoppelgangers() {
  std::vector<std::string> games;
  for (const std::string_view name : RulesetNames()) {
    if (DoppelgangerOf(*FindRuleset(name)) != nullptr) games.emplace_back(name);
  }
  return games;
}

TaskOr ReadDoppelganger(const v1::DoppelgangerTask& task, const Ruleset& ruleset, const Path& at,
                        Checker& check) {
  env::DoppelgangerOptions options;
  v1::Scenario scenario;
  v1::Hero& hero = *scenario.mutable_hero();
  check.NoUnknownFields(task, at);
  hero.set_race(std::string(DoppelgangerOf(ruleset)->name));
  if (task.has_level())
    hero.set_level(check.Within(task.level(), 1, kHighestHeroLevel, at("level")));
  if (task.has_energy()) hero.set_max_energy(check.Within(task.energy(), 0, 300, at("energy")));
  if (task.has_nutrition())
    hero.set_nutrition(check.Within(task.nutrition(), 1, 2000, at("nutrition")));
  options.rations = ReadNumber(task.has_rations(), task.rations(), options.rations,
                               {0, env::kMostRations}, at("rations"), check);
  options.encounters = ReadNumber(task.has_encounters(), task.encounters(), options.encounters,
                                  {1, env::kMostEncounters}, at("encounters"), check);
  options.forms = ReadNumber(task.has_forms(), task.forms(), options.forms,
                             {1, env::kMostOfferedForms}, at("forms"), check);
  if (!check.ok()) return check.status();
  const absl::StatusOr<World> world = WorldOf(ruleset, std::move(scenario), at);
  if (!world.ok()) return world.status();
  return env::MakeDoppelganger(*world, options);
}

}  // namespace

TaskOr ReadTask(const v1::EnvironmentOptions& options, const Path& at) {
  Checker check;
  const bool needs_game = options.has_doppelganger() && IsBlank(options.ruleset());
  const Ruleset& ruleset =
      check.Game(needs_game ? GamesWithDoppelgangers().front() : options.ruleset(), at("ruleset"));
  if (options.has_polypile())
    return ReadPolypile(options.polypile(), ruleset, at("polypile"), check);
  if (options.has_pet_polymorph())
    return ReadPetPolymorph(options.pet_polymorph(), ruleset, at("pet_polymorph"), check);
  check.Require(options.has_doppelganger(), at("task"),
                "is missing; give polypile, pet_polymorph or doppelganger");
  if (check.ok() && DoppelgangerOf(ruleset) == nullptr) {
    check.Fail(at("ruleset"), "%s has no Doppelganger race; these have: %s", ruleset.name,
               absl::StrJoin(GamesWithDoppelgangers(), ", "));
  }
  if (!check.ok()) return check.status();
  return ReadDoppelganger(options.doppelganger(), ruleset, at("doppelganger"), check);
}

}  // namespace polyrules::api
