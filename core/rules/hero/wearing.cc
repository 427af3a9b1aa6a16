#include "core/rules/hero/wearing.h"

#include <algorithm>
#include <vector>

#include "core/rules/hero/equipment.h"
#include "core/rules/hero/stats.h"
#include "core/rules/item/piling.h"
#include "core/rules/monster/shifting.h"

namespace polyrules {
namespace {

constexpr int kStranglingTurns = 6;

// The effects of what has come off end, and the lasting ones of what has gone on begin.
void FollowEquipment(Play& play) {
  Hero& hero = play.hero;
  const bool was_protected = hero.Has(Power::kProtectionFromShapeChangers);
  RefreshPowers(play.world);
  if (hero.Has(Affliction::kStrangling) &&
      !hero.Wears(play.ruleset.known_objects.amulet_of_strangulation)) {
    SetAffliction(Affliction::kStrangling, 0, Cause::kCure, play);
  }
  if (hero.Has(Power::kProtectionFromShapeChangers) == was_protected) return;
  for (MonsterIndex index = 0; index < play.world.monsters.size(); ++index) {
    FollowProtection(index, play);
  }
}

void TakeEffect(const Item& item, Play& play) {
  const KnownObjects& known = play.ruleset.known_objects;
  const HeroRules& rules = play.ruleset.hero;
  FollowEquipment(play);
  if (item.type == known.amulet_of_strangulation) {
    SetAffliction(Affliction::kStrangling, kStranglingTurns, Cause::kStrangulation, play);
  } else if (item.type == known.amulet_of_unchanging && !rules.time.unchanging_only_halts_sliming) {
    SetAffliction(Affliction::kSliming, 0, Cause::kAmuletOfUnchanging, play);
  } else if (item.type == known.amulet_of_change) {
    const bool works = !play.hero.Has(Power::kUnchanging);
    if (works) {
      ChangeSex(Cause::kAmuletOfChange, play);
    } else {
      play.Refuse(Reason::kUnchanging);
    }
    if (works || rules.unchanging_wastes_amulet_of_change) {
      Move(item, Fate::kDestroyed, Cause::kAmuletOfChange, play);
    }
  }
}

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

void SetGender(BodyKind which, Body& body, Gender gender, Cause cause, Play& play) {
  body.gender = gender;
  play.Tell(GenderChanged{which, gender, cause});
}

}  // namespace

void MoveAll(Cause cause, Play& play, absl::FunctionRef<Fate(const Item&)> fate_of) {
  bool moved = false;
  for (Item& item : play.hero.pack) {
    const Fate fate = fate_of(item);
    if (fate == Fate::kWorn) continue;
    moved = true;
    play.Tell(ItemMoved{RefTo(item), fate, cause});
    item.slot = Slot::kNone;
    if (fate == Fate::kDropped) LayOnTop(item, play.world.underfoot());
    if (fate != Fate::kCarried) item.quantity = 0;
  }
  if (!moved) return;
  std::erase_if(play.hero.pack, [](const Item& item) { return item.quantity == 0; });
  FollowEquipment(play);
}

void Move(const Item& item, Fate fate, Cause cause, Play& play) {
  MoveAll(cause, play,
          [id = item.id, fate](const Item& other) { return other.id == id ? fate : Fate::kWorn; });
}

void UseUpOne(Item& item, Cause cause, Play& play) {
  if (item.quantity == 1) return Move(item, Fate::kDestroyed, cause, play);
  --item.quantity;
  play.Tell(ItemAltered{item, cause});
}

void Refit(Item& item, const Item& old, Cause cause, Play& play) {
  if (item.slot == Slot::kNone) return;
  if (item.slot == Slot::kWeapon) {
    if (!StaysInHand(item, old, play.world)) Move(item, Fate::kCarried, cause, play);
    return;
  }
  const bool fits = play.ruleset[item.type].slot == item.slot &&
                    (!play.hero.form || CanHaveOn(play.world, play.hero.form->species, item));
  if (fits && play.ruleset.items.dipped_item_stays_worn) return TakeEffect(item, play);
  Move(item, Fate::kCarried, cause, play);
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

void Perform(const Wear& action, Play& play) {
  Item* const item = play.hero.Find(action.item);
  const Slot slot = item != nullptr ? play.ruleset[item->type].slot : Slot::kNone;
  if (item == nullptr || (slot != Slot::kAmulet && slot != Slot::kRing)) {
    return play.Refuse(Reason::kNoSuchItem);
  }
  const int room = slot == Slot::kRing ? 2 : 1;
  if (item->slot == slot || std::ranges::count(play.hero.pack, slot, &Item::slot) >= room) {
    return play.Refuse(Reason::kSlotTaken);
  }
  item->slot = slot;
  play.Tell(ItemMoved{RefTo(*item), Fate::kWorn, Cause::kRequest});
  TakeEffect(*item, play);
}

void Perform(const Remove& action, Play& play) {
  const Item* const item =
      action.item != ItemId::kNone ? play.hero.Find(action.item) : play.hero.Worn(action.slot);
  if (item == nullptr || (item->slot != Slot::kAmulet && item->slot != Slot::kRing)) {
    return play.Refuse(Reason::kNoSuchItem);
  }
  if (item->IsCursed()) return play.Refuse(Reason::kCursed);
  Move(*item, Fate::kCarried, Cause::kRequest, play);
}

}  // namespace polyrules
