#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

// Takes a screen apart: windows from the map and status that they cover, and panes from each other.
namespace polyrules {

// One region's part of one line.
struct Fragment {
  // All that is in no box, and beside no window.
  static constexpr int kMainPane = 0;
  static constexpr int kLeftOfWindow = -1;

  uint32_t line = 0;  // From 1.
  int column = 0;
  int pane = kMainPane;  // For a box, the first column within it.
  std::string text;
  bool is_map = false;
  bool is_among_map = false;  // Its letters may well be monsters.
  bool is_in_window = false;  // One that lies over the map.
  bool may_be_cut = false;    // By the edge of the screen, of its box or of a window.
  bool follows_blank_line = false;
};

// In the order of reading. `text` has no terminal codes. An error names the line; more than
// `most_lines` that aren't blank are RESOURCE_EXHAUSTED.
absl::StatusOr<std::vector<Fragment>> FindRegions(std::string_view text, size_t most_lines);

}  // namespace polyrules
