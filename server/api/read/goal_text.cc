#include "server/api/read/goal_text.h"

#include <algorithm>
#include <regex>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/analysis/tally.h"
#include "core/text/inventory.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

constexpr size_t kLongestPart = 200;

// Such as "level", "hero.level", "pet form" or "suit".
const Tally* TallyCalled(const std::string& words) {
  std::string name = absl::StrReplaceAll(words, {{" ", "_"}});
  std::string owner = "hero.";
  for (const std::string prefix : {"hero_", "monster_", "pet_"}) {
    if (!name.starts_with(prefix)) continue;
    name.erase(0, prefix.size());
    if (prefix != "hero_") owner = "monster.";
  }
  for (const std::string& candidate : {name, owner + name, owner + "slot." + name}) {
    if (const Tally* const tally = FindTally(candidate)) return tally;
  }
  return nullptr;
}

absl::Status AddComparison(const Tally& tally, const std::string& relation,
                           const std::string& value, v1::Goal& goal) {
  v1::WantedValue& wanted = *goal.add_values();
  wanted.set_tally(tally.name);
  const bool below = relation[0] == '<' || relation == "at most";
  if (!below && relation[0] != '>' && relation != "at least") {
    wanted.set_negated(relation == "!=" || absl::StrContains(relation, "not"));
    for (const absl::string_view one : absl::StrSplit(value, " or ")) {
      wanted.add_values(std::string(one));
    }
    return absl::OkStatus();
  }
  int32_t number = 0;
  if (!absl::SimpleAtoi(value, &number)) {
    return absl::InvalidArgumentError(Quote(value) + " is not a whole number");
  }
  const int64_t margin = relation.size() == 1 ? 1 : 0;
  if (below) {
    wanted.set_max(number - margin);
  } else {
    wanted.set_min(number + margin);
  }
  return absl::OkStatus();
}

// Nothing if the part isn't about a tally.
std::optional<absl::Status> AddValuePart(const std::string& part, v1::Goal& goal) {
  static const std::regex kRelation(
      R"((.+?) ?(!=|<=|>=|<|>|==?| is not | is | not | at least | at most ) ?(.+))");
  static const std::regex kState(
      R"((?:(.+?) )?(?:is )?(not )?(alive|dead|tame|sick|polyselfless|polypileless))");
  static const std::regex kFate(R"((.+?) (worn|carried|dropped|merged|destroyed))");
  std::smatch match;
  if (part == "no golem" || part == "no golems") {
    return AddComparison(*FindTally("golems"), "=", "0", goal);
  }
  if (std::regex_match(part, match, kState)) {
    const bool dead = match[3] == "dead";
    const std::string owner = match[1].matched && match[1] != "not" ? match.str(1) + " " : "";
    const bool negated = match[2].matched || match[1] == "not";
    if (const Tally* const tally = TallyCalled(owner + (dead ? "alive" : match.str(3)))) {
      return AddComparison(*tally, "=", dead == negated ? "true" : "false", goal);
    }
  }
  if (std::regex_match(part, match, kRelation)) {
    if (const Tally* const tally = TallyCalled(match[1])) {
      return AddComparison(*tally, Fold(match.str(2)), match[3], goal);
    }
  }
  if (std::regex_match(part, match, kFate)) {
    if (const Tally* const tally = TallyCalled(match[1])) {
      return AddComparison(*tally, "=", match[2], goal);
    }
  }
  return std::nullopt;
}

absl::Status AddItemsPart(const Ruleset& ruleset, const std::string& part, v1::Goal& goal) {
  static const std::regex kItems(
      R"((?:at least )?(.+?)(?: with (?:at least )?(\d{1,4})\+?(?: or more)? charges?)?(?: or more| or better)?)");
  std::smatch match;
  std::regex_match(part, match, kItems);
  const std::string words =
      absl::StrReplaceAll(match.str(1), {{" or more ", " "}, {" or better ", " "}});
  const absl::StatusOr<ItemLine> line = ReadItemLine(ruleset, words);
  if (!line.ok()) return line.status();
  if ((line->type == ObjectId::kNone && !line->appearance.empty()) ||
      line->artifact != ArtifactId::kNone) {
    return absl::InvalidArgumentError(Quote(words) +
                                      " is a look or an artifact; a goal names a type or a class");
  }
  v1::WantedItems& wanted = *goal.add_items();
  wanted.set_name(std::string(ruleset[line->type].name));
  if (line->object_class) {
    wanted.set_object_class(std::string(kObjectClassNames[Index(*line->object_class)]));
  }
  wanted.set_species(ruleset[line->species].unique_name);
  wanted.set_units(static_cast<int32_t>(std::min<int64_t>(line->quantity, INT32_MAX)));
  // An inventory line can imply "uncursed", but a wish for "a +2 long sword" doesn't.
  if (line->buc && !line->buc_is_implied) wanted.set_buc(ToSchema(*line->buc));
  if (line->enchantment) wanted.set_min_enchantment(*line->enchantment);
  if (line->charges) wanted.set_min_charges(*line->charges);
  if (match[2].matched) wanted.set_min_charges(std::stoi(match[2]));
  return absl::OkStatus();
}

}  // namespace

absl::Status AddPartsInWords(const Ruleset& ruleset, std::string_view text, v1::Goal& goal) {
  const std::string parts = absl::StrReplaceAll(Fold(text), {{" and ", ","}, {";", ","}});
  for (const absl::string_view words : absl::StrSplit(parts, ',', absl::SkipWhitespace())) {
    const std::string part = Fold(std::string(words));
    if (part.size() > kLongestPart) return absl::InvalidArgumentError(Quote(part) + " is too long");
    const std::optional<absl::Status> as_value = AddValuePart(part, goal);
    absl::Status status = as_value ? *as_value : AddItemsPart(ruleset, part, goal);
    if (!status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace polyrules::api
