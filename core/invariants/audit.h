#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <variant>

#include "absl/status/status.h"
#include "core/invariants/invariants.h"

namespace polyrules::invariants {

// Keeps the first invariant that is found broken.
class Audit {
 public:
  // `subject` names the species or object concerned.
  void Expect(bool holds, std::string_view invariant, std::string_view subject = {}) {
    if (!holds && status_.ok()) [[unlikely]]
      Fail(invariant, subject);
  }

  const absl::Status& status() const { return status_; }

 private:
  void Fail(std::string_view invariant, std::string_view subject);

  absl::Status status_;
};

inline bool IsWithin(int64_t value, int64_t low, int64_t high) {
  return low <= value && value <= high;
}

template <typename Value>
bool IsOneOf(Value value, std::initializer_list<std::type_identity_t<Value>> values) {
  return std::ranges::find(values, value) != values.end();
}

template <typename Kind, typename Test>
bool AnyEvent(const Step& step, Test test) {
  return std::ranges::any_of(step.events, [&](const Event& event) {
    const Kind* kind = std::get_if<Kind>(&event.kind);
    return kind != nullptr && test(*kind);
  });
}

template <typename Kind>
bool AnyEvent(const Step& step) {
  return AnyEvent<Kind>(step, [](const Kind&) { return true; });
}

// Calls `reader.On(kind)` for each event whose kind it takes.
template <typename Reader>
void Replay(const Step& step, Reader& reader) {
  for (const Event& event : step.events) {
    std::visit(
        [&](const auto& kind) {
          if constexpr (requires { reader.On(kind); }) reader.On(kind);
        },
        event.kind);
  }
}

void CheckItems(const World& world, Audit& audit);
void CheckItems(const Step& step, Audit& audit);
void CheckHero(const World& world, Audit& audit);
void CheckHero(const Step& step, Audit& audit);
void CheckArtifacts(const Step& step, Audit& audit);
void CheckStanding(const Step& step, Audit& audit);
void CheckRefusals(const Step& step, Audit& audit);
void CheckMonsters(const World& world, Audit& audit);
void CheckMonsters(const Step& step, Audit& audit);
void CheckUses(const World& world, Audit& audit);
void CheckUses(const Step& step, Audit& audit);

}  // namespace polyrules::invariants
