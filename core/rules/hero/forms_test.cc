#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <map>
#include <string>

#include "core/catalog/tsv.h"
#include "testing/heroes.h"
// Every species of every game as a form, against what the real game did with it.

namespace polyrules {
namespace {

// A game has some thousands of figures, and a true one is this far off once in two million.
constexpr double kDeviations = 5;
// An outcome that is due this many times in a sample would have been seen.
constexpr double kSurelySeen = 15;
// Each of the 500 durations is due about 8 times, so one of the 3 at either end has been seen.
constexpr int kUnseenTurns = 2;

struct Observed {
  std::string_view game;
  int zaps;  // For each species.
  const char* suit = "leather armor";
  const char* gloves = "leather gloves";
};

void PrintTo(const Observed& observed, std::ostream* out) { *out << observed.game; }

bool IsInForm(const Trial& trial, std::string_view species) {
  return (*trial.world.ruleset)[trial.world.hero.form_species()].name == species;
}

void CheckOneForm(const Tsv& row, const Trial& trial) {
  for (const std::string slot :
       {"suit", "cloak", "shirt", "helmet", "gloves", "boots", "shield", "weapon"})
    EXPECT_EQ(trial.Read("hero.slot." + slot), row.Text(slot)) << slot;
  EXPECT_EQ(trial.Read("hero.str"), row.Text("str"));
  EXPECT_EQ(trial.Read("hero.carry_capacity"), row.Text("carry_capacity"));
}

void CheckDuration(const Tsv& row, const Scenario& scenario) {
  const auto turns = [&](bool lowest) {
    int rolled = 0;
    ForEachBranch(scenario, {.chances = false, .lowest = lowest}, [&](const Trial& trial, double) {
      rolled = trial.All<FormTaken>().at(0).form.turns_left;
    });
    return rolled;
  };
  const auto within_reach = testing::AllOf(testing::Ge(0), testing::Le(kUnseenTurns));
  EXPECT_THAT(row.Number("min_turns") - turns(true), within_reach);
  EXPECT_THAT(turns(false) - row.Number("max_turns"), within_reach);
}

// Returns the chance that a form, once taken, outlasts its retouching.
double CheckHitPoints(const Tsv& row, const Scenario& scenario) {
  std::map<int, double> odds;
  double lasts = 0;
  ForEachBranch(scenario, {.chances = false, .numbers = true}, [&](const Trial& trial, double p) {
    if (!trial.world.hero.form) return;
    odds[trial.world.hero.form->max_hp] += p;
    lasts += p;
  });
  const int least = row.Number("min_max_hp");
  const int most = row.Number("max_max_hp");
  EXPECT_TRUE(odds.contains(least)) << least;
  EXPECT_TRUE(odds.contains(most)) << most;

  double mean = 0;
  double square = 0;
  double beyond = 0;
  for (const auto& [hp, p] : odds) {
    mean += hp * p / lasts;
    square += hp * hp * p / lasts;
    if (hp < least || hp > most) beyond += p / lasts;
  }
  const int trials = row.Number("trials");
  constexpr double kRounding = 0.005;
  EXPECT_LT(beyond * trials, kSurelySeen) << "the bounds on hit points are too wide";
  EXPECT_NEAR(std::stod(std::string(row.Text("mean_max_hp"))), mean,
              kDeviations * std::sqrt(std::max(square - mean * mean, 0.0) / trials) + kRounding);
  return lasts;
}

void CheckRow(const Tsv& row, const Observed& observed) {
  const std::string species(row.Text("species"));
  SCOPED_TRACE(species);
  const Scenario scenario =
      Given(Scene(observed.game,
                  And(kControl, R"("wielded": {"name": "long sword"})",
                      Wearing(observed.suit, "elven cloak", "Hawaiian shirt", "orcish helm",
                              observed.gloves, "low boots", "small shield")),
                  Naming(species)));
  double taken = 0;
  ForEachBranch(scenario, {}, [&](const Trial& trial, double chance) {
    if (!IsInForm(trial, species)) return;
    taken += chance;
    if (row.Flag("allowed")) CheckOneForm(row, trial);
  });
  ASSERT_EQ(taken > 0, row.Flag("allowed"));
  if (taken == 0) return;
  CheckDuration(row, scenario);
  taken *= CheckHitPoints(row, scenario);
  EXPECT_NEAR(row.Number("trials"), observed.zaps * taken,
              kDeviations * std::sqrt(observed.zaps * taken * (1 - taken)));
}

using Forms = testing::TestWithParam<Observed>;

TEST_P(Forms, EverySpeciesIsTheFormThatTheGameMadeOfIt) {
  std::ifstream file("conformance/observed/" + std::string(GetParam().game) + "/forms.tsv");
  ASSERT_TRUE(file) << "run this from the repository's root";
  const std::string text(std::istreambuf_iterator<char>(file), {});
  size_t rows = 0;
  for (Tsv row(text); row.Next(); ++rows) CheckRow(row, GetParam());
  EXPECT_EQ(rows, FindRuleset(GetParam().game)->species.size() - 1);
}

INSTANTIATE_TEST_SUITE_P(Games, Forms,
                         testing::Values(Observed{k36, 6000}, Observed{k34, 6000},
                                         Observed{k50, 10000},
                                         Observed{kXNetHack, 10000, "light armor", "gloves"},
                                         Observed{kSlashEm, 5000}, Observed{kSlashThem, 5000}));

}  // namespace
}  // namespace polyrules
