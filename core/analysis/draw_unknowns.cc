#include "core/analysis/draw_unknowns.h"

#include <algorithm>

#include "core/rules/hero/luck.h"

namespace polyrules {
namespace {

bool IsInPile(const UnknownType::Stack& stack) { return stack.place.list == Place::List::kPile; }

// Whether a zap can put the stack into a pile, or it decides what falls there.
bool MayFall(Place place, const World& world) {
  const bool spills = world.ruleset->items.contents_spill;
  switch (place.list) {
    case Place::List::kPile:
      return spills && world.piles[place.pile].items[place.index].content_count > 0;
    case Place::List::kMonsterItems:
      return world.monsters[world.monster_items[place.index].holder].IsInTheWay();
    case Place::List::kContents: return spills;
    default: return false;
  }
}

// Of the pack, a zap feels only luck items.
bool MayGiveLuck(const UnknownType::Stack& stack, const Ruleset& ruleset) {
  return stack.place.list == Place::List::kPack &&
         std::ranges::any_of(stack.candidates,
                             [&](const Item& item) { return IsLuckItem(ruleset, item); });
}

}  // namespace

Item& At(Place place, World& world) {
  switch (place.list) {
    case Place::List::kPile: return world.piles[place.pile].items[place.index];
    case Place::List::kPack: return world.hero.pack[place.index];
    case Place::List::kMonsterItems: return world.monster_items[place.index];
    default: return world.contents[place.index];
  }
}

void DrawUnknowns(const Unknowns& unknowns, World& world, Dice& dice) {
  if (unknowns.empty()) return;
  for (const UnknownType& unknown : unknowns.types) {
    const auto candidate = dice.Pick<size_t>(unknown.weights.tickets());
    for (const UnknownType::Stack& stack : unknown.stacks) {
      At(stack.place, world) = stack.candidates[candidate];
    }
  }
  for (const UnknownBlessing& unknown : unknowns.blessings) {
    At(unknown.place, world).buc = dice.Pick<Buc>(unknown.weights.tickets());
  }
  if (unknowns.luck) world.hero.luck = dice.Between(unknowns.luck->low, unknowns.luck->high);
  RefreshPowers(world);
}

void DrawUnknowns(OwnUnknowns unknowns, Item& item, Dice& dice) {
  if (unknowns.type != nullptr) {
    item = unknowns.type->stacks[0].candidates[dice.Pick<size_t>(unknowns.type->weights.tickets())];
  }
  if (unknowns.blessing != nullptr) item.buc = dice.Pick<Buc>(unknowns.blessing->weights.tickets());
}

DividedUnknowns::DividedUnknowns(const Unknowns& unknowns, const World& start) {
  const Ruleset& ruleset = *start.ruleset;
  for (const Pile& pile : start.piles) own.emplace_back(pile.items.size());
  std::vector<bool> may_give_luck;
  may_give_luck.reserve(start.hero.pack.size());
  for (const Item& item : start.hero.pack) {
    may_give_luck.push_back(IsLuckItem(ruleset, item));
  }

  for (const UnknownType& unknown : unknowns.types) {
    bool felt = false;
    for (const UnknownType::Stack& stack : unknown.stacks) {
      const bool lucky = MayGiveLuck(stack, ruleset);
      if (lucky) may_give_luck[stack.place.index] = true;
      felt |= lucky || IsInPile(stack) || MayFall(stack.place, start);
    }
    if (const Place place = unknown.stacks[0].place;
        unknown.stacks.size() == 1 && place.list == Place::List::kPile && !MayFall(place, start)) {
      own[place.pile][place.index].type = &unknown;
    } else if (felt) {
      shared.types.push_back(unknown);
    }
  }
  for (const UnknownBlessing& unknown : unknowns.blessings) {
    const Place place = unknown.place;
    if (MayFall(place, start) || (place.list == Place::List::kPack && may_give_luck[place.index])) {
      shared.blessings.push_back(unknown);
    } else if (place.list == Place::List::kPile) {
      own[place.pile][place.index].blessing = &unknown;
    }
  }
  shared.luck = unknowns.luck;
}

}  // namespace polyrules
