#include "server/api/read/own_layout.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "core/rules/item/beam.h"
#include "server/api/read/supplies.h"

namespace polyrules::api {
namespace {

constexpr size_t kLongestLayout = 4000;

class OwnLayoutReader {
 public:
  OwnLayoutReader(const AdviceInput& input, const Path& at, Checker& check)
      : input_(input), at_(at), check_(check), left_(OpenStacks(input.scenario.start)) {}

  void ReadSquare(std::string_view text, int square) {
    while (!text.empty() && check_.ok()) {
      if (absl::ascii_isspace(text.front()) || text.front() == ',') {
        text.remove_prefix(1);
        continue;
      }
      const bool joins = text.front() == '+';
      if (joins) text.remove_prefix(1);
      const std::string_view count = TakeDigits(text);
      check_.Require(
          !text.empty() &&
              (absl::ascii_isalpha(text.front()) || text.front() == '$' || text.front() == '#'),
          at_, "expected a letter%s, as in \"a b; 2c\", at %s",
          count.empty() ? "" : " right after the number", Quote(std::string(count).append(text)));
      if (!check_.ok()) return;
      std::string name(1, text.front());
      text.remove_prefix(1);
      if (name == "#") name += TakeDigits(text);
      int64_t units = 0;
      check_.Require(count.empty() || (absl::SimpleAtoi(std::string(count), &units) && units > 0),
                     at_, "%s is no number of units", Quote(count));
      Lay(name, units, square, joins);
    }
  }

  std::vector<plan::OwnPortion> portions;

 private:
  static std::string_view TakeDigits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
  }

  // 0 units are all that are left. A stack that `joins` is given the name of the one before it.
  void Lay(const std::string& name, int64_t units, int square, bool joins) {
    bool exists = false;
    int64_t laid = 0;
    for (Item& item : left_) {
      const Origin& origin = input_.OriginOf(item);
      if (name != origin.Letter() && name != absl::StrFormat("#%d", Index(item.id))) continue;
      exists = true;
      check_.Require(item.slot == Slot::kNone && !item.chained, at_,
                     "%s is worn or wielded, and can't be laid", Quote(name));
      check_.Require(!origin.IsLeashed(), at_, "%s has a pet on it, and can't be laid",
                     Quote(name));
      const auto taken = static_cast<int32_t>(
          units == 0 ? item.quantity : std::min<int64_t>(item.quantity, units - laid));
      if (taken == 0) continue;
      portions.push_back({item.id, taken, square, joins});
      item.quantity -= taken;
      laid += taken;
    }
    check_.Require(exists, at_, "no item has the %s %s", name[0] == '#' ? "id" : "letter",
                   Quote(name));
    check_.Require(laid > 0 && laid >= units, at_, "lays more of %s than there is", Quote(name));
  }

  const AdviceInput& input_;
  const Path& at_;
  Checker& check_;
  std::vector<Item> left_;
};

}  // namespace

std::vector<plan::OwnPortion> ReadOwnLayout(const std::string& text, const AdviceInput& input,
                                            const Path& at, Checker& check) {
  check.Limit(text.size(), at, "the length of a layout", kLongestLayout);
  OwnLayoutReader reader(input, at, check);
  int square = 0;
  for (const absl::string_view pile : absl::StrSplit(text, ';'))
    reader.ReadSquare({pile.data(), pile.size()}, square++);
  check.Require(!reader.portions.empty(), at, "lays nothing");
  if (!check.ok()) return {};
  check.Require(reader.portions.back().square < kBeamRange.high, at,
                "no beam goes farther than %d squares", kBeamRange.high);
  return reader.portions;
}

}  // namespace polyrules::api
