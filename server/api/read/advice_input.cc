#include "server/api/read/advice_input.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "core/rules/hero/artifact.h"
#include "server/api/json/names.h"
#include "server/api/read/paste.h"
#include "server/api/read/scenario.h"

namespace polyrules::api {
namespace {

v1::Item& AddToHero(Slot slot, v1::Hero& hero) {
  // The rules know one weapon, so a second is only carried.
  if (slot == Slot::kNone || (slot == Slot::kWeapon && hero.has_wielded()))
    return *hero.add_carried();
  return slot == Slot::kWeapon ? *hero.mutable_wielded() : *hero.add_worn();
}

// A paste is of a real hero, who is neutral only if the role and race can be.
void SetUsualAlignment(const Role& role, const Race& race, v1::Hero& hero) {
  const auto is_partial = [](const auto& origin) {
    return origin.Is(Nature::kStartsLawful) || origin.Is(Nature::kStartsChaotic);
  };
  if (hero.alignment() != v1::ALIGNMENT_UNSPECIFIED || !(is_partial(role) || is_partial(race)))
    return;
  const bool lawful =
      is_partial(role) ? role.Is(Nature::kStartsLawful) : race.Is(Nature::kStartsLawful);
  hero.set_alignment(lawful ? v1::ALIGNMENT_LAWFUL : v1::ALIGNMENT_CHAOTIC);
}

// Defaults that are harmless until an artifact judges the hero.
void AssumeForArtifacts(bool has_origin, bool has_hp, AdviceInput& input) {
  const World& world = input.scenario.start;
  const Hero& hero = world.hero;
  const auto may_object = [&](const Item& item) {
    const Artifact& artifact = (*world.ruleset)[item.artifact];
    return item.IsArtifact() && (item.IsEquipped() || artifact.active_in_pack) &&
           (artifact.minds_role || MayObject(artifact, world, /*however_aligned=*/true));
  };
  if (world.ruleset->hero.form.retouching == Retouching::kOnlyCorpses ||
      std::ranges::none_of(hero.pack, may_object))
    return;
  if (!has_origin) {
    input.notes.assumptions.push_back(
        absl::StrFormat("The hero is a %s %s %s. That decides which artifacts blast a new body; "
                        "give your role, race and alignment.",
                        std::string(kAlignmentNames[Index(hero.alignment)]),
                        std::string(hero.race->name), std::string(hero.role->name)));
  }
  if (!has_hp) {
    input.notes.assumptions.push_back(absl::StrFormat(
        "The hero has %d hit points with which to survive a blast; give yours in hp.",
        hero.natural.hp));
  }
}

absl::Status AddPaste(const std::string& paste, const Call& call, AdviceInput& input) {
  if (paste.empty()) return absl::OkStatus();
  const Path at;
  Checker check;
  v1::Hero& hero = *input.message->mutable_hero();
  const Ruleset& ruleset = check.Game(input.message->ruleset(), at("ruleset"));
  const Role* role = check.NamedOr(ruleset, ruleset.role_names, hero.role(), at("hero")("role"));
  const Race* race = check.NamedOr(ruleset, ruleset.race_names, hero.race(), at("hero")("race"));
  if (!check.ok()) return check.status();
  SetUsualAlignment(role != nullptr ? *role : Role(), race != nullptr ? *race : Race(), hero);
  auto lines = ReadPaste(paste, at("inventory"), ruleset, role, call);
  if (!lines.ok()) return lines.status();
  for (PastedLine& line : *lines) {
    if (!line.item) continue;
    v1::Item& item = AddToHero(line.item->slot, hero);
    item.set_text(std::string(line.text));
    Origin& origin = input.notes.pasted[&item] = {&item, line.number, *std::move(line.item)};
    item.set_letter(origin.Letter());
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<AdviceInput> ReadAdviceInput(v1::Scenario message, const std::string& paste,
                                            const v1::Action* action, const Call& call) {
  AdviceInput input;
  input.notes.origins.emplace();
  if (message.actions_size() > 0)
    input.notes.assumptions.emplace_back("The scenario's actions are ignored.");
  message.clear_actions();
  if (action != nullptr) *message.add_actions() = *action;
  const v1::Hero& hero = message.hero();
  const bool has_origin = !hero.role().empty() && hero.alignment() != v1::ALIGNMENT_UNSPECIFIED;
  const bool has_hp = hero.has_hp() || hero.has_max_hp();
  const bool is_for_pet = action != nullptr && action->has_polymorph_monster();
  input.message = std::make_unique<v1::Scenario>(std::move(message));
  if (absl::Status added = AddPaste(paste, call, input); !added.ok()) return added;
  absl::StatusOr<Scenario> scenario = ReadScenario(*input.message, call.limits, {}, input.notes);
  if (!scenario.ok()) {
    return absl::Status(
        scenario.status().code(),
        absl::StrReplaceAll(scenario.status().message(), {{"actions[0].polymorph_self.", ""},
                                                          {"actions[0].youpoly.", ""},
                                                          {"actions[0].", ""}}));
  }
  if (scenario->start.hero.dead)
    return absl::InvalidArgumentError("hero.dead: a dead hero is past advice");
  input.scenario = *std::move(scenario);
  if (!is_for_pet) AssumeForArtifacts(has_origin, has_hp, input);
  return input;
}

Source ReadPetSource(v1::Source source, const Path& at, Checker& check) {
  const auto read = check.Enum<Source>(source, at);
  check.Require(read == Source::kWand || read == Source::kSpell || read == Source::kTrap, at,
                "\"%s\" is not one of: wand, spell, trap", ShortName(source));
  return read;
}

}  // namespace polyrules::api
