#include "core/analysis/advice/risk.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <utility>
#include <variant>

#include "core/analysis/advice/attempt.h"
#include "core/analysis/advice/equipment_fate.h"
#include "core/analysis/tally.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/speed.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

CommandCost CostOf(const TallyOdds& odds, uint64_t trials) {
  const auto least = static_cast<int>(odds.values.front().value);
  const auto most = static_cast<int>(odds.values.back().value);
  double mean = 0;
  for (const ValueOdds& entry : odds.values)
    mean += entry.expected * static_cast<double>(entry.value);
  mean = std::clamp<double>(mean, least, most);
  if (!odds.sampled) return {{mean}, least, most};
  double variance = 0;
  for (const ValueOdds& entry : odds.values) {
    const double deviation = static_cast<double>(entry.value) - mean;
    variance += entry.expected * deviation * deviation;
  }
  return {SampledMean(mean, variance * static_cast<double>(trials), trials), least, most};
}

// Tallies of the adviser's own, and the figures that their odds go into.
class RiskQueries {
 public:
  // Whether the hero lives and `holds`.
  void Ask(Figure& figure, const std::function<bool(const Outcome&)>& holds) {
    Ask(figure, Own([holds](const Outcome& end) { return !end.world.hero.dead && holds(end); }), 1,
        1);
  }

  void Ask(Figure& figure, const Tally* tally, int64_t least, int64_t most) {
    Read(tally, [&figure, least, most](const TallyOdds& odds, uint64_t trials) {
      figure = ChanceOf(odds, trials, least, most);
    });
  }

  // Whether the hero lives, and `worsened` holds of the trial's start and end. The figure needs the
  // details that the tally `like` does.
  void AskIfWorse(Figure& figure, const char* like, bool (*worsened)(const World&, const World&)) {
    Tally* const tally = Own([worsened](const Outcome& end) {
      return !end.world.hero.dead && worsened(*end.drawn_start, end.world);
    });
    tally->compares = true;
    tally->details = FindTally(like)->details;
    Ask(figure, tally, 1, 1);
  }

  // A figure for each value that comes up, the likeliest first.
  template <typename Value>
  void AskForEach(std::vector<std::pair<Value, Figure>>& figures, const Tally* tally) {
    Read(tally, [&figures](const TallyOdds& odds, uint64_t /*trials*/) {
      for (const ValueOdds& entry : odds.values) {
        if (entry.value != kNoValue)
          figures.emplace_back(static_cast<Value>(entry.value),
                               Figure{std::min(entry.expected, 1.0), entry.interval});
      }
      // Rounding must not order values that are equally likely.
      std::ranges::stable_sort(
          figures, {}, [](const auto& each) { return -std::llround(each.second.value * 1e12); });
    });
  }

  void AskCost(CommandCost& cost, Stat stat) {
    Read(OfEvents([stat](std::span<const Event> events) { return PaidIn(events, stat); }),
         [&cost](const TallyOdds& odds, uint64_t trials) { cost = CostOf(odds, trials); });
  }

  Tally* OfEvents(const std::function<int64_t(std::span<const Event>)>& read) {
    Tally* const tally = Own([read](const Outcome& end) { return read(end.events); });
    tally->listens = true;
    return tally;
  }

  Tally* Own(std::function<int64_t(const Outcome&)> read) {
    return &own_.emplace_back(Tally{.of_trial = std::move(read)});
  }

  // Fills in the figures, and returns the trials behind any that were sampled.
  absl::StatusOr<uint64_t> Answer(const Scenario& scenario, OddsQuestion question) const {
    question.tallies = asked_;
    const absl::StatusOr<OddsAnswer> answer = ComputeOdds(scenario, question);
    if (!answer.ok()) return answer.status();
    for (const Query& query : queries_) query.read(answer->tallies[query.tally], answer->trials);
    return answer->trials;
  }

 private:
  using OddsReader = std::function<void(const TallyOdds&, uint64_t trials)>;

  struct Query {
    size_t tally;
    OddsReader read;
  };

  void Read(const Tally* tally, OddsReader read) {
    if (asked_.empty() || asked_.back() != tally) asked_.push_back(tally);
    queries_.push_back({asked_.size() - 1, std::move(read)});
  }

  std::deque<Tally> own_;
  std::vector<const Tally*> asked_;
  std::vector<Query> queries_;
};

template <typename Enum>
int64_t Code(Enum value) {
  return static_cast<int64_t>(value);
}

bool IsLost(Fate fate) { return fate == Fate::kDropped || fate == Fate::kDestroyed; }

void AskOfBody(HeroRisk& risk, RiskQueries& queries) {
  const auto form = [](const Outcome& end) -> const Species& {
    return (*end.world.ruleset)[end.world.hero.form_species()];
  };
  queries.Ask(risk.death, FindTally("hero.alive"), 0, 0);
  queries.Ask(risk.stoning, FindTally("hero.stoning"), 1, INT64_MAX);
  const Tally* const new_form = queries.Own([](const Outcome& end) {
    const Hero& hero = end.world.hero;
    // A polyinit hero's first form isn't the polymorph's doing.
    const SpeciesId before =
        end.start.hero.form ? end.start.hero.form->species : end.start.polyinit;
    return !hero.dead && hero.form && hero.form->species != before ? Code(hero.form->species)
                                                                   : kNoValue;
  });
  queries.AskForEach(risk.forms, new_form);
  queries.Ask(risk.new_form, new_form, 0, INT64_MAX);
  queries.Ask(risk.level_lost,
              [](const Outcome& end) { return end.world.hero.level < end.start.hero.level; });
  queries.Ask(risk.no_hands,
              [form](const Outcome& end) { return end.world.hero.form && form(end).IsHandless(); });
  queries.Ask(risk.cannot_wield,
              [form](const Outcome& end) { return form(end).Is(Trait::kCannotWield); });
  const Tally* const load = FindTally("hero.encumbrance");
  const int64_t overloaded = Code(Encumbrance::kOverloaded);
  queries.Ask(risk.burdened, load, Code(Encumbrance::kBurdened), overloaded);
  queries.Ask(risk.overloaded, load, overloaded, overloaded);
}

void AskOfUses(HeroRisk& risk, RiskQueries& queries) {
  queries.AskIfWorse(risk.blind, "hero.blind", [](const World& start, const World& end) {
    return !IsBlind(start) && IsBlind(end);
  });
  queries.AskIfWorse(risk.slowed, "hero.speed", [](const World& start, const World& end) {
    return MovesPerTurn(end) < MovesPerTurn(start);
  });
  queries.AskIfWorse(risk.unhorsed, "hero.riding", [](const World& start, const World& end) {
    return SteedOf(start) && !SteedOf(end);
  });
  queries.AskIfWorse(
      risk.worse_armored, "hero.armor_class",
      [](const World& start, const World& end) { return ArmorClass(end) > ArmorClass(start); });
}

void AskOfAttempt(const Action& action, HeroRisk& risk, RiskQueries& queries) {
  const Tally* const refusal = queries.OfEvents([](std::span<const Event> events) {
    const std::optional<Reason> reason = RefusalIn(events);
    return reason ? Code(*reason) : kNoValue;
  });
  queries.AskForEach(risk.refusals, refusal);
  queries.Ask(risk.refused, refusal, 0, INT64_MAX);
  queries.Ask(risk.choice_of_form, queries.OfEvents(WasAskedForForm), 1, 1);
  // No source costs anything, and each tally takes from the budget.
  if (!std::holds_alternative<Youpoly>(action)) return;
  queries.Ask(risk.starved, queries.OfEvents(Starved), 1, 1);
  queries.AskCost(risk.energy, Stat::kEnergy);
  queries.AskCost(risk.nutrition, Stat::kNutrition);
}

void AskOfHunger(const Hero& hero, HeroRisk& risk, RiskQueries& queries) {
  // A new self's meal is far above these bounds, so it needn't be rolled.
  Tally* const hunger = queries.Own([](const Outcome& end) {
    return end.world.hero.dead ? kNoValue
                               : std::clamp(Nourishment(end.world.hero), 0, kWeakNutrition + 1);
  });
  if (hero.Is(Nature::kIncantifier)) hunger->details = {Detail::kNewEnergy};
  queries.Ask(risk.weak, hunger, 0, kWeakNutrition);
  queries.Ask(risk.fainting, hunger, 0, 0);
}

// The type that an item has become, if it is another.
int64_t NewType(ItemId id, const Outcome& end) {
  const Item* const before = FindEquipment(id, *end.drawn_start);
  const Item* const after = FindEquipment(id, end.world);
  const bool differs = before != nullptr && after != nullptr && after->type != before->type;
  return differs && !end.world.hero.dead ? Code(after->type) : kNoValue;
}

void AskOfEquipment(const Hero& hero, HeroRisk& risk, RiskQueries& queries) {
  std::vector<ItemId> ids;
  for (size_t i = 0; i < hero.pack.size(); ++i) {
    const Slot slot = hero.pack[i].slot;
    if (slot == Slot::kNone || (slot == Slot::kOffhand && !hero.twoweapon)) continue;
    risk.equipment.push_back({i});
    ids.push_back(hero.pack[i].id);
  }
  for (EquipmentRisk& piece : risk.equipment) {
    const ItemId id = hero.pack[piece.index].id;
    const Tally* const fate = queries.Own([id](const Outcome& end) {
      return end.world.hero.dead ? kNoValue : Code(FateOfEquipment(id, end.world));
    });
    const auto ask = [&](Figure& figure, Fate value) {
      queries.Ask(figure, fate, Code(value), Code(value));
    };
    ask(piece.destroyed, Fate::kDestroyed);
    ask(piece.dropped, Fate::kDropped);
    ask(piece.removed, Fate::kCarried);
    ask(piece.merged, Fate::kMerged);
    queries.Ask(piece.lost,
                [id](const Outcome& end) { return IsLost(FateOfEquipment(id, end.world)); });
    Tally* const new_type = queries.Own([id](const Outcome& end) { return NewType(id, end); });
    new_type->compares = true;
    queries.AskForEach(piece.changes, new_type);
  }
  queries.Ask(risk.any_destroyed, [ids](const Outcome& end) {
    return std::ranges::any_of(
        ids, [&](ItemId id) { return FateOfEquipment(id, end.world) == Fate::kDestroyed; });
  });
  queries.Ask(risk.any_lost, [ids](const Outcome& end) {
    return std::ranges::any_of(ids,
                               [&](ItemId id) { return IsLost(FateOfEquipment(id, end.world)); });
  });
}

}  // namespace

Figure ChanceOf(const TallyOdds& odds, uint64_t trials, int64_t least, int64_t most) {
  double chance = 0;
  for (const ValueOdds& entry : odds.values) {
    if (entry.value >= least && entry.value <= most) chance += entry.expected;
  }
  chance = std::min(chance, 1.0);
  if (!odds.sampled) return {chance};
  return {chance, WilsonInterval(std::llround(chance * static_cast<double>(trials)), trials)};
}

absl::StatusOr<HeroRisk> AssessRisk(const Scenario& scenario, OddsQuestion question) {
  HeroRisk risk;
  RiskQueries queries;
  AskOfBody(risk, queries);
  AskOfUses(risk, queries);
  AskOfAttempt(scenario.actions.front(), risk, queries);
  AskOfHunger(scenario.start.hero, risk, queries);
  AskOfEquipment(scenario.start.hero, risk, queries);
  const absl::StatusOr<uint64_t> trials = queries.Answer(scenario, std::move(question));
  if (!trials.ok()) return trials.status();
  risk.trials = *trials;
  return risk;
}

}  // namespace polyrules
