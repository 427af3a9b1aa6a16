#include "core/analysis/plan/rollout.h"

#include <algorithm>
#include <variant>

#include "core/analysis/draw_unknowns.h"
#include "core/analysis/plan/fixing.h"

namespace polyrules::plan {

Rollout::Rollout(const Scenario& scenario, const Question& question, const Inventory& inventory,
                 const Opening& opening, std::vector<Stack> clear, Observer& observer,
                 Policy policy)
    : scenario_(scenario),
      question_(question),
      inventory_(inventory),
      opening_(opening),
      clear_(std::move(clear)),
      observer_(observer),
      policy_(policy),
      kinds_(policy.greedy->book().kinds()),
      controls_(policy.greedy->book()) {}

void Rollout::Start(Dice& dice) {
  world_ = scenario_.start;
  DrawUnknowns(scenario_.unknowns, world_, dice);
  observer_.Reset();
  controls_.Clear();
  supplies_ = opening_.supplies;
  stacks_ = opening_.stacks;
  truths_.clear();
  for (int i = 0; i < std::ssize(inventory_); ++i) {
    const Entry& entry = inventory_[i];
    const int potions = opening_.holy_water[i];
    Item item = At(entry.place, world_);
    item.quantity = entry.item.quantity;
    item.buc = AfterHolyWater(item.buc, potions);
    item.content_count = 0;
    item.slot = Slot::kNone;
    truths_.push_back({item, i, entry.blessing == nullptr || potions > 0, entry.type == nullptr});
    if (entry.type != nullptr) stacks_[i].look = observer_.LookOf(item.type);
    controls_.AddDraw(clear_[i].kind, item, supplies_.charges);
  }
  world_.piles.resize(kBeamRange.high + 1);
  for (int distance = 0; distance <= kBeamRange.high; ++distance) {
    world_.piles[distance].distance = distance;
    world_.piles[distance].items.clear();
  }
}

Stack Rollout::View(const Truth& truth) {
  const Item& item = truth.item;
  if (truth.entry == kNoEntry)
    return observer_.View(item, truth.knows_blessing, truth.is_recognised);
  Stack stack = observer_.View(truth.entry, opening_.holy_water[truth.entry]);
  stack.kind.quantity = item.quantity;
  stack.look = truth.is_recognised ? 0 : observer_.LookOf(item.type);
  return stack;
}

void Rollout::Identify(uint32_t index) {
  if (supplies_.identifications != kAllIdentified) --supplies_.identifications;
  const ObjectId type = truths_[index].item.type;
  const Ruleset& ruleset = *world_.ruleset;
  truths_[index].knows_blessing = true;
  observer_.Discover(type);
  for (uint32_t i = 0; i < truths_.size(); ++i) {
    Truth& truth = truths_[i];
    if (!ruleset[truth.item.type].Is(ruleset[type].object_class)) continue;
    const bool stays_out = truth.entry != kNoEntry && inventory_[truth.entry].use() == Use::kHeld;
    if (!truth.is_recognised &&
        (truth.item.type == type || observer_.HasDiscovered(truth.item.type))) {
      truth.is_recognised = true;
      if (stays_out) {
        stacks_[i] = {{kinds_.FamilyOf(truth.item, {}, Use::kHeld), truth.item.quantity}};
      } else {
        truth.entry = kNoEntry;
      }
    }
    if (!stays_out) stacks_[i] = View(truth);
  }
}

Rollout::Laid Rollout::Take(Portion portion) {
  Laid laid{truths_[portion.stack], stacks_[portion.stack], portion.square + 1};
  laid.truth.item.quantity = laid.stack.kind.quantity = laid.units_left = portion.units;
  stacks_[portion.stack].kind.quantity = truths_[portion.stack].item.quantity -= portion.units;
  return laid;
}

void Rollout::Inspect(Laid& laid) {
  Truth& truth = laid.truth;
  if (laid.changed) {
    truth = {*laid.changed, kNoEntry, truth.knows_blessing, observer_.sees_all()};
    laid.stack = View(truth);
  } else if (const Family& family = kinds_[laid.stack.kind.family];
             observer_.sees_all() && family.is_fodder && !family.members.empty()) {
    const Use use = truth.is_recognised ? Use::kFodder : Use::kDefault;
    laid.stack = {{kinds_.FamilyOf(truth.item, SightId::kClear, use)}, truth.item.material};
    truth = {truth.item, kNoEntry, true, true};
  }
  truth.item.quantity = laid.stack.kind.quantity = laid.units_left;
}

void Rollout::PickUp(const Laid& laid) {
  truths_.push_back(laid.truth);
  stacks_.push_back(laid.stack);
}

void Rollout::MergeAlike() {
  first_alike_.clear();
  uint32_t kept = 0;
  for (uint32_t i = 0; i < truths_.size(); ++i) {
    const Item& item = truths_[i].item;
    if (item.quantity == 0) continue;
    const FamilyId family = stacks_[i].kind.family;
    if (kinds_[family].is_fodder && kinds_[family].stacks && truths_[i].knows_blessing) {
      const uint32_t first = first_alike_.try_emplace({item.type, family}, kept).first->second;
      if (first != kept && item.quantity <= INT32_MAX - truths_[first].item.quantity &&
          AreAlike(*world_.ruleset, item, truths_[first].item)) {
        stacks_[first].kind.quantity = truths_[first].item.quantity += item.quantity;
        continue;
      }
    }
    truths_[kept] = truths_[i];
    stacks_[kept++] = stacks_[i];
  }
  truths_.resize(kept);
  stacks_.resize(kept);
}

void Rollout::Dip(Portion portion, Dice& dice, RolloutResult& result) {
  Laid laid = Take(portion);
  Item item = laid.truth.item;
  // Only a change resets this.
  item.retouched = true;
  Play play(world_, dice);
  DipUntilChanged(item, play);
  if (!item.retouched) laid.changed = item;
  laid.units_left = item.quantity;
  --supplies_.potions;
  ++result.dips;
  controls_.AddMove(Means::kPotion, laid.truth.item, laid.changed ? &item : nullptr, item.quantity,
                    supplies_.charges);
  Inspect(laid);
  PickUp(laid);
}

int Rollout::ReadEvents(RolloutResult& result) {
  int farthest_hit = 0;
  Material seed{};
  for (const Event& event : log_.events) {
    if (const auto* change = std::get_if<ItemTransformed>(&event.kind)) {
      Laid& laid = laid_[Index(change->item.id)];
      laid.changed = change->result;
      laid.units_left = change->result.quantity;
    } else if (const auto* hit = std::get_if<PileHit>(&event.kind)) {
      farthest_hit = hit->distance;
    } else if (const auto* shudder = std::get_if<ItemShuddered>(&event.kind)) {
      laid_[Index(shudder->item.id)].units_left -= shudder->units_lost;
    } else if (const auto* eaten = std::get_if<ItemConsumed>(&event.kind)) {
      laid_[Index(eaten->item.id)].is_eaten = true;
    } else if (const auto* seeded = std::get_if<GolemSeeded>(&event.kind)) {
      seed = seeded->material;
    } else if (std::holds_alternative<GolemRose>(event.kind)) {
      result.golem = true;
      result.golem_cost += question_.golem_prices[Index(seed)];
    }
  }
  return farthest_hit;
}

void Rollout::Zap(const Layout& layout, Dice& dice, RolloutResult& result) {
  laid_.clear();
  for (const Portion& portion : layout) {
    Laid& laid = laid_.emplace_back(Take(portion));
    laid.truth.item.id = static_cast<ItemId>(laid_.size() - 1);
    world_.piles[laid.distance].items.push_back(laid.truth.item);
  }
  log_.events.clear();
  world_.monsters.clear();
  Play play(world_, dice, &log_);
  Perform(ZapPiles{.source = Source::kWand, .direction = Direction::kLine}, play);
  for (Pile& pile : world_.piles) pile.items.clear();
  --supplies_.charges;
  ++result.zaps;

  const int farthest_hit = ReadEvents(result);
  for (Laid& laid : laid_) {
    if (laid.distance > farthest_hit) {
      PickUp(laid);
      continue;
    }
    const bool is_gone = laid.is_eaten || laid.units_left == 0;
    if (kinds_[laid.stack.kind.family].is_fodder) {
      controls_.AddMove(Means::kWand, laid.truth.item, laid.changed ? &*laid.changed : nullptr,
                        laid.units_left, supplies_.charges);
    } else if (laid.truth.entry != kNoEntry && inventory_[laid.truth.entry].IsDear()) {
      const bool is_lost = is_gone || laid.changed || laid.units_left < laid.truth.item.quantity;
      result.treasures_lost += is_lost ? 1 : 0;
    }
    if (is_gone) continue;
    Inspect(laid);
    PickUp(laid);
  }
}

UnitsByWant Rollout::Count() {
  const Objective& objective = question_.objective;
  std::vector<Holding> holdings;
  holdings.reserve(truths_.size());
  for (const Truth& truth : truths_)
    holdings.push_back({objective.ClaimOf(*world_.ruleset, truth.item), truth.item.quantity});
  if (objective.restore_ability.value_or(0) > 0) {
    for (const uint32_t i : ChooseFixes(kinds_, stacks_))
      holdings[i].claim.fallback = holdings[i].claim.want;
    for (Holding& holding : holdings) holding.claim.want = holding.claim.fallback;
  }
  return objective.Count(holdings);
}

RolloutResult Rollout::Run(Dice& dice) {
  const int charges = question_.charges.Draw(dice);
  Start(dice);
  if (!units_before_ || !scenario_.unknowns.empty()) units_before_ = Count();
  RolloutResult result{.units_before = *units_before_};
  for (bool is_first = true;; is_first = false) {
    if (result.zaps == charges) supplies_.charges = 0;
    const bool is_given =
        is_first && opening_.identify.empty() && supplies_.charges == opening_.supplies.charges;
    while (!is_given) {
      const std::vector<uint32_t> best = policy_.greedy->WorthIdentifying(stacks_, supplies_);
      if (best.empty()) break;
      Identify(best.front());
    }
    const Move move = is_given ? opening_.move : policy_.Choose(stacks_, supplies_);
    if (move.IsStop() || kinds_.enumerator().is_spent()) break;
    if (move.dip) {
      Dip(*move.dip, dice, result);
    } else {
      Zap(move.layout, dice, result);
    }
    MergeAlike();
  }
  // What is left goes to finding the stacks that are worth a potion of restore ability.
  while (question_.objective.restore_ability.value_or(0) > 0 && supplies_.identifications > 0) {
    std::vector<uint32_t> doubtful = DoubtfulFixes(kinds_, stacks_);
    std::erase_if(doubtful, [&](uint32_t i) { return truths_[i].is_recognised; });
    if (doubtful.empty()) break;
    Identify(doubtful.front());
  }
  result.units = Count();
  result.value = question_.objective.ValueOf(result.units);
  result.control_variates = controls_.sums();
  return result;
}

}  // namespace polyrules::plan
