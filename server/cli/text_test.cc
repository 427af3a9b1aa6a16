#include "server/cli/text.h"

#include "gtest/gtest.h"

namespace polyrules::cli {
namespace {

TEST(Printable, EscapesControlsAndKeepsText) {
  EXPECT_EQ(Printable("a\x1b[2J\r\x7f\u009b é\n"), "a\\x1b[2J\\x0d\\x7f\\u009b é\n");
  EXPECT_EQ(Printable(std::string("a\0b", 3)), "a\\x00b");
}

TEST(CountOf, GroupsDigitsAndAgreesInNumber) {
  EXPECT_EQ(CountOf(1, "trial"), "1 trial");
  EXPECT_EQ(CountOf(0, "trial"), "0 trials");
  EXPECT_EQ(CountOf(1'002'030, "trial"), "1,002,030 trials");
}

TEST(Plural, ChangesTheHeadNoun) {
  EXPECT_EQ(Plural("worthless piece of red glass"), "worthless pieces of red glass");
  EXPECT_EQ(Plural("potion of invisibility"), "potions of invisibility");
  EXPECT_EQ(Plural("ruby"), "rubies");
  EXPECT_EQ(Plural("crysknife"), "crysknives");
  EXPECT_EQ(Plural("topaz"), "topazes");
  EXPECT_EQ(Plural("ya"), "ya");
}

TEST(Columns, LinesUpCells) {
  EXPECT_EQ(Columns({{"a", "100", "x"}, {"bcd", "2"}}, "lrl"), "a    100  x\nbcd    2\n");
}

}  // namespace
}  // namespace polyrules::cli
