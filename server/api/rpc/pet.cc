#include "server/api/read/pet.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/advice/first_try.h"
#include "core/analysis/advice/pet_gear.h"
#include "core/analysis/advice/pet_uses.h"
#include "core/analysis/advice/short_rule.h"
#include "server/api/rpc/budgets.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/schema_enums.h"
#include "server/api/write/advice.h"
#include "server/api/write/provenance.h"

namespace polyrules::api {
namespace {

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
  if (policy.source() == Source::kTrap) {
    assumptions.emplace_back(
        "A try is a time that the trap goes off, however often the pet avoids it first.");
  }
  if (!exact) {
    assumptions.emplace_back(
        "The rule and each form's chances take one amount of hit points for each form, one "
        "possibility for what is unknown, and no spare armour but what is listed as gear.");
  }
}

// The pet as it is now, and then the chain's other states from the most valuable.
std::vector<uint32_t> StatesInOrder(const PetPolicy& policy, const Ruleset& ruleset) {
  const std::span<const PetChain::State> states = policy.chain().states();
  std::vector<uint32_t> order(states.size() - PetChain::kStart);
  std::iota(order.begin(), order.end(), PetChain::kStart);
  std::ranges::stable_sort(order.begin() + 1, order.end(), {}, [&](uint32_t i) {
    return std::tuple(-policy.Value(i, 0), Fold(ruleset[states[i].pet.species].unique_name));
  });
  return order;
}

void WriteForms(const PetPolicy& policy, const AdviceInput& input, std::span<const uint32_t> order,
                v1::PetResponse& out) {
  const Ruleset& ruleset = *input.scenario.start.ruleset;
  const std::span<const PetChain::State> states = policy.chain().states();
  const std::vector<double> ends = policy.Follow().ends;
  std::vector<double> first(states.size());
  for (const PetChain::Step& step : states[PetChain::kStart].steps) first[step.to] = step.chance;
  absl::flat_hash_map<std::pair<ItemId, ObjectId>, std::string> names;
  for (const uint32_t i : order) {
    const Monster& pet = states[i].pet;
    v1::PetForm& form = *out.add_forms();
    form.set_name(ruleset[pet.species].unique_name);
    if (pet.IsShifter()) form.set_true_species(ruleset[pet.true_species].unique_name);
    form.set_level(pet.level);
    form.set_temporary(pet.turns_left > 0);
    for (const Item& item : states[i].belongings) {
      const auto [name, is_new] = names.try_emplace({item.id, item.type});
      if (is_new) name->second = NameOfGear(input, item);
      form.add_belongings(name->second);
    }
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

void WriteSteps(const PetPolicy& policy, std::span<const uint32_t> order, v1::PetResponse& out) {
  const std::span<const PetChain::State> states = policy.chain().states();
  std::vector<uint32_t> places(states.size());
  for (uint32_t place = 0; place < order.size(); ++place) places[order[place]] = place;
  const auto write_places = [&](const std::vector<uint32_t>& exceptions, auto& field) {
    for (const uint32_t state : exceptions) field.Add(places[state]);
    std::sort(field.begin(), field.end());
  };
  for (int left = policy.tries(); left > 0; --left) {
    v1::StoppingStep& step = *out.add_steps();
    step.set_tries_left(left);
    step.set_expected_value(policy.Value(PetChain::kStart, left) +
                            policy.GearCost(PetChain::kStart, left));
    const ShortRule rule = RuleInShort(policy, left);
    if (rule.keep_from) step.set_keep_from(*rule.keep_from);
    write_places(rule.also_kept, *step.mutable_also_kept());
    write_places(rule.also_changed, *step.mutable_also_changed());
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

void WriteGear(const PetPolicy& policy, const AdviceInput& input, const FirstTry& first,
               const PetOutlook& outlook, v1::PetResponse& out) {
  const World& start = input.scenario.start;
  const std::vector<size_t> gear = GearOfPet(start);
  for (size_t i = 0; i < gear.size(); ++i) {
    const Item& item = start.monster_items[gear[i]];
    v1::PetGear& piece = *out.add_gear();
    piece.mutable_equipment()->set_item(WordsForGear(input, item));
    if (item.slot != Slot::kNone) piece.mutable_equipment()->set_slot(ToSchema(item.slot));
    piece.set_value(policy.values().OfGear(item.id));
    WriteFigure(first.gear[i].destroyed, *piece.mutable_first_try_destroyed());
    WriteFigure(first.gear[i].dropped, *piece.mutable_first_try_dropped());
    WriteFigure(outlook.gear[i].destroyed, *piece.mutable_destroyed());
    WriteFigure(outlook.gear[i].dropped, *piece.mutable_dropped());
  }
  WriteFigure(outlook.gear_cost, *out.mutable_gear_cost());
}

absl::StatusOr<v1::PetResponse> Advise(const PetPolicy& policy, PetProblem& problem, uint64_t seed,
                                       const Call& call) {
  AdviceInput& input = problem.input;
  const Scenario& scenario = input.scenario;
  const absl::StatusOr<FirstTry> one_try =
      AssessFirstTry(policy.chain(), scenario, {{}, seed, OddsBudgetOf(call), call.cancelled});
  if (!one_try.ok()) return one_try.status();
  const bool exact = IsChainExact(scenario, policy.tries());
  const absl::StatusOr<PetOutlook> outlook =
      exact ? OutlookInChain(policy) : SampleOutlook(policy, scenario, seed, StepBudgetOf(call));
  if (!outlook.ok()) return outlook.status();

  v1::PetResponse response;
  response.set_change(policy.ShouldChange(PetChain::kStart, policy.tries()));
  response.set_exact(exact);
  WriteFigure(one_try->death, *response.mutable_first_try_death());
  WriteFigure(outlook->value, *response.mutable_expected_value());
  WriteFigure(outlook->loss, *response.mutable_loss());
  response.set_sampled_trials(outlook->trials);
  if (policy.source() == Source::kTrap)
    response.set_whistle(problem.approach == Approach::kWhistled);
  const std::vector<uint32_t> order = StatesInOrder(policy, *scenario.start.ruleset);
  WriteForms(policy, input, order, response);
  WriteSteps(policy, order, response);
  WriteGear(policy, input, *one_try, *outlook, response);
  AddAssumptions(policy, exact, input);
  Explain(Tallying(scenario), input.notes, response);
  WriteProvenance(*scenario.start.ruleset, seed,
                  exact && one_try->trials == 0 ? v1::ENGINE_UNSPECIFIED : v1::ENGINE_SCALAR,
                  *response.mutable_provenance());
  return response;
}

}  // namespace

absl::StatusOr<v1::PetResponse> Pet(const v1::PetRequest& request, const Call& call) {
  absl::StatusOr<PetProblem> problem = ReadPet(request, call);
  if (!problem.ok()) return problem.status();
  const absl::StatusOr<PetPolicy> policy =
      PetPolicy::Solve(problem->input.scenario.start, problem->source, problem->values,
                       problem->tries, StepBudgetOf(call), problem->approach);
  if (!policy.ok()) return policy.status();
  return Advise(*policy, *problem, request.seed(), call);
}

}  // namespace polyrules::api
