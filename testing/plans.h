// Asking for plans in tests.

#pragma once

#include <algorithm>
#include <string>

#include "server/api/json/json.h"
#include "server/api/read/plan.h"
#include "server/api/rpc/rpcs.h"

namespace polyrules::plans {

// `fields` are those of a request's JSON, without the braces.
inline absl::StatusOr<v1::PlanResponse> Ask(const std::string& fields,
                                            const std::string& inventory = "") {
  v1::PlanRequest request;
  absl::Status read = api::ReadJson("{" + fields + "}", request);
  if (!read.ok()) return read;
  if (!inventory.empty()) request.set_inventory(inventory);
  return api::Plan(request);
}

// The letter of each portion, in order.
inline std::string Laid(const v1::PlanResponse& plan) {
  std::string letters;
  for (const v1::PlannedPile& pile : plan.piles()) {
    for (const v1::Portion& portion : pile.portions()) letters += portion.letter();
  }
  std::ranges::sort(letters);
  return letters;
}

inline std::string WhyKept(const v1::PlanResponse& plan, const std::string& letter) {
  const auto kept = std::ranges::find(plan.kept(), letter, &v1::Portion::letter);
  return kept == plan.kept().end() ? "" : kept->reason();
}

}  // namespace polyrules::plans
