// What the reports of several replies share.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_join.h"
#include "polyrules/v1/advice.pb.h"
#include "server/api/json/names.h"
#include "server/report/report.h"

namespace polyrules::report {

// "1,234,567".
std::string WithCommas(uint64_t number);

// "1 trial", "2,000 trials".
std::string CountOf(uint64_t count, std::string_view noun);

// "5 charges", "4 to 8 charges".
std::string ChargesPhrase(uint32_t least, uint32_t most);

// "12.5%". Only what is impossible is "0", and only what is certain "100%".
std::string Percentage(double chance);

// As Percentage, after a "~" if it was sampled.
std::string Percentage(const v1::Figure& figure);

// With all the digits that a CSV needs.
std::string Precise(double number);

inline std::string Truth(bool holds) { return holds ? "true" : "false"; }

// The short names of an enum's values.
template <typename Enum>
std::string Names(const google::protobuf::RepeatedField<int>& values, const char* separator) {
  return absl::StrJoin(values, separator, [](std::string* out, int value) {
    *out += api::ShortName(static_cast<Enum>(value));
  });
}

// "NetHack 3.6.7, seed 5".
std::string GameAndSeed(const v1::Provenance& provenance);

// Says why the slower engine ran, if the reply does.
void ExplainEngine(const v1::Provenance& provenance, Report& report);

// Ends a report with the reply's assumptions, if it has any.
Report WithAssumptions(Report report,
                       const google::protobuf::RepeatedPtrField<std::string>& assumptions);

}  // namespace polyrules::report
