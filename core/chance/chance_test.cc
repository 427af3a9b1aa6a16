#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <vector>

#include "core/chance/alias.h"
#include "core/chance/dice.h"
#include "core/chance/enumerator.h"
#include "core/chance/philox.h"
#include "gmock/gmock.h"
#include "hwy/targets.h"

namespace polyrules {
namespace {

using ::testing::ElementsAre;

TEST(Philox, GivesThePublishedKnownAnswers) {
  EXPECT_THAT(Philox(0, {0, 0, 0, 0}), ElementsAre(0x5f6fb709, 0x0d893f64, 0x4f121f81, 0x4f730a48));
  EXPECT_THAT(Philox(~uint64_t{0}, {~0U, ~0U, ~0U, ~0U}),
              ElementsAre(0x5207ddc2, 0x45165e59, 0x4d8ee751, 0x8c52f662));
  EXPECT_THAT(Philox(0x299f31d0a4093822, {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}),
              ElementsAre(0x4dfccaba, 0x190a87f0, 0xc47362ba, 0xb6b5242a));
}

TEST(Philox, EverySimdTargetFollowsTheDefinition) {
  constexpr uint64_t kSeed = 0xfedcba9876543210;
  constexpr size_t kLanes = 2 * kPhiloxWidth;
  std::array<uint32_t, kLanes> trials;
  std::iota(trials.begin(), trials.end(), 0xffffff00);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    std::array<uint32_t, kRefillWords> of_trial;
    std::array<uint32_t, kWordsPerBlock * kLanes> of_trials;
    WordsOfTrial(kSeed, 0x500000007, 32, 9, of_trial);
    WordsOfTrials({kSeed, 5, 6, 7}, trials.data(), kLanes, of_trials.data(), kLanes);
    for (size_t w = 0; w < kWordsPerBlock; ++w) {
      for (uint32_t b = 0; b < kRefillBlocks; ++b) {
        ASSERT_EQ(of_trial[w * kRefillBlocks + b], Philox(kSeed, {7, 5, 32 + b, 9})[w]);
      }
      for (size_t i = 0; i < kLanes; ++i) {
        ASSERT_EQ(of_trials[w * kLanes + i], Philox(kSeed, {trials[i], 5, 6, 7})[w]);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

// A plain multiplication would give the remainders 0 and 1 three words each, and 2 only two.
TEST(Dice, IsUnbiasedWhereTheBoundIsNearlyAWord) {
  constexpr int kRolls = 90'000;
  Dice dice(1, 0);
  std::array<int, 3> remainders{};
  for (int i = 0; i < kRolls; ++i) ++remainders[dice.Between(0, (3 << 29) - 1) % 3];
  for (const int count : remainders) {
    EXPECT_NEAR(count, kRolls / 3.0, 5 * std::sqrt(kRolls * 2 / 9.0));
  }
}

// Half of these words straddle a border between two shares, and must be settled by another.
TEST(Dice, HappenAtTheirOddsWhereTheSharesAreNearlyAWordEach) {
  constexpr int kRolls = 90'000;
  Dice dice(1, 0);
  int happened = 0;
  for (int i = 0; i < kRolls; ++i) happened += dice.Happens({1U << 30, 3U << 30}) ? 1 : 0;
  EXPECT_NEAR(happened, kRolls / 3.0, 5 * std::sqrt(kRolls * 2 / 9.0));
}

TEST(Dice, GoOnInStepFromAnyWordAndWhateverIsRolledAside) {
  Dice dice(5, 6);
  std::set<int> aside;
  for (int i = 0; i < 500; ++i) {
    Dice twin(5, 6);
    twin.SkipTo(dice.words_drawn());
    const int rolled_aside = dice.Aside().Between(0, 1 << 30);
    aside.insert(rolled_aside);
    EXPECT_EQ(twin.Aside().Between(0, 1 << 30), rolled_aside);
    EXPECT_EQ(twin.Between(0, 1 << 20), dice.Between(0, 1 << 20));
  }
  EXPECT_EQ(aside.size(), 500);
}

TEST(AliasRow, GivesEachOutcomeItsShareOfAllWords) {
  const std::vector<double> probabilities = {0.5, 0, 1e-9, 0.25, 0.125 - 1e-9, 0, 0.1, 0.025};
  const std::vector<uint32_t> row = BuildAliasRow(probabilities);
  std::vector<double> words(row.size());
  for (uint32_t column = 0; column < row.size(); ++column) {
    const uint32_t kept = row[column] >> 3;
    if (kept > 0) {
      EXPECT_EQ(DrawFromAliasRow(row.data(), 7, (kept - 1) << 3 | column), column);
    }
    words[column] += kept;
    words[DrawFromAliasRow(row.data(), 7, kept << 3 | column)] += 0x1p29 - kept;
  }
  for (size_t i = 0; i < row.size(); ++i) {
    EXPECT_NEAR(words[i], probabilities[i] * 0x1p32, probabilities[i] > 0 ? 1 : 0);
  }
}

template <typename Rule>
std::map<int, double> Enumerate(Rule rule) {
  std::map<int, double> distribution;
  int value = 0;
  EXPECT_TRUE(Enumerator({}, 100'000)
                  .Run([&](Dice& dice) { value = rule(dice); },
                       [&](double probability) { distribution[value] += probability; }));
  return distribution;
}

template <typename Rule>
void ExpectBothGive(const std::map<int, double>& expected, Rule rule) {
  constexpr int kTrials = 20'000;
  std::map<int, double> exact = Enumerate(rule);
  std::map<int, double> sampled;
  for (int trial = 0; trial < kTrials; ++trial) {
    Dice dice(7, trial);
    sampled[rule(dice)] += 1.0 / kTrials;
  }
  EXPECT_EQ(exact.size(), expected.size());
  EXPECT_EQ(sampled.size(), expected.size());
  for (const auto& [value, probability] : expected) {
    EXPECT_NEAR(exact[value], probability, 1e-12) << value;
    EXPECT_NEAR(sampled[value], probability, 5 * std::sqrt(probability / kTrials)) << value;
  }
}

TEST(SamplerAndEnumerator, AgreeOnChances) {
  ExpectBothGive({{0, 0.6}, {1, 0.4}},
                 [](Dice& dice) -> int { return dice.Happens(Chance(2, 5)); });
  ExpectBothGive({{1, 1}}, [](Dice& dice) -> int {
    return dice.Happens(Chance(9, 5)) && !dice.Happens(Chance(-1, 5));
  });
  ExpectBothGive({{0, 0.729}, {1, 0.271}},
                 [](Dice& dice) -> int { return dice.HappensToAny(OneIn(10), 3); });
}

TEST(SamplerAndEnumerator, AgreeOnNumbers) {
  ExpectBothGive({{-1, 1 / 3.0}, {0, 1 / 3.0}, {1, 1 / 3.0}},
                 [](Dice& dice) { return dice.Between(-1, 1); });
  ExpectBothGive({{3, 0.125}, {4, 0.375}, {5, 0.375}, {6, 0.125}},
                 [](Dice& dice) { return dice.Roll(3, 2) + dice.Roll(1, 0); });
}

TEST(SamplerAndEnumerator, AgreeOnTickets) {
  Lottery lottery;
  lottery.Add(5, 1);
  lottery.Add(6, 996);
  lottery.Add(7, 3);
  ExpectBothGive({{5, 0.25}, {7, 0.75}}, [&](Dice& dice) {
    return dice.PickWhere<int>(lottery.tickets(), [](int value) { return value != 6; }).value_or(0);
  });
  ExpectBothGive({{0, 1}}, [&](Dice& dice) {
    return dice.PickWhere<int>(lottery.tickets(), [](int) { return false; }).value_or(0);
  });
}

TEST(SamplerAndEnumerator, AgreeOnRepeatedDraws) {
  ExpectBothGive({{0, 4 / 27.0}, {1, 4 / 27.0}, {2, 19 / 27.0}}, [](Dice& dice) {
    const auto draw = [&] {
      const int value = dice.Between(0, 2);
      return Draw<int>{value, value == 2};
    };
    return dice.FirstAccepted(3, draw).value;
  });
}

TEST(Enumerator, StopsAtItsBudget) {
  int visits = 0;
  const auto visit = [&](double) { ++visits; };
  EXPECT_FALSE(Enumerator({}, 1000).Run([](Dice& dice) { dice.Between(1, 2'000'000'000); }, visit));
  EXPECT_EQ(visits, 0);
  EXPECT_FALSE(
      Enumerator({}, 1000).Run([](Dice& dice) { dice.Between(1, dice.Between(1, 100)); }, visit));
  EXPECT_LT(visits, 1000);
}

}  // namespace

}  // namespace polyrules
