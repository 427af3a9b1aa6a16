#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "absl/status/statusor.h"
#include "server/api/json/json.h"
#include "server/cli/io.h"
#include "server/report/replies.h"

namespace polyrules::cli {

// Each command takes some of these.
enum class Format : uint8_t { kTable, kLog, kState, kJson, kCsv };

struct Output {
  Format format = Format::kTable;
  size_t most_rows = 0;  // 0 shows all.
};

// Prints a reply, or passes on the failure to get one.
template <typename Reply>
absl::Status Show(const absl::StatusOr<Reply>& reply, const Output& output) {
  if (!reply.ok()) return reply.status();
  if (output.format == Format::kJson) {
    if constexpr (requires { report::Json(*reply); }) return Print(report::Json(*reply));
    const bool is_plan =
        std::is_same_v<Reply, v1::PlanResponse> || std::is_same_v<Reply, v1::FodderResponse>;
    return Print(
        api::WriteJson(*reply, is_plan ? api::Zeros::kShownInReplies : api::Zeros::kLeftOut));
  }
  if constexpr (requires { report::Records(*reply); }) {
    if (output.format == Format::kCsv) return Print(report::ToCsv(report::Records(*reply)));
  }
  return Print(report::ToText(report::LayOutAny(*reply, nullptr, output.most_rows),
                              {output.most_rows, "--rows 0 shows all"}));
}

}  // namespace polyrules::cli
