#include "core/text/screen/reflow.h"

#include <map>
#include <utility>

#include "core/text/inventory.h"
#include "core/text/pattern.h"
#include "core/text/screen/landmarks.h"
#include "core/text/screen/pack_messages.h"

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

size_t SizeOfFirstMessage(std::string_view text) {
  // An item's name can end in an exclamation mark, before a column of weights.
  static const Pattern kFirst = {R"(^(.*?)(?:\.  |!  [A-Za-z]))"};
  std::string first;
  return Finds(text, kFirst, first) ? first.size() + 1 : text.size();
}

// The top line can hold several messages, each of which may show an item.
std::vector<Fragment> SplitMessages(std::vector<Fragment> fragments) {
  std::vector<Fragment> split;
  for (Fragment& fragment : fragments) {
    const bool may_show_item = Contains(fragment.text, " - ") ||
                               Contains(fragment.text, " here ") || MentionsPack(fragment.text);
    if (fragment.is_map || !may_show_item) {
      split.push_back(std::move(fragment));
      continue;
    }
    const std::string text = std::exchange(fragment.text, "");
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view message = rest.substr(0, SizeOfFirstMessage(rest));
      TakeAnnouncementsOpening(split.emplace_back(fragment).text = message);
      rest = Trimmed(rest.substr(message.size()));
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
