#include "core/analysis/advice/risk.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <utility>

#include "core/analysis/advice/equipment_fate.h"
#include "core/analysis/tally.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/speed.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

// Tallies of the adviser's own, and the figures that their odds go into.
class RiskQueries {
 public:
  // Whether the hero lives and `holds`.
  void Ask(Figure& figure, const std::function<bool(const Outcome&)>& holds) {
    Ask(figure, Own([holds](const Outcome& end) { return !end.world.hero.dead && holds(end); }), 1,
        1);
  }

  void Ask(Figure& figure, const Tally* tally, int64_t least, int64_t most) {
    if (asked_.empty() || asked_.back() != tally) asked_.push_back(tally);
    queries_.push_back({&figure, asked_.size() - 1, least, most});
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

  // A figure for each value that comes up.
  void AskForEach(std::vector<std::pair<SpeciesId, Figure>>& figures, const Tally* tally) {
    each_ = {&figures, asked_.size()};
    asked_.push_back(tally);
  }

  Tally* Own(std::function<int64_t(const Outcome&)> read) {
    return &own_.emplace_back(Tally{.of_trial = std::move(read)});
  }

  // Fills in the figures, and returns the trials behind any that were sampled.
  absl::StatusOr<uint64_t> Answer(const Scenario& scenario, OddsQuestion question) const {
    question.tallies = asked_;
    const absl::StatusOr<OddsAnswer> answer = ComputeOdds(scenario, question);
    if (!answer.ok()) return answer.status();
    for (const Query& query : queries_) {
      *query.figure =
          ChanceOf(answer->tallies[query.tally], answer->trials, query.least, query.most);
    }
    const TallyOdds& species = answer->tallies[each_.second];
    for (const ValueOdds& entry : species.values) {
      if (entry.value != kNoValue)
        each_.first->emplace_back(static_cast<SpeciesId>(entry.value),
                                  Figure{entry.expected, entry.interval});
    }
    return answer->trials;
  }

 private:
  struct Query {
    Figure* figure;
    size_t tally;
    int64_t least;
    int64_t most;
  };

  std::deque<Tally> own_;
  std::vector<const Tally*> asked_;
  std::vector<Query> queries_;
  std::pair<std::vector<std::pair<SpeciesId, Figure>>*, size_t> each_;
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
  AskOfEquipment(scenario.start.hero, risk, queries);
  const absl::StatusOr<uint64_t> trials = queries.Answer(scenario, std::move(question));
  if (!trials.ok()) return trials.status();
  risk.trials = *trials;
  // Rounding must not order forms that are equally likely.
  std::ranges::stable_sort(
      risk.forms, {}, [](const auto& form) { return -std::llround(form.second.value * 1e12); });
  return risk;
}

}  // namespace polyrules
