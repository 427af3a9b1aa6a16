#pragma once

#include <cstdint>
#include <span>
#include <vector>
// Walker's alias method, packed so that one random word and one load make a draw. A row has a power
// of two of entries. The word's low bits pick an entry, whose low bits name another outcome and
// whose high bits say how often that is taken instead.

namespace polyrules {

// `probabilities` sum to 1, and each is kept to within 2^-32. Impossible outcomes fill the row up.
std::vector<uint32_t> BuildAliasRow(std::span<const double> probabilities);

// `mask` is the row's size less 1.
inline uint32_t DrawFromAliasRow(const uint32_t* row, uint32_t mask, uint32_t word) {
  const uint32_t entry = row[word & mask];
  // By a mask, since the compiler may make a choice into a branch that no one can predict.
  const uint32_t keeps = -static_cast<uint32_t>((word | mask) < entry);
  return (entry ^ ((entry ^ word) & keeps)) & mask;
}

}  // namespace polyrules
