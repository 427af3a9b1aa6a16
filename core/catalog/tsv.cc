#include "core/catalog/tsv.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

namespace polyrules {

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (const absl::string_view part :
       absl::StrSplit(absl::string_view(text.data(), text.size()), separator, absl::SkipEmpty())) {
    parts.emplace_back(part.data(), part.size());
  }
  return parts;
}

Tsv::Tsv(std::string_view text) : lines_(Split(text, '\n')) {
  for (const std::string_view column : Split(lines_.at(0), '\t')) {
    columns_.emplace(column, columns_.size());
  }
}

bool Tsv::Next() {
  if (++line_ >= lines_.size()) return false;
  cells_ = Split(lines_[line_], '\t');
  if (cells_.size() != columns_.size()) Fail("count");
  return true;
}

std::string_view Tsv::Text(std::string_view column) const {
  const auto found = columns_.find(column);
  if (found == columns_.end()) Fail(column);
  const std::string_view cell = cells_[found->second];
  return cell == "-" ? std::string_view() : cell;
}

int Tsv::Number(std::string_view column) const {
  const std::string_view cell = Text(column);
  const char* const end = cell.data() + cell.size();
  int number = 0;
  if (!cell.empty() && std::from_chars(cell.data(), end, number).ptr != end) Fail(column);
  return number;
}

void Tsv::Fail(std::string_view column) const {
  absl::FPrintF(stderr, "bad column %s in line %d of a table: %s\n", column, line_ + 1,
                lines_[line_]);
  std::abort();
}

}  // namespace polyrules
