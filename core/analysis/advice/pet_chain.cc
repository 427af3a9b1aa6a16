#include "core/analysis/advice/pet_chain.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/analysis/odds/distribution.h"
#include "core/rules/apply.h"
#include "core/rules/body.h"
#include "core/rules/monster/belongings.h"

namespace polyrules {
namespace {

bool MayPutOn(const Ruleset& ruleset, const Item& item) {
  const ObjectType& type = ruleset[item.type];
  return ruleset.monsters.dressing.follows_changes && item.slot == Slot::kNone && !item.dropped &&
         (type.Is(ObjectClass::kArmor) || type.Is(Tag::kWornByMonsters));
}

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

// Whether armour that the chain leaves out could displace what matters, or keep the pet too busy
// to put that on.
bool HasRivalArmor(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const auto has = [&](auto test) {
    return std::ranges::any_of(world.monster_items,
                               [&](const Item& item) { return item.holder == 0 && test(item); });
  };
  const auto is_rival = [&](const Item& item) {
    return (item.GivesPowers() || MayPutOn(ruleset, item)) && !BearsOnPolymorph(ruleset, item);
  };
  const auto is_contested = [&](const Item& item) {
    return BearsOnPolymorph(ruleset, item) &&
           (MayPutOn(ruleset, item) || (item.GivesPowers() && item.slot != Slot::kAmulet));
  };
  return has([&](const Item& item) { return MayPutOn(ruleset, item); }) && has(is_rival) &&
         has(is_contested);
}

// The hero's powers, the pet and what bears on its changes, which are cheap to replay.
World AloneWithPet(const World& start) {
  World world = start;
  std::erase_if(world.hero.pack, [](const Item& item) { return !item.GivesPowers(); });
  world.hero.eaten.clear();
  world.piles.assign(1, {});
  world.contents.clear();
  world.monsters.resize(1);
  world.monsters[0].distance = 0;
  world.monsters[0].ridden = world.monsters[0].held = false;
  std::erase_if(world.monster_items, [&](const Item& item) {
    return item.holder != 0 || !BearsOnPolymorph(*world.ruleset, item);
  });
  return world;
}

}  // namespace

PetChain::Key PetChain::KeyOf(const Monster& pet, std::span<const Item> belongings) const {
  std::vector<std::tuple<ItemId, ObjectId, Slot>> held;
  for (const Item& item : belongings) {
    if (item.holder == 0 && BearsOnPolymorph(*ruleset_, item))
      held.emplace_back(item.id, item.type, item.slot);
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
    states_.push_back({.pet = pet, .belongings = world.monster_items, .trap = world.trap});
    std::erase_if(states_.back().belongings, [](const Item& item) { return item.dropped; });
  }
  return entry->second;
}

absl::StatusOr<PetChain> PetChain::Explore(const World& start, Source source,
                                           const StepBudget& budget) {
  World from = AloneWithPet(start);
  const int64_t steps_per_replay =
      2 + (std::ssize(from.hero.pack) + std::ssize(from.monster_items)) / 8;
  const Action action = PolymorphMonster{source};
  PetChain chain;
  chain.ruleset_ = start.ruleset;
  chain.states_.push_back({.steps = {{kLost, 1}}, .is_final = true});
  chain.Add(from);

  BudgetedEnumerator enumerator({}, budget.steps, budget.interrupt);
  World world;
  std::vector<double> chances;
  for (uint32_t i = kStart; i < chain.states_.size(); ++i) {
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
  if (tries > 1 && (ruleset.monsters.changes_are_temporary || HasRivalArmor(start))) return false;
  const auto matters = [&](Place place, const Item& item) {
    if (place.list == Place::List::kMonsterItems)
      return item.holder == 0 && BearsOnPolymorph(ruleset, item);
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
    return ruleset.bodies.cursed_life_saving_may_fail &&
           unknown.place.list == Place::List::kMonsterItems &&
           start.monster_items[unknown.place.index].slot == Slot::kAmulet;
  });
}

}  // namespace polyrules
