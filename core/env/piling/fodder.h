#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/env/piling/stack_table.h"

namespace polyrules::env {

// Random stacks of the classes that players polypile, with types as often as the game makes them.
class Fodder {
 public:
  // Each of `sizes` is as likely, for a type that stacks. Types that `suits` refuses are left out.
  Fodder(const World& world, std::span<const uint8_t> sizes,
         absl::FunctionRef<bool(const ObjectType&)> suits);

  Stack Draw(uint32_t word) const { return stacks_[DrawFromAliasRow(alias_.data(), mask_, word)]; }

 private:
  std::vector<uint32_t> alias_;
  std::vector<Stack> stacks_;
  uint32_t mask_ = 0;
};

}  // namespace polyrules::env
