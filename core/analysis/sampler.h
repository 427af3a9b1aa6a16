#pragma once

#include <vector>

#include "core/analysis/runner.h"
#include "core/analysis/simulate.h"

namespace polyrules {

// The scalar engine: it plays the rules, one trial at a time.
class Sampler final : public Runner {
 public:
  // Both must outlive it.
  Sampler(const Scenario& scenario, const Simulation& simulation);

  uint64_t grain() const override { return 1; }
  bool Run(uint64_t first_trial, uint64_t trials) override;
  std::vector<Histogram> TakeCounts() override {
    return std::exchange(histograms_, std::vector<Histogram>(histograms_.size()));
  }

 private:
  void Count(Risen risen);

  const Scenario& scenario_;
  const Simulation& simulation_;
  CountedStacks counted_;
  Details details_;
  World world_;
  bool compares_;
  World drawn_start_;
  bool listens_;
  EventLog log_;
  std::vector<Histogram> histograms_;
};

}  // namespace polyrules
