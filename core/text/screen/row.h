#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace polyrules {

// One line of a paste as a row of a screen, with one byte for each column.
class Row {
 public:
  static constexpr char kBorder = '|';

  // Tabs are expanded, and Markdown's marks blanked, so that the columns stay aligned.
  explicit Row(std::string_view line);

  // ASCII as it is. Of the rest, a line-drawing character is kBorder, a letter some letter, and
  // any other symbol a full stop. It has no spaces at its end.
  std::string_view cells() const { return cells_; }

  // A terminal without line-drawing characters shows the side of a box as "x".
  void MarkSideAt(size_t column) {
    if (column < cells_.size() && cells_[column] == 'x') cells_[column] = kBorder;
  }

  // Those columns as they were written, without their outer spaces.
  std::string Text(size_t begin, size_t end) const;

 private:
  void BlankMarkdown();

  std::string cells_;
  std::string text_;
  std::vector<size_t> starts_;  // Of each cell in `text_`, and then its end.
};

// Whether the cells have a word in them, as a map doesn't.
bool HasWord(std::string_view cells);

// The size of the map's part of cells that have words further on.
size_t MapBeforeWords(std::string_view cells);

}  // namespace polyrules
