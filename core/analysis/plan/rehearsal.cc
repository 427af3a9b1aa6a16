#include "core/analysis/plan/rehearsal.h"

#include <algorithm>
#include <variant>

#include "core/analysis/guess.h"

namespace polyrules::plan {

void Rehearsal::Start(Dice& dice) {
  world_ = inventory_.scenario().start;
  Guess(inventory_.scenario().unknowns, world_, dice);
  items_.clear();
  for (const Inventory::Entry& entry : inventory_.entries()) {
    Item item = At(entry.place, world_);
    item.buc = AfterHolyWater(item.buc, opening_.holy_water[items_.size()]);
    items_.push_back(item);
  }
  stacks_ = opening_.stacks;
  world_.piles.resize(kSquares + 1);
  for (int distance = 0; distance <= kSquares; ++distance) {
    world_.piles[distance].distance = distance;
    world_.piles[distance].items.clear();
  }
}

void Rehearsal::Lay(const Layout& layout) {
  laid_.clear();
  for (const Portion& portion : layout) {
    Item& item = world_.piles[portion.square + 1].items.emplace_back(items_[portion.stack]);
    item.id = static_cast<ItemId>(laid_.size());
    item.quantity = portion.units;
    laid_.emplace_back(stacks_[portion.stack]).kind.quantity = portion.units;
    items_[portion.stack].quantity -= portion.units;
    stacks_[portion.stack].kind.quantity -= portion.units;
  }
  fallen_.assign(laid_.size(), {});
  for (const Pile& pile : world_.piles) {
    for (const Item& item : pile.items) fallen_[Index(item.id)] = {item, pile.distance};
  }
  std::erase_if(items_, [](const Item& item) { return item.quantity == 0; });
  std::erase_if(stacks_, [](const Stack& stack) { return stack.kind.quantity == 0; });
}

double Rehearsal::Luck(int charges) {
  int farthest_hit = 0;
  for (const Event& event : log_.events) {
    if (const auto* hit = std::get_if<PileHit>(&event.kind)) {
      farthest_hit = hit->distance;
    } else if (const auto* change = std::get_if<ItemTransformed>(&event.kind)) {
      fallen_[Index(change->item.id)].first = change->result;
    } else if (const auto* shudder = std::get_if<ItemShuddered>(&event.kind)) {
      fallen_[Index(shudder->item.id)].first.quantity -= shudder->units_lost;
    }
  }
  double luck = 0;
  for (size_t i = 0; i < laid_.size(); ++i) {
    const auto& [item, distance] = fallen_[i];
    if (distance > farthest_hit) continue;
    luck -= yardstick_.Zapped(laid_[i].kind, charges);
    if (item.quantity == 0) continue;
    laid_[i] = inventory_.View(item, /*is_fodder=*/true);
    luck += yardstick_.Best(laid_[i].kind, charges - 1);
  }
  return luck;
}

void Rehearsal::PickUp() {
  for (Pile& pile : world_.piles) {
    for (const Item& item : pile.items) {
      items_.push_back(item);
      stacks_.push_back(laid_[Index(item.id)]);
    }
    pile.items.clear();
  }
}

Ending Rehearsal::Play(int charges, Dice& dice) {
  Start(dice);
  Ending ending;
  for (Layout layout = opening_.layout; !layout.empty();
       layout = --charges > 0 ? policy_(stacks_, charges) : Layout()) {
    Lay(layout);
    log_.events.clear();
    world_.monsters.clear();
    polyrules::Play play(world_, dice, &log_);
    Perform(ZapPiles{.source = Source::kWand, .direction = Direction::kLine}, play);
    ++ending.zaps;
    ending.golem |= play.risen.count > 0;
    ending.luck += Luck(charges);
    PickUp();
  }
  std::vector<Holding> holdings;
  holdings.reserve(items_.size());
  for (const Item& item : items_)
    holdings.push_back({wishes_.ClaimOf(*world_.ruleset, item), item.quantity});
  ending.units = wishes_.Count(holdings);
  ending.value = wishes_.ValueOf(ending.units);
  return ending;
}

}  // namespace polyrules::plan
