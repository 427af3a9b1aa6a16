#include "core/rules/hero/artifact.h"

#include "core/rules/hero/death.h"
#include "core/rules/hero/exercise.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

// The game hands a role's own artifacts over to the hero as it starts.
bool IsAdopted(const Artifact& artifact, const Hero& hero) {
  return artifact.quest_of == hero.role || (artifact.role == hero.role && artifact.alignment);
}

std::optional<Alignment> AlignmentOf(const Artifact& artifact, const Hero& hero) {
  return IsAdopted(artifact, hero) ? hero.alignment : artifact.alignment;
}

bool HasWrongOwner(const Artifact& artifact, const Hero& hero) {
  const bool wrong_role = artifact.minds_role && artifact.role != hero.role &&
                          artifact.quest_of != hero.role &&
                          !artifact.quirks.Has(ArtifactQuirk::kMindsNoRole);
  return artifact.self_willed &&
         (wrong_role || (artifact.race != nullptr && artifact.race != hero.race));
}

bool IsMisaligned(const Artifact& artifact, const World& world) {
  const std::optional<Alignment> alignment = AlignmentOf(artifact, world.hero);
  return artifact.minds_alignment && alignment &&
         (alignment != PresentAlignment(world) || world.hero.alignment_record < 0);
}

// What a hated material adds to a blast.
int Searing(Material material, Play& play) {
  if (play.ruleset.hero.form.retouching == Retouching::kOnlyCorpses || !Hates(play.world, material))
    return 0;
  if (play.ruleset.hero.equipment.searing_is_physical)
    return PhysicalDamage(play.dice.Roll(1, 10), play.hero);
  return play.dice.Roll(1, material == Material::kSilver ? 20 : 6) / 2 + 1;
}

void Blast(const Item& item, Play& play) {
  const EquipmentRules& rules = play.ruleset.hero.equipment;
  const int dice =
      play.hero.Has(Power::kMagicResistance) ? rules.resisted_blast_dice : rules.blast_dice;
  const int sides = play.ruleset[item.artifact].self_willed ? 10 : rules.lesser_blast_sides;
  play.Tell(ArtifactBlasted{RefTo(item), item.artifact});
  const int damage = play.dice.Total(2, [&](int part) {
    return part == 0 ? play.dice.Roll(dice, sides) : Searing(item.material, play);
  });
  LoseHitPoints(damage, Cause::kArtifactBlast, play);
  if (!play.hero.dead) Abuse(Attribute::kWis, play);
}

}  // namespace

bool IsBaneOf(const Artifact& artifact, const World& world) {
  const Hero& hero = world.hero;
  const Bane& bane = artifact.bane;
  if (bane.other_alignments && AlignmentOf(artifact, hero) != PresentAlignment(world)) return true;
  if (bane.traits.Has(Trait::kWere) && hero.IsLycanthropic()) return true;
  const Species& body = (*world.ruleset)[hero.form ? hero.form->species : hero.role->species];
  if (bane.classes.find(body.symbol) != std::string::npos) return true;
  if (!hero.form) return bane.traits.Has(hero.race->kin);
  return bane.traits.HasAny(body.traits) || bane.species == hero.form->species;
}

bool MayObject(const Artifact& artifact, const World& world, bool however_aligned) {
  const bool minds = artifact.minds_alignment || artifact.bane.other_alignments;
  return HasWrongOwner(artifact, world.hero) || IsMisaligned(artifact, world) ||
         IsBaneOf(artifact, world) ||
         artifact.bane != Bane{.other_alignments = artifact.bane.other_alignments} ||
         (minds && however_aligned);
}

Reaction React(Item artifact, Play& play) {
  const Artifact& kind = play.ruleset[artifact.artifact];
  const bool wrong_owner = HasWrongOwner(kind, play.hero);
  const bool offended = IsMisaligned(kind, play.world) || IsBaneOf(kind, play.world);
  const bool blasts =
      kind.self_willed ? wrong_owner || offended : offended && play.dice.Happens(OneIn(4));
  if (blasts) Blast(artifact, play);
  return {blasts, wrong_owner && offended};
}

}  // namespace polyrules
