#include "core/analysis/advice/pet_chain.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/analysis/advice/pet_gear.h"
#include "core/analysis/odds/distribution.h"
#include "core/rules/apply.h"
#include "core/rules/body.h"
#include "core/rules/monster/belongings.h"
#include "core/rules/monster/sources.h"

namespace polyrules {
namespace {

bool BearsOnPolymorph(const Ruleset& ruleset, Item item) {
  if (item.dropped) return false;
  if (MayPutOn(ruleset, item)) item.slot = ruleset[item.type].slot;
  if (item.type == ruleset.known_objects.candelabrum ||
      PowersForMonster(ruleset, item).Has(Power::kMagicResistance))
    return true;
  return item.GivesPowers() &&
         (item.slot == Slot::kAmulet || DragonOf(ruleset, item) != SpeciesId::kNone ||
          TurnsTraps(ruleset, &item));
}

// Whether armour that the chain leaves out could displace gear, or keep the pet too busy to put
// that on.
bool HasRivalArmor(const World& world, std::span<const size_t> gear) {
  const Ruleset& ruleset = *world.ruleset;
  for (size_t i = 0; i < world.monster_items.size(); ++i) {
    const Item& item = world.monster_items[i];
    if (item.holder == 0 && MayPutOn(ruleset, item) && !BearsOnPolymorph(ruleset, item) &&
        std::ranges::count(gear, i) == 0)
      return true;
  }
  return false;
}

// Whether the pet might swap it for another piece, which a curse would prevent.
bool HasSpareFor(const Item& item, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  return item.holder == 0 && std::ranges::any_of(world.monster_items, [&](const Item& spare) {
           return spare.holder == 0 && spare.id != item.id && MayPutOn(ruleset, spare) &&
                  ruleset[spare.type].slot == ruleset[item.type].slot;
         });
}

}  // namespace

bool PetChain::Follows(const Item& item) const {
  return item.holder == 0 && !item.dropped &&
         (std::ranges::count(gear_, item.id) > 0 || BearsOnPolymorph(*ruleset_, item));
}

// The hero's powers, the pet and the belongings that matter, which are cheap to replay.
World PetChain::AloneWithPet(const World& start) const {
  World world = start;
  std::erase_if(world.hero.pack, [](const Item& item) { return !item.GivesPowers(); });
  world.hero.eaten.clear();
  world.piles.assign(1, {});
  world.contents.clear();
  world.monsters.resize(1);
  world.monsters[0].distance = 0;
  world.monsters[0].ridden = world.monsters[0].held = false;
  std::erase_if(world.monster_items, [&](const Item& item) { return !Follows(item); });
  return world;
}

PetChain::Key PetChain::KeyOf(const Monster& pet, std::span<const Item> belongings) const {
  std::vector<std::tuple<ItemId, ObjectId, Slot>> held;
  for (const Item& item : belongings) {
    if (!Follows(item)) continue;
    // Unidentified gear should find its state, whatever it turns out to be.
    held.emplace_back(item.id, BearsOnPolymorph(*ruleset_, item) ? item.type : ObjectId::kNone,
                      item.slot);
  }
  return {pet.species,        pet.true_species,   pet.level,
          pet.turns_left > 0, pet.busy_turns > 0, std::move(held)};
}

uint32_t PetChain::Add(const World& world) {
  const Monster& pet = world.monsters[0];
  if (!IsStillPet(pet)) return kLost;
  const auto [entry, is_new] = by_key_.try_emplace(KeyOf(pet, world.monster_items), states_.size());
  if (is_new) {
    by_species_.try_emplace(pet.species, entry->second);
    states_.push_back({.pet = pet,
                       .belongings = world.monster_items,
                       .losses = std::vector<GearLoss>(gear_.size()),
                       .trap = world.trap});
    std::erase_if(states_.back().belongings, [](const Item& item) { return item.dropped; });
  }
  return entry->second;
}

void PetChain::CountLosses(const World& world, double probability, State& from) const {
  for (size_t i = 0; i < gear_.size(); ++i) {
    if (std::ranges::count(from.belongings, gear_[i], &Item::id) == 0) continue;
    const Fate fate = FateOfGear(gear_[i], world);
    if (fate == Fate::kDestroyed) from.losses[i].destroyed += probability;
    if (fate == Fate::kDropped) from.losses[i].dropped += probability;
  }
}

absl::StatusOr<PetChain> PetChain::Explore(const World& start, Source source,
                                           const StepBudget& budget, Approach approach) {
  PetChain chain;
  chain.ruleset_ = start.ruleset;
  for (const size_t i : GearOfPet(start)) chain.gear_.push_back(start.monster_items[i].id);
  World from = chain.AloneWithPet(start);
  const int64_t steps_per_replay =
      2 + (std::ssize(from.hero.pack) + std::ssize(from.monster_items)) / 8;
  const Action action = PolymorphMonster{source};
  const bool must_walk = source == Source::kTrap && approach == Approach::kOnFoot;
  chain.states_.push_back({.steps = {{kLost, 1}},
                           .losses = std::vector<GearLoss>(chain.gear_.size()),
                           .is_final = true});
  chain.Add(from);

  BudgetedEnumerator enumerator({}, budget.steps, budget.interrupt);
  World world;
  std::vector<double> chances;
  for (uint32_t i = kStart; i < chain.states_.size(); ++i) {
    if (State& state = chain.states_[i];
        must_walk && !CanMove((*start.ruleset)[state.pet.species])) {
      state.steps = {{i, 1}};
      state.is_final = state.is_stranded = true;
      continue;
    }
    from.monsters[0] = chain.states_[i].pet;
    from.monster_items = chain.states_[i].belongings;
    from.trap = chain.states_[i].trap;
    chances.assign(chain.states_.size(), 0);
    const auto try_once = [&](Dice& dice) {
      world = from;
      Play play(world, dice);
      Apply(action, play);
    };
    const auto count = [&](double probability) {
      const uint32_t to = chain.Add(world);
      chances.resize(chain.states_.size());
      chances[to] += probability;
      chain.CountLosses(world, probability, chain.states_[i]);
    };
    if (!enumerator.Run(steps_per_replay, try_once, count) ||
        !enumerator.Charge(std::ssize(chances) / 16)) {
      return budget.Failure("a pet's forms");
    }
    State& state = chain.states_[i];
    state.is_final = true;
    for (uint32_t to = 0; to < chances.size(); ++to) {
      if (chances[to] == 0) continue;
      state.steps.push_back({to, chances[to]});
      state.is_final &= to == kLost || chain.states_[to].pet.species == state.pet.species;
    }
  }
  return chain;
}

std::optional<uint32_t> PetChain::Find(const Monster& pet, std::span<const Item> belongings) const {
  if (!IsStillPet(pet)) return kLost;
  if (const auto same = by_key_.find(KeyOf(pet, belongings)); same != by_key_.end())
    return same->second;
  const auto alike = by_species_.find(pet.species);
  return alike == by_species_.end() ? std::nullopt : std::optional(alike->second);
}

bool IsChainExact(const Scenario& scenario, int tries) {
  const World& start = scenario.start;
  const Ruleset& ruleset = *start.ruleset;
  const std::vector<size_t> gear = GearOfPet(start);
  if (tries > 1 && (ruleset.monsters.changes_are_temporary || HasRivalArmor(start, gear)))
    return false;
  const auto matters = [&](Place place, const Item& item) {
    if (place.list == Place::List::kMonsterItems)
      return item.holder == 0 && (BearsOnPolymorph(ruleset, item) || MayPutOn(ruleset, item) ||
                                  item.slot != Slot::kNone);
    return place.list == Place::List::kPack && item.GivesPowers() &&
           PowersOf(ruleset, item).Has(Power::kProtectionFromShapeChangers);
  };
  for (const UnknownType& unknown : scenario.unknowns.types) {
    for (const UnknownType::Stack& stack : unknown.stacks) {
      if (std::ranges::any_of(stack.candidates,
                              [&](const Item& item) { return matters(stack.place, item); }))
        return false;
    }
  }
  return std::ranges::none_of(scenario.unknowns.blessings, [&](const UnknownBlessing& unknown) {
    if (unknown.place.list != Place::List::kMonsterItems) return false;
    const Item& item = start.monster_items[unknown.place.index];
    return (ruleset.bodies.cursed_life_saving_may_fail && item.slot == Slot::kAmulet) ||
           (tries > 1 && HasSpareFor(item, start));
  });
}

}  // namespace polyrules
