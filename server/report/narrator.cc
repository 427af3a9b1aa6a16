#include "server/report/narrator.h"

#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/catalog/names.h"
#include "core/catalog/ruleset.h"
#include "server/api/json/names.h"
#include "server/report/describe.h"
#include "server/report/figures.h"
#include "server/report/phrases.h"

namespace polyrules::report {
namespace {

using absl::StrCat;
using api::ShortName;

// Polymorph is the usual cause, and goes without saying.
std::string Because(v1::Cause cause) {
  switch (cause) {
    case v1::CAUSE_UNSPECIFIED:
    case v1::CAUSE_REQUEST:
    case v1::CAUSE_POLYMORPH: return "";
    case v1::CAUSE_FORM: return ", with the change of form";
    case v1::CAUSE_MONSTER: return ", from a monster's attack";
    case v1::CAUSE_EQUIPMENT: return ", with the change of equipment";
    case v1::CAUSE_ARTIFACT_BLAST: return ", from an artifact's blast";
    case v1::CAUSE_AMULET_OF_YENDOR: return ", through the Amulet of Yendor";
    case v1::CAUSE_RETOUCHING: return ", at the touch of a bane or a hated material";
    case v1::CAUSE_EXPLOSION: return ", in an explosion";
    case v1::CAUSE_TIME: return ", with time";
    case v1::CAUSE_MELEE: return ", in melee";
    case v1::CAUSE_FALL: return ", in the fall";
    case v1::CAUSE_TOUCH_OF_DEATH: return ", from the touch of death";
    case v1::CAUSE_YOUPOLY: return ", through #youpoly";
    default: return ", through " + ShortName(cause);
  }
}

std::string Owner(v1::Body body) { return body == v1::BODY_FORM ? "the form's " : "the hero's "; }

std::string Change(int32_t amount, const std::string& value) {
  return StrCat(amount < 0 ? " fell by " : " rose by ", std::abs(int64_t{amount}), " to ", value);
}

std::string Say(const v1::BeamFired& e) {
  return StrCat("the ", ShortName(e.source()), "'s beam went ",
                e.direction() > v1::DIRECTION_LINE ? ShortName(e.direction())
                                                   : StrCat("out with a range of ", e.range()));
}

std::string Say(const v1::PileHit& e) {
  return e.distance() == 0 ? "it hit the pile underfoot"
                           : StrCat("it hit the pile at distance ", e.distance());
}

std::string Say(const v1::ItemResisted& e) {
  return Describe(e.item()) + (e.immune() ? " could not be changed" : " resisted");
}

std::string Say(const v1::ItemShuddered& e) {
  return StrCat(Describe(e.item()), " shuddered and ",
                e.units_lost() == e.item().quantity() ? "vanished"
                                                      : "lost " + CountOf(e.units_lost(), "unit"));
}

std::string Say(const v1::GolemSeeded& e) {
  return StrCat("the lost ", ShortName(e.material()), " of ", Describe(e.item()),
                " began to gather into a monster");
}

std::string Say(const v1::ItemTransformed& e) {
  return StrCat(Describe(e.item()), " became ", Describe(e.result()), Because(e.cause()));
}

// A step within the change that was just told.
std::string OnTheWay(const v1::ItemRef& item, const std::string& step) {
  return StrCat("on the way it was ", Counted(item.quantity(), item.name()), ", which ", step);
}

std::string Say(const v1::ItemFused& e) { return OnTheWay(e.item(), "fused into one"); }

std::string Say(const v1::ItemDegraded& e) { return OnTheWay(e.item(), Phrase(e.degradation())); }

std::string Say(const v1::ItemConsumed& e) { return "it consumed " + Describe(e.item()); }

std::string Say(const v1::ItemSpilled& e) {
  return Describe(e.item()) + (e.vanished()
                                   ? " vanished with the bag"
                                   : StrCat(" spilled on to the pile at distance ", e.distance()));
}

std::string Say(const v1::BouldersRose& e) {
  return StrCat("the boulders at distance ", e.distance(), " moved to the top of their pile");
}

std::string Say(const v1::PotionUsedUp& e) {
  return StrCat("the potion of ", ShortName(e.potion()), " was used up");
}

std::string Say(const v1::ItemAltered& e) {
  if (e.cause() == v1::CAUSE_PRAYER) return "the god lifted the curse on " + Describe(e.result());
  return StrCat("item #", e.result().id(), " is now ", Describe(e.result()), Because(e.cause()));
}

std::string Say(const v1::ItemMoved& e, const std::string& owner) {
  const std::string item = Describe(e.item());
  switch (e.fate()) {
    case v1::FATE_WORN: return StrCat(owner, " put on ", item);
    case v1::FATE_CARRIED: return StrCat(item, " went into the pack of ", owner);
    case v1::FATE_MERGED: return StrCat(item, " merged with the body of ", owner);
    default:
      return StrCat(owner, " ", e.cause() == v1::CAUSE_EATING ? "used up" : ShortName(e.fate()),
                    " ", item);
  }
}

std::string Say(const v1::ConductBroken& e) {
  return StrCat("the hero broke the ", ShortName(e.conduct()), " conduct");
}

std::string Say(const v1::PromptAnswered& e) {
  return StrCat("answer ", e.attempt(),
                e.wording() == v1::PROMPT_WORDING_ATTEMPT ? " at the prompt for an attempt"
                                                          : " at the prompt",
                Aside(e.species()), " ", Phrase(e.verdict()));
}

std::string Say(const v1::FormTaken& e) {
  return StrCat("the hero turned into ", Describe(e.form()), Because(e.cause()));
}

std::string Say(const v1::FormEnded& e) {
  return StrCat("the hero stopped being ", AMonster(e.species()), Because(e.cause()));
}

std::string Say(const v1::StatChanged& e) {
  if (e.stat() == v1::STAT_FORM_TURNS) {
    return StrCat("the form has ", CountOf(e.value(), "turn"), " left",
                  e.cause() == v1::CAUSE_TIME ? "" : Because(e.cause()));
  }
  // Strength above 18 is shown as the game shows it.
  constexpr int kPercentile = 18;
  constexpr int kBeyondPercentile = 118;
  std::string value = StrCat(e.value());
  if ((e.stat() == v1::STAT_STR || e.stat() == v1::STAT_PEAK_STR) && e.value() > kPercentile) {
    value = e.value() < kBeyondPercentile    ? absl::StrFormat("18/%02d", e.value() - kPercentile)
            : e.value() == kBeyondPercentile ? "18/**"
                                             : StrCat(e.value() - kBeyondPercentile + kPercentile);
  }
  return StrCat(Owner(e.body()), Phrase(e.stat()), Change(e.amount(), value), Because(e.cause()));
}

std::string Say(const v1::GenderChanged& e) {
  return StrCat(Owner(e.body()), "gender became ", ShortName(e.gender()), Because(e.cause()));
}

std::string Say(const v1::AfflictionChanged& e) {
  return StrCat("the hero's affliction (", ShortName(e.affliction()), ") ",
                e.turns_left() == 0 ? (e.cause() == v1::CAUSE_TIME ? "ran its course" : "ended")
                                    : "has " + CountOf(e.turns_left(), "turn") + " to run",
                Because(e.cause()));
}

std::string Say(const v1::IntrinsicChanged& e) {
  return StrCat("the hero ", e.gained() ? "gained " : "lost ", ShortName(e.intrinsic()),
                Because(e.cause()));
}

std::string Say(const v1::LycanthropyChanged& e) {
  return e.species().empty() ? "the hero was cured of lycanthropy"
                             : "the hero's beast is now the " + e.species();
}

std::string Say(const v1::DueChangeSet& e) {
  return e.change() == v1::DUE_CHANGE_UNSPECIFIED ? "no change is being held back any more"
                                                  : "a " + ShortName(e.change()) + " was held back";
}

std::string Say(const v1::Exercised& e) {
  return StrCat("the hero ", e.abused() ? "abused " : "exercised ", Phrase(e.attribute()));
}

std::string Say(const v1::CircumstanceChanged& e) {
  switch (e.circumstance()) {
    case v1::CIRCUMSTANCE_HIDING:
      return e.holds() ? "the hero hid under the pile" : "the hero stopped hiding";
    case v1::CIRCUMSTANCE_TWOWEAPON: return "the hero stopped fighting with two weapons";
    case v1::CIRCUMSTANCE_HAS_EATEN:
      return "the hero has now eaten, so the gods will count the food in the pack";
    default:
      return e.holds() ? "the Amulet held back a point of healing"
                       : "the Amulet let a point of healing through";
  }
}

std::string Say(const v1::BondsSlipped& e) {
  std::string bonds = e.ball_and_chain() ? "the ball and chain" : "";
  if (e.restraint() != v1::RESTRAINT_UNSPECIFIED) {
    absl::StrAppend(&bonds, bonds.empty() ? "the " : " and the ", ShortName(e.restraint()));
  }
  return "the hero got free of " + bonds;
}

std::string Say(const v1::LoadChanged& e) {
  return StrCat("the hero is ", ShortName(e.encumbrance()), ", with a load of ", e.weight(),
                " and a capacity of ", e.capacity());
}

std::string Say(const v1::LifeSaved& e) {
  return StrCat("the hero escaped death by ", ShortName(e.death()), Because(e.saviour()));
}

std::string Say(const v1::AttackMade& e) {
  return StrCat("the hero's ", e.kind(), " attack ", Phrase(e.blow()));
}

// Empty if the monster wasn't simply taken hold of, or left.
std::string DeedOfHero(const v1::MonsterAltered& e) {
  switch (e.cause()) {
    case v1::CAUSE_HOLDING:
      return e.body().held() ? "the hero took hold of " : "the hero let go of ";
    case v1::CAUSE_DISMOUNTING: return "the hero got off ";
    case v1::CAUSE_FALL: return "the hero fell off ";
    default: return "";
  }
}

std::string Say(const v1::MonsterDied& e, const std::string& monster) {
  std::string clause = e.by_hero() ? "the hero killed " + monster : monster + " died";
  clause += Because(e.cause());
  if (e.remains() > v1::CONDITION_DEAD) clause += ", leaving a " + ShortName(e.remains());
  return clause;
}

// As the game spells it, since a scenario has it as it was typed.
std::string SpeciesName(const v1::Scenario& start, const v1::Monster& monster) {
  if (const Ruleset* ruleset = FindRuleset(start.ruleset())) {
    if (const auto id = ruleset->species_names.Find(monster.species()))
      return std::string((*ruleset)[*id].name);
  }
  return Fold(monster.species());
}

}  // namespace

Narrator::Narrator(const v1::Scenario& start) {
  uint32_t index = 0;
  if (start.has_monster()) species_[index++] = SpeciesName(start, start.monster());
  for (const v1::Monster& monster : start.further_monsters()) {
    species_[index++] = SpeciesName(start, monster);
  }
}

std::string Narrator::Monster(uint32_t index) const {
  const auto known = species_.find(index);
  if (known == species_.end()) return StrCat("monster ", index);
  return StrCat(TheMonster(known->second),
                Aside(species_.size() > 1 ? StrCat("monster ", index) : ""));
}

template <typename Event>
std::string Narrator::Whom(const Event& event) const {
  return event.has_monster() ? Monster(event.monster()) : "the hero";
}

template <typename Event>
std::string Narrator::NewBody(const Event& event) {
  species_[event.monster()] = event.body().species();
  return Describe(event.body());
}

std::string Narrator::Clause(const v1::Event& event) {
  using Kind = v1::Event;
  const auto changed = [this](const auto& e, const char* verb) {
    const std::string before = Monster(e.monster());
    return StrCat(before, verb, NewBody(e), Because(e.cause()));
  };
  switch (event.kind_case()) {
    case Kind::kRefused: {
      const v1::Refused& e = event.refused();
      return StrCat("nothing happened", e.has_monster() ? " to " + Whom(e) : "", ": ",
                    Phrase(e.reason()));
    }
    case Kind::kBeamFired: return Say(event.beam_fired());
    case Kind::kPileHit: return Say(event.pile_hit());
    case Kind::kItemResisted: return Say(event.item_resisted());
    case Kind::kItemShuddered: return Say(event.item_shuddered());
    case Kind::kGolemSeeded: return Say(event.golem_seeded());
    case Kind::kItemTransformed: return Say(event.item_transformed());
    case Kind::kItemFused: return Say(event.item_fused());
    case Kind::kItemDegraded: return Say(event.item_degraded());
    case Kind::kGolemRose: return NewBody(event.golem_rose()) + " rose from the pile";
    case Kind::kItemConsumed: return Say(event.item_consumed());
    case Kind::kItemSpilled: return Say(event.item_spilled());
    case Kind::kBouldersRose: return Say(event.boulders_rose());
    case Kind::kPotionUsedUp: return Say(event.potion_used_up());
    case Kind::kItemAltered: return Say(event.item_altered());
    case Kind::kItemMoved: {
      const v1::ItemMoved& e = event.item_moved();
      if (e.cause() == v1::CAUSE_PRAYER && e.fate() == v1::FATE_DESTROYED) return Say(e, "the god");
      return Say(e, Whom(e)) + Because(e.cause());
    }
    case Kind::kItemCreated: {
      const v1::ItemCreated& e = event.item_created();
      return StrCat(Whom(e), " left ", Describe(e.item()), Because(e.cause()));
    }
    case Kind::kConductBroken: return Say(event.conduct_broken());
    case Kind::kSourceActed: {
      const v1::SourceActed& e = event.source_acted();
      return StrCat("polymorph (", ShortName(e.source()), ") reached ", Whom(e));
    }
    case Kind::kSystemShock: return Whom(event.system_shock()) + " suffered system shock";
    case Kind::kPromptAnswered: return Say(event.prompt_answered());
    case Kind::kFormTaken: return Say(event.form_taken());
    case Kind::kFormEnded: return Say(event.form_ended());
    case Kind::kNewSelf: return "the hero became a new self";
    case Kind::kStatChanged: return Say(event.stat_changed());
    case Kind::kGenderChanged: return Say(event.gender_changed());
    case Kind::kAfflictionChanged: return Say(event.affliction_changed());
    case Kind::kIntrinsicChanged: return Say(event.intrinsic_changed());
    case Kind::kLycanthropyChanged: return Say(event.lycanthropy_changed());
    case Kind::kDueChangeSet: return Say(event.due_change_set());
    case Kind::kExercised: return Say(event.exercised());
    case Kind::kBondsSlipped: return Say(event.bonds_slipped());
    case Kind::kLoadChanged: return Say(event.load_changed());
    case Kind::kHeroDied: return "the hero died" + Because(event.hero_died().cause());
    case Kind::kLifeSaved: return Say(event.life_saved());
    case Kind::kSpeciesEaten: return "the hero ate " + AMonster(event.species_eaten().species());
    case Kind::kSpeciesGenocided:
      return "every " + event.species_genocided().species() + " was wiped out";
    case Kind::kAttackMade: return Say(event.attack_made());
    case Kind::kTurnsPassed: return CountOf(event.turns_passed().turns(), "turn") + " passed";
    case Kind::kMonsterTransformed: return changed(event.monster_transformed(), " turned into ");
    case Kind::kMonsterHitPointsChanged: {
      const v1::MonsterHitPointsChanged& e = event.monster_hit_points_changed();
      return StrCat("the HP of ", Monster(e.monster()), Change(e.amount(), StrCat(e.hp())),
                    Because(e.cause()));
    }
    case Kind::kMonsterDied:
      return Say(event.monster_died(), Monster(event.monster_died().monster()));
    case Kind::kMonsterRevived: return changed(event.monster_revived(), " came back as ");
    case Kind::kMonsterAltered: {
      const v1::MonsterAltered& e = event.monster_altered();
      const std::string deed = DeedOfHero(e);
      return deed.empty() ? changed(e, " is now ") : deed + Monster(e.monster());
    }
    case Kind::kTrapUsedUp: return "the trap was used up";
    case Kind::kArtifactBlasted: return event.artifact_blasted().artifact() + " blasted the hero";
    case Kind::kAlignmentChanged:
      return "the hero is now " + ShortName(event.alignment_changed().alignment());
    case Kind::kArmorBonusChanged:
      return StrCat("artifacts now take ", event.armor_bonus_changed().total().bonus(),
                    " off this body's armour class");
    case Kind::kCircumstanceChanged: return Say(event.circumstance_changed());
    case Kind::KIND_NOT_SET: break;
  }
  return "something happened that only a later polyrules can tell";
}

std::string Narrator::Tell(const v1::Event& event) {
  std::string sentence = Clause(event) + ".";
  sentence[0] = absl::ascii_toupper(sentence[0]);
  return sentence;
}

}  // namespace polyrules::report
