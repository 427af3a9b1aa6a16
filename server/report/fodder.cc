#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/report/figures.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

std::string BlessingOf(const v1::FodderRow& row) {
  return row.buc() == v1::BUC_UNSPECIFIED ? "any" : api::ShortName(row.buc());
}

std::string FirstNames(const v1::FodderRow& row) {
  constexpr int kMostNames = 4;
  const int shown = std::min(row.names_size(), kMostNames);
  const std::string enchantment =
      row.enchantment() > 0 ? absl::StrFormat("+%d or better: ", row.enchantment()) : "";
  return enchantment + absl::StrJoin(row.names().begin(), row.names().begin() + shown, ", ") +
         (shown < row.names_size() ? absl::StrCat(", and ", row.names_size() - shown, " more")
                                   : "");
}

}  // namespace

Report LayOut(const v1::FodderResponse& fodder) {
  Report report{absl::StrCat(fodder.provenance().game_version(), ", ",
                             ChargesPhrase(fodder.min_charges(), fodder.max_charges()),
                             ": fodder for \"", fodder.want(), "\"")};
  if (fodder.rows().empty()) {
    report.blocks.emplace_back(Sentence{absl::StrCat("There is none: ", fodder.why_not(), ".")});
    return WithAssumptions(std::move(report), fodder.assumptions());
  }
  Table table{{absl::StrFormat("for %g%%", 100 * fodder.chance()), "each", "blessing", "any of"},
              "rrll"};
  table.may_be_cut = true;
  for (const v1::FodderRow& row : fodder.rows()) {
    table.rows.push_back({(row.needed_is_least() ? "over " : "") + WithCommas(row.needed()),
                          Percentage(row.chance_each()), BlessingOf(row), FirstNames(row)});
  }
  report.blocks.emplace_back(std::move(table));
  return WithAssumptions(std::move(report), fodder.assumptions());
}

std::vector<Row> Records(const v1::FodderResponse& fodder) {
  std::vector<Row> rows = {
      {"item", "buc", "chance_each", "needed", "needed_is_least", "enchantment"}};
  for (const v1::FodderRow& row : fodder.rows()) {
    for (const std::string& name : row.names()) {
      rows.push_back({name, BlessingOf(row), Precise(row.chance_each()), absl::StrCat(row.needed()),
                      Truth(row.needed_is_least()), absl::StrCat(row.enchantment())});
    }
  }
  return rows;
}

}  // namespace polyrules::report
