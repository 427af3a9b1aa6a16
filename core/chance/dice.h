#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <optional>

#include "core/chance/chooser.h"
#include "core/chance/lottery.h"
#include "core/chance/mixed_lottery.h"
#include "core/chance/odds.h"
#include "core/chance/philox.h"

namespace polyrules {

// Something that a rule rolls only if it is wanted, so that an enumeration needn't branch on what
// nobody reads. A sampler may go without those that are rolled aside.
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
  kHitPointsOfHatingForm,  // The same, only for a form that some metal burns.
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
  constexpr Details Without(Details some) const { return Details(bits_ & ~some.bits_); }
  constexpr Details Within(Details some) const { return Details(bits_ & some.bits_); }
  constexpr bool HasAny(Details some) const { return (bits_ & some.bits_) != 0; }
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

// The source of every random choice in the rules. Sampling is exactly unbiased, except that
// HappensToAny and a MixedLottery are true to 2^-32.
class Dice {
 public:
  // Samples one trial of a seed. Streams are independent of one another.
  Dice(uint64_t seed, uint64_t trial, uint32_t stream = 0, Details wanted = Details::All())
      : wanted_(wanted), seed_(seed), trial_(trial), stream_(stream) {}
  // Lets `chooser` decide every roll.
  explicit Dice(Chooser& chooser, Details wanted = Details::All())
      : chooser_(&chooser), wanted_(wanted) {}

  // How far a sampler has got. Another of the same trial that skips this many goes on in step.
  uint64_t words_drawn() const { return words_made_ - (words_.size() - next_word_); }
  void SkipTo(uint64_t words);

  bool Wants(Detail detail) const { return wanted_.Has(detail); }
  bool WantsAny(Details details) const { return wanted_.HasAny(details); }

  // Dice whose rolls leave these where they are, so that the rest of a trial is the same whether or
  // not they are made. These must roll at least once between two calls.
  Dice Aside() const {
    constexpr uint64_t kSpread = 0xD1342543DE82EF95;
    if (chooser_ != nullptr) return Dice(*chooser_, wanted_);
    return {seed_ + kSpread * (words_drawn() + 1), trial_, stream_, wanted_};
  }

  // A sampler takes a word even where the result is certain, as that is cheaper than a branch.
  bool Happens(Odds odds) {
    if (!HasWord()) [[unlikely]] {
      return HappensSlowly(odds);
    }
    return IsWithin(odds, words_[next_word_++]);
  }

  // Whether any of `count` independent chances comes up.
  bool HappensToAny(Odds each, uint32_t count) {
    // The chance is at most the sum of each's, which mostly settles it without working it out.
    if (HasWord() &&
        (uint64_t{words_[next_word_]} * each.out_of >> 32) >= uint64_t{each.ways} * count) {
      ++next_word_;
      return false;
    }
    return HappensToAnySlowly(each, count);
  }

  // Both ends are included.
  int Between(int low, int high) {
    assert(low <= high);
    if (!HasWord()) [[unlikely]] {
      return BetweenSlowly(low, high);
    }
    return low + static_cast<int>(Scale(words_[next_word_++], high - low + 1));
  }

  // For a sampler that draws from tables of its own. `count` is at most kRefillWords, and the words
  // last until the next roll.
  const uint32_t* Words(size_t count) {
    assert(chooser_ == nullptr && count <= kRefillWords);
    if (words_.size() - next_word_ < count) Refill();
    next_word_ += count;
    return &words_[next_word_ - count];
  }

  // The sum of `count` dice. A die with no sides gives 0.
  int Roll(int count, int sides) {
    if (count == 1 && sides > 0) return Between(1, sides);
    return RollSeveral(count, sides);
  }

  template <typename Value>
  Value Pick(Tickets tickets) {
    assert(!tickets.empty());
    if (!HasWord()) [[unlikely]] {
      return static_cast<Value>(PickSlowly(tickets));
    }
    return static_cast<Value>(tickets[Scale(words_[next_word_++], tickets.size())]);
  }

  template <typename Value>
  Value Pick(const MixedLottery& lottery) {
    if (!HasWord()) [[unlikely]] {
      return static_cast<Value>(PickSlowly(lottery));
    }
    return static_cast<Value>(lottery.ValueOf(words_[next_word_++]));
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
  static constexpr size_t kMostWordsAhead = 2 * kRefillWords;

  // Dice with a chooser never have one, so each roll's fast path has a single test.
  bool HasWord() const { return next_word_ != words_.size(); }

  uint32_t Word() {
    if (!HasWord()) Refill();
    return words_[next_word_++];
  }

  // A word is the first 32 bits of a real number below 1. Very few leave it open which of the
  // equal shares that falls in.
  bool IsWithin(Odds odds, uint32_t word) {
    const uint64_t product = uint64_t{word} * odds.out_of;
    if (static_cast<uint32_t>(product) > -odds.out_of) [[unlikely]] {
      return IsWithinAtBorder(odds, product);
    }
    return (product >> 32) < odds.ways;
  }

  // Lemire's method: multiply, and reject the few words that would favour some results.
  uint32_t Scale(uint32_t word, uint32_t bound) {
    const uint64_t product = uint64_t{word} * bound;
    if (static_cast<uint32_t>(product) < bound) [[unlikely]] {
      return Reconsider(product, bound);
    }
    return product >> 32;
  }
  uint32_t Below(uint32_t bound) { return Scale(Word(), bound); }

  void Refill();
  void MakeWords(size_t count);
  [[gnu::cold]] uint32_t Reconsider(uint64_t product, uint32_t bound);
  [[gnu::cold]] bool IsWithinAtBorder(Odds odds, uint64_t product);
  bool HappensSlowly(Odds odds);
  bool HappensToAnySlowly(Odds each, uint32_t count);
  int BetweenSlowly(int low, int high);
  int PickSlowly(Tickets tickets);
  int PickSlowly(const MixedLottery& lottery);
  int RollSeveral(int count, int sides);
  std::optional<int> PickByCounting(Tickets tickets, absl::FunctionRef<bool(int)> accept);

  Chooser* chooser_ = nullptr;
  Details wanted_ = Details::All();
  uint64_t seed_ = 0;
  uint64_t trial_ = 0;
  uint32_t stream_ = 0;
  uint64_t words_made_ = 0;
  size_t next_word_ = kMostWordsAhead;
  std::array<uint32_t, kMostWordsAhead> words_;  // Those to come are at its end.
};

}  // namespace polyrules
