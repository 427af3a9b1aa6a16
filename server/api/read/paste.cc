#include "server/api/read/paste.h"

#include <utility>

#include "core/text/scan.h"

namespace polyrules::api {
namespace {

// Takes a line and its end: LF, CRLF or CR.
std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  Take(text, "\r");
  Take(text, "\n");
  return line;
}

// NLE pads its lines with zeros, but only UTF-16 or UTF-32 has them between the characters.
bool HasZeroWithin(std::string_view line) {
  constexpr std::string_view kZero("\0", 1);
  return Contains(Trimmed(line, kZero), kZero);
}

}  // namespace

absl::StatusOr<std::vector<PastedLine>> ReadPaste(std::string_view text, const Path& at,
                                                  const Ruleset& ruleset, const Role* role,
                                                  const Call& call) {
  std::vector<PastedLine> lines;
  Checker check;
  for (uint32_t number = 1; !text.empty(); ++number) {
    std::string_view line = TakeLine(text);
    Take(line, "\ufeff");
    if (Fold(line).empty()) continue;
    if (call.cancelled && call.cancelled()) return absl::CancelledError("the call was cancelled");
    check.Limit(lines.size() + 1, at, "stacks", call.limits.stacks);
    if (!check.ok()) return check.status();

    absl::StatusOr<std::optional<ItemLine>> read =
        HasZeroWithin(line) ? absl::InvalidArgumentError("has zero bytes; save the file as UTF-8")
                            : ReadPastedLine(ruleset, line, role);
    if (!read.ok()) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "line %d, %s: %s", number, Quote(Trimmed(line)), read.status().message()));
    }
    lines.push_back({number, line, *std::move(read)});
  }
  return lines;
}

}  // namespace polyrules::api
