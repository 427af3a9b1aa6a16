#include "fuzz/targets.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "core/invariants/invariants.h"
#include "core/text/print_item.h"
#include "fuzz/checked_play.h"
#include "fuzz/choose_action.h"
#include "fuzz/refusal.h"
#include "server/api/json/json.h"
#include "server/api/read/scenario.h"
#include "server/api/read/wire.h"
#include "server/api/rpc/rpcs.h"
#include "testing/build_world.h"
#include "testing/input.h"

namespace polyrules::fuzz {
namespace {

// Small, so that every run is quick.
constexpr api::Limits kLimits = {.stacks = 100,
                                 .monsters = 8,
                                 .actions = 20,
                                 .turns = 1200,
                                 .trials = 4,
                                 .events = 2000,
                                 .odds_steps = 4000,
                                 .threads = 1};
constexpr int kMostActions = 40;
constexpr int kTrialsOfRequest = 6;

absl::Status FuzzApply(const v1::ApplyRequest& request) {
  const absl::Status status = api::Apply(request, {kLimits}).status();
  if (!status.ok()) return CheckRefusal(status);
  const Scenario scenario = api::ReadScenario(request.scenario(), kLimits).value();
  // The API takes a few starts that no play reaches, such as a book read five times.
  if (!CheckWorld(scenario.start).ok()) return absl::OkStatus();
  // Few mutations leave a request valid, so each that does is played with several sets of dice.
  absl::Status fault;
  for (int trial = 0; trial < kTrialsOfRequest && fault.ok(); ++trial) {
    const size_t hash = SeedFrom(std::to_string(request.seed() + trial));
    const std::string_view choices(reinterpret_cast<const char*>(&hash), sizeof(hash));
    InputChooser chooser(choices);
    Dice dice = trial == 0 ? Dice(request.seed(), request.trial()) : Dice(chooser);
    size_t next = 0;
    fault = PlayChecked(scenario.start, dice, [&](const World&) {
      return next < scenario.actions.size() ? std::optional(scenario.actions[next++])
                                            : std::nullopt;
    });
  }
  return fault;
}

// A request without a seed would get a random one, and a finding couldn't be repeated.
template <typename Request>
Request& Seeded(Request& request, std::string_view bytes) {
  if (!request.has_seed()) request.set_seed(SeedFrom(bytes));
  return request;
}

template <typename Request, typename Use>
absl::Status WithParsed(std::string_view bytes, Use use) {
  Request request;
  return request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ? use(request)
                                                                              : absl::OkStatus();
}

// An item that was read must be read the same when printed, and be fit to start a scenario.
absl::Status CheckItemLine(const Ruleset& ruleset, const std::string& text) {
  const absl::StatusOr<ItemLine> line = ReadItemLine(ruleset, text);
  if (!line.ok()) return CheckRefusal(line.status());
  const std::string printed = PrintItemLine(ruleset, *line);
  const absl::StatusOr<ItemLine> again = ReadItemLine(ruleset, printed);
  const auto gist = [](const ItemLine& item) {
    return std::tie(item.type, item.artifact, item.species, item.quantity, item.buc,
                    item.enchantment);
  };
  // A material can run into the noun: a giant corpse of stone is printed as a stone giant's.
  const bool is_plain = line->type != ObjectId::kNone && line->material == Material::kNone;
  // At the end of a line, a name's open bracket can't be told from a remark that was cut.
  const bool is_closed = (line->called + line->named).find_first_of("({") == std::string::npos;
  if (is_plain && is_closed && (!again.ok() || gist(*again) != gist(*line)))
    return absl::InternalError("a line isn't read back as it was printed: " + Quote(printed));

  v1::Scenario scenario;
  scenario.set_ruleset(std::string(ruleset.name));
  scenario.add_piles()->add_items()->set_text(text);
  return CheckRefusal(api::ReadScenario(scenario, kLimits).status());
}

}  // namespace

absl::Status FuzzRequest(std::string_view bytes) {
  if (bytes.empty()) return absl::OkStatus();
  api::SilenceProtobuf();
  const std::string_view wire = bytes.substr(1);
  switch (bytes.front()) {
    case 'B':
      return WithParsed<v1::ApplyBatchRequest>(wire, [&](auto& batch) {
        for (v1::ApplyRequest& request : *batch.mutable_requests()) Seeded(request, wire);
        return CheckRefusal(api::ApplyBatch(batch, {kLimits}).status());
      });
    case 'S':
      return WithParsed<v1::SimulateRequest>(wire, [&](auto& request) {
        return CheckRefusal(api::Simulate(Seeded(request, wire), {kLimits}).status());
      });
    case 'D':
      return WithParsed<v1::OddsRequest>(
          wire, [](auto& request) { return CheckRefusal(api::Odds(request, {kLimits}).status()); });
    case 'O':
      return WithParsed<v1::ListObjectsRequest>(
          wire, [](auto& request) { return CheckRefusal(api::ListObjects(request).status()); });
    case 'P':
      return WithParsed<v1::ListSpeciesRequest>(
          wire, [](auto& request) { return CheckRefusal(api::ListSpecies(request).status()); });
    default:
      return WithParsed<v1::ApplyRequest>(
          wire, [&](auto& request) { return FuzzApply(Seeded(request, wire)); });
  }
}

absl::Status FuzzJson(std::string_view bytes) {
  v1::ApplyRequest request;
  const absl::Status status = api::ReadJson(bytes, *request.mutable_scenario(), kLimits);
  if (!status.ok()) return CheckRefusal(status);
  const std::string written = api::WriteJson(request.scenario());
  v1::Scenario again;
  if (!api::ReadJson(written, again).ok() ||
      again.SerializeAsString() != request.scenario().SerializeAsString()) {
    return absl::InternalError("JSON isn't read back as it was written:\n" + written);
  }
  return FuzzApply(Seeded(request, bytes));
}

absl::Status FuzzWorld(std::string_view bytes) {
  // Each third has its own use, so that a mutation in one leaves the meaning of the others.
  const size_t third = bytes.size() / 3;
  Input for_world(bytes.substr(0, third));
  Input for_actions(bytes.substr(third, third));
  InputChooser chooser(bytes.substr(2 * third));
  Dice dice(chooser);
  int actions_left = for_actions.Between(0, kMostActions);
  return PlayChecked(BuildWorld(for_world), dice, [&](const World& world) {
    // One action after the hero's death shows that it does nothing.
    if (world.hero.dead) actions_left = std::min(actions_left, 1);
    return actions_left-- > 0 ? std::optional(ChooseAction(world, for_actions)) : std::nullopt;
  });
}

absl::Status FuzzInventory(std::string_view bytes) {
  if (bytes.empty()) return absl::OkStatus();
  const std::span<const std::string_view> games = RulesetNames();
  const std::string_view game = games[static_cast<uint8_t>(bytes.front()) % games.size()];
  return CheckItemLine(*FindRuleset(game), std::string(bytes.substr(1)));
}

}  // namespace polyrules::fuzz
