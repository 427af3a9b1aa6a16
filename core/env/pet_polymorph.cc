#include "core/env/pet_polymorph.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/analysis/draw_unknowns.h"
#include "core/analysis/odds/distribution.h"
#include "core/env/clear_floor.h"
#include "core/env/pet_policies.h"
#include "core/env/pet_start.h"
#include "core/env/pet_thresholds.h"
#include "core/error_details.h"
#include "core/rules/apply.h"

namespace polyrules::env {
namespace {

constexpr uint8_t kChange = 1;

class PetPolymorph final : public Task {
 public:
  explicit PetPolymorph(PetPolymorphOptions given)
      : options(std::move(given)),
        policies(options.source, {{options.values.begin(), options.values.end()}}, options.tries) {
    const Ruleset& game = *options.starts.front().ruleset;
    const auto highest =
        static_cast<int16_t>(std::max(1, *std::ranges::max_element(options.values)));
    facts_ = {.spaces = {.columns = {{"value", 0, highest},
                                     {"tries", 0, static_cast<int16_t>(options.tries)},
                                     {"species", 0, static_cast<int16_t>(game.species.size() - 1)},
                                     {"level", 0, kHighestLevel},
                                     {"hp", 0, 300},
                                     {"max_hp", 0, 300},
                                     {"magic_resistance", 0, 100},
                                     {"shifter", 0, 1}},
                         .choices = {"keep", "change"}},
              .world = options.starts.front(),
              .knows_best = true,
              // Elsewhere hit points decide whether a pet outlives a shock, and the chain has none.
              .is_exact = !game.monsters.changes_are_temporary,
              .episode_bytes = 2 * sizeof(World),
              .step_cost = 12};
    thresholds = PetThresholds(facts_.world, options.source, options.values, options.tries);
  }

  std::unique_ptr<Episode> NewEpisode() override;
  absl::StatusOr<Opening> Open(const Position& position, const StepBudget& budget) override;

  const PetPolymorphOptions options;
  std::vector<double> thresholds;  // By tries left.
  PetPolicies policies;
};

class PetEpisode final : public Episode {
 public:
  explicit PetEpisode(PetPolymorph& task) : task_(task) {}

  void Start(Dice& dice) override {
    start_ = dice.Between(0, static_cast<int>(task_.options.starts.size()) - 1);
    given_ = nullptr;
    world_ = task_.options.starts[start_];
    tries_ = task_.options.tries;
  }

  void StartFrom(const Scenario& scenario, std::shared_ptr<const PetStart> given, int tries,
                 Dice& dice) {
    start_ = 0;
    given_ = std::move(given);
    world_ = scenario.start;
    tries_ = tries;
    DrawUnknowns(scenario.unknowns, world_, dice);
    Play play(world_, dice);
    Begin(play);
  }

  StepResult Step(Move move, Dice& dice) override {
    if (!Changes(move)) return {.terminated = true};
    const int before = Worth();
    Play play(world_, dice);
    Apply(PolymorphMonster{task_.options.source}, play);
    --tries_;
    return {Worth() - before, !CanChange()};
  }

  std::unique_ptr<Episode> Clone() const override { return std::make_unique<PetEpisode>(*this); }

  void Redraw(Dice& dice) override {
    if (given_) given_->hidden.Redraw(world_, dice);
  }

  void Observe(std::span<int16_t> row) const override {
    RowWriter(task_.spaces(), row)
        .Put(Worth(), tries_, pet().species, pet().level, pet().hp, pet().max_hp,
             task_.ruleset()[pet().species].magic_resistance, pet().IsShifter());
  }

  void Mask(MaskWriter& mask) const override {
    mask.Put(1);
    mask.Put(CanChange() ? 1 : 0);
  }

  std::string Render() const override {
    const char* const state = !pet().IsAlive() ? "dead" : pet().IsTame() ? "tame" : "untamed";
    return absl::StrFormat("%s %s, level %d, %d(%d) hit points, worth %d\nTries: %d\n", state,
                           task_.ruleset()[pet().species].unique_name, pet().level, pet().hp,
                           pet().max_hp, Worth(), tries_);
  }

  void RuleOfThumb(std::span<uint8_t> move) const override {
    if (CanChange() && Worth() < task_.thresholds[tries_]) move[0] = kChange;
  }

  absl::Status Best(std::span<uint8_t> move, const StepBudget& budget) const override {
    if (!CanChange()) return absl::OkStatus();
    const absl::StatusOr<const PetPolicy*> policy = BestPolicy(budget);
    if (!policy.ok()) return policy.status();
    if ((*policy)->ShouldChange(pet(), tries_, SeenBelongings())) move[0] = kChange;
    return absl::OkStatus();
  }

  absl::StatusOr<double> Value(const StepBudget& budget) const override {
    const absl::StatusOr<double> of_change = ActionValue({&kChange, 1}, budget);
    return of_change.ok() ? std::max(*of_change, 0.0) : of_change;
  }

  absl::StatusOr<double> ActionValue(Move move, const StepBudget& budget) const override {
    if (absl::Status exact = CheckExact(&PetStart::has_exact_values); !exact.ok()) return exact;
    if (!Changes(move)) return 0;
    const absl::StatusOr<const PetPolicy*> policy = BestPolicy(budget);
    if (!policy.ok()) return policy.status();
    const PetChain& chain = (*policy)->chain();
    const std::optional<uint32_t> state = chain.Find(pet(), SeenBelongings());
    if (!state) return absl::FailedPreconditionError("no try leads to this pet from its start");
    double value = 0;
    for (const PetChain::Step& step : chain.states()[*state].steps)
      value += step.chance * ((*policy)->Value(step.to, tries_ - 1) - Worth());
    return value;
  }

  absl::Status ForEachOutcome(Move move, const StepBudget& budget,
                              OutcomeVisitor visit) const override {
    if (absl::Status exact = CheckExact(&PetStart::has_exact_steps); !exact.ok()) return exact;
    // Hit points are the only detail that an observation shows.
    BudgetedEnumerator enumerator({Detail::kMonsterHitPoints}, budget.steps, budget.interrupt);
    PetEpisode next = *this;
    StepResult result;
    const auto step = [&](Dice& dice) {
      next.world_ = world_;
      next.tries_ = tries_;
      result = next.Step(move, dice);
    };
    const int64_t steps_per_replay = 2 + std::ssize(world_.hero.pack) / 8;
    return enumerator.Run(steps_per_replay, step,
                          [&](double chance) { visit(chance, next, result); })
               ? absl::OkStatus()
               : budget.Failure("the outcomes of a try");
  }

  StoredEpisode Store() const override {
    StoredEpisode stored{world_, {start_, tries_}};
    if (given_) given_->Store(stored);
    return stored;
  }

  bool Load(const StoredEpisode& whole) override {
    constexpr size_t kOwnNumbers = 2;
    StoredEpisode stored = whole;
    given_ = nullptr;
    if (stored.numbers.size() > kOwnNumbers) {
      std::optional<PetStart> given = PetStart::Take(stored, kOwnNumbers);
      if (!given) return false;
      given_ = std::make_shared<const PetStart>(*std::move(given));
    }
    if (stored.numbers.size() != kOwnNumbers || stored.world.monsters.size() != 1) return false;
    world_ = std::move(stored.world);
    start_ = stored.numbers[0];
    tries_ = stored.numbers[1];
    return start_ >= 0 && start_ < std::ssize(task_.options.starts) && tries_ >= 0 &&
           tries_ <= task_.options.tries;
  }

 private:
  const Monster& pet() const { return world_.monsters.front(); }
  int Worth() const { return static_cast<int>(task_.policies.values().Of(pet())); }
  bool CanChange() const { return tries_ > 0 && IsStillPet(pet()); }
  bool Changes(Move move) const { return move[0] == kChange && CanChange(); }

  absl::StatusOr<const PetPolicy*> BestPolicy(const StepBudget& budget) const {
    return task_.policies.From(given_ ? given_->guess : task_.options.starts[start_], budget);
  }

  std::vector<Item> SeenBelongings() const {
    return given_ && !given_->hidden.empty() ? given_->hidden.Guess(world_).monster_items
                                             : world_.monster_items;
  }

  absl::Status CheckExact(bool PetStart::*is_exact) const {
    if (!task_.facts().is_exact)
      return absl::UnimplementedError("the task isn't exact in this game");
    if (!given_ || (*given_).*is_exact) return absl::OkStatus();
    return absl::FailedPreconditionError(
        given_->has_exact_steps
            ? "values aren't exact from this start, since the pet may change into its spare armour"
            : "nothing is exact from this start, since something unknown bears on a try");
  }

  PetPolymorph& task_;
  World world_;
  int start_ = 0;                          // Among the task's own.
  std::shared_ptr<const PetStart> given_;  // Or the user's, in its place.
  int tries_ = 0;
};

absl::StatusOr<Opening> PetPolymorph::Open(const Position& position, const StepBudget& /*budget*/) {
  const auto scenario = std::make_shared<Scenario>(position.scenario);
  World& world = scenario->start;
  const int tries = position.tries.value_or(options.tries);
  if (tries < 1 || tries > options.tries)
    return InvalidField(
        "tries", absl::StrFormat("%d is not within 1 to the task's %d", tries, options.tries));
  if (world.hero.dead) return InvalidField("scenario.hero", "is dead");
  if (world.monsters.size() != 1)
    return InvalidField("scenario.monster", "there must be one monster, the pet");
  if (!IsStillPet(world.monsters.front()))
    return InvalidField("scenario.monster", "the pet must be alive and tame");
  ClearFloor(*scenario);
  // A steed that changes may throw its rider, so the hero gets off first.
  world.monsters.front().ridden = false;
  const auto given = std::make_shared<const PetStart>(PetStart::Of(*scenario, tries));
  return Opening{[scenario, given, tries](Episode& episode, Dice& dice) {
    static_cast<PetEpisode&>(episode).StartFrom(*scenario, given, tries, dice);
  }};
}

std::unique_ptr<Episode> PetPolymorph::NewEpisode() { return std::make_unique<PetEpisode>(*this); }

}  // namespace

std::unique_ptr<Task> MakePetPolymorph(PetPolymorphOptions options) {
  return std::make_unique<PetPolymorph>(std::move(options));
}

}  // namespace polyrules::env
