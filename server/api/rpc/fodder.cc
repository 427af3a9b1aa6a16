#include "core/analysis/plan/fodder.h"

#include "server/api/read/request.h"
#include "server/api/read/supplies.h"
#include "server/api/read/want.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/schema_enums.h"
#include "server/api/write/provenance.h"
#include "server/api/write/state.h"
#include "server/api/write/why_not.h"

namespace polyrules::api {
namespace {

constexpr double kDefaultChance = 0.9;
constexpr uint64_t kMostHopedFor = 100;

plan::Charges ReadFodderCharges(const v1::FodderRequest& request, AdviceInput& input,
                                Checker& check) {
  if (request.has_charges()) return plan::Charges(static_cast<int>(request.charges()));
  std::vector<PackSupplies::Wand> wands = FindSupplies(input).wands;
  std::erase_if(
      wands, [](const PackSupplies::Wand& wand) { return wand.charges == 0 || wand.is_too_risky; });
  if (!wands.empty()) return ChargesOf(wands, 0, input, check);
  const Range found = input.scenario.start.ruleset->items.wand_charges;
  input.notes.assumptions.push_back(absl::StrFormat(
      "There is one wand, with %d to %d charges as it is found.", found.low, found.high));
  return plan::Charges(found);
}

void WriteRank(const Ruleset& ruleset, const plan::FodderRank& rank, v1::FodderRow& out) {
  for (const ObjectId type : rank.types) out.add_names(NameOf(ruleset, type));
  if (rank.buc) out.set_buc(ToSchema(*rank.buc));
  out.set_enchantment(rank.enchantment);
  out.set_chance_each(rank.chance_each);
  out.set_needed(rank.needed);
  out.set_needed_is_least(rank.needed_is_least);
}

std::string WhyNoFodder(const WantedItems& wanted, const World& world) {
  if (std::string never = WhyNeverMade(wanted, *world.ruleset); !never.empty()) return never;
  const bool is_whole_class = wanted.type == ObjectId::kNone &&
                              wanted.species == SpeciesId::kNone && !wanted.least_charges &&
                              !wanted.least_enchantment;
  return is_whole_class
             ? "an item keeps its class and blessing, so what could become this already is"
             : WhyNotFromFodder(wanted, world);
}

void ExplainFodder(const WantedItems& wanted, const Ruleset& ruleset,
                   std::vector<std::string>& assumptions) {
  assumptions.emplace_back(
      "You can identify what each zap makes, and keep any treasure. Each unit is laid as a stack "
      "of its own, and fights with golems have no price.");
  if (ClassOf(wanted, ruleset) == ObjectClass::kWand)
    assumptions.emplace_back("A wand keeps its charges, so the fodder has as many as you want.");
  if (ruleset.items.changes_are_temporary)
    assumptions.emplace_back("There is a potion of restore ability for each one that you get.");
}

}  // namespace

absl::StatusOr<v1::FodderResponse> Fodder(const v1::FodderRequest& request, const Call& call) {
  const Path at;
  Checker check = CheckRequest(request, call.limits);
  check.Require(request.has_want(), at("want"), "is missing");
  check.Limit(request.charges(), at("charges"), "charges in a plan", plan::kMostCharges);
  check.Require(!request.has_charges() || request.charges() > 0, at("charges"),
                "must be at least 1");
  const double chance = request.has_chance() ? request.chance() : kDefaultChance;
  check.Require(
      chance > 0 && chance < 1, at("chance"),
      "%g is not above 0 and below 1, as 0.9 or 90%% is; no number of items makes it sure", chance);
  if (!check.ok()) return check.status();
  absl::StatusOr<AdviceInput> input =
      ReadAdviceInput(request.scenario(), request.inventory(), nullptr, call);
  if (!input.ok()) return input.status();
  const World& world = input->scenario.start;
  const Ruleset& ruleset = *world.ruleset;
  const NamedWant named = ReadWant(request.want(), ruleset, at("want"), check);
  if (named.want.cap != plan::kNoCap)
    check.Limit(named.want.cap, at("want"), "units to collect for", kMostHopedFor);
  const plan::Question question{.objective = {{named.want}},
                                .charges = ReadFodderCharges(request, *input, check),
                                .seed = request.seed(),
                                .steps = static_cast<int64_t>(call.limits.odds_steps),
                                .interrupt = call.cancelled};
  if (!check.ok()) return check.status();
  const auto ranks = plan::RankFodder(world, question, chance);
  if (!ranks.ok()) return ranks.status();

  v1::FodderResponse response;
  response.set_want(named.name);
  response.set_chance(chance);
  response.set_min_charges(question.charges.least());
  response.set_max_charges(question.charges.most());
  for (const plan::FodderRank& rank : *ranks) WriteRank(ruleset, rank, *response.add_rows());
  if (ranks->empty()) {
    response.set_why_not(WhyNoFodder(named.want.items, world));
  } else {
    ExplainFodder(named.want.items, ruleset, input->notes.assumptions);
  }
  const std::vector<Action> zap = {ZapPiles()};
  Explain({.world = world,
           .actions = zap,
           .unknowns = &input->scenario.unknowns,
           .is_fodder = [](ItemId) { return false; }},
          input->notes, response);
  WriteProvenance(ruleset, request.seed(), v1::ENGINE_SCALAR, *response.mutable_provenance());
  return response;
}

}  // namespace polyrules::api
