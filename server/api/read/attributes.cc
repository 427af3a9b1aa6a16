#include "server/api/read/attributes.h"

#include <algorithm>
#include <tuple>

namespace polyrules::api {

ShownAttributes GivenIn(const v1::Attributes& message) {
  const auto given = [](bool has, int value) { return has ? std::optional(value) : std::nullopt; };
  return {given(message.has_str(), message.str()), given(message.has_dex(), message.dex()),
          given(message.has_con(), message.con()), given(message.has_int_(), message.int_()),
          given(message.has_wis(), message.wis()), given(message.has_cha(), message.cha())};
}

void Set(Attribute attribute, int value, v1::Attributes& message) {
  using Message = v1::Attributes;
  constexpr std::array kSetters = {&Message::set_str,  &Message::set_dex, &Message::set_con,
                                   &Message::set_int_, &Message::set_wis, &Message::set_cha};
  (message.*kSetters[Index(attribute)])(value);
}

Range LimitsOf(Attribute attribute, const Race& race, bool in_form) {
  constexpr Range kForAnyRace = {3, 18};
  const int most = in_form && attribute == Attribute::kStr ? kStrength25 : race.most[attribute];
  return {std::min(kForAnyRace.low, race.least[attribute]), std::max(kForAnyRace.high, most)};
}

const Race& LikeliestRace(const Ruleset& ruleset, const ShownAttributes& attributes,
                          v1::Alignment alignment) {
  constexpr auto kCommonest =
      std::to_array<std::string_view>({"human", "elf", "dwarf", "gnome", "orc"});
  const auto exceeds = [&](const Race& race, size_t index) {
    return attributes[index] > LimitsOf(static_cast<Attribute>(index), race, false).high;
  };
  const auto misfit = [&](const Race& race) {
    bool exceeds_any = false;
    for (size_t i = 0; i < attributes.size(); ++i) exceeds_any |= exceeds(race, i);
    const bool is_misaligned =
        (race.Is(Nature::kStartsLawful) && alignment > v1::ALIGNMENT_UNSPECIFIED &&
         alignment != v1::ALIGNMENT_LAWFUL) ||
        (race.Is(Nature::kStartsChaotic) && alignment > v1::ALIGNMENT_UNSPECIFIED &&
         alignment != v1::ALIGNMENT_CHAOTIC);
    return std::tuple(exceeds(race, Index(Attribute::kCon)), exceeds_any, is_misaligned,
                      std::ranges::find(kCommonest, race.name));
  };
  const Race& human =
      **ruleset.race_names.Find("human");  // NOLINT(bugprone-unchecked-optional-access)
  return std::get<1>(misfit(human)) ? *std::ranges::min_element(ruleset.races, {}, misfit) : human;
}

}  // namespace polyrules::api
