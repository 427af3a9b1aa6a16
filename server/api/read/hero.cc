#include "server/api/read/hero.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include "core/chance/enumerator.h"
#include "core/rules/hero/equipment.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/item_effects.h"
#include "core/rules/hero/two_weapons.h"
#include "core/text/inventory.h"
#include "server/api/read/attributes.h"
#include "server/api/read/item.h"
#include "server/api/read/lasting_effects.h"

namespace polyrules::api {
namespace {

constexpr int kDefaultNutrition = 900;
constexpr int kDefaultAlignmentRecord = 10;
constexpr int kDefaultFormHp = 30;
constexpr int kDefaultFormTurns = 500;
constexpr Attributes kDefaultAttributes = {{14, 14, 14, 14, 14, 14}};
// By Affliction.
constexpr std::array<int, kAfflictionCount> kStartingTurns = {
    5, 5, 20, 20, 100, 100, 100, 3, 6, 100, 100, 14, 100, 100, 100, 100, 100, 100, 100};

// The mean of what is left, of the durations that are longer than the age.
int ExpectedTurnsLeft(World& world, SpeciesId species, int age) {
  constexpr int64_t kEnoughSteps = 100'000;
  int turns = 0;
  double chance = 0;
  double sum = 0;
  Enumerator({}, kEnoughSteps)
      .Run(
          [&](Dice& dice) {
            Play play(world, dice);
            turns = RollDuration(species, play);
          },
          [&](double probability) {
            if (turns <= age) return;
            chance += probability;
            sum += probability * (turns - age);
          });
  return chance > 0 ? static_cast<int>(std::lround(sum / chance)) : 1;
}

class HeroReader {
 public:
  HeroReader(const v1::Hero& message, const Path& at, Reader& reader)
      : message_(message),
        at_(at),
        reader_(reader),
        ruleset_(reader.ruleset()),
        world_(reader.world),
        hero_(reader.world.hero) {}

  std::span<const Item> Read() {
    reader_.NoUnknownFields(message_, at_);
    ReadOrigin();
    if (!reader_.ok()) return {};
    ReadCircumstances();
    ReadNumbers();
    ReadNaturalBody();
    ReadLycanthropy();
    ReadEaten();
    const size_t first_carried = ReadPack();
    if (message_.has_form()) ReadForm(message_.form(), at_("form"));
    if (!reader_.ok()) return {};
    PlaceRings();
    ReadAfflictions();
    RefreshPowers(world_);
    ReadLastingEffects(message_, at_, reader_);
    if (!reader_.ok()) return {};
    // Death can come halfway through a change, and leaves things as they were just then.
    if (!hero_.dead) {
      CheckGenocide();
      CheckEquipment();
      CheckTwoWeapons();
    }
    return std::span(hero_.pack).subspan(first_carried);
  }

 private:
  int Number(bool given, int value, int otherwise, int low, int high, const Path& at) {
    return given ? reader_.Within(value, low, high, at) : otherwise;
  }
  int Least(int while_alive) const { return hero_.dead ? -kLargestStat : while_alive; }

  void CheckMaximum(int value, int maximum, const Path& at) {
    reader_.Require(value <= maximum || hero_.dead, at, "%d is above the maximum, %d", value,
                    maximum);
  }

  bool IsSelfGenocided() const {
    return world_.genocided.Has(hero_.role->species) || world_.genocided.Has(hero_.race->species) ||
           world_.genocided.Has(hero_.role->female_species);
  }

  // Of those that a race limits.
  ShownAttributes HighestAttributes() const {
    ShownAttributes highest = GivenIn(message_.form().attributes());
    highest[Index(Attribute::kStr)].reset();
    for (const v1::Attributes* const given : {&message_.attributes(), &message_.peak_attributes()})
      std::ranges::transform(highest, GivenIn(*given), highest.begin(), std::ranges::max);
    return highest;
  }

  void ReadOrigin() {
    hero_.role = reader_.NamedOr(ruleset_, ruleset_.role_names, message_.role(), at_("role"),
                                 *ruleset_.role_names.Find("wizard"));
    hero_.race = reader_.NamedOr(ruleset_, ruleset_.race_names, message_.race(), at_("race"));
    if (hero_.race == nullptr)
      hero_.race = &LikeliestRace(ruleset_, HighestAttributes(), message_.alignment());
    hero_.alignment = reader_.Enum<Alignment>(message_.alignment(), at_("alignment"));
    if (message_.twoweapon() && IsBlank(message_.role())) AssumeTwoArmedRole();
  }

  void AssumeTwoArmedRole() {
    const SpeciesId form =
        ruleset_.species_names.Find(message_.form().species()).value_or(SpeciesId::kNone);
    const auto is_two_armed = [&](const Role& role) {
      return IsTwoArmed(ruleset_, role, *hero_.race, form);
    };
    const auto other = std::ranges::find_if(ruleset_.roles, is_two_armed);
    if (!is_two_armed(*hero_.role) && other != ruleset_.roles.end()) hero_.role = &*other;
  }

  void ReadCircumstances() {
    hero_.dead = message_.dead();
    hero_.hiding = message_.hiding();
    hero_.twoweapon = message_.twoweapon();
    hero_.literate = message_.literate();
    hero_.left_handed = message_.left_handed() || WieldsInLeftHand();
    reader_.OnlyIfGameHas(hero_.left_handed, ruleset_.hero.can_be_left_handed, at_("left_handed"),
                          "left-handed heroes");
    hero_.reprieve_used = message_.reprieve_used();
    reader_.OnlyIfGameHas(hero_.reprieve_used, ruleset_.hero.death.has_reprieve,
                          at_("reprieve_used"), "reprieve");
    // These two have the schema's own numbers.
    hero_.restraint =
        static_cast<Restraint>(reader_.Enum(message_.restraint(), at_("restraint"), -1) + 1);
    hero_.due_change =
        static_cast<DueChange>(reader_.Enum(message_.due_change(), at_("due_change"), -1) + 1);
    for (int i = 0; i < message_.intrinsics_size(); ++i) {
      hero_.intrinsics.Add(
          reader_.RequiredEnum<Power>(message_.intrinsics(i), at_("intrinsics", i)));
    }
  }

  bool WieldsInLeftHand() const {
    if (!ruleset_.hero.can_be_left_handed || message_.wielded().text().empty()) return false;
    const absl::StatusOr<ItemLine> line = ReadItemLine(ruleset_, message_.wielded().text());
    return line.ok() && line->slot == Slot::kWeapon && line->hand == Hand::kLeft;
  }

  void ReadNumbers() {
    const v1::Hero& m = message_;
    hero_.level =
        Number(m.has_level(), m.level(), kDefaultLevel, 1, kHighestHeroLevel, at_("level"));
    hero_.peak_level = Number(m.has_peak_level(), m.peak_level(), hero_.level, hero_.level,
                              kHighestHeroLevel, at_("peak_level"));
    hero_.luck = reader_.Within(m.luck(), -kMostLuck, kMostLuck, at_("luck"));
    hero_.nutrition = Number(m.has_nutrition(), m.nutrition(), kDefaultNutrition, -kLargestStat,
                             kLargestStat, at_("nutrition"));
    hero_.alignment_record =
        Number(m.has_alignment_record(), m.alignment_record(), kDefaultAlignmentRecord,
               -kLargestStat, kLargestStat, at_("alignment_record"));
    hero_.max_energy = Number(m.has_max_energy(), m.max_energy(), kDefaultEnergy, 0, kLargestStat,
                              at_("max_energy"));
    hero_.energy =
        Number(m.has_energy(), m.energy(), hero_.max_energy, 0, kLargestStat, at_("energy"));
    if (!hero_.Is(Nature::kIncantifier)) {
      CheckMaximum(hero_.energy, hero_.max_energy, at_("energy"));
    }
    hero_.energy_from_levels = Number(m.has_energy_from_levels(), m.energy_from_levels(),
                                      hero_.max_energy, 0, kLargestStat, at_("energy_from_levels"));
  }

  void ReadNaturalBody() {
    const v1::Hero& m = message_;
    Body& body = hero_.natural;
    body.gender = ReadGender(m.gender(), at_("gender"), Gender::kMale);
    body.max_hp =
        Number(m.has_max_hp(), m.max_hp(), kDefaultHeroHp, Least(1), kLargestStat, at_("max_hp"));
    const int least_hp = m.has_form() && IsSelfGenocided() ? -kLargestStat : Least(1);
    body.hp = Number(m.has_hp(), m.hp(), body.max_hp, least_hp, kLargestStat, at_("hp"));
    hero_.hp_from_levels = Number(m.has_hp_from_levels(), m.hp_from_levels(),
                                  std::max(body.max_hp, 0), 0, kLargestStat, at_("hp_from_levels"));
    hero_.hp_before_damage = Number(m.has_hp_before_damage(), m.hp_before_damage(), body.hp,
                                    -kLargestStat, kLargestStat, at_("hp_before_damage"));
    // Only an amulet of second chance overfills a body, and the end state then has this field.
    if (!m.has_hp_before_damage() ||
        ruleset_.known_objects.amulet_of_second_chance == ObjectId::kNone) {
      CheckMaximum(body.hp, body.max_hp, at_("hp"));
    }

    body.attributes = kDefaultAttributes;
    ReadAttributes(m.attributes(), m.peak_attributes(), at_, /*in_form=*/false, body);
  }

  Gender ReadGender(v1::Gender given, const Path& at, Gender otherwise) {
    const Gender gender = reader_.Enum(given, at, otherwise);
    reader_.Require(gender != Gender::kNeuter, at, "only a monster is ever neuter");
    return gender;
  }

  // What isn't given stays as `body` has it, except that a peak rises to its value.
  void ReadAttributes(const v1::Attributes& values, const v1::Attributes& peaks, const Path& at,
                      bool in_form, Body& body) {
    const Path values_at = at("attributes");
    const Path peaks_at = at("peak_attributes");
    reader_.NoUnknownFields(values, values_at);
    reader_.NoUnknownFields(peaks, peaks_at);
    const auto given_values = GivenIn(values);
    const auto given_peaks = GivenIn(peaks);
    for (size_t i = 0; i < kAttributeNames.size(); ++i) {
      const char* name = kAttributeNames[i].data();
      const auto [low, high] = LimitsOf(static_cast<Attribute>(i), *hero_.race, in_form);
      int& value = body.attributes.values[i];
      int& peak = body.peaks.values[i];
      value = reader_.Within(given_values[i].value_or(value), low, high, values_at(name));
      peak =
          reader_.Within(given_peaks[i].value_or(std::max(peak, value)), low, high, peaks_at(name));
      reader_.Require(peak >= value, peaks_at(name), "%d is below the attribute, %d", peak, value);
    }
  }

  void ReadLycanthropy() {
    const Path at = at_("lycanthropy");
    const bool is_wolf = hero_.Is(Nature::kLycanthrope) && !hero_.Is(Nature::kLunatic);
    const SpeciesId werewolf = ruleset_.known_species.werewolf;
    const SpeciesId named =
        reader_.SpeciesOr(message_.lycanthropy(), at, is_wolf ? werewolf : SpeciesId::kNone);
    const Species& species = ruleset_[named];
    reader_.Require(named == SpeciesId::kNone || species.other_variant != SpeciesId::kNone, at,
                    "\"%s\" is not a werecreature", species.name);
    hero_.beast = species.Is(Trait::kHumanVariant) ? species.other_variant : named;
    reader_.Require(!is_wolf || hero_.beast == werewolf, at, "a %s's beast is the werewolf",
                    hero_.race->name);
    hero_.lycanthropy_from_bite = message_.lycanthropy_from_bite();
    reader_.Require(!hero_.lycanthropy_from_bite || hero_.IsLycanthropic(),
                    at_("lycanthropy_from_bite"), "the hero has no lycanthropy");
  }

  void ReadEaten() {
    std::map<SpeciesId, int> meals;
    for (int i = 0; i < message_.eaten_size(); ++i) {
      int& times = meals[reader_.SpeciesNamed(message_.eaten(i), at_("eaten", i))];
      times = std::min(times + 1, kMostTimesEaten);
    }
    hero_.eaten.assign(meals.begin(), meals.end());
  }

  // Returns where the carried items start.
  size_t ReadPack() {
    ReadItems(message_.worn(), at_, "worn", Location::kOnHero, reader_, hero_.pack, &worn_);
    if (message_.has_wielded()) {
      wielded_ = hero_.pack.size();
      ReadWielded(message_.wielded(), at_("wielded"), Location::kHand, reader_, hero_.pack);
    }
    if (message_.has_offhand())
      ReadWielded(message_.offhand(), at_("offhand"), Location::kOffhand, reader_, hero_.pack);
    const size_t first_carried = hero_.pack.size();
    ReadItems(message_.carried(), at_, "carried", Location::kPack, reader_, hero_.pack);
    return first_carried;
  }

  void PlaceRings() {
    const auto is_shared = [&](Hand hand) {
      return hand != Hand::kNone && std::ranges::count_if(hero_.pack, [hand](const Item& item) {
                                      return item.hand == hand;
                                    }) > 1;
    };
    // A typed line may well name a hand that is taken, but a field may not.
    for (int i = message_.worn_size() - 1; i >= 0; --i) {
      Item& ring = hero_.pack[worn_[i]];
      if (is_shared(ring.hand) && message_.worn(i).hand() == v1::HAND_UNSPECIFIED)
        ring.hand = Hand::kNone;
    }
    for (int i = message_.worn_size() - 1; i >= 0; --i) {
      reader_.Require(!is_shared(hero_.pack[worn_[i]].hand), at_("worn", i)("hand"),
                      "another ring is on that hand");
    }
    for (Item& item : hero_.pack) {
      if (item.slot != Slot::kRing || item.hand != Hand::kNone) continue;
      item.hand = hero_.RingOn(Hand::kRight) == nullptr ? Hand::kRight : Hand::kLeft;
    }
  }

  void ReadAfflictions() {
    const bool collared = hero_.Wears(ruleset_.known_objects.amulet_of_strangulation);
    const auto afflict = [&](Affliction affliction, int turns, const Path& at) {
      reader_.Require(affliction != Affliction::kStrangling || collared || hero_.dead, at,
                      "strangling needs a worn amulet of strangulation");
      hero_.afflictions[Index(affliction)] = turns;
    };
    if (collared && CanBeStrangled(world_))
      afflict(Affliction::kStrangling, kStartingTurns[Index(Affliction::kStrangling)], at_);

    EnumSet<Affliction> given;
    for (int i = 0; i < message_.afflictions_size(); ++i) {
      const Path at = at_("afflictions", i);
      const auto affliction = reader_.RequiredEnum<Affliction>(message_.afflictions(i), at);
      afflict(affliction, kStartingTurns[Index(affliction)], at);
      given.Add(affliction);
    }
    for (int i = 0; i < message_.countdowns_size() && reader_.ok(); ++i) {
      const v1::Countdown& countdown = message_.countdowns(i);
      const Path at = at_("countdowns", i);
      reader_.NoUnknownFields(countdown, at);
      const auto affliction =
          reader_.RequiredEnum<Affliction>(countdown.affliction(), at("affliction"));
      reader_.Require(!given.Has(affliction), at("affliction"), "is given twice");
      given.Add(affliction);
      // 0 says that a worn amulet has stopped strangling.
      const int least = affliction == Affliction::kStrangling ? 0 : 1;
      afflict(affliction,
              reader_.Within(countdown.turns_left(), least, kLargestStat, at("turns_left")), at);
    }
  }

  void ReadForm(const v1::Form& m, const Path& at) {
    reader_.NoUnknownFields(m, at);
    const SpeciesId id = reader_.SpeciesNamed(m.species(), at("species"));
    if (!reader_.ok()) return;
    const Species& species = ruleset_[id];
    reader_.Require(!species.Is(Trait::kUnique) || !species.Is(Trait::kNoPolymorph), at("species"),
                    "no hero can become \"%s\"", species.name);

    Form form = BlankForm(world_, id);
    form.max_hp = Number(m.has_max_hp(), m.max_hp(), kDefaultFormHp, 1, kLargestStat, at("max_hp"));
    form.hp = Number(m.has_hp(), m.hp(), form.max_hp, Least(1), kLargestStat, at("hp"));
    CheckMaximum(form.hp, form.max_hp, at("hp"));
    const int age = reader_.Within(m.age(), 0, kLargestStat, at("age"));
    const int expected_turns =
        m.has_age() && !m.has_turns_left() ? ExpectedTurnsLeft(world_, id, age) : kDefaultFormTurns;
    form.turns_left = Number(m.has_turns_left(), m.turns_left(), expected_turns, Least(1),
                             kLargestStat, at("turns_left"));
    form.gender = ReadGender(m.gender(), at("gender"), form.gender);
    reader_.CheckGender(id, form.gender, at("gender"));
    ReadAttributes(m.attributes(), m.peak_attributes(), at, /*in_form=*/true, form);

    const Path vampire_at = at("vampire_species");
    form.vampire_species = reader_.SpeciesOr(m.vampire_species(), vampire_at);
    if (form.vampire_species != SpeciesId::kNone) {
      const Species& vampire = ruleset_[form.vampire_species];
      reader_.OnlyIfGameHas(true, ruleset_.hero.vampire_case == VampireCase::kShapesAndBack,
                            vampire_at, "shifted vampire heroes");
      reader_.Require(vampire.symbol == kVampireClass && !vampire.Is(Trait::kUnique), vampire_at,
                      "\"%s\" is not a vampire that a hero can become", vampire.name);
    }
    hero_.form = form;
  }

  void CheckGenocide() {
    if (hero_.Is(Nature::kTroll)) return;  // It can revive even from this.
    if (!hero_.form) {
      reader_.Require(
          world_.polyinit != SpeciesId::kNone || (!world_.genocided.Has(hero_.role->species) &&
                                                  !world_.genocided.Has(hero_.race->species)),
          at_, "can't be alive in the natural body once its role or race is genocided");
      return;
    }
    const SpeciesId species = hero_.form->species;
    if (!ruleset_[species].Is(Trait::kGenocidable)) return;
    const bool saved_slime = species == ruleset_.known_species.green_slime &&
                             ruleset_.hero.death.sliming_can_be_permanent;
    reader_.Require(!world_.genocided.Has(species) || saved_slime, at_("form")("species"),
                    "\"%s\" is genocided", ruleset_[species].unique_name);
  }

  void CheckEquipment() {
    for (int i = 0; i < message_.worn_size(); ++i)
      CheckFit(hero_.pack[worn_[i]], reader_.PathOf(message_.worn(i), at_("worn", i)));
    if (!message_.has_wielded()) return;
    const Item& weapon = hero_.pack[wielded_];
    const Path at = reader_.PathOf(message_.wielded(), at_("wielded"));
    CheckFit(weapon, at);
    // Where a dipped weapon always stays in hand, it can come to need both beside a shield.
    reader_.Require(
        !ruleset_[weapon.type].Is(Tag::kTwoHanded) || hero_.Worn(Slot::kShield) == nullptr ||
            ruleset_.items.stays_wielded == StaysWielded::kAlways,
        at, "\"%s\" needs both hands, and a shield is worn", ruleset_[weapon.type].name);
  }

  void CheckTwoWeapons() {
    if (const auto why_not = hero_.twoweapon ? WhyNotTwoWeapons(world_) : std::nullopt)
      reader_.Fail(at_("twoweapon"), "%s", *why_not);
  }

  void CheckFit(const Item& item, const Path& at) {
    const SpeciesId form = hero_.form_species();
    if (item.merged) {
      reader_.Require(hero_.form && DragonOf(ruleset_, item) == form, at("merged"),
                      "only dragon armour merges, and only with the form of its dragon");
    } else if (hero_.form && world_.polyinit == SpeciesId::kNone) {
      reader_.Require(CanHaveOn(world_, form, item), at, "the form \"%s\" can't %s \"%s\"",
                      ruleset_[form].unique_name, item.slot == Slot::kWeapon ? "wield" : "wear",
                      ruleset_[item.type].name);
    }
  }

  const v1::Hero& message_;
  const Path& at_;
  Reader& reader_;
  const Ruleset& ruleset_;
  World& world_;
  Hero& hero_;
  // Places in the pack, of the messages' first stacks.
  std::vector<size_t> worn_;
  size_t wielded_ = 0;
};

}  // namespace

std::span<const Item> ReadHero(const v1::Hero& message, const Path& at, Reader& reader) {
  return HeroReader(message, at, reader).Read();
}

}  // namespace polyrules::api
