#include "server/pool/quota.h"

#include "absl/strings/str_format.h"

namespace polyrules::pool {
namespace {

using Holdings = std::unordered_map<std::string, uint64_t>;

constexpr uint64_t kAccountRatio = 7;

uint64_t HeldBy(const Holdings& holdings, const std::string& holder) {
  const auto found = holdings.find(holder);
  return found == holdings.end() ? 0 : found->second;
}

void SetHeld(Holdings& holdings, const std::string& holder, uint64_t amount) {
  if (amount == 0) {
    holdings.erase(holder);
  } else {
    holdings[holder] = amount;
  }
}

}  // namespace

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

absl::Status Quota::Change(const Client& client, uint64_t from, uint64_t to) {
  if (to > limit_ - limit_ / 2) {
    return LimitError(
        name_, absl::StrFormat("one connection may have only half of the limit on %s, which is %d",
                               name_, limit_));
  }
  const std::scoped_lock lock(mutex_);
  const uint64_t used = used_ - from + to;
  const uint64_t account = HeldBy(by_account_, client.account) - from + to;
  const uint64_t connection = HeldBy(by_connection_, client.connection) - from + to;
  if (to > from) {
    if (used > limit_) return AtLimitError(name_, limit_);
    // With the 1, a client that holds none can take the last.
    const uint64_t left = limit_ - used + 1;
    if (connection > left || (!client.account.empty() && account > kAccountRatio * left)) {
      return OverloadError(
          name_, absl::StrFormat("this client has its share of the limit on %s, which is %d", name_,
                                 limit_));
    }
  }
  used_ = used;
  SetHeld(by_account_, client.account, account);
  SetHeld(by_connection_, client.connection, connection);
  return absl::OkStatus();
}

}  // namespace polyrules::pool
