// Choosing a Doppelganger's form for each of some foes. The adviser on forms is the judge.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/error_details.h"
#include "server/api/rpc/rpcs.h"
#include "server/report/describe.h"
#include "server/report/figures.h"
#include "server/trainer/drill.h"
#include "server/trainer/form_deal.h"
#include "server/trainer/pack.h"
#include "server/trainer/story.h"

namespace polyrules::trainer {
namespace {

constexpr uint32_t kFoes = 5;
constexpr int kChoices = 5;
constexpr double kPriceOfDeath = 100;
// Otherwise the best form would hardly be worth having.
constexpr double kLeastPoints = 3;

v1::FormWorth WorthOf(const v1::FormAdvice& form) {
  v1::FormWorth worth;
  worth.set_name(form.name());
  worth.set_success(1 - form.failure());
  worth.set_damage(form.damage());
  worth.set_death(worth.success() * form.death_in_melee());
  worth.set_points(worth.success() * worth.damage() - kPriceOfDeath * worth.death());
  return worth;
}

bool IsDoomed(const v1::Hero& hero) {
  return hero.dead() || std::ranges::any_of(hero.countdowns(), [](const v1::Countdown& countdown) {
           return countdown.affliction() == v1::AFFLICTION_STONING ||
                  countdown.affliction() == v1::AFFLICTION_SLIMING;
         });
}

class FormDrill final : public Drill {
 public:
  FormDrill(const Ruleset& ruleset, uint64_t seed, const api::Call& call)
      : ruleset_(ruleset), seed_(seed), call_(call) {
    Dice dice = DealingDice(seed);
    start_ = RandomDoppelganger(ruleset, dice);
  }

  bool is_over() const override { return round_ > kFoes; }
  double par() const override { return par_; }
  double points() const override { return points_; }

  absl::Status NextRound() {
    ++round_;
    Dice dice = DealingDice(seed_, round_);
    while (!is_over()) {
      if (absl::Status dealt = DealRound(dice); !dealt.ok()) return dealt;
      if (WorthOf(forms_.front()).points() >= kLeastPoints) break;
    }
    return absl::OkStatus();
  }

  v1::DrillQuestion Question() const override {
    v1::DrillQuestion question;
    question.set_round(round_);
    question.set_rounds(kFoes);
    question.add_task(
        "Choose the form to attempt with #youpoly. It scores the damage that it deals this foe in "
        "a turn, or nothing if you end up in another body.");
    question.add_task(
        absl::StrFormat("Dying of your own attack costs %g. The foe's blows don't "
                        "count, and you meet each foe in your natural body.",
                        kPriceOfDeath));
    *question.mutable_scenario() = WithFoe(start_);
    for (v1::DrillStack& stack : ListPack(ruleset_, start_.hero()))
      *question.add_pack() = std::move(stack);
    *question.mutable_foe() = foe_;
    for (const v1::FormAdvice& form : forms_) WriteChoice(form, *question.add_choices());
    std::ranges::sort(question.mutable_choices()->pointer_begin(),
                      question.mutable_choices()->pointer_end(), {},
                      [](const v1::FormChoice* choice) { return Fold(choice->name()); });
    return question;
  }

  absl::Status Assess(const std::string* answer) override {
    if (answer == nullptr) return absl::OkStatus();
    const auto chosen = std::ranges::find(
        forms_, Fold(*answer), [](const v1::FormAdvice& form) { return Fold(form.name()); });
    if (chosen == forms_.end()) {
      const auto name = [](std::string* out, const v1::FormChoice& it) { *out += it.name(); };
      return InvalidField("answer", absl::StrCat(Quote(*answer), " is none of the choices: ",
                                                 absl::StrJoin(Question().choices(), ", ", name)));
    }
    chosen_ = *chosen;
    return absl::OkStatus();
  }

  absl::Status Play(v1::GradedAnswer& grade) override {
    for (const v1::FormAdvice& form : forms_) *grade.add_forms() = WorthOf(form);
    const v1::FormWorth& best = grade.forms(0);
    grade.set_best_answer(best.name());
    grade.set_regret(best.points() - WorthOf(chosen_).points());
    GiveReasons(chosen_, best, grade);
    const absl::StatusOr<double> won = Fight(chosen_, grade);
    if (!won.ok()) return won.status();
    par_ += best.points();
    points_ += *won;
    return NextRound();
  }

  std::vector<std::string> Assumptions() const override {
    return {"Every attribute is 14, Luck is 0 and every skill is Basic.",
            "A turn's damage is that of one round, up to the foe's hit points, times the form's "
            "mean moves a turn."};
  }

 private:
  bool HasEaten(const std::string& species) const {
    return std::ranges::count(start_.hero().eaten(), species) > 0;
  }

  v1::Scenario WithFoe(v1::Scenario scenario) const {
    v1::Monster& monster = *scenario.mutable_monster();
    monster.set_species(foe_.species());
    monster.set_level(foe_.level());
    monster.set_max_hp(foe_.hp());
    return scenario;
  }

  absl::Status DealRound(Dice& dice) {
    v1::FormsRequest request;
    *request.mutable_scenario() = start_;
    request.set_foe(RandomFoe(ruleset_, start_.hero(), dice).unique_name);
    forms_.clear();
    for (const Species* form : RandomForms(ruleset_, start_.hero(), kChoices, dice)) {
      request.set_name(form->unique_name);
      const absl::StatusOr<v1::FormsResponse> rated = api::Forms(request, call_);
      if (!rated.ok()) return rated.status();
      foe_ = rated->foe();
      if (rated->forms(0).forbidden().empty()) forms_.push_back(rated->forms(0));
    }
    std::ranges::stable_sort(forms_, std::greater(),
                             [](const v1::FormAdvice& form) { return WorthOf(form).points(); });
    return absl::OkStatus();
  }

  void WriteChoice(const v1::FormAdvice& form, v1::FormChoice& choice) const {
    const SpeciesId id = ruleset_.species_names.Find(form.name()).value_or(SpeciesId::kNone);
    choice.set_name(form.name());
    choice.set_symbol(std::string(1, ruleset_[id].symbol));
    choice.set_level(form.level());
    choice.set_speed(form.speed());
    choice.set_attacks(report::Attacks(form));
    choice.set_eaten(HasEaten(form.name()));
    choice.set_cost(form.cost());
    choice.set_wields(std::ranges::count(form.features(), v1::FORM_FEATURE_WIELDS) > 0);
  }

  void GiveReasons(const v1::FormAdvice& form, const v1::FormWorth& best,
                   v1::GradedAnswer& grade) const {
    if (grade.regret() == 0) return grade.add_reasons("no choice expects more");
    using report::Percentage;
    const v1::FormWorth worth = WorthOf(form);
    const std::string other = report::TheMonster(best.name());
    const bool is_out_of_reach = form.level() > start_.hero().level() && !HasEaten(form.name());
    // Each with the points that it accounts for. They add up to the regret.
    std::vector<std::pair<double, std::string>> reasons = {
        {kPriceOfDeath * (worth.death() - best.death()),
         absl::StrCat("in that form, striking ", report::TheMonster(foe_.species()),
                      " kills you with a chance of ", Percentage(form.death_in_melee()))},
        {(best.success() - worth.success()) * worth.damage(),
         absl::StrCat(
             is_out_of_reach ? "it is above your level and you haven't eaten one, so " : "",
             "you get it with a chance of ", Percentage(worth.success()), ", and ", other, " with ",
             Percentage(best.success()))},
        {(best.damage() - worth.damage()) * best.success(),
         absl::StrFormat("it deals this foe %.1f a turn, and %s %.1f", worth.damage(), other,
                         best.damage())}};
    std::ranges::sort(reasons, std::greater());
    for (const auto& [points, reason] : reasons) {
      if (points > 0) grade.add_reasons(reason);
    }
  }

  absl::StatusOr<v1::Scenario> Act(const std::string& title, const v1::Scenario& start,
                                   const v1::Action& action, v1::GradedAnswer& grade) {
    v1::ApplyRequest request;
    *request.mutable_scenario() = start;
    *request.mutable_scenario()->add_actions() = action;
    request.set_seed(seed_);
    request.set_trial(2 * round_ + (action.has_strike() ? 1 : 0));
    const absl::StatusOr<v1::ApplyResponse> trial = api::Apply(request, call_);
    if (!trial.ok()) return trial.status();
    AddToStory(title, start, *trial, grade);
    return trial->end_state();
  }

  // Returns the points.
  absl::StatusOr<double> Fight(const v1::FormAdvice& form, v1::GradedAnswer& grade) {
    v1::Action action;
    action.mutable_youpoly()->add_answers(form.name());
    const absl::StatusOr<v1::Scenario> changed = Act("#youpoly", WithFoe(start_), action, grade);
    if (!changed.ok()) return changed.status();
    if (changed->hero().form().species() != form.name()) {
      AddToStory("The attempt failed, so it scores 0.", grade);
      return 0;
    }
    action.mutable_strike();
    const absl::StatusOr<v1::Scenario> fought = Act("The first round", *changed, action, grade);
    if (!fought.ok()) return fought.status();
    const v1::Monster& foe = fought->monster();
    const int damage = foe_.hp() - (foe.condition() > v1::CONDITION_ALIVE ? 0 : foe.hp());
    const bool is_doomed = IsDoomed(fought->hero());
    AddToStory(
        absl::StrFormat("%d damage, at %.2f moves a turn, scores %.2f%s.", damage, form.moves(),
                        damage * form.moves(),
                        is_doomed ? absl::StrFormat(", less %g for dying", kPriceOfDeath) : ""),
        grade);
    return damage * form.moves() - (is_doomed ? kPriceOfDeath : 0);
  }

  const Ruleset& ruleset_;
  const uint64_t seed_;
  const api::Call& call_;
  v1::Scenario start_;
  uint32_t round_ = 0;
  v1::Foe foe_;
  std::vector<v1::FormAdvice> forms_;  // On offer, the best first.
  v1::FormAdvice chosen_;
  double par_ = 0;
  double points_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Drill>> DealForms(const Ruleset& ruleset, uint64_t seed,
                                                 const api::Call& call) {
  auto drill = std::make_unique<FormDrill>(ruleset, seed, call);
  if (absl::Status dealt = drill->NextRound(); !dealt.ok()) return dealt;
  return drill;
}

}  // namespace polyrules::trainer
