#include "core/rules/item/transform.h"

#include <algorithm>

#include "core/rules/item/attributes.h"
#include "core/rules/item/degrade.h"
#include "core/rules/item/generation.h"
#include "core/rules/item/species.h"

namespace polyrules {
namespace {

constexpr int kReplacedLampFuel = 1500;

ObjectId DrawType(ObjectTraits old, Play& play) {
  const TypeLottery& types = LotteryOf(old.object_class, play.world);
  return play.dice.Pick<ObjectId>(types.polymorphed[old.Is(Tag::kMagical) ? 1 : 0]);
}

ObjectId ReplaceIfForbidden(ObjectId drawn, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  if (!ruleset.TraitsOf(drawn).Is(Tag::kForbidden)) [[likely]] {
    return drawn;
  }
  if (drawn == ruleset.known_objects.magic_lamp) return ruleset.known_objects.oil_lamp;
  return play.dice.Pick<ObjectId>(
      ruleset.lotteries.replacements[Index(ruleset[drawn].object_class)].tickets());
}

// These come out as the type that they were.
bool KeepsItsType(const Ruleset& ruleset, const Item& item) {
  return item.type == ruleset.known_objects.scroll_of_mail || item.laid_by_hero;
}

Item CrocodileBoots(const Item& corpse, const World& world) {
  const ObjectId boots = world.ruleset->known_objects.low_boots;
  return {.id = corpse.id,
          .type = boots,
          .recharged = corpse.recharged,
          .buc = corpse.IsBlessed() ? Buc::kBlessed : Buc::kUncursed,
          .material = world.MaterialOf(boots),
          .slot = corpse.slot,
          .erodeproof = true};
}

void MakeHazy(Item& item, const Item& old, ObjectId drawn, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const ObjectId original = old.IsHazy() ? old.original : old.type;
  if (item.type == original || old.type == ruleset.known_objects.corpse ||
      KeepsItsType(ruleset, old) || ruleset[item.type].Is(Tag::kNeverHazy) ||
      drawn == ruleset.known_objects.magic_lamp) {
    return;
  }
  item.original = original;
  item.turns_left = play.dice.Wants(Detail::kHazeTurns)
                        ? play.dice.Between(kHazeTurns.low, kHazeTurns.high)
                        : kUnrolledTurns;
}

// Fusing and degradation are told after the change that they belong to.
void Announce(const Item& old, const Item& item, ObjectId type, Cause cause, Play& play) {
  if (play.log == nullptr) return;
  play.Tell(ItemTransformed{RefTo(old), item, cause});
  const bool crumbled = item.type != type && item.type == play.ruleset.known_objects.rock;
  const bool fused = old.quantity > 1 && item.quantity == 1 && !crumbled;
  if (fused) play.Tell(ItemFused{{item.id, type, old.quantity}});
  const ItemRef before{item.id, type, fused ? 1 : old.quantity};
  if (item.recharged > old.recharged) play.Tell(ItemDegraded{before, Degradation::kRecharged});
  if (item.type == type) return;
  play.Tell(
      ItemDegraded{before, crumbled ? Degradation::kCrumbledToRocks : Degradation::kWentBlank});
}

// A change with all of its steps, some of which need the item as it was.
[[gnu::flatten, gnu::noinline]] void ChangeInFull(Item& item, ObjectId drawn, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const Item old = item;
  const ObjectId type = KeepsItsType(ruleset, old) ? old.type : ReplaceIfForbidden(drawn, play);
  Renew(item, type, NewMaterial(drawn, type, play), ruleset);
  if (old.laid_by_hero) {
    RollHeroEgg(item, play);
  } else {
    RollFreshAttributes(item, play);
  }
  if (drawn == ruleset.known_objects.magic_lamp) item.fuel = kReplacedLampFuel;
  FuseAndDegrade(item, old.material, /*may_fuse_by_chance=*/true, play);
  if (ruleset.items.changes_are_temporary && play.dice.Wants(Detail::kHaze)) {
    MakeHazy(item, old, drawn, play);
  }
  Announce(old, item, type, Cause::kPolymorph, play);
}

[[gnu::noinline]] void FollowOwnRule(Item& item, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  if (ruleset[item.type].Is(Tag::kNeverChanges)) return play.Refuse(Reason::kUnchanging);
  if (item.type != ruleset.known_objects.corpse ||
      item.species != ruleset.known_species.crocodile) {
    return ChangeInFull(item, DrawType(ruleset[item.type], play), play);
  }
  const ItemRef corpse = RefTo(item);
  item = CrocodileBoots(item, play.world);
  play.Tell(ItemTransformed{corpse, item, Cause::kPolymorph});
}

}  // namespace

void Transform(Item& item, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const ObjectTraits old = ruleset.TraitsOf(item.type);
  if (old.Is(Tag::kMayHaveOwnRule)) [[unlikely]] {
    return FollowOwnRule(item, play);
  }
  const ObjectId type = DrawType(old, play);
  if (ruleset.TraitsOf(type).Is(Tag::kForbidden) || ruleset.items.changes_are_temporary ||
      play.log != nullptr) [[unlikely]] {
    return ChangeInFull(item, type, play);
  }
  // These are then the only steps that do anything.
  const Material old_material = item.material;
  Renew(item, type, NewMaterial(type, type, play), ruleset);
  RollFreshAttributes(item, play);
  FuseAndDegrade(item, old_material, /*may_fuse_by_chance=*/true, play);
}

void Revert(Item& item, Play& play) {
  constexpr SpeciesId kFirstSpecies{1};
  const Ruleset& ruleset = play.ruleset;
  const Item old = item;
  const ObjectId type = ReplaceIfForbidden(old.original, play);
  Renew(item, type, play.world.MaterialOf(type), ruleset);
  if (ruleset[type].Is(Tag::kHasSpecies)) item.species = kFirstSpecies;
  if (old.original == ruleset.known_objects.magic_lamp) item.fuel = kReplacedLampFuel;
  FuseAndDegrade(item, old.material, /*may_fuse_by_chance=*/false, play);
  Announce(old, item, type, Cause::kReverting, play);
}

}  // namespace polyrules
