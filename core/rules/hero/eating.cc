#include "core/rules/hero/eating.h"

#include <algorithm>

#include "core/rules/conduct.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/sources.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"

namespace polyrules {
namespace {

void Remember(SpeciesId species, Play& play) {
  auto& eaten = play.hero.eaten;
  auto entry = std::ranges::lower_bound(eaten, species, {}, &std::pair<SpeciesId, int>::first);
  if (entry == eaten.end() || entry->first != species) entry = eaten.insert(entry, {species, 0});
  entry->second = std::min(entry->second + 1, kMostTimesEaten);
  play.Tell(SpeciesEaten{species});
}

void EatMeat(SpeciesId id, Play& play) {
  const Species& species = play.ruleset[id];
  Remember(id, play);
  const bool already_mimic = play.ruleset[play.hero.form_species()].symbol == kMimicClass;
  if (species.symbol == kMimicClass && !already_mimic && !play.hero.Has(Power::kUnchanging)) {
    Break(Conduct::kPolyselfless, play);
  }
  if (species.Is(Trait::kCorpsePolymorphsHero)) Perform(PolymorphSelf{Source::kCorpse}, play);
}

bool CanEatMetal(const Item& item, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const SpeciesId form = world.hero.form_species();
  return ruleset[form].Is(Trait::kMetallivore) && !ruleset[item.type].Is(Tag::kIndestructible) &&
         (form == ruleset.known_species.rust_monster ? item.material == Material::kIron
                                                     : IsMetallic(item.material));
}

void DigestRing(const ObjectType& ring, Play& play) {
  if (!play.dice.Happens(OneIn(3))) return play.Refuse(Reason::kNoEffect);
  for (const Power power : {Power::kControl, Power::kPolymorphitis, Power::kRegeneration}) {
    if (ring.powers.Has(power)) SetIntrinsic(power, true, Cause::kEating, play);
  }
}

void DigestAmulet(ObjectId amulet, Play& play) {
  const KnownObjects& known = play.ruleset.known_objects;
  if (!play.dice.Happens(OneIn(5))) return play.Refuse(Reason::kNoEffect);
  if (amulet == known.amulet_of_change) return ChangeSex(Cause::kAmuletOfChange, play);
  if (amulet != known.amulet_of_unchanging) return;
  if (play.hero.Has(Power::kUnchanging)) {
    play.Refuse(Reason::kUnchanging);
  } else {
    ChangeBack(Cause::kAmuletOfUnchanging, play);
  }
}

}  // namespace

void Perform(const Eat& action, Play& play) {
  if (action.corpse != SpeciesId::kNone) return EatMeat(action.corpse, play);
  Item* const item = play.hero.Find(action.item);
  if (item == nullptr) return play.Refuse(Reason::kNoSuchItem);
  const Item meal = *item;
  const KnownObjects& known = play.ruleset.known_objects;
  const ObjectType& type = play.ruleset[meal.type];
  const bool is_meat = (meal.type == known.corpse || meal.type == known.tin) &&
                       meal.species != SpeciesId::kNone &&
                       !play.ruleset[meal.species].Is(Trait::kRider);
  const bool is_jewellery = type.Is(ObjectClass::kRing) || type.Is(ObjectClass::kAmulet);
  if (meal.GivesPowers() || !(is_meat || (is_jewellery && CanEatMetal(meal, play.world)))) {
    return play.Refuse(Reason::kNotEdible);
  }
  UseUpOne(*item, Cause::kEating, play);
  if (is_meat) return EatMeat(meal.species, play);
  if (type.Is(ObjectClass::kRing)) {
    DigestRing(type, play);
  } else {
    DigestAmulet(meal.type, play);
  }
}

}  // namespace polyrules
