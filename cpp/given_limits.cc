#include "cpp/given_limits.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "core/error_details.h"
#include "server/api/limit_ranges.h"

namespace polyrules::cpp {
namespace {

struct LimitPair {
  std::optional<uint64_t> Limits::*given;
  uint64_t api::Limits::*limit;
};

constexpr LimitPair kLimitPairs[] = {
    {&Limits::request_bytes, &api::Limits::request_bytes},
    {&Limits::stacks, &api::Limits::stacks},
    {&Limits::nesting, &api::Limits::nesting},
    {&Limits::quantity, &api::Limits::quantity},
    {&Limits::monsters, &api::Limits::monsters},
    {&Limits::actions, &api::Limits::actions},
    {&Limits::turns, &api::Limits::turns},
    {&Limits::trials, &api::Limits::trials},
    {&Limits::events, &api::Limits::events},
    {&Limits::odds_steps, &api::Limits::odds_steps},
    {&Limits::session_bytes, &api::Limits::session_bytes},
    {&Limits::threads, &api::Limits::threads},
};
static_assert(std::size(kLimitPairs) == std::size(api::kLimitRanges),
              "a new limit belongs in the public header too");

}  // namespace

absl::Status CheckRanges(const Limits& given) {
  for (const LimitPair& pair : kLimitPairs) {
    const std::optional<uint64_t>& value = given.*pair.given;
    const api::LimitRange& range =
        *std::ranges::find(api::kLimitRanges, pair.limit, &api::LimitRange::limit);
    if (value && (*value < range.least || *value > range.most)) {
      return InvalidField(
          absl::StrReplaceAll(range.name, {{"-", "_"}}),
          absl::StrFormat("%d is not within %d to %d", *value, range.least, range.most));
    }
  }
  return absl::OkStatus();
}

api::Limits WithDefaults(const Limits& given) {
  api::Limits limits;
  for (const LimitPair& pair : kLimitPairs)
    limits.*pair.limit = (given.*pair.given).value_or(limits.*pair.limit);
  return limits;
}

}  // namespace polyrules::cpp
