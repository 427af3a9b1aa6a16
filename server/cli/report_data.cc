#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "nlohmann/json.hpp"
#include "server/api/json_names.h"
#include "server/cli/report.h"
#include "server/cli/text.h"

namespace polyrules::cli {
namespace {

using Json = nlohmann::ordered_json;

}  // namespace

std::string JsonReport(const Totals& totals) {
  Json tallies = Json::object();
  for (const Histogram& histogram : totals.histograms) {
    Json::object_t counts;
    // Appended, because insertion by key searches all the keys so far.
    for (const auto& [value, count] : histogram.counts) counts.emplace_back(value, count.total);
    tallies[histogram.name] = std::move(counts);
  }
  const Json report = {{"trials", totals.trials},
                       {"first_trial", totals.first_trial},
                       {"interrupted", totals.interrupted},
                       {"seed", totals.provenance.seed()},
                       {"engine", api::ShortName(totals.provenance.engine())},
                       {"ruleset", totals.provenance.ruleset()},
                       {"game_version", totals.provenance.game_version()},
                       {"polyrules_version", totals.provenance.polyrules_version()},
                       {"assumptions", totals.assumptions},
                       {"tallies", std::move(tallies)}};
  return report.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

std::string CsvReport(const Totals& totals) {
  const std::string run = absl::StrCat(totals.trials, ",", totals.provenance.seed(), ",",
                                       api::ShortName(totals.provenance.engine()));
  std::string csv = "tally,value,count,trials,seed,engine\n";
  for (const Histogram& histogram : totals.histograms) {
    for (const auto& [value, count] : histogram.counts) {
      absl::StrAppendFormat(&csv, "%s,%s,%d,%s\n", CsvCell(histogram.name), CsvCell(value),
                            count.total, run);
    }
  }
  return csv;
}

}  // namespace polyrules::cli
