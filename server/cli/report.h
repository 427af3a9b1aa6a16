#ifndef POLYRULES_SERVER_CLI_REPORT_H_
#define POLYRULES_SERVER_CLI_REPORT_H_

#include <cstddef>
#include <string>

#include "polyrules/v1/plan.pb.h"
#include "server/cli/totals.h"

// Results, in each of their formats.
namespace polyrules::cli {

// For people: bars and 95% intervals. A tally with more values than `most_rows` has its numbers
// grouped into ranges, or its rarest names added up; 0 shows every value.
std::string TableReport(const Totals& totals, size_t most_rows);

std::string JsonReport(const Totals& totals);

std::string CsvReport(const Totals& totals);

std::string TableReport(const v1::OddsResponse& odds, size_t most_rows);
std::string JsonReport(const v1::OddsResponse& odds);
std::string CsvReport(const v1::OddsResponse& odds);

std::string TableReport(const v1::ParseResponse& parsed, size_t most_rows);
std::string JsonReport(const v1::ParseResponse& parsed);
std::string CsvReport(const v1::ParseResponse& parsed);

std::string TableReport(const v1::PlanResponse& plan, size_t most_rows);
std::string JsonReport(const v1::PlanResponse& plan);
std::string CsvReport(const v1::PlanResponse& plan);

// Each command takes some of these.
enum class Format { kTable, kLog, kState, kJson, kCsv };

template <typename Result>
std::string Report(const Result& result, Format format, size_t most_rows) {
  if (format == Format::kJson) return JsonReport(result);
  return format == Format::kCsv ? CsvReport(result) : TableReport(result, most_rows);
}

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_REPORT_H_
