#include "core/text/screen/game_name.h"

#include <deque>

#include "core/catalog/game_signs.h"
#include "re2/re2.h"

namespace polyrules {
namespace {

const Ruleset* GameWithSign(std::string_view text, bool is_shared) {
  static const std::deque<RE2>& patterns = *[] {
    auto* compiled = new std::deque<RE2>;
    for (const GameSign& sign : kGameSigns) compiled->emplace_back(sign.pattern);
    return compiled;
  }();
  for (size_t i = 0; i < kGameSigns.size(); ++i) {
    if (kGameSigns[i].is_shared == is_shared &&
        RE2::PartialMatch({text.data(), text.size()}, patterns[i]))
      return FindRuleset(kGameSigns[i].game);
  }
  return nullptr;
}

}  // namespace

const Ruleset* GameNamedIn(std::string_view text) {
  return GameWithSign(text, /*is_shared=*/false);
}

const Ruleset& LikeliestGame(std::string_view text) {
  const Ruleset* const game = GameWithSign(text, /*is_shared=*/true);
  return game != nullptr ? *game : *FindRuleset(RulesetNames()[0]);
}

}  // namespace polyrules
