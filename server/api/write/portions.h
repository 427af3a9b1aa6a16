#pragma once

#include <string>

#include "core/analysis/plan/planner.h"
#include "server/api/read/plan.h"

namespace polyrules::api {

// Speaks of a plan's stacks in the player's own terms.
class PortionWriter {
 public:
  // Some units of one of an entry's parts.
  struct Units {
    size_t entry = 0;
    size_t part = 0;
    int32_t count = 0;
  };

  PortionWriter(const PlanProblem& problem, const plan::Plan& plan)
      : problem_(problem), plan_(plan), ruleset_(*problem.scenario.start.ruleset) {}

  const Origin& OriginOf(Units units) const;
  // All of the entry's first part.
  Units First(size_t entry) const { return {entry, 0, plan_.inventory[entry].parts[0].quantity}; }

  // As the game would print so many, before any holy water.
  std::string Describe(Units units, int64_t count, bool with_name = true) const;
  void Write(Units units, v1::Portion& out) const;
  // Only one portion of a stack can have its id.
  void Write(Units units, bool has_id, v1::Item& out) const;

  // Why what is left of an entry isn't laid.
  void WriteReason(size_t entry, v1::Portion& out) const;

 private:
  const PlanProblem& problem_;
  const plan::Plan& plan_;
  const Ruleset& ruleset_;
};

}  // namespace polyrules::api
