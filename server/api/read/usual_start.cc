#include "server/api/read/usual_start.h"

#include <algorithm>
#include <array>
#include <vector>

#include "server/api/read/checker.h"
#include "server/api/read/pack_lines.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

// Those that blast any hero but their own kind every time, the wielded one first.
std::vector<const Artifact*> SelfWilledArtifacts(const Ruleset& ruleset, const v1::Hero& hero) {
  std::vector<const Artifact*> artifacts;
  const auto add = [&](const v1::Item& item) {
    const Artifact& artifact = ruleset[LineOf(ruleset, item).artifact];
    if (artifact.self_willed && std::ranges::count(artifacts, &artifact) == 0)
      artifacts.push_back(&artifact);
  };
  if (hero.has_wielded()) add(hero.wielded());
  ForEachInPack(hero, add);
  return artifacts;
}

// A second quest artifact was wished for, and nothing says which it is.
const Role* RoleOfOnlyQuest(const std::vector<const Artifact*>& artifacts) {
  const auto is_of_quest = [](const Artifact* artifact) { return artifact->quest_of != nullptr; };
  if (std::ranges::count_if(artifacts, is_of_quest) != 1) return nullptr;
  return (*std::ranges::find_if(artifacts, is_of_quest))->quest_of;
}

bool WearsOppositeHelm(const Ruleset& ruleset, const v1::Hero& hero) {
  return std::ranges::any_of(hero.worn(), [&](const v1::Item& item) {
    return LineOf(ruleset, item).type == ruleset.known_objects.helm_of_opposite_alignment;
  });
}

std::optional<Alignment> LikeliestAlignment(const Ruleset& ruleset, const v1::Hero& hero,
                                            const Role* role,
                                            const std::vector<const Artifact*>& artifacts) {
  const Race* const race = ruleset.race_names.Find(hero.race()).value_or(nullptr);
  for (const polyrules::Origin* const origin :
       std::array<const polyrules::Origin*, 2>{role, race}) {
    if (origin != nullptr && origin->Is(Nature::kStartsLawful)) return Alignment::kLawful;
    if (origin != nullptr && origin->Is(Nature::kStartsChaotic)) return Alignment::kChaotic;
  }
  for (const Artifact* const artifact : artifacts) {
    // A role's own artifacts take the hero's side, whichever that is.
    const bool is_own = role != nullptr && (artifact->quest_of == role || artifact->role == role);
    if (is_own || !artifact->minds_alignment || !artifact->alignment) continue;
    return WearsOppositeHelm(ruleset, hero) ? std::nullopt : artifact->alignment;
  }
  return std::nullopt;
}

}  // namespace

void AssumeUsualStart(const Ruleset& ruleset, v1::Hero& hero, Notes& notes) {
  const std::vector<const Artifact*> artifacts = SelfWilledArtifacts(ruleset, hero);
  if (const Role* const quester = RoleOfOnlyQuest(artifacts);
      quester != nullptr && IsBlank(hero.role())) {
    hero.set_role(std::string(quester->name));
    notes.defaults.Add(Defaulted::kRole);
  }
  const Role* const role = ruleset.role_names.Find(hero.role()).value_or(nullptr);
  if (hero.alignment() == v1::ALIGNMENT_UNSPECIFIED) {
    if (const std::optional<Alignment> side = LikeliestAlignment(ruleset, hero, role, artifacts))
      hero.set_alignment(ToSchema(*side));
    notes.defaults.Add(Defaulted::kAlignment);
  }
  if (role != nullptr && role->name == "valkyrie" && hero.gender() == v1::GENDER_UNSPECIFIED) {
    hero.set_gender(v1::GENDER_FEMALE);
    notes.defaults.Add(Defaulted::kGender);
  }
}

}  // namespace polyrules::api
