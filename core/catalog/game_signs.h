#pragma once

#include <array>

// The text by which a screen gives its game away.
namespace polyrules {

struct GameSign {
  const char* game = nullptr;
  const char* pattern = nullptr;
  bool is_shared = false;  // With a variant of that game.
};

// The first that is found counts.
inline constexpr auto kGameSigns = std::to_array<GameSign>(
    {{"slashthem",
      R"((?i)slashthem version|welcome (?:back )?to slashthem|(?-i:St\d\S* Dx\d+ Co\d))"},
     {"slashem", R"((?i)slash'?em version|welcome (?:back )?to slash'?em)"},
     {"xnethack",
      R"((?i)xnethack version|welcome (?:back )?to xnethack|inventory: \d+/\d+ weight \()"},
     {"nethack-3.4", R"(NetHack (?:\w+ )?Version 3\.4)"},
     {"nethack-3.6", R"(NetHack (?:\w+ )?Version 3\.6)"},
     {"nethack-5.0", R"(NetHack (?:\w+ )?Version (?:3\.7|5\.))"},
     {"nethack-5.0",
      R"(\((?:weapon|wielded) in (?:right|left) [a-z]+\)|You (?:are|were) (?:right|left)-handed)",
      true}});

}  // namespace polyrules
