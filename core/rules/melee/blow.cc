#include "core/rules/melee/blow.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/rules/body.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"
#include "core/rules/melee/aim.h"

namespace polyrules {
namespace {

class BlowRoller {
 public:
  BlowRoller(const Item* weapon, const Species& target, Play& play)
      : weapon_(weapon),
        target_(target),
        world_(play.world),
        hero_(play.hero),
        ruleset_(play.ruleset),
        rules_(play.ruleset.hero.melee),
        dice_(play.dice) {}

  int64_t Roll() {
    if (CountsAs() < target_.needs_plus) {
      constexpr int kSilverAlone = 8;
      return IsProperWeapon() && weapon_->material == Material::kSilver &&
                     target_.Is(Trait::kHatesSilver)
                 ? kSilverAlone
                 : 0;
    }
    int64_t damage = RollBase();
    const int skill = damage >= rules_.least_base_for_skill ? SkillTerm() : 0;
    const Item* const gloves = hero_.Worn(Slot::kGloves);
    if (weapon_ == nullptr && gloves != nullptr && rules_.martial_arts_need_freedom)
      damage += gloves->enchantment;
    if (damage > 0) damage += DamageFromRings(world_) + (hero_.form ? 0 : DamageFromStrength());
    return WithMonksKnack(std::max<int64_t>(damage + skill, 1));
  }

 private:
  const ObjectType& type() const { return ruleset_[weapon_->type]; }

  // One that is made for melee, and so has its own dice.
  bool IsProperWeapon() const {
    if (weapon_ == nullptr || !type().IsWeapon()) return false;
    const WeaponUse use = type().weapon.use;
    return use == WeaponUse::kMelee || (use == WeaponUse::kLightsaber && weapon_->lit);
  }

  // The enchantment that the blow has, against a monster that needs some.
  int CountsAs() const {
    const Species& form = ruleset_[hero_.form_species()];
    if (form.hits_as_plus > 0) return form.hits_as_plus;
    if (form.needs_plus > 0) return form.needs_plus;
    if (weapon_ != nullptr) return std::max<int>(weapon_->enchantment, 0);
    return !hero_.form && hero_.Is(Nature::kMonk) ? hero_.level / 4 : 0;
  }

  int RollBase() {
    if (weapon_ == nullptr) return RollFist();
    if (IsProperWeapon()) return RollWeapon();
    if (IsPetrifyingCorpse(ruleset_, *weapon_)) return 1;
    const int sides = type().IsWeapon() ? 2 : std::max(type().weight / 100, 1);
    const bool sears = rules_.clumsy_silver_sears || !type().IsWeapon();
    constexpr int kMostImprovised = 6;
    const int roll = std::min(dice_.Roll(1, sides), kMostImprovised);
    return roll + (sears ? dice_.Roll(1, SearingSides()) : 0);
  }

  int RollFist() {
    if (!hero_.Is(Nature::kMartialArtist)) return dice_.Roll(1, 2);
    if (!rules_.martial_arts_need_freedom) return dice_.Roll(1, 4);
    const int roll = dice_.Roll(hero_.level > 5 ? 1 : (hero_.level + 2) / 3, 2);
    return IsLightlyClad(world_) ? 2 * roll : roll + 2;
  }

  int RollWeapon() {
    const WeaponStats& stats = type().weapon;
    const DamageRoll& dice = target_.size >= Size::kLarge ? stats.large_damage : stats.small_damage;
    int damage = 0;
    if (!target_.Is(Trait::kThickHide) || !IsFlimsy(weapon_->material)) {
      const int roll = dice_.Total(static_cast<int>(dice.dice.size()),
                                   [&](int i) { return dice_.Roll(1, dice.dice[i]); });
      damage = std::max(roll + dice.bonus + weapon_->enchantment + DamageFromMaterial(), 0);
    }
    const std::array extra_sides = {weapon_->IsBlessed() && FearsBlessings(target_) ? 4 : 0,
                                    SearingSides()};
    damage +=
        dice_.Total(2, [&](int i) { return dice_.Roll(1, extra_sides[i]); }) + DamageFromEdge();
    return damage > 0 ? std::max(damage - std::max(weapon_->erosion, weapon_->corrosion), 1) : 0;
  }

  int SearingSides() const {
    if (!IsHatedBy(target_, weapon_->material)) return 0;
    return weapon_->material == Material::kSilver ? 20 : 6;
  }

  // Only where items have materials of their own can one differ from its type's.
  int DamageFromMaterial() const {
    using enum Material;
    if (weapon_->material == type().material || !ruleset_.items.have_own_materials) return 0;
    const EnumSet<Edge> edges = type().weapon.edges;
    const bool is_sharp = edges.HasAny({Edge::kPierces, Edge::kSlashes});
    const bool is_blunt = edges == EnumSet<Edge>{Edge::kBludgeons};
    switch (weapon_->material) {
      case kGlass: return is_sharp ? 3 : 0;
      case kGold:
      case kPlatinum: return is_blunt ? 2 : 0;
      case kMineral: return is_blunt ? 1 : 0;
      case kPlastic:
      case kPaper: return -2;
      case kWood: return type().weapon.is_blade ? -1 : 0;
      default: return 0;
    }
  }

  int DamageFromEdge() const {
    if (!rules_.edges_suit_targets) return 0;
    const WeaponStats& stats = type().weapon;
    const std::array suits = {
        stats.edges.Has(Edge::kSlashes) && (target_.symbol == 'w' || target_.symbol == 'j'),
        stats.edges.Has(Edge::kPierces) && target_.symbol == 'b',
        stats.is_spear && target_.Is(Trait::kFlies)};
    return 2 * static_cast<int>(std::ranges::count(suits, true));
  }

  int SkillTerm() const {
    if (weapon_ == nullptr) return hero_.Is(Nature::kMartialArtist) ? 3 : 1;
    const bool is_hindered =
        hero_.twoweapon && rules_.second_weapon != SecondWeapon::kHasItsOwnAttacks;
    return is_hindered && IsProperWeapon() ? -1 : 0;
  }

  int WholeDamageFromStrength() const {
    const int strength = Effective(world_, Attribute::kStr);
    if (strength < 6) return -1;
    if (strength < 16) return 0;
    if (strength <= 18) return strength < 18 ? 1 : 2;
    if (rules_.attributes_count_steeply) return std::max(3, strength - 114);
    if (strength <= 108) return strength <= 93 ? 3 : 4;
    return strength < kStrength18Full ? 5 : 6;
  }

  int DamageFromStrength() const {
    const int whole = WholeDamageFromStrength();
    if (!rules_.hands_share_strength) return whole;
    int size = std::abs(whole);
    if (hero_.twoweapon) {
      size = (3 * size + 2) / 4;
    } else if (weapon_ != nullptr && type().Is(Tag::kTwoHanded)) {
      size = (3 * size + 1) / 2;
    }
    return whole < 0 ? -size : size;
  }

  int64_t WithMonksKnack(int64_t damage) {
    if (!rules_.martial_arts_need_freedom || weapon_ != nullptr || hero_.form ||
        !hero_.Is(Nature::kMonk) || !IsLightlyClad(world_) || target_.Is(Trait::kThickHide))
      return damage;
    // A d100 below an eighth of the level doubles it, and below a quarter adds half.
    const int doubling = std::max(hero_.level / 8 - 1, 0);
    if (dice_.Happens(Percent(doubling))) return 2 * damage;
    return dice_.Happens(Chance(hero_.level / 4 - 1 - doubling, 100 - doubling)) ? damage * 3 / 2
                                                                                 : damage;
  }

  const Item* weapon_;
  const Species& target_;
  const World& world_;
  const Hero& hero_;
  const Ruleset& ruleset_;
  const MeleeRules& rules_;
  Dice& dice_;
};

}  // namespace

int RollBlow(const Item* weapon, const Monster& target, Play& play) {
  BlowRoller roller(weapon, play.ruleset[target.species], play);
  return play.dice.AsOneRoll(
      [&] { return static_cast<int>(std::min<int64_t>(roller.Roll(), target.hp)); });
}

int64_t DamageFromRings(const World& world) {
  return int64_t{world.hero.damage_bonus} +
         RingBonus(world.hero, world.ruleset->known_objects.ring_of_increase_damage);
}

}  // namespace polyrules
