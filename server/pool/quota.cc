#include "server/pool/quota.h"

#include "absl/strings/str_format.h"

namespace polyrules::pool {

absl::Status Quota::Lease::Resize(uint64_t amount) {
  if (amount <= quota_.uncounted_) amount = 0;
  if (amount == amount_) return absl::OkStatus();
  absl::Status status = quota_.Change(client_, amount_, amount);
  if (status.ok()) amount_ = amount;
  return status;
}

uint64_t Quota::used() const {
  const std::scoped_lock lock(mutex_);
  return used_;
}

bool Quota::IsHeldBy(const std::string& client) const {
  const std::scoped_lock lock(mutex_);
  return by_client_.contains(client);
}

absl::Status Quota::Change(const std::string& client, uint64_t from, uint64_t to) {
  const std::scoped_lock lock(mutex_);
  const auto known = by_client_.find(client);
  const uint64_t held = (known == by_client_.end() ? 0 : known->second) - from + to;
  if (to > from && used_ - from + to > limit_) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the server is at its limit on %s, which is %d; try again later", name_, limit_));
  }
  if (to > from && held > limit_ - limit_ / 2) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "one connection may have only half of the limit on %s, which is %d", name_, limit_));
  }
  used_ = used_ - from + to;
  if (held == 0) {
    by_client_.erase(client);
  } else {
    by_client_[client] = held;
  }
  return absl::OkStatus();
}

}  // namespace polyrules::pool
