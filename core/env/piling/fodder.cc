#include "core/env/piling/fodder.h"

#include <array>
#include <map>
#include <utility>

#include "core/rules/item/generation.h"

namespace polyrules::env {
namespace {

constexpr auto kClassWeights =
    std::to_array<std::pair<ObjectClass, int>>({{ObjectClass::kTool, 4},
                                                {ObjectClass::kPotion, 4},
                                                {ObjectClass::kScroll, 4},
                                                {ObjectClass::kRing, 2},
                                                {ObjectClass::kWand, 2},
                                                {ObjectClass::kArmor, 3},
                                                {ObjectClass::kAmulet, 1}});
constexpr auto kBlessingWeights = std::to_array<std::pair<Buc, int>>(
    {{Buc::kBlessed, 1}, {Buc::kUncursed, 3}, {Buc::kCursed, 1}});

}  // namespace

Fodder::Fodder(const World& world, std::span<const uint8_t> sizes,
               absl::FunctionRef<bool(const ObjectType&)> suits) {
  const Ruleset& ruleset = *world.ruleset;
  const StackTable& table = StackTable::Of(ruleset);
  std::map<uint32_t, double> weights;
  double total = 0;
  for (const auto& [object_class, class_weight] : kClassWeights) {
    std::map<ObjectId, int> tickets;
    int all = 0;
    for (const uint16_t id : TypesOf(object_class, world)) {
      const ObjectType& type = ruleset.objects[id];
      if (!table.IsFodder(static_cast<ObjectId>(id)) || type.Is(Tag::kImmune) ||
          type.Is(Tag::kHasSpecies) || !suits(type))
        continue;
      ++tickets[static_cast<ObjectId>(id)];
      ++all;
    }
    for (const auto& [type, count] : tickets) {
      for (const auto& [buc, buc_weight] : kBlessingWeights) {
        const double weight = static_cast<double>(class_weight * buc_weight * count) / all;
        for (const uint8_t units : sizes) {
          weights[table.Pack(type, buc, ruleset[type].Is(Tag::kStackable) ? units : 1).bits()] +=
              weight;
          total += weight;
        }
      }
    }
  }
  std::vector<double> chances;
  for (const auto& [bits, weight] : weights) {
    stacks_.emplace_back(bits);
    chances.push_back(weight / total);
  }
  alias_ = BuildAliasRow(chances);
  stacks_.resize(alias_.size(), Stack{});
  mask_ = alias_.size() - 1;
}

}  // namespace polyrules::env
