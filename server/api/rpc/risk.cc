#include "core/analysis/advice/risk.h"

#include <algorithm>
#include <variant>

#include "core/analysis/advice/forms.h"
#include "server/api/read/request.h"
#include "server/api/rpc/budgets.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/schema_enums.h"
#include "server/api/write/advice.h"
#include "server/api/write/form.h"
#include "server/api/write/provenance.h"

namespace polyrules::api {
namespace {

v1::Action ActionOf(const v1::RiskRequest& request, Checker& check) {
  const Path at;
  v1::Action action;
  const auto reply = [&](auto& kind) {
    *kind.mutable_answers() = request.answers();
    kind.set_decline(request.decline());
  };
  if (request.youpoly()) {
    check.Require(request.source() == v1::SOURCE_UNSPECIFIED, at("source"),
                  "can't be given with youpoly");
    check.Require(request.buc() == v1::BUC_UNSPECIFIED, at("buc"),
                  "applies only to a quaffed potion");
    reply(*action.mutable_youpoly());
    action.mutable_youpoly()->set_decline_dragon(request.decline_dragon());
  } else {
    check.Require(request.source() != v1::SOURCE_UNSPECIFIED, at("source"), "is missing");
    check.Require(!request.decline_dragon(), at("decline_dragon"), "applies only to youpoly");
    v1::PolymorphSelf& self = *action.mutable_polymorph_self();
    self.set_source(request.source());
    self.set_buc(request.buc());
    reply(self);
  }
  return action;
}

bool NamesForm(const Answer& answer, const Ruleset& ruleset) {
  return answer.kind == Answer::Kind::kSpecies ||
         (answer.kind == Answer::Kind::kClass &&
          std::ranges::count(ruleset.species, answer.symbol, &Species::symbol) > 0);
}

const Replies& RepliesOf(const Scenario& scenario) {
  const Action& action = scenario.actions[0];
  const auto* const youpoly = std::get_if<Youpoly>(&action);
  return youpoly != nullptr ? youpoly->replies : std::get<PolymorphSelf>(action).replies;
}

// A game reads only the start of "gnome kng", and takes "master mind flyer" for a monk's rank.
bool IsSlipForLongerName(const std::string& typed, const Answer& answer, const Ruleset& ruleset) {
  if (answer.kind != Answer::Kind::kSpecies || ruleset.species_names.Find(typed)) return false;
  const auto spaces = [](std::string_view text) { return std::ranges::count(text, ' '); };
  const auto first_word = [](std::string_view text) {
    return Fold(text.substr(0, text.find(' ')));
  };
  return std::ranges::any_of(ruleset.species_names.names(), [&](std::string_view name) {
    return spaces(name) > spaces(ruleset[answer.species].name) &&
           first_word(name) == first_word(typed) && IsMisspelling(typed, name) &&
           ruleset.species_names.Find(std::string(name)) != answer.species;
  });
}

// A game would take a slip of the pen for no choice, and the figures would hide that. Says whether
// any answer names a form.
bool CheckAnswers(const v1::RiskRequest& request, const Scenario& scenario, Checker& check) {
  const Ruleset& ruleset = *scenario.start.ruleset;
  const Replies& replies = RepliesOf(scenario);
  const Path at;
  bool any_names = false;
  for (int i = 0; i < request.answers_size() && check.ok(); ++i) {
    const std::string& typed = request.answers(i);
    const bool names = NamesForm(replies.answers[i], ruleset) &&
                       !IsSlipForLongerName(typed, replies.answers[i], ruleset);
    // Where a prompt doesn't know these words, they leave the form to chance all the same.
    const bool is_no_choice =
        Fold(typed) == "*" || Fold(typed) == "random" || typed.starts_with('\x1b');
    if (!names && !is_no_choice) {
      check.Fail(at("answers", i), "%s names no form in %s%s", Quote(typed), ruleset.name,
                 DidYouMean(typed, ruleset.species_names.names()));
    }
    any_names |= names;
  }
  return any_names;
}

absl::Status WriteForbiddenAnswers(const AdviceInput& input, const Call& call,
                                   v1::RiskResponse& out) {
  FormQuestion question;
  for (const Answer& answer : RepliesOf(input.scenario).answers) {
    if (answer.kind == Answer::Kind::kSpecies &&
        std::ranges::count(question.species, answer.species) == 0)
      question.species.push_back(answer.species);
  }
  if (question.species.empty()) return absl::OkStatus();
  const World start = PlainStart(input.scenario);
  question.foe = TypicalFoe(start);
  const absl::StatusOr<FormSurvey> survey = SurveyForms(start, question, StepBudgetOf(call));
  // Under a low budget the figures are sampled, and stand without this.
  if (!survey.ok()) return absl::IsCancelled(survey.status()) ? survey.status() : absl::OkStatus();
  for (const FormFacts& facts : survey->forms) {
    if (facts.ban == Ban::kNone) continue;
    const v1::FormAdvice form = WriteFormAdvice(facts, input);
    v1::ForbiddenAnswer& answer = *out.add_forbidden_answers();
    answer.set_name(form.name());
    answer.set_forbidden(form.forbidden());
  }
  return absl::OkStatus();
}

void WriteCost(const CommandCost& cost, v1::Cost& out) {
  WriteFigure(cost.expected, *out.mutable_expected());
  out.set_least(cost.least);
  out.set_most(cost.most);
}

void WriteAttempt(const HeroRisk& risk, bool has_costs, v1::RiskResponse& out) {
  WriteFigure(risk.refused, *out.mutable_refused());
  for (const auto& [reason, chance] : risk.refusals) {
    v1::RefusalChance& refusal = *out.add_refusals();
    refusal.set_reason(ToSchema(reason));
    WriteFigure(chance, *refusal.mutable_chance());
  }
  WriteFigure(risk.choice_of_form, *out.mutable_choice_of_form());
  WriteFigure(risk.weak, *out.mutable_weak());
  WriteFigure(risk.fainting, *out.mutable_fainting());
  WriteFigure(risk.starved, *out.mutable_starved());
  if (!has_costs) return;
  WriteCost(risk.energy, *out.mutable_energy());
  WriteCost(risk.nutrition, *out.mutable_nutrition());
}

void WriteRisk(const HeroRisk& risk, const AdviceInput& input, v1::RiskResponse& out) {
  WriteFigure(risk.death, *out.mutable_death());
  WriteFigure(risk.stoning, *out.mutable_stoning());
  WriteFigure(risk.new_form, *out.mutable_new_form());
  WriteFigure(risk.level_lost, *out.mutable_level_lost());
  WriteFigure(risk.no_hands, *out.mutable_no_hands());
  WriteFigure(risk.cannot_wield, *out.mutable_cannot_wield());
  WriteFigure(risk.burdened, *out.mutable_burdened());
  WriteFigure(risk.overloaded, *out.mutable_overloaded());
  WriteFigure(risk.any_destroyed, *out.mutable_any_destroyed());
  WriteFigure(risk.any_lost, *out.mutable_any_lost());
  WriteFigure(risk.blind, *out.mutable_blind());
  WriteFigure(risk.slowed, *out.mutable_slowed());
  WriteFigure(risk.unhorsed, *out.mutable_unhorsed());
  WriteFigure(risk.worse_armored, *out.mutable_worse_armored());
  for (const auto& [species, chance] : risk.forms) {
    v1::FormChance& form = *out.add_forms();
    form.set_name((*input.scenario.start.ruleset)[species].unique_name);
    WriteFigure(chance, *form.mutable_chance());
  }
  for (const EquipmentRisk& piece : risk.equipment) {
    v1::EquipmentRisk& written = *out.add_equipment();
    WriteEquipment(input, piece.index, *written.mutable_equipment());
    WriteFigure(piece.destroyed, *written.mutable_destroyed());
    WriteFigure(piece.dropped, *written.mutable_dropped());
    WriteFigure(piece.removed, *written.mutable_removed());
    WriteFigure(piece.merged, *written.mutable_merged());
    WriteFigure(piece.lost, *written.mutable_lost());
    for (const auto& [type, chance] : piece.changes) {
      v1::EquipmentChange& change = *written.add_changes();
      change.set_name(std::string((*input.scenario.start.ruleset)[type].name));
      WriteFigure(chance, *change.mutable_chance());
    }
  }
  out.set_sampled_trials(risk.trials);
}

}  // namespace

absl::StatusOr<v1::RiskResponse> Risk(const v1::RiskRequest& request, const Call& call) {
  Checker check = CheckRequest(request, call.limits);
  if (!check.ok()) return check.status();
  const v1::Action action = ActionOf(request, check);
  if (!check.ok()) return check.status();
  absl::StatusOr<AdviceInput> input =
      ReadAdviceInput(request.scenario(), request.inventory(), &action, call);
  if (!input.ok()) return input.status();
  const bool form_is_named = CheckAnswers(request, input->scenario, check);
  if (!check.ok()) return check.status();
  const absl::StatusOr<HeroRisk> risk =
      AssessRisk(input->scenario, {{}, request.seed(), OddsBudgetOf(call), call.cancelled});
  if (!risk.ok()) return risk.status();

  v1::RiskResponse response;
  WriteRisk(*risk, *input, response);
  WriteAttempt(*risk, request.youpoly(), response);
  response.set_form_is_named(form_is_named);
  if (absl::Status status = WriteForbiddenAnswers(*input, call, response); !status.ok())
    return status;
  Explain(Tallying(input->scenario), input->notes, response);
  WriteProvenance(*input->scenario.start.ruleset, request.seed(),
                  risk->trials > 0 ? v1::ENGINE_SCALAR : v1::ENGINE_UNSPECIFIED,
                  *response.mutable_provenance());
  return response;
}

}  // namespace polyrules::api
