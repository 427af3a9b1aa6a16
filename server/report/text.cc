#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/report/report.h"

namespace polyrules::report {
namespace {

constexpr double kLongestBar = 20;

size_t Width(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); });
}

std::string Columns(std::vector<Row> rows, const std::string& alignment) {
  std::vector<size_t> widths(alignment.size());
  for (Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], Width(row[i] = Printable(row[i])));
  }
  std::string lines;
  for (const Row& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - Width(row[i]), ' ');
      line += (alignment[i] == 'r' ? padding + row[i] : row[i] + padding) + "  ";
    }
    absl::StripTrailingAsciiWhitespace(&line);
    lines += line + "\n";
  }
  return lines;
}

struct TextRenderer {
  std::string operator()(const Sentence& sentence) const { return Printable(sentence.text) + "\n"; }

  std::string operator()(const Table& table) const {
    const RowLimit cut = table.may_be_cut ? limit : RowLimit();
    std::vector<Row> rows;
    if (!table.header.empty()) rows.push_back(table.header);
    for (size_t i = 0; i < cut.Shown(table.rows.size()); ++i) {
      Row& row = rows.emplace_back(table.rows[i]);
      if (table.header_is_title && !row.empty()) row[0].insert(0, "  ");
      if (!table.bars.empty()) row.emplace_back(std::lround(table.bars[i] * kLongestBar), '#');
    }
    const std::string remark = cut.Remark(table.rows.size());
    return Columns(std::move(rows), table.alignment + "l") + (remark.empty() ? "" : remark + "\n");
  }

  std::string operator()(const Outline& outline) const {
    std::string lines = Printable(outline.title) + "\n";
    for (const Outline::Entry& entry : outline.entries)
      absl::StrAppendFormat(&lines, "%*s%s\n", 2 + 2 * entry.depth, "", Printable(entry.text));
    return lines;
  }

  std::string operator()(const Map& map) const {
    std::string lines;
    for (const std::string& line : map.lines)
      absl::StrAppend(&lines, "    ", Printable(line), "\n");
    return lines;
  }

  const RowLimit& limit;
};

}  // namespace

std::string RowLimit::Remark(size_t count) const {
  return Shown(count) == count ? "" : absl::StrFormat("(%d more; %s)", count - Shown(count), hint);
}

std::string ToText(const Report& report, const RowLimit& limit) {
  std::vector<std::string> paragraphs;
  if (!report.title.empty()) paragraphs.push_back(Printable(report.title) + "\n");
  for (const Block& block : report.blocks)
    paragraphs.push_back(std::visit(TextRenderer{limit}, block));
  return absl::StrJoin(paragraphs, "\n");
}

}  // namespace polyrules::report
