#include "server/api/parse.h"
#include "server/api/plan/plan.h"
#include "server/cli/commands.h"
#include "server/cli/io.h"
#include "server/cli/report.h"

// The commands that make one call and print its reply.
namespace polyrules::cli {
namespace {

template <typename Response>
absl::Status Show(const absl::StatusOr<Response>& response, Format format, uint64_t most_rows) {
  return response.ok() ? Print(Report(*response, format, most_rows)) : response.status();
}

}  // namespace

absl::Status Odds(const Backend& backend, const ScenarioSource& source, v1::OddsRequest request,
                  Format format, uint64_t most_rows) {
  absl::Status read = ReadScenario(source, backend.limits(), *request.mutable_scenario());
  if (!read.ok()) return read;
  return Show(backend.Call(api::Odds, request), format, most_rows);
}

absl::Status Plan(const Backend& backend, const Situation& situation, v1::PlanRequest request,
                  Format format) {
  absl::Status read = ReadSituation(situation, backend.limits(), *request.mutable_scenario(),
                                    *request.mutable_inventory());
  if (!read.ok()) return read;
  return Show(backend.Call(api::Plan, request), format, 0);
}

absl::Status Parse(const Backend& backend, const std::string& file, v1::ParseRequest request,
                   Format format) {
  const absl::StatusOr<std::string> text = ReadText(file, backend.limits());
  if (!text.ok()) return text.status();
  request.set_text(*text);
  return Show(backend.Call(api::Parse, request), format, 0);
}

}  // namespace polyrules::cli
