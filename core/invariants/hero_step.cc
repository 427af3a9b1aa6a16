#include "core/invariants/armor.h"
#include "core/invariants/audit.h"
#include "core/invariants/fresh_form.h"
#include "core/invariants/inventory.h"
#include "core/invariants/told_hero.h"

namespace polyrules::invariants {
namespace {

class HeroStep {
 public:
  HeroStep(const Step& step, Audit& audit)
      : step_(step),
        audit_(audit),
        ruleset_(*step.before.ruleset),
        before_(step.before.hero),
        after_(step.after.hero),
        source_(std::get_if<PolymorphSelf>(&step.action)),
        told_(before_),
        expiry_(step.before.turn + (before_.form ? before_.form->turns_left : 0)),
        unchanging_(IsUnchangingThroughout()) {}

  void Check() {
    for (const Event& event : step_.events) {
      turn_ = event.turn;
      std::visit([&](const auto& kind) { On(kind); }, event.kind);
      Follow(event.kind, told_);
    }
    Expect(AgreeInWhatIsTold(told_, after_), "events: they tell of every change to the hero");
    CheckConduct();
    if (IsRace("doppelganger")) CheckDoppelganger();
    if (after_.dead) return;
    if (after_.form) {
      Expect(after_.form->turns_left == expiry_ - step_.after.turn,
             "hero 5: the timer falls by 1 a turn");
      Expect(!IsBriefPotion() || after_.form->turns_left <= 24,
             "hero 5: a blessed potion's form has at most 24 turns");
    }
    if (before_.Has(Power::kUnchanging) && (source_ != nullptr || Is<Youpoly>()) && !Wounds()) {
      Hero blocked = before_;
      blocked.pack = after_.pack;  // A trap can still turn iron boots.
      Expect(blocked == after_, "hero 12: no source changes an unchanging hero");
    }
    const auto revived = [](const LifeSaved& saved) {
      return saved.saviour == Cause::kTrollRevival;
    };
    Expect(after_.peak_level - after_.level <= before_.peak_level - before_.level ||
               AnyEvent<LifeSaved>(step_, revived),
           "hero 29: only a troll's revival loses a level that can be restored");
    if (took_form_) CheckShedding();
    // Much else happens in a wait, prayer, meal or dip, and a cure hurts a Lycanthrope in either
    // body.
    if (Is<Wait>() || Is<Pray>() || Is<Eat>() || Is<Dip>() ||
        (Is<CureLycanthropy>() && IsRace("lycanthrope")))
      return;
    if (new_self_ && !saved_from_new_self_) CheckNewSelf();
    if ((took_form_ || ended_form_) && !new_self_ && !saved_ && !swapped_) CheckNaturalBodyIsKept();
  }

 private:
  template <typename Kind>
  bool Is() const {
    return std::holds_alternative<Kind>(step_.action);
  }
  bool IsRace(std::string_view name) const { return before_.race->name == name; }
  bool IsEngineer() const {
    return source_ != nullptr && source_->source == Source::kGeneticEngineer;
  }
  bool Wounds() const {
    const auto fell = [](const StatChanged& change) { return change.cause == Cause::kFall; };
    return IsEngineer() || AnyEvent<StatChanged>(step_, fell) ||
           (source_ != nullptr && source_->source == Source::kThrownPotion);
  }

  bool IsBriefPotion() const {
    return source_ != nullptr && source_->buc == Buc::kBlessed && !before_.form &&
           ruleset_.hero.blessed_potion_gives_control;
  }
  void Expect(bool holds, std::string_view invariant) { audit_.Expect(holds, invariant); }

  bool IsUnchangingThroughout() const {
    const auto wears_amulet = [&](const Hero& hero) {
      const Item* amulet = hero.Worn(Slot::kAmulet);
      return amulet != nullptr && ruleset_[amulet->type].name == "amulet of unchanging";
    };
    return step_.before.polyinit != SpeciesId::kNone ||
           (wears_amulet(before_) && wears_amulet(after_)) ||
           (before_.intrinsics.Has(Power::kUnchanging) && !AnyEvent<IntrinsicChanged>(step_));
  }

  void On(const auto&) {}

  void On(const PromptAnswered& answer) {
    fifth_answer_ = answer.attempt == 5 ? answer.species : SpeciesId::kNone;
  }

  void On(const LifeSaved& saved) {
    saved_ = true;
    saved_from_new_self_ = saved_from_new_self_ || saved.death == Cause::kNewSelf;
  }

  void On(const NewSelf&) {
    new_self_ = true;
    Expect(!unchanging_, "hero 12: an unchanging hero doesn't become a new self");
  }

  void On(const FormTaken& taken) {
    const auto is_seducer = [&](SpeciesId id) {
      return IsOneOf(ruleset_[id].name, {"succubus", "incubus"});
    };
    if (IsOneOf(taken.cause, {Cause::kAmuletOfChange, Cause::kNewSelf})) {
      swapped_ = true;
      Expect(is_seducer(told_.form_species()) && is_seducer(taken.form.species) &&
                 taken.form.hp == told_.body().hp && taken.form.turns_left == expiry_ - turn_,
             "hero 5: a change of sex only swaps succubus and incubus, with the same hit points "
             "and timer");
      return;
    }
    took_form_ = true;
    expiry_ = turn_ + taken.form.turns_left;
    CheckFreshForm(step_.before, told_, fifth_answer_, taken, audit_);
    Expect(!unchanging_ || IsOneOf(taken.cause, {Cause::kStoning, Cause::kSliming}),
           "hero 12: an unchanging hero takes a form only by stoning or sliming");
  }

  void On(const FormEnded& ended) {
    ended_form_ = true;
    Expect(ended.cause != Cause::kTimeout || turn_ == expiry_,
           "hero 5: a form times out exactly when its timer ends");
    Expect(!unchanging_ ||
               IsOneOf(ended.cause, {Cause::kPrayer, Cause::kCounterattack, Cause::kReverting}) ||
               saved_,
           "hero 12: an unchanging hero changes back only by prayer, exploding, reverting armour "
           "or death");
  }

  void On(const StatChanged& change) {
    if (change.stat == Stat::kFormTurns && change.cause != Cause::kTime) {
      CheckNewTimer(change.value);
    }
    if (change.stat == Stat::kHp && change.body == BodyKind::kNatural) {
      using enum Cause;
      natural_harm_ =
          natural_harm_ ||
          IsOneOf(change.cause, {kRetouching, kArtifactBlast, kGenocide, kHunger, kTouchOfDeath}) ||
          (change.cause == kExplosion && (Is<BreakWand>() || Is<Strike>())) || Wounds() ||
          (change.cause == kSystemShock && ended_form_ && Is<BreakWand>()) ||
          (ruleset_.hero.death.changing_back_hurts &&
           IsOneOf(change.cause, {kPenalty, kExhaustion}));
    }
    if (change.stat != Stat::kLevel) return;
    const int gain = change.value - told_.level;
    Expect(change.cause == Cause::kNewSelf
               ? IsWithin(gain, -2, 2) && !IsRace("doppelganger")
               : change.cause == Cause::kTrollRevival && gain == -1 && IsRace("troll"),
           "hero 1: only a new self changes the level, by at most 2, or a troll's revival by 1");
  }

  void On(const LoadChanged& load) {
    const CapacityRules& rules = ruleset_.hero.capacity;
    const int most = IsRace("giant")                     ? 2 * rules.most
                     : IsRace("ogre") || IsRace("troll") ? 3 * rules.most / 2
                                                         : rules.most;
    const bool has_ring = after_.Wears(ruleset_.known_objects.ring_of_carrying);
    Expect(load.capacity >= rules.least && (load.capacity <= most || has_ring),
           "hero 16: carrying capacity is within its bounds");
  }

  void CheckNewTimer(int turns) {
    const Species& form = ruleset_[told_.form_species()];
    const bool renewed = turn_ == expiry_ && (IsWithin(turns, 1, 100 * form.level + 1) ||
                                              (form.Is(Trait::kWere) && IsWithin(turns, 200, 399)));
    Expect(IsBriefPotion() ? IsWithin(turns, 10, 24) : renewed,
           "hero 5: the timer is renewed only at 0, and within its bounds");
    Expect(IsBriefPotion() || form.Is(Trait::kWere) || before_.Has(Power::kUnchanging) ||
               after_.Has(Power::kUnchanging) || AnyEvent<IntrinsicChanged>(step_) ||
               AnyEvent<ItemTransformed>(step_),
           "hero 5: only unchanging and were forms renew the timer");
    expiry_ = turn_ + turns;
  }

  void CheckConduct() {
    const bool ate_mimic = AnyEvent<SpeciesEaten>(
        step_, [&](const SpeciesEaten& meal) { return ruleset_[meal.species].symbol == 'm'; });
    const bool must_break =
        !step_.before.polyselfless || (took_form_ && step_.before.polyinit == SpeciesId::kNone);
    Expect(must_break ? !step_.after.polyselfless : step_.after.polyselfless || ate_mimic,
           "hero 14: taking a form breaks the conduct for good, and only eating a mimic also does");
  }

  void CheckNewSelf() {
    const bool restoned =
        ruleset_.hero.death.touch_starts_stoning > 0 && after_.Worn(Slot::kWeapon) != nullptr;
    Expect(!after_.form && !after_.IsSick() && (!after_.Has(Affliction::kStoning) || restoned),
           "hero 15: a new self has no form, stoning or sickness");
    Expect(IsRace("incantifier") ? after_.nutrition == before_.nutrition
                                 : IsWithin(after_.nutrition, 500, 999),
           "hero 15: a new self has 500 to 999 nutrition");
    Expect(ruleset_.hero.new_self_scales_maxima ||
               std::min(after_.natural.max_hp, after_.max_energy) >= after_.level,
           "hero 15: a new self's maxima are at least the level");
    Expect(!IsRace("doppelganger") || ((after_.natural.hp >= 10 || IsEngineer() || saved_) &&
                                       after_.energy >= after_.level),
           "hero 15: a new Doppelganger has at least 10 hit points, and energy for its level");
  }

  void CheckNaturalBodyIsKept() {
    const Body& was = before_.natural;
    const Body& is = after_.natural;
    Expect(after_.level == before_.level && after_.max_energy == before_.max_energy &&
               after_.alignment == before_.alignment && is.gender == was.gender &&
               is.attributes == was.attributes && is.peaks == was.peaks,
           "hero 13: a form leaves the level and the natural gender and attributes alone");
    Expect(Is<Youpoly>() || Is<LayEgg>()
               ? after_.energy <= before_.energy && after_.nutrition <= before_.nutrition
               : after_.energy == before_.energy && after_.nutrition == before_.nutrition,
           "hero 13: a form costs no energy or nutrition, except by youpoly");
    Expect(after_.alignment_record == before_.alignment_record || Is<Genocide>() || IsEngineer() ||
               Is<Strike>() || Is<BreakWand>() || AnyEvent<AlignmentChanged>(step_) ||
               AnyEvent<MonsterDied>(step_) || before_.role->name == "undead slayer",
           "hero 13: a form leaves the alignment record alone");
    Expect(
        ruleset_.hero.death.changing_back_hurts ? is.max_hp <= was.max_hp : is.max_hp == was.max_hp,
        "hero 13: a form leaves the natural maximum alone, but for the penalty");
    Expect(natural_harm_ ? is.hp <= was.hp : is.hp == was.hp,
           "hero 13: a form leaves the natural hit points alone");
  }

  void CheckShedding() {
    const Hero& hero = step_.after.hero;
    if (!hero.form || step_.after.polyinit != SpeciesId::kNone) return;
    for (const Item& item : hero.pack) {
      Expect(item.merged || !HeroSheds(ruleset_, ruleset_[hero.form->species], item),
             "hero 11: a fresh form has shed all that doesn't fit, a cloak too");
    }
  }

  void CheckDoppelganger() {
    for (const Item& item : before_.pack) {
      if (!IsOneOf(item.slot, {Slot::kSuit, Slot::kCloak}) || item.IsCursed() || !took_form_) {
        continue;
      }
      // A broken wand goes on to hit what was dropped.
      const auto is_shed = [&](const ItemMoved& move) {
        return move.item.id == item.id && move.fate == Fate::kDropped;
      };
      Expect(Inventory(step_.after).Find(item.id).item != nullptr ||
                 (Is<BreakWand>() && AnyEvent<ItemMoved>(step_, is_shed)),
             "hero 18: a Doppelganger bursts no suit or cloak that isn't cursed");
    }
    if ((source_ == nullptr && !Is<Youpoly>()) || Wounds()) return;
    Expect(!AnyEvent<HeroDied>(step_,
                               [](const HeroDied& death) {
                                 return !IsOneOf(death.cause, {Cause::kGenocide, Cause::kStoning,
                                                               Cause::kStarvation, Cause::kHunger});
                               }),
           "hero 18: no polymorph kills a Doppelganger");
  }

  const Step& step_;
  Audit& audit_;
  const Ruleset& ruleset_;
  const Hero& before_;
  const Hero& after_;
  const PolymorphSelf* const source_;
  Hero told_;       // As the events so far have left it.
  int64_t expiry_;  // The turn in which the form's timer reaches 0.
  const bool unchanging_;
  int64_t turn_ = 0;
  SpeciesId fifth_answer_{};
  bool took_form_ = false;
  bool ended_form_ = false;
  bool swapped_ = false;
  bool new_self_ = false;
  bool saved_ = false;
  bool saved_from_new_self_ = false;
  bool natural_harm_ = false;  // By something other than the change itself.
};

}  // namespace

void CheckHero(const Step& step, Audit& audit) { HeroStep(step, audit).Check(); }

}  // namespace polyrules::invariants
