#include "server/cli/situation.h"

#include "absl/strings/str_split.h"
#include "core/text/item_list.h"
#include "core/text/screen/game_name.h"
#include "server/api/encoding.h"
#include "server/api/read/checker.h"
#include "server/api/read/overlay.h"
#include "server/cli/io.h"

namespace polyrules::cli {
namespace {

void AddPiles(const std::vector<std::string>& piles, v1::Scenario& scenario) {
  // An unknown game is the request's error.
  const Ruleset* const named = scenario.ruleset().empty() ? GameNamedIn(scenario.text()) : nullptr;
  const Ruleset& ruleset = named != nullptr ? *named : api::Checker().Game(scenario.ruleset(), {});
  for (const std::string& lines : piles) {
    v1::Pile& pile = *scenario.add_piles();
    for (const absl::string_view line :
         absl::StrSplit(api::ToUtf8(lines), absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
      for (const std::string_view item : SplitItemList(ruleset, {line.data(), line.size()}))
        pile.add_items()->set_text(std::string(item));
    }
  }
}

}  // namespace

absl::Status ReadSituation(const Situation& situation, const api::Limits& limits,
                           v1::Scenario& scenario) {
  if (!situation.file.empty()) {
    absl::Status read = ReadScenarioFile(situation.file, limits, scenario);
    if (!read.ok()) return read;
  }
  api::Overlay(situation.flags, scenario);
  AddPiles(situation.piles, scenario);
  return absl::OkStatus();
}

absl::Status ReadScenario(Situation situation, const api::Limits& limits, v1::Scenario& scenario) {
  for (uint64_t zap = 0; zap < situation.zaps; ++zap)
    situation.flags.add_actions()->mutable_zap_piles();
  absl::Status read = ReadSituation(situation, limits, scenario);
  if (scenario.actions().empty() && (!situation.piles.empty() || !scenario.text().empty()))
    scenario.add_actions()->mutable_zap_piles();
  return read;
}

}  // namespace polyrules::cli
