#include "core/rules/body.h"

#include <algorithm>
#include <array>

namespace polyrules {
namespace {

bool WrappingFits(const Species& species) {
  return species.Is(Trait::kHumanoid) && species.size >= Size::kSmall &&
         species.size <= Size::kHuge && !species.Is(Trait::kNoncorporeal) &&
         species.symbol != kCentaurClass && !species.Is(Trait::kTooOddForWrapping);
}

// What a material is worth as armour.
int Toughness(Material material) {
  using enum Material;
  switch (material) {
    case kWax:
    case kVeggy:
    case kPaper: return 1;
    case kCloth: return 2;
    case kFlesh:
    case kLeather:
    case kGold:
    case kPlastic: return 3;
    case kWood:
    case kBone:
    case kCopper:
    case kPlatinum: return 4;
    case kIron:
    case kMetal:
    case kSilver:
    case kGlass: return 5;
    case kMithril:
    case kMineral: return 6;
    case kGemstone: return 7;
    case kDragonHide: return 10;
    default: return 0;
  }
}

Fate TorsoFate(const Ruleset& ruleset, const Species& species, const Item& item) {
  if (item.type == ruleset.known_objects.mummy_wrapping && ruleset.bodies.wrappings_fit_humanoids &&
      WrappingFits(species)) {
    return Fate::kWorn;
  }
  if (species.Is(Trait::kBreaksArmor)) {
    return item.slot == Slot::kCloak && item.IsArtifact() ? Fate::kDropped : Fate::kDestroyed;
  }
  return species.Is(Trait::kSlipsArmor) ? Fate::kDropped : Fate::kWorn;
}

}  // namespace

int HitDieSides(const Ruleset& ruleset, const Species& species) {
  constexpr std::array kSidesBySize = {5, 7, 8, 10, 14, 18};
  return ruleset.bodies.hit_dice_go_by_size ? kSidesBySize[Index(species.size)] : 8;
}

int RollHitPoints(const Species& species, int level, Play& play) {
  if (species.Is(Trait::kGolem)) return species.golem_hp;
  if (level == 0) return play.dice.Roll(1, 4);
  if (species.Is(Trait::kAdultDragon) && !play.ruleset.bodies.hit_dice_go_by_size) {
    return 4 * level + play.dice.Roll(level, 4);
  }
  return play.dice.Roll(level, HitDieSides(play.ruleset, species));
}

Fate ArmorFate(const Ruleset& ruleset, const Species& species, const Item& item) {
  const auto dropped_if = [](bool condition) { return condition ? Fate::kDropped : Fate::kWorn; };
  switch (item.slot) {
    case Slot::kSuit:
    case Slot::kCloak:
    case Slot::kShirt: return TorsoFate(ruleset, species, item);
    case Slot::kHelmet:
      return dropped_if(species.size == Size::kTiny ||
                        (species.horns > 0 && !IsFlimsy(item.material)));
    case Slot::kGloves:
    case Slot::kShield: return dropped_if(species.IsHandless());
    case Slot::kBoots:
      return dropped_if(species.IsHandless() || species.Is(Trait::kSlithery) ||
                        species.Is(Trait::kHoofed));
    default: return Fate::kWorn;
  }
}

int ArmorValue(const Ruleset& ruleset, const Item& item) {
  constexpr int kMeldedScales = 3;
  const ObjectType& type = ruleset[item.type];
  int bonus = type.armor_bonus;
  if (item.material != type.material) {
    bonus = std::max(bonus + Toughness(item.material) - Toughness(type.material),
                     IsMetallic(item.material) ? 1 : 0);
  }
  const int wear = std::min<int>(std::max(item.erosion, item.corrosion), bonus);
  return bonus + item.enchantment - wear + (item.scales != ObjectId::kNone ? kMeldedScales : 0);
}

void DecayIfCrysknife(Item& item, Play& play) {
  const KnownObjects& known = play.ruleset.known_objects;
  if (item.type != known.crysknife || item.IsArtifact()) return;
  if (item.erodeproof && !play.dice.Happens(OneIn(10))) return;
  item.type = known.worm_tooth;
  item.material = play.ruleset[item.type].material;
  item.erodeproof = false;
  // A hazy one that was a worm tooth before has nothing left to revert to.
  if (item.original == item.type) {
    item.original = ObjectId::kNone;
    item.turns_left = 0;
  }
  play.Tell(ItemAltered{item, Cause::kEquipment});
}

void Cancellation::Add(const Ruleset& ruleset, const Item& item) {
  if (!item.IsEquipped() || item.IsHeld()) return;
  best_ = std::max(best_, ruleset[item.type].magic_cancellation);
  const bool covers_torso = item.slot == Slot::kSuit || item.slot == Slot::kCloak;
  if (ruleset.bodies.mithril_cancels_magic && covers_torso && item.material == Material::kMithril) {
    best_ = std::max(best_, 2);
  }
  if (!ruleset.bodies.protection_cancels_magic) return;
  if (item.type == ruleset.known_objects.amulet_of_guarding) bonus_ = 2;
}

Odds NegationOdds(const Ruleset& ruleset, int cancellation) {
  return ruleset.bodies.negation_goes_by_tenths ? Chance(3 * cancellation, 10)
                                                : Chance(49 * cancellation, 150);
}

bool TurnsTraps(const Ruleset& ruleset, const Item* boots) {
  return ruleset.bodies.iron_boots_turn_traps && boots != nullptr &&
         ruleset[boots->type].Is(Tag::kTurnsTraps);
}

bool TurnTrap(Item* boots, Play& play) {
  const KnownObjects& known = play.ruleset.known_objects;
  if (!TurnsTraps(play.ruleset, boots)) return false;
  boots->type = boots->type == known.iron_shoes ? known.kicking_boots : known.iron_shoes;
  play.Tell(ItemAltered{*boots, Cause::kTrap});
  return true;
}

bool LifeSavingWorks(const Item& amulet, Play& play) {
  return !(play.ruleset.bodies.cursed_life_saving_may_fail && amulet.IsCursed() &&
           play.dice.Happens(OneIn(2)));
}

bool HatesAnyMetal(const Species& species) {
  return species.Is(Trait::kHatesSilver) || species.Is(Trait::kHatesIron) ||
         species.Is(Trait::kHatesCopper);
}

bool IsHatedBy(const Species& species, Material material) {
  return (material == Material::kSilver && species.Is(Trait::kHatesSilver)) ||
         (material == Material::kIron && species.Is(Trait::kHatesIron)) ||
         (material == Material::kCopper && species.Is(Trait::kHatesCopper));
}

}  // namespace polyrules
