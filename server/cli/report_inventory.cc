#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "nlohmann/json.hpp"
#include "server/api/json_names.h"
#include "server/cli/report.h"
#include "server/cli/text.h"

namespace polyrules::cli {
namespace {

using Json = nlohmann::ordered_json;

// Every column, with null for those that the line doesn't settle.
Json ColumnsOf(const v1::ParsedItem& item) {
  const auto text = [](const std::string& value) { return value.empty() ? Json() : Json(value); };
  const auto number = [](bool known, int value) { return known ? Json(value) : Json(); };
  const auto choice = [](auto value) { return value == 0 ? Json() : Json(api::ShortName(value)); };
  return {{"line", item.line()},
          {"letter", text(item.letter())},
          {"name", text(item.name())},
          {"class", text(item.object_class())},
          {"appearance", text(item.appearance())},
          {"quantity", item.quantity()},
          {"buc", choice(item.buc())},
          {"enchantment", number(item.has_enchantment(), item.enchantment())},
          {"charges", number(item.has_charges(), item.charges())},
          {"recharged", number(item.has_recharged(), item.recharged())},
          {"species", text(item.species())},
          {"artifact", text(item.artifact())},
          {"material", choice(item.material())},
          {"slot", choice(item.slot())},
          {"hazy", item.hazy() ? Json(true) : Json()}};
}

// A row of headings, and one for each item.
std::vector<Row> Rows(const v1::ParseResponse& parsed) {
  std::vector<Row> rows(1);
  const Json headings = ColumnsOf({});
  for (const auto& column : headings.items()) rows[0].push_back(column.key());
  for (const v1::ParsedItem& item : parsed.items()) {
    Row& row = rows.emplace_back();
    for (const Json& cell : ColumnsOf(item)) {
      row.push_back(cell.is_string() ? cell.get<std::string>() : cell.dump());
      if (cell.is_null()) row.back().clear();
    }
  }
  return rows;
}

}  // namespace

std::string TableReport(const v1::ParseResponse& parsed, size_t /*most_rows*/) {
  std::vector<Row> rows = Rows(parsed);
  for (size_t column = rows[0].size(); column-- > 0;) {
    if (std::any_of(rows.begin() + 1, rows.end(),
                    [&](const Row& row) { return !row[column].empty(); })) {
      continue;
    }
    for (Row& row : rows) row.erase(row.begin() + static_cast<ptrdiff_t>(column));
  }
  std::string report =
      parsed.items().empty() ? "No items.\n" : Columns(rows, std::string(rows[0].size(), 'l'));
  if (!parsed.skipped().empty()) report += "\nNot items:\n";
  for (const v1::SkippedLine& skipped : parsed.skipped()) {
    absl::StrAppend(&report, "  line ", skipped.line(), ": ", skipped.text(), "\n");
  }
  return report;
}

std::string JsonReport(const v1::ParseResponse& parsed) {
  Json report = {{"items", Json::array()}, {"skipped", Json::array()}};
  for (const v1::ParsedItem& item : parsed.items()) {
    Json& settled = report["items"].emplace_back(Json::object());
    const Json columns = ColumnsOf(item);
    for (const auto& column : columns.items()) {
      if (!column.value().is_null()) settled[column.key()] = column.value();
    }
  }
  for (const v1::SkippedLine& skipped : parsed.skipped()) {
    report["skipped"].push_back({{"line", skipped.line()}, {"text", skipped.text()}});
  }
  return report.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

std::string CsvReport(const v1::ParseResponse& parsed) {
  std::string csv;
  for (const Row& row : Rows(parsed)) {
    csv += absl::StrJoin(row, ",",
                         [](std::string* out, const std::string& cell) { *out += CsvCell(cell); }) +
           "\n";
  }
  return csv;
}

}  // namespace polyrules::cli
