#pragma once

#include "absl/status/status.h"
#include "google/rpc/status.pb.h"

namespace polyrules::rpc {

// A failure with its details in the standard form. A long text is cut short.
google::rpc::Status ToRichStatus(const absl::Status& status);

}  // namespace polyrules::rpc
