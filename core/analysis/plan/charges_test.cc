#include "core/analysis/plan/charges.h"

#include "gmock/gmock.h"

namespace polyrules::plan {
namespace {

using testing::DoubleEq;
using testing::Pointwise;

TEST(Charges, LeaveOutWhatAWandHasGiven) {
  const Charges charges = Charges(1) + Charges(Range{4, 8}).After(5);
  EXPECT_THAT(charges.chances(), Pointwise(DoubleEq(), {0.0, 0.25, 0.25, 0.25, 0.25}));
  EXPECT_THAT(charges.EmptyChances(), Pointwise(DoubleEq(), {1.0, 0.5, 1.0 / 3, 0.25, 0.0}));
}

TEST(Charges, AddUpOverWands) {
  const Charges two = Charges(Range{4, 8}) + Charges(Range{4, 8});
  EXPECT_EQ(two.least(), 8);
  EXPECT_EQ(two.most(), 16);
  EXPECT_NEAR(two.chances()[12], 0.2, 1e-12);
  EXPECT_TRUE((two + Charges(45)).is_sure());
}

TEST(Charges, EndWhenAWandExplodes) {
  EXPECT_THAT(Charges(2).Exploding(0.25).chances(), Pointwise(DoubleEq(), {0.25, 0.1875, 0.5625}));
}

}  // namespace
}  // namespace polyrules::plan
