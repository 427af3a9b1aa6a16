#include "core/text/remarks.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "core/text/pattern.h"

namespace polyrules {
namespace {

const Pattern kAskingPrice = {
    R"((?i) *(?:price (\d+)(?: [a-z]+)??|(\d+) ?(?:zorkmids?|zm))( each)?(?: for .*)?[.!]? *)"};
const Pattern kSalesTalk = {
    R"((?i) *(?:no charge|finest quality|a real bargain|gourmets' delight|superb craftsmanship)"
    R"(|painstakingly developed)[.!]? *)"};

// Returns whether the remark tells how the item is worn or held.
bool ReadUse(std::string_view remark, bool whole, ItemLine& line, Remarks& remarks) {
  // A cut remark is the one that it is the start of.
  const auto is = [&](std::string_view start) {
    return remark.starts_with(start) || (!whole && start.starts_with(remark));
  };
  const bool left = Contains(remark, " left") || remark == "on l" || remark == "on le" ||
                    remark == "on lef" || remark.starts_with("left ");
  if (is("in quiver") || is("at the ready")) return line.quivered = true;
  // The newest games name the hands of two weapons, and most heroes are right-handed.
  line.twoweapon |= remark.starts_with("wielded in o") || remark.starts_with("wielded in l");
  if (line.twoweapon || is("alternate") || is("secondary")) {
    line.slot = Slot::kOffhand;
    return true;
  }
  if (is("weapon in") || is("wielded") || is("tethered") || remark == "in hand") {
    line.slot = Slot::kWeapon;
    if (left) line.hand = Hand::kLeft;
    return true;
  }
  if (is("embedded") || is("merged")) return remarks.worn = line.merged = true;
  if (is("on left") || is("on right") || remark == "left hand" || remark == "right hand") {
    if (left) line.hand = Hand::kLeft;
    if (remark.starts_with("on r") || remark.starts_with("right")) line.hand = Hand::kRight;
    return remarks.worn = true;
  }
  if (is("being ") || is("worn") || is("wearing")) return remarks.worn = true;
  return false;
}

bool ReadPrice(std::string_view remark, bool whole, ItemLine& line, Remarks& remarks) {
  static const Pattern kForStack = {R"((?:(?:unpaid|for sale), (\d+) .*|(\d+) zorkmids?))"};
  static const Pattern kRemembered = {R"(buy (\d+).*)"};
  const bool for_sale = remark.starts_with("for sale") || (!whole && remark.starts_with("for s"));
  line.for_sale |= for_sale;
  line.unpaid |= remark.starts_with("unp");
  std::string asked;
  std::string bare;
  if (Matches(remark, kForStack, asked, bare)) {
    line.price = NumberIn(asked + bare).value_or(0);
    line.price_is_remembered = false;
    remarks.price_is_for_stack = true;
    return true;
  }
  if (whole && Matches(remark, kRemembered, asked)) {
    line.price_is_remembered = line.price == 0;
    if (line.price_is_remembered) line.price = NumberIn(asked).value_or(0);
    return true;
  }
  return for_sale || remark.starts_with("unp") || remark.starts_with("sell ");
}

// What people put in parentheses, though no game does. Returns it as words for the phrase.
std::optional<std::string> ReadTypedRemark(std::string_view remark, ItemLine& line) {
  static const Pattern kCharges = {R"((\d+) charges?(?: left)?)"};
  static const Pattern kAdjective = {R"(blessed|uncursed|cursed|empty|greased|[+-]\d+)"};
  if (std::string charges; Matches(remark, kCharges, charges)) {
    line.charges = NumberIn(charges);
    return line.charges ? std::optional<std::string>("") : std::nullopt;
  }
  return Matches(remark, kAdjective) ? std::optional(std::string(remark) + " ") : std::nullopt;
}

// Returns whether a game could have printed it.
bool ReadRemark(std::string_view remark, bool whole, ItemLine& line, Remarks& remarks) {
  static const Pattern kIdle = {
      R"(\d+ ?aum|no charge|contents\b.*|.*candles?(?: attached)?)"
      R"(|(?:glowing|glimmering|gleaming|quivering|flickering)\b.*|armed|stuck)"};
  static const Pattern kLeashed = {R"((?:attached|leashed) to .*|in use)"};
  if (remark.empty() || (whole && ReadCharges(remark, line))) return true;
  const bool lit = remark == "lit" || remark.starts_with("lit,") || remark.ends_with(" lit") ||
                   Contains(remark, " lit,");
  line.lit |= lit;
  line.laid_by_hero |= remark.starts_with("laid by");
  const bool chained = remark.starts_with("chained to") || remark.starts_with("attached to you");
  line.chained |= chained;
  const bool leashed = !chained && Matches(remark, kLeashed);
  line.leashed |= leashed;
  return ReadUse(remark, whole, line, remarks) || lit || chained || leashed ||
         remark.starts_with("laid by") || ReadPrice(remark, whole, line, remarks) ||
         Matches(remark, kIdle);
}

// Returns adjectives that stood in parentheses.
std::string TakeParentheses(std::string_view text, ItemLine& line, Remarks& remarks) {
  std::string adjectives;
  while (!text.empty()) {
    const size_t open = text.find_first_of("({");
    remarks.rest += text.substr(0, open);
    if (open == std::string_view::npos) break;
    const size_t next = std::min(text.find_first_of("(){}", open + 1), text.size());
    const bool whole = next < text.size() && (text[next] == ')' || text[next] == '}');
    const std::string remark = Fold(text.substr(open + 1, next - open - 1));
    const std::string_view as_given = text.substr(open, next - open + (whole ? 1 : 0));
    const bool is_weight = text[open] == '{' && std::ranges::all_of(remark, absl::ascii_isdigit);
    text.remove_prefix(open + as_given.size());
    if (is_weight || ReadRemark(remark, whole, line, remarks)) continue;
    if (HasGivenName(remarks.rest) && (whole || !text.empty())) {
      remarks.rest += as_given;
    } else if (const std::optional<std::string> words = ReadTypedRemark(remark, line)) {
      adjectives += *words;
    } else {
      line.unread.append(line.unread.empty() ? "" : " ").append(Trimmed(as_given));
    }
  }
  return adjectives;
}

void TakeShopTalk(std::string& text, ItemLine& line) {
  for (size_t comma = text.rfind(','); comma != std::string::npos; comma = text.rfind(',')) {
    const std::string_view tail = std::string_view(text).substr(comma + 1);
    if (!IsShopTalk(tail)) return;
    if (std::string asked, bare; Matches(tail, kAskingPrice, asked, bare))
      line.price = NumberIn(asked + bare).value_or(0);
    text.resize(comma);
  }
}

// Between the count and the rest.
void InsertAdjectives(const std::string& adjectives, std::string& text) {
  static const Pattern kCount = {R"((?i)^ *((?:an?|the|[\d,]+) )?)"};
  std::string count;
  CutOut(text, kCount, count);
  text = count + adjectives + text;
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

bool IsShopTalk(std::string_view text) {
  return Matches(text, kAskingPrice) || Matches(text, kSalesTalk);
}

bool HasGivenName(std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(std::string(text));
  return Contains(lower, " called ") || Contains(lower, " named ");
}

Remarks TakeRemarks(std::string_view text, ItemLine& line) {
  static const Pattern kContents = {
      R"((?i) containing ?(\d+)(?: other)?(?: ?items?| i| it| ite)?)"};
  // A shirt's slogan or pattern, and a candy bar's wrapper.
  static const Pattern kPrint = {R"((?i) with text ".*?(?:"[ .]*)?$| with an? .* motif[ .]*$)"};
  static const Pattern kWrapper = {R"((?i)(candy bars?) labeled "[^"]*"?)"};
  static const Pattern kLateCount = {R"(^(?:an? )?(\D.*) x ?(\d+)$)"};
  Remarks remarks;
  const std::string adjectives = TakeParentheses(text, line, remarks);
  std::string& rest = remarks.rest;
  absl::RemoveExtraAsciiWhitespace(&rest);
  TakeShopTalk(rest, line);
  const std::string lower = absl::AsciiStrToLower(rest);
  if (std::string count; Contains(lower, " containing") && CutOut(rest, kContents, count))
    line.contents = NumberIn(count).value_or(INT32_MAX);
  if (Contains(lower, " with ")) CutOut(rest, kPrint);
  if (Contains(lower, "candy")) RE2::Replace(&rest, *kWrapper, R"(\1)");
  if (!adjectives.empty()) InsertAdjectives(adjectives, rest);
  if (Contains(lower, " x") && !HasGivenName(rest)) RE2::Replace(&rest, *kLateCount, R"(\2 \1)");
  rest.resize(rest.find_last_not_of(HasGivenName(rest) ? " .," : " .!,;)") + 1);
  return remarks;
}

}  // namespace polyrules
