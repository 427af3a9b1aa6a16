#include "core/rules/hero/prompt.h"

#include <algorithm>

#include "core/rules/hero/special_cases.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

constexpr int kTries = 5;

Answer NextAnswer(Play& play) {
  if (play.replies == nullptr || play.replies->answers.empty()) {
    return {play.ruleset.hero.prompt.is_versatile ? Answer::Kind::kRandom : Answer::Kind::kNothing};
  }
  const std::vector<Answer>& answers = play.replies->answers;
  return answers[std::min(play.answers_given++, answers.size() - 1)];
}

bool LeadsToLycanthropy(SpeciesId id, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  if (!hero.IsLycanthropic() || !ruleset.hero.prompt.is_versatile) return false;
  return ruleset[id].beast == hero.beast || ruleset[id].other_variant == hero.beast ||
         (hero.form && id == ruleset.known_species.human);
}

bool IsAccepted(SpeciesId id, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const PromptRules& rules = ruleset.hero.prompt;
  const Role& role = *world.hero.role;
  if (!ruleset[id].Is(Trait::kNoPolymorph)) return true;
  if (IsKin(world, id)) return !(rules.refuses_unique_kin && ruleset[id].Is(Trait::kUnique));
  return rules.is_versatile &&
         (id == ruleset.known_species.human || id == role.species || id == role.female_species);
}

bool IsRefused(SpeciesId id, const World& world) {
  return id != SpeciesId::kNone && !LeadsToLycanthropy(id, world) && !IsAccepted(id, world);
}

SpeciesId DrawOnceFromClass(char symbol, Play& play) {
  const bool choosy = play.ruleset.hero.prompt.class_draws_are_choosy;
  if (const SpeciesId dragon = DragonOfArmor(play.world);
      choosy && symbol == kDragonClass && dragon != SpeciesId::kNone) {
    return dragon;
  }
  const bool leaves_out_gehennom =
      choosy && (symbol == kLichClass || play.dice.Happens(Chance(8, 9)));
  const auto is_member = [&](SpeciesId id) {
    const Species& species = play.ruleset[id];
    return species.symbol == symbol && !play.world.genocided.Has(id) &&
           !(leaves_out_gehennom && species.Is(Trait::kGehennomOnly));
  };
  return play.dice.PickWhere<SpeciesId>(play.ruleset.lotteries.by_class_name.tickets(), is_member)
      .value_or(SpeciesId::kNone);
}

// Draws until a species isn't refused, or a refusal uses a try.
SpeciesId DrawFromClass(char symbol, Play& play) {
  constexpr int kAsGoodAsEndless = 100;
  const auto draw = [&] {
    const SpeciesId id = DrawOnceFromClass(symbol, play);
    return Draw<SpeciesId>{id, !IsRefused(id, play.world) || play.dice.Happens(OneIn(3))};
  };
  return play.dice.FirstAccepted(kAsGoodAsEndless, draw).value;
}

SpeciesId SpeciesMeant(const Answer& answer, Play& play) {
  if (answer.kind == Answer::Kind::kClass) return DrawFromClass(answer.symbol, play);
  if (!play.ruleset.hero.prompt.replaces_placeholders || IsKin(play.world, answer.species)) {
    return answer.species;
  }
  for (const StandIns& stand_ins : play.ruleset.stand_ins) {
    if (answer.species == stand_ins.placeholder) {
      return play.dice.Happens(Chance(2, 3)) ? stand_ins.usual : stand_ins.rarer;
    }
  }
  return answer.species;
}

// A Doppelganger without control only attempts the species.
bool AttemptFails(SpeciesId id, Play& play) {
  const Hero& hero = play.hero;
  return WordingOfPrompt(hero) == PromptWording::kAttempt && hero.TimesEaten(id) == 0 &&
         play.dice.Happens(Chance(play.ruleset[id].level - hero.level, 5));
}

}  // namespace

PromptWording WordingOfPrompt(const Hero& hero) {
  return hero.Is(Nature::kDoppelganger) && !hero.Has(Power::kControl) ? PromptWording::kAttempt
                                                                      : PromptWording::kBecome;
}

PromptResult Prompt(Play& play) {
  using End = PromptResult::End;
  SpeciesId species = SpeciesId::kNone;
  Answer answer;
  bool asks = true;
  for (int attempt = 1; attempt <= kTries; ++attempt) {
    const auto tell = [&](Verdict verdict) {
      play.Tell(PromptAnswered{attempt, verdict, species, WordingOfPrompt(play.hero)});
    };
    if (asks) answer = NextAnswer(play);
    species = SpeciesMeant(answer, play);
    if (answer.kind == Answer::Kind::kRandom || answer.kind == Answer::Kind::kCancel) {
      tell(Verdict::kGaveUp);
      return {answer.kind == Answer::Kind::kCancel ? End::kCancelled : End::kGaveUp};
    }
    if (species == SpeciesId::kNone || IsRefused(species, play.world)) {
      tell(species == SpeciesId::kNone ? Verdict::kNamesNothing : Verdict::kRefused);
      // A class whose member was refused is drawn from again, without a new prompt.
      asks = species == SpeciesId::kNone || answer.kind != Answer::Kind::kClass;
    } else if (AttemptFails(species, play)) {
      tell(Verdict::kAttemptFailed);
      return {End::kSettled};
    } else {
      tell(Verdict::kAccepted);
      return {LeadsToLycanthropy(species, play.world) ? End::kLycanthropy : End::kSettled, species};
    }
  }
  return {End::kGaveUp, species};
}

}  // namespace polyrules
