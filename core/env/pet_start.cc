#include "core/env/pet_start.h"

#include <algorithm>

#include "core/analysis/advice/pet_chain.h"

namespace polyrules::env {
namespace {

// Those of the flags, the trap and the last id, before the ids of the belongings.
constexpr size_t kFixedNumbers = 4;

// With only what a policy reads, so that starts and restored episodes that agree in that share one.
World Essentials(World world) {
  std::erase_if(world.monster_items, [](const Item& item) { return item.dropped; });
  std::erase_if(world.hero.pack, [](const Item& item) { return !item.GivesPowers(); });
  for (Item& item : world.monster_items) item.first_content = item.content_count = 0;
  world.contents.clear();
  return world;
}

}  // namespace

PetStart PetStart::Of(const Scenario& scenario, int tries) {
  PetStart start{.hidden = HiddenFacts(scenario),
                 .has_exact_steps = IsChainExact(scenario, 1),
                 .has_exact_values = IsChainExact(scenario, tries)};
  start.guess = Essentials(start.hidden.Guess(scenario.start));
  return start;
}

void PetStart::Store(StoredEpisode& stored) const {
  World& world = stored.world;
  stored.numbers.insert(stored.numbers.end(),
                        {has_exact_steps ? 1 : 0, has_exact_values ? 1 : 0,
                         static_cast<int32_t>(guess.trap), static_cast<int32_t>(world.last_id)});
  world.monsters.push_back(guess.monsters.front());
  for (Item item : guess.monster_items) {
    stored.numbers.push_back(static_cast<int32_t>(item.id));
    item.id = world.NewItem(item.type).id;
    item.holder = 1;
    world.monster_items.push_back(item);
  }
  hidden.Store(stored.numbers);
}

std::optional<PetStart> PetStart::Take(StoredEpisode& stored, size_t kept) {
  World& world = stored.world;
  const auto is_first = [](const Item& item) { return item.holder == 1; };
  const size_t items = std::ranges::count_if(world.monster_items, is_first);
  if (world.monsters.size() != 2 || !IsStillPet(world.monsters[1]) ||
      stored.numbers.size() < kept + kFixedNumbers + items)
    return std::nullopt;
  const std::span<const int32_t> numbers = std::span(stored.numbers).subspan(kept);
  std::optional<HiddenFacts> hidden =
      HiddenFacts::Load(numbers.subspan(kFixedNumbers + items), *world.ruleset);
  const auto trap = static_cast<uint32_t>(numbers[2]);
  const auto last_id = static_cast<ItemId>(numbers[3]);
  if (!hidden || trap > Index(TrapState::kUsedUp) || last_id > world.last_id) return std::nullopt;

  std::vector<Item> belongings;
  for (Item item : world.monster_items) {
    if (!is_first(item)) continue;
    item.id = static_cast<ItemId>(numbers[kFixedNumbers + belongings.size()]);
    item.holder = 0;
    belongings.push_back(item);
  }
  const Monster pet = world.monsters.back();
  world.monsters.pop_back();
  std::erase_if(world.monster_items, is_first);
  const auto is_newer = [last_id](const Item& item) { return item.id > last_id; };
  if (std::ranges::any_of(world.monster_items, is_newer) ||
      std::ranges::any_of(world.hero.pack, is_newer) || std::ranges::any_of(belongings, is_newer))
    return std::nullopt;
  world.last_id = last_id;

  World first = world;
  first.monsters = {pet};
  first.monster_items = std::move(belongings);
  first.trap = static_cast<TrapState>(trap);
  PetStart start{*hidden, Essentials(hidden->Guess(std::move(first))), numbers[0] != 0,
                 numbers[1] != 0};
  stored.numbers.resize(kept);
  return start;
}

}  // namespace polyrules::env
