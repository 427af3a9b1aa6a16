#include "server/runtime/metrics.h"

#include <algorithm>
#include <limits>

#include "prometheus/collectable.h"
#include "prometheus/exposer.h"
#include "prometheus/metric_family.h"

namespace polyrules::rpc {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

bool IsEverSent(absl::StatusCode code) {
  using enum absl::StatusCode;
  constexpr std::array kUnused = {kUnknown, kNotFound,   kAlreadyExists,
                                  kAborted, kOutOfRange, kUnimplemented};
  return std::ranges::count(kUnused, code) == 0;
}

void AddCounts(const Metrics::ByCode& counts, const std::vector<ClientMetric::Label>& labels,
               MetricFamily& family) {
  for (size_t code = 0; code < counts.size(); ++code) {
    // A series that appeared only with its first error would hide that one from rate().
    if (!IsEverSent(static_cast<absl::StatusCode>(code)) && counts[code] == 0) continue;
    ClientMetric& metric = family.metric.emplace_back();
    metric.label = labels;
    metric.label.push_back({"code", absl::StatusCodeToString(static_cast<absl::StatusCode>(code))});
    metric.counter.value = static_cast<double>(counts[code]);
  }
}

ClientMetric Latencies(const std::string& name, const Metrics::PerMethod& method) {
  ClientMetric metric{.label = {{"method", name}}};
  ClientMetric::Histogram& histogram = metric.histogram;
  for (size_t i = 0; i < method.buckets.size(); ++i) {
    histogram.sample_count += method.buckets[i];
    const bool is_last = i == Metrics::kSecondsBuckets.size();
    histogram.bucket.push_back(
        {histogram.sample_count,
         is_last ? std::numeric_limits<double>::infinity() : Metrics::kSecondsBuckets[i]});
  }
  histogram.sample_sum = static_cast<double>(method.nanoseconds) / 1e9;
  return metric;
}

class Collector final : public prometheus::Collectable {
 public:
  explicit Collector(const Metrics& metrics) : metrics_(metrics) {}

  std::vector<MetricFamily> Collect() const override {
    MetricFamily calls{"polyrules_calls_total", "Calls that have ended.", MetricType::Counter};
    MetricFamily seconds{"polyrules_call_seconds", "From a call's arrival to its end.",
                         MetricType::Histogram};
    for (const auto& [name, method] : metrics_.methods) {
      AddCounts(method.calls, {{"method", name}}, calls);
      seconds.metric.push_back(Latencies(name, method));
    }
    MetricFamily commands{"polyrules_session_commands_total", "Commands answered in sessions.",
                          MetricType::Counter};
    AddCounts(metrics_.session_commands, {}, commands);
    std::vector<MetricFamily> families = {calls, seconds, commands};
    families.push_back({"polyrules_trials_total",
                        "Trials applied or simulated.",
                        MetricType::Counter,
                        {{.counter = {static_cast<double>(metrics_.trials)}}}});
    for (const Metrics::Gauge& gauge : metrics_.gauges) {
      families.push_back({gauge.name,
                          gauge.help,
                          MetricType::Gauge,
                          {{.gauge = {static_cast<double>(gauge.read())}}}});
    }
    return families;
  }

 private:
  const Metrics& metrics_;
};

class PrometheusEndpoint final : public Metrics::Endpoint {
 public:
  PrometheusEndpoint(const Metrics& metrics, Address address)
      : address_(std::move(address)),
        collector_(std::make_shared<Collector>(metrics)),
        exposer_(address_.ToString()) {
    exposer_.RegisterCollectable(collector_);
    address_.port = static_cast<uint16_t>(exposer_.GetListeningPorts().at(0));
  }

  Address address() const override { return address_; }

 private:
  Address address_;
  std::shared_ptr<Collector> collector_;
  prometheus::Exposer exposer_;
};

}  // namespace

void Metrics::PerMethod::Record(absl::StatusCode code, std::chrono::nanoseconds taken) {
  const double seconds = std::chrono::duration<double>(taken).count();
  ++calls[static_cast<size_t>(code)];
  ++buckets[std::ranges::lower_bound(kSecondsBuckets, seconds) - kSecondsBuckets.begin()];
  nanoseconds += taken.count();
}

absl::StatusOr<std::unique_ptr<Metrics::Endpoint>> Metrics::Expose(const Address& address) const {
  try {
    return std::make_unique<PrometheusEndpoint>(*this, address);
  } catch (const std::exception&) {
    return CannotListen(address);
  }
}

}  // namespace polyrules::rpc
