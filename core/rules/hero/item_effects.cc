#include "core/rules/hero/item_effects.h"

#include <algorithm>

#include "core/rules/hero/alignment.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"
#include "core/rules/monster/shifting.h"

namespace polyrules {
namespace {

Powers AllPowersOf(const Ruleset& ruleset, const Item& item) {
  Powers powers = item.GivesPowers() ? PowersOf(ruleset, item) : Powers();
  if (item.IsArtifact()) powers |= ArtifactPowers(ruleset, item);
  return powers;
}

bool IsLuckyHat(const Item& item, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  return item.type == ruleset.known_objects.fedora && world.hero.Is(Nature::kArcheologist) &&
         ruleset.hero.equipment.fedora == Fedora::kLuckyForArcheologists;
}

void PutOnAmuletOfChange(const Item& amulet, Play& play) {
  const bool works = !play.hero.Has(Power::kUnchanging);
  if (works) {
    ChangeSex(Cause::kAmuletOfChange, play);
  } else {
    play.Refuse(Reason::kUnchanging);
  }
  if (works || play.ruleset.hero.unchanging_wastes_amulet_of_change) {
    Move(*play.hero.Find(amulet.id), Fate::kDestroyed, Cause::kAmuletOfChange, play);
  }
}

void PutOnPoisonousCloak(Play& play) {
  const Hero& hero = play.hero;
  if (hero.Has(Power::kPoisonResistance)) return;
  if (play.dice.Happens(OneIn(3))) {
    Die(Cause::kPoison, play);
    return;
  }
  if (hero.Has(Power::kSustainAbility)) return;
  const Body& body = hero.body();
  const int loss = play.dice.Between(3, 5);
  const int wanted = body.attributes[Attribute::kStr] - loss;
  Drain(Attribute::kStr, loss, Cause::kPoison, play);
  const int left = body.attributes[Attribute::kStr];
  Set(Stat::kPeakStr, std::max(left, body.peaks[Attribute::kStr] - (left - wanted)), Cause::kPoison,
      play);
}

void PutOnOppositeHelm(Play& play) {
  if (play.ruleset.hero.equipment.helm_confuses) {
    SetAffliction(Affliction::kConfused, play.dice.Between(3, 4), Cause::kEquipment, play);
  }
  ReverseAlignment(play);
}

void BareHands(Play& play) {
  Hero& hero = play.hero;
  const EquipmentRules& rules = play.ruleset.hero.equipment;
  const auto unwield = [&](Cause cause) {
    const Item* const weapon = hero.Worn(Slot::kWeapon);
    if (weapon != nullptr && !hero.dead) Move(*weapon, Fate::kCarried, cause, play);
  };
  const Item* const weapon = hero.Worn(Slot::kWeapon);
  if (weapon == nullptr) return;
  if (rules.bared_hands_touch_weapon && !Touch(*weapon, play)) return unwield(Cause::kRetouching);
  if (rules.corpse_let_go == CorpseLetGo::kIfStillExposed) return TouchWieldedCorpse(play);
  if (!WieldsPetrifyingCorpse(play.world)) return;
  const bool exposed = !hero.Has(Power::kStoningResistance);
  if (exposed) TouchPetrifier(play);
  if (exposed || rules.corpse_let_go == CorpseLetGo::kAlways) unwield(Cause::kStoning);
}

void LosePowers(Powers lost, Slot slot, Play& play) {
  const Hero& hero = play.hero;
  const EquipmentRules& rules = play.ruleset.hero.equipment;
  RefreshPowers(play.world);
  if (lost.Has(Power::kArmorBonus)) AdjustArmorBonus(-kArtifactArmorBonus, play);
  if (lost.Has(Power::kRestfulSleep) && !hero.Has(Power::kRestfulSleep)) {
    SetAffliction(Affliction::kDrowsy, 0, Cause::kEquipment, play);
  }
  if (lost.Has(Power::kProtectionFromShapeChangers) &&
      !(hero.Has(Power::kProtectionFromShapeChangers) && rules.last_ring_frees_shifters)) {
    FreeShifters(play);
  }
  if (lost.Has(Power::kLevitation) || (lost.Has(Power::kFlying) && rules.losing_flight_is_landing))
    Land(play);
  if (lost.Has(Power::kStoningResistance) && slot == Slot::kSuit &&
      rules.losing_resistant_suit_petrifies) {
    TouchWieldedCorpse(play);
  }
}

}  // namespace

void FollowPuttingOn(Item item, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const KnownObjects& known = ruleset.known_objects;
  RefreshPowers(play.world);
  if (ruleset[item.type].Is(Tag::kCursesItself) && !item.IsCursed()) {
    Item& worn = *play.hero.Find(item.id);
    worn.buc = Buc::kCursed;
    play.Tell(ItemAltered{worn, Cause::kEquipment});
  }
  if (PowersOf(ruleset, item).Has(Power::kProtectionFromShapeChangers)) SuppressShifters(play);

  if (item.type == known.amulet_of_strangulation) {
    Strangle(play);
  } else if (item.type == known.amulet_of_unchanging &&
             !ruleset.hero.time.unchanging_only_halts_sliming) {
    SetAffliction(Affliction::kSliming, 0, Cause::kAmuletOfUnchanging, play);
  } else if (item.type == known.amulet_versus_stone) {
    SetAffliction(Affliction::kStoning, 0, Cause::kAmuletVersusStone, play);
  } else if (item.type == known.amulet_of_change) {
    PutOnAmuletOfChange(item, play);
  } else if (item.type == known.poisonous_cloak) {
    PutOnPoisonousCloak(play);
  } else if (item.type == known.helm_of_opposite_alignment) {
    PutOnOppositeHelm(play);
  } else if (IsLuckyHat(item, play.world)) {
    ChangeLuck(1, Cause::kEquipment, play);
  }
}

void FollowTakingOff(const Item& was, const Item* now, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const KnownObjects& known = ruleset.known_objects;
  if (Powers lost = AllPowersOf(ruleset, was); !lost.empty()) {
    if (now != nullptr && AllPowersOf(ruleset, *now).Has(Power::kArmorBonus))
      lost.Remove(Power::kArmorBonus);
    LosePowers(lost, was.slot, play);
  }
  if (!was.GivesPowers() || play.hero.dead) return;

  if (was.slot == Slot::kGloves) {
    BareHands(play);
  } else if (was.type == known.amulet_of_strangulation) {
    SetAffliction(Affliction::kStrangling, 0, Cause::kCure, play);
  } else if (was.type == known.helm_of_opposite_alignment) {
    ReverseAlignment(play);
  } else if (IsLuckyHat(was, play.world)) {
    ChangeLuck(-1, Cause::kEquipment, play);
  }
}

void Land(Play& play) {
  const Hero& hero = play.hero;
  const bool aloft = hero.Has(Power::kLevitation) ||
                     (hero.Has(Power::kFlying) && !play.ruleset.hero.equipment.fliers_land);
  if (aloft || !IsBlind(play.world) || hero.Worn(Slot::kGloves) != nullptr ||
      hero.Has(Power::kStoningResistance)) {
    return;
  }
  const auto petrifies = [&](const Item& item) { return IsPetrifyingCorpse(play.ruleset, item); };
  if (std::ranges::any_of(play.world.underfoot().items, petrifies)) TouchPetrifier(play);
}

bool CanBeStrangled(const World& world) {
  const Species& form = (*world.ruleset)[world.hero.form_species()];
  return !world.ruleset->hero.form.decides_strangling ||
         !(form.Is(Trait::kNoHead) || (form.Is(Trait::kMindless) && form.Is(Trait::kBreathless)));
}

void Strangle(Play& play) {
  constexpr int kTurns = 6;
  if (!play.hero.Wears(play.ruleset.known_objects.amulet_of_strangulation)) return;
  SetAffliction(Affliction::kStrangling, CanBeStrangled(play.world) ? kTurns : 0,
                Cause::kStrangulation, play);
}

}  // namespace polyrules
