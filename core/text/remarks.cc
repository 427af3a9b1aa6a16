#include "core/text/remarks.h"

#include "absl/strings/ascii.h"
#include "core/text/scan.h"

namespace polyrules {
namespace {

void ReadRemark(std::string_view remark, bool whole, ItemLine& line, bool& worn) {
  const auto starts = [&](std::string_view start) { return remark.starts_with(start); };
  if (whole && ReadCharges(remark, line)) return;
  if (starts("being ") || starts("worn") || starts("on left") || starts("on right")) worn = true;
  if (starts("on left") || starts("weapon in left")) line.hand = Hand::kLeft;
  if (starts("on right")) line.hand = Hand::kRight;
  if (starts("embedded") || starts("merged")) worn = line.merged = true;
  // The second of two weapons isn't the wielded one.
  const bool off_hand = starts("wielded in other") || starts("wielded in left");
  if (starts("weapon in") || starts("tethered") || (starts("wielded") && !off_hand))
    line.slot = Slot::kWeapon;
  line.lit |=
      remark == "lit" || starts("lit,") || remark.ends_with(" lit") || Contains(remark, " lit,");
  line.laid_by_hero |= starts("laid by you");
  line.chained |= starts("chained to you") || starts("attached to you");
}

// Removes the first `mark` that a number follows, and the rest. Returns the number.
std::optional<int> TakeFromNumber(std::string_view& text, std::string_view mark) {
  for (size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
    std::string_view rest = Trimmed(text.substr(at + mark.size()));
    if (rest.empty() || !absl::ascii_isdigit(rest.front())) continue;
    text = text.substr(0, at);
    return TakeNumber<int>(rest);
  }
  return std::nullopt;
}

}  // namespace

bool ReadCharges(std::string_view text, ItemLine& line) {
  std::string tight(text);
  std::erase(tight, ' ');
  text = tight;
  const std::optional<int> recharged = TakeNumber<int>(text);
  if (!recharged || !Take(text, ":")) return false;
  const std::optional<int> charges = TakeNumber<int>(text);
  if (!charges || !(text.empty() || text.starts_with(','))) return false;
  line.recharged = recharged;
  line.charges = charges;
  return true;
}

std::string TakeRemarks(std::string_view text, ItemLine& line, bool& worn) {
  std::string kept;
  while (!text.empty()) {
    const size_t open = text.find_first_of("({");
    kept += text.substr(0, open);
    if (open == std::string_view::npos) break;
    const size_t next = text.find_first_of("(){}", open + 1);
    const bool whole = next != std::string_view::npos && (text[next] == ')' || text[next] == '}');
    ReadRemark(Trimmed(text.substr(open + 1, next - open - 1)), whole, line, worn);
    text.remove_prefix(std::min(next, text.size()) + (whole ? 1 : 0));
  }

  std::string_view rest = kept;
  for (const std::string_view mark : {", price", ",price", ", no charge", " with text \""})
    TakeFrom(rest, mark);
  TakeFromNumber(rest, ",");
  line.contents = TakeFromNumber(rest, " containing").value_or(0);
  rest = rest.substr(0, rest.find_last_not_of(" .!,;)") + 1);
  if (rest.ends_with(" motif")) TakeFrom(rest, " with ");
  if (!Contains(rest, "scroll")) TakeFrom(rest, " labeled \"");  // A candy bar's wrapper.
  return std::string(Trimmed(rest));
}

}  // namespace polyrules
