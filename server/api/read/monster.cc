#include "server/api/read/monster.h"

#include "core/rules/monster/belongings.h"
#include "core/rules/monster/steed.h"
#include "server/api/read/item.h"

namespace polyrules::api {
namespace {

constexpr int kDefaultHp = 40;
constexpr int kDomesticTameness = 10;
constexpr int kWildTameness = 5;
constexpr int kMostTameness = 20;
constexpr int kMostLevel = 255;
// A revived shapeshifter's timer has the turn counter added.
constexpr int kLongestTimer = kLargestStat + 2000;

void ReadSpecies(const v1::Monster& message, const Path& at, Reader& reader, Monster& monster) {
  const Ruleset& ruleset = reader.ruleset();
  monster.species = reader.SpeciesNamed(message.species(), at("species"));
  monster.original_species =
      reader.SpeciesOr(message.original_species(), at("original_species"), monster.species);
  if (message.has_true_species()) {
    monster.true_species = reader.SpeciesOr(message.true_species(), at("true_species"));
    reader.Require(!monster.IsShifter() || ruleset[monster.true_species].Is(Trait::kShapeshifter),
                   at("true_species"), "\"%s\" is not a shapeshifter",
                   ruleset[monster.true_species].unique_name);
  } else if (ruleset[monster.species].Is(Trait::kShapeshifter) &&
             !reader.world.hero.Has(Power::kProtectionFromShapeChangers)) {
    monster.true_species = monster.species;
  }
  // Play can leave one alive, as when a shifter fails to change. An end state names the original.
  reader.Require(!monster.IsAlive() || !reader.world.genocided.Has(monster.species) ||
                     !IsBlank(message.original_species()),
                 at("species"), "\"%s\" is genocided", ruleset[monster.species].unique_name);
}

void ReadBody(const v1::Monster& message, const Path& at, Reader& reader, Monster& monster) {
  const Species& species = reader.ruleset()[monster.species];
  monster.level = reader.Within(message.has_level() ? message.level() : species.level, 0,
                                kMostLevel, at("level"));
  monster.max_hp = reader.Within(message.has_max_hp() ? message.max_hp() : kDefaultHp, 1,
                                 kLargestStat, at("max_hp"));
  if (monster.IsAlive()) {
    monster.hp =
        reader.Within(message.has_hp() ? message.hp() : monster.max_hp, 1, kLargestStat, at("hp"));
    reader.Require(monster.hp <= monster.max_hp, at("hp"), "%d is above the maximum, %d",
                   monster.hp, monster.max_hp);
  } else {
    reader.Require(message.hp() == 0, at("hp"), "a monster that isn't alive has none");
  }

  const Gender usual = FixedGender(species, Gender::kMale);
  monster.sex = reader.Enum(message.gender(), at("gender"), usual);
  if (monster.sex == Gender::kNeuter) {
    reader.Require(species.Is(Trait::kNeuter), at("gender"), "\"%s\" is not neuter",
                   species.unique_name);
    monster.sex = usual;
  }
  reader.CheckGender(monster.species, monster.sex, at("gender"));
}

void ReadAttitude(const v1::Monster& message, const Path& at, Reader& reader, Monster& monster) {
  const Species& original = reader.ruleset()[monster.original_species];
  if (message.tame()) {
    const int usual = original.Is(Trait::kDomestic) ? kDomesticTameness : kWildTameness;
    monster.tameness = reader.Within(message.has_tameness() ? message.tameness() : usual, 1,
                                     kMostTameness, at("tameness"));
  } else {
    reader.Require(message.tameness() == 0, at("tameness"), "the monster is not tame");
  }
  monster.peaceful = message.peaceful() || message.tame();
  monster.worth = message.has_worth()
                      ? reader.Within(message.worth(), -kLargestStat, kLargestStat, at("worth"))
                      : Worth(original, monster.peaceful, PresentAlignment(reader.world));
  monster.worth_awaits_helm = !message.has_worth() && AwaitsHelmAlignment(reader.world);
  monster.slain_by_hero = message.slain_by_hero();
  monster.knows_trap = message.knows_trap();
  monster.ridden = message.ridden();
  monster.held = message.held();
}

void ReadTimers(const v1::Monster& message, const Path& at, Reader& reader, Monster& monster) {
  const MonsterRules& rules = reader.ruleset().monsters;
  reader.OnlyIfGameHas(message.turns_left() != 0, rules.changes_are_temporary, at("turns_left"),
                       "timers on monsters' forms");
  monster.turns_left = reader.Within(message.turns_left(), 0, kLongestTimer, at("turns_left"));
  reader.Require(monster.IsAlive() || monster.turns_left == 0, at("turns_left"),
                 "a monster that isn't alive has none");
  reader.OnlyIfGameHas(message.shift_pause() != 0, rules.shifters_pause, at("shift_pause"),
                       "pause after shapeshifting");
  monster.shift_pause = reader.Within(message.shift_pause(), 0, kLargestStat, at("shift_pause"));
  monster.busy_turns = reader.Within(message.busy_turns(), 0, kLargestStat, at("busy_turns"));
}

void ReadBelongings(const v1::Monster& message, const Path& at, Reader& reader) {
  std::vector<Item>& items = reader.world.monster_items;
  const size_t first = items.size();
  ReadItems(message.worn(), at, "worn", Location::kOnMonster, reader, items);
  const bool has_saddle =
      std::ranges::count(std::span(items).subspan(first), Slot::kSaddle, &Item::slot) > 0;
  if (message.ridden() && !has_saddle && !reader.world.hero.dead) {
    items.push_back(reader.world.NewItem(reader.ruleset().known_objects.saddle));
    items.back().slot = Slot::kSaddle;
  }
  if (message.has_wielded())
    ReadWielded(message.wielded(), at("wielded"), Location::kHand, reader, items);
  ReadItems(message.carried(), at, "carried", Location::kWithMonster, reader, items);
  const size_t first_dropped = items.size();
  reader.Require(message.dropped().empty() || !message.has_distance(), at("dropped"),
                 "on the line, what a monster has dropped lies in the pile at its distance");
  ReadItems(message.dropped(), at, "dropped", Location::kWithMonster, reader, items);
  for (size_t i = first; i < items.size(); ++i) {
    items[i].holder = reader.world.monsters.size();
    items[i].dropped = i >= first_dropped;
  }
}

// Death can come halfway through a steed's change, and leaves things as they were just then.
void CheckContact(const Monster& monster, const Path& at, Reader& reader) {
  const Ruleset& ruleset = reader.ruleset();
  World& world = reader.world;
  if (world.hero.dead) return;
  const Species& species = ruleset[monster.species];
  const Species& form = ruleset[world.hero.form ? world.hero.form->species : world.polyinit];
  if (monster.ridden) {
    const Path ridden_at = at("ridden");
    reader.Require(monster.IsAlive() && monster.IsTame(), ridden_at,
                   "a steed must be alive and tame");
    reader.Require(species.Is(Trait::kCanBeRidden), ridden_at, "\"%s\" can't be ridden",
                   species.unique_name);
    reader.Require(form.name.empty() || form.Is(Trait::kCanRide), ridden_at,
                   "the form \"%s\" can't ride", form.unique_name);
    reader.Require(monster.distance == 0, at("distance"), "a steed is on the hero's own square");
    reader.Require(!SteedOf(world), ridden_at, "the hero is riding another monster");
  }
  reader.Require(species.Is(Trait::kCanBeRidden) ||
                     WornBy(world.monsters.size(), Slot::kSaddle, world) == nullptr,
                 at("worn"), "\"%s\" can't wear a saddle", species.unique_name);
  if (!monster.held) return;
  reader.Require(monster.IsAlive() && CanHold(ruleset[world.hero.form_species()]), at("held"),
                 "it takes a living monster, and a form that hugs, wraps or sticks");
  reader.Require(std::ranges::none_of(world.monsters, &Monster::held), at("held"),
                 "the hero is holding another monster");
}

}  // namespace

void ReadMonster(const v1::Monster& message, const Path& at, Reader& reader) {
  reader.NoUnknownFields(message, at);
  Monster monster;
  monster.condition = reader.Enum<Condition>(message.condition(), at("condition"));
  if (message.has_distance()) {
    monster.distance = reader.Within(message.distance(), 1, kFarthest, at("distance"));
  }
  ReadSpecies(message, at, reader, monster);
  ReadBody(message, at, reader, monster);
  ReadAttitude(message, at, reader, monster);
  ReadTimers(message, at, reader, monster);
  ReadBelongings(message, at, reader);
  CheckContact(monster, at, reader);
  reader.world.monsters.push_back(monster);
}

}  // namespace polyrules::api
