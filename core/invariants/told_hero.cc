#include "core/invariants/told_hero.h"

#include <algorithm>

namespace polyrules::invariants {
namespace {

struct Follower {
  Body& BodyOf(BodyKind which) { return which == BodyKind::kForm ? hero.body() : hero.natural; }

  void operator()(const StatChanged& change) {
    Body& body = BodyOf(change.body);
    auto& values = body.attributes.values;
    auto& peaks = body.peaks.values;
    int unused = 0;
    // In the order of Stat.
    const std::array fields = {&body.hp,
                               &body.max_hp,
                               &values[0],
                               &values[1],
                               &values[2],
                               &values[3],
                               &values[4],
                               &values[5],
                               &peaks[0],
                               &peaks[1],
                               &peaks[2],
                               &peaks[3],
                               &peaks[4],
                               &peaks[5],
                               hero.form ? &hero.form->turns_left : &unused,
                               &hero.level,
                               &hero.energy,
                               &hero.max_energy,
                               &hero.nutrition,
                               &hero.luck,
                               &hero.alignment_record,
                               &hero.hp_from_levels,
                               &hero.energy_from_levels,
                               &hero.hp_before_damage,
                               &hero.sins,
                               &hero.protection,
                               &hero.accuracy_bonus,
                               &hero.damage_bonus,
                               &hero.treasury_turns,
                               &hero.exercise[0],
                               &hero.exercise[1],
                               &hero.exercise[2],
                               &hero.exercise[3],
                               &hero.next_exercise_check,
                               &hero.peak_level};
    *fields.at(Index(change.stat)) = change.value;
  }

  void operator()(const SpeciesEaten& meal) {
    const int times = std::min(hero.TimesEaten(meal.species) + 1, kMostTimesEaten);
    std::erase_if(hero.eaten, [&](const auto& entry) { return entry.first == meal.species; });
    hero.eaten.emplace_back(meal.species, times);
    std::ranges::sort(hero.eaten);
  }

  void operator()(const IntrinsicChanged& change) {
    change.gained ? hero.intrinsics.Add(change.intrinsic)
                  : hero.intrinsics.Remove(change.intrinsic);
  }
  void operator()(const BondsSlipped& slip) {
    if (slip.restraint != Restraint::kNone) hero.restraint = Restraint::kNone;
  }
  void operator()(const LifeSaved& saved) {
    hero.reprieve_used |= saved.saviour == Cause::kReprieve;
  }
  void operator()(const AfflictionChanged& change) {
    hero.afflictions[Index(change.affliction)] = change.turns_left;
  }
  void operator()(const AlignmentChanged& change) {
    if (hero.alignment == Alignment::kNeutral) hero.helm_alignment = change.alignment;
  }
  void operator()(const ArmorBonusChanged& change) {
    std::erase_if(hero.armor_bonuses,
                  [&](const auto& entry) { return entry.first == change.body; });
    if (change.bonus != 0) hero.armor_bonuses.emplace_back(change.body, change.bonus);
    std::ranges::sort(hero.armor_bonuses);
  }
  void operator()(const CircumstanceChanged& change) {
    const std::array fields = {&hero.hiding, &hero.has_eaten, &hero.healing_is_owed,
                               &hero.twoweapon};
    *fields.at(Index(change.circumstance)) = change.holds;
  }
  void operator()(const FormTaken& taken) { hero.form = taken.form; }
  void operator()(const FormEnded&) { hero.form.reset(); }
  void operator()(const GenderChanged& change) { BodyOf(change.body).gender = change.gender; }
  void operator()(const LycanthropyChanged& change) { hero.beast = change.species; }
  void operator()(const DueChangeSet& due) { hero.due_change = due.change; }
  void operator()(const HeroDied&) { hero.dead = true; }
  void operator()(const auto&) {}

  Hero& hero;
};

}  // namespace

void Follow(const Event::Kind& event, Hero& hero) { std::visit(Follower{hero}, event); }

bool AgreeInWhatIsTold(Hero told, const Hero& real) {
  told.pack = real.pack;
  told.powers = real.powers;
  told.lycanthropy_from_bite &= told.IsLycanthropic();
  return told == real;
}

}  // namespace polyrules::invariants
