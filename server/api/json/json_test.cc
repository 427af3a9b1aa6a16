#include "server/api/json/json.h"

#include <filesystem>
#include <random>
#include <string>

#include "absl/strings/str_join.h"
#include "core/catalog/names.h"
#include "gmock/gmock.h"
#include "google/protobuf/descriptor.pb.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "polyrules/v1/rules.pb.h"
#include "polyrules/v1/trainer.pb.h"
#include "server/api/encoding.h"
#include "server/api/json/names.h"
#include "server/api/json/number.h"

namespace polyrules::api {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view kClean = R"({"depth": 3,
  "piles": [{"items": [{"name": "dagger", "buc": "blessed", "times_read": 2, "greased": true}]}],
  "actions": [{"polymorph_self": {"source": "genetic engineer"}}]})";
constexpr std::string_view kCleanMessage =
    R"(depth: 3 piles { items { name: "dagger" buc: BUC_BLESSED times_read: 2 greased: true } } )"
    "actions { polymorph_self { source: SOURCE_GENETIC_ENGINEER } }";

// DebugString differs from run to run in later releases of protobuf.
std::string TextOf(const google::protobuf::Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string text;
  EXPECT_TRUE(printer.PrintToString(message, &text));
  return text.substr(0, text.size() - 1);
}

// The message that was read, or the error.
template <typename Message = v1::Scenario>
std::string Read(std::string_view bytes) {
  Message message;
  const absl::Status status = ReadJson(bytes, message);
  return status.ok() ? TextOf(message) : std::string(status.message());
}

std::string Widen(std::u16string_view text, size_t width, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    std::string wide = {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    wide.resize(width);
    bytes += big_endian ? std::string(wide.rbegin(), wide.rend()) : wide;
  }
  return bytes;
}

TEST(ReadJson, ReadsAScenario) { EXPECT_EQ(Read(kClean), kCleanMessage); }

TEST(ReadJson, IgnoresHowPeopleType) {
  EXPECT_EQ(Read("\xEF\xBB\xBF// Mine.\r\n"
                 R"({" Depth ": " +3 ", "hero": null, /* none */ "PILES": [{"items": [
                    {"Name": "dagger", "BUC": " Blessed ", "timesRead": 2.000, "greased": "TRUE"}]}],
                    "actions": [{"Polymorph Self": {"source": "SOURCE_GENETIC_ENGINEER"}}]})"),
            kCleanMessage);
}

TEST(ReadJson, ReadsEveryEncodingThatAMarkNames) {
  const std::u16string text(kClean.begin(), kClean.end());
  for (const size_t width : {2, 4}) {
    for (const bool big_endian : {false, true}) {
      EXPECT_EQ(Read(Widen(u"\uFEFF" + text, width, big_endian)), kCleanMessage);
      EXPECT_EQ(Read(Widen(u"\uFEFF\uFEFF" + text, width, big_endian)), kCleanMessage);
      EXPECT_THAT(Read(Widen(text, width, big_endian)), HasSubstr("save the file as UTF-8"));
    }
  }
  v1::Scenario scenario;
  ASSERT_TRUE(ReadJson(Widen(u"\uFEFF{\"ruleset\": \"é\U0001F984\"}", 2, false), scenario).ok());
  EXPECT_EQ(scenario.ruleset(), "é\U0001F984");
  EXPECT_THAT(Read(Widen(u"\uFEFF{\n}", 2, false) + "x"), StartsWith("line 2, column 2: "));
}

TEST(ToUtf8, ReplacesAStrayByteAndNothingElse) {
  EXPECT_EQ(ToUtf8("caf\xE9 and café \x96"), "caf\uFFFD and café \uFFFD");
  EXPECT_EQ(ToUtf8(""), "");
}

TEST(ReadJson, PlacesASyntaxError) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    EXPECT_THAT(Read("{" + end + R"("ruleset": "é",)" + end + R"("polyinit": "é" x})"),
                StartsWith("line 3, column 17: not valid JSON"));
  }
  EXPECT_THAT(Read(std::string("{}\0{", 4)), StartsWith("line 1, column 3: "));
  EXPECT_EQ(Read("{\"depth\": 3,\n}"),
            R"(line 2, column 1: not valid JSON: remove the comma before this bracket, at "}")");
  EXPECT_THAT(Read(R"({"depth": NaN})"), HasSubstr(R"(at "NaN}")"));
  EXPECT_THAT(Read("{} {}"), StartsWith("line 1, column 4: "));
  EXPECT_THAT(Read(R"({"depth": 1e999})"), HasSubstr("too large"));
  EXPECT_THAT(Read(" \n"), HasSubstr("empty"));
}

TEST(ReadJson, BlamesAMissingBraceAndNotTheFieldAfterIt) {
  EXPECT_THAT(Read(R"({"hero": {"level": 3, "piles": []})"), HasSubstr("unexpected end of input"));
}

TEST(ReadJson, NamesThePathAndTheCause) {
  EXPECT_THAT(Read(R"({"piles": [{"items": [{}, {}, {"quantty": 1}]}]})"),
              StartsWith(R"(piles[0].items[2]: no field "quantty"; did you mean "quantity")"));
  EXPECT_THAT(Read(R"({"hero": {"intrinsics": ["telepathy", "regenration"]}})"),
              StartsWith("hero.intrinsics[1]: no such value as \"regenration\"; did you mean "
                         "\"regeneration\""));
  EXPECT_EQ(Read(R"({"hero": {"gender": 99}})"),
            R"(hero.gender: no such value as "99"; the choices are male, female, neuter)");
  EXPECT_EQ(Read(R"({"hero": {"max_hp": 1, "maxHp": 2}})"), "hero.max_hp: given twice");
  EXPECT_EQ(Read(R"({"actions": [{"dip": {}, "wait": {}}]})"),
            "actions[0].wait: can't be in the same object as dip");
  EXPECT_EQ(Read(R"({"depth": 2.5})"), R"(depth: "2.5" is not a whole number)");
  EXPECT_EQ(Read(R"({"depth": 2147483648})"),
            R"(depth: "2147483648" is outside the range -2147483648 to 2147483647)");
  EXPECT_THAT(Read(R"({"turn": "1,000"})"), StartsWith(R"(turn: "1,000" is not plainly a whole)"));
  EXPECT_THAT(Read(R"({"turn": "1.000"})"), StartsWith(R"(turn: "1.000" is not plainly a whole)"));
  EXPECT_EQ(Read(R"({"night": "dark"})"), R"(night: "dark" is neither true nor false)");
}

TEST(ReadJson, RefusesTheWrongShape) {
  EXPECT_EQ(Read("[]"), "expected an object in { }, not a list");
  EXPECT_EQ(Read("null"), "expected an object in { }, not null");
  EXPECT_EQ(Read(R"({"piles": {}})"), "piles: expected a list in [ ], not an object");
  EXPECT_EQ(Read(R"({"extinct": "newt"})"), R"(extinct: expected a list in [ ], not "newt")");
  EXPECT_EQ(Read(R"({"extinct": ["newt", null]})"),
            "extinct[1]: expected a single value, not null");
  EXPECT_EQ(Read(R"({"piles": [[]]})"), "piles[0]: expected an object in { }, not a list");
  EXPECT_EQ(Read(R"({"hero": 3})"), R"(hero: expected an object in { }, not "3")");
  EXPECT_EQ(Read(R"({"depth": {}})"), "depth: expected a single value, not an object");
}

TEST(ReadJson, BoundsSizeAndDepth) {
  v1::Item item;
  std::string nested;
  for (int i = 0; i < 100'000; ++i) nested += R"({"contents":[)";
  EXPECT_EQ(ReadJson(nested, item).code(), absl::StatusCode::kResourceExhausted);
  EXPECT_FALSE(ReadJson(R"({"contents":)" + std::string(1'000'000, '['), item).ok());

  const Limits four_bytes{.request_bytes = 4};
  EXPECT_TRUE(ReadJson(Widen(u"\uFEFF{  }", 2, false), item, four_bytes).ok());
  EXPECT_THAT(std::string(ReadJson("{   }", item, four_bytes).message()), HasSubstr("4 bytes"));
}

TEST(ReadJson, ReplacesTheMessageOrLeavesItAlone) {
  v1::Scenario scenario;
  scenario.set_night(true);
  EXPECT_FALSE(ReadJson(R"({"depth": 3, "x": 1})", scenario).ok());
  EXPECT_EQ(TextOf(scenario), "night: true");
  EXPECT_TRUE(ReadJson(R"({"depth": 3})", scenario).ok());
  EXPECT_EQ(TextOf(scenario), "depth: 3");
}

TEST(ReadJson, KeepsErrorsShortAndPrintableWhateverTheBytes) {
  std::mt19937 random(1);
  for (int i = 0; i < 3000; ++i) {
    std::string bytes(kClean);
    const size_t at = random() % bytes.size();
    bytes.insert(at, i % 10 == 0 ? 5000 : 1, static_cast<char>(random()));
    v1::Scenario scenario;
    const std::string error(ReadJson(bytes, scenario).message());
    EXPECT_LT(error.size(), 1000);
    EXPECT_EQ(error, Printable(error));
  }
}

TEST(ReadJson, ReadsProtobufsOwnJson) {
  v1::SimulateRequest request;
  ASSERT_TRUE(ReadJson(kClean, *request.mutable_scenario()).ok());
  request.set_seed(UINT64_MAX);
  std::string json;
  ASSERT_TRUE(google::protobuf::util::MessageToJsonString(request, &json).ok());
  EXPECT_EQ(Read<v1::SimulateRequest>(json), TextOf(request));
}

TEST(WriteJson, WritesShortEnumsAndPlainNumbers) {
  v1::Item item;
  item.set_name("\x1b\x7f");
  item.set_quantity(5);
  item.set_material(v1::MATERIAL_DRAGON_HIDE);
  item.set_charges(0);
  EXPECT_EQ(WriteJson(item), R"({
  "name": "\u001b\u007f",
  "quantity": 5,
  "charges": 0,
  "material": "dragon hide"
}
)");
}

TEST(WriteJson, IsReadBack) {
  v1::Scenario scenario;
  ASSERT_TRUE(ReadJson(kClean, scenario).ok());
  EXPECT_EQ(Read(WriteJson(scenario)), kCleanMessage);

  google::protobuf::UninterpretedOption other_types;
  other_types.set_double_value(0.1);
  other_types.set_string_value("\xFF\x01");
  other_types.set_negative_int_value(INT64_MIN);
  other_types.set_positive_int_value(UINT64_MAX);
  EXPECT_EQ(Read<google::protobuf::UninterpretedOption>(WriteJson(other_types)),
            TextOf(other_types));
}

TEST(ShortName, NamesEveryValueOfTheSchemaUniquely) {
  const auto* schema = v1::ApplyRequest::descriptor()->file()->pool();
  for (const std::string name : {"actions", "analysis", "events", "state"}) {
    const auto* file = schema->FindFileByName("polyrules/v1/" + name + ".proto");
    for (int i = 0; i < file->enum_type_count(); ++i) {
      const auto& type = *file->enum_type(i);
      for (int j = 0; j < type.value_count(); ++j) {
        const int number = type.value(j)->number();
        EXPECT_EQ(FindEnumValue(type, ShortName(type, number)).value_or(-1), number);
      }
    }
  }
}

TEST(EnumErrors, GiveTheChoicesAndNoNameFromTheSchema) {
  // Nothing else here would link this part of the schema.
  const auto* schema = v1::DealRequest::descriptor()->file()->pool();
  int enums = 0;
  for (const auto& entry : std::filesystem::directory_iterator("proto/polyrules/v1")) {
    const auto* file = schema->FindFileByName("polyrules/v1/" + entry.path().filename().string());
    ASSERT_NE(file, nullptr) << entry.path();
    for (int i = 0; i < file->enum_type_count(); ++i, ++enums) {
      const auto& type = *file->enum_type(i);
      const std::string choices = absl::StrJoin(ShortNames(type), ", ");
      EXPECT_THAT(choices, testing::MatchesRegex("[a-z0-9 ,]+"));
      EXPECT_EQ(FindEnumValue(type, "zzzzzzzzzzzz").status().message(),
                R"(no such value as "zzzzzzzzzzzz"; the choices are )" + choices);
    }
  }
  EXPECT_GT(enums, 30);
}

TEST(ReadWholeNumber, IsExact) {
  const auto read = [](std::string_view text) { return ReadWholeNumber(text, -9, UINT64_MAX); };
  for (const char* million : {"1e6", "1E+6", "1_000_000", "1000000.0", "0.1e7", "10000000e-1"}) {
    EXPECT_EQ(read(million).value_or(0), 1'000'000) << million;
  }
  EXPECT_EQ(read("9007199254740993.0").value_or(0), 9'007'199'254'740'993);
  EXPECT_EQ(read("18446744073709551615").value_or(0), UINT64_MAX);
  EXPECT_EQ(read("-09").value_or(0), -9);
  EXPECT_EQ(read("0e-5").value_or(1), 0);
  for (const char* bad : {"",
                          "-",
                          "e5",
                          "1e",
                          "1.5",
                          "1e-1",
                          "1,5",
                          "0,500",
                          "1,000",
                          "1.000",
                          "1,000,000",
                          "_",
                          "1_0",
                          "_100",
                          "1_",
                          "1__000",
                          "0x10",
                          "-10",
                          "18446744073709551616",
                          "1e2000000000",
                          "100.000",
                          "1.000.000"}) {
    EXPECT_FALSE(read(bad).ok()) << bad;
  }
}

}  // namespace
}  // namespace polyrules::api
