#include "server/api/advice/advisee.h"

#include <utility>

#include "absl/strings/str_replace.h"
#include "core/text/frame.h"
#include "server/api/read_inventory.h"
#include "server/api/read_partial_item.h"
#include "server/api/read_scenario.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

// Never a guess at what an unidentified item is.
std::string Label(const v1::Item& item) {
  for (const std::string* label :
       {&item.text(), &item.artifact(), &item.name(), &item.appearance()}) {
    if (!IsBlank(*label)) return Tidied(*label);
  }
  return "something unidentified";
}

std::vector<v1::Equipment> ListEquipment(const v1::Hero& message, const World& start) {
  std::vector<v1::Equipment> equipment;
  const auto add = [&](const v1::Item& item) {
    for (int64_t copies = CopiesOf(item, *start.ruleset); copies > 0; --copies) {
      const Slot slot = start.hero.pack[equipment.size()].slot;
      v1::Equipment& piece = equipment.emplace_back();
      piece.set_item(Label(item));
      piece.set_letter(item.letter());
      piece.set_slot(ToSchema(slot));
    }
  };
  for (const v1::Item& item : message.worn()) add(item);
  if (message.has_wielded()) add(message.wielded());
  return equipment;
}

}  // namespace

absl::StatusOr<Advisee> ReadAdvisee(v1::Scenario message, const std::string& inventory,
                                    const v1::Action* action, const Call& call) {
  Advisee advisee;
  IgnoreActions(message, advisee.assumptions);
  if (action != nullptr) *message.add_actions() = *action;
  const absl::StatusOr<v1::Scenario> whole = WithInventory(std::move(message), inventory, call);
  if (!whole.ok()) return whole.status();
  absl::StatusOr<Scenario> scenario = ReadScenario(*whole, call.limits, {}, &advisee.assumptions);
  if (!scenario.ok()) {
    return absl::Status(
        scenario.status().code(),
        absl::StrReplaceAll(scenario.status().message(), {{"actions[0].polymorph_self.", ""},
                                                          {"actions[0].youpoly.", ""},
                                                          {"actions[0].", ""}}));
  }
  if (scenario->start.hero.dead)
    return absl::InvalidArgumentError("hero.dead: a dead hero is past advice");
  advisee.equipment = ListEquipment(whole->hero(), scenario->start);
  advisee.scenario = *std::move(scenario);
  return advisee;
}

OddsBudget BudgetOf(const Call& call) { return {static_cast<int64_t>(call.limits.odds_steps)}; }

Allowance AllowanceOf(const Call& call) { return {BudgetOf(call).exact_in_all, call.cancelled}; }

void WriteFigure(const Figure& figure, v1::Figure& out) {
  out.set_value(figure.value);
  if (!figure.interval) return;
  out.mutable_interval()->set_low(figure.interval->low);
  out.mutable_interval()->set_high(figure.interval->high);
}

}  // namespace polyrules::api
