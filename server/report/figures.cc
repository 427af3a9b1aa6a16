#include "server/report/figures.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "core/text/english.h"

namespace polyrules::report {

std::string WithCommas(uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return absl::StrFormat("%s,%03d", WithCommas(number / 1000), number % 1000);
}

std::string CountOf(uint64_t count, std::string_view noun) {
  return WithCommas(count) + " " + (count == 1 ? std::string(noun) : PluralName(noun));
}

std::string ChargesPhrase(uint32_t least, uint32_t most) {
  return least == most ? CountOf(most, "charge") : absl::StrCat(least, " to ", most, " charges");
}

std::string Percentage(double chance) {
  constexpr double kRounding = 1e-12;
  if (chance == 0) return "0";
  if (chance > 1 - kRounding) return "100%";
  if (chance < 1e-5) return "<0.001%";
  return chance >= 0.9995 ? ">99.9%" : absl::StrFormat("%#.3g%%", 100 * chance);
}

std::string Percentage(const v1::Figure& figure) {
  return (figure.has_interval() ? "~" : "") + Percentage(figure.value());
}

std::string Precise(double number) { return absl::StrFormat("%.12g", number); }

std::string GameAndSeed(const v1::Provenance& provenance) {
  return absl::StrFormat("%s, seed %d", provenance.game_version(), provenance.seed());
}

void ExplainEngine(const v1::Provenance& provenance, Report& report) {
  if (provenance.why_not_batch().empty()) return;
  report.blocks.emplace_back(
      Sentence{"The scalar engine ran, which is slower: " + provenance.why_not_batch() + "."});
}

Report WithAssumptions(Report report,
                       const google::protobuf::RepeatedPtrField<std::string>& assumptions) {
  report.Begin(Section::kAssumptions);
  Outline assumed{"Assumed:"};
  for (const std::string& assumption : assumptions) assumed.Add(assumption);
  if (!assumptions.empty()) report.blocks.emplace_back(std::move(assumed));
  return report;
}

}  // namespace polyrules::report
