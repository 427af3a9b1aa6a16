#include "core/text/screen/reflow.h"

#include <map>
#include <utility>

#include "absl/strings/str_split.h"
#include "core/text/inventory.h"
#include "core/text/screen/landmarks.h"

namespace polyrules {
namespace {

// Mail and narrow menus wrap a long line at or within its remark.
void JoinWrappedRemarks(std::vector<Fragment>& fragments) {
  std::map<int, Fragment*> last;
  for (Fragment& fragment : fragments) {
    Fragment*& above = last[fragment.pane];
    const std::string& text = fragment.text;
    const auto is_open = [](const std::string& line) {
      return line.rfind('(') != std::string::npos &&
             line.find(')', line.rfind('(')) == std::string::npos;
    };
    const bool continues =
        above != nullptr && above->line + 1 == fragment.line && text.ends_with(')') &&
        above->text.size() < kLongestItemLine && !fragment.is_map && !ReadPageEnd(text) &&
        (text.starts_with('(') || (is_open(above->text) && text.find(')') < text.find('('))) &&
        Unframe(above->text).letter != 0 && Unframe(text).letter == 0;
    if (continues) {
      above->text += " " + std::exchange(fragment.text, "");
      above->may_be_cut = fragment.may_be_cut;
    } else {
      above = &fragment;
    }
  }
  std::erase_if(fragments, [](const Fragment& fragment) { return fragment.text.empty(); });
}

// The top line can hold several messages, each of which may show an item.
std::vector<Fragment> SplitMessages(std::vector<Fragment> fragments) {
  std::vector<Fragment> split;
  for (Fragment& fragment : fragments) {
    if (fragment.is_map || !Contains(fragment.text, ".  ") ||
        !(Contains(fragment.text, " - ") || Contains(fragment.text, " here "))) {
      split.push_back(std::move(fragment));
      continue;
    }
    const std::string text = std::exchange(fragment.text, "");
    for (const absl::string_view message : absl::StrSplit(text, ".  ", absl::SkipWhitespace())) {
      const bool is_last = message.data() + message.size() == text.data() + text.size();
      split.emplace_back(fragment).text =
          std::string(Trimmed({message.data(), message.size()})) + (is_last ? "" : ".");
    }
  }
  return split;
}

}  // namespace

std::vector<Fragment> Reflow(std::vector<Fragment> fragments) {
  JoinWrappedRemarks(fragments);
  return SplitMessages(std::move(fragments));
}

}  // namespace polyrules
