#ifndef POLYRULES_SERVER_CLI_REPORT_H_
#define POLYRULES_SERVER_CLI_REPORT_H_

#include <cstddef>
#include <string>

#include "server/cli/totals.h"

// The result of a simulation, in each of its formats.
namespace polyrules::cli {

// For people: bars and 95% intervals. A tally with more values than `most_rows` has its numbers
// grouped into ranges, or its rarest names added up; 0 shows every value.
std::string TableReport(const Totals& totals, size_t most_rows);

std::string JsonReport(const Totals& totals);

std::string CsvReport(const Totals& totals);

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_REPORT_H_
