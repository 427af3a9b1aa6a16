// Laying out a pack for each zap. The planner is the judge.

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "core/analysis/plan/review.h"
#include "core/error_details.h"
#include "server/api/read/plan.h"
#include "server/api/rpc/rpcs.h"
#include "server/report/figures.h"
#include "server/trainer/drill.h"
#include "server/trainer/pack.h"
#include "server/trainer/polypile_deal.h"
#include "server/trainer/story.h"

namespace polyrules::trainer {
namespace {

constexpr char kStop[] = "stop";
constexpr int kMostDeals = 20;
constexpr double kLeastPar = 3;

using Piles = google::protobuf::RepeatedPtrField<v1::PlannedPile>;

double NetValue(const v1::PlanResponse& plan) { return plan.expected_value() - plan.golem_cost(); }

std::string AsAnswer(const Piles& piles) {
  if (piles.empty()) return kStop;
  return absl::StrJoin(piles, "; ", [](std::string* out, const v1::PlannedPile& pile) {
    for (const v1::Portion& portion : pile.portions()) {
      if (&portion != &pile.portions(0)) *out += portion.merges() ? "+" : " ";
      if (portion.units() < portion.stack_units()) absl::StrAppend(out, portion.units());
      *out += portion.letter();
    }
  });
}

// Moves the portions from the pack to the floor.
void LayOut(std::span<const plan::OwnPortion> portions, v1::Scenario& scenario) {
  auto& carried = *scenario.mutable_hero()->mutable_carried();
  const plan::OwnPortion* last = nullptr;
  for (const plan::OwnPortion& portion : portions) {
    if (last == nullptr || last->square != portion.square)
      scenario.add_piles()->set_distance(portion.square + 1);
    auto& pile = *scenario.mutable_piles()->rbegin()->mutable_items();
    v1::Item& stack = *std::ranges::find(carried, Index(portion.item), &v1::Item::id);
    if (portion.merges && !pile.empty() && last != nullptr && last->item == portion.item) {
      pile.rbegin()->set_quantity(pile.rbegin()->quantity() + portion.units);
    } else {
      v1::Item& laid = *pile.Add() = stack;
      laid.set_quantity(portion.units);
      laid.clear_id();
    }
    stack.set_quantity(stack.quantity() - portion.units);
    last = &portion;
  }
  carried.erase(std::remove_if(carried.begin(), carried.end(),
                               [](const v1::Item& item) { return item.quantity() == 0; }),
                carried.end());
}

class PolypileDrill final : public Drill {
 public:
  PolypileDrill(const Ruleset& ruleset, uint64_t seed, const api::Call& call,
                v1::PlanRequest position, v1::PlanResponse plan)
      : ruleset_(ruleset),
        seed_(seed),
        call_(call),
        rounds_(position.charges()),
        par_(NetValue(plan)),
        position_(std::move(position)),
        plan_(std::move(plan)) {}

  bool is_over() const override { return position_.charges() == 0; }
  double par() const override { return par_; }
  double points() const override { return NetValue(plan_) - paid_; }

  v1::DrillQuestion Question() const override {
    v1::DrillQuestion question;
    question.set_round(round());
    question.set_rounds(rounds_);
    for (std::string& sentence : Task()) question.add_task(std::move(sentence));
    *question.mutable_scenario() = position_.scenario();
    for (v1::DrillStack& stack : FinalPack()) {
      stack.set_treasure(stack.why_held().empty() &&
                         std::ranges::any_of(plan_.kept(), [&](const v1::Portion& kept) {
                           return kept.spendable() && kept.letter() == stack.letter();
                         }));
      *question.add_pack() = std::move(stack);
    }
    for (const v1::WantOutlook& outlook : plan_.wants()) {
      v1::WantOutlook& want = *question.add_wants();
      want.set_name(outlook.name());
      want.set_value(outlook.value());
      want.set_units_now(outlook.units_now());
    }
    return question;
  }

  std::vector<v1::DrillStack> FinalPack() const override {
    std::vector<v1::DrillStack> pack = ListPack(ruleset_, position_.scenario().hero());
    std::ranges::find(pack, kWandLetter, &v1::DrillStack::letter)
        ->set_why_held("it is for zapping");
    return pack;
  }

  absl::Status Assess(const std::string* answer) override {
    zap_.reset();
    v1::PlanRequest asked = position_;
    asked.set_no_charges(is_over());
    if (answer != nullptr && Fold(*answer) != kStop) {
      asked.set_layout(*answer);
      if (absl::Status read = ReadLayout(asked); !read.ok()) return read;
    } else if (round() == 1) {
      return absl::OkStatus();
    }
    absl::StatusOr<v1::PlanResponse> plan = api::Plan(asked, call_);
    if (!plan.ok()) return plan.status();
    plan_ = *std::move(plan);
    return absl::OkStatus();
  }

  absl::Status Play(v1::GradedAnswer& grade) override {
    grade.set_best_answer(AsAnswer(plan_.piles()));
    *grade.mutable_best_piles() = plan_.piles();
    if (zap_) return Zap(*zap_, grade);
    GradeStopping(grade);
    position_.set_charges(0);
    return absl::OkStatus();
  }

  std::vector<std::string> Assumptions() const override {
    return {"The hero's Luck is 0, at depth 10, and all that a zap makes is identified at once.",
            "A golem is dealt with before the next zap, and what it has taken is gone.",
            "The best play is the planner's. Where its figures are estimates, regret has an "
            "interval."};
  }

 private:
  uint32_t round() const { return rounds_ - position_.charges() + 1; }

  std::vector<std::string> Task() const {
    std::vector<std::string> task = {
        "Lay out what you want zapped, or stop. Each want that you hold at the end scores its "
        "value, if it is usable.",
        absl::StrFormat("A golem costs %g. Staking what is marked as a treasure costs %g, times "
                        "the chance of losing it.",
                        position_.golem_price(),
                        plan::kPriceOfTreasure * position_.wants(0).value())};
    if (position_.has_restore_ability()) {
      task.push_back(absl::StrFormat(
          "A hazy item will revert. At the end you can fix %d stacks with restore ability.",
          position_.restore_ability()));
    }
    return task;
  }

  void GradeStopping(v1::GradedAnswer& grade) const {
    const bool should_stop = plan_.piles().empty();
    grade.set_regret(should_stop ? 0 : std::max(NetValue(plan_) - plan_.value_now(), 0.0));
    grade.add_reasons(should_stop ? "no zap pays, so stopping is right"
                                  : "it wastes " + report::CountOf(position_.charges(), "charge") +
                                        " while there is still good fodder");
    AddToStory("The hero stopped.", grade);
  }

  absl::Status ReadLayout(const v1::PlanRequest& asked) {
    if (api::IsBlank(asked.layout()))
      return InvalidField("answer", R"(is empty; give a layout such as "a b; 2c", or "stop")");
    const absl::StatusOr<api::PlanProblem> problem = api::ReadPlan(asked, call_);
    if (!problem.ok()) {
      const absl::Status& status = problem.status();
      if (DetailsOf(status).field != "layout") return status;
      return FieldError(status.code(), "answer",
                        std::string(absl::StripPrefix(status.message(), "layout: ")));
    }
    v1::Scenario& scenario = zap_.emplace(position_.scenario());
    LayOut(problem->question.layout, scenario);
    auto& carried = *scenario.mutable_hero()->mutable_carried();
    const auto wand = std::ranges::find(carried, kWandLetter, &v1::Item::letter);
    if (wand == carried.end()) return InvalidField("answer", "lays the wand that is to zap it");
    wand->set_charges(wand->charges() - 1);
    return absl::OkStatus();
  }

  absl::Status Zap(const v1::Scenario& laid, v1::GradedAnswer& grade) {
    WriteReview(plan_, grade);
    WritePiles(laid, grade);
    v1::ApplyRequest zap;
    v1::Scenario& scenario = *zap.mutable_scenario() = laid;
    scenario.add_actions()->mutable_zap_piles();
    zap.set_seed(seed_);
    zap.set_trial(round());
    const absl::StatusOr<v1::ApplyResponse> trial = api::Apply(zap, call_);
    if (!trial.ok()) return trial.status();
    AddToStory("The zap", scenario, *trial, grade);
    const auto reached = std::ranges::count_if(trial->events(), &v1::Event::has_pile_hit);
    if (reached < scenario.piles_size()) {
      AddToStory(absl::StrFormat("The beam fell short of the pile at distance %d. Each pile that "
                                 "it affects takes a square off its range.",
                                 scenario.piles(static_cast<int>(reached)).distance()),
                 grade);
    }

    const auto golems = std::ranges::count_if(trial->events(), &v1::Event::has_golem_rose);
    paid_ += plan_.review().treasure_cost() + position_.golem_price() * static_cast<double>(golems);
    v1::Scenario& next = *position_.mutable_scenario();
    *next.mutable_hero()->mutable_carried() = trial->end_state().hero().carried();
    *next.mutable_piles() = trial->end_state().piles();
    PickUpAll(ruleset_, next);
    position_.set_charges(position_.charges() - 1);
    return absl::OkStatus();
  }

  static void WriteReview(const v1::PlanResponse& judged, v1::GradedAnswer& grade) {
    grade.set_regret(judged.regret());
    if (judged.review().has_regret_interval())
      *grade.mutable_regret_interval() = judged.review().regret_interval();
    for (const v1::LayoutFault& fault : judged.review().faults()) grade.add_reasons(fault.reason());
    if (grade.reasons().empty()) grade.add_reasons(judged.regret_reason());
  }

  void WritePiles(const v1::Scenario& laid, v1::GradedAnswer& grade) const {
    for (const v1::Pile& pile : laid.piles()) {
      v1::PlannedPile& written = *grade.add_piles();
      written.set_distance(pile.distance());
      written.set_symbol(SymbolOf(ruleset_, pile.items(0)));
      for (const v1::Item& item : pile.items()) {
        v1::Portion& portion = *written.add_portions();
        portion.set_letter(item.letter());
        portion.set_description(PrintItem(ruleset_, item, item.quantity()));
        portion.set_units(item.quantity());
        portion.set_stack_units(std::ranges::find(position_.scenario().hero().carried(),
                                                  item.letter(), &v1::Item::letter)
                                    ->quantity());
      }
    }
  }

  const Ruleset& ruleset_;
  const uint64_t seed_;
  const api::Call& call_;
  const uint32_t rounds_;
  const double par_;
  v1::PlanRequest position_;
  v1::PlanResponse plan_;            // For that position.
  std::optional<v1::Scenario> zap_;  // The answer, laid out. None means stop.
  double paid_ = 0;                  // For golems and treasures.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Drill>> DealPolypile(const Ruleset& ruleset, uint64_t seed,
                                                    const api::Call& call) {
  Dice dice = DealingDice(seed);
  for (int deals = 1;; ++deals) {
    v1::PlanRequest position = RandomPolypile(ruleset, dice);
    absl::StatusOr<v1::PlanResponse> plan = api::Plan(position, call);
    if (!plan.ok()) return plan.status();
    const bool is_worth_playing =
        NetValue(*plan) >= kLeastPar &&
        std::ranges::all_of(plan->wants(), [](const auto& want) { return want.why_not().empty(); });
    if (is_worth_playing || (deals >= kMostDeals && NetValue(*plan) > 0)) {
      return std::make_unique<PolypileDrill>(ruleset, seed, call, std::move(position),
                                             *std::move(plan));
    }
  }
}

}  // namespace polyrules::trainer
