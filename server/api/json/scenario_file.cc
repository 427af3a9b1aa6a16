#include "server/api/json/scenario_file.h"

#include <string>

#include "core/text/pattern.h"
#include "nlohmann/json.hpp"
#include "server/api/encoding.h"
#include "server/api/json/json.h"

namespace polyrules::api {
namespace {

// Also JSON that has gone wrong, so that it gets the JSON reader's errors. A status line can start
// with a bracket too, and a map with a fountain.
bool IsMeantAsJson(std::string_view text) {
  static const Pattern kStart = {
      R"(^(?:\s|//[^\r\n]*|(?s:/\*.*?\*/))*(?:$|\{(?:$|[^.|#])|\[\s*[\[\]{"\d]|"\w+"\s*:|/\*))"};
  return Finds(text, kStart);
}

// Blanks a Markdown fence around JSON, so that an error's line and column stay true.
void BlankFence(std::string& text) {
  static const Pattern kOpening = {R"(^(\s*```\w*)[ \r]*\n\s*\{\s*")"};
  constexpr std::string_view kFence = "```";
  std::string opening;
  if (!Finds(text, kOpening, opening)) return;
  const size_t start = opening.find(kFence);
  text.replace(start, opening.size() - start, opening.size() - start, ' ');
  if (Trimmed(text, " \t\r\n").ends_with(kFence)) text.resize(text.rfind(kFence));
}

// Null if it isn't that.
nlohmann::json ScenarioOfParse(const std::string& text) {
  const auto is_shallow = [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
    return depth <= 2 * kMostJsonDepth;
  };
  nlohmann::json tree =
      nlohmann::json::parse(text, is_shallow, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  const bool is_parse =
      tree.contains("scenario") && (tree.contains("items") || tree.contains("skipped"));
  return is_parse ? std::move(tree["scenario"]) : nlohmann::json();
}

}  // namespace

absl::Status ReadScenarioFile(std::string_view bytes, v1::Scenario& out, const Limits& limits) {
  std::string text = ToUtf8(bytes);
  if (text.size() > limits.request_bytes) return ReadJson(text, out, limits);  // To be refused.
  BlankFence(text);
  if (text.find_first_not_of(" \t\r\n") == std::string::npos)
    return absl::InvalidArgumentError(
        "the text is empty; expected a paste, or a JSON object in { }");
  if (!IsMeantAsJson(text)) {
    out.Clear();
    out.set_text(text);
    return absl::OkStatus();
  }
  absl::Status read = ReadJson(text, out, limits);
  if (!absl::IsInvalidArgument(read)) return read;
  const nlohmann::json scenario = ScenarioOfParse(text);
  return scenario.is_null() ? read : ReadJson(scenario.dump(), out, limits);
}

}  // namespace polyrules::api
