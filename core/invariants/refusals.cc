// What the hero's state must prevent: rings going on and off, meals, eggs and a god's help.

#include <algorithm>

#include "core/invariants/audit.h"

namespace polyrules::invariants {
namespace {

bool IsOnlyRefused(const Step& step) {
  return step.events.size() == 1 && std::holds_alternative<Refused>(step.events[0].kind);
}

void CheckRings(const Step& step, Audit& audit) {
  const Ruleset& ruleset = *step.before.ruleset;
  const Hero& hero = step.before.hero;
  const Item* const gloves = hero.Worn(Slot::kGloves);
  const bool blocked =
      (gloves != nullptr && gloves->IsCursed()) || ruleset[hero.form_species()].Is(Trait::kNoLimbs);
  const auto moves_ring = [&](const ItemMoved& move) {
    const auto old = std::ranges::find(hero.pack, move.item.id, &Item::id);
    const bool was_loose = old != hero.pack.end() && !old->GivesPowers();
    return move.cause == Cause::kRequest && ruleset[move.item.type].Is(ObjectClass::kRing) &&
           !(was_loose && move.fate == Fate::kDropped);
  };
  audit.Expect(!blocked || !AnyEvent<ItemMoved>(step, moves_ring),
               "hero 25: no ring goes on or off without limbs or under cursed gloves");
}

void CheckPrayer(const Step& step, Audit& audit) {
  const Hero& hero = step.before.hero;
  const bool may_be_rebuked =
      (*step.before.ruleset)[hero.form ? hero.form->species : hero.race->species].Is(
          Trait::kUndead);
  const bool angers = hero.alignment_record < 0 || hero.luck < -3;
  audit.Expect(!angers || may_be_rebuked || IsOnlyRefused(step),
               "hero 26: an angry god fixes nothing");
}

}  // namespace

void CheckRefusals(const Step& step, Audit& audit) {
  const Hero& hero = step.before.hero;
  CheckRings(step, audit);
  if (std::holds_alternative<Pray>(step.action)) CheckPrayer(step, audit);
  if (std::holds_alternative<Eat>(step.action)) {
    audit.Expect(!hero.Has(Affliction::kStrangling) || IsOnlyRefused(step),
                 "hero 27: a hero who is being strangled eats nothing");
  }
  if (std::holds_alternative<LayEgg>(step.action)) {
    const bool prevented = hero.Has(Power::kLevitation) || !step.before.piles.front().items.empty();
    audit.Expect(!prevented || IsOnlyRefused(step),
                 "hero 27: no egg is laid in the air or on other things");
  }
}

}  // namespace polyrules::invariants
