#include "core/rules/item/attributes.h"

#include "core/rules/item/species.h"

namespace polyrules {
namespace {

bool IsMagicItem(const ObjectType& type) {
  using enum ObjectClass;
  return EnumSet<ObjectClass>{kScroll, kSpellbook, kPotion, kRing, kWand}.Has(type.object_class);
}

bool KeepsErosion(const ItemRules& rules, const ObjectType& type) {
  return type.IsGear() || rules.erosion_kept_by == ErosionKeptBy::kEverything ||
         (rules.erosion_kept_by == ErosionKeptBy::kGearAndMagic && IsMagicItem(type));
}

bool RustsBurnsOrCracks(const ItemRules& rules, const ObjectType& type, Material material) {
  if (material == Material::kGlass) return rules.glass_cracks.Has(type.object_class);
  return material == Material::kIron || (rules.burn.Has(material) && !type.Is(Tag::kFireproof));
}

bool CanErode(const ItemRules& rules, const ObjectType& type, Material material) {
  return KeepsErosion(rules, type) &&
         (RustsBurnsOrCracks(rules, type, material) || rules.corrode_or_rot.Has(material));
}

// Whether KeepCondition has anything to do.
bool HasCondition(const Item& item) {
  return (item.erosion | item.corrosion | item.percent_eaten) != 0 ||
         (item.erodeproof | item.poisoned | item.trapped);
}

// Takes from a new item the wear and proofing that it can't have.
[[gnu::noinline]] void KeepCondition(Item& item, const Ruleset& ruleset) {
  const ItemRules& rules = ruleset.items;
  const ObjectType& type = ruleset[item.type];
  item.poisoned = item.poisoned && type.Is(Tag::kPoisonable);
  item.trapped = item.trapped && type.Is(Tag::kLockable);
  if (!rules.food_stays_eaten || item.type == ruleset.known_objects.tin) item.percent_eaten = 0;

  const bool erodes = KeepsErosion(rules, type);
  if (!erodes || !RustsBurnsOrCracks(rules, type, item.material)) item.erosion = 0;
  if (!erodes || !rules.corrode_or_rot.Has(item.material)) item.corrosion = 0;
  const bool always_proof =
      rules.erosion_kept_by == ErosionKeptBy::kGearAndMagic && IsMagicItem(type);
  item.erodeproof = item.erodeproof && (always_proof || CanErode(rules, type, item.material));
}

// Starts at 1, and grows while the odds come up.
int RollGeometric(Odds grows, int cap, Dice& dice) {
  int length = 1;
  while (length < cap && dice.Happens(grows)) ++length;
  return length;
}

int RingEnchantmentOf(Play& play) {
  Dice& dice = play.dice;
  const RingEnchantment rule = play.ruleset.items.ring_enchantment;
  if (rule == RingEnchantment::kEvenRun) {
    if (dice.Happens(Percent(2))) return 0;
    const int run = RollGeometric(OneIn(2), 10, dice);
    return dice.Happens(Chance(625, 980)) ? run : -run;
  }
  const int cap = play.hero.level < 15 ? 5 : play.hero.level / 3;
  const bool usual = dice.Happens(Chance(9, 10));
  if (!usual && rule == RingEnchantment::kRunOrSmall) {
    const int plus = dice.Between(0, 3);
    return plus - dice.Between(0, 2);
  }
  const int run =
      usual ? RollGeometric(OneIn(3), cap, dice) : 1 + RollGeometric(OneIn(8), cap, dice);
  return dice.Happens(OneIn(2)) ? run : -run;
}

void RollFinish(Item& item, const ObjectType& type, Play& play) {
  Dice& dice = play.dice;
  const ItemRules& rules = play.ruleset.items;
  if (type.Is(Tag::kPoisonable) && !item.poisoned) item.poisoned = dice.Happens(OneIn(100));
  if (type.Is(Tag::kLockable)) {
    item.locked = dice.Happens(Chance(4, 5));
    item.trapped = item.trapped || dice.Happens(OneIn(10));
  }
  if (type.fresh_fuel.high > 0) item.fuel = dice.Between(type.fresh_fuel.low, type.fresh_fuel.high);
  if (rules.may_come_greased && !type.Is(Tag::kNeverGreased) &&
      CanErode(rules, type, item.material)) {
    item.greased = dice.Happens(OneIn(1000));
  }
}

[[gnu::noinline]] void RollAside(Item& item, World& world, const Dice& main) {
  Dice dice = main.Aside();
  Play play(world, dice);
  const ObjectType& type = play.ruleset[item.type];
  if (type.Is(ObjectClass::kRing) && type.Is(Tag::kEnchantable) &&
      dice.Wants(Detail::kRingEnchantment)) {
    item.enchantment = static_cast<int8_t>(RingEnchantmentOf(play));
  }
  if (type.fresh_charges.high > 0 && dice.Wants(Detail::kCharges)) {
    item.charges =
        static_cast<int16_t>(dice.Between(type.fresh_charges.low, type.fresh_charges.high));
  }
  if (type.Is(Tag::kHasSpecies) && dice.Wants(Detail::kItemSpecies)) RollSpecies(item, play);
  if (dice.Wants(Detail::kFinish)) RollFinish(item, type, play);
}

}  // namespace

Material NewMaterial(ObjectId drawn, ObjectId type, Play& play) {
  if (!play.ruleset.items.have_own_materials) return play.world.MaterialOf(type);
  const ObjectType& kind = play.ruleset[drawn];
  if (kind.material_mix.tickets().empty()) return play.world.MaterialOf(drawn);
  const auto material = play.dice.Pick<Material>(kind.material_mix.tickets());
  const bool too_weak = material == Material::kPaper
                            ? kind.Is(ObjectClass::kWeapon) || kind.Is(ObjectClass::kArmor)
                            : kind.Is(Tag::kSturdy) &&
                                  (material == Material::kGlass || material == Material::kPlastic);
  return too_weak ? kind.material : material;
}

void Renew(Item& item, ObjectId type, Material material, const Ruleset& ruleset) {
  const ObjectTraits kind = ruleset.TraitsOf(type);
  item.type = type;
  item.material = material;
  item.original = item.scales = ObjectId::kNone;
  item.species = SpeciesId::kNone;
  item.artifact = ArtifactId::kNone;
  item.first_content = item.content_count = 0;
  item.fuel = item.turns_left = 0;
  item.merged = item.greased = item.locked = item.lit = item.diluted = item.laid_by_hero = false;
  item.spinach = item.chained = item.holds_unlisted = item.retouched = false;
  if (item.enchantment != 0 && !kind.Is(ObjectClass::kWeapon) && !kind.Is(ObjectClass::kArmor)) {
    item.enchantment = 0;
  }
  if (item.charges != 0 && (kind.Is(ObjectClass::kTool) || !kind.Is(Tag::kCharged)))
    item.charges = 0;
  if (HasCondition(item)) [[unlikely]] {
    KeepCondition(item, ruleset);
  }
}

void RollFreshAttributes(Item& item, Play& play) {
  if (play.dice.WantsAny(kFreshAttributes) &&
      play.ruleset.TraitsOf(item.type).Is(Tag::kHasFreshAttributes)) {
    RollAside(item, play.world, play.dice);
  }
}

}  // namespace polyrules
