// Every RPC of polyrules, answered in this process. The schema describes the messages.

#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "polyrules/rpcs.h"

#pragma GCC visibility push(default)

namespace polyrules {

// Such as "0.2.0".
std::string_view Version();

// As a server's flags --max-request-bytes and so on, and with their defaults. A request past one is
// refused with RESOURCE_EXHAUSTED.
struct Limits {
  std::optional<uint64_t> request_bytes = {};
  std::optional<uint64_t> stacks = {};
  std::optional<uint64_t> nesting = {};
  std::optional<uint64_t> quantity = {};
  std::optional<uint64_t> monsters = {};
  std::optional<uint64_t> actions = {};
  std::optional<uint64_t> turns = {};
  std::optional<uint64_t> trials = {};
  std::optional<uint64_t> events = {};
  std::optional<uint64_t> odds_steps = {};
  std::optional<uint64_t> session_bytes = {};
  std::optional<uint64_t> threads = {};
};

// When to give a call up. It stops within a few milliseconds of work, and changes nothing.
struct CallOptions {
  // From the start of the call. Past it, the call ends with DEADLINE_EXCEEDED.
  std::optional<std::chrono::duration<double>> timeout = {};
  // Once any thread requests a stop, the call ends with CANCELLED.
  std::stop_token stop = {};
};

// The RPCs that keep no state. It is cheap to copy, and any number of threads may share one.
class Rules {
 public:
  // With the default limits.
  Rules() = default;
  // INVALID_ARGUMENT if a limit is out of its range.
  static absl::StatusOr<Rules> WithLimits(const Limits& limits);

  // Answers the RPC that takes this request: a PlanRequest gets a PlanResponse.
  template <UnaryRequest Request>
  absl::StatusOr<ResponseTo<Request>> Call(const Request& request,
                                           const CallOptions& options = {}) const {
    ResponseTo<Request> response;
    absl::Status status = CallAny(
        request, [&](const google::protobuf::Message& reply) { response.CopyFrom(reply); },
        options);
    if (!status.ok()) return status;
    return response;
  }

  // Answers an RPC whose replies are a stream, and returns after the last. `on_reply` gets one at a
  // time, perhaps on another thread. If it throws, the call stops and throws that.
  template <StreamRequest Request>
  absl::Status Watch(const Request& request,
                     absl::FunctionRef<void(const ResponseTo<Request>&)> on_reply,
                     const CallOptions& options = {}) const {
    const auto typed = [&](const google::protobuf::Message& reply) {
      on_reply(static_cast<const ResponseTo<Request>&>(reply));
    };
    return CallAny(request, typed, options);
  }

  // Either of those, for a request whose type is known only at run time. UNIMPLEMENTED if neither
  // takes it. A reply lasts only until `on_reply` returns.
  absl::Status CallAny(const google::protobuf::Message& request,
                       absl::FunctionRef<void(const google::protobuf::Message&)> on_reply,
                       const CallOptions& options = {}) const;

  // Those that were given.
  const Limits& limits() const { return limits_; }

 private:
  Limits limits_;
};

// Worlds that last from one command to the next, as in a stream of Sessions.Session. It is for one
// thread at a time, and can be moved.
class Session {
 public:
  // It has the limits of `rules`, which need not outlive it.
  explicit Session(const Rules& rules = {});
  Session(Session&&) noexcept;
  Session& operator=(Session&&) noexcept;
  ~Session();

  // A refused command gives a status, never a response with an `error`, and the session goes on.
  absl::StatusOr<v1::SessionResponse> Call(const v1::SessionRequest& command,
                                           const CallOptions& options = {});

 private:
  struct __attribute__((visibility("hidden"))) State;
  std::unique_ptr<State> state_;
};

// A batch of learning environments, as in a stream of Environments.Environment. It is used as a
// Session is. Only the machine limits its size.
class Environments {
 public:
  Environments();
  Environments(Environments&&) noexcept;
  Environments& operator=(Environments&&) noexcept;
  ~Environments();

  absl::StatusOr<v1::EnvironmentResponse> Call(const v1::EnvironmentRequest& command,
                                               const CallOptions& options = {});

 private:
  struct __attribute__((visibility("hidden"))) State;
  std::unique_ptr<State> state_;
};

// The path of the field at fault, such as "piles[0].items[2].name"; or else empty.
std::string FieldOf(const absl::Status& failure);
// The limit that was met, such as "stacks"; or else empty.
std::string LimitOf(const absl::Status& failure);

// Reads what the command line takes as a FILE: pasted text in any of its encodings, or a scenario
// in JSON. Pasted text is only put into the scenario, so its faults show when that is used.
absl::StatusOr<v1::Scenario> ReadScenario(std::string_view bytes);

// Replaces `out` with the message in `json`, or leaves it alone and names the line or field at
// fault. It is as lenient as a scenario file, and takes protobuf's own JSON too.
absl::Status FromJson(std::string_view json, google::protobuf::Message& out);

template <typename Message>
absl::StatusOr<Message> FromJson(std::string_view json) {
  Message message;
  if (absl::Status read = FromJson(json, message); !read.ok()) return read;
  return message;
}

// Indented, with snake_case keys and enums in words. FromJson gives the same message back.
std::string ToJson(const google::protobuf::Message& message);

struct TextOptions {
  // Of a ranking, such as that of forms. A line counts the rest. 0 shows all.
  size_t most_rows = 0;
  // With it, the story of a trial names its actions and monsters.
  const google::protobuf::Message* request = nullptr;
};

// A reply, or a session's step, as the command line shows it. Any other message is shown as JSON.
// It is for people: the wording may change with any version.
std::string ToText(const google::protobuf::Message& reply, const TextOptions& options = {});

}  // namespace polyrules

#pragma GCC visibility pop
