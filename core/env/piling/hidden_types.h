#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/env/piling/looks.h"
#include "core/env/piling/stack_table.h"

namespace polyrules::env {

// One game's looks, and which types have been identified.
class HiddenTypes {
 public:
  explicit HiddenTypes(const Looks& looks) : all_(&looks) {}

  void Start(Dice& dice);
  void Identify(ObjectId type) { identified_[Index(type)] = true; }
  bool IsKnown(ObjectId type) const { return identified_[Index(type)] || all_->IsObvious(type); }
  ObjectId LookOf(ObjectId type) const { return looks_[Index(type)]; }

  // Gives each unidentified look another type, as a player who has just seen the stacks would weigh
  // them: by how often the game makes each. Every stack looks as it did.
  void Redraw(const StackTable& table, std::span<Stack> stacks, std::span<Stack> earlier,
              Dice& dice);

  // A number for each type: its look, negated if it is identified.
  void Store(std::vector<int32_t>& numbers) const;
  bool Load(std::span<const int32_t> numbers);

 private:
  const Looks* all_;
  Looks::Assignment looks_;
  std::vector<bool> identified_;
};

}  // namespace polyrules::env
