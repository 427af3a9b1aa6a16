#include "core/analysis/plan/rollout.h"

#include <algorithm>
#include <variant>

#include "core/analysis/draw_unknowns.h"

namespace polyrules::plan {

void Rollout::Start(Dice& dice) {
  world_ = inventory_.scenario().start;
  DrawUnknowns(inventory_.scenario().unknowns, world_, dice);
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

void Rollout::Lay(const Layout& layout) {
  laid_.clear();
  for (const Portion& portion : layout) {
    Item& item = world_.piles[portion.square + 1].items.emplace_back(items_[portion.stack]);
    item.id = static_cast<ItemId>(laid_.size());
    item.quantity = portion.units;
    laid_.emplace_back(stacks_[portion.stack]).kind.quantity = portion.units;
    items_[portion.stack].quantity -= portion.units;
    stacks_[portion.stack].kind.quantity -= portion.units;
  }
  zapped_.assign(laid_.size(), {});
  for (const Pile& pile : world_.piles) {
    for (const Item& item : pile.items) zapped_[Index(item.id)] = {item, pile.distance};
  }
  std::erase_if(items_, [](const Item& item) { return item.quantity == 0; });
  std::erase_if(stacks_, [](const Stack& stack) { return stack.kind.quantity == 0; });
}

double Rollout::ControlVariate(int charges) {
  int farthest_hit = 0;
  for (const Event& event : log_.events) {
    if (const auto* hit = std::get_if<PileHit>(&event.kind)) {
      farthest_hit = hit->distance;
    } else if (const auto* change = std::get_if<ItemTransformed>(&event.kind)) {
      zapped_[Index(change->item.id)].first = change->result;
    } else if (const auto* shudder = std::get_if<ItemShuddered>(&event.kind)) {
      zapped_[Index(shudder->item.id)].first.quantity -= shudder->units_lost;
    }
  }
  double control_variate = 0;
  for (size_t i = 0; i < laid_.size(); ++i) {
    const auto& [item, distance] = zapped_[i];
    if (distance > farthest_hit) continue;
    control_variate -= baseline_.Zapped(laid_[i].kind, charges);
    if (item.quantity == 0) continue;
    laid_[i] = inventory_.View(item, /*is_fodder=*/true);
    control_variate += baseline_.Best(laid_[i].kind, charges - 1);
  }
  return control_variate;
}

void Rollout::PickUp() {
  for (Pile& pile : world_.piles) {
    for (const Item& item : pile.items) {
      items_.push_back(item);
      stacks_.push_back(laid_[Index(item.id)]);
    }
    pile.items.clear();
  }
}

RolloutResult Rollout::Run(int charges, Dice& dice) {
  Start(dice);
  RolloutResult result;
  for (Layout layout = opening_.layout; !layout.empty();
       layout = --charges > 0 ? policy_(stacks_, charges) : Layout()) {
    Lay(layout);
    log_.events.clear();
    world_.monsters.clear();
    Play play(world_, dice, &log_);
    Perform(ZapPiles{.source = Source::kWand, .direction = Direction::kLine}, play);
    ++result.zaps;
    result.golem |= play.risen.count > 0;
    result.control_variate += ControlVariate(charges);
    PickUp();
  }
  std::vector<Holding> holdings;
  holdings.reserve(items_.size());
  for (const Item& item : items_)
    holdings.push_back({objective_.ClaimOf(*world_.ruleset, item), item.quantity});
  result.units = objective_.Count(holdings);
  result.value = objective_.ValueOf(result.units);
  return result;
}

}  // namespace polyrules::plan
