// Prints the tables in docs/planner-methods.md, or those for the given values of --identify.

#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "testing/polypilers.h"

namespace polyrules {
namespace {

constexpr uint64_t kTrials = 40'000;

std::string Cell(Estimate estimate) {
  return absl::StrFormat("%.3f ± %.3f", estimate.mean, 1.96 * estimate.error);
}

void PrintTable(const std::string& identify) {
  const bool has_bound = identify == "all";
  absl::PrintF("\n| `--identify %s` | Predicted | Achieved | Best simple policy |%s\n", identify,
               has_bound ? " Upper bound | Gap |" : "");
  absl::PrintF("| --- | --- | --- | --- |%s\n", has_bound ? " --- | --- |" : "");
  for (SampleInventory& inventory : SampleInventories()) {
    inventory.request.set_identify(identify);
    const Contest contest = HoldContest(inventory.request, kTrials);
    absl::PrintF("| %s | %s | %s | %s |", inventory.name, Cell(contest.predicted),
                 Cell(contest.planner), Cell(contest.simple));
    if (has_bound) {
      absl::PrintF(" %.3f | %.1f%% |", contest.upper_bound,
                   100 * (1 - contest.predicted.mean / contest.upper_bound));
    }
    absl::PrintF("\n");
  }
}

}  // namespace
}  // namespace polyrules

int main(int argc, char** argv) {
  const std::vector<std::string> asked(argv + 1, argv + argc);
  const std::vector<std::string> usual = {"all", "3", "none"};
  for (const std::string& identify : asked.empty() ? usual : asked) polyrules::PrintTable(identify);
}
