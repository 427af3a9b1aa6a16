#include "server/cli/situation.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "server/api/encoding.h"
#include "server/api/json/json.h"
#include "server/api/json/names.h"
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
  if (situation.hp) {
    v1::Hero& hero = *scenario.mutable_hero();
    hero.set_hp(*situation.hp);
    hero.set_max_hp(std::max(hero.max_hp(), *situation.hp));
  }
  if (situation.alignment.empty()) return absl::OkStatus();
  const auto alignment =
      api::FindEnumValue(*v1::Alignment_descriptor(), api::ToUtf8(situation.alignment));
  if (!alignment.ok())
    return absl::InvalidArgumentError(absl::StrCat("--alignment: ", alignment.status().message()));
  scenario.mutable_hero()->set_alignment(static_cast<v1::Alignment>(*alignment));
  return absl::OkStatus();
}

}  // namespace polyrules::cli
