#include "server/report/message.h"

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

}  // namespace

v1::Report ToMessage(const Report& report) {
  v1::Report message;
  message.set_title(Printable(report.title));
  for (const Block& block : report.blocks) std::visit(BlockWriter{*message.add_blocks()}, block);
  return message;
}

}  // namespace polyrules::report
