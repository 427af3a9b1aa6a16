#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/analysis/advice/pet_policy.h"
#include "core/analysis/advice/pet_uses.h"
#include "core/analysis/advice/risk.h"
#include "core/analysis/tally.h"
#include "server/api/read/request.h"
#include "server/api/rpc/budgets.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/schema_enums.h"
#include "server/api/write/advice.h"
#include "server/api/write/provenance.h"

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

absl::StatusOr<AdviceInput> ReadPet(const v1::PetRequest& request, const Call& call) {
  v1::Scenario message = request.scenario();
  if (message.has_monster()) {
    message.mutable_monster()->set_tame(true);
  } else {
    // Pasted text may show a steed.
    const absl::StatusOr<AdviceInput> pasted =
        ReadAdviceInput(message, request.inventory(), nullptr, call);
    if (!pasted.ok()) return pasted.status();
    if (!pasted->message->has_monster())
      return absl::InvalidArgumentError("monster: is missing; give the pet's species");
  }
  v1::Action action;
  action.mutable_polymorph_monster()->set_source(request.source());
  absl::StatusOr<AdviceInput> input =
      ReadAdviceInput(std::move(message), request.inventory(), &action, call);
  if (!input.ok()) return input;
  if (!input->scenario.start.monsters[0].IsAlive())
    return absl::InvalidArgumentError("monster.condition: the pet must be alive");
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

void AddAssumptions(const PetPolicy& policy, bool exact, AdviceInput& input) {
  const MonsterRules& rules = input.scenario.start.ruleset->monsters;
  std::vector<std::string>& assumptions = input.notes.assumptions;
  if (rules.changes_are_temporary) {
    assumptions.emplace_back(
        "No time passes between tries, and a temporary form is worth as much as a lasting one.");
  }
  if (rules.traps_are_used_up && policy.source() == Source::kTrap &&
      input.scenario.start.trap == TrapState::kUndeclared) {
    assumptions.emplace_back("There is another trap for each try, since a change uses one up.");
  }
  if (!exact) {
    assumptions.emplace_back(
        "The rule and each form's chances take one amount of hit points for each form, one "
        "possibility for what is unknown, and no armour that changes nothing.");
  }
}

void WriteForms(const PetPolicy& policy, const Ruleset& ruleset, v1::PetResponse& out) {
  const std::span<const PetChain::State> states = policy.chain().states();
  const std::vector<double> ends = policy.Ends();
  std::vector<double> first(states.size());
  for (const PetChain::Step& step : states[PetChain::kStart].steps) first[step.to] = step.chance;
  std::vector<uint32_t> order(states.size() - PetChain::kStart);
  std::iota(order.begin(), order.end(), PetChain::kStart);
  std::ranges::stable_sort(order.begin() + 1, order.end(), {}, [&](uint32_t i) {
    return std::tuple(-policy.Value(i, 0), Fold(ruleset[states[i].pet.species].unique_name));
  });
  for (const uint32_t i : order) {
    const Monster& pet = states[i].pet;
    v1::PetForm& form = *out.add_forms();
    form.set_name(ruleset[pet.species].unique_name);
    if (pet.IsShifter()) form.set_true_species(ruleset[pet.true_species].unique_name);
    form.set_level(pet.level);
    form.set_temporary(pet.turns_left > 0);
    for (const Item& item : states[i].belongings)
      form.add_belongings(std::string(ruleset[item.type].name));
    const PetUses uses = UsesOfPet(ruleset, pet);
    for (const Slot slot : uses.armor_slots) form.add_armor_slots(ToSchema(slot));
    form.set_wields(uses.wields);
    form.set_can_be_ridden(uses.can_be_ridden);
    form.set_moves(uses.moves);
    form.set_speed(ruleset[pet.species].speed);
    form.set_value(policy.Value(i, 0));
    form.set_first_try(first[i]);
    form.set_in_the_end(ends[i]);
    form.set_final(states[i].is_final);
    // More tries are never worse, so one number is the whole rule.
    for (int left = policy.tries(); left > 0 && policy.ShouldChange(i, left); --left)
      form.set_change_with_tries(left);
  }
}

void WriteSteps(const PetPolicy& policy, v1::PetResponse& out) {
  const std::span<const PetChain::State> states = policy.chain().states();
  for (int left = policy.tries(); left > 0; --left) {
    v1::StoppingStep& step = *out.add_steps();
    step.set_tries_left(left);
    step.set_expected_value(policy.Value(PetChain::kStart, left));
    for (uint32_t i = PetChain::kStart; i < states.size(); ++i) {
      if (states[i].is_final) continue;
      const double value = policy.Value(i, 0);
      if (policy.ShouldChange(i, left)) {
        if (!step.has_highest_changed() || value > step.highest_changed())
          step.set_highest_changed(value);
      } else if (!step.has_lowest_kept() || value < step.lowest_kept()) {
        step.set_lowest_kept(value);
      }
    }
  }
}

absl::StatusOr<v1::PetResponse> Advise(const PetPolicy& policy, AdviceInput& input, uint64_t seed,
                                       const Call& call) {
  const Scenario& scenario = input.scenario;
  const absl::StatusOr<OddsAnswer> one_try = ComputeOdds(
      scenario, {{FindTally("monster.alive")}, seed, OddsBudgetOf(call), call.cancelled});
  if (!one_try.ok()) return one_try.status();
  const bool exact = IsChainExact(scenario, policy.tries());
  const absl::StatusOr<PetOutlook> outlook =
      exact ? OutlookInChain(policy) : SampleOutlook(policy, scenario, seed, StepBudgetOf(call));
  if (!outlook.ok()) return outlook.status();

  v1::PetResponse response;
  response.set_change(policy.ShouldChange(PetChain::kStart, policy.tries()));
  response.set_exact(exact);
  WriteFigure(ChanceOf(one_try->tallies[0], one_try->trials, 0, 0),
              *response.mutable_first_try_death());
  WriteFigure(outlook->value, *response.mutable_expected_value());
  WriteFigure(outlook->loss, *response.mutable_loss());
  response.set_sampled_trials(outlook->trials);
  WriteForms(policy, *scenario.start.ruleset, response);
  WriteSteps(policy, response);
  AddAssumptions(policy, exact, input);
  Explain(Tallying(scenario), input.notes, response);
  WriteProvenance(*scenario.start.ruleset, seed,
                  exact && one_try->trials == 0 ? v1::ENGINE_UNSPECIFIED : v1::ENGINE_SCALAR,
                  *response.mutable_provenance());
  return response;
}

}  // namespace

absl::StatusOr<v1::PetResponse> Pet(const v1::PetRequest& request, const Call& call) {
  const Path at;
  Checker check = CheckRequest(request, call.limits);
  const Source source = ReadPetSource(request.source(), at("source"), check);
  const auto tries = static_cast<int>(check.Within<int64_t>(
      request.has_tries() ? request.tries() : kDefaultTries, 1, kMostTries, at("tries")));
  check.Limit(tries, at("tries"), "actions", call.limits.actions);
  if (!check.ok()) return check.status();
  absl::StatusOr<AdviceInput> input = ReadPet(request, call);
  if (!input.ok()) return input.status();
  const World& start = input->scenario.start;
  PetValues values = ReadValues(request, *start.ruleset, check);
  if (!check.ok()) return check.status();
  const absl::StatusOr<PetPolicy> policy =
      PetPolicy::Solve(start, source, std::move(values), tries, StepBudgetOf(call));
  if (!policy.ok()) return policy.status();
  return Advise(*policy, *input, request.seed(), call);
}

}  // namespace polyrules::api
