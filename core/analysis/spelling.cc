#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/analysis/tally.h"

namespace polyrules {
namespace {

using enum ValueKind;

std::string SpellStrength(int64_t strength) {
  if (strength <= 18) return absl::StrCat(strength);
  if (strength > kStrength18Full) return absl::StrCat(strength - 100);
  return strength == kStrength18Full ? "18/**" : absl::StrFormat("18/%02d", strength - 18);
}

// How many values, from 0, a kind has names for.
size_t NamedValues(ValueKind kind, const Ruleset& ruleset) {
  switch (kind) {
    case kTruth: return 2;
    case kStrength: return kStrength25 + 1;
    case kBuc: return kBucNames.size();
    case kMaterial: return kMaterialNames.size();
    case kGender: return kGenderNames.size();
    case kFate: return kFateNames.size();
    case kEncumbrance: return kEncumbranceNames.size();
    case kWording: return kPromptWordingNames.size();
    case kObject: return ruleset.objects.size();
    case kSpecies:
    case kForm: return ruleset.species.size();
    default: return 0;
  }
}

}  // namespace

std::string Spell(const Tally& tally, const Ruleset& ruleset, int64_t value) {
  if (value == kNoValue) return "none";
  switch (tally.kind) {
    case kNumber: break;
    case kTruth: return value != 0 ? "true" : "false";
    case kStrength: return SpellStrength(value);
    case kObject: return std::string(ruleset.objects[value].name);
    case kSpecies: return value == 0 ? "none" : std::string(ruleset.species[value].name);
    case kForm: return value == 0 ? "natural" : std::string(ruleset.species[value].name);
    case kBuc: return std::string(kBucNames[value]);
    case kMaterial: return std::string(kMaterialNames[value]);
    case kGender: return std::string(kGenderNames[value]);
    case kFate: return std::string(kFateNames[value]);
    case kEncumbrance: return std::string(kEncumbranceNames[value]);
    case kWording: return std::string(kPromptWordingNames[value]);
  }
  return absl::StrCat(value);
}

std::optional<int64_t> Unspell(const Tally& tally, const Ruleset& ruleset, std::string_view text) {
  const std::string folded = Fold(text);
  if (folded == "none") return kNoValue;
  if (int64_t number = 0; tally.kind == kNumber && absl::SimpleAtoi(folded, &number)) return number;
  for (int64_t value = 0; value < static_cast<int64_t>(NamedValues(tally.kind, ruleset)); ++value) {
    if (Fold(Spell(tally, ruleset, value)) == folded) return value;
  }
  return std::nullopt;
}

}  // namespace polyrules
