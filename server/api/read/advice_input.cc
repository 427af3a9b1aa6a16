#include "server/api/read/advice_input.h"

#include <utility>

#include "absl/strings/str_replace.h"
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

absl::Status AddPaste(const std::string& paste, const Call& call, AdviceInput& input) {
  if (paste.empty()) return absl::OkStatus();
  const Path at;
  Checker check;
  v1::Hero& hero = *input.message->mutable_hero();
  const Ruleset& ruleset = check.Game(input.message->ruleset(), at("ruleset"));
  const Role* role = check.NamedOr(ruleset, ruleset.role_names, hero.role(), at("hero")("role"));
  if (!check.ok()) return check.status();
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
  return input;
}

Source ReadPetSource(v1::Source source, const Path& at, Checker& check) {
  const auto read = check.Enum<Source>(source, at);
  check.Require(read == Source::kWand || read == Source::kSpell || read == Source::kTrap, at,
                "\"%s\" is not one of: wand, spell, trap", ShortName(source));
  return read;
}

}  // namespace polyrules::api
