#include "core/env/piling/hidden_types.h"

#include <algorithm>
#include <cstdlib>

#include "absl/container/inlined_vector.h"

namespace polyrules::env {
namespace {

using Types = absl::InlinedVector<ObjectId, 64>;

// Takes one out, by how often the game makes each. Several units can only be of a type that stacks.
ObjectId TakeLikely(Types& types, bool stacks, const Ruleset& ruleset, Dice& dice) {
  const auto weight = [&](ObjectId type) {
    return stacks && !ruleset[type].Is(Tag::kStackable) ? 0 : ruleset[type].frequency;
  };
  int total = 0;
  for (const ObjectId type : types) total += weight(type);
  int left = total > 0 ? dice.Between(1, total) : 0;
  const auto taken =
      std::ranges::find_if(types, [&](ObjectId type) { return (left -= weight(type)) <= 0; });
  const ObjectId type = *taken;
  types.erase(taken);
  return type;
}

}  // namespace

void HiddenTypes::Start(Dice& dice) {
  all_->Shuffle(looks_, dice);
  identified_.assign(looks_.size(), false);
}

void HiddenTypes::Redraw(const StackTable& table, std::span<Stack> stacks, std::span<Stack> earlier,
                         Dice& dice) {
  const Ruleset& ruleset = table.ruleset();
  const Looks::Assignment old_looks = looks_;
  Looks::Assignment renamed(looks_.size());  // For a shuffled type that some stack has.
  std::vector<Types> unused(all_->guises().size());
  for (size_t guise = 0; guise < unused.size(); ++guise) {
    std::ranges::copy_if(all_->guises()[guise], std::back_inserter(unused[guise]),
                         [&](ObjectId type) { return !IsKnown(type) && table.IsFodder(type); });
  }
  const auto redraw = [&](Stack& stack) {
    const ObjectId old = stack.type();
    if (stack.units() == 0 || IsKnown(old) || !table.IsFodder(old)) return;
    Types& types = unused[all_->GuiseOf(old)];
    ObjectId type = renamed[Index(old)];
    if (ruleset[old].shuffle_group.empty()) {
      Types any = types;
      type = TakeLikely(any, stack.units() > 1, ruleset, dice);
    } else if (type == ObjectId::kNone) {
      type = renamed[Index(old)] = TakeLikely(types, stack.units() > 1, ruleset, dice);
      looks_[Index(type)] = old_looks[Index(old)];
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
  // The looks that no stack has are shuffled among the types that are left.
  for (size_t guise = 0; guise < unused.size(); ++guise) {
    Types spare;
    for (const ObjectId type : all_->guises()[guise]) {
      if (!IsKnown(type) && !ruleset[type].shuffle_group.empty() &&
          renamed[Index(type)] == ObjectId::kNone)
        spare.push_back(old_looks[Index(type)]);
    }
    if (spare.empty()) continue;
    std::ranges::copy_if(all_->guises()[guise], std::back_inserter(unused[guise]),
                         [&](ObjectId type) { return !IsKnown(type) && !table.IsFodder(type); });
    std::ranges::sort(spare);
    for (int i = 0; i < std::ssize(spare); ++i) {
      std::swap(spare[i], spare[dice.Between(i, static_cast<int>(spare.size()) - 1)]);
      looks_[Index(unused[guise][i])] = spare[i];
    }
  }
}

void HiddenTypes::Store(std::vector<int32_t>& numbers) const {
  for (size_t type = 0; type < looks_.size(); ++type)
    numbers.push_back(static_cast<int32_t>(looks_[type]) * (identified_[type] ? -1 : 1));
}

bool HiddenTypes::Load(std::span<const int32_t> numbers) {
  looks_.clear();
  identified_.clear();
  for (const int32_t look : numbers) {
    if (look < -std::ssize(numbers) || look > std::ssize(numbers)) return false;
    looks_.push_back(static_cast<ObjectId>(std::abs(look)));
    identified_.push_back(look < 0);
  }
  return all_->IsPossible(looks_);
}

}  // namespace polyrules::env
