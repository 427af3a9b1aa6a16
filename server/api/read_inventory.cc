#include "server/api/read_inventory.h"

#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "server/api/parse.h"

namespace polyrules::api {

absl::StatusOr<v1::Scenario> WithInventory(v1::Scenario scenario, const std::string& inventory,
                                           const Call& call) {
  if (inventory.empty()) return scenario;
  v1::ParseRequest request;
  request.set_text(inventory);
  request.set_ruleset(scenario.ruleset());
  request.set_role(scenario.hero().role());
  const absl::StatusOr<v1::ParseResponse> parsed = Parse(request, call);
  if (!parsed.ok()) return parsed.status();

  const std::vector<std::string> lines = absl::StrSplit(
      absl::StrReplaceAll(inventory, {{"\ufeff", ""}, {"\r\n", "\n"}, {"\r", "\n"}}), '\n');
  v1::Hero& hero = *scenario.mutable_hero();
  for (const v1::ParsedItem& line : parsed->items()) {
    const bool wielded = line.slot() == v1::SLOT_WEAPON;
    // The rules know one weapon, so a second is only carried.
    const bool carried = line.slot() == v1::SLOT_UNSPECIFIED || (wielded && hero.has_wielded());
    v1::Item* item = nullptr;
    if (carried) {
      item = hero.add_carried();
    } else {
      item = wielded ? hero.mutable_wielded() : hero.add_worn();
    }
    item->set_text(lines[line.line() - 1]);
    item->set_letter(line.letter());
  }
  return scenario;
}

}  // namespace polyrules::api
