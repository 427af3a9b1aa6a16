#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace polyrules {

// The parts of `text` between separators; none if it is empty.
std::vector<std::string_view> Split(std::string_view text, char separator);

// A compiled-in table. A missing column or a bad cell is a fault of the build, and aborts.
class Tsv {
 public:
  explicit Tsv(std::string_view text);

  // Moves to the next row, at first to the first.
  bool Next();

  std::string_view Text(std::string_view column) const;  // Empty for "-".
  int Number(std::string_view column) const;             // 0 for "-".
  bool Flag(std::string_view column) const { return Text(column) == "true"; }

  template <typename Enum, typename Names>
  Enum OneOf(std::string_view column, const Names& names) const {
    const auto found = std::ranges::find(names, Text(column));
    if (found == names.end()) Fail(column);
    return static_cast<Enum>(found - names.begin());
  }

 private:
  [[noreturn]] void Fail(std::string_view column) const;

  std::vector<std::string_view> lines_;
  absl::flat_hash_map<std::string_view, size_t> columns_;
  size_t line_ = 0;
  std::vector<std::string_view> cells_;
};

}  // namespace polyrules
