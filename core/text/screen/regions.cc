#include "core/text/screen/regions.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "core/error_details.h"
#include "core/text/inventory.h"
#include "core/text/pattern.h"
#include "core/text/screen/landmarks.h"
#include "core/text/screen/row.h"
#include "core/text/screen/status.h"

namespace polyrules {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kWidestRow = 4096;
// A window that would start further left takes the whole screen.
constexpr size_t kLeftmostWindow = 10;
constexpr size_t kLeftmostPane = 20;
constexpr size_t kTallestWindow = 100;

const Pattern kTerrain = {R"(\.\.|##|--|\|\|\||~~|qq)"};
const Pattern kJsonField = {R"(^[\s{\[]*"\w+"\s*:\s*[-"{\[\dtf])"};

struct NumberedRow {
  uint32_t line = 0;
  Row row;
  size_t end_column = kNowhere;  // Of the next window's end, from this row on.
};

// A line that shows where its window's left edge is.
enum class Landmark : uint8_t { kNone, kMenuLine, kListTitle, kEnd };

Landmark LandmarkAt(std::string_view cells) {
  if (ReadPageEnd(cells)) return Landmark::kEnd;
  if (std::string_view rest = cells; TakeLetter(rest) != 0) return Landmark::kMenuLine;
  if (cells.empty() || cells[0] < 'A' || cells[0] > 'Z') return Landmark::kNone;
  if (const std::optional<Title> title = ReadTitle(cells)) {
    using enum Section;
    constexpr EnumSet kWithoutLetters = {kFloor, kContents, kDiscoveries, kAttributes,
                                         kEnlightenment};
    return kWithoutLetters.Has(title->section) ? Landmark::kListTitle : Landmark::kMenuLine;
  }
  return IsHeading(cells) ? Landmark::kMenuLine : Landmark::kNone;
}

// Whether a window can lie over these cells.
bool IsBackdrop(std::string_view cells) {
  static const Pattern kNameAndTitle = {R"( *\[?[A-Z]\S* t(?:h(?:e(?: [A-Z].*)?)?)? *)"};
  static const Pattern kTwoWords = {R"([A-Za-z][a-z]+ [A-Za-z][a-z]{2})"};
  const bool is_crowded_map = Finds(cells, kTerrain) && !Finds(cells, kTwoWords);
  return !HasWord(cells) || is_crowded_map || IsStatus(cells) || Matches(cells, kNameAndTitle);
}

// Copying can shift a row, so that its window's edge falls within the text or the map.
bool IsEdgeOfText(std::string_view left, std::string_view right) {
  static const Pattern kEndsWithCount = {R"((?:^| )\d+ $)"};
  static const Pattern kHasOwnCount = {R"(^(?:an? |the |\d|[ A-Z]))"};
  return IsBackdrop(left) && !IsStatus(right) && MapBeforeWords(right) == 0 &&
         (Finds(right, kHasOwnCount) || !Finds(left, kEndsWithCount));
}

size_t ColumnOfWindowEnd(std::string_view cells) {
  const size_t at = cells.ends_with("--More--") ? cells.rfind("--More--") : cells.rfind('(');
  if (at == kNowhere || at < kLeftmostWindow || cells[at - 1] != ' ') return kNowhere;
  return ReadPageEnd(cells.substr(at)) && IsBackdrop(cells.substr(0, at)) ? at : kNowhere;
}

// NLE pads its lines with zeros, but only UTF-16 or UTF-32 has them between the characters.
bool HasZeroWithin(std::string_view line) {
  constexpr std::string_view kZero("\0", 1);
  return Contains(Trimmed(line, kZero), kZero);
}

// Notes the corners of each "lqqqk" in the row, and marks the sides that hang from earlier ones.
void FollowLetteredBoxes(Row& row, std::set<size_t>& sides) {
  const std::string_view cells = row.cells();
  for (size_t top = cells.find("lqqqq"); top != kNowhere; top = cells.find("lqqqq", top + 1)) {
    const size_t corner = cells.find_first_not_of('q', top + 1);
    if (corner != kNowhere && cells[corner] == 'k') sides.insert({top, corner});
  }
  // Only a row that starts with a box's side, so that no word loses its "x".
  if (!Trimmed(cells).starts_with('x') && !Trimmed(cells).starts_with("lq") &&
      !Trimmed(cells).starts_with("mq"))
    return;
  for (auto side = sides.begin(); side != sides.end() && *side < cells.size(); ++side) {
    const auto is_free = [&](size_t at) {
      return at >= cells.size() || !absl::ascii_islower(cells[at]) ||
             Contains("xjkq", cells.substr(at, 1));
    };
    if (is_free(*side - 1) || is_free(*side + 1)) row.MarkSideAt(*side);
  }
}

absl::StatusOr<std::vector<NumberedRow>> ReadRows(std::string_view text, size_t most_lines) {
  std::vector<NumberedRow> rows;
  std::set<size_t> sides;
  for (uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = TakeLine(text);
    const auto refuse = [&](const std::string& cause) {
      return absl::InvalidArgumentError(
          absl::StrFormat("line %d, %s: %s", number, Quote(Trimmed(line)), cause));
    };
    if (Trimmed(line).empty()) continue;
    if (HasZeroWithin(line)) return refuse("has zero bytes; save the file as UTF-8");
    if (Finds(line, kJsonField)) return refuse("is JSON, which can't be mixed with other text");
    Row row(line);
    if (row.cells().empty()) continue;
    if (row.cells().size() > kWidestRow)
      return refuse(absl::StrFormat("is longer than %d characters", kWidestRow));
    if (rows.size() == most_lines) {
      return LimitError("stacks",
                        absl::StrFormat("past the limit on stacks, which is %d", most_lines));
    }
    FollowLetteredBoxes(row, sides);
    rows.push_back({number, std::move(row)});
  }
  for (size_t i = rows.size(), end = rows.size(); i-- > 0;) {
    const size_t column = ColumnOfWindowEnd(rows[i].row.cells());
    if (column != kNowhere || ReadPageEnd(rows[i].row.cells())) {
      rows[i].end_column = column;
      end = i;
    } else if (end < rows.size() && end - i < kTallestWindow) {
      rows[i].end_column = rows[end].end_column;
    }
  }
  return rows;
}

// Goes down the rows, following the left edge of whatever window is open.
class RegionFinder {
 public:
  void Add(const NumberedRow& numbered) {
    row_ = &numbered;
    cells_ = numbered.row.cells();
    const size_t before = fragments_.size();
    for (size_t begin = 0; begin < cells_.size();) {
      const size_t end = std::min(cells_.find(Row::kBorder, begin), cells_.size());
      if (HasText(cells_.substr(begin, end - begin))) AddBetweenBorders(begin, end);
      begin = end + 1;
    }
    if (fragments_.size() == before)
      Emit(0, cells_.size(), Fragment::kMainPane).is_map = cells_.size() <= kLongestItemLine;
    fragments_[before].follows_blank_line = numbered.line > std::exchange(line_, numbered.line) + 1;
  }

  std::vector<Fragment> Take() && { return std::move(fragments_); }

 private:
  static bool HasText(std::string_view cells) {
    return HasWord(cells) || (Contains(cells, ":") && IsStatus(cells));
  }

  void AddBetweenBorders(size_t begin, size_t end) {
    const size_t first = cells_.find_first_not_of(' ', begin);
    const size_t start = StartOfText(first, end);
    const std::string_view left = cells_.substr(first, start - first);
    const Landmark landmark = LandmarkAt(cells_.substr(start, end - start));
    const bool is_boxed = begin > 0 && end < cells_.size() && start == first;
    const bool is_in_window =
        !is_boxed && start >= kLeftmostWindow && (landmark != Landmark::kNone || start == Edge());
    if (HasText(left)) {
      Fragment& covered = Emit(first, start, Fragment::kLeftOfWindow);
      covered.may_be_cut = cells_[start - 2] != ' ';
      covered.is_among_map = Contains(left, "..") && !IsStatus(left);
    }
    Fragment& fragment = Emit(start, end, is_boxed ? static_cast<int>(begin) : Fragment::kMainPane);
    fragment.is_in_window = is_in_window;
    fragment.is_among_map =
        !is_in_window && landmark == Landmark::kNone &&
        (start > first || begin > 0 || end < cells_.size() || Contains(fragment.text, "..")) &&
        !Contains(fragment.text, " ") && Finds(cells_, kTerrain);
    fragment.may_be_cut = is_boxed ? cells_[end - 1] != ' '
                                   : IsAsLongAsCutLine(end - start) ||
                                         (start < kLeftmostWindow && IsAsLongAsCutLine(end));
    if (is_boxed || landmark == Landmark::kNone) return;
    if (start != edge_) lists_unlettered_ = landmark == Landmark::kListTitle;
    edge_ = landmark != Landmark::kEnd && start >= kLeftmostWindow ? start : kNowhere;
  }

  size_t Edge() const { return edge_ != kNowhere ? edge_ : row_->end_column; }

  // Where the text begins, after anything that its window lies over.
  size_t StartOfText(size_t first, size_t end) const {
    const size_t edge = Edge();
    const bool meets_edge = edge != kNowhere && edge > first && edge < end &&
                            cells_[edge - 1] == ' ' && HasWord(cells_.substr(edge, end - edge));
    const std::string_view from_edge = meets_edge ? cells_.substr(edge, end - edge) : "";
    if (meets_edge && LandmarkAt(from_edge) != Landmark::kNone) return edge;
    const bool can_split =
        meets_edge && IsEdgeOfText(cells_.substr(first, edge - first), from_edge);
    // There a monster and a wall could pass for a letter and its dash.
    if (can_split && lists_unlettered_ && edge == edge_) return edge;
    if (const size_t landmark = FindLandmark(first, end); landmark != kNowhere) return landmark;
    if (can_split) return edge;
    const size_t after_map =
        cells_.find_first_not_of(' ', first + MapBeforeWords(cells_.substr(first, end - first)));
    return after_map < end ? after_map : first;
  }

  size_t FindLandmark(size_t first, size_t end) const {
    size_t found = kNowhere;
    bool has_words = false;
    bool has_terrain = first > 0 && cells_[first - 1] == Row::kBorder;
    for (size_t at = first; at < end; at = cells_.find_first_not_of(' ', cells_.find(' ', at))) {
      const bool after_gap = at > first && cells_[at - 2] == ' ';
      // Beside words it takes a gap to tell a pane from more of the same line.
      const bool covers_status =
          cells_.substr(at + 1).starts_with(" - ") &&
          IsStatus(cells_.substr(first, std::min(at - first, kLongestItemLine)));
      const bool may_start = has_words ? (after_gap || covers_status) && at >= kLeftmostPane
                                       : at == first || after_gap || has_terrain;
      if (may_start &&
          LandmarkAt(cells_.substr(at, std::min(end - at, kLongestItemLine))) != Landmark::kNone) {
        // Of two before the first word, the earlier is a monster.
        if (has_words) return at;
        found = at;
      }
      const std::string_view token = cells_.substr(at, cells_.find(' ', at) - at);
      has_words |= HasWord(token);
      has_terrain |= token.find_first_of(found == kNowhere ? ".#}-" : "#") != kNowhere;
    }
    return found;
  }

  Fragment& Emit(size_t begin, size_t end, int pane) {
    return fragments_.emplace_back(Fragment{.line = row_->line,
                                            .column = static_cast<int>(begin),
                                            .pane = pane,
                                            .text = row_->row.Text(begin, end)});
  }

  const NumberedRow* row_ = nullptr;
  std::string_view cells_;
  uint32_t line_ = 0;
  size_t edge_ = kNowhere;
  bool lists_unlettered_ = false;
  std::vector<Fragment> fragments_;
};

}  // namespace

absl::StatusOr<std::vector<Fragment>> FindRegions(std::string_view text, size_t most_lines) {
  const absl::StatusOr<std::vector<NumberedRow>> rows = ReadRows(text, most_lines);
  if (!rows.ok()) return rows.status();
  RegionFinder finder;
  for (const NumberedRow& row : *rows) finder.Add(row);
  return std::move(finder).Take();
}

}  // namespace polyrules
