// A reply as people read it: laid out once, and then rendered for a terminal or a page.

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/catalog/names.h"

namespace polyrules::report {

using Row = std::vector<std::string>;

struct Table {
  Row header;             // May be empty.
  std::string alignment;  // An 'l' or an 'r' for each column.
  std::vector<Row> rows;  // A row may leave out its last cells.
  // None, or for each row a bar that is this share of the longest.
  std::vector<double> bars;
  bool header_is_title = false;  // So the rows are indented under it.
  bool may_be_cut = false;       // To its first rows, if there are many.
};

struct Sentence {
  std::string text;
};

// Lines under a title.
struct Outline {
  struct Entry {
    int depth = 0;
    std::string text;
  };

  void Add(std::string text, int depth = 0) { entries.push_back({depth, std::move(text)}); }

  std::string title;
  std::vector<Entry> entries;
};

// A piece of the game's map, in letters of one width.
struct Map {
  std::vector<std::string> lines;
};

using Block = std::variant<Sentence, Table, Outline, Map>;

// In the order of the schema's ReportSection.
enum class Section : uint8_t { kAnswer, kReview, kKept, kOutlook, kAssumptions };

struct Report {
  // The blocks that are added from now on belong to it.
  void Begin(Section section) { sections[blocks.size()] = section; }

  std::string title;  // May be empty.
  std::vector<Block> blocks;
  std::map<size_t, Section> sections;  // By their first blocks.
};

// How much a front end shows of what is long.
struct RowLimit {
  // How many of `count` rows are shown, and the line that owns up to the rest, if there are any.
  size_t Shown(size_t count) const { return most == 0 || count < most ? count : most; }
  std::string Remark(size_t count) const;

  size_t most = 0;        // 0 shows all.
  std::string_view hint;  // Such as "--rows 0 shows all".
};

// In each of these, whatever the report holds stays text.
std::string ToText(const Report& report, const RowLimit& limit = {});
std::string ToHtml(const Report& report, const RowLimit& limit = {});
std::string ToCsv(const std::vector<Row>& rows);

}  // namespace polyrules::report
