#include "core/env/fodder.h"

#include <array>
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
constexpr std::array kBlessings = {Buc::kBlessed, Buc::kUncursed, Buc::kUncursed, Buc::kUncursed,
                                   Buc::kCursed};
constexpr std::array<uint8_t, 8> kUnits = {1, 1, 1, 2, 2, 3, 4, kLargestFodder};

}  // namespace

Fodder::Fodder(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  for (const ObjectType& type : ruleset.objects) {
    const auto id = static_cast<ObjectId>(plain_.size());
    plain_.push_back({{.type = id,
                       .charges = static_cast<int16_t>(type.fresh_charges.low),
                       .fuel = static_cast<uint16_t>(type.fresh_fuel.low),
                       .material = world.MaterialOf(id)},
                      type.Is(Tag::kStackable)});
  }
  for (const auto& [object_class, weight] : kClassWeights) {
    for (const uint16_t id : TypesOf(object_class, world)) {
      const ObjectType& type = ruleset.objects[id];
      if (!type.Is(Tag::kImmune) && !type.Is(Tag::kHasSpecies)) types_[Index(object_class)].Add(id);
    }
    for (const Buc buc : kBlessings) {
      for (const uint8_t units : kUnits)
        varieties_.insert(varieties_.end(), weight, {object_class, buc, units});
    }
  }
}

}  // namespace polyrules::env
