#include "core/analysis/draw_unknowns.h"

#include <algorithm>
#include <map>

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

bool IsAnyGolemGenocided(const World& world) {
  return std::ranges::any_of(world.ruleset->lotteries.golems, [&](const Lottery& golems) {
    return std::ranges::any_of(golems.tickets(), [&](uint16_t golem) {
      return world.genocided.Has(static_cast<SpeciesId>(golem));
    });
  });
}

}  // namespace

void TakeCandidate(const UnknownType& unknown, int candidate, World& world) {
  for (const UnknownType::Stack& stack : unknown.stacks)
    At(stack.place, world) = stack.candidates[candidate];
}

void DrawUnknowns(const Unknowns& unknowns, World& world, Dice& dice) {
  if (unknowns.empty()) return;
  for (const UnknownType& unknown : unknowns.types) {
    if (!unknown.shuffle) {
      TakeCandidate(unknown, dice.Pick<int>(unknown.weights.tickets()), world);
    } else if (unknown.draw == 0) {
      const UnknownType* const looks = &unknown;
      unknown.shuffle->Sample(
          dice, [&](size_t draw, int candidate) { TakeCandidate(looks[draw], candidate, world); });
    }
  }
  for (const UnknownBlessing& unknown : unknowns.blessings) {
    At(unknown.place, world).buc = dice.Pick<Buc>(unknown.weights.tickets());
  }
  if (unknowns.luck) world.hero.luck = dice.Between(unknowns.luck->low, unknowns.luck->high);
  RefreshPowers(world);
}

double EnumerateUnknowns(OwnUnknowns unknowns, Item& item, Dice& dice) {
  double correction = 1;
  if (unknowns.type != nullptr) {
    const int candidate = dice.Pick<int>(unknowns.type->weights.tickets());
    item = unknowns.type->stacks[0].candidates[candidate];
    correction = unknowns.type->Correction(candidate);
  }
  if (unknowns.blessing != nullptr) item.buc = dice.Pick<Buc>(unknowns.blessing->weights.tickets());
  return correction;
}

DividedUnknowns::DividedUnknowns(const Unknowns& unknowns, const World& start) {
  const Ruleset& ruleset = *start.ruleset;
  for (const Pile& pile : start.piles) own.emplace_back(pile.items.size());
  std::vector<bool> may_give_luck;
  may_give_luck.reserve(start.hero.pack.size());
  for (const Item& item : start.hero.pack) {
    may_give_luck.push_back(IsLuckItem(ruleset, item));
  }

  const bool golem_is_genocided = IsAnyGolemGenocided(start);
  std::vector<const UnknownType*> felt;
  std::map<const DistinctDraw*, int> felt_looks;
  for (const UnknownType& unknown : unknowns.types) {
    bool is_felt = false;
    for (const UnknownType::Stack& stack : unknown.stacks) {
      const bool lucky = MayGiveLuck(stack, ruleset);
      if (lucky) may_give_luck[stack.place.index] = true;
      const bool is_worn =
          stack.place.list == Place::List::kPack && At(stack.place, start).GivesPowers();
      bear_on_risers |= is_worn && golem_is_genocided;
      is_felt |= lucky || (is_worn && golem_is_genocided) || IsInPile(stack) ||
                 MayFall(stack.place, start);
    }
    if (!is_felt) continue;
    felt.push_back(&unknown);
    if (unknown.shuffle) ++felt_looks[unknown.shuffle.get()];
  }
  for (const UnknownType* const unknown : felt) {
    const Place place = unknown->stacks[0].place;
    const bool is_alone = unknown->stacks.size() == 1 && felt_looks[unknown->shuffle.get()] <= 1;
    if (is_alone && place.list == Place::List::kPile && !MayFall(place, start)) {
      own[place.pile][place.index].type = unknown;
    } else {
      shared.types.push_back(*unknown);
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
