#include "core/analysis/advice/forms.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <string_view>
#include <utility>

#include "core/analysis/advice/equipment_fate.h"
#include "core/analysis/advice/form_features.h"
#include "core/analysis/advice/saviour.h"
#include "core/analysis/odds/distribution.h"
#include "core/rules/apply.h"
#include "core/rules/body.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/equipment.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/polymorph.h"
#include "core/rules/hero/prompt.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/special_cases.h"
#include "core/rules/hero/stats.h"
#include "core/rules/monster/steed.h"

namespace polyrules {
namespace {

constexpr Powers kBearingOnForms = {Power::kControl,
                                    Power::kPolymorphitis,
                                    Power::kRegeneration,
                                    Power::kUnchanging,
                                    Power::kMagicResistance,
                                    Power::kStoningResistance,
                                    Power::kSicknessResistance,
                                    Power::kLevitation,
                                    Power::kFlying,
                                    Power::kSustainAbility,
                                    Power::kProtectionFromShapeChangers,
                                    Power::kSlipperyFingers};

// The hero with nothing but the armour that can merge, which is cheap to replay.
World Stripped(const World& start) {
  World world = start;
  std::erase_if(world.hero.pack, [&](const Item& item) {
    return !item.GivesPowers() || DragonOf(*world.ruleset, item) == SpeciesId::kNone;
  });
  world.piles.assign(1, {});
  world.monsters.clear();
  world.monster_items.clear();
  world.contents.clear();
  world.hero.afflictions = {};
  world.hero.restraint = Restraint::kNone;
  RefreshPowers(world);
  return world;
}

World InControl(World world) {
  world.hero.powers.Add(Power::kControl);
  world.hero.powers.Remove(Power::kStunned);
  world.hero.powers.Remove(Power::kUnchanging);
  return world;
}

class Surveyor {
 public:
  Surveyor(const World& start, const FormQuestion& question, BudgetedEnumerator& enumerator)
      : start_(start),
        question_(question),
        ruleset_(*start.ruleset),
        enumerator_(enumerator),
        in_control_(InControl(Stripped(start))),
        as_able_(in_control_),
        naked_(in_control_) {
    as_able_.hero.powers = start.hero.powers;
    naked_.hero.pack.clear();
    RefreshPowers(naked_);
  }

  // Meaningless once the budget is spent.
  FormFacts Describe(SpeciesId id, const FormSurvey& natural) {
    FormFacts facts{id};
    replies_.answers = {{Answer::Kind::kSpecies, id}};
    const double with_control = Mean(in_control_, {}, [&](Play& play) {
      // That makes no form likelier, and spares working out whether a new self would live.
      play.hero.natural.hp = play.hero.natural.max_hp;
      Polymorph(play);
      return play.hero.form_species() == id;
    });
    if (with_control == 0) {
      facts.ban = WhyBanned(id);
      return facts;
    }
    const double attempt_succeeds =
        Mean(as_able_, {}, [](Play& play) { return Prompt(play).species != SpeciesId::kNone; });
    facts.hp = Mean(naked_, {Detail::kFormHitPoints}, [&](Play& play) {
      TakeForm(id, {}, play);
      return play.hero.body().max_hp;
    });
    facts.turns = Mean(naked_, {}, [&](Play& play) { return RollDuration(id, play); });
    AddShape(facts);
    AddLoad(facts, natural);
    AddUses(facts);
    facts.failure = std::max(0.0, 1 - attempt_succeeds * with_control * (1 - facts.ends_at_once));
    AddCures(facts);
    AddEggs(facts);
    if (start_.hero.Is(Nature::kDoppelganger)) AddCost(facts);
    return facts;
  }

 private:
  // Plays `rule` on a copy of `from` in every way, and tells what it returns and how likely that
  // is.
  void Enumerate(const World& from, Details details, absl::FunctionRef<double(Play&)> rule,
                 absl::FunctionRef<void(double, double)> tell) {
    constexpr int64_t kStepsPerReplay = 2;
    double value = 0;
    enumerator_.Want(details);
    enumerator_.Run(
        kStepsPerReplay +
            (std::ssize(from.hero.eaten) + std::ssize(from.hero.pack) + std::ssize(from.contents)) /
                32,
        [&](Dice& dice) {
          world_ = from;
          Play play(world_, dice);
          play.replies = &replies_;
          value = rule(play);
        },
        [&](double probability) { tell(value, probability); });
  }

  double Mean(const World& from, Details details, absl::FunctionRef<double(Play&)> rule) {
    double sum = 0;
    double mass = 0;
    Enumerate(from, details, rule, [&](double value, double probability) {
      sum += probability * value;
      mass += probability;
    });
    // The mass is 1 but for rounding, which this keeps out of what is certain.
    return mass > 0 ? sum / mass : 0;
  }

  Ban WhyBanned(SpeciesId id) const {
    const Species& species = ruleset_[id];
    if (species.Is(Trait::kUnique)) return Ban::kUnique;
    if (IsKin(start_, id)) return Ban::kOwnRace;
    if (species.Is(Trait::kPlaceholder)) return Ban::kPlaceholder;
    if (species.Is(Trait::kNoPolymorph)) return Ban::kNoPolymorph;
    if (start_.genocided.Has(id)) return Ban::kGenocided;
    return start_.hero.Is(Nature::kUndeadSlayer) && species.Is(Trait::kUndead) ? Ban::kUndeadSlayer
                                                                               : Ban::kDiverted;
  }

  void AddShape(FormFacts& facts) const {
    for (size_t i = 0; i < kArmorSlots; ++i) {
      const Item piece{.material = Material::kIron, .slot = static_cast<Slot>(i)};
      if (FateInForm(naked_, facts.species, piece) == Fate::kWorn)
        facts.armor_slots.push_back(piece.slot);
    }
    Note(Feature::kAllArmor, facts.armor_slots.size() == kArmorSlots, facts);
    facts.features |= FeaturesOfSpecies(facts.species, start_);
  }

  // The chance of each amount of damage from all that the new body touches. The touches are
  // independent, given hit points enough.
  std::vector<double> TouchDamage(World world) {
    std::vector<Item> hurting;
    std::ranges::copy_if(world.hero.pack, std::back_inserter(hurting),
                         [&](const Item& item) { return MayHurt(item, world); });
    std::stable_partition(hurting.begin(), hurting.end(),
                          [](const Item& item) { return item.slot == Slot::kWeapon; });
    std::vector<double> total = {1};
    for (const Item& item : hurting) {
      std::vector<double> sum;
      bool is_held = true;
      const auto touch = [&](Play& play) {
        is_held = Touch(item, play);
        return world.hero.form->hp - play.hero.form->hp;
      };
      Enumerate(world, {}, touch, [&](double value, double probability) {
        const auto damage = static_cast<size_t>(value);
        sum.resize(std::max(sum.size(), total.size() + damage));
        for (size_t i = 0; i < total.size(); ++i) sum[i + damage] += total[i] * probability;
      });
      total = std::move(sum);
      if (!is_held) world.hero.Find(item.id)->slot = Slot::kNone;
      RefreshPowers(world);
    }
    return total;
  }

  // `touching` is the hero in the form, with what doesn't fit already shed.
  void AddTouching(const World& touching, FormFacts& facts) {
    const std::vector<double> damage = TouchDamage(touching);
    if (damage.size() <= 1) return;
    for (size_t i = 0; i < damage.size(); ++i)
      facts.touch_damage += static_cast<double>(i) * damage[i];
    facts.ends_at_once =
        std::min(1.0, Mean(naked_, {Detail::kFormHitPoints}, [&](Play& play) {
                   TakeForm(facts.species, {}, play);
                   const auto fatal = std::min<ptrdiff_t>(play.hero.body().hp, std::ssize(damage));
                   return std::reduce(damage.begin() + fatal, damage.end());
                 }));
  }

  // Leaves `world_` as the whole hero in the form. Only damage is rolled, and the form has hit
  // points enough for that to decide nothing.
  void Embody(FormFacts& facts) {
    const SpeciesId id = facts.species;
    world_ = start_;
    enumerator_.Charge(std::ssize(start_.hero.pack) + std::ssize(start_.contents) +
                       std::ssize(start_.monsters) + std::ssize(start_.piles));
    for (Pile& pile : world_.piles) {
      enumerator_.Charge(std::ssize(pile.items));
      pile.items.clear();
    }
    Dice dice(0, 0);
    Play play(world_, dice);
    if (DragonOfArmor(world_) == id) {
      MergeWithDragonArmor(Cause::kPolymorph, play);
    }
    if (!world_.hero.form) world_.hero.form = BlankForm(world_, id);
    world_.hero.form->hp = world_.hero.form->max_hp = kLargestStat;
    RefreshPowers(world_);
    ShedEquipment(play);
    if (!world_.hero.dead) FitNewBody(play);
    const auto may_hurt = [&](const Item& item) { return MayHurt(item, world_); };
    if (ruleset_.hero.form.retouching != Retouching::kOnlyCorpses && !world_.hero.dead &&
        std::ranges::any_of(world_.hero.pack, may_hurt)) {
      World touching = world_;
      AddTouching(touching, facts);
      world_ = std::move(touching);
    }
    Retouch(play);
    TouchWieldedCorpse(play);
  }

  // An amulet versus stone only loses its blessing.
  bool HasSpentSaviour() {
    const Item* const amulet = WornSaviour(start_);
    if (amulet == nullptr) return false;
    const Item* const now = world_.hero.Find(amulet->id);
    return now != nullptr ? now->buc != amulet->buc
                          : FateOfEquipment(amulet->id, world_) == Fate::kDestroyed;
  }

  void AddLoad(FormFacts& facts, const FormSurvey& natural) {
    Embody(facts);
    for (size_t i = 0; i < start_.hero.pack.size(); ++i) {
      const Item& item = start_.hero.pack[i];
      if (!item.IsEquipped()) continue;
      const Fate fate = FateOfEquipment(item.id, world_);
      if (fate != Fate::kWorn) facts.shed.push_back({i, fate});
      if (item.IsWornArmor() && (fate == Fate::kWorn || fate == Fate::kMerged)) ++facts.armor_kept;
    }
    facts.unhorses = SteedOf(start_) && !SteedOf(world_);
    facts.petrifies_hero =
        world_.hero.dead || HasSpentSaviour() ||
        (world_.hero.Has(Affliction::kStoning) && !start_.hero.Has(Affliction::kStoning));
    facts.capacity = CarryingCapacity(world_);
    facts.encumbrance = EncumbranceOf(world_);
    Note(Feature::kKeepsArmor, facts.armor_kept == natural.armor_worn, facts);
    Note(Feature::kCarriesAsMuch, facts.capacity >= natural.natural_capacity, facts);
    Note(Feature::kUnencumbered, facts.encumbrance == Encumbrance::kUnencumbered, facts);
    facts.excess_weight = std::max<int64_t>(PackWeight(world_) - facts.capacity, 0);
  }

  // `world_` is the hero in the form.
  void AddUses(FormFacts& facts) {
    facts.armor_class = ArmorClass(world_);
    Note(Feature::kSees, !ruleset_[facts.species].Is(Trait::kNoEyes) || !IsBlind(world_), facts);
    if (world_.hero.dead) return;
    facts.melee = RateMelee(world_, question_.foe, enumerator_);
    if (!question_.meal.empty()) facts.meal = OddsOfMeal(world_, question_.meal, enumerator_);
  }

  void AddCures(FormFacts& facts) {
    const auto cures = [&](Affliction affliction) {
      return Mean(naked_, {}, [&](Play& play) {
               play.hero.afflictions[Index(affliction)] = 1;
               TakeForm(facts.species, {}, play);
               return !play.hero.Has(affliction);
             }) == 1;
    };
    Note(Feature::kCuresStoning, cures(Affliction::kStoning), facts);
    Note(Feature::kCuresSliming, cures(Affliction::kSliming), facts);
    Note(Feature::kCuresSickness, cures(Affliction::kIllness), facts);
    const double freed = Mean(naked_, {}, [&](Play& play) {
      std::vector<Item>& floor = play.world.underfoot().items;
      floor.push_back({.chained = true});
      TakeForm(facts.species, {}, play);
      Apply(ShedBall{}, play);
      return !floor.front().chained;
    });
    Note(Feature::kShedsBall, freed == 1, facts);
  }

  void AddEggs(FormFacts& facts) {
    const double laid = Mean(naked_, {}, [&](Play& play) {
      play.hero.natural.gender = Gender::kFemale;
      play.hero.nutrition = kLargestStat;
      TakeForm(facts.species, {}, play);
      Apply(LayEgg{.under_water = true}, play);
      return !play.world.underfoot().items.empty();
    });
    Note(Feature::kEggs, laid > 0, facts);
  }

  void AddCost(FormFacts& facts) {
    // A mage is first offered its dragon.
    const Youpoly command{{replies_.answers}, /*decline_dragon=*/true};
    const auto paid = [&](int energy, int Hero::*purse) {
      std::optional<int> amount;
      Mean(in_control_, {}, [&](Play& play) {
        play.hero.energy = energy;
        const int before = play.hero.*purse;
        Apply(command, play);
        if (play.hero.form_species() == facts.species) amount = before - play.hero.*purse;
        return 0;
      });
      return amount;
    };
    facts.cost = paid(kLargestStat, &Hero::energy);
    facts.cost_in_nutrition = paid(start_.hero.energy, &Hero::nutrition);
  }

  static void Note(Feature feature, bool has, FormFacts& facts) {
    if (has) facts.features.Add(feature);
  }

  const World& start_;
  const FormQuestion& question_;
  const Ruleset& ruleset_;
  BudgetedEnumerator& enumerator_;
  World in_control_;
  World as_able_;  // As stripped, but with the powers that the hero really has.
  World naked_;
  World world_;
  Replies replies_;
};

}  // namespace

World PlainStart(const Scenario& scenario) {
  World world = scenario.start;
  std::vector<ObjectId> taken;  // By other looks.
  for (const UnknownType& unknown : scenario.unknowns.types) {
    const std::vector<Item>& candidates = unknown.stacks[0].candidates;
    const auto plain = std::ranges::find_if(candidates, [&](const Item& item) {
      return !PowersOf(*world.ruleset, item).HasAny(kBearingOnForms) &&
             (!unknown.shuffle || std::ranges::count(taken, item.type) == 0);
    });
    if (plain == candidates.end()) continue;
    taken.push_back(plain->type);
    for (const UnknownType::Stack& stack : unknown.stacks) {
      if (stack.place.list != Place::List::kPack) continue;
      world.hero.pack[stack.place.index] = stack.candidates[plain - candidates.begin()];
    }
  }
  world.hero.form.reset();
  for (Item& item : world.hero.pack) item.merged = false;
  RefreshPowers(world);
  Dice unused(0, 0);
  Play play(world, unused);
  Settle(play);
  return world;
}

absl::StatusOr<FormSurvey> SurveyForms(const World& start, const FormQuestion& question,
                                       const StepBudget& budget) {
  FormSurvey survey{CarryingCapacity(start),
                    static_cast<int>(std::ranges::count_if(start.hero.pack, &Item::IsWornArmor)),
                    ArmorClass(start)};
  BudgetedEnumerator enumerator({}, budget.steps, budget.interrupt);
  survey.natural_melee = RateMelee(start, question.foe, enumerator);
  if (!question.meal.empty()) survey.natural_meal = OddsOfMeal(start, question.meal, enumerator);
  Surveyor surveyor(start, question, enumerator);
  for (const SpeciesId id : question.species) {
    survey.forms.push_back(surveyor.Describe(id, survey));
    if (enumerator.is_spent()) return budget.Failure("a list of forms");
  }
  return survey;
}

}  // namespace polyrules
