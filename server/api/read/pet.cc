#include "server/api/read/pet.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/analysis/advice/pet_gear.h"
#include "core/error_details.h"
#include "server/api/read/request.h"
#include "server/api/read/supplies.h"

namespace polyrules::api {
namespace {

constexpr int kDefaultTries = 5;
constexpr int kMostTries = 100;

double ReadValue(double value, const Path& at, Checker& check) {
  check.Require(std::abs(value) <= kLargestStat, at, "%g is not within a billion of zero", value);
  return value;
}

PetValues ReadValues(const v1::PetRequest& request, const Ruleset& ruleset, Checker& check) {
  const Path at;
  PetValues values = PetValues::ByDifficulty(ruleset);
  values.loss = ReadValue(request.loss_value(), at("loss_value"), check);
  if (request.has_other_value())
    std::ranges::fill(values.by_species,
                      ReadValue(request.other_value(), at("other_value"), check));
  SpeciesSet given;
  for (int i = 0; i < request.values_size() && check.ok(); ++i) {
    const v1::SpeciesValue& entry = request.values(i);
    const Path entry_at = at("values", i);
    check.NoUnknownFields(entry, entry_at);
    const SpeciesId id =
        check.Named(ruleset, ruleset.species_names, entry.species(), entry_at("species"));
    check.Require(!given.Has(id), entry_at("species"), "is given twice");
    given.Add(id);
    values.by_species[Index(id)] = ReadValue(entry.value(), entry_at("value"), check);
  }
  return values;
}

absl::StatusOr<AdviceInput> ReadPetInput(const v1::PetRequest& request, const Call& call) {
  v1::Scenario message = request.scenario();
  if (message.has_monster()) message.mutable_monster()->set_tame(true);
  v1::Action action;
  action.mutable_polymorph_monster()->set_source(request.source());
  absl::StatusOr<AdviceInput> input =
      ReadAdviceInput(std::move(message), request.inventory(), &action, call);
  if (!input.ok()) return input;
  if (!input->scenario.start.monsters[0].IsAlive())
    return InvalidField("monster.condition", "the pet must be alive");
  if (!request.scenario().has_monster()) {
    input->notes.assumptions.push_back(absl::StrCat(
        "The pet is the steed, taken to be: ", input->message->monster().species(), "."));
  } else if (!request.scenario().monster().tame()) {
    input->notes.assumptions.emplace_back("The monster is tame.");
  }
  if (std::exchange(input->scenario.start.monsters[0].ridden, false))
    input->notes.assumptions.emplace_back(
        "The hero gets off first, as a steed that changes may throw its rider.");
  return input;
}

// The mean over what it may be.
double UsualValueOf(const Item& item, const Scenario& scenario) {
  const Ruleset& ruleset = *scenario.start.ruleset;
  const auto [unknown, stack] = scenario.unknowns.Find(item, scenario.start);
  if (unknown == nullptr) return UsualGearValue(ruleset, item);
  double sum = 0;
  for (const uint16_t ticket : unknown->weights.tickets())
    sum += UsualGearValue(ruleset, stack->candidates[ticket]);
  return sum / static_cast<double>(unknown->weights.tickets().size());
}

// What a point of difficulty is worth among the request's values.
double UnitOfValues(const v1::PetRequest& request, const PetValues& values) {
  constexpr double kDifficultyOfBestPets = 30;
  if (!request.has_other_value()) return 1;
  const auto [least, most] = std::ranges::minmax(values.by_species);
  return (most - least) / kDifficultyOfBestPets;
}

double ReadGearValue(double value, const Path& at, Checker& check) {
  check.Require(value >= 0 && value <= kLargestStat, at, "%g is not within 0 to a billion", value);
  return value;
}

void ReadGearValues(const v1::PetRequest& request, const AdviceInput& input, PetValues& values,
                    Checker& check) {
  const Path at;
  const std::vector<Item>& items = input.scenario.start.monster_items;
  const std::vector<size_t> gear = GearOfPet(input.scenario.start);
  const double other = ReadGearValue(request.other_gear_value(), at("other_gear_value"), check);
  const double unit = UnitOfValues(request, values);
  std::vector<std::string> names;
  for (const size_t i : gear) {
    names.push_back(NameOfGear(input, items[i]));
    values.gear.emplace_back(items[i].id, request.has_other_gear_value()
                                              ? other
                                              : unit * UsualValueOf(items[i], input.scenario));
  }
  std::vector<bool> given(gear.size());
  for (int i = 0; i < request.gear_values_size() && check.ok(); ++i) {
    const v1::GearValue& entry = request.gear_values(i);
    const Path entry_at = at("gear_values", i);
    check.NoUnknownFields(entry, entry_at);
    const std::string wanted = Respell(entry.item());
    bool is_found = false;
    for (size_t piece = 0; piece < gear.size(); ++piece) {
      if (wanted != Respell(names[piece]) &&
          wanted != Respell(WordsForGear(input, items[gear[piece]])))
        continue;
      check.Require(!given[piece], entry_at("item"), "is given twice");
      given[piece] = is_found = true;
      values.gear[piece].second = ReadGearValue(entry.value(), entry_at("value"), check);
    }
    check.Require(is_found, entry_at("item"), "%s is not among the pet's gear: %s",
                  Quote(entry.item()),
                  gear.empty() ? "it has none"
                               : absl::StrJoin(names, ", ", [](std::string* out, const auto& name) {
                                   *out += Quote(name);
                                 }));
  }
}

bool ShowsMagicWhistle(const Scenario& scenario) {
  const World& world = scenario.start;
  const std::optional<ObjectId> whistle = world.ruleset->object_names.Find("magic whistle");
  std::vector<const Item*> unseen;
  unseen.reserve(world.hero.pack.size());
  for (const Item& item : world.hero.pack) unseen.push_back(&item);
  while (!unseen.empty()) {
    const Item& item = *unseen.back();
    unseen.pop_back();
    if (item.type == whistle && IsIdentified(item, scenario)) return true;
    for (const Item& inside : world.ContentsOf(item)) unseen.push_back(&inside);
  }
  return false;
}

}  // namespace

absl::StatusOr<PetProblem> ReadPet(const v1::PetRequest& request, const Call& call) {
  const Path at;
  Checker check = CheckRequest(request, call.limits);
  const Source source = ReadPetSource(request.source(), at("source"), check);
  const auto tries = static_cast<int>(check.Within<int64_t>(
      request.has_tries() ? request.tries() : kDefaultTries, 1, kMostTries, at("tries")));
  check.Limit(tries, at("tries"), "actions", call.limits.actions);
  if (!check.ok()) return check.status();
  absl::StatusOr<AdviceInput> input = ReadPetInput(request, call);
  if (!input.ok()) return input.status();
  PetValues values = ReadValues(request, *input->scenario.start.ruleset, check);
  ReadGearValues(request, *input, values, check);
  if (!check.ok()) return check.status();
  const bool whistle =
      request.has_whistle() ? request.whistle() : ShowsMagicWhistle(input->scenario);
  return PetProblem{*std::move(input), source, tries,
                    whistle ? Approach::kWhistled : Approach::kOnFoot, std::move(values)};
}

std::string WordsForGear(const AdviceInput& input, const Item& item) {
  // A rider's saddle needn't be listed.
  const Origin* const origin = input.notes.origins->Of(item.id);
  return origin != nullptr ? WordsFor(*origin)
                           : std::string((*input.scenario.start.ruleset)[item.type].name);
}

std::string NameOfGear(const AdviceInput& input, const Item& item) {
  return !IsIdentified(item, input.scenario)
             ? WordsForGear(input, item)
             : std::string((*input.scenario.start.ruleset)[item.type].name);
}

}  // namespace polyrules::api
