#pragma once

namespace polyrules::env {

// Of charges, and of each kind of supplies.
inline constexpr int kMostSupplies = 20;
inline constexpr int kDearestWant = 1000;

}  // namespace polyrules::env
