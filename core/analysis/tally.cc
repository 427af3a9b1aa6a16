#include "core/analysis/tally.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <variant>

#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/polymorph.h"
#include "core/rules/hero/prompt.h"
#include "core/rules/hero/speed.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

using Value = int64_t;
using enum ValueKind;

template <typename Enum>
Value Code(Enum value) {
  return static_cast<Value>(value);
}

Value IfAny(SpeciesId species) { return species == SpeciesId::kNone ? kNoValue : Code(species); }

// A werecreature's two variants are tallied under their one name.
Value Named(const Ruleset& ruleset, SpeciesId species) {
  return ruleset[species].Is(Trait::kHumanVariant) ? Code(ruleset[species].other_variant)
                                                   : IfAny(species);
}

Value IfPositive(int number) { return number > 0 ? number : kNoValue; }

bool ShowsCharges(const ObjectType& type) {
  return type.Is(Tag::kCharged) && !type.Is(ObjectClass::kSpellbook);
}

const Item* Find(std::span<const Item> items, ItemId id) {
  const auto found = std::ranges::find(items, id, &Item::id);
  return found == items.end() ? nullptr : &*found;
}

// What became of the item that began in a slot.
Value FateOf(Slot slot, std::span<const Item> before, std::span<const Item> after,
             const World& world) {
  const auto began = std::ranges::find_if(
      before, [&](const Item& item) { return item.slot == slot && item.holder == 0; });
  if (began == before.end()) return kNoValue;
  if (const Item* const item = Find(after, began->id)) {
    if (item->dropped) return Code(Fate::kDropped);
    if (item->merged) return Code(Fate::kMerged);
    return Code(item->IsEquipped() ? Fate::kWorn : Fate::kCarried);
  }
  const bool on_floor = std::ranges::any_of(
      world.piles, [&](const Pile& pile) { return Find(pile.items, began->id) != nullptr; });
  return Code(on_floor ? Fate::kDropped : Fate::kDestroyed);
}

class Registry {
 public:
  Registry() {
    AddPiles();
    AddStacks();
    About(Subject::kHero, [this] {
      AddHero();
      AddHeroBody();
      AddHeroGains();
    });
    About(Subject::kMonster, [this] { AddMonster(); });
    AddSlots();
    Once("polymorph_trap", "Whether the scenario's trap is still there; none if it declares none",
         kTruth, [](const Outcome& end) {
           return end.world.trap == TrapState::kUndeclared
                      ? kNoValue
                      : Code(end.world.trap == TrapState::kSet);
         });
    AddDetails();
  }

  std::span<const Tally> tallies() const { return tallies_; }

 private:
  template <typename Add>
  void About(Subject subject, Add add) {
    const size_t first = tallies_.size();
    add();
    for (Tally& tally : std::span(tallies_).subspan(first)) tally.subject = subject;
  }

  template <typename Summed>
  void Sum(const char* name, const char* description, Fact fact, Summed summed) {
    const auto sum_stacks = [](const Ruleset& ruleset, std::span<const Item> items) {
      Value sum = 0;
      for (const Item& item : items) sum += Summed()(ruleset, item);
      return sum;
    };
    tallies_.push_back({.name = name,
                        .description = description,
                        .fact = fact,
                        .summed = summed,
                        .sum_stacks = sum_stacks});
  }
  template <typename OfStack>
  void Each(const char* name, const char* description, ValueKind kind, Fact fact,
            OfStack of_stack) {
    const auto count_stacks = [](const Ruleset& ruleset, std::span<const Item> items,
                                 Histogram& histogram) {
      for (const Item& item : items) {
        if (const Value value = OfStack()(ruleset, item); value != kNoValue) histogram.Add(value);
      }
    };
    tallies_.push_back({.name = name,
                        .description = description,
                        .kind = kind,
                        .fact = fact,
                        .of_stack = of_stack,
                        .count_stacks = count_stacks});
  }
  template <typename Read>
  void Once(std::string name, std::string description, ValueKind kind, Read read,
            Fact fact = Fact::kOther) {
    tallies_.push_back({std::move(name), std::move(description), kind, fact, read});
  }
  // Of a dead hero everything is none.
  template <typename Read>
  void OfHero(const std::string& name, std::string description, ValueKind kind, Read read) {
    Once("hero." + name, std::move(description), kind, [read](const Outcome& end) -> Value {
      return end.world.hero.dead ? kNoValue : read(end.world.hero, end);
    });
  }
  template <typename Read>
  void OfMonster(const std::string& name, std::string description, ValueKind kind, Read read) {
    Once("monster." + name, std::move(description), kind, [read](const Outcome& end) -> Value {
      const std::vector<Monster>& monsters = end.world.monsters;
      return monsters.empty() || !monsters[0].IsAlive() ? kNoValue : read(monsters[0], end);
    });
  }

  void AddPiles() {
    Sum("stacks", "Stacks left in the piles, or after a dip among those carried", Fact::kOfKind,
        [](const Ruleset&, const Item&) -> Value { return 1; });
    Sum("units", "Units in those stacks", Fact::kOfUnits,
        [](const Ruleset&, const Item& item) -> Value { return item.quantity; });
    Sum("magical_stacks", "Those stacks that are magical", Fact::kOfKind,
        [](const Ruleset& ruleset, const Item& item) {
          return Code(ruleset.TraitsOf(item.type).Is(Tag::kMagical));
        });
    Once(
        "golem", "The first monster that rose from a pile", kSpecies,
        [](const Outcome& end) { return GolemValue(*end.world.ruleset, end.risen.first); },
        Fact::kGolem);
    Once(
        "golems", "How many monsters rose from piles", kNumber,
        [](const Outcome& end) { return end.risen.count; }, Fact::kGolems);
  }

  void AddStacks() {
    Each("items.name", "The type of each stack", kObject, Fact::kOfKind,
         [](const Ruleset&, const Item& item) { return Code(item.type); });
    Each("items.quantity", "The units in each stack", kNumber, Fact::kOfUnits,
         [](const Ruleset&, const Item& item) { return Code(item.quantity); });
    Each("items.buc", "The blessing of each stack", kBuc, Fact::kOfKind,
         [](const Ruleset&, const Item& item) { return Code(item.buc); });
    Each("items.material", "The material of each stack", kMaterial, Fact::kOfKind,
         [](const Ruleset&, const Item& item) { return Code(item.material); });
    Each("items.enchantment", "Of weapons, armour, rings and weapon-tools", kNumber, Fact::kOfKind,
         [](const Ruleset& ruleset, const Item& item) {
           const ObjectType& type = ruleset[item.type];
           return type.Is(Tag::kEnchantable) || type.Is(ObjectClass::kRing)
                      ? Value{item.enchantment}
                      : kNoValue;
         });
    Each("items.charges", "Of wands and of tools that have charges", kNumber, Fact::kOfKind,
         [](const Ruleset& ruleset, const Item& item) {
           return ShowsCharges(ruleset[item.type]) ? item.charges : kNoValue;
         });
    Each("items.recharged", "Times that those have been recharged", kNumber, Fact::kOfKind,
         [](const Ruleset& ruleset, const Item& item) {
           return ShowsCharges(ruleset[item.type]) ? item.recharged : kNoValue;
         });
    Each("items.times_read", "Of spellbooks", kNumber, Fact::kOfKind,
         [](const Ruleset& ruleset, const Item& item) {
           return ruleset[item.type].Is(ObjectClass::kSpellbook) ? item.times_read : kNoValue;
         });
    Each("items.species", "Of corpses, eggs, figurines, statues and tins; none if generic",
         kSpecies, Fact::kOfKind, [](const Ruleset& ruleset, const Item& item) {
           if (!ruleset[item.type].Is(Tag::kHasSpecies)) return kNoValue;
           return item.species == SpeciesId::kNone ? Code(item.species)
                                                   : Named(ruleset, item.species);
         });
    Each("items.turns_left", "Of hazy items", kNumber, Fact::kOther,
         [](const Ruleset&, const Item& item) {
           return item.IsHazy() ? item.turns_left : kNoValue;
         });
  }

  void AddHero() {
    Once("hero.alive", "Whether the hero lives", kTruth,
         [](const Outcome& end) { return Code(!end.world.hero.dead); });
    const auto number = [&](const char* name, const char* description, int Hero::*field) {
      OfHero(name, description, kNumber,
             [field](const Hero& hero, const Outcome&) { return hero.*field; });
    };
    number("level", "Experience level", &Hero::level);
    number("peak_level", "The level up to which lost ones can be restored", &Hero::peak_level);
    number("energy", "Energy", &Hero::energy);
    number("max_energy", "Maximum energy", &Hero::max_energy);
    number("nutrition", "Nutrition", &Hero::nutrition);
    number("alignment_record", "Alignment record", &Hero::alignment_record);
    number("luck", "Luck, before luck items", &Hero::luck);
    OfHero("stoning", "Turns until the hero is stone", kNumber,
           [](const Hero& hero, const Outcome&) {
             return IfPositive(hero.TurnsLeft(Affliction::kStoning));
           });
    OfHero("sliming", "Turns until the hero is slime", kNumber,
           [](const Hero& hero, const Outcome&) {
             return IfPositive(hero.TurnsLeft(Affliction::kSliming));
           });
    OfHero("sick", "Whether the hero is ill or has food poisoning", kTruth,
           [](const Hero& hero, const Outcome&) { return hero.IsSick(); });
    OfHero("prompt",
           "How a polymorph would ask for a form: become, or attempt; none if it wouldn't",
           kWording, [](const Hero& hero, const Outcome& end) {
             return IsAskedForForm(end.world) ? Code(WordingOfPrompt(hero)) : kNoValue;
           });
    OfHero("polyselfless", "Whether that conduct is kept", kTruth,
           [](const Hero&, const Outcome& end) { return end.world.polyselfless; });
    OfHero("polypileless", "Whether that conduct is kept", kTruth,
           [](const Hero&, const Outcome& end) { return end.world.polypileless; });
  }

  void AddHeroBody() {
    OfHero("form", "The hero's form, or natural", kForm, [](const Hero& hero, const Outcome& end) {
      return hero.form ? Named(*end.world.ruleset, hero.form->species) : Code(SpeciesId::kNone);
    });
    const auto of_form = [&](const char* name, const char* description, int Form::*field) {
      OfHero(name, description, kNumber, [field](const Hero& hero, const Outcome&) {
        return hero.form ? (*hero.form).*field : kNoValue;
      });
    };
    of_form("form_hp", "The form's hit points", &Form::hp);
    of_form("form_max_hp", "The form's maximum hit points", &Form::max_hp);
    of_form("turns_left", "Turns until the form times out", &Form::turns_left);
    OfHero("hp", "The natural body's hit points", kNumber,
           [](const Hero& hero, const Outcome&) { return hero.natural.hp; });
    OfHero("max_hp", "The natural body's maximum hit points", kNumber,
           [](const Hero& hero, const Outcome&) { return hero.natural.max_hp; });
    OfHero("gender", "The present body's gender", kGender,
           [](const Hero& hero, const Outcome&) { return Code(hero.body().gender); });
    OfHero("natural_gender", "The natural body's gender", kGender,
           [](const Hero& hero, const Outcome&) { return Code(hero.natural.gender); });
    for (size_t i = 0; i < kAttributeNames.size(); ++i) {
      OfHero(std::string(kAttributeNames[i]), "That attribute of the present body, without items",
             i == Index(Attribute::kStr) ? kStrength : kNumber,
             [i](const Hero& hero, const Outcome&) { return hero.body().attributes.values[i]; });
    }
    OfHero("armor_class", "The present body's armour class", kNumber,
           [](const Hero&, const Outcome& end) { return ArmorClass(end.world); });
    OfHero("blind", "Whether the hero can't see", kTruth,
           [](const Hero&, const Outcome& end) { return IsBlind(end.world); });
    OfHero("speed", "The hero's mean moves in 12 turns, rounded down", kNumber,
           [](const Hero&, const Outcome& end) {
             return std::lround(96 * MovesPerTurn(end.world)) / 8;
           });
    OfHero("twoweapon", "Whether the hero is fighting with two weapons", kTruth,
           [](const Hero& hero, const Outcome&) { return hero.twoweapon; });
    OfHero("riding", "Whether the hero is on a steed", kTruth,
           [](const Hero&, const Outcome& end) { return SteedOf(end.world).has_value(); });
    OfHero("carry_capacity", "Carrying capacity", kNumber,
           [](const Hero&, const Outcome& end) { return CarryingCapacity(end.world); });
    OfHero("encumbrance", "How the pack weighs on the hero", kEncumbrance,
           [](const Hero&, const Outcome& end) { return Code(EncumbranceOf(end.world)); });
  }

  void AddHeroGains() {
    for (size_t i = 0; i < kIntrinsicCount; ++i) {
      OfHero("intrinsic." + std::string(kIntrinsicNames[i]),
             "Whether the hero has it for good, other than by role or race", kTruth,
             [power = static_cast<Power>(i)](const Hero& hero, const Outcome&) {
               return hero.intrinsics.Has(power);
             });
    }
    for (size_t i = 0; i < kExercised.size(); ++i) {
      OfHero("exercise." + std::string(kAttributeNames[Index(kExercised[i])]),
             "That attribute's counter of exercise", kNumber,
             [i](const Hero& hero, const Outcome&) { return hero.exercise[i]; });
      tallies_.back().details = {Detail::kExercise, Detail::kRingEnchantment};
    }
  }

  void AddMonster() {
    Once("monster.alive", "Whether the first monster lives", kTruth, [](const Outcome& end) {
      return end.world.monsters.empty() ? kNoValue : Code(end.world.monsters[0].IsAlive());
    });
    OfMonster("form", "Its species now", kSpecies, [](const Monster& monster, const Outcome& end) {
      return Named(*end.world.ruleset, monster.species);
    });
    OfMonster("level", "Its level", kNumber,
              [](const Monster& monster, const Outcome&) { return monster.level; });
    OfMonster("hp", "Its hit points", kNumber,
              [](const Monster& monster, const Outcome&) { return monster.hp; });
    OfMonster("max_hp", "Its maximum hit points", kNumber,
              [](const Monster& monster, const Outcome&) { return monster.max_hp; });
    OfMonster("gender", "Its gender", kGender, [](const Monster& monster, const Outcome& end) {
      return Code((*end.world.ruleset)[monster.species].Is(Trait::kNeuter) ? Gender::kNeuter
                                                                           : monster.sex);
    });
    OfMonster("tame", "Whether it is a pet", kTruth,
              [](const Monster& monster, const Outcome&) { return monster.IsTame(); });
    OfMonster("held", "Whether the hero's form has hold of it", kTruth,
              [](const Monster& monster, const Outcome&) { return monster.held; });
    OfMonster(
        "turns_left", "Turns until it reverts; none if its form is permanent", kNumber,
        [](const Monster& monster, const Outcome&) { return IfPositive(monster.turns_left); });
  }

  void AddSlots() {
    constexpr const char* kDescription = "What became of the item that began in that slot";
    for (size_t i = 0; i < kSlotNames.size(); ++i) {
      const auto slot = static_cast<Slot>(i);
      const std::string name = "slot." + std::string(kSlotNames[i]);
      if (slot == Slot::kRing) continue;
      if (slot != Slot::kSaddle) {
        OfHero(name, kDescription, kFate, [slot](const Hero& hero, const Outcome& end) {
          return FateOf(slot, end.start.hero.pack, hero.pack, end.world);
        });
        // Nothing that the hero has on falls in a zap, so these are the hero's alone.
        tallies_.back().subject = Subject::kHero;
      }
      if (slot == Slot::kOffhand) continue;
      OfMonster(name, kDescription, kFate, [slot](const Monster&, const Outcome& end) {
        return FateOf(slot, end.start.monster_items, end.world.monster_items, end.world);
      });
    }
  }

  // The details that each tally reads. See core/analysis/odds/details.cc for those of actions.
  void AddDetails() {
    using enum Detail;
    const std::map<std::string_view, Details> read = {
        {"items.enchantment", {kRingEnchantment}},
        {"items.charges", {kCharges}},
        {"items.recharged", {kRecharged}},
        {"items.times_read", {kTimesRead}},
        {"items.species", {kItemSpecies}},
        {"items.turns_left", {kHaze, kHazeTurns}},
        {"hero.energy", {kNewEnergy}},
        {"hero.max_energy", {kNewEnergy}},
        {"hero.nutrition", {kNewNutrition}},
        {"hero.form_hp", {kFormHitPoints}},
        {"hero.form_max_hp", {kFormHitPoints}},
        {"hero.turns_left", {kFormTurns}},
        {"hero.hp", {kNewHitPoints}},
        {"hero.max_hp", {kNewHitPoints}},
        {"hero.gender", {kGender}},
        {"hero.str", {kNewStrength}},
        {"hero.dex", {kNewDexterity}},
        {"hero.cha", {kNewCharisma}},
        {"hero.armor_class", {kNewDexterity, kRingEnchantment}},
        {"hero.carry_capacity", {kNewStrength, kRingEnchantment}},
        {"hero.encumbrance", {kNewStrength, kRingEnchantment, kItemSpecies}},
        {"hero.speed", {kNewStrength, kRingEnchantment, kItemSpecies}},
        {"monster.hp", {kMonsterHitPoints}},
        {"monster.max_hp", {kMonsterHitPoints}},
        {"monster.gender", {kMonsterSex}},
        {"monster.turns_left", {kMonsterTimer}}};
    for (Tally& tally : tallies_) {
      if (read.contains(tally.name)) tally.details = read.at(tally.name);
      if (!tally.of_trial) tally.details = tally.details.With(kDroppedGlass);
    }
  }

  std::vector<Tally> tallies_;
};

template <typename... Kinds>
bool HasAny(const Scenario& scenario) {
  return std::ranges::any_of(scenario.actions, IsAny<Kinds...>);
}

}  // namespace

CountedStacks::CountedStacks(const Scenario& scenario) {
  for (const Item& item : scenario.start.hero.pack) {
    if (item.slot != Slot::kNone) but_for.push_back(item.id);
  }
  for (const Action& action : scenario.actions) {
    if (const Dip* const dip = std::get_if<Dip>(&action)) {
      in_pack = true;
      std::erase(but_for, dip->item);
    }
  }
}

int64_t ValueOfTrial(const Tally& tally, const Outcome& end) {
  if (tally.summed == nullptr) return tally.of_trial(end);
  int64_t sum = 0;
  ForEachCountedRun(end, [&](std::span<const Item> items) {
    sum += tally.sum_stacks(*end.world.ruleset, items);
  });
  return sum;
}

int64_t GolemValue(const Ruleset& ruleset, SpeciesId first_risen) {
  return Named(ruleset, first_risen);
}

std::span<const Tally> AllTallies() {
  static const Registry* const registry = new Registry;
  return registry->tallies();
}

const Tally* FindTally(std::string_view name) {
  const auto found = std::ranges::find(AllTallies(), Fold(name), &Tally::name);
  return found == AllTallies().end() ? nullptr : &*found;
}

std::vector<const Tally*> DefaultTallies(const Scenario& scenario) {
  std::vector<const Tally*> tallies;
  const auto add = [&](std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) tallies.push_back(FindTally(name));
  };
  const bool has_monster = !scenario.start.monsters.empty();
  if (HasAny<ZapPiles, Dip>(scenario)) add({"items.name", "stacks", "magical_stacks"});
  if (HasAny<ZapPiles>(scenario)) add({"golem"});
  if (has_monster || HasAny<PolymorphMonster>(scenario)) add({"monster.alive", "monster.form"});
  if (HasAny<Strike>(scenario)) add({"monster.hp"});
  if (tallies.empty() ||
      HasAny<PolymorphSelf, Youpoly, HurtHero, KillHero, Pray, Eat, Strike, BreakWand>(scenario)) {
    add({"hero.alive", "hero.form", "hero.level"});
  }
  if (HasAny<Drop>(scenario)) add({"hero.encumbrance"});
  if (SteedOf(scenario.start)) add({"hero.riding"});
  return tallies;
}

}  // namespace polyrules
