#include "core/rules/monster/attitude.h"

#include <algorithm>
#include <cstdlib>

#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

bool IsPeaceMinded(const Species& species, Play& play) {
  const Hero& hero = play.hero;
  const Alignment own = PresentAlignment(play.world);
  const Alignment side = SideOf(species.alignment);
  if (species.Is(Trait::kPeaceful) || species.Is(Trait::kHostile))
    return species.Is(Trait::kPeaceful);
  if (species.Is(Trait::kQuestLeader) || species.Is(Trait::kQuestGuardian)) return true;
  if (species.Is(Trait::kQuestNemesis)) return false;
  const bool opposed = own != side && own != Alignment::kNeutral && side != Alignment::kNeutral;
  if (play.ruleset.hero.natural_body_has_race_traits && opposed && species.Is(Trait::kElf) &&
      BodyIs(play.world, Trait::kElf)) {
    return false;
  }
  if (species.traits.HasAny(hero.race->likes)) return !hero.Is(Nature::kConvict);
  if (species.traits.HasAny(hero.race->hates) || side != own) return false;
  if (side == Alignment::kChaotic && HasAmulet(play.world)) return false;
  if (species.Is(Trait::kMinion)) return hero.alignment_record >= 0;
  return !play.dice.Happens(OneIn(16 + std::max(hero.alignment_record, -15))) &&
         !play.dice.Happens(OneIn(2 + std::abs(species.alignment)));
}

}  // namespace

bool RollPeaceful(const Species& species, Play& play) {
  const Hero& hero = play.hero;
  if (species.symbol == kOrcClass && hero.Is(Nature::kElf)) return false;
  if (species.symbol == kDragonClass && hero.Is(Nature::kKnight) &&
      play.ruleset.monsters.knights_enrage_dragons)
    return false;
  if (species.Is(Trait::kUnicorn) && SideOf(species.alignment) == PresentAlignment(play.world))
    return true;
  return IsPeaceMinded(species, play);
}

}  // namespace polyrules
