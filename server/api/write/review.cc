#include "server/api/write/review.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "server/api/write/portions.h"
#include "server/api/write/tallies.h"

namespace polyrules::api {
namespace {

// The first few, each with its reason if it has one.
std::string Listed(const google::protobuf::RepeatedPtrField<v1::Portion>& stacks) {
  constexpr int kMostListed = 3;
  std::vector<std::string> lines;
  for (int i = 0; i < std::min(stacks.size(), kMostListed); ++i) {
    const v1::Portion& stack = stacks[i];
    lines.push_back(absl::StrCat(stack.letter(), stack.letter().empty() ? "" : " - ",
                                 stack.description(),
                                 stack.reason().empty() ? "" : " (" + stack.reason() + ")"));
  }
  if (stacks.size() > kMostListed)
    lines.push_back(absl::StrCat("and ", stacks.size() - kMostListed, " more"));
  return absl::StrJoin(lines, ", ");
}

std::string ReasonFor(plan::LayoutFault::Kind kind, const std::string& stacks) {
  using enum plan::LayoutFault::Kind;
  switch (kind) {
    case kTreasure: return "it stakes what should be kept out: " + stacks;
    case kWorthMore: return "it zaps what is worth more as it is: " + stacks;
    case kLeftOut: return "it leaves out good fodder: " + stacks;
    case kPortionSize: return "these do better in portions of another size: " + stacks;
    case kOutOfReach: return "it has more at stake on far squares, which the beam may not reach";
    case kGolems: return "it puts more of one material together, which raises and feeds golems";
    case kIdentifyFirst: return "it zaps before identifying " + stacks;
    case kDipFirst: break;
  }
  return "it zaps before dipping " + stacks;
}

}  // namespace

void WriteReview(const PlanProblem& problem, const plan::Plan& plan, const plan::Review& review,
                 v1::PlanResponse& out) {
  const PortionWriter writer(problem, plan);
  v1::LayoutReview& written = *out.mutable_review();
  written.set_expected_value(review.expected_value);
  if (review.interval) WriteInterval(*review.interval, *written.mutable_regret_interval());
  written.set_golem_chance(review.outlook.golem_chance);
  written.set_golem_cost(review.outlook.golem_cost);
  written.set_treasure_cost(review.outlook.treasure_cost);
  for (const plan::LayoutFault& fault : review.faults) {
    v1::LayoutFault& told = *written.add_faults();
    told.set_kind(static_cast<v1::LayoutFaultKind>(Index(fault.kind) + 1));
    for (const uint32_t entry : fault.entries) {
      v1::Portion& stack = *told.add_stacks();
      writer.Write(writer.First(entry), stack);
      if (fault.kind == plan::LayoutFault::Kind::kTreasure) writer.WriteReason(entry, stack);
    }
    told.set_reason(ReasonFor(fault.kind, Listed(told.stacks())));
  }
  out.set_regret(review.regret);
  if (review.regret == 0) {
    out.set_regret_reason("it is as good as the plan");
  } else {
    out.set_regret_reason(review.faults.empty() ? "it leaves the later zaps worse choices"
                                                : written.faults(0).reason());
  }
}

}  // namespace polyrules::api
