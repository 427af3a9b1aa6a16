#include "server/cli/commands.h"

namespace polyrules::cli {

absl::Status Apply(const Backend& backend, const Situation& source, v1::ApplyRequest request,
                   Format format) {
  absl::Status read = ReadScenario(source, backend.limits(), *request.mutable_scenario());
  if (!read.ok()) return read;
  request.set_omit_events(format == Format::kState);
  const absl::StatusOr<v1::ApplyResponse> response = backend.Call(api::Apply, request);
  if (!response.ok()) return response.status();
  switch (format) {
    case Format::kJson: return Print(api::WriteJson(*response));
    case Format::kState: return Print(api::WriteJson(response->end_state()));
    default: return Print(report::ToText(report::LayOut(*response, &request)));
  }
}

}  // namespace polyrules::cli
