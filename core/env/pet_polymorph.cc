#include "core/env/pet_polymorph.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/analysis/advice/pet_policy.h"
#include "core/env/pet_thresholds.h"
#include "core/rules/apply.h"

namespace polyrules::env {
namespace {

constexpr uint8_t kChange = 1;

class PetPolymorph final : public Task {
 public:
  explicit PetPolymorph(PetPolymorphOptions given)
      : options(std::move(given)), policies(options.starts.size()) {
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
              .episode_bytes = 2 * sizeof(World),
              .step_cost = 12};
    values.by_species.assign(options.values.begin(), options.values.end());
    thresholds = PetThresholds(facts_.world, options.source, options.values, options.tries);
  }

  std::unique_ptr<Episode> NewEpisode() override;

  const PetPolymorphOptions options;
  PetValues values;
  std::vector<double> thresholds;                  // By tries left.
  std::vector<std::optional<PetPolicy>> policies;  // By start, once solved.
};

class PetEpisode final : public Episode {
 public:
  explicit PetEpisode(PetPolymorph& task) : task_(task) {}

  void Start(Dice& dice) override {
    start_ = dice.Between(0, static_cast<int>(task_.options.starts.size()) - 1);
    world_ = task_.options.starts[start_];
    tries_ = task_.options.tries;
  }

  StepResult Step(Move move, Dice& dice, World& /*scratch*/) override {
    if (move[0] != kChange || !CanChange()) return {.terminated = true};
    const int before = Value();
    Play play(world_, dice);
    Apply(PolymorphMonster{task_.options.source}, play);
    --tries_;
    return {Value() - before, !CanChange()};
  }

  void Observe(std::span<int16_t> row) const override {
    RowWriter(task_.spaces(), row)
        .Put(Value(), tries_, pet().species, pet().level, pet().hp, pet().max_hp,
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
                           pet().max_hp, Value(), tries_);
  }

  void RuleOfThumb(std::span<uint8_t> move) const override {
    if (CanChange() && Value() < task_.thresholds[tries_]) move[0] = kChange;
  }

  absl::Status Best(std::span<uint8_t> move, const StepBudget& budget) const override {
    const PetPolymorphOptions& options = task_.options;
    std::optional<PetPolicy>& policy = task_.policies[start_];
    if (!policy) {
      absl::StatusOr<PetPolicy> solved = PetPolicy::Solve(options.starts[start_], options.source,
                                                          task_.values, options.tries, budget);
      if (!solved.ok()) return solved.status();
      policy = *std::move(solved);
    }
    if (CanChange() && policy->ShouldChange(pet(), tries_)) move[0] = kChange;
    return absl::OkStatus();
  }

  StoredEpisode Store() const override { return {world_, {start_, tries_}}; }

  bool Load(const StoredEpisode& stored) override {
    if (stored.numbers.size() != 2 || stored.world.monsters.size() != 1 ||
        !HasNoItems(stored.world))
      return false;
    world_ = stored.world;
    start_ = stored.numbers[0];
    tries_ = stored.numbers[1];
    return start_ >= 0 && start_ < std::ssize(task_.options.starts) && tries_ >= 0 &&
           tries_ <= task_.options.tries;
  }

 private:
  const Monster& pet() const { return world_.monsters.front(); }
  int Value() const { return static_cast<int>(task_.values.Of(pet())); }
  bool CanChange() const { return tries_ > 0 && IsStillPet(pet()); }

  PetPolymorph& task_;
  World world_;
  int start_ = 0;
  int tries_ = 0;
};

std::unique_ptr<Episode> PetPolymorph::NewEpisode() { return std::make_unique<PetEpisode>(*this); }

}  // namespace

std::unique_ptr<Task> MakePetPolymorph(PetPolymorphOptions options) {
  return std::make_unique<PetPolymorph>(std::move(options));
}

}  // namespace polyrules::env
