#include "core/rules/hero/wearing.h"

#include <algorithm>
#include <cassert>
#include <vector>

#include "core/rules/body.h"
#include "core/rules/hero/equipment.h"
#include "core/rules/hero/item_effects.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"
#include "core/rules/item/piling.h"

namespace polyrules {
namespace {

bool StaysInHand(const Item& item, const Item& old, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const ObjectType& type = ruleset[item.type];
  const StaysWielded rule = ruleset.items.stays_wielded;
  if (rule == StaysWielded::kAlways) return true;
  const bool newly_needs_both = type.Is(Tag::kTwoHanded) && !ruleset[old.type].Is(Tag::kTwoHanded);
  if (newly_needs_both && world.hero.Worn(Slot::kShield) != nullptr) return false;
  return rule == StaysWielded::kUnlessShieldIsInTheWay || type.IsWeapon() ||
         item.type == ruleset.known_objects.tin_opener;
}

bool RefuseIfHandIsBlocked(Hand hand, Play& play) {
  const bool limbless = BodyIs(play.world, Trait::kNoLimbs);
  if (!limbless && RingObstacle(play.world, hand) == nullptr) return false;
  play.Refuse(limbless ? Reason::kWrongForm : Reason::kHandBlocked);
  return true;
}

void SetGender(BodyKind which, Body& body, Gender gender, Cause cause, Play& play) {
  body.gender = gender;
  play.Tell(GenderChanged{which, gender, cause});
}

}  // namespace

void Move(const Item& item, Fate fate, Cause cause, Play& play) {
  std::vector<Item>& pack = play.hero.pack;
  const auto place = pack.begin() + (&item - pack.data());
  assert(place >= pack.begin() && place < pack.end());
  const Item was = *place;
  play.Tell(ItemMoved{RefTo(was), fate, cause});
  if (was.IsHeld()) SetCircumstance(Circumstance::kTwoweapon, false, play);
  if (fate == Fate::kCarried) {
    place->slot = Slot::kNone;
    place->hand = Hand::kNone;
    return FollowTakingOff(was, &*place, play);
  }
  if (fate == Fate::kDropped) {
    Pile& floor = play.world.underfoot();
    LayOnTop(*place, floor);
    DecayIfCrysknife(floor.items.front(), play);
  }
  pack.erase(place);
  FollowTakingOff(was, nullptr, play);
}

void UseUpOne(Item& item, Cause cause, Play& play) {
  if (item.quantity == 1) return Move(item, Fate::kDestroyed, cause, play);
  --item.quantity;
  play.Tell(ItemAltered{item, cause});
}

void Refit(Item& item, const Item& old, Cause cause, Play& play) {
  Hero& hero = play.hero;
  if (!item.GivesPowers()) {
    FollowTakingOff(old, &item, play);
    if (item.slot == Slot::kWeapon && !StaysInHand(item, old, play.world))
      Move(item, Fate::kCarried, cause, play);
    return;
  }
  // It is off for an instant, even if it goes on again.
  const Item worn = item;
  item.slot = Slot::kNone;
  item.hand = Hand::kNone;
  FollowTakingOff(old, &item, play);
  Item* const result = hero.Find(worn.id);
  if (result == nullptr) return;
  const bool fits = play.ruleset[worn.type].slot == worn.slot &&
                    (!hero.form || CanHaveOn(play.world, hero.form->species, worn));
  if (hero.dead || !fits || !play.ruleset.items.dipped_item_stays_worn) {
    return play.Tell(ItemMoved{RefTo(worn), Fate::kCarried, cause});
  }
  result->slot = worn.slot;
  result->hand = worn.hand;
  FollowPuttingOn(*result, play);
}

void ChangeSex(Cause cause, Play& play) {
  Hero& hero = play.hero;
  const KnownSpecies& known = play.ruleset.known_species;
  SetGender(BodyKind::kNatural, hero.natural, Opposite(hero.natural.gender), cause, play);
  if (!hero.form || hero.form->species == known.amorous_demon) return;
  Form& form = *hero.form;
  if (HasEitherGender(play.ruleset[form.species])) {
    SetGender(BodyKind::kForm, form, Opposite(form.gender), cause, play);
  } else if (form.species == known.succubus || form.species == known.incubus) {
    form.species = form.species == known.succubus ? known.incubus : known.succubus;
    form.gender = Opposite(form.gender);
    play.Tell(FormTaken{form, cause});
  }
}

const Item* RingObstacle(const World& world, Hand hand) {
  const Hero& hero = world.hero;
  const Item* const weapon = hero.Worn(Slot::kWeapon);
  const Hand main_hand = hero.left_handed ? Hand::kLeft : Hand::kRight;
  if (weapon != nullptr && IsWelded(*world.ruleset, *weapon) &&
      (hand == main_hand || (*world.ruleset)[weapon->type].Is(Tag::kTwoHanded))) {
    return weapon;
  }
  const Item* const gloves = hero.Worn(Slot::kGloves);
  return gloves != nullptr && gloves->IsCursed() ? gloves : nullptr;
}

void Perform(const Wear& action, Play& play) {
  Hero& hero = play.hero;
  Item* item = hero.Find(action.item);
  const Slot slot = item != nullptr ? play.ruleset[item->type].slot : Slot::kNone;
  if (item == nullptr || (slot != Slot::kAmulet && slot != Slot::kRing)) {
    return play.Refuse(Reason::kNoSuchItem);
  }
  Hand hand = slot == Slot::kRing ? action.hand : Hand::kNone;
  if (slot == Slot::kRing && hand == Hand::kNone) {
    hand = hero.RingOn(Hand::kRight) == nullptr ? Hand::kRight : Hand::kLeft;
  }
  if (item->slot == slot ||
      (slot == Slot::kRing ? hero.RingOn(hand) : hero.Worn(slot)) != nullptr) {
    return play.Refuse(Reason::kSlotTaken);
  }
  if (slot == Slot::kRing && RefuseIfHandIsBlocked(hand, play)) return;
  const bool can_hold = Touch(*item, play);
  item = hero.Find(action.item);
  if (hero.dead) return;
  if (!can_hold || item == nullptr) return play.Refuse(Reason::kCannotHold);
  item->slot = slot;
  item->hand = hand;
  play.Tell(ItemMoved{RefTo(*item), Fate::kWorn, Cause::kRequest, std::nullopt, hand});
  FollowPuttingOn(*item, play);
}

void Perform(const Remove& action, Play& play) {
  const Item* const item =
      action.item != ItemId::kNone ? play.hero.Find(action.item) : play.hero.Worn(action.slot);
  if (item == nullptr || (item->slot != Slot::kAmulet && item->slot != Slot::kRing)) {
    return play.Refuse(Reason::kNoSuchItem);
  }
  if (item->slot == Slot::kRing && RefuseIfHandIsBlocked(item->hand, play)) return;
  if (item->IsCursed()) return play.Refuse(Reason::kCursed);
  Move(*item, Fate::kCarried, Cause::kRequest, play);
}

}  // namespace polyrules
