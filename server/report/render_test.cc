#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/report/figures.h"
#include "server/report/report.h"

namespace polyrules::report {
namespace {

TEST(Printable, EscapesControlsAndKeepsText) {
  EXPECT_EQ(Printable("a\x1b[2J\r\x7f\u009b é\n"), "a\\x1b[2J\\x0d\\x7f\\u009b é\\n");
  EXPECT_EQ(Printable(std::string("a\0b", 3)), "a\\x00b");
  EXPECT_EQ(Printable("\u200b \xff"), "\\u200b \\xff");
}

TEST(CountOf, GroupsDigitsAndAgreesInNumber) {
  EXPECT_EQ(CountOf(1, "trial"), "1 trial");
  EXPECT_EQ(CountOf(0, "trial"), "0 trials");
  EXPECT_EQ(CountOf(1'002'030, "trial"), "1,002,030 trials");
}

TEST(CountOf, ChangesTheHeadNoun) {
  EXPECT_EQ(CountOf(2, "worthless piece of red glass"), "2 worthless pieces of red glass");
  EXPECT_EQ(CountOf(2, "potion of invisibility"), "2 potions of invisibility");
  EXPECT_EQ(CountOf(2, "ruby"), "2 rubies");
  EXPECT_EQ(CountOf(2, "crysknife"), "2 crysknives");
  EXPECT_EQ(CountOf(2, "topaz"), "2 topazes");
  EXPECT_EQ(CountOf(2, "ya"), "2 ya");
}

TEST(ToText, LinesUpCellsAsTheyAreShown) {
  const Table table{{}, "lrl", {{"é", "100", "x"}, {"b\t", "2"}}};
  EXPECT_EQ(ToText({.blocks = {table}}), "é      100  x\nb\\x09    2\n");
}

TEST(Renderers, CutOnlyWhatMayBeCutAndSaySo) {
  Table table{{"n"}, "l", {{"one"}, {"two"}, {"three"}}};
  EXPECT_EQ(ToText({"Title", {table}}, {1, "ask"}), "Title\n\nn\none\ntwo\nthree\n");
  table.may_be_cut = true;
  EXPECT_EQ(ToText({"Title", {table}}, {1, "ask"}), "Title\n\nn\none\n(2 more; ask)\n");
  EXPECT_THAT(
      ToHtml({"Title", {table}}, {1, "ask"}),
      testing::AllOf(testing::HasSubstr("(2 more; ask)"), testing::Not(testing::HasSubstr("two"))));
}

TEST(Renderers, KeepEveryPartOfAReportAsText) {
  const std::string hostile = "<x>\x1b";
  const Report report{hostile,
                      {Sentence{hostile}, Table{{hostile}, "l", {{hostile}}},
                       Outline{hostile, {{0, hostile}}}, Map{{hostile}}}};
  EXPECT_THAT(ToText(report), testing::MatchesRegex("([ \n]*<x>\\\\x1b){7}\n"));
  EXPECT_THAT(ToHtml(report), testing::Not(testing::ContainsRegex("<x|\x1b")));
  EXPECT_THAT(ToHtml(report), testing::MatchesRegex("([^&]*&lt;x&gt;){7}[^&]*"));
}

TEST(ToCsv, KeepsNumbersAndWritesNoFormula) {
  EXPECT_EQ(ToCsv({{"-0.5", "=1+1", "-1+1", "\t=1", "a,\"b\""}}),
            "-0.5,'=1+1,'-1+1,\\x09=1,\"a,\"\"b\"\"\"\n");
}

}  // namespace
}  // namespace polyrules::report
