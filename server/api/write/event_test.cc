#include "server/api/write/event.h"

#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "server/api/json/names.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

// Both compilers spell a template's argument in a function's signature.
std::string LastName(std::string_view signature) {
  signature = signature.substr(0, signature.find_first_of(";]"));
  return std::string(signature.substr(signature.rfind(':') + 1));
}
template <typename Type>
std::string TypeName() {
  return LastName(__PRETTY_FUNCTION__);
}
template <auto kValue>
std::string ValueName() {
  return LastName(__PRETTY_FUNCTION__);
}

template <typename Kind>
void ExpectWrittenAsItsNamesake() {
  v1::Event written;
  WriteEvent(*FindRuleset("nethack-3.6"), {2, 3, Kind{}}, written);
  EXPECT_EQ(written.action(), 2);
  EXPECT_EQ(written.turn(), 3);
  const auto* field = v1::Event::descriptor()->FindFieldByNumber(written.kind_case());
  ASSERT_NE(field, nullptr) << TypeName<Kind>();
  EXPECT_EQ(field->message_type()->name(), TypeName<Kind>());
}

TEST(WriteEvent, WritesEveryKindAsItsNamesake) {
  []<typename... Kinds>(const std::variant<Kinds...>&) {
    EXPECT_EQ(sizeof...(Kinds), v1::Event::descriptor()->FindOneofByName("kind")->field_count());
    (ExpectWrittenAsItsNamesake<Kinds>(), ...);
  }(Event::Kind());
}

TEST(WriteEvent, NamesABodyOnlyForItsOwnStats) {
  const auto body = [](Stat stat) {
    v1::Event written;
    WriteEvent(*FindRuleset("nethack-3.6"), {.kind = StatChanged{.stat = stat}}, written);
    return written.stat_changed().body();
  };
  EXPECT_EQ(body(Stat::kPeakCha), v1::BODY_NATURAL);
  EXPECT_EQ(body(Stat::kFormTurns), v1::BODY_FORM);
  EXPECT_EQ(body(Stat::kLevel), v1::BODY_UNSPECIFIED);
}

void ExpectSameName(const std::string& core, const google::protobuf::EnumDescriptor& type,
                    int number) {
  if (number == 0 || number >= type.value_count()) return;
  if (type.FindValueByNumber(number)->name() == "BUC_UNKNOWN") return;  // Only requests have it.
  const std::string schema =
      absl::StrReplaceAll(ShortName(type, number), {{" ", ""}, {"polymorph control", "control"}});
  EXPECT_EQ(absl::AsciiStrToLower(core), "k" + schema);
}

template <typename Core>
void ExpectSameNames() {
  const auto& type = *google::protobuf::GetEnumDescriptor<decltype(ToSchema(Core{}))>();
  [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    (ExpectSameName(ValueName<static_cast<Core>(kIndex)>(), type,
                    ToSchema(static_cast<Core>(kIndex))),
     ...);
  }
  (std::make_integer_sequence<int, 80>());
}

template <typename... Cores>
void ExpectSameNamesInEach() {
  (ExpectSameNames<Cores>(), ...);
}

TEST(ToSchema, KeepsEveryName) {
  ExpectSameNamesInEach<Affliction, Alignment, Blow, Buc, Cause, Condition, Conduct, Degradation,
                        Direction, Doom, DueChange, Encumbrance, Engine, Fate, Gender, Harm,
                        Material, Potion, Power, PromptWording, Reason, Restraint, Slot, Source,
                        Stat, Verdict, BodyKind>();
}

}  // namespace
}  // namespace polyrules::api
