#include "core/text/screen/terminal.h"

#include <unicode/utf8.h>
#include <vterm.h>

#include <array>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "core/error_details.h"
#include "core/text/pattern.h"

namespace polyrules {
namespace {

// Output doesn't say how large its terminal was. One that is larger shows the same.
constexpr int kScreenRows = 100;
constexpr int kScreenColumns = 256;
constexpr int kLineColumns = 1024;

constexpr UChar32 kFirstStandIn = 0xE000;
constexpr size_t kMostStandIns = 6400;

const Pattern kEscape = {R"(^(\x1b(?:\[[0-?]*[ -/]*[@-~]|\][ -~]*(?:\x07|\x1b\\)|[ -/]*[0-~])?))"};
const Pattern kDrawingCode = {
    R"(\x1b(?:\[\d{0,3}(?:;\d{0,3})?[@A-HJ-MPSTX`dfr]|[()][0B]|[78DEM]))"};
const Pattern kVerticalMove = {R"(\x1b(?:\[[\d;]*[ABEFHJdf]|[8M]))"};
const Pattern kMenuEnd = {R"(\((?:end|(\d+) of \d+)\))"};

void AppendUtf8(UChar32 letter, std::string& text) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, letter);
  text.append(bytes.data(), size);
}

// libvterm trusts its input: a long list of parameters, or a character that isn't one cell wide,
// can take it out of bounds. So it gets only the codes that draw, with small numbers, and a
// stand-in for each character beyond ASCII.
class Terminal {
 public:
  Terminal(int rows, int columns)
      : rows_(rows), columns_(columns), terminal_(vterm_new(rows, columns), vterm_free) {
    static const VTermScreenCallbacks kCallbacks = {.sb_pushline = KeepScrolledRow};
    vterm_set_utf8(terminal_.get(), 1);
    screen_ = vterm_obtain_screen(terminal_.get());
    vterm_screen_set_callbacks(screen_, &kCallbacks, this);
    vterm_screen_reset(screen_, /*hard=*/1);
    // A recording often starts after the game has chosen its line-drawing characters.
    Send("\x1b)0");
  }
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  void Send(std::string_view bytes) {
    vterm_input_write(terminal_.get(), bytes.data(), bytes.size());
  }

  // Takes one character or code from the output, and returns whether that can move the whole
  // screen.
  bool DrawNext(std::string_view& output) {
    if (std::string code; output.front() == '\x1b' && Finds(output, kEscape, code)) {
      output.remove_prefix(code.size());
      return DrawCode(code);
    }
    size_t size = 0;
    UChar32 letter = 0;
    U8_NEXT_OR_FFFD(output.data(), size, output.size(), letter);
    output.remove_prefix(size);
    std::string bytes;
    AppendUtf8(letter < 0x80 ? letter : StandInFor(letter), bytes);
    if (letter >= ' ' && letter != 0x7F) {
      Send(last_letter_ = bytes);
    } else if (Contains("\b\t\n\r\x0e\x0f", bytes)) {
      Send(bytes);
    }
    return letter == '\n';
  }

  // What has scrolled off since the last call, and then the screen.
  std::string TakeText() {
    std::string text = std::exchange(scrolled_, "");
    std::vector<uint32_t> cells(columns_);
    for (int row = 0; row < rows_; ++row) {
      const size_t size =
          vterm_screen_get_chars(screen_, cells.data(), cells.size(), {row, row + 1, 0, columns_});
      for (size_t i = 0; i < std::min(size, cells.size()); ++i) AppendCell(cells[i], text);
      text += '\n';
    }
    text.resize(text.find_last_not_of(" \n") + 1);
    return text + '\n';
  }

  bool IsAtRightEdge() const {
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(terminal_.get()), &cursor);
    return cursor.col >= columns_ - 1;
  }

 private:
  static int KeepScrolledRow(int columns, const VTermScreenCell* cells, void* user) {
    Terminal& self = *static_cast<Terminal*>(user);
    while (columns > 0 && cells[columns - 1].chars[0] == 0) --columns;
    for (int i = 0; i < columns; ++i) self.AppendCell(cells[i].chars[0], self.scrolled_);
    self.scrolled_ += '\n';
    return 1;
  }

  bool DrawCode(const std::string& code) {
    static const Pattern kRepeat = {R"(\x1b\[(\d{1,3})b)"};
    if (std::string times; Matches(code, kRepeat, times)) {
      for (int i = NumberIn(times).value_or(0); i > 0; --i) Send(last_letter_);
      return true;
    }
    if (!Matches(code, kDrawingCode)) return false;
    if (code == "\x1b[2J") scrolled_.clear();
    Send(code);
    return code.find_first_of("DEJLMST") != std::string::npos && !code.starts_with("\x1b[D");
  }

  UChar32 StandInFor(UChar32 letter) {
    if (originals_.size() == kMostStandIns && !stand_ins_.contains(letter)) return 0xFFFD;
    const auto [place, is_new] = stand_ins_.try_emplace(letter, originals_.size());
    if (is_new) originals_.push_back(letter);
    return kFirstStandIn + static_cast<UChar32>(place->second);
  }

  void AppendCell(uint32_t cell, std::string& text) const {
    const size_t index = cell - kFirstStandIn;
    const auto letter = index < originals_.size() ? originals_[index] : static_cast<UChar32>(cell);
    AppendUtf8(letter == 0 ? ' ' : letter, text);
  }

  int rows_;
  int columns_;
  std::unique_ptr<VTerm, decltype(&vterm_free)> terminal_;
  VTermScreen* screen_ = nullptr;
  std::string last_letter_;
  std::string scrolled_;
  std::vector<UChar32> originals_;
  absl::flat_hash_map<UChar32, size_t> stand_ins_;
};

absl::Status TooManyLines(size_t most_lines) {
  return LimitError(
      "lines of terminal output",
      absl::StrFormat("past the limit on lines of terminal output, which is %d", most_lines));
}

absl::StatusOr<std::string> DrawLines(std::string_view output, size_t most_lines) {
  Terminal terminal(1, kLineColumns);
  terminal.Send("\x1b[?7l");  // No wrapping.
  std::string text;
  size_t drawn = 0;
  for (size_t number = 1; !output.empty(); ++number) {
    std::string_view line = TakeLine(output);
    if (line.empty()) {
      text += '\n';
      continue;
    }
    if (++drawn > most_lines) return TooManyLines(most_lines);
    while (!line.empty() && !terminal.IsAtRightEdge()) terminal.DrawNext(line);
    if (terminal.IsAtRightEdge()) {
      return absl::InvalidArgumentError(
          absl::StrFormat("line %d: is wider than %d columns", number, kLineColumns - 1));
    }
    text += terminal.TakeText();
    terminal.Send("\r\x1b[K");
  }
  return text;
}

// Where each page of the last menu has been drawn.
std::vector<size_t> EndsOfLastPages(std::string_view output) {
  std::vector<size_t> ends;
  re2::StringPiece rest(output.data(), output.size());
  for (std::string page; RE2::FindAndConsume(&rest, *kMenuEnd, &page);) {
    if (NumberIn(page).value_or(1) != std::ssize(ends) + 1) ends.clear();
    ends.push_back(output.size() - rest.size());
  }
  return ends;
}

absl::StatusOr<std::string> DrawScreens(std::string_view output, size_t most_lines) {
  Terminal terminal(kScreenRows, kScreenColumns);
  // A file that has lost its carriage returns still means them.
  if (!Contains(output, "\r")) terminal.Send("\x1b[20h");
  std::vector<size_t> stops = EndsOfLastPages(output);
  stops.push_back(output.size());
  // Nothing from before the screen was cleared can show.
  size_t start = 0;
  for (const std::string_view clear : {"\x1b[H\x1b[2J", "\x1b[2J\x1b[H", "\x1b[H\x1b[J"}) {
    const size_t at = output.substr(0, stops.front()).rfind(clear);
    if (at != std::string_view::npos) start = std::max(start, at);
  }

  std::vector<std::string> screens;
  size_t moves = 0;
  for (const size_t stop : stops) {
    std::string_view part = output.substr(start, stop - start);
    for (++moves; !part.empty() && moves <= most_lines;) moves += terminal.DrawNext(part) ? 1 : 0;
    if (moves > most_lines) return TooManyLines(most_lines);
    screens.push_back(terminal.TakeText());
    start = stop;
  }
  // The last page is still up.
  if (screens.size() > 1 && Finds(screens.back(), kMenuEnd)) screens.erase(screens.end() - 2);
  std::string text;
  for (const std::string& screen : screens) text += screen;
  return text;
}

}  // namespace

bool HasTerminalCodes(std::string_view text) {
  return text.find_first_of("\x1b\x0e\b") != std::string_view::npos;
}

absl::StatusOr<std::string> DrawnText(std::string_view output, size_t most_lines) {
  return Finds(output, kVerticalMove) ? DrawScreens(output, most_lines)
                                      : DrawLines(output, most_lines);
}

}  // namespace polyrules
