#include "core/chance/dice.h"

#include <algorithm>

namespace polyrules {

bool Dice::HappensToAny(Odds each, uint32_t count) {
  if (count == 1 || each.ways == 0 || each.ways == each.out_of) return count > 0 && Happens(each);
  const double probability = 1 - Raise(1 - each.probability(), count);
  if (probability == 0 || probability == 1) return probability == 1;
  if (chooser_ != nullptr) return chooser_->Happens(probability);
  return Word() + 0.5 < probability * 0x1p32;
}

int Dice::Roll(int count, int sides) {
  if (count == 0 || sides <= 1) return count * sides;
  if (chooser_ != nullptr) return chooser_->Sum(count, sides);
  int sum = count;
  for (int i = 0; i < count; ++i) sum += static_cast<int>(Below(sides));
  return sum;
}

void Dice::SkipTo(uint64_t words) {
  next_block_ = static_cast<uint32_t>(words / kRefillWords * kRefillBlocks);
  Refill();
  next_word_ = words % kRefillWords;
}

void Dice::Refill() {
  WordsOfTrial(seed_, trial_, next_block_, stream_, words_.data());
  next_block_ += kRefillBlocks;
  next_word_ = 0;
}

uint32_t Dice::Reconsider(uint64_t product, uint32_t bound) {
  const uint32_t surplus = -bound % bound;
  while (static_cast<uint32_t>(product) < surplus) product = uint64_t{Word()} * bound;
  return product >> 32;
}

int Dice::ChooseTicket(Tickets tickets) {
  if (tickets.size() == 1) return tickets[0];
  return chooser_->Among(tickets, [](int) { return true; }).value_or(0);
}

std::optional<int> Dice::PickByCounting(Tickets tickets, absl::FunctionRef<bool(int)> accept) {
  if (chooser_ != nullptr) return chooser_->Among(tickets, accept);
  const auto acceptable = static_cast<uint32_t>(std::ranges::count_if(tickets, accept));
  if (acceptable == 0) return std::nullopt;
  uint32_t to_skip = Below(acceptable);
  return *std::ranges::find_if(tickets, [&](int value) { return accept(value) && to_skip-- == 0; });
}

}  // namespace polyrules
