#include "core/text/screen/landmarks.h"

#include <array>

#include "core/catalog/names.h"
#include "core/text/pattern.h"
#include "re2/set.h"

namespace polyrules {
namespace {

// Folded. The first that matches counts.
constexpr std::pair<const char*, Section> kTitles[] = {
    {R"((?:your |my )?inventory:?|(?:you are )?not carrying anything(?: except gold)?\.?)",
     Section::kPack},
    {R"((?:other )?things that (?:are|you feel) [a-z ]*:|fine goods for sale:|.* possessions:)",
     Section::kFloor},
    {R"((?:pick up|pick \d+ of|take out) what\?|what will you take out\?|loot which containers\?)",
     Section::kFloorMenu},
    {R"([a-z ]*what type of [a-z ]*\?|do what(?: with .*)?\?|set what options\?|what do you want to (?:do|name)\?)"
     R"(|choose which spell to cast|currently known spells|current skills:|pick a skill .*:)"
     R"(|pay for which items\?|do you want a tutorial\?|(?:view|autopickup) wh[a-z]+\?)"
     R"(|choose a technique|currently known techniques)",
     Section::kOtherMenu},
    {R"(put in what\?|what (?:would you like|do you want) to [a-z ]*\?|inventory in use:?)",
     Section::kPartOfPack},
    {R"(contents of .*:)", Section::kContents},
    {R"(discoveries(?:, [a-z ]*)?:?)", Section::kDiscoveries},
    {R"((?:current |final )?attributes:|final attributes)", Section::kEnlightenment},
    {R"(.*'s? attributes:|base attributes|(?:background|basics|miscellaneous):)"
     R"(|(?:current |final )?(?:characteristics|status):)",
     Section::kAttributes},
    {R"((?:latest messages|message history|vanquished creatures|voluntary challenges)"
     R"(|dungeon overview|major events|logged events|your skills at the end)"
     R"(|(?:spells|techniques) known in the end|(?:genocided|extinct)[a-z ]* species):?)"
     R"(|(?:spells|skills):|the dungeons of doom:.*)"
     R"(|(?:goodbye|farvel|fare thee well|sayonara|aloha) .* the .*\.\.\.)",
     Section::kOtherList},
};

const RE2::Set& TitleSet() {
  static const RE2::Set& set = *[] {
    auto* titles = new RE2::Set(RE2::DefaultOptions, RE2::ANCHOR_BOTH);
    for (const auto& [pattern, section] : kTitles) titles->Add(pattern, nullptr);
    titles->Compile();
    return titles;
  }();
  return set;
}

}  // namespace

std::optional<Title> ReadTitle(std::string_view text) {
  std::vector<int> matched;
  if (!TitleSet().Match(Fold(text), &matched)) return std::nullopt;
  Title title{kTitles[*std::ranges::min_element(matched)].second};
  static const Pattern kContainer = {R"((?i) *contents +of +(?:your )?(.*): *)"};
  if (title.section == Section::kContents) Matches(text, kContainer, title.container);
  return title;
}

bool IsHeading(std::string_view text) {
  // The class's symbol may follow, or people's underlining surround it.
  static const Pattern kHeading = {
      R"((?i)[ =-]*(?:amulets|armou?r|artifacts|bagged/boxed items|boulders/statues|chains|coins)"
      R"(|comestibles|food|gems|gems/stones|illegal objects|iron balls|potions|rings|scrolls)"
      R"(|spellbooks|tools|venoms|wands|weapons|(?:other|unique|discovered) items(?: or relics)?)"
      R"(|accessories|(?:wielded/readied|readied) weapons|worn armor|inventory)[ =:-]*(?:\('.'\))? *)"};
  return Matches(text, kHeading);
}

bool IsFoodHeading(std::string_view text) {
  static const Pattern kFood = {R"((?i)comestibles|food)"};
  return Finds(text, kFood);
}

std::optional<PageEnd> ReadPageEnd(std::string_view text) {
  static const Pattern kPage = {R"((?:<= *)?\((?:Page )?(\d{1,3}) of (\d{1,3})\)(?: *=>)?)"};
  text = Trimmed(text);
  if (text == "(end)") return PageEnd();
  if (text == "--More--") return PageEnd{.more = true};
  std::string page;
  std::string pages;
  if (!Matches(text, kPage, page, pages)) return std::nullopt;
  return PageEnd{NumberIn(page).value_or(1), NumberIn(pages).value_or(1)};
}

}  // namespace polyrules
