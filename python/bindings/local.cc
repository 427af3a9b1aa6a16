// Calls that are answered in this process.

#include <map>
#include <thread>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "nanobind/stl/map.h"
#include "nanobind/stl/optional.h"
#include "nanobind/stl/pair.h"
#include "nanobind/stl/string.h"
#include "python/bindings/calls.h"
#include "python/bindings/errors.h"
#include "python/bindings/gate.h"
#include "python/bindings/messages.h"
#include "server/api/limit_ranges.h"
#include "server/api/session/session.h"
#include "server/api/wire.h"

namespace polyrules::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

void RunTogetherInsideGate(int threads, const std::function<void()>& work) {
  const auto gated = [&] {
    const InsideGate inside;
    work();
  };
  // A helper may wait at the gate, so it must not be joined from within.
  const OutsideGate outside;
  std::vector<std::jthread> helpers;
  for (int i = 1; i < threads; ++i) helpers.emplace_back(gated);
  gated();
}

struct Engine {
  api::Call CallWith(Patience& patience) const {
    return {.limits = limits,
            .cancelled = [&patience] { return patience.IsOver(); },
            .run_together = RunTogetherInsideGate};
  }

  nb::bytes Call(const std::string& type, const nb::bytes& request, Timeout own_timeout,
                 const Listener& listener) const {
    const api::Method& method = MethodFor(type);
    const std::string_view wire = View(request);
    return RunCall(own_timeout ? own_timeout : timeout, listener,
                   [&](Patience& patience, api::Reply reply) {
                     return method.answer(wire, CallWith(patience), reply);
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
    return RunCall(engine_.timeout, {}, [&](Patience& patience, api::Reply reply) {
      v1::SessionRequest command;
      v1::SessionResponse response;
      absl::Status status = api::ParseWire(wire, engine_.limits, command);
      if (status.ok()) status = session_.Answer(command, engine_.CallWith(patience), response);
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
