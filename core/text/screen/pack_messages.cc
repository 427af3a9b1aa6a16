#include "core/text/screen/pack_messages.h"

#include <string>

#include "core/text/pattern.h"

namespace polyrules {
namespace {

using Kind = PackMessage::Kind;

struct Wording {
  Pattern pattern;  // Its group is the item.
  Kind kind{};
};

const Wording kAboutAnItem[] = {
    {{R"(You are now wearing (.+)\.)"}, Kind::kPutOn},
    {{R"(You were wearing (.+)\.)"}, Kind::kTakenOff},
    {{R"(You drop ((?:an?|the|\d+) .+?)(?: (?:down|into|on) the .*)?\.)"}, Kind::kGone},
    {{R"(You sold (.+) for \d+ .*\.)"}, Kind::kGone},
    {{R"([A-Z][\w -]* (?:stole|steals) ((?:an?|the|\d+) .+)[.!])"}, Kind::kGone},
    {{R"((?:Moving|Swapping): (. - .+)\.)"}, Kind::kRelettered}};

struct WordingOfSlot {
  Pattern pattern;
  Slot slot{};
};

const WordingOfSlot kAboutASlot[] = {
    {{R"(You finish taking off your (?:suit|(?:\w+ )?mail|jacket|dragon scales)\.)"}, Slot::kSuit},
    {{R"(You finish taking off your (?:helm|helmet|hat)\.)"}, Slot::kHelmet},
    {{R"(You finish taking off your (?:gloves|gauntlets)\.)"}, Slot::kGloves},
    {{R"(You finish taking off your (?:boots|shoes)\.)"}, Slot::kBoots},
    {{R"(You are (?:now )?(?:empty|bare)[ -]handed\.)"}, Slot::kWeapon}};

const Pattern kStowing = {R"(You put (.+) into (?:the |your )?(.+)\.)"};
const Pattern kUnclearChange = {
    R"(You finish (?:your dressing maneuver|disrobing|taking off .*)\.)"
    R"(|(?:Collecting|Merging|Splitting|Splitting and merging):? . - .*)"};

}  // namespace

std::optional<PackMessage> ReadPackMessage(const Ruleset& ruleset, std::string_view text) {
  if (!MentionsPack(text)) return std::nullopt;
  TakeBack(text, "--More--");
  text = Trimmed(text);
  PackMessage message;
  std::string item;
  const auto read_as = [&](Kind kind) {
    return ReadFramedItem(ruleset, Unframe(item), message.item) ? Kind::kUnclear : kind;
  };
  for (const auto& [pattern, kind] : kAboutAnItem) {
    if (!Matches(text, pattern, item)) continue;
    message.kind = read_as(kind);
    return message;
  }
  for (const auto& [pattern, slot] : kAboutASlot) {
    if (!Matches(text, pattern)) continue;
    message.kind = Kind::kTakenOff;
    message.item.slot = slot;
    return message;
  }
  if (std::string container; Matches(text, kStowing, item, container)) {
    const bool is_known = !ReadFramedItem(ruleset, Unframe(container), message.container);
    message.kind = read_as(is_known ? Kind::kStowed : Kind::kGone);
    return message;
  }
  return Matches(text, kUnclearChange) ? std::optional(message) : std::nullopt;
}

bool MentionsPack(std::string_view text) {
  static const Pattern kVerbs = {
      R"(You (?:drop|sold|put|finish) |wearing |handed\.| stole | steals |ing:? . - )"};
  return text.size() <= kLongestItemLine && Finds(text, kVerbs);
}

void TakeAnnouncementsOpening(std::string& text) {
  static const Pattern kOpening = {
      R"(^(You have [a-z ]*(?:trouble|difficulty) [a-z]+|You ready:|You find old loot:) . - )"};
  if (std::string opening; Finds(text, kOpening, opening)) text.erase(0, opening.size() + 1);
}

}  // namespace polyrules
