#include "core/analysis/odds/timers.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <variant>
#include <vector>

#include "core/analysis/odds/details.h"
#include "core/analysis/odds/whole_world.h"
#include "core/rules/hero/form.h"
#include "core/rules/monster/reshape.h"

namespace polyrules {
namespace {

// The timers that were left unrolled. Each is known by a negative code, which no real value is.
class DeferredTimers {
 public:
  DeferredTimers(const Tally& tally, BudgetedEnumerator& enumerator)
      : tally_(tally), enumerator_(enumerator) {}

  int64_t ValueOrCode(const Outcome& end) {
    const Hero& hero = end.world.hero;
    const int64_t value = tally_.of_trial(end);
    if (tally_.subject == Subject::kMonster)
      return value == kUnrolledTimer ? Intern({}, end.world) : value;
    if (value != kUnrolledDuration && value != kUnrolledBriefDuration) return value;
    return Intern({value, hero.form_species(), hero.beast, hero.level}, end.world);
  }

  bool Roll(int64_t code, double weight, Expectations& whole) {
    if (code >= 0 || code == kNoValue) {
      whole[code] += weight;
      return true;
    }
    World& world = worlds_[-1 - code];
    const int unrolled = world.hero.form ? world.hero.form->turns_left : 0;
    int turns = 0;
    const auto rule = [&](Dice& dice) {
      Play play(world, dice);
      turns = tally_.subject == Subject::kMonster ? RollTimer(play)
                                                  : RollDuration(world.hero.form_species(), play);
      if (tally_.subject == Subject::kHero && unrolled == kUnrolledBriefDuration)
        turns = Shortened(turns, dice);
    };
    enumerator_.Want(tally_.details);
    return enumerator_.Run(1, rule,
                           [&](double probability) { whole[turns] += weight * probability; });
  }

 private:
  // All that a duration depends on, of what one action can leave in more than one way.
  using Key = std::tuple<int64_t, SpeciesId, SpeciesId, int>;

  int64_t Intern(const Key& key, const World& world) {
    const auto [entry, is_new] = codes_.try_emplace(key, -1 - std::ssize(worlds_));
    if (is_new) {
      worlds_.push_back({.ruleset = world.ruleset, .hero = world.hero});
      enumerator_.Charge(160 + 8 * std::ssize(world.hero.pack));
    }
    return entry->second;
  }

  const Tally& tally_;
  BudgetedEnumerator& enumerator_;
  std::map<Key, int64_t> codes_;
  std::vector<World> worlds_;
};

}  // namespace

bool IsTimer(const Scenario& scenario, const Tally& tally) {
  if (scenario.actions.size() != 1 || tally.goal != nullptr) return false;
  const Action& action = scenario.actions[0];
  if (tally.details == Details{Detail::kMonsterTimer})
    return std::holds_alternative<PolymorphMonster>(action);
  return tally.details == Details{Detail::kFormTurns} &&
         scenario.start.polyinit == SpeciesId::kNone && IsAny<PolymorphSelf, Youpoly>(action);
}

std::optional<Expectations> TimerOdds(const Scenario& scenario, const Tally& tally,
                                      BudgetedEnumerator& enumerator) {
  DeferredTimers deferred(tally, enumerator);
  const Tally coded{.of_trial = [&](const Outcome& end) { return deferred.ValueOrCode(end); }};
  const Tally* const tallies[] = {&coded};
  const auto codes = WholeWorldOdds(scenario, DetailsByAction(scenario, {}), tallies, enumerator);
  if (!codes) return std::nullopt;
  Expectations whole;
  for (const auto& [code, probability] : codes->front()) {
    if (!deferred.Roll(code, probability, whole)) return std::nullopt;
  }
  return whole;
}

}  // namespace polyrules
