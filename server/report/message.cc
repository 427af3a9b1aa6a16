#include "server/report/message.h"

#include <algorithm>

namespace polyrules::report {
namespace {

struct BlockWriter {
  void operator()(const Sentence& sentence) const { out.set_sentence(Printable(sentence.text)); }

  void operator()(const Table& table) const {
    v1::ReportTable& written = *out.mutable_table();
    for (size_t i = 0; i < table.alignment.size(); ++i) {
      v1::ReportColumn& column = *written.add_columns();
      if (i < table.header.size()) column.set_title(Printable(table.header[i]));
      column.set_right_aligned(table.alignment[i] == 'r');
    }
    for (size_t i = 0; i < table.rows.size(); ++i) {
      v1::ReportRow& row = *written.add_rows();
      for (const std::string& cell : table.rows[i]) row.add_cells(Printable(cell));
      if (!table.bars.empty()) row.set_bar(table.bars[i]);
    }
    written.set_may_be_cut(table.may_be_cut);
    written.set_header_is_title(table.header_is_title);
  }

  void operator()(const Outline& outline) const {
    v1::ReportOutline& written = *out.mutable_outline();
    written.set_title(Printable(outline.title));
    for (const Outline::Entry& entry : outline.entries) {
      v1::ReportLine& line = *written.add_lines();
      line.set_text(Printable(entry.text));
      line.set_depth(entry.depth);
    }
  }

  void operator()(const Map& map) const {
    for (const std::string& line : map.lines) out.mutable_map()->add_lines(Printable(line));
  }

  v1::ReportBlock& out;
};

constexpr uint32_t kMostDepth = 64;

Table ReadTable(const v1::ReportTable& message) {
  Table table{.header_is_title = message.header_is_title(), .may_be_cut = message.may_be_cut()};
  for (const v1::ReportColumn& column : message.columns()) {
    table.header.push_back(column.title());
    table.alignment += column.right_aligned() ? 'r' : 'l';
  }
  if (std::ranges::all_of(table.header, &std::string::empty)) table.header.clear();
  const bool has_bars = std::ranges::any_of(message.rows(), &v1::ReportRow::has_bar);
  for (const v1::ReportRow& row : message.rows()) {
    table.rows.emplace_back(
        row.cells().begin(),
        row.cells().begin() + std::min(row.cells_size(), message.columns_size()));
    if (has_bars) table.bars.push_back(row.bar() > 0 ? std::min(row.bar(), 1.0) : 0);
  }
  return table;
}

Block ReadBlock(const v1::ReportBlock& message) {
  if (message.has_table()) return ReadTable(message.table());
  if (message.has_map()) return Map{{message.map().lines().begin(), message.map().lines().end()}};
  if (!message.has_outline()) return Sentence{message.sentence()};
  Outline outline{message.outline().title()};
  for (const v1::ReportLine& line : message.outline().lines())
    outline.Add(line.text(), static_cast<int>(std::min(line.depth(), kMostDepth)));
  return outline;
}

}  // namespace

v1::Report ToMessage(const Report& report) {
  v1::Report message;
  message.set_title(Printable(report.title));
  Section section = Section::kAnswer;
  for (size_t i = 0; i < report.blocks.size(); ++i) {
    if (report.sections.contains(i)) section = report.sections.at(i);
    v1::ReportBlock& block = *message.add_blocks();
    block.set_section(static_cast<v1::ReportSection>(section));
    std::visit(BlockWriter{block}, report.blocks[i]);
  }
  return message;
}

Report FromMessage(const v1::Report& message) {
  Report report{message.title()};
  for (const v1::ReportBlock& block : message.blocks()) report.blocks.push_back(ReadBlock(block));
  return report;
}

}  // namespace polyrules::report
