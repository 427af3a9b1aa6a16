#include "core/env/stash/stash.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/analysis/draw_unknowns.h"
#include "core/env/stash/exact.h"
#include "core/env/stash/planner.h"
#include "core/env/stash/rule_of_thumb.h"
#include "core/env/stash/stored.h"
#include "core/env/stash/view.h"
#include "core/error_details.h"
#include "core/rules/hero/luck.h"

namespace polyrules::env {
namespace stash {
namespace {

// Some 25 MB.
constexpr size_t kMostKeptNodes = 400'000;

// What a user's stack is in one episode. An unidentified one is never of a type that no stash has,
// such as a wand of wishing, since that has no guise and would be shown.
Item ItemAt(Place place, const Scenario& scenario, const World& drawn, const Tables& tables) {
  Item item = At(place, drawn);
  const auto frequency = [&](const Item& one) { return tables[one.type].weights[kGenerated]; };
  const UnknownType::Stack* const unknown = scenario.unknowns.Find(item, scenario.start).stack;
  if (unknown != nullptr && frequency(item) == 0) {
    const Item& likeliest = *std::ranges::max_element(unknown->candidates, {}, frequency);
    const Item& instead = frequency(likeliest) > 0 ? likeliest : At(place, scenario.start);
    item.type = instead.type;
    item.material = instead.material;
  }
  if (std::ranges::count(scenario.unknowns.blessings, place, &UnknownBlessing::place) > 0)
    item.buc = Buc::kUncursed;
  return item;
}

class Stash final : public Task {
 public:
  Stash(const World& world, const Tier& given) : tier(given), tables(world) {
    constexpr size_t kStoredBytes = 500;
    facts_ = {.spaces = SpacesOf(tier, tables),
              .world = world,
              .knows_best = true,
              // Where items are hazy every type is a case of its own, and a search takes minutes.
              .is_exact = tier.is_exact && !world.ruleset->items.changes_are_temporary,
              .has_stacks = true,
              .episode_bytes = sizeof(State) + tables.masses().size() * sizeof(Mass) + kStoredBytes,
              .step_cost = static_cast<size_t>(tier.slots)};
  }

  std::unique_ptr<Episode> NewEpisode() override;
  absl::StatusOr<Opening> Open(const Position& position, const StepBudget& budget) override;

  // Before anything is dealt.
  State Blank() const {
    State state{.tables = &tables, .slot_count = static_cast<size_t>(tier.slots)};
    if (tier.percent_unknown > 0) state.Forget();
    return state;
  }

  // The last search is kept, since a state's value is mostly asked for along with a move's.
  template <typename Ask>
  absl::StatusOr<double> AskSearch(const State& state, Ask ask) {
    if (!CanBeSearched(state)) {
      return absl::FailedPreconditionError(
          "exact values are known only for up to 6 units, with up to 2 in a stack");
    }
    if (!search_ || !search_->IsFor(state)) search_.emplace(state);
    absl::StatusOr<double> value = ask(*search_);
    if (!value.ok() || search_->nodes() > kMostKeptNodes) search_.reset();
    return value;
  }

  const Tier& tier;
  const Tables tables;
  std::optional<Dealer> dealer;

 private:
  std::optional<Search> search_;
};

class StashEpisode final : public Episode {
 public:
  StashEpisode(Stash& task, State state) : task_(task), state_(std::move(state)) {}

  void Start(Dice& dice) override {
    task_.dealer->Deal(state_, dice);
    Begin();
  }

  void Start(const Position& position, const Risks& risks, Dice& dice);

  StepResult Step(Move move, Dice& dice) override {
    SampledHits hits;
    return Play(state_, move, hits, dice);
  }
  int TakeUnpaid() override { return PayUp(state_); }

  std::unique_ptr<Episode> Clone() const override { return std::make_unique<StashEpisode>(*this); }
  void Redraw(Dice& dice) override { state_.Redraw(dice); }

  void Observe(std::span<int16_t> row) const override {
    stash::Observe(state_, task_.spaces(), row);
  }
  void Mask(MaskWriter& mask) const override { WriteMask(state_, mask); }
  std::string Render() const override { return stash::Render(state_); }
  void RuleOfThumb(std::span<uint8_t> move) const override { FollowRuleOfThumb(state_, move); }

  absl::Status Best(std::span<uint8_t> move, const StepBudget& budget) const override {
    if (task_.facts().is_exact && CanBeSearched(state_)) {
      absl::Status searched =
          task_
              .AskSearch(state_, [&](Search& search) { return search.Value(state_, budget, move); })
              .status();
      if (!absl::IsResourceExhausted(searched)) return searched;
    }
    Plan(state_, move);
    return absl::OkStatus();
  }

  absl::StatusOr<double> Value(const StepBudget& budget) const override {
    return task_.AskSearch(state_, [&](Search& search) { return search.Value(state_, budget); });
  }

  absl::StatusOr<double> ActionValue(Move move, const StepBudget& budget) const override {
    return task_.AskSearch(
        state_, [&](Search& search) { return search.ActionValue(state_, move, budget); });
  }

  absl::Status ForEachOutcome(Move move, const StepBudget& budget,
                              OutcomeVisitor visit) const override {
    return stash::ForEachOutcome(state_, move, budget,
                                 [&](double chance, const State& next, StepResult result) {
                                   visit(chance, StashEpisode(task_, next), result);
                                 });
  }

  StoredEpisode Store() const override { return stash::Store(state_, task_.facts().world); }

  bool Load(const StoredEpisode& stored) override {
    state_ = task_.Blank();
    return stash::Load(stored, task_.tier.wants, state_);
  }

 private:
  void Begin() {
    state_.Appraise();
    state_.paid = state_.appraisal.total;
  }

  Stash& task_;
  State state_;
};

void StashEpisode::Start(const Position& position, const Risks& risks, Dice& dice) {
  const Scenario& scenario = position.scenario;
  const StackTable& table = task_.tables.stacks();
  World world = scenario.start;
  DrawUnknowns(scenario.unknowns, world, dice);
  state_.stacks = {};
  for (size_t slot = 0; slot < position.fodder.size(); ++slot)
    state_.stacks[slot] = table.Pack(ItemAt(position.fodder[slot], scenario, world, task_.tables));
  task_.dealer->DealSetting(state_, dice);
  for (size_t slot = 0; slot < position.fodder.size(); ++slot) {
    const ObjectId original = At(position.fodder[slot], world).original;
    if (table.IsFodder(original)) state_.originals[slot] = original;
  }
  state_.risks = risks;
  state_.luck = Luck(world);
  state_.stake = position.stake.value_or(state_.stake);
  state_.supplies = {position.charges.value_or(state_.supplies.charges),
                     position.holy_water.value_or(0), position.identifications.value_or(0),
                     position.potions.value_or(0), position.fixes.value_or(0)};
  if (!position.wants.empty()) state_.ClearWants();
  for (const Want& want : position.wants) state_.AddWant(want);
  for (const ObjectId type : position.discovered) state_.Identify(type);
  Begin();
}

std::unique_ptr<Episode> Stash::NewEpisode() {
  return std::make_unique<StashEpisode>(*this, Blank());
}

absl::StatusOr<Opening> Stash::Open(const Position& position, const StepBudget& budget) {
  if (std::cmp_greater(position.wants.size(), tier.wants)) {
    return InvalidField("wants", absl::StrFormat("has %d entries, and the tier has room for %d",
                                                 position.wants.size(), tier.wants));
  }
  if (position.fixes > 0 && !ruleset().items.changes_are_temporary)
    return InvalidField("fixes", "is of no use in a game whose changes last");
  const absl::StatusOr<Risks> risks = RateRisks(position.scenario.start, tables, budget);
  if (!risks.ok()) return risks.status();
  return Opening{[position, own = *risks](Episode& episode, Dice& dice) {
    static_cast<StashEpisode&>(episode).Start(position, own, dice);
  }};
}

}  // namespace
}  // namespace stash

absl::StatusOr<std::unique_ptr<Task>> MakeStash(const World& world, const stash::Tier& tier,
                                                stash::DataSplit split,
                                                std::span<const World> heroes,
                                                const StepBudget& budget) {
  auto task = std::make_unique<stash::Stash>(world, tier);
  std::vector<stash::Risks> risks;
  for (const World& hero : heroes) {
    const absl::StatusOr<stash::Risks> rated = stash::RateRisks(hero, task->tables, budget);
    if (!rated.ok()) return rated.status();
    risks.push_back(*rated);
  }
  task->dealer.emplace(world, task->tables, tier, split, std::move(risks));
  return task;
}

}  // namespace polyrules::env
