#include "core/chance/dice.h"

#include <algorithm>

namespace polyrules {

bool Dice::IsWithinAtBorder(Odds odds, uint64_t product) {
  if ((product >> 32) + 1 != odds.ways) return (product >> 32) < odds.ways;
  return Happens({-static_cast<uint32_t>(product), odds.out_of});
}

bool Dice::HappensSlowly(Odds odds) {
  if (chooser_ == nullptr) return IsWithin(odds, Word());
  if (odds.ways == 0 || odds.ways == odds.out_of) return odds.ways != 0;
  return chooser_->Happens(odds.probability());
}

bool Dice::HappensToAnySlowly(Odds each, uint32_t count) {
  if (count == 1) return Happens(each);
  const double probability = ChanceOfAny(each, count);
  if (chooser_ == nullptr) return Word() + 0.5 < probability * 0x1p32;
  if (probability == 0 || probability == 1) return probability == 1;
  return chooser_->Happens(probability);
}

int Dice::BetweenSlowly(int low, int high) {
  if (chooser_ == nullptr) return low + static_cast<int>(Below(high - low + 1));
  return low == high ? low : chooser_->Between(low, high);
}

int Dice::RollSeveral(int count, int sides) {
  if (count == 0 || sides <= 1) return count * sides;
  if (chooser_ != nullptr) return chooser_->Sum(count, sides);
  int sum = count;
  for (int i = 0; i < count; ++i) sum += static_cast<int>(Below(sides));
  return sum;
}

void Dice::SkipTo(uint64_t words) {
  words_made_ = words - words % kRefillWords;
  MakeWords(kRefillWords);
  next_word_ += words % kRefillWords;
}

// Most trials need few words. One that has used those gets more at a time, which costs less a word.
void Dice::Refill() { MakeWords(words_made_ == 0 ? kRefillWords : words_.size()); }

void Dice::MakeWords(size_t count) {
  next_word_ = words_.size() - count;
  WordsOfTrial(seed_, trial_, static_cast<uint32_t>(words_made_ / kWordsPerBlock), stream_,
               std::span(words_).last(count));
  words_made_ += count;
}

uint32_t Dice::Reconsider(uint64_t product, uint32_t bound) {
  const uint32_t surplus = -bound % bound;
  while (static_cast<uint32_t>(product) < surplus) product = uint64_t{Word()} * bound;
  return product >> 32;
}

int Dice::PickSlowly(Tickets tickets) {
  if (chooser_ == nullptr) return tickets[Below(tickets.size())];
  if (tickets.size() == 1) return tickets[0];
  return chooser_->Among(tickets, [](int) { return true; }).value_or(0);
}

int Dice::PickSlowly(const MixedLottery& lottery) {
  if (chooser_ == nullptr) return lottery.ValueOf(Word());
  return PickSlowly(Happens(lottery.of_first()) ? lottery.first() : lottery.second());
}

std::optional<int> Dice::PickByCounting(Tickets tickets, absl::FunctionRef<bool(int)> accept) {
  if (chooser_ != nullptr) return chooser_->Among(tickets, accept);
  const auto acceptable = static_cast<uint32_t>(std::ranges::count_if(tickets, accept));
  if (acceptable == 0) return std::nullopt;
  uint32_t to_skip = Below(acceptable);
  return *std::ranges::find_if(tickets, [&](int value) { return accept(value) && to_skip-- == 0; });
}

}  // namespace polyrules
