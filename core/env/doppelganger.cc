#include "core/env/doppelganger.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "absl/strings/str_format.h"
#include "core/env/fighter.h"
#include "core/rules/apply.h"
#include "core/rules/body.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/youpoly.h"

namespace polyrules::env {
namespace {

// The choices from kFirstForm on are the forms on offer.
enum Choice : uint8_t { kFight, kRest, kEatRation, kEatCorpse, kChangeBack, kFirstForm };

constexpr int kFightTurns = 3;
constexpr int kRestTurns = 50;
constexpr int kMealTurns = 5;
constexpr int kRationNutrition = 800;
constexpr int kSatiated = 1500;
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

class Doppelganger final : public Task {
 public:
  Doppelganger(const World& world, const DoppelgangerOptions& given) : options(given) {
    const Ruleset& game = *world.ruleset;
    const int level = world.hero.level;
    facts_ = {
        .spaces = DoppelgangerSpaces(game, options),
        .world = world,
        .episode_bytes = 3 * sizeof(World) + size_t{32} * (options.encounters + options.forms),
        .step_cost = 100};
    for (const Species& species : game.species) fighters.push_back(Fighter::Of(species));
    fighters.front() = Fighter::Natural(level);
    for (const uint16_t id : game.lotteries.hero_forms.tickets()) {
      if (CanBecome(static_cast<SpeciesId>(id)) && game.species[id].level <= level + kReachInLevels)
        forms.Add(id);
    }
    // From half of the hero's level to twice it.
    for (int i = 0; i < options.encounters; ++i)
      foes.push_back(FoesUpTo(level / 2 + 3 * level * (i + 1) / (2 * options.encounters)));
  }

  std::unique_ptr<Episode> NewEpisode() override;
  absl::StatusOr<Opening> Open(const Position&, const StepBudget&) override {
    return absl::UnimplementedError("");
  }

  bool CanBecome(SpeciesId species) const {
    return !ruleset()[species].Is(Trait::kNoPolymorph) && !IsKin(facts_.world, species);
  }
  const Fighter& FighterOf(SpeciesId species) const { return fighters[Index(species)]; }

  const DoppelgangerOptions options;
  std::vector<Fighter> fighters;  // By species. The first is the natural body.
  Lottery forms;
  std::vector<Lottery> foes;  // By encounter.

 private:
  Lottery FoesUpTo(int difficulty) const {
    Lottery foes_of_encounter;
    for (int spread = kSpreadOfDifficulty; foes_of_encounter.tickets().empty(); ++spread) {
      for (const uint16_t id : ruleset().lotteries.random_monsters.tickets()) {
        const int easier_by = std::max(difficulty, 1) - ruleset().species[id].difficulty;
        if (easier_by >= 0 && easier_by <= spread && fighters[id].MeanDamage() > 0)
          foes_of_encounter.Add(id);
      }
    }
    return foes_of_encounter;
  }
};

class DoppelgangerEpisode final : public Episode {
 public:
  explicit DoppelgangerEpisode(const Doppelganger& task) : task_(task) {}

  void Start(Dice& dice) override {
    world_ = task_.facts().world;
    left_ = task_.options.encounters;
    rations_ = task_.options.rations;
    corpse_ = SpeciesId::kNone;
    offer_.clear();
    const auto is_new = [&](SpeciesId species) { return std::ranges::count(offer_, species) == 0; };
    while (std::ssize(offer_) < task_.options.forms)
      offer_.push_back(
          dice.PickWhere<SpeciesId>(task_.forms.tickets(), is_new).value_or(SpeciesId::kNone));
    Play play(world_, dice);
    Meet(play);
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
      Feed(kRationNutrition, play);
    } else if (move[0] == kEatCorpse) {
      EatCorpse(play);
    } else {
      Youpoly youpoly;
      if (move[0] != kChangeBack)
        youpoly.replies.answers = {{Answer::Kind::kSpecies, offer_[move[0] - kFirstForm]}};
      Apply(youpoly, play);
      Pass(1, play);
    }
    return {before - left_, IsOver()};
  }

  std::unique_ptr<Episode> Clone() const override {
    return std::make_unique<DoppelgangerEpisode>(*this);
  }

  void Observe(std::span<int16_t> row) const override {
    RowWriter out(task_.spaces(), row);
    out.Put(hero().body().hp, hero().body().max_hp, hero().natural.hp, hero().energy,
            hero().nutrition, hero().form ? hero().form->turns_left : 0, rations_,
            task_.ruleset()[corpse_].nutrition, left_, engaged_, foe_hp_);
    const auto put_fighter = [&](SpeciesId species) {
      const Fighter& fighter = task_.FighterOf(species);
      out.Put(species, fighter.level, std::lround(fighter.MeanDamage()), fighter.armor_class);
    };
    put_fighter(hero().form_species());
    put_fighter(foe_);
    for (const SpeciesId species : offer_) {
      put_fighter(species);
      out.Put(hero().TimesEaten(species));
    }
  }

  void Mask(MaskWriter& mask) const override {
    for (size_t choice = 0; choice < task_.spaces().choices.size(); ++choice)
      mask.Put(Allows(choice) ? 1 : 0);
  }

  std::string Render() const override {
    std::string text = absl::StrFormat(
        "You: %s, %d(%d) hit points%s\nEnergy: %d  Nutrition: %d  Rations: %d  Encounters: %d\n",
        Describe(hero().form_species()), hero().body().hp, hero().body().max_hp,
        hero().dead ? ", dead" : "", hero().energy, hero().nutrition, rations_, left_);
    if (left_ > 0)
      absl::StrAppendFormat(&text, "%s: %s, %d hit points\n", engaged_ ? "Fighting" : "Ahead",
                            Describe(foe_), foe_hp_);
    if (corpse_ != SpeciesId::kNone)
      absl::StrAppendFormat(&text, "Corpse: %s\n", task_.ruleset()[corpse_].unique_name);
    for (size_t i = 0; i < offer_.size(); ++i)
      absl::StrAppendFormat(&text, "%2d  become %s\n", kFirstForm + i, Describe(offer_[i]));
    return text;
  }

  // Eat what there is, take the strongest form, and rest when hurt or too tired to change.
  void RuleOfThumb(std::span<uint8_t> move) const override {
    constexpr int kHungry = 300;
    const auto strength = [&](SpeciesId species) {
      const Fighter& fighter = task_.FighterOf(species);
      return fighter.MeanDamage() * fighter.level;
    };
    const auto strongest = std::ranges::max_element(offer_, {}, strength);
    const auto become = static_cast<uint8_t>(kFirstForm + (strongest - offer_.begin()));
    const bool wants_form = !hero().form && strength(*strongest) > strength(SpeciesId::kNone);
    const bool is_hurt = 3 * hero().body().hp < 2 * hero().body().max_hp;
    const bool is_hungry = hero().nutrition < kHungry;
    const auto priorities =
        std::to_array<std::pair<uint8_t, bool>>({{kEatCorpse, true},
                                                 {kEatRation, is_hungry},
                                                 {become, wants_form},
                                                 {kRest, (is_hurt || wants_form) && !is_hungry},
                                                 {kFight, true}});
    move[0] = std::ranges::find_if(priorities, [&](const auto& entry) {
                return entry.second && Allows(entry.first);
              })->first;
  }

  StoredEpisode Store() const override {
    StoredEpisode stored{world_,
                         {left_, rations_, foe_hp_, engaged_ ? 1 : 0, static_cast<int32_t>(foe_),
                          static_cast<int32_t>(corpse_)}};
    for (const SpeciesId species : offer_) stored.numbers.push_back(static_cast<int32_t>(species));
    return stored;
  }

  bool Load(const StoredEpisode& stored) override {
    const DoppelgangerOptions& options = task_.options;
    const int last_species = static_cast<int>(task_.fighters.size()) - 1;
    std::vector<int> highest = {options.encounters, options.rations, kLargestStat, 1};
    highest.resize(highest.size() + 2 + options.forms, last_species);
    const auto fits = [](int32_t number, int high) { return number >= 0 && number <= high; };
    if (!std::ranges::equal(stored.numbers, highest, fits) || !stored.world.monsters.empty() ||
        !HasNoItems(stored.world) || stored.world.hero.race != task_.facts().world.hero.race)
      return false;
    world_ = stored.world;
    auto number = stored.numbers.begin();
    left_ = *number++;
    rations_ = *number++;
    foe_hp_ = *number++;
    engaged_ = *number++ != 0;
    foe_ = static_cast<SpeciesId>(*number++);
    corpse_ = static_cast<SpeciesId>(*number++);
    offer_.resize(options.forms);
    for (SpeciesId& species : offer_) species = static_cast<SpeciesId>(*number++);
    return true;
  }

 private:
  const Hero& hero() const { return world_.hero; }
  bool IsOver() const { return hero().dead || left_ == 0; }

  bool Allows(size_t choice) const {
    const bool can_eat = !engaged_ && hero().nutrition < kSatiated;
    if (IsOver()) return choice == kFight;
    switch (choice) {
      case kFight: return true;
      case kRest: return !engaged_;
      case kEatRation: return can_eat && rations_ > 0;
      case kEatCorpse: return can_eat && corpse_ != SpeciesId::kNone;
      case kChangeBack: return hero().form.has_value();
      default:
        return !hero().form && hero().energy >= kDoppelgangerCost &&
               offer_[choice - kFirstForm] != SpeciesId::kNone;
    }
  }

  std::string Describe(SpeciesId species) const {
    const Fighter& fighter = task_.FighterOf(species);
    return absl::StrFormat(
        "%s (level %d, damage %.0f, AC %d)",
        species == SpeciesId::kNone ? "natural body" : task_.ruleset()[species].unique_name,
        fighter.level, std::round(fighter.MeanDamage()), fighter.armor_class);
  }

  void Meet(Play& play) {
    foe_ = play.dice.Pick<SpeciesId>(task_.foes[task_.options.encounters - left_].tickets());
    foe_hp_ = RollHitPoints(play.ruleset[foe_], play.ruleset[foe_].level, play);
    engaged_ = false;
  }

  // A foe that has been attacked strikes back, and each turn uses up a point of nutrition.
  void Pass(int turns, Play& play) {
    if (engaged_) {
      const int damage =
          task_.FighterOf(foe_).Strike(task_.FighterOf(hero().form_species()), play.dice);
      if (damage > 0) Apply(HurtHero{damage, Harm::kMonster}, play);
    }
    Apply(Wait{turns}, play);
    if (hero().dead) return;
    SetNutrition(int64_t{hero().nutrition} - turns, Cause::kTime, play);
    if (hero().nutrition < 0) Apply(KillHero{Doom::kStarvation}, play);
  }

  void Fight(Play& play) {
    corpse_ = SpeciesId::kNone;
    for (int turn = 0; turn < kFightTurns && !hero().dead; ++turn) {
      foe_hp_ = std::max(
          0, foe_hp_ -
                 task_.FighterOf(hero().form_species()).Strike(task_.FighterOf(foe_), play.dice));
      engaged_ = foe_hp_ > 0;
      Pass(1, play);
      if (engaged_) continue;
      if (!play.ruleset[foe_].Is(Trait::kNoCorpse)) corpse_ = foe_;
      if (--left_ > 0) Meet(play);
      return;
    }
  }

  void Feed(int nutrition, Play& play) {
    SetNutrition(int64_t{hero().nutrition} + nutrition, Cause::kEating, play);
    Pass(kMealTurns, play);
  }

  // What has been eaten is easier to become, so it takes the last place on offer.
  void EatCorpse(Play& play) {
    const SpeciesId meal = std::exchange(corpse_, SpeciesId::kNone);
    if (task_.CanBecome(meal) && std::ranges::count(offer_, meal) == 0) offer_.back() = meal;
    Apply(Eat{.corpse = meal}, play);
    Feed(play.ruleset[meal].nutrition, play);
  }

  const Doppelganger& task_;
  World world_;
  int left_ = 0;  // Encounters.
  int rations_ = 0;
  int foe_hp_ = 0;
  bool engaged_ = false;
  SpeciesId foe_{};
  SpeciesId corpse_{};
  std::vector<SpeciesId> offer_;
};

std::unique_ptr<Episode> Doppelganger::NewEpisode() {
  return std::make_unique<DoppelgangerEpisode>(*this);
}

}  // namespace

std::unique_ptr<Task> MakeDoppelganger(const World& world, const DoppelgangerOptions& options) {
  return std::make_unique<Doppelganger>(world, options);
}

}  // namespace polyrules::env
