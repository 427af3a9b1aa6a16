#pragma once

#include <cstdint>

#include "core/state/item.h"

namespace polyrules::env {

inline constexpr int kMostUnits = 15;

// A stack of fodder in one word, with all that a beam reads of it. `Stack{}` is no stack.
class Stack {
 public:
  // A family is the types that a beam treats alike. These low bits choose a stack's outcomes.
  static constexpr int kFamilies = 64;
  static constexpr int kMaterialShift = 12;
  static constexpr uint32_t kMaterials = 32;
  static constexpr int kTypeShift = 17;
  static constexpr size_t kTypes = 1024;
  static constexpr uint32_t kRows = kFamilies << 6;
  // An outcome is a stack with some of these marks.
  static constexpr uint32_t kHazy = 1U << 28;  // Unless it is of its original type.
  static constexpr uint32_t kShuddered = 1U << 29;
  static constexpr int kAffectedBit = 30;
  static constexpr uint32_t kAffected = 1U << kAffectedBit;
  static constexpr uint32_t kOnlyUnits = 1U << 31;  // The rest is as it was.

  Stack() = default;
  explicit constexpr Stack(uint32_t bits) : bits_(bits) {}
  Stack(ObjectId type, int family, Material material, Buc buc, int units)
      : bits_(Index(type) << kTypeShift | Index(material) << kMaterialShift | family << 6 |
              Index(buc) << 4 | units) {}

  int units() const { return static_cast<int>(bits_ & kUnits); }
  Buc buc() const { return static_cast<Buc>(bits_ >> 4 & 3); }
  Material material() const {
    return static_cast<Material>((bits_ >> kMaterialShift) % kMaterials);
  }
  ObjectId type() const { return static_cast<ObjectId>((bits_ >> kTypeShift) % kTypes); }
  uint32_t row() const { return bits_ % kRows; }
  uint32_t bits() const { return bits_; }
  bool Has(uint32_t mark) const { return (bits_ & mark) != 0; }

  Stack WithUnits(int units) const { return Stack(units == 0 ? 0 : (bits_ & ~kUnits) | units); }
  Stack WithBuc(Buc buc) const { return Stack((bits_ & ~(3U << 4)) | Index(buc) << 4); }
  // What an outcome leaves of this stack. It has no branch, since none could be predicted.
  Stack After(Stack outcome) const {
    const auto kept = static_cast<uint32_t>(static_cast<int32_t>(outcome.bits_) >> 31) & ~kUnits;
    return Stack((bits_ & kept) | (outcome.bits_ & (kHazy - 1)));
  }

  Item ToItem(ItemId id) const {
    return {.id = id, .quantity = units(), .type = type(), .buc = buc(), .material = material()};
  }

  bool operator==(const Stack&) const = default;

 private:
  static constexpr uint32_t kUnits = kMostUnits;

  // With no default, so that an array of outcomes costs nothing until it is filled.
  uint32_t bits_;
};

// From -1 for cursed to 1 for blessed.
constexpr int16_t BlessingOf(Buc buc) {
  return static_cast<int16_t>(static_cast<int>(buc == Buc::kBlessed) -
                              static_cast<int>(buc == Buc::kCursed));
}

}  // namespace polyrules::env
