#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <optional>

#include "core/chance/chooser.h"
#include "core/chance/lottery.h"
#include "core/chance/odds.h"
#include "core/chance/philox.h"

namespace polyrules {

// Something that a rule rolls only if it is wanted, so that an enumeration needn't branch on what
// nobody reads. Samplers want them all.
enum class Detail : uint8_t {
  kRingEnchantment,
  kCharges,
  kRecharged,
  kTimesRead,
  kItemSpecies,
  kFinish,  // Poison, grease, locks, traps and fuel.
  kHaze,
  kDroppedGlass,
  kMonsterHitPoints,
  kMonsterSex,
  kMonsterTimer,
  kFormHitPoints,
  kFormTurns,
  kGender,
  kExercise,
  // Those of a new self.
  kNewStrength,
  kNewDexterity,
  kNewCharisma,
  kNewHitPoints,  // Beyond whether any are left.
  kNewEnergy,
  kNewNutrition,
  // How long a hazy item lasts.
  kHazeTurns,
};
inline constexpr int kDetailCount = static_cast<int>(Detail::kHazeTurns) + 1;

class Details {
 public:
  static constexpr Details All() { return Details(~uint32_t{0}); }
  constexpr Details() = default;
  constexpr Details(std::initializer_list<Detail> details) {
    for (const Detail detail : details) bits_ |= Bit(detail);
  }
  constexpr Details With(Detail detail) const { return Details(bits_ | Bit(detail)); }
  constexpr Details With(Details more) const { return Details(bits_ | more.bits_); }
  constexpr Details Without(Detail detail) const { return Details(bits_ & ~Bit(detail)); }
  constexpr bool Has(Detail detail) const { return (bits_ & Bit(detail)) != 0; }
  constexpr int size() const { return std::popcount(bits_); }
  bool operator==(const Details&) const = default;

 private:
  constexpr explicit Details(uint32_t bits) : bits_(bits) {}
  static constexpr uint32_t Bit(Detail detail) { return uint32_t{1} << static_cast<int>(detail); }

  uint32_t bits_ = 0;
};

// What a repeated draw returns for one try, and in the end.
template <typename Value>
struct Draw {
  Value value;
  bool accepted;
};

// The source of every random choice in the rules. Sampling is exactly unbiased, except that a
// chance given as a double is true to 2^-32.
class Dice {
 public:
  // Samples one trial of a seed. Streams are independent of one another.
  Dice(uint64_t seed, uint64_t trial, uint32_t stream = 0)
      : seed_(seed), trial_(trial), stream_(stream) {}
  // Lets `chooser` decide every roll.
  explicit Dice(Chooser& chooser, Details wanted = Details::All())
      : chooser_(&chooser), wanted_(wanted) {}

  // How far a sampler has got. Another of the same trial that skips this many goes on in step.
  uint64_t words_drawn() const {
    return uint64_t{next_block_} * kWordsPerBlock + next_word_ - kRefillWords;
  }
  void SkipTo(uint64_t words);

  bool Wants(Detail detail) const { return wanted_.Has(detail); }

  bool Happens(Odds odds) {
    if (odds.ways == 0 || odds.ways == odds.out_of) return odds.ways != 0;
    if (chooser_ != nullptr) [[unlikely]] {
      return chooser_->Happens(odds.probability());
    }
    return Below(odds.out_of) < odds.ways;
  }

  // Whether any of `count` independent chances comes up.
  bool HappensToAny(Odds each, uint32_t count);

  // Both ends are included.
  int Between(int low, int high) {
    assert(low <= high);
    if (low == high) return low;
    if (chooser_ != nullptr) [[unlikely]] {
      return chooser_->Between(low, high);
    }
    return low + static_cast<int>(Below(high - low + 1));
  }

  // The sum of `count` dice. A die with no sides gives 0.
  int Roll(int count, int sides);

  template <typename Value>
  Value Pick(Tickets tickets) {
    assert(!tickets.empty());
    if (chooser_ != nullptr) [[unlikely]] {
      return static_cast<Value>(ChooseTicket(tickets));
    }
    return static_cast<Value>(tickets[Below(tickets.size())]);
  }

  // As Pick, among the tickets whose values `accept` takes; nothing if there are none.
  template <typename Value, typename Accept>
  std::optional<Value> PickWhere(Tickets tickets, Accept accept) {
    if (tickets.empty()) return std::nullopt;
    // Nearly always one of a few blind draws is acceptable, and that saves counting.
    for (int tries = 0; chooser_ == nullptr && tries < kBlindDraws; ++tries) {
      if (const auto value = Pick<Value>(tickets); accept(value)) return value;
    }
    const std::optional<int> value =
        PickByCounting(tickets, [&](int ticket) { return accept(static_cast<Value>(ticket)); });
    return value ? std::optional(static_cast<Value>(*value)) : std::nullopt;
  }

  // The first accepted of up to `tries` calls of `draw`, or else the last. It returns a Draw, may
  // roll these dice, and must change nothing else.
  template <typename Function>
  auto FirstAccepted(int tries, Function draw) {
    using Result = decltype(draw());
    if (chooser_ != nullptr) [[unlikely]] {
      const Attempt attempt = chooser_->FirstAccepted(tries, [&] {
        const Result result = draw();
        return Attempt{static_cast<int>(result.value), result.accepted};
      });
      return Result{static_cast<decltype(Result::value)>(attempt.value), attempt.accepted};
    }
    for (;;) {
      if (const Result result = draw(); result.accepted || --tries == 0) return result;
    }
  }

  // Just calls `draw`, under the same terms. An enumeration then follows each result once, however
  // many ways there are to get it.
  template <typename Function>
  auto AsOneRoll(Function draw) {
    return FirstAccepted(1, [&] { return Draw<decltype(draw())>{draw(), true}; }).value;
  }

  // The sum of `term(0)` to `term(count - 1)`, likewise as one roll.
  template <typename Function>
  int Total(int count, Function term) {
    if (chooser_ != nullptr) [[unlikely]] {
      return chooser_->Total(count, term);
    }
    int total = 0;
    for (int i = 0; i < count; ++i) total += term(i);
    return total;
  }

 private:
  static constexpr int kBlindDraws = 32;

  uint32_t Word() {
    if (next_word_ == kRefillWords) [[unlikely]] {
      Refill();
    }
    return words_[next_word_++];
  }

  // Lemire's method: multiply, and reject the few words that would favour some results.
  uint32_t Below(uint32_t bound) {
    const uint64_t product = uint64_t{Word()} * bound;
    if (static_cast<uint32_t>(product) < bound) [[unlikely]] {
      return Reconsider(product, bound);
    }
    return product >> 32;
  }

  void Refill();
  uint32_t Reconsider(uint64_t product, uint32_t bound);
  int ChooseTicket(Tickets tickets);
  std::optional<int> PickByCounting(Tickets tickets, absl::FunctionRef<bool(int)> accept);

  Chooser* chooser_ = nullptr;
  Details wanted_ = Details::All();
  uint64_t seed_ = 0;
  uint64_t trial_ = 0;
  uint32_t stream_ = 0;
  uint32_t next_block_ = 0;
  size_t next_word_ = kRefillWords;
  std::array<uint32_t, kRefillWords> words_;
};

}  // namespace polyrules
