#include "server/grpc/status.h"

#include "absl/strings/strip.h"
#include "core/error_details.h"
#include "google/protobuf/util/time_util.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"
#include "server/grpc/route.h"

namespace polyrules::rpc {

using google::protobuf::util::TimeUtil;

grpc::Status ToGrpcStatus(const absl::Status& status) {
  if (status.ok()) return grpc::Status::OK;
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
  return {static_cast<grpc::StatusCode>(status.code()), text,
          rich.details().empty() ? "" : rich.SerializeAsString()};
}

absl::Status FromGrpcStatus(const grpc::Status& status) {
  ErrorDetails details;
  google::rpc::Status rich;
  if (!rich.ParseFromString(status.error_details())) rich.Clear();
  for (const google::protobuf::Any& detail : rich.details()) {
    if (google::rpc::BadRequest bad; detail.UnpackTo(&bad) && !bad.field_violations().empty())
      details.field = bad.field_violations(0).field();
    if (google::rpc::QuotaFailure quota; detail.UnpackTo(&quota) && !quota.violations().empty())
      details.limit = quota.violations(0).subject();
    if (google::rpc::RetryInfo retry; detail.UnpackTo(&retry)) {
      details.retry_delay =
          std::chrono::milliseconds(TimeUtil::DurationToMilliseconds(retry.retry_delay()));
    }
  }
  return WithDetails({static_cast<absl::StatusCode>(status.error_code()), status.error_message()},
                     details);
}

}  // namespace polyrules::rpc
