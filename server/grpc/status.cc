#include "server/grpc/status.h"

#include "core/error_details.h"
#include "google/protobuf/util/time_util.h"
#include "google/rpc/error_details.pb.h"
#include "server/runtime/rich_status.h"

namespace polyrules::rpc {

using google::protobuf::util::TimeUtil;

grpc::Status ToGrpcStatus(const absl::Status& status) {
  if (status.ok()) return grpc::Status::OK;
  const google::rpc::Status rich = ToRichStatus(status);
  return {static_cast<grpc::StatusCode>(status.code()), rich.message(),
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
