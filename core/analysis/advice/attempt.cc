#include "core/analysis/advice/attempt.h"

#include <algorithm>
#include <variant>

namespace polyrules {
namespace {

template <typename... Kinds>
bool HasEvent(std::span<const Event> events) {
  return std::ranges::any_of(events, [](const Event& event) {
    return (std::holds_alternative<Kinds>(event.kind) || ...);
  });
}

}  // namespace

std::optional<Reason> RefusalIn(std::span<const Event> events) {
  if (HasEvent<FormTaken, FormEnded, NewSelf>(events)) return std::nullopt;
  for (const Event& event : events) {
    const auto* const refused = std::get_if<Refused>(&event.kind);
    if (refused != nullptr && !refused->monster) return refused->reason;
  }
  return std::nullopt;
}

int PaidIn(std::span<const Event> events, Stat stat) {
  int paid = 0;
  for (const Event& event : events) {
    const auto* const change = std::get_if<StatChanged>(&event.kind);
    if (change != nullptr && change->stat == stat && change->cause == Cause::kYoupoly)
      paid -= change->amount;
  }
  return paid;
}

bool WasAskedForForm(std::span<const Event> events) { return HasEvent<PromptAnswered>(events); }

bool Starved(std::span<const Event> events) {
  return std::ranges::any_of(events, [](const Event& event) {
    const auto* const died = std::get_if<HeroDied>(&event.kind);
    const auto* const saved = std::get_if<LifeSaved>(&event.kind);
    return (died != nullptr && died->cause == Cause::kStarvation) ||
           (saved != nullptr && saved->death == Cause::kStarvation);
  });
}

}  // namespace polyrules
