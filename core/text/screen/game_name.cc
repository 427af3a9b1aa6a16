#include "core/text/screen/game_name.h"

#include "core/text/pattern.h"

namespace polyrules {

const Ruleset* GameNamedIn(std::string_view text) {
  struct Sign {
    Pattern pattern;
    const char* game = nullptr;
  };
  static const Sign kSigns[] = {
      {{R"((?i)slashthem version|welcome (?:back )?to slashthem|(?-i:St\d\S* Dx\d+ Co\d))"},
       "slashthem"},
      {{R"((?i)slash'?em version|welcome (?:back )?to slash'?em)"}, "slashem"},
      {{R"((?i)xnethack version|welcome (?:back )?to xnethack|inventory: \d+/\d+ weight \()"},
       "xnethack"},
      {{R"(NetHack (?:\w+ )?Version 3\.4)"}, "nethack-3.4"},
      {{R"(NetHack (?:\w+ )?Version 3\.6)"}, "nethack-3.6"},
      {{R"(NetHack (?:\w+ )?Version (?:3\.7|5\.))"}, "nethack-5.0"}};
  for (const auto& [sign, game] : kSigns) {
    if (Finds(text, sign)) return FindRuleset(game);
  }
  return nullptr;
}

const Ruleset& LikeliestGame(std::string_view text) {
  static const Pattern kHandedness = {
      R"(\((?:weapon|wielded) in (?:right|left) [a-z]+\)|You (?:are|were) (?:right|left)-handed)"};
  return *FindRuleset(Finds(text, kHandedness) ? "nethack-5.0" : RulesetNames()[0]);
}

}  // namespace polyrules
