// Prints the table in docs/planner.md.

#include <cstdio>

#include "absl/strings/str_format.h"
#include "testing/polypilers.h"

int main() {
  constexpr uint64_t kTrials = 40'000;
  absl::PrintF("| Inventory | Predicted | Achieved | Spoilers' advice | Upper bound | Gap |\n");
  absl::PrintF("| --- | --- | --- | --- | --- | --- |\n");
  for (const polyrules::SampleInventory& inventory : polyrules::SampleInventories()) {
    const polyrules::Contest contest = polyrules::HoldContest(inventory.request, kTrials);
    const auto cell = [](polyrules::Estimate estimate) {
      return absl::StrFormat("%.3f ± %.3f", estimate.mean, 1.96 * estimate.error);
    };
    absl::PrintF("| %s | %s | %s | %s | %.3f | %.1f%% |\n", inventory.name, cell(contest.predicted),
                 cell(contest.planner), cell(contest.spoiler), contest.upper_bound,
                 100 * (1 - contest.planner.mean / contest.upper_bound));
  }
}
