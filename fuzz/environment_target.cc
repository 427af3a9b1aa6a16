// Sequences of environment messages, with snapshots that have been tampered with. A twin batch is
// restored from a snapshot before every message, and must answer as the unbroken one does.

#include <cstring>
#include <string>

#include "fuzz/targets.h"
#include "server/api/json/json.h"
#include "server/api/rpc/environments.h"
#include "server/api/rpc/snapshot.h"
#include "testing/build_world.h"
#include "testing/input.h"

namespace polyrules::fuzz {
namespace {

const api::Call kCall{.limits = {.odds_steps = 2000, .threads = 1}};
constexpr int kCount = 2;
// Only Stash's planner keeps no tables. The other best policies do, so whether they fit the budget
// depends on the past.
constexpr int kStashChoices = 13;

void BuildOptions(Input& input, v1::EnvironmentOptions& options) {
  options.set_ruleset(
      std::string(RulesetNames()[input.Between(0, static_cast<int>(RulesetNames().size()) - 1)]));
  options.set_count(kCount);
  options.set_autoreset(static_cast<v1::Autoreset>(input.Between(0, 4)));
  if (input.OneIn(3)) options.set_max_episode_steps(input.Between(0, 4));
  if (input.OneIn(3)) {
    options.mutable_stash()->set_tier(input.Pick({"tiny", "small", "", "large"}));
    options.mutable_stash()->set_split(input.Pick({"", "test_wants", "test_heroes"}));
  } else if (input.OneIn(2)) {
    options.mutable_polypile()->set_stacks(input.Edgy(0, 20));
    options.mutable_polypile()->set_max_charges(input.Edgy(0, 21));
    options.mutable_polypile()->set_hidden(input.OneIn(2));
  } else if (input.OneIn(2)) {
    options.mutable_pet_polymorph()->add_pets(
        input.Pick({"kitten", "chameleon", "vampire lord", "Death"}));
    options.mutable_pet_polymorph()->set_source(static_cast<v1::Source>(input.Between(0, 4)));
  } else {
    if (!input.OneIn(4)) options.clear_ruleset();
    options.mutable_doppelganger()->set_level(input.Edgy(0, 31));
    options.mutable_doppelganger()->set_energy(input.Edgy(0, 300));
    options.mutable_doppelganger()->set_nutrition(input.Edgy(0, 2000));
    options.mutable_doppelganger()->set_forms(input.Edgy(0, 33));
  }
}

void Tamper(Input& input, v1::EpisodeSnapshot& episode) {
  if (input.OneIn(2)) api::WriteSnapshot({BuildWorld(input)}, *episode.mutable_world());
  if (input.OneIn(2)) episode.set_over(!episode.over());
  if (input.OneIn(2) && !episode.numbers().empty())
    episode.set_numbers(input.Between(0, episode.numbers_size() - 1), input.Edgy(-1, 1100));
}

void BuildStart(Input& input, v1::EpisodeStart& start) {
  api::WriteState({BuildWorld(input)}, *start.mutable_scenario());
  if (input.OneIn(2)) start.mutable_scenario()->clear_ruleset();
  if (input.OneIn(3)) start.set_charges(input.Edgy(0, 21));
  if (input.OneIn(6)) start.set_potions(input.Edgy(0, 21));
  if (input.OneIn(6)) start.set_tries(input.Edgy(0, 101));
}

void BuildMoves(const v1::EnvironmentSpaces& spaces, Input& input, v1::Moves& moves) {
  for (uint32_t i = 0; i < kCount * spaces.parts(); ++i)
    moves.mutable_choices()->push_back(
        static_cast<char>(input.Between(0, spaces.choices_size() - 1)));
}

v1::EnvironmentRequest BuildRequest(int number, const v1::EnvironmentSpaces& spaces,
                                    const v1::EnvironmentSnapshot& saved, Input& input) {
  v1::EnvironmentRequest request;
  switch (number < 2 ? number : input.Between(1, 16)) {
    case 0: BuildOptions(input, *request.mutable_open()); break;
    case 1:
      for (int i = 0; i < kCount; ++i) {
        v1::EnvironmentSeed& entry = *request.mutable_reset()->add_seeds();
        entry.set_index(i);
        entry.set_seed(input.Between(0, 255));
      }
      if (input.OneIn(4)) BuildStart(input, *request.mutable_reset()->add_starts());
      if (input.OneIn(8))
        BuildStart(input, *request.mutable_reset()->mutable_later_starts()->add_starts());
      break;
    case 2: request.mutable_render(); break;
    case 3:
      request.set_suggest(static_cast<v1::BaselinePolicy>(input.Between(
          0, spaces.choices_size() == kStashChoices && spaces.has_stacks() && !spaces.exact()
                 ? 3
                 : 2)));
      break;
    case 4:
      *request.mutable_restore() = saved;
      if (!saved.episodes().empty()) Tamper(input, *request.mutable_restore()->mutable_episodes(0));
      break;
    case 5: request.mutable_branch()->set_number(input.Between(0, 3)); break;
    case 6:
      BuildMoves(spaces, input,
                 spaces.has_stacks() ? *request.mutable_enumerate() : *request.mutable_step());
      break;
    default: BuildMoves(spaces, input, *request.mutable_step());
  }
  return request;
}

bool IsWithin(const v1::EnvironmentSpaces& spaces, const std::string& observations) {
  for (size_t i = 0; i < observations.size() / sizeof(int16_t); ++i) {
    int16_t number = 0;
    std::memcpy(&number, &observations[i * sizeof(number)], sizeof(number));
    const v1::ObservationColumn& column =
        spaces.columns(static_cast<int>(i) % spaces.columns_size());
    if (number < column.low() || number > column.high()) return false;
  }
  return true;
}

}  // namespace

absl::Status FuzzEnvironment(std::string_view bytes) {
  Input input(bytes);
  api::Environments environments;
  v1::EnvironmentSpaces spaces;
  const int messages = input.Between(2, 16);
  for (int i = 0; i < messages; ++i) {
    v1::EnvironmentRequest restore;
    environments.Save(*restore.mutable_restore());
    const v1::EnvironmentRequest request = BuildRequest(i, spaces, restore.restore(), input);
    const auto fault = [&](const std::string& what) {
      return absl::InternalError(what + "\n" + api::WriteJson(request));
    };
    api::Environments twin;
    v1::EnvironmentResponse expected;
    const absl::Status restored = i == 0 ? absl::OkStatus() : twin.Answer(restore, kCall, expected);
    if (!restored.ok()) return fault("a snapshot is refused: " + restored.ToString());

    v1::EnvironmentResponse response;
    const absl::Status status = environments.Answer(request, kCall, response);
    if (status != twin.Answer(request, kCall, expected) ||
        (status.ok() && response.SerializeAsString() != expected.SerializeAsString()))
      return fault("a restored batch answers differently");
    if (!status.ok()) {
      if (i == 0) break;
      v1::EnvironmentSnapshot after;
      environments.Save(after);
      if (after.SerializeAsString() != restore.restore().SerializeAsString())
        return fault("a refused command changed something");
      continue;
    }
    if (response.has_spaces()) spaces = response.spaces();
    if (!IsWithin(spaces, response.transition().view().observations()))
      return fault("an observation is outside its space");
  }
  return absl::OkStatus();
}

}  // namespace polyrules::fuzz
