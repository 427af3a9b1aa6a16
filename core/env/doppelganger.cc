#include "core/env/doppelganger.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_format.h"
#include "core/analysis/advice/monster_blows.h"
#include "core/analysis/draw_unknowns.h"
#include "core/env/clear_floor.h"
#include "core/env/doppelganger_rule.h"
#include "core/env/encounter.h"
#include "core/env/fighter_ratings.h"
#include "core/env/hidden_facts.h"
#include "core/env/meals.h"
#include "core/error_details.h"
#include "core/rules/apply.h"
#include "core/rules/body.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/eating.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/youpoly.h"
#include "core/rules/monster/generation.h"

namespace polyrules::env {
namespace {

constexpr int kFightTurns = 3;
constexpr int kRestTurns = 50;
// A step goes on while the hero is helpless, but for no more than this.
constexpr int kMostHelplessTurns = 200;
// A form on offer is at most so many levels above the hero.
constexpr int kReachInLevels = 5;
// A foe is at most so much easier than its encounter.
constexpr int kSpreadOfDifficulty = 2;

Spaces DoppelgangerSpaces(const Ruleset& ruleset, const DoppelgangerOptions& options) {
  Spaces spaces{.columns = {{"hp", 0, 300},
                            {"max_hp", 0, 300},
                            {"natural_hp", 0, 300},
                            {"energy", 0, 300},
                            {"nutrition", 0, 3000},
                            {"form_turns", 0, 3000},
                            {"rations", 0, static_cast<int16_t>(std::max(options.rations, 1))},
                            {"corpse_nutrition", 0, 3000},
                            {"encounters", 0, static_cast<int16_t>(options.encounters)},
                            {"engaged", 0, 1},
                            {"foe_hp", 0, 300}},
                .choices = {"fight", "rest", "eat a ration", "eat the corpse", "change back"}};
  const auto add_fighter = [&](const std::string& name) {
    spaces.columns.insert(spaces.columns.end(),
                          {{name + ".species", 0, static_cast<int16_t>(ruleset.species.size() - 1)},
                           {name + ".level", 0, kHighestLevel},
                           {name + ".damage", 0, 100},
                           {name + ".armor_class", -20, 10}});
  };
  add_fighter("body");
  add_fighter("foe");
  for (int i = 0; i < options.forms; ++i) {
    const std::string name = absl::StrFormat("forms[%d]", i);
    add_fighter(name);
    spaces.columns.push_back({name + ".eaten", 0, 1});
    spaces.choices.push_back("become " + name);
  }
  return spaces;
}

Monster Hostile(Monster monster, const World& world) {
  monster.peaceful = false;
  monster.worth = Worth((*world.ruleset)[monster.species], false, PresentAlignment(world));
  return monster;
}

Monster FoeOfNumbers(SpeciesId id, int hp, const World& world) {
  const Species& species = (*world.ruleset)[id];
  return Hostile({.species = id,
                  .original_species = id,
                  .sex = FixedGender(species, Gender::kMale),
                  .condition = hp > 0 ? Condition::kAlive : Condition::kDead,
                  .level = std::min(species.level, kHighestLevel),
                  .hp = hp,
                  .max_hp = std::max(hp, 1)},
                 world);
}

// Null if nothing is hidden.
std::shared_ptr<const HiddenFacts> Shared(HiddenFacts hidden) {
  return hidden.empty() ? nullptr : std::make_shared<const HiddenFacts>(std::move(hidden));
}

// kNone if it leaves none.
SpeciesId CorpseOf(const Monster& foe, const Ruleset& ruleset) {
  const SpeciesId species = foe.IsShifter() ? foe.true_species : foe.species;
  const bool leaves_one =
      foe.condition == Condition::kDead && !ruleset[species].Is(Trait::kNoCorpse);
  return leaves_one ? species : SpeciesId::kNone;
}

class Doppelganger final : public Task {
 public:
  Doppelganger(const World& world, const DoppelgangerOptions& given)
      : options(given), ration(Meal::OfRation(world)), ratings(world) {
    facts_ = {
        .spaces = DoppelgangerSpaces(*world.ruleset, options),
        .world = world,
        .episode_bytes = 3 * sizeof(World) + size_t{32} * (options.encounters + options.forms),
        .step_cost = 400};
    for (int difficulty = 0; difficulty <= 2 * kHighestHeroLevel; ++difficulty)
      foes_.push_back(FoesUpTo(difficulty));
  }

  std::unique_ptr<Episode> NewEpisode() override;
  absl::StatusOr<Opening> Open(const Position& position, const StepBudget& budget) override;

  bool CanBecome(SpeciesId species) const {
    return !ruleset()[species].Is(Trait::kNoPolymorph) && !IsKin(facts_.world, species);
  }
  // From half of the level at which the hero began to twice it.
  Tickets FoesOf(int encounter, int level) const {
    return foes_[level / 2 + 3 * level * (encounter + 1) / (2 * options.encounters)].tickets();
  }

  const DoppelgangerOptions options;
  const Meal ration;
  const FighterRatings ratings;

 private:
  // A shapeshifter is left out, as the agent couldn't tell it from its shape.
  Lottery FoesUpTo(int difficulty) const {
    Lottery foes;
    int hardest = 0;
    const Tickets all = ruleset().lotteries.random_monsters.tickets();
    const auto suits = [&](const Species& species) {
      return species.difficulty <= std::max(difficulty, 1) && AttacksInMelee(species) &&
             !species.Is(Trait::kShapeshifter);
    };
    for (const uint16_t id : all) {
      if (suits(ruleset().species[id]))
        hardest = std::max(hardest, ruleset().species[id].difficulty);
    }
    const int easiest = std::min(difficulty - kSpreadOfDifficulty, hardest);
    for (const uint16_t id : all) {
      if (ruleset().species[id].difficulty >= easiest && suits(ruleset().species[id])) foes.Add(id);
    }
    return foes;
  }

  std::vector<Lottery> foes_;  // By difficulty.
};

class DoppelgangerEpisode final : public Episode {
 public:
  explicit DoppelgangerEpisode(const Doppelganger& task) : task_(task) {}

  void Start(Dice& dice) override {
    world_ = task_.facts().world;
    hidden_ = nullptr;
    rations_ = task_.options.rations;
    Play play(world_, dice);
    SetOut(play);
  }

  void StartFrom(const Scenario& scenario, std::shared_ptr<const HiddenFacts> hidden, Dice& dice) {
    world_ = scenario.start;
    hidden_ = std::move(hidden);
    DrawUnknowns(scenario.unknowns, world_, dice);
    Play play(world_, dice);
    Begin(play);
    rations_ = CountOutRations(world_);
    SetOut(play);
  }

  StepResult Step(Move move, Dice& dice) override {
    if (IsOver()) return {.terminated = true};
    const int before = left_;
    Play play(world_, dice);
    if (!Allows(move[0])) {
      Pass(1, play);
    } else if (move[0] == kFight) {
      Fight(play);
    } else if (move[0] == kRest) {
      Pass(kRestTurns, play);
    } else if (move[0] == kEatRation) {
      --rations_;
      Pass(EatMeal(task_.ration, play), play);
    } else if (move[0] == kEatCorpse) {
      EatCorpse(play);
    } else {
      Youpoly youpoly{.decline_dragon = true};
      if (move[0] != kChangeBack)
        youpoly.replies.answers = {{Answer::Kind::kSpecies, offer_[move[0] - kFirstForm]}};
      Apply(youpoly, play);
      Pass(1, play);
    }
    for (int turn = 0; turn < kMostHelplessTurns && hero().IsHelpless(); ++turn) Pass(1, play);
    return {before - left_, IsOver()};
  }

  std::unique_ptr<Episode> Clone() const override {
    return std::make_unique<DoppelgangerEpisode>(*this);
  }

  // Only a draw will do that leaves the status line as it is.
  void Redraw(Dice& dice) override {
    constexpr int kMostDraws = 200;
    const auto status = [](const World& world) {
      return std::pair(ArmorClass(world), EncumbranceOf(world));
    };
    for (int draws = 0; hidden_ && draws < kMostDraws; ++draws) {
      World drawn = world_;
      hidden_->Redraw(drawn, dice);
      if (status(drawn) != status(world_)) continue;
      world_ = std::move(drawn);
      Play play(world_, dice);
      return Settle(play);
    }
  }

  void Observe(std::span<int16_t> row) const override {
    RowWriter out(task_.spaces(), row);
    out.Put(hero().body().hp, hero().body().max_hp, hero().natural.hp, hero().energy,
            hero().nutrition, hero().form ? hero().form->turns_left : 0, rations_,
            Meal::OfCorpse(corpse_, world_).nutrition, left_, engaged_, foe().hp);
    const auto put_fighter = [&](const FighterRating& rating) {
      out.Put(rating.species, rating.level, std::lround(rating.damage), rating.armor_class);
    };
    const Ratings ratings = Rate(*Seen());
    put_fighter(ratings.body);
    put_fighter(ratings.foe);
    for (const FighterRating& form : ratings.forms) {
      put_fighter(form);
      out.Put(hero().TimesEaten(form.species));
    }
  }

  void Mask(MaskWriter& mask) const override {
    for (size_t choice = 0; choice < task_.spaces().choices.size(); ++choice)
      mask.Put(Allows(choice) ? 1 : 0);
  }

  std::string Render() const override {
    const Ratings ratings = Rate(*Seen());
    std::string text = absl::StrFormat(
        "You: %s, %d(%d) hit points%s\nEnergy: %d  Nutrition: %d  Rations: %d  Encounters: %d\n",
        Describe(ratings.body), hero().body().hp, hero().body().max_hp, hero().dead ? ", dead" : "",
        hero().energy, hero().nutrition, rations_, left_);
    if (left_ > 0)
      absl::StrAppendFormat(&text, "%s: %s, %d hit points\n", engaged_ ? "Fighting" : "Ahead",
                            Describe(ratings.foe), foe().hp);
    if (corpse_ != SpeciesId::kNone)
      absl::StrAppendFormat(&text, "Corpse: %s\n", task_.ruleset()[corpse_].unique_name);
    for (size_t i = 0; i < offer_.size(); ++i)
      absl::StrAppendFormat(&text, "%2d  become %s\n", kFirstForm + i, Describe(ratings.forms[i]));
    return text;
  }

  void RuleOfThumb(std::span<uint8_t> move) const override {
    const auto seen = Seen();
    const Ratings ratings = Rate(*seen);
    move[0] = DoppelgangerRule(
        {*seen, ratings.body, ratings.foe, ratings.forms, corpse_, rations_, engaged_},
        [&](size_t choice) { return Allows(choice); });
  }

  StoredEpisode Store() const override {
    StoredEpisode stored{world_,
                         {left_, rations_, foe().hp, engaged_ ? 1 : 0,
                          static_cast<int32_t>(foe().species), static_cast<int32_t>(corpse_)}};
    for (const SpeciesId species : offer_) stored.numbers.push_back(static_cast<int32_t>(species));
    stored.numbers.push_back(first_level_);
    if (hidden_) hidden_->Store(stored.numbers);
    return stored;
  }

  bool Load(const StoredEpisode& stored) override {
    const DoppelgangerOptions& options = task_.options;
    const int last_species = static_cast<int>(task_.ruleset().species.size()) - 1;
    std::vector<int> highest = {options.encounters, kLargestStat, kLargestStat, 1};
    highest.resize(highest.size() + 2 + options.forms, last_species);
    // The first release stored neither the foe as a monster nor the first level.
    const bool has_foe = !stored.world.monsters.empty();
    if (has_foe) highest.push_back(kHighestHeroLevel);
    const auto fits = [](int32_t number, int high) { return number >= 0 && number <= high; };
    const std::span<const int32_t> numbers = stored.numbers;
    if (numbers.size() < highest.size()) return false;
    std::optional<HiddenFacts> hidden =
        HiddenFacts::Load(numbers.subspan(highest.size()), task_.ruleset());
    if (!hidden || !std::ranges::equal(numbers.first(highest.size()), highest, fits) ||
        stored.world.monsters.size() > 1 || stored.world.hero.race != task_.facts().world.hero.race)
      return false;
    world_ = stored.world;
    hidden_ = Shared(*std::move(hidden));
    auto number = stored.numbers.begin();
    left_ = *number++;
    rations_ = *number++;
    const int foe_hp = *number++;
    engaged_ = *number++ != 0;
    const auto species = static_cast<SpeciesId>(*number++);
    corpse_ = static_cast<SpeciesId>(*number++);
    offer_.resize(options.forms);
    for (SpeciesId& form : offer_) form = static_cast<SpeciesId>(*number++);
    first_level_ = has_foe ? *number++ : task_.facts().world.hero.level;
    if (species == SpeciesId::kNone) return false;
    if (!has_foe) world_.monsters = {FoeOfNumbers(species, foe_hp, world_)};
    return foe().species == species && foe().hp == foe_hp && (foe().IsAlive() || IsOver());
  }

 private:
  using enum DoppelgangerView::Choice;

  struct Ratings {
    FighterRating body;
    FighterRating foe;
    absl::InlinedVector<FighterRating, kMostOfferedForms> forms;
  };

  const Hero& hero() const { return world_.hero; }
  const Monster& foe() const { return world_.monsters[kFoe]; }
  bool IsOver() const { return hero().dead || left_ == 0; }

  bool Allows(size_t choice) const {
    if (IsOver() || hero().IsHelpless()) return choice == kFight;
    const auto can_eat = [&](const Meal& meal) {
      return !engaged_ && hero().nutrition < kFullNutrition && CanEat(meal.item, world_);
    };
    const auto can_change = [&] { return !Seen()->hero.Has(Power::kUnchanging); };
    switch (choice) {
      case kFight: return true;
      case kRest: return !engaged_;
      case kEatRation: return rations_ > 0 && can_eat(task_.ration);
      case kEatCorpse:
        return corpse_ != SpeciesId::kNone && can_eat(Meal::OfCorpse(corpse_, world_));
      case kChangeBack: return hero().form && can_change();
      default:
        return !hero().form && hero().energy >= kDoppelgangerCost &&
               offer_[choice - kFirstForm] != SpeciesId::kNone && can_change();
    }
  }

  // The world as the agent would guess it. That is a copy only if something is hidden.
  std::shared_ptr<const World> Seen() const {
    if (hidden_) return std::make_shared<const World>(hidden_->Guess(world_));
    return {std::shared_ptr<void>(), &world_};
  }

  Ratings Rate(const World& seen) const {
    const auto build = FighterRatings::Build::Of(seen);
    Ratings ratings{task_.ratings.OfBody(build, hero().form_species()),
                    task_.ratings.OfFoe(foe(), seen)};
    // The status line shows it, whatever is unidentified.
    ratings.body.armor_class = ArmorClass(world_);
    for (const SpeciesId species : offer_)
      ratings.forms.push_back(task_.ratings.OfBody(build, species));
    return ratings;
  }

  std::string Describe(const FighterRating& rating) const {
    const SpeciesId species = rating.species;
    return absl::StrFormat(
        "%s (level %d, damage %.0f, AC %d)",
        species == SpeciesId::kNone ? "natural body" : task_.ruleset()[species].unique_name,
        rating.level, std::round(rating.damage), rating.armor_class);
  }

  // A monster that the world has already is the first foe.
  void SetOut(Play& play) {
    first_level_ = hero().level;
    left_ = task_.options.encounters;
    corpse_ = SpeciesId::kNone;
    engaged_ = !world_.monsters.empty();
    DrawOffer(play.dice);
    if (!engaged_) Meet(play);
  }

  // First the highest of the species that the hero has eaten, and then forms at random.
  void DrawOffer(Dice& dice) {
    const Ruleset& ruleset = task_.ruleset();
    const auto suits = [&](SpeciesId species) {
      return ruleset[species].level <= first_level_ + kReachInLevels && task_.CanBecome(species) &&
             !world_.genocided.Has(species) && std::ranges::count(offer_, species) == 0;
    };
    offer_.clear();
    for (const auto& [species, times] : hero().eaten) {
      if (task_.CanBecome(species) && !world_.genocided.Has(species)) offer_.push_back(species);
    }
    std::ranges::stable_sort(offer_, {},
                             [&](SpeciesId species) { return -ruleset[species].level; });
    offer_.resize(std::min<size_t>(offer_.size(), task_.options.forms));
    while (std::ssize(offer_) < task_.options.forms)
      offer_.push_back(dice.PickWhere<SpeciesId>(ruleset.lotteries.hero_forms.tickets(), suits)
                           .value_or(SpeciesId::kNone));
  }

  void Meet(Play& play) {
    const Tickets foes = task_.FoesOf(task_.options.encounters - left_, first_level_);
    const auto exists = [&](SpeciesId species) {
      return !world_.genocided.Has(species) && !world_.extinct.Has(species);
    };
    const SpeciesId species =
        play.dice.PickWhere<SpeciesId>(foes, exists).value_or(static_cast<SpeciesId>(foes.front()));
    world_.monsters = {Hostile(NewMonster(species, play), world_)};
    world_.monster_items.clear();
    engaged_ = false;
  }

  // An encounter counts once the hero has outlived the foe, however that ended.
  void Pass(int turns, Play& play, bool leaves_corpse = false) {
    for (int turn = 0; turn < turns && !IsOver(); ++turn) {
      const bool was_outlived = !foe().IsAlive();
      FinishTurn(engaged_, play);
      if (foe().IsAlive() || (hero().dead && !was_outlived)) continue;
      if (leaves_corpse) corpse_ = CorpseOf(foe(), play.ruleset);
      engaged_ = false;
      if (--left_ > 0) Meet(play);
    }
  }

  void Fight(Play& play) {
    corpse_ = SpeciesId::kNone;
    engaged_ = true;
    for (int turn = 0; turn < kFightTurns && engaged_ && !IsOver(); ++turn) {
      const bool swallowed = StrikeForTurn(play);
      Pass(1, play, /*leaves_corpse=*/!swallowed);
    }
  }

  // What has been eaten is easier to become, so it takes the last place on offer.
  void EatCorpse(Play& play) {
    const SpeciesId meal = std::exchange(corpse_, SpeciesId::kNone);
    if (task_.CanBecome(meal) && std::ranges::count(offer_, meal) == 0) offer_.back() = meal;
    Pass(EatMeal(Meal::OfCorpse(meal, world_), play), play);
  }

  const Doppelganger& task_;
  World world_;
  std::shared_ptr<const HiddenFacts> hidden_;  // Null if nothing is.
  int left_ = 0;                               // Encounters.
  int rations_ = 0;
  int first_level_ = 0;
  bool engaged_ = false;
  SpeciesId corpse_{};
  std::vector<SpeciesId> offer_;
};

absl::StatusOr<Opening> Doppelganger::Open(const Position& position, const StepBudget& /*budget*/) {
  const auto scenario = std::make_shared<Scenario>(position.scenario);
  const World& world = scenario->start;
  if (world.hero.race != facts_.world.hero.race)
    return InvalidField("scenario.hero.race", absl::StrFormat("is %s, and must be doppelganger",
                                                              std::string(world.hero.race->name)));
  if (world.hero.dead) return InvalidField("scenario.hero", "is dead");
  if (world.monsters.size() > 1)
    return InvalidField("scenario.further_monsters",
                        "there may be one monster at most, the first foe");
  for (const Monster& foe : world.monsters) {
    if (!foe.IsAlive() || foe.peaceful)
      return InvalidField("scenario.monster", "the first foe must be alive and hostile");
  }
  ClearFloor(*scenario);
  return Opening{[scenario, hidden = Shared(HiddenFacts(*scenario))](Episode& episode, Dice& dice) {
    static_cast<DoppelgangerEpisode&>(episode).StartFrom(*scenario, hidden, dice);
  }};
}

std::unique_ptr<Episode> Doppelganger::NewEpisode() {
  return std::make_unique<DoppelgangerEpisode>(*this);
}

}  // namespace

std::unique_ptr<Task> MakeDoppelganger(const World& world, const DoppelgangerOptions& options) {
  return std::make_unique<Doppelganger>(world, options);
}

}  // namespace polyrules::env
