#include "core/env/stash/tables.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>

#include "core/env/piling/looks.h"
#include "core/rules/item/generation.h"

namespace polyrules::env::stash {
namespace {

// So few different prices that a small stash can be searched in full.
int16_t PriceOf(const ObjectType& type) {
  return static_cast<int16_t>((type.price + 50) / 100 * 10);
}

int32_t WeightOf(double chance) { return static_cast<int32_t>(std::lround(chance * kWholeClass)); }

}  // namespace

bool IsOrdinary(const ObjectType& type) { return !type.Is(Tag::kForbidden); }

Tables::Tables(const World& world)
    : stacks_(StackTable::Of(*world.ruleset)),
      types_(world.ruleset->objects.size()),
      fates_(Stack::kRows) {
  const Ruleset& game = ruleset();
  ByClass<std::array<bool, 2>> has_changes{};
  for (size_t id = 1; id < types_.size(); ++id) {
    const auto type = static_cast<ObjectId>(id);
    const ObjectType& row = game[type];
    if (!stacks_.IsFodder(type)) continue;
    Type& own = types_[id];
    own.price = PriceOf(row);
    own.object_class = row.object_class;
    own.is_magical = row.Is(Tag::kMagical);
    own.stacks = row.Is(Tag::kStackable);
    own.can_be_dipped = CanChange(row) && !(type == game.known_objects.potion_of_water &&
                                            game.items.dipped_water_is_lost);
    const Tickets generated = polyrules::TypesOf(row.object_class, world);
    if (IsOrdinary(row) && !row.Is(Tag::kImmune) && !row.Is(Tag::kHasSpecies)) {
      own.weights[kGenerated] = WeightOf(static_cast<double>(std::ranges::count(generated, id)) /
                                         static_cast<double>(generated.size()));
    }
    bool& is_done = has_changes[Index(row.object_class)][own.is_magical ? 1 : 0];
    if (!row.Is(Tag::kMayHaveOwnRule) && !std::exchange(is_done, true)) AddChanges(type);
  }
  for (size_t id = 1; id < types_.size(); ++id) {
    types_[id].chance =
        static_cast<int16_t>(std::lround(types_[id].weights[kFromMagical] * 1000 / kWholeClass));
    if (types_[id].weights != Weights{})
      by_class_[Index(types_[id].object_class)].push_back(static_cast<ObjectId>(id));
  }
  for (uint32_t row = 0; row < Stack::kRows; ++row) {
    for (const auto& [outcome, chance] : stacks_.OutcomesOf(Stack(row))) {
      if (!IsChange(outcome))
        (outcome.Has(Stack::kShuddered) ? fates_[row].shudders : fates_[row].left_alone) += chance;
    }
  }
  AddGuises();
}

void Tables::AddChanges(ObjectId from) {
  std::map<ObjectId, double> chances;
  double total = 0;
  for (const auto& [outcome, chance] : stacks_.OutcomesOf(stacks_.Pack(from, Buc::kUncursed, 1))) {
    if (!IsChange(outcome)) continue;
    chances[outcome.type()] += chance;
    total += chance;
  }
  const Provenance provenance = (*this)[from].is_magical ? kFromMagical : kFromPlain;
  for (const auto& [type, chance] : chances)
    types_[Index(type)].weights[provenance] = WeightOf(chance / total);
}

void Tables::AddGuises() {
  const Looks looks(ruleset());
  for (const std::vector<ObjectId>& alike : looks.guises()) {
    Guise guise;
    std::ranges::copy_if(alike, std::back_inserter(guise.types),
                         [&](ObjectId type) { return (*this)[type].weights != Weights{}; });
    if (guise.types.size() < 2) continue;
    const ObjectType& first = ruleset()[guise.types.front()];
    guise.name = first.shuffle_group.empty() ? first.appearance : first.shuffle_group;
    Mass& mass = masses_.emplace_back();
    for (const ObjectId type : guise.types) {
      types_[Index(type)].guise = static_cast<uint8_t>(guises_.size());
      types_with_guises_[Index(type)] = true;
      Weigh(type, 1, mass);
    }
    guises_.push_back(std::move(guise));
  }
  assert(guises_.size() <= kMostGuises);
}

void Tables::Weigh(ObjectId type, int sign, Mass& mass) const {
  const Type& own = (*this)[type];
  for (size_t i = 0; i < kProvenances; ++i) {
    const int32_t weight = sign * own.weights[i];
    mass.all[i] += weight;
    mass.magical[i] += own.is_magical ? weight : 0;
    mass.price[i] += own.price * weight;
  }
}

}  // namespace polyrules::env::stash
