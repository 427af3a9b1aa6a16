#include "core/analysis/odds/impressions.h"

#include <algorithm>
#include <variant>

#include "core/analysis/goal.h"
#include "core/analysis/stand_in.h"
#include "core/rules/body.h"
#include "core/rules/hero/equipment.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/luck.h"

namespace polyrules {
namespace {

bool ReadsStacks(const Tally* tally) {
  if (tally->goal == nullptr) return tally->per_stack() || tally->summed != nullptr;
  return !tally->goal->items.empty() ||
         std::ranges::any_of(tally->goal->values, ReadsStacks, &WantedValue::tally);
}

// What a stack that stays as it is, but for its units, counts for.
int64_t ValueOfUnit(const Tally& tally, const Ruleset& ruleset, Item item) {
  item.quantity = 1;
  if (tally.goal != nullptr) {
    // With each blessing, since the stack's own may be drawn later.
    int64_t values = 0;
    for (size_t buc = 0; buc < kBucNames.size(); ++buc) {
      item.buc = static_cast<Buc>(buc);
      values = values * Progress::kMostValues + Progress(*tally.goal).Of(ruleset, item);
    }
    return values;
  }
  const auto value = tally.per_stack() ? tally.of_stack : tally.summed;
  return value != nullptr ? value(ruleset, item) : 0;
}

}  // namespace

ImpressionOf ImpressionsOnZaps(const World& start, const Tally& tally, bool worn_things_matter) {
  return [&ruleset = *start.ruleset, &tally, worn_things_matter](Place place,
                                                                 const Item& item) -> Impression {
    if (place.list == Place::List::kPack) {
      const bool matters = IsLuckItem(ruleset, item) ||
                           (worn_things_matter && item.GivesPowers()) ||
                           tally.subject != Subject::kOther;
      return {matters ? item : Item()};
    }
    if (place.list != Place::List::kPile || item.content_count > 0 ||
        tally.details.Has(Detail::kHaze) || ruleset[item.type].Is(ObjectClass::kLargeStone) ||
        (tally.goal != nullptr && !Progress(*tally.goal).Complete())) {
      return {item};
    }
    Item stand_in = StandInFor(item, ruleset);
    stand_in.material = item.material;  // For golems.
    return {stand_in, ValueOfUnit(tally, ruleset, item)};
  };
}

Sensitivity::Sensitivity(const Scenario& scenario, Details details,
                         std::span<const Tally* const> tallies)
    : start_(scenario.start),
      ruleset_(*start_.ruleset),
      // Whatever weighs the pack reads the strength that bears it.
      feels_load_(details.Has(Detail::kNewStrength)),
      feels_piles_(std::ranges::any_of(tallies, ReadsStacks)) {
  for (const Action& action : scenario.actions) {
    std::visit(
        [&](const auto& kind) {
          if constexpr (requires { kind.item; }) named_.push_back(kind.item);
        },
        action);
    feels_whole_pack_ |= IsAny<Dip, Pray, Drop>(action);
    feels_piles_ |= IsAny<ZapPiles, BreakWand>(action);
    feels_contents_ |= IsAny<Wait>(action) && start_.hero.Has(Power::kPolymorphsContents);
    only_changes_hero_ &= IsAny<PolymorphSelf, Youpoly>(action);
  }
  feels_contents_ |=
      feels_whole_pack_ || feels_piles_ || !named_.empty() || !start_.monster_items.empty();
  // A fall from a steed goes by Luck.
  only_changes_hero_ &= !feels_piles_ && !SteedOf(start_);

  std::vector<bool> is_known(start_.hero.pack.size(), true);
  for (const Item& item : start_.hero.pack) is_only_weight_.push_back(IsOnlyWeight(item));
  for (const UnknownType& unknown : scenario.unknowns.types) {
    for (const UnknownType::Stack& stack : unknown.stacks) {
      if (stack.place.list != Place::List::kPack) continue;
      is_known[stack.place.index] = false;
      is_only_weight_[stack.place.index] = std::ranges::all_of(
          stack.candidates, [&](const Item& item) { return IsOnlyWeight(item); });
    }
  }
  for (size_t i = 0; i < is_known.size(); ++i) {
    if (is_known[i] && is_only_weight_[i]) known_weight_ += WeightOf(start_.hero.pack[i], start_);
  }
}

bool Sensitivity::IsOnlyWeight(const Item& item) const {
  const KnownObjects& known = ruleset_.known_objects;
  // What is lit or holds something is in use, and its metal can burn.
  return !feels_whole_pack_ && item.slot == Slot::kNone && !item.IsArtifact() && !item.IsHazy() &&
         !item.lit && !item.chained && item.content_count == 0 &&
         item.type != known.amulet_of_yendor && std::ranges::count(named_, item.id) == 0 &&
         (only_changes_hero_ || (item.type != known.healthstone && !IsLuckItem(ruleset_, item)));
}

// To a change of the hero's body, of anything but an amulet or a container.
bool Sensitivity::CurseMatters(const Item& item) const {
  const Hero& hero = start_.hero;
  if (item.IsHeld() || SticksToHero(ruleset_, item)) return true;
  if (!item.IsWornArmor()) return false;
  const bool has_layers =
      hero.Worn(Slot::kShirt) != nullptr && (item.slot == Slot::kSuit || item.slot == Slot::kShirt);
  return has_layers || (item.slot == Slot::kHelmet && ruleset_.hero.form.heads_decide_helmets) ||
         hero.Is(Nature::kDoppelganger) || hero.Is(Nature::kLunatic) ||
         hero.Is(Nature::kLycanthrope);
}

Item Sensitivity::WithBlessingFelt(Item item) const {
  const bool is_felt =
      !only_changes_hero_ || item.slot == Slot::kAmulet ||
      (item.type == ruleset_.known_objects.bag_of_holding && item.content_count > 0) ||
      (item.IsCursed() && CurseMatters(item));
  if (!is_felt) item.buc = Buc::kUncursed;
  return item;
}

Impression Sensitivity::Of(Place place, const Item& item) const {
  switch (place.list) {
    case Place::List::kPack:
      if (!is_only_weight_[place.index]) return {WithBlessingFelt(item)};
      return {.weight = feels_load_ ? WeightOf(item, start_) : 0};
    case Place::List::kContents:
      // A bag of holding rounds, so these weights don't simply add up.
      if (feels_contents_ || item.content_count > 0 || item.IsHazy()) return {item};
      return {.value = feels_load_ ? WeightOf(item, start_, /*contained=*/true) : 0};
    case Place::List::kPile: {
      // A hero hides under anything but coins, and a corpse can petrify.
      const bool is_felt = feels_piles_ || item.IsHazy() ||
                           item.type == ruleset_.known_objects.corpse ||
                           ruleset_[item.type].Is(ObjectClass::kCoin);
      return {is_felt ? item : Item()};
    }
    default: return {item};
  }
}

void Sensitivity::Lighten(World& start, int64_t weight) const {
  std::vector<Item>& pack = start.hero.pack;
  size_t kept = 0;
  for (size_t i = 0; i < pack.size(); ++i) {
    if (!is_only_weight_[i]) pack[kept++] = pack[i];
  }
  pack.resize(kept);
  start.hero.unlisted_weight = Bounded(start.hero.unlisted_weight + known_weight_ + weight);
}

}  // namespace polyrules
