#include "core/text/screen/unread_line.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "core/text/pattern.h"

namespace polyrules {

Prose KindOfProse(std::string_view text) {
  static const Pattern kFromGame = {
      R"(^(?:\(|--|```|"|(?:You|Your|The|There|This|That|It|What|Where|Pick an object|For what|In what|Pick up|Really)"
      R"(|Never mind|Nothing|Hello|Welcome|Inventory|Total|Autopickup|Unknown command|Be careful)"
      R"(|Game began|Playing|Killer|Starting|Current|Deities|who (?:is|was) opposed)\b)|\? \[|\[seen:|\.\.\.\.|##| Version \d)"
      R"(|^An? [a-z].*[.!]$|--More--$)"};
  static const Pattern kSentence = {R"(^[A-Z].*[.!?"\]]$|:$|[A-Za-z]:)"};
  const bool is_ascii = std::ranges::all_of(text, absl::ascii_isascii);
  if ((is_ascii && !HasLettersInARow(text, 3)) || Finds(text, kFromGame)) return Prose::kFromGame;
  return Finds(text, kSentence) ? Prose::kSentence : Prose::kFragment;
}

std::optional<ItemLine> AsFruit(const Ruleset& ruleset, const Framed& framed, const Fault& fault) {
  constexpr size_t kLongestFruit = 32;
  const std::string& noun = fault.unknown_words;
  if (noun.empty() || noun.size() > kLongestFruit) return std::nullopt;
  Framed renamed = framed;
  renamed.text = Fold(framed.text);
  const size_t at = renamed.text.rfind(noun);
  if (at == std::string::npos) return std::nullopt;
  renamed.text.replace(at, noun.size(), "slime mold");
  ItemLine line;
  if (ReadFramedItem(ruleset, renamed, line)) return std::nullopt;
  const bool is_plain = !line.enchantment && !line.charges && !line.erodeproof &&
                        line.erosion + line.corrosion + line.contents == 0 && line.called.empty();
  return is_plain ? std::optional(line) : std::nullopt;
}

const Ruleset* GameThatHas(const Framed& framed, const Ruleset& other_than) {
  for (const std::string_view name : RulesetNames()) {
    const Ruleset* const game = FindRuleset(name);
    ItemLine line;
    if (game != &other_than && !ReadFramedItem(*game, framed, line) &&
        line.object_class != ObjectClass::kFood)
      return game;
  }
  return nullptr;
}

}  // namespace polyrules
