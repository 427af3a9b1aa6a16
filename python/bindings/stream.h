#ifndef POLYRULES_PYTHON_BINDINGS_STREAM_H_
#define POLYRULES_PYTHON_BINDINGS_STREAM_H_

#include <atomic>
#include <cstdint>
#include <memory>

#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace polyrules::python {

class Link;

// A stream on which each request gets one response. The calling thread drives it, so an exchange
// costs no switch of threads.
class Stream {
 public:
  Stream(std::shared_ptr<Link> link, const google::protobuf::MethodDescriptor& method);
  // With or without the GIL.
  ~Stream();

  // Without the GIL. It reads even if the write fails, so that a server's farewell arrives. The
  // link's timeout and Ctrl-C end the stream. Once it has ended, this gives the reason; in a forked
  // child, UNAVAILABLE. A second thread at the same time is refused.
  absl::Status Exchange(const google::protobuf::Message& request,
                        google::protobuf::Message& response);

 private:
  class Call;

  const std::shared_ptr<Link> link_;
  const google::protobuf::MethodDescriptor& method_;
  std::unique_ptr<Call> call_;
  uint64_t generation_ = 0;
  absl::Status ending_;
  std::atomic<bool> busy_ = false;
};

}  // namespace polyrules::python

#endif  // POLYRULES_PYTHON_BINDINGS_STREAM_H_
