#include "core/analysis/plan/charges.h"

#include "gmock/gmock.h"

namespace polyrules::plan {
namespace {

using testing::DoubleEq;
using testing::Pointwise;

TEST(Charges, LeaveOutWhatAWandHasGiven) {
  const Charges charges(1, 1, {4, 8}, 5);
  EXPECT_THAT(charges.chances(), Pointwise(DoubleEq(), {0.0, 0.25, 0.25, 0.25, 0.25}));
  EXPECT_THAT(charges.EmptyChances(), Pointwise(DoubleEq(), {1.0, 0.5, 1.0 / 3, 0.25, 0.0}));
}

TEST(Charges, AddUpOverWands) {
  const Charges two(0, 2, {4, 8}, 0);
  EXPECT_EQ(two.least(), 8);
  EXPECT_EQ(two.most(), 16);
  EXPECT_NEAR(two.chances()[12], 0.2, 1e-12);
  EXPECT_TRUE(Charges(0, 20, {4, 8}, 0).is_sure());
}

}  // namespace
}  // namespace polyrules::plan
