#include "core/env/polypile_view.h"

#include <algorithm>
#include <array>
#include <cstring>

// Highway compiles this file once for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/env/polypile_view.cc"
#include "hwy/foreach_target.h"  // Must come before highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace polyrules::env::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint32_t, kBlock>;
using Vector = hn::Vec<Words>;

HWY_INLINE Vector All(uint32_t word) { return hn::Set(Words(), word); }
HWY_INLINE Vector Load(const void* words) {
  return hn::LoadU(Words(), static_cast<const uint32_t*>(words));
}

// Each lane has two columns, the first in its low half.
void SeenKernel(std::span<const Stack> stacks, const TypeColumns* columns, int most_units,
                size_t width, int16_t* out) {
  constexpr uint32_t kHighHalf = 1U << 16;
  const size_t lanes = hn::Lanes(Words());
  for (size_t first = 0; first < stacks.size(); first += lanes) {
    const Vector stack = Load(&stacks[first]);
    const Vector own = Load(columns + first);
    const auto if_it_is = [&](Buc buc, uint32_t word) {
      return hn::IfThenElseZero(hn::TestBit(stack, All(Stack{}.WithBuc(buc).bits())), All(word));
    };
    const Vector blessing =
        hn::Or(if_it_is(Buc::kBlessed, kHighHalf), if_it_is(Buc::kCursed, -kHighHalf));
    std::array<Seen, kBlock> seen;
    hn::StoreInterleaved4(
        hn::Or(hn::Min(hn::And(stack, All(kMostUnits)), All(most_units)), blessing),
        hn::And(own, All(0xFF'FFFF)),
        hn::Or(hn::ShiftRight<Stack::kTypeShift>(stack),
               hn::And(hn::ShiftRight<8>(own), All(kHighHalf))),
        hn::And(hn::ShiftRight<Stack::kMaterialShift>(stack), All(Stack::kMaterials - 1)), Words(),
        reinterpret_cast<uint32_t*>(seen.data()));
    const auto copy = [&](size_t count) {
#pragma GCC unroll 16
      for (size_t i = 0; i < count; ++i, out += width) std::memcpy(out, &seen[i], sizeof(Seen));
    };
    first + lanes <= stacks.size() ? copy(lanes) : copy(stacks.size() - first);
  }
}

void PresenceKernel(std::span<const Stack> stacks, uint8_t if_there, uint8_t if_none,
                    uint8_t* out) {
  size_t i = 0;
  for (; i + hn::Lanes(Words()) <= stacks.size(); i += hn::Lanes(Words())) {
    const Vector bytes =
        hn::IfThenElse(hn::Eq(Load(&stacks[i]), All(0)), All(if_none), All(if_there));
    hn::StoreU(hn::U8FromU32(bytes), hn::Rebind<uint8_t, Words>(), out + i);
  }
  for (; i < stacks.size(); ++i) out[i] = stacks[i] == Stack{} ? if_none : if_there;
}

}  // namespace polyrules::env::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace polyrules::env {

HWY_EXPORT(SeenKernel);
HWY_EXPORT(PresenceKernel);

void WriteSeen(std::span<const Stack> stacks, const TypeColumns* columns, int most_units,
               size_t width, int16_t* out) {
  HWY_DYNAMIC_DISPATCH(SeenKernel)(stacks, columns, most_units, width, out);
}

void WriteByPresence(std::span<const Stack> stacks, uint8_t if_there, uint8_t if_none,
                     uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(PresenceKernel)(stacks, if_there, if_none, out);
}

}  // namespace polyrules::env
#endif
