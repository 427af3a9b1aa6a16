#pragma once

#include <string>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "core/state/world.h"
#include "server/api/limits.h"
#include "server/api/read/checker.h"
#include "server/api/read/notes.h"
#include "server/api/read/unresolved_items.h"

namespace polyrules::api {

// So that each of the most stacks can have a square of its own.
inline constexpr int kFarthest = kMostStacks;
// It leaves room for the ids that reading and playing hand out.
inline constexpr uint32_t kHighestId = 4'000'000'000;

// A scenario on its way from the schema into `world`.
struct Reader : Checker {
  Reader(World& built, const Limits& request_limits, Notes& request_notes)
      : world(built), limits(request_limits), notes(request_notes) {}

  const Ruleset& ruleset() const { return *world.ruleset; }

  SpeciesId SpeciesNamed(const std::string& name, const Path& at) {
    return Named(ruleset(), ruleset().species_names, name, at);
  }
  SpeciesId SpeciesOr(const std::string& name, const Path& at, SpeciesId otherwise = {}) {
    return NamedOr(ruleset(), ruleset().species_names, name, at, otherwise);
  }
  ObjectId ObjectNamed(const std::string& name, const Path& at) {
    return Named(ruleset(), ruleset().object_names, name, at);
  }
  ObjectId ObjectOr(const std::string& name, const Path& at, ObjectId otherwise = {}) {
    return NamedOr(ruleset(), ruleset().object_names, name, at, otherwise);
  }

  // Fails if a scenario uses something that its game lacks.
  void OnlyIfGameHas(bool used, bool exists, const Path& at, const char* what) {
    Require(!used || exists, at, "%s has no %s", ruleset().name, what);
  }

  // Fails if a species that has but one gender is given the other.
  void CheckGender(SpeciesId id, Gender gender, const Path& at) {
    const Gender fixed = FixedGender(ruleset()[id], gender);
    Require(gender == fixed, at, "\"%s\" is always %s", ruleset()[id].unique_name,
            kGenderNames[Index(fixed)]);
  }

  // Where an error in an item is: its line if it was pasted, and else its field.
  Path PathOf(const v1::Item& item, const Path& field) const {
    if (notes.pasted.empty()) return field;
    const auto found = notes.pasted.find(&item);
    return found == notes.pasted.end() ? field : Path::OfLine(found->second.line);
  }

  // Says what was taken for granted, once.
  void Assume(std::string sentence) {
    if (assumed.insert(sentence).second) notes.assumptions.push_back(std::move(sentence));
  }

  World& world;
  const Limits& limits;
  Notes& notes;
  UnresolvedItems unresolved;
  uint64_t candidates = 0;  // Of those, in all.
  absl::flat_hash_set<std::string> assumed;
  absl::flat_hash_set<uint32_t> given_ids;
};

}  // namespace polyrules::api
