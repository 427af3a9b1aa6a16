#include "server/cli/advice/figures.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace polyrules::cli {

std::string Percentage(double chance) {
  constexpr double kRounding = 1e-12;
  if (chance == 0) return "0";
  if (chance > 1 - kRounding) return "100%";
  if (chance < 1e-5) return "<0.001%";
  return chance >= 0.9995 ? ">99.9%" : absl::StrFormat("%#.3g%%", 100 * chance);
}

std::string Percentage(const v1::Figure& figure) {
  return (figure.has_interval() ? "~" : "") + Percentage(figure.value());
}

std::string Precise(double number) { return absl::StrFormat("%.12g", number); }

Row FigureCells(const v1::Figure& figure) {
  if (!figure.has_interval()) return {Precise(figure.value()), "true", "", ""};
  return {Precise(figure.value()), "false", Precise(figure.interval().low()),
          Precise(figure.interval().high())};
}

std::string CsvLine(const Row& cells) { return absl::StrJoin(cells, ",") + "\n"; }

int RowsShown(int count, size_t most_rows) {
  return most_rows == 0 ? count : static_cast<int>(std::min<size_t>(count, most_rows));
}

std::string RowsLeftOut(int count, size_t most_rows) {
  const int rest = count - RowsShown(count, most_rows);
  return rest == 0 ? "" : absl::StrCat("(", rest, " more; --rows 0 shows all)\n");
}

}  // namespace polyrules::cli
