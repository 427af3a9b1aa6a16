#include "core/rules/item/transform.h"

#include <algorithm>

#include "core/rules/item/attributes.h"
#include "core/rules/item/degrade.h"
#include "core/rules/item/generation.h"
#include "core/rules/item/species.h"

namespace polyrules {
namespace {

constexpr int kDraws = 3;
constexpr int kReplacedLampFuel = 1500;

// The first of three draws that is as magical as the old type, or else the third.
ObjectId DrawType(const ObjectType& old, Play& play) {
  const Tickets types = TypesOf(old.object_class, play.world);
  const auto draw = [&] {
    const auto type = play.dice.Pick<ObjectId>(types);
    return Draw<ObjectId>{type, play.ruleset[type].Is(Tag::kMagical) == old.Is(Tag::kMagical)};
  };
  return play.dice.FirstAccepted(kDraws, draw).value;
}

ObjectId ReplaceIfForbidden(ObjectId drawn, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  if (!ruleset[drawn].Is(Tag::kForbidden)) [[likely]] {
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
void Announce(const Item& old, const Item& item, const DegradeResult& wear, Cause cause,
              Play& play) {
  if (play.log == nullptr) [[likely]] {
    return;
  }
  play.Tell(ItemTransformed{RefTo(old), item, cause});
  if (wear.fused) play.Tell(ItemFused{{item.id, wear.type, old.quantity}});
  const ItemRef before{item.id, wear.type, wear.fused ? 1 : old.quantity};
  if (wear.recharged) play.Tell(ItemDegraded{before, Degradation::kRecharged});
  if (item.type == wear.type) return;
  const bool crumbled = item.type == play.ruleset.known_objects.rock;
  play.Tell(
      ItemDegraded{before, crumbled ? Degradation::kCrumbledToRocks : Degradation::kWentBlank});
}

}  // namespace

void Transform(Item& item, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const KnownObjects& known = ruleset.known_objects;
  const Item old = item;
  if (ruleset[old.type].Is(Tag::kNeverChanges)) [[unlikely]] {
    return play.Refuse(Reason::kUnchanging);
  }
  if (old.type == known.corpse && old.species == ruleset.known_species.crocodile) [[unlikely]] {
    item = CrocodileBoots(old, play.world);
    return play.Tell(ItemTransformed{RefTo(old), item, Cause::kPolymorph});
  }

  const ObjectId drawn = DrawType(ruleset[old.type], play);
  const ObjectId type = KeepsItsType(ruleset, old) ? old.type : ReplaceIfForbidden(drawn, play);
  Inherit(item, old, type, NewMaterial(drawn, type, play), ruleset);
  if (old.laid_by_hero) [[unlikely]] {
    RollHeroEgg(item, play);
  } else {
    RollFreshAttributes(item, play);
  }
  if (drawn == known.magic_lamp) item.fuel = kReplacedLampFuel;
  const DegradeResult wear = FuseAndDegrade(item, old, /*may_fuse_by_chance=*/true, play);
  if (ruleset.items.changes_are_temporary && play.dice.Wants(Detail::kHaze)) {
    MakeHazy(item, old, drawn, play);
  }
  Announce(old, item, wear, Cause::kPolymorph, play);
}

void Revert(Item& item, Play& play) {
  constexpr SpeciesId kFirstSpecies{1};
  const Ruleset& ruleset = play.ruleset;
  const Item old = item;
  const ObjectId type = ReplaceIfForbidden(old.original, play);
  Inherit(item, old, type, play.world.MaterialOf(type), ruleset);
  if (ruleset[type].Is(Tag::kHasSpecies)) item.species = kFirstSpecies;
  if (old.original == ruleset.known_objects.magic_lamp) item.fuel = kReplacedLampFuel;
  Announce(old, item, FuseAndDegrade(item, old, /*may_fuse_by_chance=*/false, play),
           Cause::kReverting, play);
}

}  // namespace polyrules
