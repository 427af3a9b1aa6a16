#ifndef POLYRULES_PYTHON_BINDINGS_REMOTE_ENVIRONMENTS_H_
#define POLYRULES_PYTHON_BINDINGS_REMOTE_ENVIRONMENTS_H_

#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "polyrules/v1/environment.pb.h"
#include "python/bindings/link.h"
#include "python/bindings/stream.h"

namespace polyrules::python {

// A batch of environments on a server. After a farewell it goes on in a new stream. If the stream
// is lost without one, as it is to a forked child, a reset of all starts afresh.
class RemoteEnvironments {
 public:
  explicit RemoteEnvironments(std::shared_ptr<Link> link) : link_(std::move(link)) {}

  // As api::Environments::Answer. Without the GIL.
  absl::Status Answer(const v1::EnvironmentRequest& request, v1::EnvironmentResponse& response);

 private:
  absl::Status Exchange(const v1::EnvironmentRequest& request, v1::EnvironmentResponse& response);
  absl::Status Reopen(const v1::EnvironmentRequest& request);

  const std::shared_ptr<Link> link_;
  std::unique_ptr<Stream> stream_;
  v1::EnvironmentOptions options_;
  std::optional<v1::EnvironmentSnapshot> farewell_;  // Until it has been restored.
};

}  // namespace polyrules::python

#endif  // POLYRULES_PYTHON_BINDINGS_REMOTE_ENVIRONMENTS_H_
