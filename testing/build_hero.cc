#include "testing/build_hero.h"

#include <algorithm>
#include <vector>

#include "core/rules/hero/equipment.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/item_effects.h"
#include "core/rules/hero/two_weapons.h"
#include "testing/build_item.h"
#include "testing/favourites.h"

namespace polyrules::fuzz {
namespace {

// Half the time, one that has rules of its own.
template <typename Kind, typename IsSpecial>
const Kind* PickOrigin(const std::vector<Kind>& all, IsSpecial is_special, Input& input) {
  const bool any = input.OneIn(2);
  std::vector<const Kind*> choices;
  for (const Kind& origin : all) {
    if (any || is_special(origin) || origin.natures != EnumSet<Nature>()) {
      choices.push_back(&origin);
    }
  }
  return input.Pick(choices);
}

class HeroBuilder {
 public:
  HeroBuilder(World& world, Input& input)
      : world_(world),
        input_(input),
        hero_(world.hero),
        ruleset_(*world.ruleset),
        known_(ruleset_.known_objects),
        favourites_(Favourites::Of(ruleset_)) {}

  void Build() {
    AddOrigin();
    AddNumbers();
    AddAttributes();
    AddCircumstances();
    AddPack();
    if (ruleset_.hero.has_polyinit && input_.OneIn(8)) {
      AddPolyinit();
    } else if (input_.OneIn(2)) {
      AddForm();
    }
    hero_.twoweapon = !WhyNotTwoWeapons(world_) && !input_.OneIn(4);
    AddAfflictions();
    RefreshPowers(world_);
    AddLastingEffects();
  }

 private:
  int Points() {
    return input_.Edgy(1, input_.Pick({5, 60, 60, 300, 300, 300, 300, kLargestStat}));
  }

  void AddOrigin() {
    hero_.role = PickOrigin(
        ruleset_.roles, [](const Role& role) { return role.dragon != SpeciesId::kNone; }, input_);
    hero_.race = PickOrigin(
        ruleset_.races,
        [](const Race& race) { return race.kin == Trait::kHuman || race.kin == Trait::kVampire; },
        input_);
    for (const SpeciesId own :
         {hero_.role->species, hero_.role->female_species, hero_.race->species}) {
      world_.genocided.Remove(own);
    }
    hero_.alignment = input_.UpTo(Alignment::kChaotic);
    hero_.natural.gender = input_.UpTo(Gender::kFemale);
    if (hero_.Is(Nature::kLycanthrope) && !hero_.Is(Nature::kLunatic)) {
      hero_.beast = ruleset_.known_species.werewolf;
    } else if (input_.OneIn(5)) {
      hero_.beast = static_cast<SpeciesId>(input_.Pick(ruleset_.lotteries.beasts.tickets()));
      hero_.lycanthropy_from_bite = input_.OneIn(2);
    }
  }

  void AddNumbers() {
    hero_.level = input_.Edgy(1, kHighestHeroLevel);
    hero_.peak_level =
        input_.OneIn(4) ? input_.Between(hero_.level, kHighestHeroLevel) : hero_.level;
    hero_.luck = input_.Edgy(-kMostLuck, kMostLuck);
    hero_.nutrition =
        input_.Pick({900, 900, 1500, 500, 150, 80, 51, 50, 0, -600, -kLargestStat, kLargestStat});
    hero_.alignment_record = input_.Pick({10, 10, 3, 0, -20, 50, -kLargestStat, kLargestStat});
    hero_.natural.max_hp = Points();
    hero_.natural.hp = input_.Edgy(1, hero_.natural.max_hp);
    hero_.hp_before_damage = input_.Edgy(hero_.natural.hp, hero_.natural.max_hp);
    hero_.hp_from_levels = input_.OneIn(8) ? Points() : input_.Edgy(0, hero_.natural.max_hp);
    hero_.max_energy = Points() - 1;
    hero_.energy = input_.Edgy(0, hero_.max_energy);
    hero_.energy_from_levels = input_.Edgy(0, hero_.max_energy);
  }

  void AddAttributes() {
    for (size_t i = 0; i < kAttributeNames.size(); ++i) {
      const int most = std::max(18, hero_.race->most.values[i]);
      const int value = input_.Edgy(std::min(3, hero_.race->least.values[i]), most);
      hero_.natural.attributes.values[i] = value;
      hero_.natural.peaks.values[i] = input_.Edgy(value, most);
    }
  }

  void AddCircumstances() {
    for (size_t i = 0; i < kIntrinsicCount; ++i) {
      const auto power = static_cast<Power>(i);
      if (input_.OneIn(power == Power::kControl      ? 2
                       : power == Power::kUnchanging ? 24
                       : power < Power::kUnchanging  ? 6
                                                     : 32)) {
        hero_.intrinsics.Add(power);
      }
    }
    if (input_.OneIn(2)) {
      hero_.eaten.emplace_back(favourites_.AnySpecies(input_),
                               input_.OneIn(16) ? kMostTimesEaten : input_.Between(1, 3));
    }
    hero_.hiding = input_.OneIn(3);
    hero_.literate = input_.OneIn(2);
    hero_.restraint = input_.UpTo(Restraint::kBearTrap);
    if (input_.OneIn(8)) hero_.due_change = input_.UpTo(DueChange::kWereChange);
    hero_.reprieve_used = ruleset_.hero.death.has_reprieve && input_.OneIn(4);
  }

  void Equip(ObjectId type, Slot slot) {
    const bool special = input_.OneIn(6);
    Item item =
        special ? BuildArtifact(type, slot, world_, input_) : BuildItem(type, world_, input_);
    item.slot = slot;
    if (slot == Slot::kRing) {
      const Hand first = input_.Pick({Hand::kRight, Hand::kLeft});
      const Hand other = first == Hand::kRight ? Hand::kLeft : Hand::kRight;
      item.hand = hero_.RingOn(first) == nullptr ? first : other;
    }
    const bool needs_shield_hand = slot == Slot::kWeapon &&
                                   ruleset_[item.type].Is(Tag::kTwoHanded) &&
                                   hero_.Worn(Slot::kShield) != nullptr;
    if (!needs_shield_hand) hero_.pack.push_back(item);
  }

  // Dragon armour and life saving open whole chapters of the rules.
  ObjectId Wearable(Slot slot) {
    ObjectId type = ObjectId::kNone;
    if (input_.OneIn(3)) {
      const ObjectId scales = ruleset_[hero_.role->dragon].scales;
      type = slot == Slot::kAmulet                          ? known_.amulet_of_life_saving
             : scales != ObjectId::kNone && input_.OneIn(2) ? scales
                                                            : favourites_.DragonArmor(input_);
    }
    return ruleset_[type].slot == slot ? type : favourites_.Wearable(slot, input_);
  }

  void AddPack() {
    using enum Slot;
    for (const Slot slot : {kSuit, kCloak, kShirt, kHelmet, kGloves, kBoots, kShield, kEyewear,
                            kAmulet, kRing, kRing}) {
      if (input_.OneIn(slot == kAmulet || slot == kSuit ? 2 : 3)) Equip(Wearable(slot), slot);
    }
    const ObjectId held = input_.Pick({favourites_.AnyObject(input_),
                                       favourites_.OfClass(ObjectClass::kWeapon, input_),
                                       known_.corpse, known_.unicorn_horn});
    if (input_.OneIn(2)) Equip(held, kWeapon);
    if (input_.OneIn(3))
      Equip(input_.OneIn(8) ? favourites_.AnyObject(input_)
                            : favourites_.OfClass(ObjectClass::kWeapon, input_),
            kOffhand);
    if (input_.OneIn(4)) Equip(known_.wand_of_polymorph, kNone);

    for (int stacks = input_.Between(0, 4); stacks > 0; --stacks) {
      const ObjectId type = input_.OneIn(3)
                                ? favourites_.Wearable(input_.Pick({kAmulet, kRing}), input_)
                                : favourites_.AnyObject(input_);
      Equip(type, kNone);
    }
    if (input_.OneIn(8)) {
      for (const ObjectClass part : {ObjectClass::kBall, ObjectClass::kChain}) {
        auto& place = input_.OneIn(2) ? hero_.pack : world_.underfoot().items;
        place.emplace_back(world_.NewItem(favourites_.OfClass(part, input_))).chained = true;
      }
    }
  }

  void AddAfflictions() {
    const bool afflicted = input_.OneIn(3);
    for (size_t i = 0; afflicted && i < kAfflictionCount; ++i) {
      if (i != Index(Affliction::kStrangling) && input_.OneIn(5))
        hero_.afflictions[i] = input_.Between(1, input_.Pick({6, 6, 100}));
    }
    if (hero_.Wears(known_.amulet_of_strangulation) && CanBeStrangled(world_)) {
      hero_.afflictions[Index(Affliction::kStrangling)] = input_.Between(1, 6);
    }
  }

  void AddLastingEffects() {
    if (ruleset_.hero.has_sins) hero_.sins = input_.Pick({StartingSins(hero_), 30});
    hero_.had_amulet = HasAmulet(world_) || input_.OneIn(8);
    hero_.left_handed = ruleset_.hero.can_be_left_handed && input_.OneIn(8);
    hero_.has_eaten = input_.OneIn(2);
    hero_.protection = input_.Pick({0, 0, 9, 40});
    if (AwaitsHelmAlignment(world_) && ruleset_.hero.equipment.helm_side_is_fixed) {
      hero_.helm_alignment = input_.Pick({Alignment::kLawful, Alignment::kChaotic});
    }
    if (hero_.Has(Power::kArmorBonus)) hero_.armor_bonuses.emplace_back(hero_.form_species(), 2);
    if (!input_.OneIn(4)) return;
    for (int& counter : hero_.exercise) counter = input_.Edgy(-kMostExercise, kMostExercise);
    hero_.next_exercise_check = static_cast<int>(world_.turn) + input_.Between(0, 5);
  }

  void AddPolyinit() {
    const SpeciesId id = favourites_.AnySpecies(input_);
    if (ruleset_[id].Is(Trait::kUnique) || ruleset_[id].Is(Trait::kPlayerMonster)) return;
    world_.genocided.Remove(id);
    world_.polyinit = id;
  }

  SpeciesId FormSpecies() {
    const Item* suit = hero_.Worn(Slot::kSuit);
    const SpeciesId apt = input_.Pick(
        {hero_.beast, hero_.beast, hero_.role->dragon, ruleset_[hero_.role->dragon].baby_form,
         suit != nullptr ? DragonOf(ruleset_, *suit) : SpeciesId::kNone,
         favourites_.With(input_.Pick({Trait::kVampire, Trait::kBat, Trait::kMetallivore,
                                       Trait::kUnicorn, Trait::kLaysEggs, Trait::kNoHands,
                                       Trait::kTwoArmed, Trait::kSticky, Trait::kCanRide}),
                          input_)});
    return apt != SpeciesId::kNone && input_.OneIn(2) ? apt : favourites_.AnySpecies(input_);
  }

  void AddForm() {
    const SpeciesId id = FormSpecies();
    const Species& species = ruleset_[id];
    if ((species.Is(Trait::kNoPolymorph) && id != hero_.beast) || species.Is(Trait::kPlaceholder)) {
      return;
    }
    world_.genocided.Remove(id);
    world_.polyselfless = false;
    Form form = BlankForm(world_, id);
    form.max_hp = Points();
    form.hp = input_.Edgy(1, form.max_hp);
    form.turns_left = input_.Edgy(1, input_.Pick({5, 5, 999}));
    const KnownSpecies& known = ruleset_.known_species;
    if (ruleset_.hero.vampire_case == VampireCase::kShapesAndBack &&
        (id == known.vampire_bat || id == known.fog_cloud || id == known.wolf)) {
      form.vampire_species =
          id == known.wolf ? known.vampire_lord : input_.Pick({known.vampire, known.vampire_lord});
      world_.genocided.Remove(form.vampire_species);
    }
    hero_.form = form;

    bool merged = false;
    for (Item& item : hero_.pack) {
      if (item.slot == Slot::kNone || CanHaveOn(world_, id, item)) continue;
      item.merged = !merged && !item.IsHeld() && DragonOf(ruleset_, item) == id;
      merged = merged || item.merged;
      if (!item.merged) item.slot = Slot::kNone;
    }
  }

  World& world_;
  Input& input_;
  Hero& hero_;
  const Ruleset& ruleset_;
  const KnownObjects& known_;
  const Favourites& favourites_;
};

}  // namespace

void BuildHero(World& world, Input& input) { HeroBuilder(world, input).Build(); }

}  // namespace polyrules::fuzz
