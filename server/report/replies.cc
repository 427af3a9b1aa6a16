#include "server/report/replies.h"

#include "absl/strings/str_split.h"
#include "server/api/json/json.h"
#include "server/report/message.h"

namespace polyrules::report {
namespace {

using google::protobuf::Message;

template <typename Reply>
const Reply* As(const Message* message) {
  return message != nullptr && message->GetDescriptor() == Reply::descriptor()
             ? static_cast<const Reply*>(message)
             : nullptr;
}

template <typename... Replies>
bool LayOutOneOf(const Message& reply, Report& report) {
  return ((As<Replies>(&reply) && (report = LayOut(*As<Replies>(&reply)), true)) || ...);
}

Report LayOutEach(const v1::ApplyBatchResponse& batch, const v1::ApplyBatchRequest* asked) {
  Report report{batch.responses().empty() ? "No trials" : ""};
  for (int i = 0; i < batch.responses_size(); ++i) {
    const bool is_asked = asked != nullptr && i < asked->requests_size();
    const Report story = LayOut(batch.responses(i), is_asked ? &asked->requests(i) : nullptr);
    report.blocks.emplace_back(Sentence{story.title});
    report.blocks.insert(report.blocks.end(), story.blocks.begin(), story.blocks.end());
  }
  return report;
}

// A story has no tables for a front end to cut, and may run to thousands of lines.
Report Abridged(Report story, size_t most) {
  const RowLimit limit{most, "print() shows all"};
  const auto cut = [&](auto& parts) {
    const size_t count = parts.size();
    parts.resize(limit.Shown(count));
    return limit.Remark(count);
  };
  if (const std::string remark = cut(story.blocks); !remark.empty())
    story.blocks.emplace_back(Sentence{remark});
  for (Block& block : story.blocks) {
    auto* outline = std::get_if<Outline>(&block);
    if (const std::string remark = outline ? cut(outline->entries) : ""; !remark.empty())
      outline->Add(remark);
  }
  return story;
}

}  // namespace

Report LayOutAny(const Message& reply, const Message* request, size_t most_rows) {
  if (const auto* counts = As<v1::SimulateResponse>(&reply)) return LayOut(*counts, most_rows);
  if (const auto* odds = As<v1::OddsResponse>(&reply)) return LayOut(*odds, most_rows);
  if (const auto* trial = As<v1::ApplyResponse>(&reply))
    return Abridged(LayOut(*trial, As<v1::ApplyRequest>(request)), most_rows);
  if (const auto* batch = As<v1::ApplyBatchResponse>(&reply))
    return Abridged(LayOutEach(*batch, As<v1::ApplyBatchRequest>(request)), most_rows);
  if (const auto* step = As<v1::Step>(&reply)) return Abridged(LayOut(*step), most_rows);
  if (const auto* explained = As<v1::ExplainResponse>(&reply))
    return FromMessage(explained->report());
  Report report;
  if (LayOutOneOf<v1::PlanResponse, v1::FodderResponse, v1::FormsResponse, v1::RiskResponse,
                  v1::PetResponse, v1::ParseResponse, v1::DealResponse, v1::GradeResponse,
                  v1::ListRulesetsResponse, v1::ListTalliesResponse, v1::ListObjectsResponse,
                  v1::ListSpeciesResponse>(reply, report)) {
    return report;
  }
  const std::vector<std::string> lines =
      absl::StrSplit(api::WriteJson(reply), '\n', absl::SkipEmpty());
  return {std::string(reply.GetDescriptor()->name()), {Map{lines}}};
}

}  // namespace polyrules::report
