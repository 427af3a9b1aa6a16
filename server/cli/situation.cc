#include "server/cli/situation.h"

#include <string_view>

#include "server/api/encoding.h"
#include "server/api/json/json.h"
#include "server/cli/io.h"

namespace polyrules::cli {
namespace {

bool IsJson(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
  return first != std::string_view::npos && text[first] == '{';
}

}  // namespace

absl::Status ReadSituation(const Situation& situation, const api::Limits& limits,
                           v1::Scenario& scenario, std::string& inventory) {
  if (!situation.file.empty()) {
    const absl::StatusOr<std::string> text = ReadText(situation.file, limits);
    if (!text.ok()) return text.status();
    if (!IsJson(*text)) {
      inventory = *text;
    } else if (const absl::Status read = api::ReadJson(*text, scenario, limits); !read.ok()) {
      return InFile(situation.file, read);
    }
  }
  if (!situation.ruleset.empty()) scenario.set_ruleset(api::ToUtf8(situation.ruleset));
  if (!situation.role.empty()) scenario.mutable_hero()->set_role(api::ToUtf8(situation.role));
  if (!situation.race.empty()) scenario.mutable_hero()->set_race(api::ToUtf8(situation.race));
  if (situation.level) scenario.mutable_hero()->set_level(*situation.level);
  return absl::OkStatus();
}

}  // namespace polyrules::cli
