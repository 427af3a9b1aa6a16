#include <map>
#include <set>
#include <string>
#include <vector>

#include "google/protobuf/util/message_differencer.h"
#include "testing/random_scenario.h"
#include "testing/scenarios.h"
#include "testing/statistics.h"
// However actions and turns are divided among calls, the outcome is the same.

namespace polyrules {
namespace {

// One action a call, with each wait in two halves.
template <typename Call>
v1::Scenario OneAtATime(const v1::Scenario& whole, Call call) {
  v1::Scenario state = whole;
  const auto apply = [&](const v1::Action& action) {
    state.clear_actions();
    *state.add_actions() = action;
    state = call(state);
  };
  for (v1::Action action : whole.actions()) {
    if (action.has_wait()) {
      const int turns = action.wait().turns();
      action.mutable_wait()->set_turns(turns / 2);
      apply(action);
      action.mutable_wait()->set_turns(turns - turns / 2);
    }
    apply(action);
  }
  return state;
}

// What Apply does, but with dice that carry on from call to call.
v1::Scenario EndState(const v1::Scenario& start, Dice& dice) {
  v1::Scenario end;
  api::WriteWorld(PlayWith(Given(start), dice).world, end);
  return end;
}

// A new stack may get the id of one that an earlier call destroyed, and a pile that a call listed
// stays listed once it is empty.
std::string Differences(v1::Scenario one, v1::Scenario other) {
  for (auto* const piles : {one.mutable_piles(), other.mutable_piles()}) {
    piles->erase(std::remove_if(piles->begin(), piles->end(),
                                [](const v1::Pile& pile) { return pile.items().empty(); }),
                 piles->end());
  }
  google::protobuf::util::MessageDifferencer differencer;
  differencer.IgnoreField(v1::Item::descriptor()->FindFieldByName("id"));
  std::string report;
  differencer.ReportDifferencesToString(&report);
  return differencer.Compare(one, other) ? "" : report;
}

std::string DifferencesOneAtATime(const v1::Scenario& scenario, uint64_t seed) {
  Dice for_whole(seed, 0);
  Dice for_parts(seed, 0);
  return Differences(EndState(scenario, for_whole), OneAtATime(scenario, [&](const auto& start) {
                       return EndState(start, for_parts);
                     }));
}

TEST(Calls, OneActionAtATimeEndsAlikeOnTheSameRolls) {
  std::set<std::string> games;
  for (int seed = 0; seed < 3000; ++seed) {
    const v1::Scenario scenario = RandomScenario(seed);
    games.insert(scenario.ruleset());
    ASSERT_EQ(DifferencesOneAtATime(scenario, seed), "") << seed << api::WriteJson(scenario);
  }
  EXPECT_EQ(games.size(), RulesetNames().size());
}

TEST(Calls, TheFirstRingIsTheSameOneAfterRingsComeAndGo) {
  const auto scenario = api::Parsed<v1::Scenario>(R"({
      "hero": {"worn": [{"name": "ring of polymorph control", "id": 1},
                        {"name": "ring of regeneration", "id": 2}]},
      "actions": [{"remove": {"item_id": 1}}, {"wear": {"item_id": 1}},
                  {"remove": {"slot": "ring"}}]})");
  EXPECT_EQ(DifferencesOneAtATime(scenario, 0), "");
}

// Counts of several facts about end states, with each value numbered as it is first met.
class Census {
 public:
  void Add(const v1::Scenario& end, size_t sample) {
    const v1::Hero& hero = end.hero();
    int stacks = 0;
    int hazy = 0;
    for (const v1::Pile& pile : end.piles()) {
      stacks += pile.items_size();
      for (const v1::Item& item : pile.items()) hazy += item.original().empty() ? 0 : 1;
    }
    using absl::StrCat;
    for (const std::string& fact :
         {StrCat("dead ", hero.dead()), StrCat("form ", hero.form().species()),
          StrCat("timer ", hero.form().turns_left() / 100), StrCat("hp ", hero.hp()),
          StrCat("level ", hero.level()), StrCat("energy ", hero.energy()),
          StrCat("worn ", hero.worn_size()), StrCat("turn ", end.turn()),
          StrCat("monster ", end.monster().species()), StrCat("its hp ", end.monster().hp()),
          StrCat("stacks ", stacks), StrCat("hazy ", hazy)})
      ++counts_.at(sample)[numbers_.try_emplace(fact, numbers_.size()).first->second];
  }

  double surprise() const { return Surprise(counts_[0], counts_[1]); }

 private:
  std::map<std::string, int64_t> numbers_;
  std::array<Counts, 2> counts_;
};

TEST(Calls, OneActionAtATimeGivesTheSameDistribution) {
  constexpr int kScenariosPerGame = 2;
  constexpr int kTrials = 200;
  std::map<std::string, int> tried;
  uint64_t seed = 0;
  const auto apply = [&](const v1::Scenario& start) {
    return Applied(start, ++seed, /*events=*/false).end_state();
  };
  for (size_t number = 0, left = kScenariosPerGame * RulesetNames().size(); left > 0; ++number) {
    const v1::Scenario scenario = RandomScenario(static_cast<int>(number));
    if (++tried[scenario.ruleset()] > kScenariosPerGame) continue;
    --left;
    Census census;
    for (int trial = 0; trial < kTrials && !HasFailure(); ++trial) {
      census.Add(apply(scenario), 0);
      census.Add(OneAtATime(scenario, apply), 1);
    }
    ASSERT_LT(census.surprise(), 5) << api::WriteJson(scenario);
  }
}

}  // namespace
}  // namespace polyrules
