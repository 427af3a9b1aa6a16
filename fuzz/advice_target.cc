// Random requests to the advisers. The figures of a reply must agree with one another.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "fuzz/refusal.h"
#include "fuzz/targets.h"
#include "server/api/json/json.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/write/state.h"
#include "testing/build_world.h"
#include "testing/favourites.h"
#include "testing/input.h"

namespace polyrules::fuzz {
namespace {

constexpr double kRounding = 1e-7;

// Keeps the first claim that doesn't hold.
class Claims {
 public:
  void That(bool holds, const char* claim) {
    if (!holds && broken_.empty()) broken_ = claim;
  }
  void AtMost(double less, double more, const char* claim) {
    That(less <= more + kRounding * (1 + std::abs(more)), claim);
  }
  void Equal(double one, double other, const char* claim) {
    AtMost(one, other, claim);
    AtMost(other, one, claim);
  }
  void IsChance(double value, const char* claim) {
    AtMost(0, value, claim);
    AtMost(value, 1, claim);
  }
  void IsChance(const v1::Figure& figure, const char* claim) {
    That(figure.has_value(), claim);
    IsChance(figure.value(), claim);
    if (!figure.has_interval()) return;
    AtMost(figure.interval().low(), figure.value(), claim);
    AtMost(figure.value(), figure.interval().high(), claim);
  }
  // A sampled figure needn't agree with an exact one.
  void Implies(const v1::Figure& part, const v1::Figure& whole, const char* claim) {
    if (part.has_interval() == whole.has_interval()) AtMost(part.value(), whole.value(), claim);
  }

  const std::string& broken() const { return broken_; }

 private:
  std::string broken_;
};

void Check(const v1::FormsRequest& request, const v1::FormsResponse& reply, Claims& claims) {
  for (const v1::FormAdvice& form : reply.forms()) {
    if (!form.forbidden().empty()) continue;
    claims.IsChance(form.failure(), "failure is a chance");
    claims.IsChance(form.death_in_melee(), "death in melee is a chance");
    claims.AtMost(form.ends_at_once(), form.failure(), "ending at once is a failure");
    claims.AtMost(0, form.damage(), "damage isn't negative");
    claims.AtMost(form.damage(), reply.foe().hp() * form.moves(), "a round deals at most a kill");
    claims.That(form.armor_kept() <= reply.armor_worn(), "only armour that is worn is kept");
    for (const int feature : request.features())
      claims.That(std::ranges::count(form.features(), feature) > 0, "a form passes the filter");
  }
}

void CheckEquipment(const v1::RiskResponse& reply, Claims& claims) {
  for (const v1::EquipmentRisk& piece : reply.equipment()) {
    claims.Equal(piece.destroyed().value() + piece.dropped().value(), piece.lost().value(),
                 "a lost piece is destroyed or dropped");
    claims.IsChance(piece.lost().value() + piece.removed().value() + piece.merged().value(),
                    "a piece has one fate");
    claims.Implies(piece.destroyed(), reply.any_destroyed(), "any piece includes each");
    claims.Implies(piece.lost(), reply.any_lost(), "any piece includes each");
    double survives = piece.destroyed().value();
    for (const v1::EquipmentChange& change : piece.changes()) survives += change.chance().value();
    claims.IsChance(survives, "what is destroyed doesn't come back");
  }
}

void Check(const v1::RiskRequest& request, const v1::RiskResponse& reply, Claims& claims) {
  for (const v1::Figure* const figure :
       {&reply.death(), &reply.stoning(), &reply.new_form(), &reply.level_lost(), &reply.no_hands(),
        &reply.cannot_wield(), &reply.burdened(), &reply.overloaded(), &reply.any_destroyed(),
        &reply.any_lost(), &reply.blind(), &reply.slowed(), &reply.unhorsed(),
        &reply.worse_armored(), &reply.refused(), &reply.weak(), &reply.fainting(),
        &reply.starved(), &reply.choice_of_form()}) {
    claims.IsChance(*figure, "a risk is a chance");
  }
  claims.Implies(reply.overloaded(), reply.burdened(), "the overloaded are burdened");
  claims.Implies(reply.fainting(), reply.weak(), "the fainting are weak");
  double forms = 0;
  for (const v1::FormChance& form : reply.forms()) forms += form.chance().value();
  claims.Equal(forms, reply.new_form().value(), "the forms add up to a new form");
  double refusals = 0;
  for (const v1::RefusalChance& refusal : reply.refusals()) refusals += refusal.chance().value();
  claims.Equal(refusals, reply.refused().value(), "the reasons add up to a refusal");
  claims.IsChance(forms + refusals, "a refused hero gets no form");
  claims.IsChance(forms + reply.death().value(), "a dead hero gets no form");
  claims.That(reply.has_energy() == request.youpoly(), "only the command has a cost");
  for (const v1::Cost* const cost : {&reply.energy(), &reply.nutrition()}) {
    claims.That(cost->least() >= 0, "a cost isn't a gain");
    claims.AtMost(cost->least(), cost->expected().value(), "a mean cost is within its bounds");
    claims.AtMost(cost->expected().value(), cost->most(), "a mean cost is within its bounds");
  }
  CheckEquipment(reply, claims);
}

void CheckSteps(const v1::PetResponse& reply, Claims& claims) {
  for (const v1::StoppingStep& step : reply.steps()) {
    claims.AtMost(reply.forms(0).value(), step.expected_value(),
                  "the rule is no worse than keeping");
    for (int i = 0; i < reply.forms_size(); ++i) {
      const v1::PetForm& form = reply.forms(i);
      if (form.final()) continue;
      const bool changes =
          form.has_change_with_tries() && form.change_with_tries() <= step.tries_left();
      const bool is_above = step.has_keep_from() && form.value() >= step.keep_from();
      const bool is_exception = std::ranges::binary_search(
          is_above ? step.also_changed() : step.also_kept(), static_cast<uint32_t>(i));
      claims.That(changes == (is_above == is_exception), "the short rule is the whole rule");
    }
  }
}

void Check(const v1::PetRequest& request, const v1::PetResponse& reply, Claims& claims) {
  claims.IsChance(reply.first_try_death(), "death is a chance");
  claims.IsChance(reply.loss(), "loss is a chance");
  claims.That(reply.steps_size() == static_cast<int>(request.tries()), "each try has a step");
  claims.That(reply.change() == reply.forms(0).has_change_with_tries(), "advice follows the rule");
  CheckSteps(reply, claims);
  double gear_cost = 0;
  for (const v1::PetGear& piece : reply.gear()) {
    claims.IsChance(piece.first_try_destroyed().value() + piece.first_try_dropped().value(),
                    "a try gives gear one fate");
    claims.IsChance(piece.destroyed().value() + piece.dropped().value(), "gear has one fate");
    gear_cost += piece.value() * piece.destroyed().value();
    if (reply.change() && reply.exact())
      claims.Implies(piece.first_try_destroyed(), piece.destroyed(), "the rule makes a first try");
  }
  claims.Equal(gear_cost, reply.gear_cost().value(), "the gear's cost is that of its pieces");
  double first = 0;
  double ends = reply.loss().value();
  double value = reply.loss().value() * request.loss_value();
  for (const v1::PetForm& form : reply.forms()) {
    first += form.first_try();
    ends += form.in_the_end();
    value += form.in_the_end() * form.value();
    if (reply.has_whistle() && !reply.whistle() && !form.moves())
      claims.That(form.final() && !form.has_change_with_tries(), "what can't move stays");
  }
  claims.IsChance(first, "one try gives one form");
  if (!reply.exact()) return;
  claims.Equal(ends, 1, "the ends add up to 1");
  claims.Equal(value, reply.expected_value().value(), "the value is the mean of the ends");
  claims.AtMost(reply.forms(0).value() + gear_cost, value, "the rule pays for the gear");
}

template <typename Request, typename Response>
absl::Status Consult(absl::StatusOr<Response> (*adviser)(const Request&, const api::Call&),
                     const Request& request, uint32_t steps) {
  const api::Limits limits = {.odds_steps = steps};
  const absl::StatusOr<Response> reply = adviser(request, {limits});
  if (!reply.ok()) return CheckRefusal(reply.status());
  Claims claims;
  Check(request, *reply, claims);
  if (claims.broken().empty()) return absl::OkStatus();
  return absl::InternalError("it isn't so that " + claims.broken() + "\n" +
                             api::WriteJson(request));
}

std::string AnySpeciesName(const Ruleset& ruleset, Input& input) {
  return ruleset[Favourites::Of(ruleset).AnySpecies(input)].unique_name;
}

absl::Status ConsultForms(const v1::Scenario& scenario, const Ruleset& ruleset, Input& input) {
  v1::FormsRequest request;
  *request.mutable_scenario() = scenario;
  if (input.OneIn(3)) request.set_foe(AnySpeciesName(ruleset, input));
  // A whole list costs as much as hundreds of single forms.
  if (input.OneIn(20)) {
    request.add_features(static_cast<v1::FormFeature>(input.Between(1, v1::FormFeature_MAX)));
    request.set_order(input.UpTo(v1::FormOrder_MAX));
  } else {
    request.set_name(AnySpeciesName(ruleset, input));
  }
  return Consult(api::Forms, request, 2'000'000);
}

absl::Status ConsultRisk(const v1::Scenario& scenario, const Ruleset& ruleset, Input& input) {
  v1::RiskRequest request;
  *request.mutable_scenario() = scenario;
  request.set_youpoly(ruleset.hero.has_youpoly && input.OneIn(2));
  if (!request.youpoly())
    request.set_source(static_cast<v1::Source>(input.Between(1, v1::SOURCE_ATTACK)));
  if (request.source() == v1::SOURCE_POTION) request.set_buc(input.UpTo(v1::BUC_CURSED));
  if (input.OneIn(2)) request.add_answers(AnySpeciesName(ruleset, input));
  if (input.OneIn(8)) request.add_answers(input.Pick({"*", "D", "\x1b", "nothing at all"}));
  request.set_decline(input.OneIn(8));
  return Consult(api::Risk, request, input.Pick({20'000, 400'000}));
}

absl::Status ConsultPet(const v1::Scenario& scenario, const Ruleset& ruleset, Input& input) {
  v1::PetRequest request;
  *request.mutable_scenario() = scenario;
  if (!scenario.has_monster())
    request.mutable_scenario()->mutable_monster()->set_species(AnySpeciesName(ruleset, input));
  request.set_source(input.Pick({v1::SOURCE_WAND, v1::SOURCE_SPELL, v1::SOURCE_TRAP}));
  request.set_tries(input.Between(1, 4));
  request.set_loss_value(input.Pick({0, 0, -20, 30}));
  if (input.OneIn(3)) request.set_whistle(input.OneIn(2));
  if (input.OneIn(4)) request.set_other_gear_value(input.Pick({0, 1, 100}));
  if (input.OneIn(4)) request.set_other_value(input.Between(-1, 1));
  if (input.OneIn(3)) {
    v1::SpeciesValue& entry = *request.add_values();
    entry.set_species(AnySpeciesName(ruleset, input));
    entry.set_value(input.Between(-50, 50));
  }
  return Consult(api::Pet, request, 1'000'000);
}

}  // namespace

absl::Status FuzzAdvice(std::string_view bytes) {
  Input input(bytes);
  // A pet's chain is by far the dearest, so it comes up least.
  const auto consult =
      input.Pick({ConsultForms, ConsultForms, ConsultRisk, ConsultRisk, ConsultRisk, ConsultPet});
  const World world = BuildWorld(input);
  v1::Scenario scenario;
  api::WriteWorld(world, scenario);
  return consult(scenario, *world.ruleset, input);
}

}  // namespace polyrules::fuzz
