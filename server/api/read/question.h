#pragma once

#include <deque>
#include <string>
#include <vector>

#include "core/analysis/goal.h"
#include "core/analysis/tally.h"
#include "polyrules/v1/odds.pb.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

// What a request asks to have counted.
struct Question {
  std::deque<Tally> goals;
  std::vector<const Tally*> tallies;  // Each once, and then the goals.
};

WantedItems ReadWantedItems(const v1::WantedItems& message, const Ruleset& ruleset, const Path& at,
                            Checker& check);

// With neither tallies nor goals, it is some tallies that suit the scenario.
Question ReadQuestion(const google::protobuf::RepeatedPtrField<std::string>& tallies,
                      const google::protobuf::RepeatedPtrField<v1::Goal>& goals,
                      const Scenario& scenario, Checker& check);

}  // namespace polyrules::api
