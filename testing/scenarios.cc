#include "testing/scenarios.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/analysis/tally.h"
#include "core/chance/enumerator.h"
#include "core/rules/apply.h"
#include "server/api/json/json.h"
#include "server/api/read/scenario.h"

namespace polyrules {
namespace {

void Require(bool condition, const std::string& otherwise) {
  if (condition) return;
  absl::FPrintF(stderr, "%s\n", otherwise);
  std::abort();
}

class Script final : public Chooser {
 public:
  explicit Script(std::string_view answers) : answers_(answers) {}

  bool Happens(double probability) override {
    return next_ < answers_.size() ? answers_[next_++] == 'y' : probability > 0.5;
  }
  int Between(int /*low*/, int high) override { return high; }
  int Sum(int count, int sides) override { return count * sides; }
  std::optional<int> Among(Tickets tickets, absl::FunctionRef<bool(int)> accept) override {
    const auto found = std::ranges::find_if(tickets, accept);
    return found == tickets.end() ? std::nullopt : std::optional<int>(*found);
  }

  bool is_used_up() const { return next_ == answers_.size(); }

 private:
  std::string_view answers_;
  size_t next_ = 0;
};

}  // namespace

Scenario Given(std::string_view json) {
  v1::Scenario message;
  const absl::Status read = api::ReadJson(json, message);
  Require(read.ok(), read.ToString());
  return Given(message);
}

Scenario Given(const v1::Scenario& message) {
  api::Limits limits;
  limits.stacks = api::kMostStacks;
  absl::StatusOr<Scenario> scenario = api::ReadScenario(message, limits);
  Require(scenario.ok(), scenario.status().ToString());
  return *std::move(scenario);
}

std::string FaultIn(std::string_view json) {
  v1::Scenario message;
  const absl::Status parsed = api::ReadJson(json, message);
  return std::string((parsed.ok() ? api::ReadScenario(message, {}).status() : parsed).message());
}

bool Trial::WasRefused(Reason reason) const {
  return std::ranges::count(All<Refused>(), reason, &Refused::reason) > 0;
}

std::string Trial::Read(std::string_view tally) const {
  const Tally* const found = FindTally(tally);
  Require(found != nullptr && found->of_trial,
          "no tally of each trial is named " + std::string(tally));
  return Spell(*found, *world.ruleset, found->of_trial({start, world, risen}));
}

Trial PlayWith(const Scenario& scenario, Dice& dice) {
  Trial trial{scenario.start, scenario.start};
  EventLog log;
  Play play(trial.world, dice, &log);
  PlayOut(scenario.actions, play);
  trial.risen = play.risen;
  trial.events = std::move(log.events);
  return trial;
}

Trial PlaySeeded(const Scenario& scenario, uint64_t seed) {
  Dice dice(seed, 0);
  return PlayWith(scenario, dice);
}

Trial PlayScript(std::string_view json, std::string_view script) {
  Script chooser(script);
  Dice dice(chooser);
  Trial trial = PlayWith(Given(json), dice);
  Require(chooser.is_used_up(), "the trial made fewer rolls than the script answers");
  return trial;
}

Distribution Exact(std::string_view json, const Observation& observe, Details wanted) {
  const Scenario scenario = Given(json);
  Distribution distribution;
  std::string value;
  const bool finished = Enumerator(wanted, 2'000'000)
                            .Run([&](Dice& dice) { value = observe(PlayWith(scenario, dice)); },
                                 [&](double probability) { distribution[value] += probability; });
  Require(finished, "the scenario has too many branches to enumerate");
  return distribution;
}

Distribution Exact(std::string_view json, std::string_view tally, Details wanted) {
  return Exact(
      json, [&](const Trial& trial) { return trial.Read(tally); }, wanted);
}

double ChanceThat(std::string_view json, const std::function<bool(const Trial&)>& test,
                  Details wanted) {
  return Exact(
      json, [&](const Trial& trial) { return test(trial) ? "yes" : "no"; }, wanted)["yes"];
}

std::string MixedPiles(std::string_view ruleset, int zaps, int copies, int piles) {
  const std::string pile = absl::StrReplaceAll(R"({"items": [
      {"name": "unicorn horn", @}, {"name": "scroll of light", "quantity": 3, @},
      {"name": "potion of healing", "quantity": 2, @},
      {"name": "ring of hunger", "buc": "cursed", @}, {"name": "wand of light", @},
      {"name": "elven cloak", "buc": "blessed", @}, {"name": "spellbook of light", @},
      {"name": "dagger", "quantity": 6, @}, {"name": "worthless piece of red glass", @},
      {"name": "apple", @}]})",
                                               {{"@", absl::StrFormat(R"("copies": %d)", copies)}});
  return absl::StrFormat(
      R"({"ruleset": "%s", "piles": [%s], "actions": [%s]})", ruleset,
      absl::StrJoin(std::vector(piles, pile), ","),
      absl::StrJoin(std::vector<std::string>(zaps, R"({"zap_piles": {}})"), ","));
}

}  // namespace polyrules
