#pragma once

#include <algorithm>

namespace polyrules::api {

// std::erase_if, for a repeated field.
template <typename Repeated, typename Test>
void EraseIf(Repeated& field, Test test) {
  field.erase(std::remove_if(field.begin(), field.end(), test), field.end());
}

}  // namespace polyrules::api
