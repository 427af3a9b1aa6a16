#include "server/trainer/rpcs.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "core/error_details.h"
#include "server/api/read/request.h"
#include "server/api/rpc/trial.h"
#include "server/api/write/provenance.h"
#include "server/trainer/drill.h"

namespace polyrules::trainer {
namespace {

// A seed is for a link, or to be typed.
constexpr uint64_t kRandomSeeds = 1'000'000'000;

std::vector<std::string> GamesWithDoppelgangers() {
  std::vector<std::string> games;
  for (const std::string_view name : RulesetNames()) {
    if (FindRuleset(name)->race_names.Find("doppelganger")) games.emplace_back(name);
  }
  return games;
}

// Fills in its defaults.
const Ruleset& ReadDrill(v1::Drill& drill, const api::Path& at, api::Checker& check) {
  check.NoUnknownFields(drill, at);
  check.Enum<int>(drill.kind(), at("kind"));
  if (drill.kind() != v1::DRILL_KIND_FORM) drill.set_kind(v1::DRILL_KIND_POLYPILE);
  const bool is_for_forms = drill.kind() == v1::DRILL_KIND_FORM;
  if (is_for_forms && api::IsBlank(drill.ruleset()))
    drill.set_ruleset(GamesWithDoppelgangers().front());
  const Ruleset& ruleset = check.Game(drill.ruleset(), at("ruleset"));
  drill.set_ruleset(std::string(ruleset.name));
  if (is_for_forms && !ruleset.race_names.Find("doppelganger")) {
    check.Fail(at("ruleset"), "%s has no Doppelganger; these have: %s", ruleset.name,
               absl::StrJoin(GamesWithDoppelgangers(), ", "));
  }
  return ruleset;
}

absl::StatusOr<std::unique_ptr<Drill>> DealDrill(const v1::Drill& drill, const Ruleset& ruleset,
                                                 const api::Call& call) {
  return (drill.kind() == v1::DRILL_KIND_FORM ? DealForms : DealPolypile)(ruleset, drill.seed(),
                                                                          call);
}

template <typename Response>
void WriteStanding(const Drill& drill, const Ruleset& ruleset, uint64_t seed, Response& out) {
  if (!drill.is_over()) *out.mutable_question() = drill.Question();
  out.mutable_score()->set_par(drill.par());
  out.mutable_score()->set_points(drill.points());
  for (std::string& assumption : drill.Assumptions()) out.add_assumptions(std::move(assumption));
  api::WriteProvenance(ruleset, seed, v1::ENGINE_SCALAR, *out.mutable_provenance());
}

// A round's luck is known only once the next position has been assessed.
absl::Status PlayAll(const v1::GradeRequest& request, Drill& drill, v1::GradeResponse& out) {
  v1::Score& score = *out.mutable_score();
  double last_lead = 0;
  for (int i = 0;; ++i) {
    const std::string* const answer = i < request.answers_size() ? &request.answers(i) : nullptr;
    const std::string field = absl::StrCat("answers[", i, "]");
    if (answer != nullptr && drill.is_over())
      return InvalidField(field, "the drill is over by then");
    if (absl::Status assessed = drill.Assess(answer); !assessed.ok()) {
      if (DetailsOf(assessed).field != "answer") return assessed;
      return FieldError(assessed.code(), field,
                        std::string(absl::StripPrefix(assessed.message(), "answer: ")));
    }
    const double lead = drill.points() - drill.par();
    if (i > 0) {
      v1::GradedAnswer& last = *out.mutable_grades(i - 1);
      last.set_luck(lead - last_lead + last.regret());
      score.set_regret(score.regret() + last.regret());
      score.set_luck(score.luck() + last.luck());
      score.set_skill(std::max(0.0, 1 - score.regret() / drill.par()));
    }
    last_lead = lead;
    if (answer == nullptr) return absl::OkStatus();
    v1::GradedAnswer& grade = *out.add_grades();
    *grade.mutable_question() = drill.Question();
    grade.set_answer(*answer);
    if (absl::Status played = drill.Play(grade); !played.ok()) return played;
  }
}

}  // namespace

absl::StatusOr<v1::DealResponse> Deal(const v1::DealRequest& request, const api::Call& call) {
  api::Checker check = api::CheckRequest(request, call.limits);
  v1::DealResponse response;
  v1::Drill& dealt = *response.mutable_drill();
  dealt.set_kind(request.kind());
  dealt.set_ruleset(request.ruleset());
  dealt.set_seed(request.has_seed() ? request.seed() : api::RandomSeed() % kRandomSeeds);
  const Ruleset& ruleset = ReadDrill(dealt, {}, check);
  if (!check.ok()) return check.status();
  const absl::StatusOr<std::unique_ptr<Drill>> drill = DealDrill(dealt, ruleset, call);
  if (!drill.ok()) return drill.status();
  if (absl::Status assessed = (*drill)->Assess(nullptr); !assessed.ok()) return assessed;
  WriteStanding(**drill, ruleset, dealt.seed(), response);
  return response;
}

absl::StatusOr<v1::GradeResponse> Grade(const v1::GradeRequest& request, const api::Call& call) {
  api::Checker check = api::CheckRequest(request, call.limits);
  const api::Path root;
  check.Require(request.has_drill(), root("drill"), "is missing; Deal gives one");
  v1::Drill asked = request.drill();
  const Ruleset& ruleset = ReadDrill(asked, root("drill"), check);
  if (!check.ok()) return check.status();
  const absl::StatusOr<std::unique_ptr<Drill>> dealt = DealDrill(asked, ruleset, call);
  if (!dealt.ok()) return dealt.status();

  Drill& drill = **dealt;
  v1::GradeResponse response;
  if (absl::Status played = PlayAll(request, drill, response); !played.ok()) return played;
  WriteStanding(drill, ruleset, asked.seed(), response);
  if (drill.is_over()) {
    for (v1::DrillStack& stack : drill.FinalPack()) *response.add_final_pack() = std::move(stack);
  }
  return response;
}

}  // namespace polyrules::trainer
