#include "testing/polypile_game.h"

#include <algorithm>

#include "core/rules/apply.h"
#include "core/rules/item/generation.h"

namespace polyrules {
namespace {

bool LookAlike(const ObjectType& one, const ObjectType& other) {
  return one.Is(other.object_class) && !one.appearance.empty() &&
         one.shuffle_group == other.shuffle_group &&
         (!one.shuffle_group.empty() || one.appearance == other.appearance);
}

bool WouldMerge(const Ruleset& ruleset, const Item& one, const Item& other) {
  return ruleset[one.type].Is(Tag::kStackable) && one.type == other.type && one.buc == other.buc &&
         one.enchantment == other.enchantment && one.species == other.species &&
         one.material == other.material && !one.IsHazy() && !other.IsHazy();
}

}  // namespace

PolypileGame::PolypileGame(const Scenario& scenario, const plan::Question& question,
                           std::vector<Item> fodder, std::vector<Item> kept)
    : scenario_(scenario),
      ruleset_(*scenario.start.ruleset),
      question_(question),
      fodder_(std::move(fodder)),
      kept_(std::move(kept)),
      look_alikes_(ruleset_.objects.size()),
      known_at_start_(ruleset_.objects.size(), question.identifications == plan::kAllIdentified) {
  for (size_t i = 1; i < look_alikes_.size(); ++i) {
    const ObjectType& type = ruleset_.objects[i];
    for (const uint16_t made : TypesOf(type.object_class, scenario.start)) {
      const auto other = static_cast<ObjectId>(made);
      if (LookAlike(type, ruleset_[other]) && std::ranges::count(look_alikes_[i], other) == 0)
        look_alikes_[i].push_back(other);
    }
  }
  for (const Item& item : scenario.start.hero.pack) known_at_start_[Index(item.type)] = true;
}

std::vector<ObjectId> PolypileGame::Candidates(ObjectId type) const {
  if (known_[Index(type)]) return {};
  std::vector<ObjectId> types = look_alikes_[Index(type)];
  std::erase_if(types, [&](ObjectId other) { return known_[Index(other)]; });
  if (types.size() < 2 || std::ranges::count(types, type) == 0) types.clear();
  return types;
}

void PolypileGame::Look(Dice& dice) {
  constexpr int kShuffles = 1 << 20;
  const int shuffle = dice.Between(0, kShuffles);
  view_.items = items_;
  view_.candidates.clear();
  for (Item& item : view_.items) {
    const std::vector<ObjectId>& types = view_.candidates.emplace_back(Candidates(item.type));
    if (types.empty()) continue;
    // Stacks of one shuffled look are seen to be alike.
    const size_t shift =
        ruleset_[item.type].shuffle_group.empty() ? dice.Between(0, kShuffles) : shuffle;
    item.type = types[(std::ranges::find(types, item.type) - types.begin() + shift) % types.size()];
    if (ruleset_[item.type].Is(ObjectClass::kGem)) item.material = ruleset_[item.type].material;
  }
}

void PolypileGame::PickUp(const std::vector<Item>& items) {
  for (const Item& item : items) {
    const auto same = std::ranges::find_if(
        items_, [&](const Item& other) { return WouldMerge(ruleset_, item, other); });
    if (same == items_.end()) {
      items_.push_back(item);
    } else {
      same->quantity += item.quantity;
    }
  }
  std::erase_if(items_, [](const Item& item) { return item.quantity == 0; });
}

void PolypileGame::Dip(plan::Portion portion, Dice& dice) {
  constexpr int kMostTries = 100;
  Item item = items_[portion.stack];
  items_[portion.stack].quantity -= item.quantity = portion.units;
  World world = scenario_.start;
  world.hero.pack = {item};
  for (int tries = 0; tries < kMostTries && world.polypileless; ++tries) {
    Play play(world, dice);
    Apply(polyrules::Dip{item.id}, play);
  }
  --view_.supplies.potions;
  PickUp(world.hero.pack);
}

void PolypileGame::Zap(const plan::Layout& layout, Dice& dice) {
  world_.monsters.clear();
  world_.piles.assign(1, {});
  for (const plan::Portion& portion : layout) {
    while (std::ssize(world_.piles) <= portion.square + 1)
      world_.piles.push_back({.distance = static_cast<int>(world_.piles.size())});
    Item& item = world_.piles[portion.square + 1].items.emplace_back(items_[portion.stack]);
    items_[portion.stack].quantity -= item.quantity = portion.units;
  }
  Play play(world_, dice);
  Apply(ZapPiles{}, play);
  --view_.supplies.charges;
  for (const Pile& pile : world_.piles) PickUp(pile.items);
}

double PolypileGame::Count(const std::vector<uint32_t>& fixes) const {
  const plan::Objective& objective = question_.objective;
  std::vector<Item> items = items_;
  items.insert(items.end(), kept_.begin(), kept_.end());
  for (int i = 0; i < std::ssize(fixes) && i < objective.restore_ability; ++i)
    items[fixes[i]].original = ObjectId::kNone;
  plan::UnitsByWant units(objective.wants.size());
  for (const Item& item : items) {
    const int want = objective.ClaimOf(ruleset_, item).fallback;
    if (want != plan::kUnwanted) units[want] += item.quantity;
  }
  return objective.ValueOf(units);
}

double PolypileGame::PlayOut(const Polypiler& player, Dice& dice) {
  world_ = scenario_.start;
  items_.clear();
  PickUp(fodder_);
  known_ = known_at_start_;
  view_.discovered.clear();
  view_.supplies = question_.supplies();
  const int last = view_.supplies.charges - question_.charges.Draw(dice);
  while (true) {
    if (view_.supplies.charges == last) view_.supplies.charges = 0;
    Look(dice);
    const plan::Planner::Advice advice = player(view_);
    if (advice.identify) {
      const ObjectId type = items_[*advice.identify].type;
      known_[Index(type)] = true;
      view_.discovered.push_back(type);
      --view_.supplies.identifications;
    } else if (advice.move.dip) {
      Dip(*advice.move.dip, dice);
    } else if (!advice.move.layout.empty()) {
      Zap(advice.move.layout, dice);
    } else {
      return Count(advice.fixes);
    }
  }
}

}  // namespace polyrules
