#ifndef POLYRULES_SERVER_CLI_ADVICE_REPORTS_H_
#define POLYRULES_SERVER_CLI_ADVICE_REPORTS_H_

#include <cstddef>
#include <string>

#include "polyrules/v1/advice.pb.h"

namespace polyrules::cli {

// The advisers' replies as tables and CSV. Their JSON is the message itself.

std::string TableReport(const v1::FormsResponse& forms, size_t most_rows);
std::string CsvReport(const v1::FormsResponse& forms);

std::string TableReport(const v1::RiskResponse& risk, size_t most_rows);
std::string CsvReport(const v1::RiskResponse& risk);

std::string TableReport(const v1::PetResponse& pet, size_t most_rows);
std::string CsvReport(const v1::PetResponse& pet);

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_ADVICE_REPORTS_H_
