#include "server/api/rpc/environments.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/analysis/plan/planner.h"
#include "core/env/advice.h"
#include "core/env/piling/hidden_types.h"
#include "core/env/polypile.h"
#include "server/api/read/scenario.h"
#include "server/api/read/task.h"
#include "testing/messages.h"

namespace polyrules::api {
namespace {

using ::testing::HasSubstr;

env::Batch BatchOf(const std::string& options, size_t count = 1) {
  env::Batch batch(ReadTask(Parsed<v1::EnvironmentOptions>(options), {}).value(),
                   {.count = count, .autoreset = env::Autoreset::kDisabled}, 7);
  for (size_t i = 0; i < count; ++i) batch.Reset(i, std::nullopt);
  return batch;
}

// All that an agent is told in one step of one environment.
struct Told {
  bool operator==(const Told&) const = default;

  std::vector<int16_t> observation;
  std::vector<uint8_t> mask;
  std::vector<uint8_t> advice;
  std::string text;
  double reward = 0;
  uint8_t terminated = 0;
};

Told Look(const env::Batch& batch) {
  const env::Spaces& spaces = batch.task().spaces();
  Told told{std::vector<int16_t>(spaces.columns.size()), std::vector<uint8_t>(spaces.mask_bytes()),
            std::vector<uint8_t>(spaces.parts), batch.episode(0).Render()};
  batch.View({told.observation, told.mask});
  EXPECT_TRUE(env::Suggest(batch, env::Policy::kRuleOfThumb, told.advice, {}).ok());
  return told;
}

Told Step(env::Batch& batch, const std::vector<uint8_t>& move) {
  Told told = Look(batch);
  uint8_t truncated = 0;
  const auto take_views = [&](size_t /*first*/, const env::Views& rows) {
    std::ranges::copy(rows.observations, told.observation.begin());
    std::ranges::copy(rows.masks, told.mask.begin());
  };
  batch.Step(move, {take_views, {&told.reward, 1}, {&told.terminated, 1}, {&truncated, 1}}, 1, {});
  return told;
}

int WorthOf(const env::StoredEpisode& stored, const std::vector<int>& values) {
  int worth = 0;
  for (const Item& item : stored.world.hero.pack) worth += item.quantity * values[Index(item.type)];
  return worth;
}

// Exchanges two unidentified types, and their looks, so that nothing seems to have changed.
bool SwapHiddenTypes(env::StoredEpisode& stored) {
  constexpr size_t kFirstLook = 3;
  const Ruleset& ruleset = *stored.world.ruleset;
  for (const Item& item : stored.world.hero.pack) {
    const ObjectId one = item.type;
    if (ruleset[one].shuffle_group.empty() || stored.numbers[kFirstLook + Index(one)] < 0) continue;
    for (size_t other = 1; other < ruleset.objects.size(); ++other) {
      if (other == Index(one) ||
          ruleset.objects[other].shuffle_group != ruleset[one].shuffle_group ||
          stored.numbers[kFirstLook + other] < 0)
        continue;
      std::swap(stored.numbers[kFirstLook + Index(one)], stored.numbers[kFirstLook + other]);
      for (Item& swapped : stored.world.hero.pack) {
        if (swapped.type != one && Index(swapped.type) != other) continue;
        swapped.type = swapped.type == one ? static_cast<ObjectId>(other) : one;
        swapped.material = ruleset[swapped.type].material;
      }
      return true;
    }
  }
  return false;
}

TEST(Polypile, TellsNothingOfWhatIsHidden) {
  for (const std::string_view game : RulesetNames()) {
    const std::string options = R"({"polypile": {"hidden": true, "min_charges": 5}, "ruleset": ")" +
                                std::string(game) + "\"}";
    env::Batch batch = BatchOf(options);
    env::Batch twin = BatchOf(options);
    int swaps = 0;
    for (uint64_t seed = 0; seed < 30; ++seed) {
      batch.Reset(0, seed);
      for (bool over = false; !over;) {
        env::StoredEpisode stored = batch.episode(0).Store();
        swaps += SwapHiddenTypes(stored) ? 1 : 0;
        ASSERT_TRUE(twin.Load(0, batch.progress(0), stored));
        ASSERT_TRUE(Look(twin) == Look(batch)) << game << "\n"
                                               << Look(batch).text << Look(twin).text;
        std::vector<uint8_t> move(16);
        ASSERT_TRUE(env::Suggest(batch,
                                 seed % 2 == 0 ? env::Policy::kRandom : env::Policy::kRuleOfThumb,
                                 move, {})
                        .ok());
        const Told told = Step(batch, move);
        over = told.terminated != 0;
        EXPECT_TRUE(over || told.reward == 0);
      }
    }
    EXPECT_GT(swaps, 100) << game;
  }
}

TEST(Polypile, ARedrawDependsOnNothingThatIsHidden) {
  env::Batch batch = BatchOf(R"({"polypile": {"hidden": true}})");
  for (uint64_t seed = 0; seed < 100; ++seed) {
    batch.Reset(0, seed);
    env::Batch one = batch;
    env::Batch other = batch;
    env::StoredEpisode stored = batch.episode(0).Store();
    ASSERT_TRUE(SwapHiddenTypes(stored));
    // As version 1, with no Luck, and whose first stacks are taken to be the present ones.
    stored.numbers.resize(stored.numbers.size() - 2 * batch.task().spaces().parts - 1);
    ASSERT_TRUE(other.Load(0, batch.progress(0), stored));
    one.Branch(5);
    other.Branch(5);
    EXPECT_EQ(one.episode(0).Store().world, other.episode(0).Store().world);
    EXPECT_TRUE(Look(one) == Look(batch));
    EXPECT_TRUE(other.Load(0, one.progress(0), one.episode(0).Store()));
  }
}

// A clone has other hidden types, and so is a state that differs in those alone.
TEST(Stash, TellsNothingOfWhatIsHidden) {
  for (const std::string_view game : RulesetNames()) {
    env::Batch batch = BatchOf(R"({"stash": {}, "ruleset": ")" + std::string(game) + "\"}");
    int differing = 0;
    for (uint64_t seed = 0; seed < 20; ++seed) {
      for (batch.Reset(0, seed); batch.progress(0).phase == env::Phase::kPlaying;) {
        env::Batch twin = batch;
        twin.Branch(1);
        differing += twin.episode(0).Store().world != batch.episode(0).Store().world ? 1 : 0;
        ASSERT_TRUE(Look(twin) == Look(batch)) << game << Look(twin).text << Look(batch).text;
        std::vector<uint8_t> move(batch.task().spaces().parts);
        std::vector<uint8_t> twins_move = move;
        ASSERT_TRUE(env::Suggest(batch, env::Policy::kBest, move, {}).ok());
        ASSERT_TRUE(env::Suggest(twin, env::Policy::kBest, twins_move, {}).ok());
        ASSERT_EQ(move, twins_move) << game << Look(batch).text;
        Step(batch, move);
      }
    }
    EXPECT_GT(differing, 50) << game;
  }
}

TEST(Polypile, RewardsAddUpToTheGainInValue) {
  for (const char* options : {R"({"polypile": {}})", R"({"polypile": {"hidden": true}})"}) {
    env::Batch batch = BatchOf(options);
    const std::vector<int> values = env::UsualValues(batch.task().ruleset());
    for (uint64_t seed = 0; seed < 200; ++seed) {
      batch.Reset(0, seed);
      double worth = WorthOf(batch.episode(0).Store(), values);
      std::vector<uint8_t> move(16);
      while (batch.progress(0).phase == env::Phase::kPlaying) {
        ASSERT_TRUE(env::Suggest(batch, env::Policy::kRandom, move, {}).ok());
        worth += Step(batch, move).reward;
      }
      ASSERT_EQ(worth, WorthOf(batch.episode(0).Store(), values)) << options << seed;
    }
  }
}

TEST(Polypile, IdentifyingOneStackTellsTheTypeOfAllLikeIt) {
  env::Batch batch =
      BatchOf(R"({"polypile": {"hidden": true, "stacks": 2, "identifications": 1}})");
  env::StoredEpisode stored = batch.episode(0).Store();
  const ObjectId ring = *batch.task().ruleset().object_names.Find("ring of conflict");
  for (Item& item : stored.world.hero.pack) item = {.id = item.id, .type = ring};
  ASSERT_TRUE(batch.Load(0, batch.progress(0), stored));
  EXPECT_THAT(Look(batch).text, Not(HasSubstr("conflict")));
  EXPECT_EQ(Step(batch, {8, 8}).terminated, 0);
  EXPECT_THAT(Look(batch).text,
              HasSubstr("Identifications: 0\n 0  an uncursed ring of conflict, worth 5\n"
                        " 1  an uncursed ring of conflict, worth 5\n"));
}

TEST(Polypile, LooksAreShuffledWithinTheirGroups) {
  const Ruleset& ruleset = *FindRuleset(RulesetNames().front());
  const env::Looks looks(ruleset);
  const auto id = [&](const char* name) { return *ruleset.object_names.Find(name); };
  const env::StackTable& table = env::StackTable::Of(ruleset);
  std::vector<env::Stack> stacks;
  for (const char* name : {"ring of hunger", "ring of conflict", "oil lamp", "magic lamp"})
    stacks.push_back(table.Pack(id(name), {}, 1));
  std::set<ObjectId> seen;
  env::HiddenTypes hidden(looks);
  for (uint64_t trial = 0; trial < 400; ++trial) {
    Dice dice(1, trial);
    hidden.Start();
    hidden.Show(stacks, dice);
    const ObjectId look = hidden.LookOf(id("ring of conflict"));
    hidden.Show(stacks, dice);
    EXPECT_EQ(hidden.LookOf(id("ring of conflict")), look);
    EXPECT_NE(hidden.LookOf(id("ring of hunger")), look);
    EXPECT_EQ(hidden.LookOf(id("oil lamp")), hidden.LookOf(id("magic lamp")));
    seen.insert(look);
  }
  EXPECT_EQ(seen.size(),
            std::ranges::count(ruleset.objects, ObjectClass::kRing, &ObjectType::object_class));
  EXPECT_TRUE(looks.IsObvious(id("magic marker")));
  EXPECT_FALSE(looks.IsObvious(id("tin whistle")));
  env::Looks::Assignment deal = looks.unshuffled();
  EXPECT_TRUE(looks.IsPossible(deal));
  std::swap(deal[Index(id("ring of conflict"))], deal[Index(id("wand of death"))]);
  EXPECT_FALSE(looks.IsPossible(deal));
}

TEST(Polypile, ThePlannerCanBeHeldToWholeStacks) {
  Scenario scenario =
      ReadScenario(Parsed<v1::Scenario>(
                       R"({"hero": {"carried": [{"name": "scroll of light", "quantity": 6}]}})"))
          .value();
  plan::Question question{.trials = 1};
  question.objective.wants = {
      {{.type = *scenario.start.ruleset->object_names.Find("scroll of genocide")}}};
  for (const int charges : {1, 4}) {
    question.charges = plan::Charges(charges);
    question.objective.splits_stacks = true;
    EXPECT_GT(plan::Planner(scenario, question).MakePlan()->layout.size(), 1);
    question.objective.splits_stacks = false;
    const plan::Layout layout = plan::Planner(scenario, question).MakePlan()->layout;
    ASSERT_EQ(layout.size(), 1);
    EXPECT_EQ(layout[0].units, 6);
  }
}

TEST(Environments, NameTheFieldAtFault) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {R"({"open": {}})", "open.task: is missing"},
      {R"({"open": {"polypile": {"stacks": 65}}})",
       "open.polypile.stacks: 65 is not within 1 to 64"},
      {R"({"open": {"polypile": {"min_charges": 4, "max_charges": 3}}})",
       "open.polypile.max_charges: 3 is not within 4"},
      {R"({"open": {"polypile": {"values": [{"name": "magic markr"}]}}})",
       "did you mean \"magic marker\""},
      {R"({"open": {"polypile": {"identifications": 1}}})", "is of no use without hidden"},
      {R"({"open": {"pet_polymorph": {"pets": ["kitten", "kiten"]}}})",
       "open.pet_polymorph.pets[1]"},
      {R"({"open": {"doppelganger": {}, "ruleset": "nethack-3.6"}})",
       "these have: slashem, slashthem"},
      {R"({"open": {"polypile": {}, "count": 100000}})", "session bytes"},
      {R"({"step": {"choices": "AAA="}})", "step.choices: has 2 bytes"},
      {R"({"step": {"choices": "Ag=="}})", "step.choices[0]: 2 is not within 0 to 1"},
      {R"({"reset": {"seeds": [{"index": 1}]}})", "reset.seeds[0].index"},
      {R"({"restore": {"version": 3}})", "restore.version: is 3"},
      {R"({"restore": {"version": 1, "options": {"polypile": {}}}})",
       "restore.episodes: the snapshot is damaged"}};
  Environments environments;
  v1::EnvironmentResponse response;
  const auto answer = [&](const std::string& request) {
    return environments.Answer(Parsed<v1::EnvironmentRequest>(request), {}, response);
  };
  EXPECT_TRUE(absl::IsFailedPrecondition(answer(R"({"reset": {}})")));
  ASSERT_TRUE(answer(R"({"open": {"pet_polymorph": {}}})").ok());
  EXPECT_TRUE(absl::IsFailedPrecondition(answer(R"({"step": {"choices": "AQ=="}})")));
  ASSERT_TRUE(answer(R"({"reset": {}})").ok());
  v1::EnvironmentSnapshot before;
  v1::EnvironmentSnapshot after;
  environments.Save(before);
  for (const auto& [request, fault] : faults) {
    EXPECT_THAT(std::string(answer(request).message()), HasSubstr(fault));
    environments.Save(after);
    EXPECT_EQ(after.SerializeAsString(), before.SerializeAsString()) << request;
  }
}

}  // namespace

}  // namespace polyrules::api
