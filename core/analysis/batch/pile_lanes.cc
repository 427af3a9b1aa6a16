#include "core/analysis/batch/pile_lanes.h"

#include <algorithm>

#include "core/analysis/batch/kernels.h"
#include "core/rules/item/piling.h"
#include "core/rules/item/stack.h"

namespace polyrules {

PileLanes::PileLanes(const OutcomeTables& tables, const UnknownLanes& unknowns, WordRows& words,
                     size_t most_stacks, size_t most_lanes)
    : tables_(tables),
      unknowns_(unknowns),
      words_(words),
      shudder_words_(words.seed(), most_lanes),
      golems_(tables, words, most_stacks, most_lanes),
      stacks_(most_stacks, most_lanes),
      before_(tables.contents.empty() ? 0 : most_stacks, most_lanes),
      marks_(1, most_lanes),
      fusing_words_(1, most_lanes),
      shuddering_(1, most_lanes),
      shudder_trials_(1, most_lanes) {
  column_.reserve(most_stacks);
}

PackedStack PileLanes::StartOf(const StackTable& stack, size_t lane) const {
  return tables_.starts[stack.first_start + unknowns_.IndexOf(stack.digits, places_[lane])];
}

void PileLanes::Start(size_t pile, std::span<const uint32_t> places, const uint32_t* trials,
                      bool is_reached) {
  pile_ = &tables_.piles[pile];
  places_ = places;
  trials_ = trials;
  lanes_ = places.size();
  is_first_hit_ = true;
  words_.Start(StreamFor(Purpose::kStart, 0, pile), trials_, lanes_);
  for (size_t i = 0; i < pile_->stacks.size(); ++i) {
    const StackTable& stack = pile_->stacks[i];
    if (stack.first_hit && is_reached) continue;
    if (stack.start_row) {
      DrawStacks(tables_, *stack.start_row, words_.Next(), lanes_, stacks_[i], marks_[0]);
    } else if (stack.digits.empty()) {
      std::fill_n(stacks_[i], lanes_, tables_.starts[stack.first_start]);
    } else {
      unknowns_.ListIndexes(stack.digits, places_, stacks_[i]);
      GatherLanes(&tables_.starts[stack.first_start], stacks_[i], lanes_, stacks_[i]);
    }
  }
}

std::span<const GolemRaiser::Rising> PileLanes::Zap(size_t zap, const uint32_t* hit) {
  const bool may_spill = pile_->may_rearrange && !tables_.contents.empty();
  for (size_t stack = 0; may_spill && stack < pile_->stacks.size(); ++stack) {
    std::copy_n(stacks_[stack], lanes_, before_[stack]);
  }
  Hit(zap, hit);
  for (size_t lane = 0; may_spill && lane < lanes_; ++lane) SpillContents(lane, zap);
  const std::span<const GolemRaiser::Rising> risings =
      golems_.Raise(*pile_, StreamFor(Purpose::kGolem, pile_->distance, zap), {trials_, lanes_},
                    marks_[0], stacks_);
  if (pile_->may_rearrange && pile_->may_have_boulders && tables_.ruleset->items.boulders_rise) {
    for (size_t lane = 0; lane < lanes_; ++lane) {
      if (hit[lane] != 0) RaiseBouldersIn(lane);
    }
  }
  return risings;
}

// Every stack draws as if it could seed, and the topmost that does is the one that counts.
void PileLanes::Hit(size_t zap, const uint32_t* hit) {
  std::fill_n(marks_[0], lanes_, 0);
  words_.Start(StreamFor(Purpose::kHit, pile_->distance, zap), trials_, lanes_);
  for (size_t i = 0; i < pile_->stacks.size(); ++i) {
    const StackTable& stack = pile_->stacks[i];
    if (stack.first_hit && is_first_hit_) {
      DrawStacks(tables_, *stack.first_hit, words_.Next(), lanes_, stacks_[i], marks_[0]);
      continue;
    }
    HitLanes lanes{.lanes = lanes_, .hit = hit, .stacks = stacks_[i], .marks = marks_[0]};
    if (stack.most_units > kManyUnits) {
      std::copy_n(words_.Next(), lanes_, fusing_words_[0]);
      lanes.fusing_words = fusing_words_[0];
    }
    lanes.words = words_.Next();
    Shudder(zap, i, {shuddering_[0], HitAnyStacks(tables_, lanes, shuddering_[0])});
  }
  is_first_hit_ = false;
}

// What a shudder does goes by the units and by Luck, and would take a row for each.
void PileLanes::Shudder(size_t zap, size_t stack, std::span<const uint32_t> lanes) {
  if (lanes.empty()) return;
  GatherLanes(trials_, lanes.data(), lanes.size(), shudder_trials_[0]);
  shudder_words_.SetHighHalf(words_.Trial(0) >> 32);
  shudder_words_.Start(StreamFor(Purpose::kShudder, pile_->distance, zap), shudder_trials_[0],
                       lanes.size());
  shudder_words_.SkipTo(stack * kWordsPerBlock);
  const uint32_t* const seed_words = shudder_words_.Next();
  const uint32_t* const loss_words = shudder_words_.Next();
  const Packing packing = tables_.packing;
  const bool is_luck_known = tables_.unknowns.luck_digits.empty();
  std::span<const uint64_t> seeding = tables_.seeding_words[0];
  PackedStack* const stacks = stacks_[stack];
  uint32_t* const marks = marks_[0];
  for (size_t i = 0; i < lanes.size(); ++i) {
    const uint32_t lane = lanes[i];
    if (!is_luck_known)
      seeding = tables_.seeding_words[unknowns_.LuckAt(places_[lane]) - tables_.least_luck];
    const uint32_t units = packing.units().Of(stacks[lane]);
    const auto lost = static_cast<uint32_t>(
        1 + (uint64_t{loss_words[i]} * MostUnitsLost(static_cast<int>(units)) >> 32));
    // A product, since a branch on the stack's end would be mispredicted.
    PackedStack left = (stacks[lane] - packing.Pack(0, lost)) * static_cast<uint32_t>(lost < units);
    if (seed_words[i] < seeding[std::min<size_t>(units, seeding.size() - 1)]) {
      if (left == kGone) left = Index(tables_.KindOf(stacks[lane]).material);
      left |= packing.seeded();
      marks[lane] |= packing.seeded();
    }
    stacks[lane] = left;
  }
}

void PileLanes::SpillContents(size_t lane, size_t zap) {
  std::optional<Dice> dice;
  size_t old_stacks = 0;
  for (size_t stack = 0; stack < pile_->stacks.size(); ++stack) {
    const Item& container = tables_.KindOf(before_[stack][lane]);
    if (container.content_count == 0 || tables_.KindOf(stacks_[stack][lane]).content_count > 0)
      continue;
    if (!dice) {
      dice.emplace(words_.seed(), words_.Trial(trials_[lane]),
                   StreamFor(Purpose::kSpill, pile_->distance, zap));
      ReadColumn(lane);
      old_stacks = column_.size();
    }
    for (const StackTable& content :
         std::span(tables_.contents).subspan(container.first_content, container.content_count)) {
      if (!dice->Happens(VanishingOdds(*tables_.ruleset, container)))
        column_.push_back(StartOf(content, lane));
    }
  }
  if (!dice) return;
  LandOnTop(column_.begin(), column_.begin() + static_cast<ptrdiff_t>(old_stacks), column_.end(),
            [&](PackedStack stack) { return IsBoulder(stack); });
  // A seed may have been destroyed, or have moved. So a remnant at the bottom takes its mark.
  const uint32_t seeded = tables_.packing.seeded();
  for (PackedStack& stack : column_) stack &= ~seeded;
  for (size_t stack = 0; stack < pile_->stacks.size(); ++stack) {
    if ((stacks_[stack][lane] & seeded) == 0) continue;
    column_.push_back(Index(tables_.KindOf(stacks_[stack][lane]).material) | seeded);
    break;
  }
  WriteColumn(lane);
}

void PileLanes::RaiseBouldersIn(size_t lane) {
  ReadColumn(lane);
  RaiseBoulders(column_.begin(), column_.end(),
                [&](PackedStack stack) { return IsBoulder(stack); });
  WriteColumn(lane);
}

bool PileLanes::IsBoulder(PackedStack stack) const {
  return BoulderTest(*tables_.ruleset)(tables_.KindOf(stack));
}

void PileLanes::ReadColumn(size_t lane) {
  column_.clear();
  for (size_t i = 0; i < pile_->stacks.size(); ++i) {
    if (tables_.packing.units().Of(stacks_[i][lane]) > 0) column_.push_back(stacks_[i][lane]);
  }
}

void PileLanes::WriteColumn(size_t lane) {
  for (size_t i = 0; i < pile_->stacks.size(); ++i) {
    stacks_[i][lane] = i < column_.size() ? column_[i] : kGone;
  }
}

}  // namespace polyrules
