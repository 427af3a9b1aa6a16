#include <cmath>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "core/catalog/ruleset.h"
#include "core/error_details.h"
#include "gmock/gmock.h"
#include "server/api/rpc/rpcs.h"
#include "server/trainer/rpcs.h"
#include "testing/messages.h"

namespace polyrules::trainer {
namespace {

using api::Parsed;
using testing::HasSubstr;

v1::Drill DrillOf(v1::DrillKind kind, std::string_view ruleset, uint64_t seed) {
  v1::Drill drill;
  drill.set_kind(kind);
  drill.set_ruleset(std::string(ruleset));
  drill.set_seed(seed);
  return drill;
}

absl::StatusOr<v1::GradeResponse> Answer(const v1::Drill& drill,
                                         const std::vector<std::string>& answers) {
  v1::GradeRequest request;
  *request.mutable_drill() = drill;
  request.mutable_answers()->Assign(answers.begin(), answers.end());
  return Grade(request);
}

using Player = std::function<std::string(const v1::DrillQuestion&)>;

v1::GradeResponse PlayOut(const v1::Drill& drill, const Player& player) {
  std::vector<std::string> answers;
  for (;;) {
    v1::GradeResponse standing = Answer(drill, answers).value();
    if (!standing.has_question()) return standing;
    answers.push_back(player(standing.question()));
  }
}

std::string AllOnOneSquare(const v1::DrillQuestion& question) {
  std::string layout;
  for (const v1::DrillStack& stack : question.pack()) {
    if (stack.why_held().empty()) layout += stack.letter();
  }
  return layout.empty() ? "stop" : layout;
}

std::string FirstChoice(const v1::DrillQuestion& question) { return question.choices(0).name(); }

// In standard errors.
double DistanceFromZero(const std::vector<double>& samples) {
  const auto count = static_cast<double>(samples.size());
  const double mean = std::reduce(samples.begin(), samples.end()) / count;
  const double squares =
      std::transform_reduce(samples.begin(), samples.end(), samples.begin(), 0.0);
  return std::abs(mean) / std::sqrt((squares / count - mean * mean) / count);
}

TEST(TrainerTest, MarksEveryStackThatItChargesForAsATreasure) {
  const auto all_but_treasures = [](v1::DrillQuestion question) {
    for (v1::DrillStack& stack : *question.mutable_pack()) {
      if (stack.treasure()) stack.set_why_held("it is marked");
    }
    return AllOnOneSquare(question);
  };
  int marked_later = 0;
  for (const auto& [ruleset, seed] : {std::pair("slashem", 7), {"nethack-3.6", 589243062}}) {
    const v1::Drill drill = DrillOf(v1::DRILL_KIND_POLYPILE, ruleset, seed);
    const v1::GradeResponse careful = PlayOut(drill, all_but_treasures);
    for (const v1::GradedAnswer& grade : careful.grades()) EXPECT_LT(grade.regret(), 20);
    const v1::GradeResponse careless = PlayOut(drill, AllOnOneSquare);
    for (const v1::GradedAnswer& grade : careless.grades()) {
      const bool is_marked =
          std::ranges::any_of(grade.question().pack(), &v1::DrillStack::treasure);
      EXPECT_EQ(grade.regret() > 20, is_marked) << ruleset << " " << grade.question().round();
      if (is_marked && grade.question().round() > 1) ++marked_later;
    }
  }
  EXPECT_GT(marked_later, 0);
}

TEST(TrainerTest, TellsOfPilesBeyondTheBeamAndOfWhatAFormScores) {
  const auto ending = [](const v1::Drill& drill, const std::string& answer) {
    return Answer(drill, {answer})->grades(0).story().blocks().rbegin()->sentence();
  };
  const v1::Drill polypile = DrillOf(v1::DRILL_KIND_POLYPILE, "xnethack", 3);
  // The range is 6, and the second pile resists.
  EXPECT_THAT(ending(polypile, "a; b; c; d; e; f; g; h"), testing::HasSubstr("at distance 5."));
  EXPECT_EQ(ending(polypile, "a"), "");
  EXPECT_EQ(ending(DrillOf(v1::DRILL_KIND_FORM, "slashem", 3), "bull"),
            "0 damage, at 1.25 moves a turn, scores 0.00.");
}

TEST(TrainerTest, DealsTheSameForASeedAndNamesARandomOne) {
  const v1::DealResponse random = Deal({}).value();
  v1::DealRequest again;
  again.set_seed(random.drill().seed());
  EXPECT_EQ(Deal(again)->DebugString(), random.DebugString());
  again.set_seed(random.drill().seed() + 1);
  EXPECT_NE(Deal(again)->question().DebugString(), random.question().DebugString());
  EXPECT_EQ(random.drill().kind(), v1::DRILL_KIND_POLYPILE);
  EXPECT_EQ(random.drill().ruleset(), "nethack-3.6");
  EXPECT_EQ(random.score().points(), random.score().par());
  EXPECT_FALSE(random.score().has_skill());
}

TEST(TrainerTest, TheBestAnswersOfAPolypileHaveNoRegretInAnyGame) {
  for (const std::string_view game : RulesetNames()) {
    SCOPED_TRACE(game);
    const v1::Drill drill = DrillOf(v1::DRILL_KIND_POLYPILE, game, 7);
    // Stopping in the next round shows its best answer.
    std::vector<std::string> answers = {"stop"};
    v1::GradeResponse end = Answer(drill, answers).value();
    while (answers.back() != end.grades().rbegin()->best_answer()) {
      answers.back() = end.grades().rbegin()->best_answer();
      if (answers.size() < end.grades(0).question().rounds()) answers.emplace_back("stop");
      end = Answer(drill, answers).value();
    }
    EXPECT_EQ(end.score().regret(), 0);
    EXPECT_EQ(end.score().skill(), 1);
    EXPECT_GE(end.score().par(), 3);
    EXPECT_NEAR(end.score().points(), end.score().par() + end.score().luck(), 1e-9);
    EXPECT_FALSE(end.final_pack().empty());
  }
}

TEST(TrainerTest, ACarelessPolypileHasRegretWithAReasonAndAStory) {
  const v1::GradeResponse end = PlayOut(DrillOf(v1::DRILL_KIND_POLYPILE, "", 1), AllOnOneSquare);
  const v1::Score& score = end.score();
  EXPECT_GT(score.regret(), 0);
  EXPECT_NEAR(score.points(), score.par() - score.regret() + score.luck(), 1e-9);
  const v1::GradedAnswer& first = end.grades(0);
  EXPECT_EQ(end.grades_size(), first.question().rounds());
  EXPECT_THAT(first.reasons(), testing::Contains(HasSubstr("it ")));
  EXPECT_THAT(first.story().DebugString(), HasSubstr("It hit the pile at distance 1."));
  EXPECT_THAT(first.story().DebugString(), testing::Not(HasSubstr("#")));
  EXPECT_EQ(first.piles(0).portions_size(), first.question().pack_size() - 1);
}

TEST(TrainerTest, StoppingAtOnceGivesAwayParAndHasNoLuck) {
  const v1::GradeResponse end = Answer(DrillOf({}, "", 2), {" Stop "}).value();
  EXPECT_FALSE(end.has_question());
  EXPECT_NEAR(end.score().regret(), end.score().par(), 1e-9);
  EXPECT_NEAR(end.score().luck(), 0, 1e-9);
  EXPECT_NEAR(end.score().skill(), 0, 1e-9);
}

TEST(TrainerTest, TheLuckOfAZapAveragesZeroHoweverBadTheLayout) {
  std::vector<double> luck;
  for (uint64_t seed = 0; seed < 25; ++seed) {
    const v1::Drill drill = DrillOf({}, "", seed);
    luck.push_back(Answer(drill, {AllOnOneSquare(Answer(drill, {})->question())})->score().luck());
  }
  EXPECT_LT(DistanceFromZero(luck), 3);
}

TEST(TrainerTest, TheLuckOfAFormAveragesZero) {
  for (const char* game : {"slashem", "slashthem"}) {
    std::vector<double> luck;
    for (uint64_t seed = 0; seed < 40; ++seed) {
      const v1::GradeResponse end = PlayOut(DrillOf(v1::DRILL_KIND_FORM, game, seed), FirstChoice);
      for (const v1::GradedAnswer& grade : end.grades()) luck.push_back(grade.luck());
      const v1::Score& score = end.score();
      EXPECT_NEAR(score.points(), score.par() - score.regret() + score.luck(), 1e-9);
    }
    EXPECT_EQ(luck.size(), 200);
    EXPECT_LT(DistanceFromZero(luck), 3) << game;
  }
}

TEST(TrainerTest, AFormIsGradedAsTheAdviserRatesIt) {
  const v1::Drill drill = DrillOf(v1::DRILL_KIND_FORM, "", 3);
  const v1::DrillQuestion question = Answer(drill, {})->question();
  const v1::GradedAnswer any = Answer(drill, {FirstChoice(question)})->grades(0);
  const v1::FormWorth& worst = *any.forms().rbegin();
  v1::FormsRequest request;
  *request.mutable_scenario() = question.scenario();
  request.set_name(worst.name());
  const v1::FormAdvice advice = api::Forms(request)->forms(0);
  EXPECT_DOUBLE_EQ(worst.damage(), advice.damage());
  EXPECT_DOUBLE_EQ(worst.success(), 1 - advice.failure());

  const v1::GradedAnswer graded = Answer(drill, {worst.name()})->grades(0);
  EXPECT_DOUBLE_EQ(graded.regret(), any.forms(0).points() - worst.points());
  EXPECT_THAT(graded.reasons(), testing::Contains(HasSubstr(any.best_answer())));
  EXPECT_EQ(Answer(drill, {any.best_answer()})->score().skill(), 1);
}

TEST(TrainerTest, ABadAnswerIsNamed) {
  const auto expect = [](const v1::Drill& drill, const std::vector<std::string>& answers,
                         const std::string& field, const char* cause) {
    const absl::Status status = Answer(drill, answers).status();
    EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
    EXPECT_EQ(DetailsOf(status).field, field);
    EXPECT_THAT(std::string(status.message()), testing::StartsWith(field + ": "));
    EXPECT_THAT(std::string(status.message()), HasSubstr(cause));
  };
  const v1::Drill polypile = DrillOf({}, "", 1);
  expect(polypile, {"a", "Z"}, "answers[1]", "no item has the letter");
  expect(polypile, {" "}, "answers[0]", "is empty");
  expect(polypile, {"a z"}, "answers[0]", "lays the wand");
  expect(polypile, {"99a"}, "answers[0]", "more of");
  expect(polypile, {"stop", "a"}, "answers[1]", "the drill is over");
  expect(DrillOf(v1::DRILL_KIND_FORM, "", 1), {"Medusa"}, "answers[0]", "none of the choices");
  expect(DrillOf(v1::DRILL_KIND_FORM, "nethack-3.6", 1), {}, "drill.ruleset", "slashem, slashthem");
  expect(DrillOf(static_cast<v1::DrillKind>(9), "", 1), {}, "drill.kind", "9");
  EXPECT_EQ(DetailsOf(Grade({}).status()).field, "drill");
  EXPECT_EQ(DetailsOf(Deal(Parsed<v1::DealRequest>(R"({"ruleset": "x"})")).status()).field,
            "ruleset");
}

}  // namespace
}  // namespace polyrules::trainer
