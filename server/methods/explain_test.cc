#include "server/methods/explain.h"

#include "core/error_details.h"
#include "gmock/gmock.h"
#include "server/api/rpc/rpcs.h"
#include "testing/messages.h"

namespace polyrules::api {
namespace {

absl::StatusOr<v1::ExplainResponse> Ask(std::string_view json) {
  return AnswerAndLayOut(Parsed<v1::ExplainRequest>(json));
}

TEST(ExplainTest, GivesTheReplyAndItsReport) {
  const auto request = Parsed<v1::ExplainRequest>(
      R"({"plan": {"inventory": "a - a unicorn horn", "charges": 2, "wants": ["magic marker"]}})");
  const v1::ExplainResponse explained = AnswerAndLayOut(request).value();
  EXPECT_EQ(explained.plan().DebugString(), Plan(request.plan())->DebugString());
  EXPECT_EQ(explained.report().title(), "NetHack 3.6.7, 2 charges");
  EXPECT_THAT(explained.report().DebugString(), testing::HasSubstr("|@("));
  const auto& blocks = explained.report().blocks();
  EXPECT_EQ(std::ranges::find_if(blocks, &v1::ReportBlock::has_map)->section(),
            v1::REPORT_SECTION_UNSPECIFIED);
  EXPECT_EQ(blocks[blocks.size() - 2].section(), v1::REPORT_SECTION_OUTLOOK);
  EXPECT_EQ(blocks.rbegin()->section(), v1::REPORT_SECTION_ASSUMPTIONS);
}

TEST(ExplainTest, ATableHasEveryRowAndAColumnForEachCell) {
  const v1::ExplainResponse explained = Ask(R"({"forms": {}})").value();
  const auto block = std::ranges::find_if(explained.report().blocks(), &v1::ReportBlock::has_table);
  const v1::ReportTable& table = block->table();
  EXPECT_EQ(table.rows_size(), explained.forms().forms_size());
  EXPECT_TRUE(table.may_be_cut());
  EXPECT_EQ(table.columns(0).title(), "form");
  for (const v1::ReportRow& row : table.rows()) EXPECT_LE(row.cells_size(), table.columns_size());
}

TEST(ExplainTest, EveryKindOfRequestIsAnswered) {
  const google::protobuf::OneofDescriptor& kinds = *v1::ExplainRequest::descriptor()->oneof_decl(0);
  for (int i = 0; i < kinds.field_count(); ++i) {
    v1::ExplainRequest request;
    v1::ExplainRequest::GetReflection()->MutableMessage(&request, kinds.field(i));
    const absl::StatusOr<v1::ExplainResponse> explained = AnswerAndLayOut(request);
    if (explained.ok()) {
      EXPECT_EQ(static_cast<int>(explained->response_case()), kinds.field(i)->number());
    } else {
      EXPECT_NE(DetailsOf(explained.status()).field, "request") << kinds.field(i)->name();
    }
  }
  EXPECT_EQ(DetailsOf(Ask("{}").status()).field, "request");
}

TEST(ExplainTest, AnErrorIsThatOfTheRpcAsked) {
  EXPECT_EQ(Ask(R"({"parse": {"text": "a - a unicorn hron"}})").status(),
            Parse(Parsed<v1::ParseRequest>(R"({"text": "a - a unicorn hron"})")).status());
}

}  // namespace
}  // namespace polyrules::api
