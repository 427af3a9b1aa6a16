// A drill's question, its grades and its score.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/report/figures.h"
#include "server/report/message.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

Outline PackOutline(std::string title,
                    const google::protobuf::RepeatedPtrField<v1::DrillStack>& pack) {
  Outline outline{std::move(title)};
  for (const v1::DrillStack& stack : pack)
    outline.Add(absl::StrCat(stack.letter(), " - ", stack.description(),
                             stack.treasure() ? " [treasure]" : ""));
  return outline;
}

void AddQuestion(const v1::DrillQuestion& question, Report& report) {
  Outline task{absl::StrFormat("Round %d of %d:", question.round(), question.rounds())};
  for (const std::string& sentence : question.task()) task.Add(sentence);
  if (question.has_foe()) {
    const v1::Foe& foe = question.foe();
    task.Add(absl::StrFormat("You are of level %d. The foe: %s, with %d HP and AC %d.",
                             question.scenario().hero().level(), foe.species(), foe.hp(),
                             foe.armor_class()));
  }
  report.blocks.emplace_back(std::move(task));
  report.blocks.emplace_back(PackOutline("You have:", question.pack()));

  Table wants{.header = {"want", "value", "held"}, .alignment = "lrr"};
  for (const v1::WantOutlook& want : question.wants())
    wants.rows.push_back({want.name(), absl::StrCat(want.value()), absl::StrCat(want.units_now())});
  Table choices{.header = {"form", "level", "speed", "eaten", "wields", "attacks"},
                .alignment = "lrrlll"};
  for (const v1::FormChoice& form : question.choices()) {
    choices.rows.push_back({form.name(), absl::StrCat(form.level()), absl::StrCat(form.speed()),
                            form.eaten() ? "yes" : "", form.wields() ? "yes" : "", form.attacks()});
  }
  report.blocks.emplace_back(question.has_foe() ? choices : wants);
}

void AddGrade(const v1::GradedAnswer& grade, Report& report) {
  Outline verdict{absl::StrFormat("Round %d, %s: regret %.2f, luck %+.2f", grade.question().round(),
                                  Quote(grade.answer()), grade.regret(), grade.luck())};
  for (const std::string& reason : grade.reasons()) verdict.Add(reason);
  if (grade.regret() > 0) verdict.Add("the best: " + grade.best_answer());
  report.blocks.emplace_back(std::move(verdict));
}

Table ScoreTable(const v1::Score& score) {
  const auto points = [](double value) { return absl::StrFormat("%.2f", value); };
  return {.header = {"par", "regret", "luck", "points", "skill"},
          .alignment = "rrrrr",
          .rows = {{points(score.par()), points(score.regret()), points(score.luck()),
                    points(score.points()), score.has_skill() ? Percentage(score.skill()) : "-"}}};
}

}  // namespace

Report LayOut(const v1::DealResponse& deal) {
  Report report{GameAndSeed(deal.provenance())};
  AddQuestion(deal.question(), report);
  return WithAssumptions(std::move(report), deal.assumptions());
}

Report LayOut(const v1::GradeResponse& standing) {
  Report report{GameAndSeed(standing.provenance())};
  for (const v1::GradedAnswer& grade : standing.grades()) AddGrade(grade, report);
  // The earlier stories have been seen.
  if (!standing.grades().empty()) {
    for (Block& block : FromMessage(standing.grades().rbegin()->story()).blocks)
      report.blocks.push_back(std::move(block));
  }
  report.blocks.emplace_back(ScoreTable(standing.score()));
  if (standing.has_question()) AddQuestion(standing.question(), report);
  if (!standing.final_pack().empty())
    report.blocks.emplace_back(PackOutline("You are left with:", standing.final_pack()));
  return WithAssumptions(std::move(report), standing.assumptions());
}

}  // namespace polyrules::report
