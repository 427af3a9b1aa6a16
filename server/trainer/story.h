#pragma once

#include <string>

#include "polyrules/v1/trainer.pb.h"

namespace polyrules::trainer {

// Adds a trial to a grade: all its events, and under `title` those that a player would notice.
void AddToStory(const std::string& title, const v1::Scenario& start, const v1::ApplyResponse& trial,
                v1::GradedAnswer& grade);
void AddToStory(const std::string& sentence, v1::GradedAnswer& grade);

}  // namespace polyrules::trainer
