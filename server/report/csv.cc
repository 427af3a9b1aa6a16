#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "server/report/report.h"

namespace polyrules::report {
namespace {

void AppendCsvCell(std::string* out, const std::string& cell) {
  std::string text = Printable(cell);
  double number = 0;
  const bool is_number = absl::SimpleAtod(text, &number) && std::isfinite(number);
  // A spreadsheet would run such text as a formula.
  if (text.find_first_of("=+-@") == 0 && !is_number) text.insert(0, 1, '\'');
  if (text.find_first_of(",\"") != std::string::npos)
    text = absl::StrCat("\"", absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\"");
  *out += text;
}

}  // namespace

std::string ToCsv(const std::vector<Row>& rows) {
  std::string csv;
  for (const Row& row : rows) absl::StrAppend(&csv, absl::StrJoin(row, ",", AppendCsvCell), "\n");
  return csv;
}

}  // namespace polyrules::report
