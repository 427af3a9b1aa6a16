#include "core/rules/apply.h"

#include <variant>

#include "core/rules/genocide.h"
#include "core/rules/hero/abilities.h"
#include "core/rules/hero/alignment.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/doom.h"
#include "core/rules/hero/dropping.h"
#include "core/rules/hero/eating.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/horn.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/lycanthropy.h"
#include "core/rules/hero/prayer.h"
#include "core/rules/hero/sources.h"
#include "core/rules/hero/two_weapons.h"
#include "core/rules/hero/wand_breaking.h"
#include "core/rules/hero/wearing.h"
#include "core/rules/hero/youpoly.h"
#include "core/rules/item/beam.h"
#include "core/rules/item/dip.h"
#include "core/rules/melee/contact.h"
#include "core/rules/melee/strike.h"
#include "core/rules/monster/death.h"
#include "core/rules/monster/sources.h"
#include "core/rules/monster/statue.h"
#include "core/rules/monster/steed.h"
#include "core/rules/order.h"
#include "core/rules/turns.h"

namespace polyrules {
namespace {

void Dispatch(const Action& action, Play& play) {
  std::visit(
      [&](const auto& kind) {
        if constexpr (requires { kind.replies; }) play.replies = &kind.replies;
        Perform(kind, play);
      },
      action);
  play.replies = nullptr;
  play.answers_given = 0;
  Settle(play);
}

}  // namespace

void Begin(Play& play) {
  Hero& hero = play.hero;
  if (hero.dead) return;
  if (hero.Is(Nature::kLunatic) && !hero.IsLycanthropic()) {
    hero.beast = play.dice.Pick<SpeciesId>(play.ruleset.lotteries.beasts.tickets());
    play.Tell(LycanthropyChanged{hero.beast});
  }
  if (AwaitsHelmAlignment(play.world)) DrawHelmAlignment(play);
  if (play.world.polyinit == SpeciesId::kNone || hero.form) return;
  StartInForm(play.world.polyinit, play);
  EndTwoWeaponsIfUnable(play);
}

void Settle(Play& play) {
  if (!play.hero.dead) {
    EndTwoWeaponsIfUnable(play);
    LetGoIfUnable(play);
  }
  KeepInOrder(play.world);
}

void Apply(const Action& action, Play& play) {
  if (play.hero.dead) return;
  if (play.log == nullptr) [[likely]] {
    return Dispatch(action, play);
  }
  const auto load = [&] { return std::pair(CarryingCapacity(play.world), PackWeight(play.world)); };
  const auto before = load();
  Dispatch(action, play);
  if (const auto after = load(); after != before && !play.hero.dead) {
    play.Tell(LoadChanged{after.first, after.second, EncumbranceOf(after.second, after.first)});
  }
}

void PlayOut(std::span<const Action> actions, Play& play) {
  constexpr uint32_t kActionsBetweenChecks = 8;
  Begin(play);
  for (play.action = 0; play.action < actions.size() && !play.abandoned; ++play.action) {
    if (play.action % kActionsBetweenChecks == kActionsBetweenChecks - 1 && play.ShouldStop()) {
      return;
    }
    Apply(actions[play.action], play);
  }
  if (play.log != nullptr && play.log->overflowed) play.abandoned = true;
}

}  // namespace polyrules
