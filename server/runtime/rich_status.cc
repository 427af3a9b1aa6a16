#include "server/runtime/rich_status.h"

#include "absl/strings/strip.h"
#include "core/error_details.h"
#include "google/protobuf/util/time_util.h"
#include "google/rpc/error_details.pb.h"
#include "server/runtime/route.h"

namespace polyrules::rpc {

google::rpc::Status ToRichStatus(const absl::Status& status) {
  using google::protobuf::util::TimeUtil;
  const std::string text = ShortenError(status.message());
  const ErrorDetails details = DetailsOf(status);
  const std::string cause(absl::StripPrefix(text, details.field + ": "));
  google::rpc::Status rich;
  rich.set_code(static_cast<int>(status.code()));
  rich.set_message(text);
  if (!details.field.empty() || absl::IsInvalidArgument(status)) {
    google::rpc::BadRequest bad;
    auto& violation = *bad.add_field_violations();
    violation.set_field(details.field);
    violation.set_description(cause);
    (void)rich.add_details()->PackFrom(bad);
  }
  if (!details.limit.empty()) {
    google::rpc::QuotaFailure quota;
    auto& violation = *quota.add_violations();
    violation.set_subject(details.limit);
    violation.set_description(cause);
    (void)rich.add_details()->PackFrom(quota);
  }
  if (details.retry_delay.count() > 0) {
    google::rpc::RetryInfo retry;
    *retry.mutable_retry_delay() = TimeUtil::MillisecondsToDuration(details.retry_delay.count());
    (void)rich.add_details()->PackFrom(retry);
  }
  return rich;
}

}  // namespace polyrules::rpc
