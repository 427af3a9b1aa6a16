#include "server/api/read/advice_input.h"

#include <utility>

#include "core/error_details.h"
#include "core/text/frame.h"
#include "server/api/json/names.h"
#include "server/api/read/paste.h"
#include "server/api/read/scenario.h"

namespace polyrules::api {

absl::StatusOr<AdviceInput> ReadAdviceInput(v1::Scenario message, const std::string& paste,
                                            const v1::Action* action, const Call& call) {
  AdviceInput input{.notes = {.cancelled = &call.cancelled, .origins = ByStack<Origin>()}};
  if (message.actions_size() > 0)
    input.notes.assumptions.emplace_back("The scenario's actions are ignored.");
  message.clear_actions();
  if (action != nullptr) *message.add_actions() = *action;
  if (!paste.empty() && !message.text().empty())
    return InvalidField("inventory", "can't be given beside the scenario's text");
  if (!paste.empty()) message.set_text(paste);
  const bool has_text = !message.text().empty();
  const char* const text_field = paste.empty() ? "text" : "inventory";
  if (has_text) {
    absl::Status expanded = ExpandText(message, Path()(text_field), call.limits, input.notes);
    if (!expanded.ok()) return expanded;
  }
  input.message = input.notes.expanded ? std::move(input.notes.expanded)
                                       : std::make_unique<v1::Scenario>(std::move(message));
  // Only now is it known whether pasted text shows a steed.
  if (action != nullptr && action->has_polymorph_monster() && !input.message->has_monster())
    return InvalidField("monster", "is missing; give the pet's species");
  absl::StatusOr<Scenario> scenario = ReadScenario(*input.message, call.limits, {}, input.notes);
  if (!scenario.ok()) {
    return WithDetails(RenameFields(scenario.status(), {{"actions[0].polymorph_self.", ""},
                                                        {"actions[0].youpoly.", ""},
                                                        {"actions[0].", ""}}),
                       {.field = has_text ? text_field : ""});
  }
  if (scenario->start.hero.dead) return InvalidField("hero.dead", "a dead hero is past advice");
  input.scenario = *std::move(scenario);
  return input;
}

std::string WordsFor(const Origin& origin) {
  const v1::Item& item = *origin.message;
  for (const std::string* words :
       {&item.text(), &item.artifact(), &item.name(), &item.appearance()}) {
    if (!IsBlank(*words)) return Tidied(*words);
  }
  return "something unidentified";
}

Source ReadPetSource(v1::Source source, const Path& at, Checker& check) {
  const auto read = check.Enum<Source>(source, at);
  check.Require(read == Source::kWand || read == Source::kSpell || read == Source::kTrap, at,
                "\"%s\" is not one of: wand, spell, trap", ShortName(source));
  return read;
}

}  // namespace polyrules::api
