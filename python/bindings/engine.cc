// Calls that are answered in this process.

#include <map>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "nanobind/stl/map.h"
#include "nanobind/stl/optional.h"
#include "nanobind/stl/pair.h"
#include "nanobind/stl/string.h"
#include "python/bindings/call_deadline.h"
#include "python/bindings/errors.h"
#include "python/bindings/fork_exit_lock.h"
#include "python/bindings/gil.h"
#include "python/bindings/messages.h"
#include "python/bindings/module.h"
#include "server/api/limit_ranges.h"
#include "server/api/read/wire.h"
#include "server/api/rpc/session.h"
#include "server/methods/methods.h"

namespace polyrules::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

// Gets each reply of a stream, and returns whether to go on.
using Listener = std::optional<nb::callable>;

const api::Method& MethodFor(const std::string& request_type) {
  for (const api::Method& method : api::Methods()) {
    if (method.descriptor->input_type()->full_name() == request_type) return method;
  }
  throw nb::type_error(("no RPC takes a " + request_type).c_str());
}

// Runs `call` without the GIL, and returns its last reply or raises its failure.
nb::bytes RunCall(Timeout timeout, const Listener& listener,
                  absl::FunctionRef<absl::Status(CallDeadline&, api::Reply)> call) {
  std::string last;
  CallDeadline deadline(timeout);
  const auto on_reply = [&](const google::protobuf::Message& reply) {
    reply.SerializeToString(&last);
    if (!listener) return;
    bool goes_on = false;
    RunWithGil([&] { goes_on = (*listener)(Bytes(last)).is(Py_True); });
    if (!goes_on) deadline.GiveUp();
  };
  RunWithoutGil([&] { return deadline.Explain(call(deadline, on_reply)); });
  return Bytes(last);
}

void RunOnThreads(int threads, const std::function<void()>& work) {
  const auto guarded = [&] {
    const BlockForkAndExit block;
    work();
  };
  // A helper may be waiting for a fork to end, so joining it must not block that fork.
  const AllowForkAndExit allow;
  std::vector<std::jthread> helpers;
  for (int i = 1; i < threads; ++i) helpers.emplace_back(guarded);
  guarded();
}

struct Engine {
  api::Call CallWith(CallDeadline& deadline) const {
    return {.limits = limits,
            .cancelled = [&deadline] { return deadline.IsOver(); },
            .run_together = RunOnThreads};
  }

  nb::bytes Call(const std::string& type, const nb::bytes& request, Timeout own_timeout,
                 const Listener& listener) const {
    const api::Method& method = MethodFor(type);
    const std::string_view wire = View(request);
    return RunCall(own_timeout ? own_timeout : timeout, listener,
                   [&](CallDeadline& deadline, api::Reply reply) {
                     return method.answer(wire, CallWith(deadline), reply);
                   });
  }

  api::Limits limits;
  Timeout timeout;
};

class LocalSession {
 public:
  explicit LocalSession(const Engine& engine) : engine_(engine) {}

  nb::bytes Exchange(const nb::bytes& request) {
    // Refused and not queued, because in a forked child the other call would never end.
    if (std::exchange(busy_, true)) {
      ThrowIfFailed(absl::FailedPreconditionError("another call is using the session"));
    }
    const absl::Cleanup done = [this] { busy_ = false; };
    const std::string_view wire = View(request);
    return RunCall(engine_.timeout, {}, [&](CallDeadline& deadline, api::Reply reply) {
      v1::SessionRequest command;
      v1::SessionResponse response;
      absl::Status status = api::ParseWire(wire, engine_.limits, command);
      if (status.ok()) status = session_.Answer(command, engine_.CallWith(deadline), response);
      reply(response);
      return status;
    });
  }

 private:
  const Engine engine_;
  api::Session session_;
  bool busy_ = false;  // Under the GIL.
};

}  // namespace

void BindEngine(nb::module_& module) {
  std::map<std::string, std::pair<uint64_t, uint64_t>> ranges;
  for (const api::LimitRange& range : api::kLimitRanges) {
    ranges[range.name] = {range.least, range.most};
  }
  module.attr("LIMIT_RANGES") = ranges;

  nb::class_<LocalSession>(module, "LocalSession").def("exchange", &LocalSession::Exchange);
  nb::class_<Engine>(module, "Engine")
      .def(
          "__init__",
          [](Engine* self, const std::map<std::string, uint64_t>& limits, Timeout timeout) {
            new (self) Engine{.timeout = timeout};
            for (const api::LimitRange& range : api::kLimitRanges) {
              if (limits.contains(range.name)) self->limits.*range.limit = limits.at(range.name);
            }
          },
          "limits"_a, "timeout"_a.none())
      .def("call", &Engine::Call, "type"_a, "request"_a, "timeout"_a.none(), "listener"_a.none())
      .def(
          "session", [](const Engine& self) { return new LocalSession(self); },
          nb::rv_policy::take_ownership);
}

}  // namespace polyrules::python
