#include "server/api/read/question.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "core/analysis/goal.h"
#include "server/api/read/goal_text.h"

namespace polyrules::api {
namespace {

constexpr uint64_t kMostGoals = 32;
constexpr uint64_t kMostParts = 16;
constexpr uint64_t kMostValues = 1000;
constexpr uint64_t kLongestGoal = 1000;

const Tally* ReadTally(const std::string& name, const Path& at, Checker& check) {
  if (const Tally* const tally = FindTally(name)) return tally;
  std::vector<std::string_view> names;
  for (const Tally& known : AllTallies()) names.push_back(known.name);
  check.NoSuch(name, "the tallies", names, at);
  return nullptr;
}

WantedValue ReadValue(const v1::WantedValue& message, const Ruleset& ruleset, const Path& at,
                      Checker& check) {
  check.NoUnknownFields(message, at);
  WantedValue wanted{.tally = ReadTally(message.tally(), at("tally"), check),
                     .negated = message.negated()};
  if (!check.ok()) return wanted;
  const Tally& tally = *wanted.tally;
  const bool has_bounds = message.has_min() || message.has_max();
  check.Require(!tally.per_stack(), at, "%s counts stacks; ask for items instead", tally.name);
  check.Require(has_bounds == message.values().empty(), at, "needs either values, or min or max");
  check.Require(
      !has_bounds || tally.kind == ValueKind::kNumber || tally.kind == ValueKind::kStrength, at,
      "%s is not a number", tally.name);
  check.Limit(message.values_size(), at("values"), "values in a goal", kMostValues);
  if (has_bounds) {
    wanted.ranges.push_back({std::max(message.has_min() ? message.min() : kNoValue, kNoValue + 1),
                             message.has_max() ? message.max() : INT64_MAX});
  }
  for (int i = 0; i < message.values_size() && check.ok(); ++i) {
    const std::optional<int64_t> value = Unspell(tally, ruleset, message.values(i));
    if (value) {
      wanted.ranges.push_back({*value, *value});
    } else {
      const bool of_species = tally.kind == ValueKind::kSpecies || tally.kind == ValueKind::kForm;
      check.NoSuch(message.values(i), "the values of " + tally.name,
                   of_species ? ruleset.species_names.names() : std::span<const std::string_view>(),
                   at("values", i));
    }
  }
  return wanted;
}

Goal ReadGoal(v1::Goal message, const Ruleset& ruleset, const Path& at, Checker& check) {
  check.NoUnknownFields(message, at);
  check.Limit(std::max(message.text().size(), message.name().size()), at,
              "the length of a goal's text", kLongestGoal);
  if (!check.ok()) return {};
  const absl::Status read = AddPartsInWords(ruleset, std::string(message.text()), message);
  check.Require(read.ok(), at("text"), "%s", read.message());
  const int parts = message.items_size() + message.values_size();
  check.Require(parts > 0, at, "is empty");
  check.Limit(parts, at, "parts of a goal", kMostParts);
  Goal goal;
  for (int i = 0; i < message.items_size() && check.ok(); ++i) {
    goal.items.push_back(ReadWantedItems(message.items(i), ruleset, at("items", i), check));
  }
  for (int i = 0; i < message.values_size() && check.ok(); ++i) {
    goal.values.push_back(ReadValue(message.values(i), ruleset, at("values", i), check));
  }
  return goal;
}

std::string NameOf(const v1::Goal& goal, int index) {
  if (!IsBlank(goal.name())) return goal.name();
  return IsBlank(goal.text()) ? absl::StrCat("goal ", index + 1) : goal.text();
}

}  // namespace

WantedItems ReadWantedItems(const v1::WantedItems& message, const Ruleset& ruleset, const Path& at,
                            Checker& check) {
  check.NoUnknownFields(message, at);
  WantedItems wanted{
      .type = check.NamedOr(ruleset, ruleset.object_names, message.name(), at("name")),
      .species = check.NamedOr(ruleset, ruleset.species_names, message.species(), at("species"))};
  wanted.object_class = check.Class(message.object_class(), at("object_class"));
  if (message.buc() != v1::BUC_UNSPECIFIED) wanted.buc = check.Enum<Buc>(message.buc(), at("buc"));
  if (message.has_min_charges()) wanted.least_charges = message.min_charges();
  if (message.has_min_enchantment()) wanted.least_enchantment = message.min_enchantment();
  if (message.has_units()) wanted.units = check.Within(message.units(), 1, INT32_MAX, at("units"));
  return wanted;
}

Question ReadQuestion(const google::protobuf::RepeatedPtrField<std::string>& tallies,
                      const google::protobuf::RepeatedPtrField<v1::Goal>& goals,
                      const Scenario& scenario, Checker& check) {
  const Path at;
  Question question;
  if (tallies.empty() && goals.empty()) question.tallies = DefaultTallies(scenario);
  for (int i = 0; i < tallies.size() && check.ok(); ++i) {
    const Tally* const tally = ReadTally(tallies[i], at("tallies", i), check);
    if (tally != nullptr && std::ranges::count(question.tallies, tally) == 0) {
      question.tallies.push_back(tally);
    }
  }
  check.Limit(goals.size(), at("goals"), "goals", kMostGoals);
  for (int i = 0; i < goals.size() && check.ok(); ++i) {
    const std::string name = NameOf(goals[i], i);
    Goal goal = ReadGoal(goals[i], *scenario.start.ruleset, at("goals", i), check);
    check.Require(std::ranges::count(question.tallies, name, &Tally::name) == 0, at("goals", i),
                  "%s is already asked for", Quote(name));
    if (check.ok()) {
      question.tallies.push_back(&question.goals.emplace_back(TallyOf(name, std::move(goal))));
    }
  }
  return question;
}

}  // namespace polyrules::api
