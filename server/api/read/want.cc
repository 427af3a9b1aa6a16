#include "server/api/read/want.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "server/api/read/goal_text.h"
#include "server/api/read/question.h"

namespace polyrules::api {
namespace {

constexpr size_t kLongestWant = 200;
constexpr double kLeastValue = 1e-9;
constexpr double kMostValue = 1e12;

// "2 magic markers" has a cap, and "a magic marker" has none.
bool StartsWithNumber(const std::string& words) {
  return absl::ascii_isdigit(words[0]) || words.starts_with("one ") ||
         words.starts_with("at least ");
}

v1::WantedItems ItemsInWords(const std::string& words, const Ruleset& ruleset, const Path& at,
                             Checker& check) {
  v1::Goal goal;
  const absl::Status read = AddPartsInWords(ruleset, words, goal);
  check.Require(read.ok(), at, "%s", read.message());
  check.Require(goal.items_size() == 1 && goal.values().empty(), at,
                "%s must name one kind of item; give each want by itself", Quote(words));
  if (!check.ok()) return {};
  v1::WantedItems items = goal.items(0);
  if (items.units() == 1 && !StartsWithNumber(words)) items.clear_units();
  return items;
}

}  // namespace

NamedWant ReadWant(const v1::Want& message, const Ruleset& ruleset, const Path& at,
                   Checker& check) {
  check.NoUnknownFields(message, at);
  check.Limit(message.text().size(), at("text"), "the length of a want's text", kLongestWant);
  check.Require(IsBlank(message.text()) == message.has_items(), at, "needs either text or items");
  if (!check.ok()) return {};

  NamedWant named;
  v1::WantedItems items = message.items();
  if (message.has_items()) {
    named.name = Fold(IsBlank(items.name()) ? items.object_class() : items.name());
    if (named.name.empty()) named.name = "anything";
  } else {
    const std::string text = Fold(message.text());
    const size_t equals = text.rfind('=');
    named.name = Fold(text.substr(0, equals));
    items = ItemsInWords(named.name, ruleset, at("text"), check);
    if (equals != std::string::npos) {
      const std::string number = text.substr(equals + 1);
      check.Require(absl::SimpleAtod(number, &named.want.value), at("text"), "%s is not a number",
                    Quote(number));
    }
  }
  if (message.has_value()) named.want.value = message.value();
  check.Require(named.want.value >= kLeastValue && named.want.value <= kMostValue, at,
                "the value %g is not within %g to %g", named.want.value, kLeastValue, kMostValue);
  named.want.items = ReadWantedItems(items, ruleset, at("items"), check);
  if (items.has_units()) named.want.cap = named.want.items.units;
  return named;
}

}  // namespace polyrules::api
