// Messages from and to text.

#include "polyrules/polyrules.h"
#include "server/api/json/json.h"
#include "server/api/json/scenario_file.h"
#include "server/report/replies.h"

namespace polyrules {
namespace {

// Whoever answers the request applies the real limit.
constexpr api::Limits kReadingLimits{.request_bytes = uint64_t{64} << 20};

}  // namespace

absl::StatusOr<v1::Scenario> ReadScenario(std::string_view bytes) {
  v1::Scenario scenario;
  if (absl::Status read = api::ReadScenarioFile(bytes, scenario, kReadingLimits); !read.ok())
    return read;
  return scenario;
}

absl::Status FromJson(std::string_view json, google::protobuf::Message& out) {
  return api::ReadJson(json, out, kReadingLimits);
}

std::string ToJson(const google::protobuf::Message& message) { return api::WriteJson(message); }

std::string ToText(const google::protobuf::Message& reply, const TextOptions& options) {
  return report::ToText(report::LayOutAny(reply, options.request, /*most_rows=*/0),
                        {options.most_rows, "most_rows 0 shows all"});
}

}  // namespace polyrules
