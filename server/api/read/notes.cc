#include "server/api/read/notes.h"

#include "absl/container/flat_hash_set.h"
#include "core/analysis/omissions.h"
#include "server/api/read/defaults.h"

namespace polyrules::api {

void Notes::Explain(const Situation& situation) {
  const EnumSet<HeroFact> facts = HeroFactsThatMatter(situation);
  std::string named = NameDefaults(defaults, facts, situation.world);
  if (!named.empty()) assumptions.insert(assumptions.begin(), std::move(named));
  for (const AboutHero& assumption : about_hero) {
    if (facts.Has(assumption.fact)) assumptions.push_back(assumption.sentence);
  }
  if (!about_stacks.empty()) {
    const StackRelevance relevance(situation);
    absl::flat_hash_set<std::string_view> said;
    for (const auto& [place, influences, sentence] : about_stacks) {
      if (relevance.Matters(place, influences) && said.insert(sentence).second)
        assumptions.push_back(sentence);
    }
  }
  for (const Omission& omission : OmissionsIn(situation))
    assumptions.emplace_back(omission.sentence);
}

}  // namespace polyrules::api
