#pragma once

#include <string>

#include "core/analysis/plan/objective.h"
#include "polyrules/v1/plan.pb.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

struct NamedWant {
  std::string name;
  plan::Want want;
};

NamedWant ReadWant(const v1::Want& message, const Ruleset& ruleset, const Path& at, Checker& check);

}  // namespace polyrules::api
