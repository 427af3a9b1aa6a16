#include <tuple>

#include "core/text/screen/screen.h"
#include "fuzz/refusal.h"
#include "fuzz/targets.h"
#include "server/api/json/json.h"
#include "server/api/read/pack_lines.h"
#include "server/api/read/scenario.h"
#include "server/api/rpc/rpcs.h"

namespace polyrules::fuzz {
namespace {

constexpr api::Limits kScreenLimits = {.stacks = 200};

// The text that a scenario keeps of an item must say what the screen did.
absl::Status CheckKeptLines(const Ruleset& ruleset, std::string_view text) {
  const absl::StatusOr<Screen> screen =
      ReadScreen(text, {.ruleset = &ruleset, .most_lines = kScreenLimits.stacks});
  if (!screen.ok()) return CheckRefusal(screen.status());
  const auto gist = [](const ItemLine& line) {
    return std::tie(line.type, line.appearance, line.species, line.artifact, line.quantity,
                    line.enchantment, line.charges, line.slot);
  };
  for (const ShownItem& item : screen->items) {
    const absl::StatusOr<ItemLine> again = ReadItemLine(ruleset, item.text);
    // A refusal names the line, and so misleads nobody.
    if (again.ok() && gist(*again) != gist(item.said))
      return absl::InternalError("a kept line says something else: " + Quote(item.text));
  }
  return absl::OkStatus();
}

absl::Status CheckParsed(const v1::ParseResponse& parsed) {
  v1::ParseResponse again;
  if (!api::ReadJson(api::WriteJson(parsed), again).ok() ||
      again.SerializeAsString() != parsed.SerializeAsString())
    return absl::InternalError("a reply isn't valid text");
  // Only its items can make a scenario impossible, never the numbers of a status.
  v1::Scenario bare = parsed.scenario();
  const absl::Status whole = api::ReadScenario(bare, kScreenLimits).status();
  bare.clear_piles();
  const v1::Hero& hero = bare.hero();
  if (whole.ok() || api::HasPack(hero) || hero.has_form() || !hero.lycanthropy().empty())
    return CheckRefusal(whole);
  const absl::Status read = api::ReadScenario(bare, kScreenLimits).status();
  return read.ok() ? read : absl::InternalError("a parsed hero is refused: " + read.ToString());
}

}  // namespace

absl::Status FuzzScreen(std::string_view bytes) {
  constexpr int kMostScreens = 3;
  if (bytes.empty()) return absl::OkStatus();
  const std::span<const std::string_view> games = RulesetNames();
  const std::string_view game = games[static_cast<uint8_t>(bytes.front()) % games.size()];
  bytes.remove_prefix(1);
  v1::ParseRequest request;
  request.set_ruleset(std::string(game));
  absl::Status status;
  for (int i = 0; i < kMostScreens && !bytes.empty() && status.ok(); ++i) {
    const std::string_view text = bytes.substr(0, bytes.find('\xff'));
    bytes.remove_prefix(std::min(text.size() + 1, bytes.size()));
    request.set_text(std::string(text));
    const absl::StatusOr<v1::ParseResponse> parsed = api::Parse(request, {kScreenLimits});
    if (!parsed.ok()) return CheckRefusal(parsed.status());
    status = i == 0 ? CheckParsed(*parsed)
                    : CheckRefusal(api::ReadScenario(parsed->scenario(), kScreenLimits).status());
    if (i == 0) status.Update(CheckKeptLines(*FindRuleset(game), text));
    *request.mutable_after() = parsed->scenario();
  }
  return status;
}

}  // namespace polyrules::fuzz
