#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/rules/play.h"
#include "core/state/actions.h"
#include "polyrules/v1/scenario.pb.h"

// What tests of the rules share: scenarios written as JSON, and ways of playing them.

namespace polyrules {

// Aborts, with the error, if the scenario isn't valid.
Scenario Given(std::string_view json);
Scenario Given(const v1::Scenario& message);

// One trial that has been played.
struct Trial {
  template <typename Kind>
  std::vector<Kind> All() const {
    std::vector<Kind> found;
    for (const Event& event : events) {
      if (const Kind* kind = std::get_if<Kind>(&event.kind)) found.push_back(*kind);
    }
    return found;
  }
  template <typename Kind>
  bool Had() const {
    return !All<Kind>().empty();
  }
  bool WasRefused(Reason reason) const;

  // The value of a tally that counts each trial once, such as "hero.form", as a reply spells it.
  std::string Read(std::string_view tally) const;
  std::string Name(ObjectId id) const { return std::string((*world.ruleset)[id].name); }
  std::string Name(SpeciesId id) const { return (*world.ruleset)[id].unique_name; }

  World start;
  World world;
  Risen risen;
  std::vector<Event> events;
};

Trial PlayWith(const Scenario& scenario, Dice& dice);
Trial PlaySeeded(const Scenario& scenario, uint64_t seed);

// Plays one branch. The script answers the yes-or-no rolls in order, 'y' or 'n', and when it runs
// out each gets its likelier answer. A number is the highest possible, and a ticket the first.
Trial PlayScript(std::string_view json, std::string_view script = "");

using Distribution = std::map<std::string, double>;
using Observation = std::function<std::string(const Trial&)>;

// Why a scenario is refused, or nothing.
std::string FaultIn(std::string_view json);

// The exact distribution of something about a trial, with only the wanted details rolled.
Distribution Exact(std::string_view json, const Observation& observe, Details wanted = {});
Distribution Exact(std::string_view json, std::string_view tally, Details wanted = {});

// The exact chance that a trial passes a test.
double ChanceThat(std::string_view json, const std::function<bool(const Trial&)>& test,
                  Details wanted = {});

// The seven piles of ten mixed stacks on which speed is measured, with `copies` of each stack.
std::string MixedPiles(std::string_view ruleset = "nethack-3.6", int zaps = 1, int copies = 1,
                       int piles = 7);

}  // namespace polyrules
