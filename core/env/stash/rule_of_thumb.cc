#include "core/env/stash/rule_of_thumb.h"
namespace polyrules::env::stash {
void FollowRuleOfThumb(const State&, std::span<uint8_t>) {}
}  // namespace polyrules::env::stash
