#ifndef POLYRULES_SERVER_API_PLAN_READ_WANT_H_
#define POLYRULES_SERVER_API_PLAN_READ_WANT_H_

#include <string>

#include "core/analysis/plan/wishes.h"
#include "polyrules/v1/plan.pb.h"
#include "server/api/checker.h"

namespace polyrules::api {

struct NamedWant {
  std::string name;
  plan::Want want;
};

NamedWant ReadWant(const v1::Want& message, const Ruleset& ruleset, const Path& at, Checker& check);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_PLAN_READ_WANT_H_
