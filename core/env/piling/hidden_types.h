#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "core/chance/dice.h"
#include "core/env/piling/looks.h"
#include "core/env/piling/stack_table.h"

namespace polyrules::env {

// One game's looks, and which types have been identified. A type's look is drawn when it is first
// shown. That is as good as a shuffle at the start, and leaves a copy little to give away.
class HiddenTypes {
 public:
  explicit HiddenTypes(const Looks& looks) : all_(&looks) {}

  void Start();
  // After any change of the stacks.
  void Show(std::span<const Stack> stacks, Dice& dice);

  void Identify(ObjectId type) { identified_[Index(type)] = true; }
  bool IsKnown(ObjectId type) const { return identified_[Index(type)] || all_->IsObvious(type); }
  // Of a type that has been shown.
  ObjectId LookOf(ObjectId type) const { return looks_[Index(type)]; }

  // Gives each unidentified look another type, as a player who has just seen the stacks would weigh
  // them: by how often the game makes each. Every stack looks as it did.
  void Redraw(const StackTable& table, std::span<Stack> stacks, std::span<Stack> earlier,
              Dice& dice);

  // A number for each type: its look, plus kUnshown if that is yet to be drawn, and negated if the
  // type is identified.
  void Store(std::vector<int32_t>& numbers) const;
  bool Load(std::span<const int32_t> numbers);

 private:
  using Types = std::bitset<Stack::kTypes>;

  static constexpr int kUnshown = Stack::kTypes;

  // It is one that no shown type has.
  void GiveLook(ObjectId type, ObjectId look);

  const Looks* all_;
  Looks::Assignment looks_;
  Types shown_;
  Types identified_;
};

}  // namespace polyrules::env
