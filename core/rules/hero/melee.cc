#include "core/rules/hero/melee.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/rules/hero/death.h"
#include "core/rules/hero/retouch.h"

namespace polyrules {
namespace {

// What an attack touches its target with.
enum class Limb : uint8_t { kNone, kWeapon, kHand, kFoot, kMouthOrTail, kWholeBody };

constexpr std::pair<std::string_view, Limb> kLimbs[] = {
    {"weapon", Limb::kHand},          {"claw", Limb::kHand},         {"touch", Limb::kHand},
    {"scratch", Limb::kHand},         {"kick", Limb::kFoot},         {"trample", Limb::kFoot},
    {"bite", Limb::kMouthOrTail},     {"sting", Limb::kMouthOrTail}, {"butt", Limb::kMouthOrTail},
    {"tentacle", Limb::kMouthOrTail}, {"lash", Limb::kMouthOrTail},  {"hug", Limb::kWholeBody},
    {"engulf", Limb::kWholeBody}};

// The weapon goes with any weapon attack, and with a first attack by claw or by a lich's touch.
Limb LimbOf(const Species& body, size_t index, bool armed) {
  const std::string_view kind = body.attacks[index].kind;
  const bool grips = kind == "claw" || (kind == "touch" && body.symbol == kLichClass);
  if (armed && (kind == "weapon" || (index == 0 && grips))) return Limb::kWeapon;
  const auto* const found =
      std::ranges::find(kLimbs, kind, &std::pair<std::string_view, Limb>::first);
  return found == std::end(kLimbs) ? Limb::kNone : found->second;
}

Blow BlowOf(Limb limb, SpeciesId target_id, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  const Species& target = ruleset[target_id];
  if (limb == Limb::kWeapon) {
    return WieldsPetrifyingCorpse(world) && !target.powers.Has(Power::kStoningResistance)
               ? Blow::kStonesTarget
               : Blow::kMade;
  }
  const bool is_medusa = target_id == ruleset.known_species.medusa;
  const bool can_hold_back = ruleset.hero.form.armed_hero_avoids_petrifiers &&
                             hero.Worn(Slot::kWeapon) != nullptr &&
                             (limb == Limb::kHand || limb == Limb::kMouthOrTail);
  if (can_hold_back && (target.Is(Trait::kPetrifies) || is_medusa)) return Blow::kSkipped;
  const bool covered = (limb == Limb::kHand && hero.Worn(Slot::kGloves) != nullptr) ||
                       (limb == Limb::kFoot && hero.Worn(Slot::kBoots) != nullptr);
  return target.Is(Trait::kPetrifies) && !covered && !hero.Has(Power::kStoningResistance)
             ? Blow::kStonesHero
             : Blow::kMade;
}

}  // namespace

void Perform(const Attack& action, Play& play) {
  const Hero& hero = play.hero;
  // The natural body fights as a plain human does, with one blow of its weapon or hand.
  const Species& body =
      play.ruleset[hero.form ? hero.form->species : play.ruleset.known_species.human];
  bool any = false;
  for (size_t i = 0; i < body.attacks.size(); ++i) {
    const Limb limb = LimbOf(body, i, hero.Worn(Slot::kWeapon) != nullptr);
    if (limb == Limb::kNone) continue;
    any = true;
    const Blow blow = BlowOf(limb, action.target, play.world);
    play.Tell(AttackMade{body.attacks[i].kind, blow});
    if (blow == Blow::kStonesHero) return TouchPetrifier(play);
    if (blow == Blow::kStonesTarget) return;
  }
  if (!any) play.Refuse(Reason::kWrongForm);
}

}  // namespace polyrules
