#include "core/env/piling/hidden_types.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/container/inlined_vector.h"

namespace polyrules::env {

void HiddenTypes::Start() {
  looks_ = all_->unshuffled();
  shown_.reset();
  identified_.reset();
}

void HiddenTypes::Show(std::span<const Stack> stacks, Dice& dice) {
  for (const Stack stack : stacks) {
    const ObjectId type = stack.type();
    if (!all_->IsShuffled(type) || shown_[Index(type)]) continue;
    const std::vector<ObjectId>& group = all_->guises()[all_->GuiseOf(type)];
    ObjectId other{};
    do {
      other = group[dice.Between(0, static_cast<int>(group.size()) - 1)];
    } while (shown_[Index(other)]);
    std::swap(looks_[Index(type)], looks_[Index(other)]);
    shown_[Index(type)] = true;
  }
}

void HiddenTypes::GiveLook(ObjectId type, ObjectId look) {
  const std::vector<ObjectId>& group = all_->guises()[all_->GuiseOf(type)];
  const auto holder = std::ranges::find_if(
      group, [&](ObjectId other) { return looks_[Index(other)] == look && !shown_[Index(other)]; });
  if (holder != group.end()) std::swap(looks_[Index(type)], looks_[Index(*holder)]);
  shown_[Index(type)] = true;
}

void HiddenTypes::Redraw(const StackTable& table, std::span<Stack> stacks, std::span<Stack> earlier,
                         Dice& dice) {
  struct Renaming {
    ObjectId from, to, look;
  };
  absl::InlinedVector<Renaming, 32> renamings;
  Types renamed;
  Types taken = identified_;
  const auto redraw = [&](Stack& stack) {
    const ObjectId old = stack.type();
    if (IsKnown(old) || !table.IsFodder(old)) return;
    const auto is_possible = [&](ObjectId other) {
      return !taken[Index(other)] && table.IsFodder(other) &&
             (stack.units() == 1 || table.ruleset().TraitsOf(other).Is(Tag::kStackable));
    };
    const ObjectId type =
        renamed[Index(old)]
            ? std::ranges::find(renamings, old, &Renaming::from)->to
            : dice.PickWhere<ObjectId>(all_->LotteryOf(old), is_possible).value_or(old);
    if (all_->IsShuffled(old) && !renamed[Index(old)]) {
      renamed[Index(old)] = taken[Index(type)] = true;
      renamings.push_back({old, type, LookOf(old)});
    }
    stack = table.Pack(type, stack.buc(), stack.units());
  };
  for (size_t i = 0; i < stacks.size(); ++i) {
    // It may well be the very same stack.
    const bool is_as_it_was = earlier[i].type() == stacks[i].type();
    redraw(stacks[i]);
    if (is_as_it_was) {
      earlier[i] = stacks[i].WithUnits(earlier[i].units());
    } else {
      redraw(earlier[i]);
    }
  }
  shown_ &= identified_;
  for (const Renaming& renaming : renamings) GiveLook(renaming.to, renaming.look);
}

void HiddenTypes::Store(std::vector<int32_t>& numbers) const {
  for (size_t type = 0; type < looks_.size(); ++type) {
    const bool is_unshown = all_->IsShuffled(static_cast<ObjectId>(type)) && !shown_[type];
    const int number = static_cast<int>(looks_[type]) + (is_unshown ? kUnshown : 0);
    numbers.push_back(identified_[type] ? -number : number);
  }
}

bool HiddenTypes::Load(std::span<const int32_t> numbers) {
  looks_.clear();
  for (const int32_t number : numbers) {
    if (number <= -2 * kUnshown || number >= 2 * kUnshown) return false;
    shown_[looks_.size()] = std::abs(number) < kUnshown;
    identified_[looks_.size()] = number < 0;
    looks_.push_back(static_cast<ObjectId>(std::abs(number) % kUnshown));
  }
  return all_->IsPossible(looks_);
}

}  // namespace polyrules::env
