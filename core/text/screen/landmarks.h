#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The fixed texts by which a game's windows and a dump log's sections are known.
namespace polyrules {

// What the lines under a title are.
enum class Section : uint8_t {
  kPack,
  kPartOfPack,  // A menu of what can be dropped, identified and so on.
  kFloor,
  kFloorMenu,  // Its letters aren't the inventory's.
  kContents,
  kDiscoveries,
  kAttributes,
  kEnlightenment,  // The part of the attributes that lists every power and Luck.
  kOtherList,      // Messages, kills, conducts and the like.
  kOtherMenu,
};

struct Title {
  Section section{};
  std::string container;  // For kContents: "the bag of holding".
};

std::optional<Title> ReadTitle(std::string_view text);

// Such as "Potions", which would otherwise read as an item.
bool IsHeading(std::string_view text);
bool IsFoodHeading(std::string_view text);

// "(end)", "(1 of 2)" or "--More--".
struct PageEnd {
  int page = 1;
  int pages = 1;
  bool more = false;  // It doesn't say whether anything follows.
};

std::optional<PageEnd> ReadPageEnd(std::string_view text);

}  // namespace polyrules
