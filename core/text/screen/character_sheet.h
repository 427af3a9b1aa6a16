#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/catalog/ruleset.h"
#include "core/state/events.h"
#include "core/state/hero.h"

namespace polyrules {

enum class Hunger : uint8_t { kSatiated, kNotHungry, kHungry, kWeak, kFainting };
inline constexpr auto kHungerNames =
    std::to_array<std::string_view>({"satiated", "not hungry", "hungry", "weak", "fainting"});

using ShownAttributes = std::array<std::optional<int>, kAttributeNames.size()>;

// What a game has shown of its hero, as it shows it: of the present body, and with all that items
// add. What it hasn't shown is empty.
struct CharacterSheet {
  const Role* role = nullptr;
  const Race* race = nullptr;
  std::optional<Gender> gender;  // Of the natural body.
  std::optional<Alignment> alignment;
  std::optional<Alignment> own_alignment;  // Where a helm has changed it.
  std::optional<int> alignment_record;
  std::optional<int> level;
  std::optional<int> hp;
  std::optional<int> max_hp;
  std::optional<int> energy;
  std::optional<int> max_energy;
  std::optional<int> armor_class;
  ShownAttributes attributes;
  ShownAttributes bases;  // Without items, where the attributes screen gives that too.
  ShownAttributes peaks;

  std::optional<bool> is_polymorphed;
  SpeciesId form{};
  std::string title;  // Folded: a rank or a form, which may be cut.
  std::optional<int> hit_dice;
  std::optional<Gender> form_gender;
  std::optional<int> form_turns_left;
  SpeciesId beast{};

  std::optional<Hunger> hunger;
  std::optional<int> nutrition;
  std::optional<Encumbrance> encumbrance;
  std::optional<int> weight;
  std::optional<int> gold;
  EnumSet<Affliction> afflictions;
  bool has_all_conditions =
      false;  // So hunger, burdens and afflictions that aren't shown are absent.
  Powers powers;
  Powers absent_powers;
  bool has_life_saving = false;
  bool has_second_chance = false;
  bool has_all_powers = false;
  std::optional<Range> luck;
  int luck_items = 0;  // 1 if they add to it, and -1 if they take away.
  bool left_handed = false;
  bool is_riding = false;
  SpeciesId steed{};

  std::optional<int> depth;
  std::optional<int> turn;
  bool full_moon = false;
  bool night = false;
};

// Reads folded words such as "lawful female dwarven valkyrie", of which only the role or the race
// is needed. Returns whether that is all of them, and otherwise leaves the sheet alone.
bool ReadPerson(const Ruleset& ruleset, std::string_view words, CharacterSheet& sheet);

// Decides, once all is read, whether the title is a rank or a form.
void SettleTitle(const Ruleset& ruleset, CharacterSheet& sheet);

// Strength, from "17", "18/50", "18/**" or "25", on the one scale; any other attribute as it is.
std::optional<int> ReadAttribute(Attribute attribute, std::string_view text);

// The place of a folded word among the names of an enum's values.
template <typename Enum, size_t kSize>
std::optional<Enum> ValueNamed(const std::array<std::string_view, kSize>& names,
                               std::string_view word) {
  for (size_t i = 0; i < kSize; ++i) {
    if (names[i] == word) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace polyrules
