#include "core/rules/hero/troubles.h"

#include <algorithm>
#include <array>

#include "core/rules/hero/equipment.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/lycanthropy.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"

namespace polyrules {
namespace {

constexpr Cause kPrayerCause = Cause::kPrayer;
constexpr int kFedNutrition = 900;

enum class MajorTrouble : uint8_t {
  kNone,
  kStoning,
  kSliming,
  kStrangling,
  kSickness,
  kStarving,
  kLowHitPoints,
  kLycanthropy,
  kCollapsing,
  kCursedItem,
  kHandlessForm
};

struct Diagnosis {
  MajorTrouble trouble{};
  const Item* cursed = nullptr;  // The thing at fault.
};

const Item* IfCursed(const Item* item) {
  return item != nullptr && item->IsCursed() ? item : nullptr;
}

const Item* CursedIn(Slot slot, ObjectId type, const Hero& hero) {
  const Item* const item = IfCursed(hero.Worn(slot));
  return item != nullptr && item->type == type ? item : nullptr;
}

const Item* WeldedWeapon(const World& world) {
  const Item* const weapon = world.hero.Worn(Slot::kWeapon);
  return weapon != nullptr && IsWelded(*world.ruleset, *weapon) ? weapon : nullptr;
}

int64_t FoodIn(std::span<const Item> items, const World& world) {
  int64_t food = 0;
  for (const Item& item : items) {
    food += int64_t{(*world.ruleset)[item.type].nutrition} * item.quantity *
            (100 - item.percent_eaten) / 100;
    if (!item.locked) food += FoodIn(world.ContentsOf(item), world);
  }
  return food;
}

bool IsStarving(const World& world, int at_or_below) {
  const Hero& hero = world.hero;
  if (hero.nutrition > at_or_below || hero.Is(Nature::kIncantifier)) return false;
  if (!world.ruleset->hero.prayer.weakness_comes_later || !hero.has_eaten) return true;
  return hero.nutrition + FoodIn(hero.pack, world) <
         (hero.Has(Power::kSlowDigestion) ? 10 : kHungryNutrition);
}

bool HasLowHitPoints(const World& world) {
  const Hero& hero = world.hero;
  const PrayerRules& rules = world.ruleset->hero.prayer;
  if (hero.form && !rules.hurt_forms_are_healed && !hero.Has(Power::kUnchanging)) return false;
  const Body& body = hero.body();
  int divisor = 7;
  int maximum = body.max_hp;
  if (rules.low_hit_points_go_by_level) {
    divisor = 5 + (hero.level + 2) / 8;
    maximum = std::min(maximum, 15 * hero.level);
  }
  return body.hp <= 5 || int64_t{body.hp} * divisor <= maximum;
}

// What keeps the hero from ending levitation, if anything.
const Item* StuckLevitation(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  const auto levitates = [&](const Item* item) {
    return item != nullptr && ruleset[item->type].powers.Has(Power::kLevitation);
  };
  if (const Item* const boots = IfCursed(hero.Worn(Slot::kBoots)); levitates(boots)) return boots;
  const Item* const amulet =
      BodyIs(world, Trait::kNoLimbs)
          ? CursedIn(Slot::kAmulet, ruleset.known_objects.amulet_of_unchanging, hero)
          : nullptr;
  for (const Hand hand : {Hand::kLeft, Hand::kRight}) {
    const Item* const ring = hero.RingOn(hand);
    if (!levitates(ring)) continue;
    for (const Item* const cause : {amulet, RingObstacle(world, hand), IfCursed(ring)}) {
      if (cause != nullptr) return cause;
    }
  }
  return nullptr;
}

Diagnosis DiagnoseHands(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  const bool handless = BodyIs(world, Trait::kNoHands) && hero.form;
  const Item* const weapon = WeldedWeapon(world);
  if (weapon != nullptr && (handless || ruleset[weapon->type].Is(Tag::kTwoHanded) ||
                            IfCursed(hero.Worn(Slot::kShield)) != nullptr)) {
    return {MajorTrouble::kCursedItem, weapon};
  }
  if (!handless) return {};
  if (!hero.Has(Power::kUnchanging)) return {MajorTrouble::kHandlessForm};
  const Item* const amulet =
      CursedIn(Slot::kAmulet, ruleset.known_objects.amulet_of_unchanging, hero);
  return amulet != nullptr ? Diagnosis{MajorTrouble::kCursedItem, amulet} : Diagnosis();
}

Diagnosis WorstMajorTrouble(const World& world) {
  using enum MajorTrouble;
  const Hero& hero = world.hero;
  const Body& body = hero.body();
  if (hero.Has(Affliction::kStoning)) return {kStoning};
  if (hero.Has(Affliction::kSliming)) return {kSliming};
  if (hero.Has(Affliction::kStrangling)) return {kStrangling};
  if (hero.IsSick()) return {kSickness};
  if (IsStarving(world, world.ruleset->hero.prayer.weakness_comes_later ? 0 : kWeakNutrition))
    return {kStarving};
  if (HasLowHitPoints(world)) return {kLowHitPoints};
  if (IsStarving(world, kWeakNutrition)) return {kStarving};
  if (hero.IsLycanthropic() && !hero.Is(Nature::kLycanthrope) && !hero.Is(Nature::kLunatic))
    return {kLycanthropy};
  if (body.peaks[Attribute::kStr] - body.attributes[Attribute::kStr] > 3 &&
      EncumbranceOf(world) >= Encumbrance::kOvertaxed) {
    return {kCollapsing};
  }
  if (const Item* const cause = StuckLevitation(world)) return {kCursedItem, cause};
  if (const Diagnosis hands = DiagnoseHands(world); hands.trouble != kNone) return hands;
  const Item* const eyewear = IfCursed(hero.Worn(Slot::kEyewear));
  if (eyewear != nullptr && (*world.ruleset)[eyewear->type].Is(Tag::kCoversEyes))
    return {kCursedItem, eyewear};
  return {};
}

void Uncurse(const Item& cursed, Play& play) {
  Item& item = *play.hero.Find(cursed.id);
  item.buc = Buc::kUncursed;
  play.Tell(ItemAltered{item, kPrayerCause});
}

void MakeWhole(Play& play) {
  const Hero& hero = play.hero;
  const auto heal = [&](BodyKind which, const Body& body, bool grows) {
    Set(which, Stat::kMaxHp, std::max(body.max_hp + (grows ? play.dice.Roll(1, 5) : 0), 6),
        kPrayerCause, play);
    Set(which, Stat::kHp, body.max_hp, kPrayerCause, play);
  };
  if (hero.form) heal(BodyKind::kForm, *hero.form, true);
  heal(BodyKind::kNatural, hero.natural, hero.natural.max_hp < 5 * hero.level + 11);
}

// Says whether it was below its peak.
bool RestoreToPeak(Attribute attribute, Play& play) {
  const Body& body = play.hero.body();
  if (body.attributes[attribute] >= body.peaks[attribute]) return false;
  Set(ValueOf(attribute), body.peaks[attribute], kPrayerCause, play);
  return true;
}

bool IsBurdensome(const Item& item, const Ruleset& ruleset) {
  const KnownObjects& known = ruleset.known_objects;
  return item.type == known.loadstone || item.type == known.healthstone ||
         IsLuckItem(ruleset, item) ||
         (ruleset.hero.form.cursed_gold_sticks && IsOfGold(ruleset, item));
}

const Item* WorstCursedItem(const World& world) {
  using enum Slot;
  const Ruleset& ruleset = *world.ruleset;
  const KnownObjects& known = ruleset.known_objects;
  const Hero& hero = world.hero;
  const auto first_cursed = [&](auto test) -> const Item* {
    const auto found = std::ranges::find_if(
        hero.pack, [&](const Item& item) { return item.IsCursed() && test(item); });
    return found == hero.pack.end() ? nullptr : &*found;
  };
  const auto worn = [&](Slot slot) { return IfCursed(hero.Worn(slot)); };
  const Item* const loadstone =
      first_cursed([&](const Item& item) { return item.type == known.loadstone; });
  const Item* const weapon = WeldedWeapon(world);
  const bool in_the_way = weapon != nullptr && (ruleset[weapon->type].Is(Tag::kTwoHanded) ||
                                                hero.RingOn(Hand::kRight) != nullptr);
  const bool helm_stays = ruleset.hero.prayer.opposite_helm_stays_cursed &&
                          hero.Wears(known.helm_of_opposite_alignment);
  const std::array worst_first = {
      CursedIn(kGloves, known.gauntlets_of_fumbling, hero),
      CursedIn(kBoots, known.fumble_boots, hero),
      loadstone != nullptr && EncumbranceOf(world) >= Encumbrance::kStrained ? loadstone : nullptr,
      in_the_way ? weapon : nullptr,
      worn(kGloves),
      worn(kShield),
      worn(kCloak),
      worn(kSuit),
      helm_stays ? nullptr : worn(kHelmet),
      worn(kBoots),
      worn(kShirt),
      worn(kAmulet),
      IfCursed(hero.RingOn(Hand::kLeft)),
      IfCursed(hero.RingOn(Hand::kRight)),
      worn(kEyewear),
      weapon,
      first_cursed([&](const Item& item) { return IsBurdensome(item, ruleset); })};
  for (const Item* const item : worst_first) {
    if (item != nullptr) return item;
  }
  return nullptr;
}

// Says whether the hero had it.
bool Lift(Affliction affliction, Play& play) {
  const bool had = play.hero.Has(affliction);
  SetAffliction(affliction, 0, kPrayerCause, play);
  return had;
}

}  // namespace

bool HasMajorTrouble(const World& world) {
  return WorstMajorTrouble(world).trouble != MajorTrouble::kNone;
}

bool FixMajorTrouble(Play& play) {
  const Diagnosis worst = WorstMajorTrouble(play.world);
  switch (worst.trouble) {
    case MajorTrouble::kNone: return false;
    case MajorTrouble::kStoning: Lift(Affliction::kStoning, play); break;
    case MajorTrouble::kSliming: Lift(Affliction::kSliming, play); break;
    case MajorTrouble::kStrangling:
      Move(*play.hero.Worn(Slot::kAmulet), Fate::kDestroyed, kPrayerCause, play);
      break;
    case MajorTrouble::kSickness: CureSickness(kPrayerCause, play); break;
    case MajorTrouble::kStarving: SetNutrition(kFedNutrition, kPrayerCause, play); break;
    case MajorTrouble::kLowHitPoints: MakeWhole(play); break;
    case MajorTrouble::kLycanthropy: Perform(CureLycanthropy{}, play); break;
    case MajorTrouble::kCollapsing: RestoreToPeak(Attribute::kStr, play); break;
    case MajorTrouble::kCursedItem: Uncurse(*worst.cursed, play); break;
    case MajorTrouble::kHandlessForm: ChangeBack(kPrayerCause, play); break;
  }
  return true;
}

bool FixMinorTrouble(Play& play) {
  const Hero& hero = play.hero;
  const PrayerRules& rules = play.ruleset.hero.prayer;
  if (rules.overlooks_cavemen && hero.Is(Nature::kCaveman) && play.dice.Happens(OneIn(5)))
    return false;
  if (Unchain(play.world)) {
    play.Tell(BondsSlipped{true, Restraint::kNone});
    return true;
  }
  if (const Item* const cursed = WorstCursedItem(play.world)) {
    Uncurse(*cursed, play);
    return true;
  }
  if (hero.TurnsLeft(Affliction::kBlind) > 1 &&
      !(rules.blindness_needs_eyes && BodyIs(play.world, Trait::kNoEyes))) {
    return Lift(Affliction::kBlind, play);
  }
  bool restored = false;
  for (size_t i = 0; i < kAttributeNames.size(); ++i)
    restored |= RestoreToPeak(static_cast<Attribute>(i), play);
  if (restored) return true;
  if (hero.nutrition <= kHungryNutrition && !hero.Is(Nature::kIncantifier)) {
    SetNutrition(kFedNutrition, kPrayerCause, play);
    return true;
  }
  if (Lift(Affliction::kStunned, play) || Lift(Affliction::kConfused, play) ||
      Lift(Affliction::kHallucinating, play))
    return true;
  const bool drained = rules.low_energy_is_trouble && hero.energy < hero.max_energy &&
                       (hero.energy <= 5 || int64_t{hero.energy} * 7 <= hero.max_energy);
  if (drained) Set(Stat::kEnergy, hero.max_energy, kPrayerCause, play);
  return drained;
}

}  // namespace polyrules
