#include "core/invariants/armor.h"
#include "core/invariants/audit.h"
#include "core/invariants/inventory.h"

namespace polyrules::invariants {
namespace {

bool IsMagicResistant(const World& world, MonsterIndex index) {
  const Ruleset& ruleset = *world.ruleset;
  const auto resists = [&](ObjectId type) {
    return IsOneOf(ruleset[type].name, {"cloak of magic resistance", "gray dragon scales",
                                        "gray dragon scale mail", "amulet of magic resistance"});
  };
  return ruleset[world.monsters[index].species].Is(Trait::kMagicResistant) ||
         std::ranges::any_of(world.monster_items, [&](const Item& item) {
           const Artifact& artifact = ruleset[item.artifact];
           return item.holder == index && !item.dropped &&
                  ((item.GivesPowers() && (resists(item.type) || resists(item.scales))) ||
                   artifact.powers_in_pack.Has(Power::kMagicResistance) ||
                   (item.slot == Slot::kWeapon &&
                    artifact.powers_in_use.Has(Power::kMagicResistance)));
         });
}

// Whether one ring kept shapes from changing all through the action.
bool IsWardedThroughout(const Step& step) {
  const Ruleset& ruleset = *step.before.ruleset;
  const auto wards = [&](const Item& item) {
    return item.slot == Slot::kRing &&
           ruleset[item.type].name == "ring of protection from shape changers";
  };
  return std::ranges::any_of(step.before.hero.pack, [&](const Item& ring) {
    return wards(ring) && std::ranges::any_of(step.after.hero.pack, [&](const Item& item) {
             return item.id == ring.id && wards(item);
           });
  });
}

// What one action did to one monster.
class MonsterStep {
 public:
  MonsterStep(const Step& step, MonsterIndex index, Audit& audit)
      : step_(step),
        audit_(audit),
        ruleset_(*step.before.ruleset),
        index_(index),
        before_(step.before.monsters[index]),
        after_(step.after.monsters[index]),
        told_(before_) {
    if (const auto* zap = std::get_if<ZapPiles>(&step.action)) source_ = zap->source;
    if (const auto* direct = std::get_if<PolymorphMonster>(&step.action)) {
      source_ = direct->source;
      self_use_ = direct->self_use;
    }
  }

  void Check() {
    Replay(step_, *this);
    Expect(after_.species == told_.species && after_.level == told_.level &&
               after_.max_hp == told_.max_hp,
           "events: they tell of every change to a monster's form");
    const auto* spell = std::get_if<StoneToFlesh>(&step_.action);
    Expect(before_.IsAlive() || !after_.IsAlive() ||
               (before_.condition == Condition::kStatue && spell != nullptr &&
                spell->monster == index_),
           "monster 2: the dead stay dead, except through stone to flesh");
    Expect(after_.tameness == before_.tameness || (after_.tameness < before_.tameness && revived_),
           "monster 5: tameness is never gained, and lost only in a revival or by life saving");
    if (source_ && before_.IsAlive()) CheckSource();
    CheckTimer();
    CheckArmor();
  }

  void On(const MonsterTransformed& change) {
    if (change.monster != index_) return;
    const Monster& body = change.body;
    const Species& form = ruleset_[body.species];
    const bool is_switch = ruleset_[told_.species].other_variant == body.species &&
                           IsOneOf(change.cause, {Cause::kLycanthropy, Cause::kProtection});
    const bool is_return =
        body.species == told_.true_species || body.species == told_.original_species;
    const bool is_impersonation =
        ruleset_[told_.true_species].name == "doppelganger" && form.Is(Trait::kPlayerMonster);
    audit_.Expect(is_switch ? body.level == told_.level
                            : (is_return && form.level > 49) ||
                                  IsWithin(body.level, 0, std::min(49, 3 * form.level / 2)),
                  "monster 1: a change gives a level of at most 3/2 of the base, and 49",
                  form.name);
    audit_.Expect(!step_.after.genocided.Has(body.species),
                  "monster 3: no change yields a genocided species", form.name);
    audit_.Expect((!form.Is(Trait::kPlaceholder) && !form.Is(Trait::kNoPolymorph)) || is_switch ||
                      is_return || is_impersonation || self_use_,
                  "monster 3: no change yields a forbidden form", form.name);
    if (std::holds_alternative<Wait>(step_.action) && IsWardedThroughout(step_)) {
      const bool turns_human = is_switch && form.Is(Trait::kHumanVariant);
      const bool freed_shifter =
          told_.IsShifter() && !ruleset_.hero.equipment.last_ring_frees_shifters;
      Expect(turns_human || freed_shifter ||
                 (told_.turns_left > 0 && body.species == told_.original_species),
             "monster 11: with protection from shape changers, waiting changes no form");
    }
    changed_ = true;
    warded_ = warded_ || change.cause == Cause::kProtection;
    told_ = body;
  }

  void On(const MonsterRevived& revival) {
    if (revival.monster != index_) return;
    revived_ = revived_ || IsOneOf(revival.cause, {Cause::kLifeSaving, Cause::kStoneToFlesh});
    told_ = revival.body;
    Expect(!step_.after.genocided.Has(told_.species),
           "monster 3: nothing genocided comes back to life");
  }

  void On(const MonsterAltered& altered) {
    if (altered.monster != index_) return;
    if (altered.cause == Cause::kTime && altered.body.turns_left > told_.turns_left) {
      Expect(IsWithin(altered.body.turns_left, 1000, 1999),
             "monster 9: a fresh timer has 1000 to 1999 turns");
    }
    if (altered.cause == Cause::kDraining) {
      Expect(altered.body.level == told_.level - 1 &&
                 IsWithin(told_.max_hp - altered.body.max_hp, 2, 12),
             "monster 16: draining takes one level, and 2 to 12 of the maximum");
      told_ = altered.body;
    }
    told_.true_species = altered.body.true_species;
    told_.original_species = altered.body.original_species;
    told_.turns_left = altered.body.turns_left;
  }

 private:
  void Expect(bool holds, std::string_view invariant) {
    audit_.Expect(holds, invariant, ruleset_[before_.species].name);
  }

  void CheckSource() {
    using enum Source;
    const bool resistible =
        !self_use_ && IsOneOf(*source_, {kWand, kSpell, kPotion, kTrap, kTrapInPath});
    Expect(!changed_ || !resistible || !IsMagicResistant(step_.before, index_),
           "monster 6: no wand, spell, potion or trap changes a magic resistant monster");
    if (ruleset_.monsters.changes_are_temporary) return;
    Expect(after_.species != before_.species || revived_ ||
               (after_.level == before_.level && after_.max_hp == before_.max_hp),
           "monster 7: a source that leaves the form leaves the level and maximum too");
    Expect(after_.IsAlive() || !IsOneOf(*source_, {kTrap, kTrapInPath, kCorpse}),
           "monster 10: a trap or corpse never kills");
  }

  void CheckTimer() {
    if (!ruleset_.monsters.changes_are_temporary || !after_.IsAlive()) return;
    const int64_t longest =
        1999 + (std::holds_alternative<StoneToFlesh>(step_.action) ? step_.after.turn : 0);
    Expect(after_.turns_left <= std::max<int64_t>(longest, before_.turns_left),
           "monster 9: a timer has at most 1999 turns");
    const auto is_stranded = [](const Monster& monster) {
      return monster.species != monster.original_species && monster.turns_left == 0;
    };
    // A revived shifter's true species need not be its original one.
    Expect(!is_stranded(after_) || is_stranded(before_) || revived_ || warded_ ||
               source_ == Source::kDigestion,
           "monster 9: a monster out of its original species has a timer");
  }

  void CheckArmor() {
    for (const Item& item : step_.after.monster_items) {
      if (item.holder != index_ || !item.IsEquipped() || !changed_) continue;
      const auto put_on = [&](const ItemMoved& move) {
        return move.item.id == item.id && move.fate == Fate::kWorn;
      };
      // A monster can put on some things that its form would shed.
      if (IsOneOf(item.slot, {Slot::kCloak, Slot::kShirt, Slot::kSuit}) &&
          AnyEvent<ItemMoved>(step_, put_on))
        continue;
      audit_.Expect(!MonsterSheds(ruleset_, ruleset_[after_.species], item),
                    "monster 8: after a change it wears nothing that the form can't",
                    ruleset_[item.type].name);
    }
  }

  const Step& step_;
  Audit& audit_;
  const Ruleset& ruleset_;
  const MonsterIndex index_;
  const Monster& before_;
  const Monster& after_;
  Monster told_;  // As the events so far have left it.
  std::optional<Source> source_;
  bool self_use_ = false;
  bool changed_ = false;
  bool revived_ = false;
  bool warded_ = false;
};

void CheckBelongings(const Step& step, Audit& audit) {
  if (step.before.monster_items == step.after.monster_items) return;
  const Ruleset& ruleset = *step.before.ruleset;
  const Inventory after(step.after);
  for (const Item& old : step.before.monster_items) {
    const std::string_view name = ruleset[old.type].name;
    if (const Item* item = after.Find(old.id).item; item != nullptr) {
      audit.Expect(item->dropped || !old.dropped, "monster 8: what is dropped stays so", name);
      audit.Expect(
          !item->IsEquipped() || old.IsEquipped() || AnyEvent<MonsterRevived>(step) ||
              (AnyEvent<MonsterTransformed>(step) && ruleset.monsters.dressing.follows_changes),
          "monster 12: it dresses only after a change or a revival", name);
      continue;
    }
    // Hazy things can become something else first, and hazy contents can blow up their bag.
    const Slot slot = ruleset[old.type].slot;
    const bool destructible = IsOneOf(slot, {Slot::kSuit, Slot::kCloak, Slot::kShirt}) ||
                              (old.IsHazy() && slot != Slot::kNone) ||
                              (slot == Slot::kAmulet && name == "amulet of life saving") ||
                              (name == "bag of holding" && ruleset.items.changes_are_temporary);
    const auto names_it = [&](const auto& event) { return event.item.id == old.id; };
    // A broken wand's blast can kill it, and its things are then a pile like any other.
    const bool was_piled = std::holds_alternative<BreakWand>(step.action) &&
                           AnyEvent<ItemMoved>(step, names_it) && AnyEvent<PileHit>(step);
    audit.Expect(destructible || was_piled || AnyEvent<ItemConsumed>(step, names_it),
                 "monster 8: only suits, cloaks, shirts and amulets of life saving are destroyed",
                 name);
  }
}

}  // namespace

void CheckMonsters(const World& world, Audit& audit) {
  const Ruleset& ruleset = *world.ruleset;
  for (const Monster& monster : world.monsters) {
    const Species& form = ruleset[monster.species];
    audit.Expect(monster.IsAlive() ? IsWithin(monster.hp, 1, monster.max_hp) : monster.hp == 0,
                 "monster 1: a living monster has from 1 hit point to its maximum", form.name);
    audit.Expect(monster.sex != Gender::kNeuter &&
                     !form.Is(monster.sex == Gender::kMale ? Trait::kFemale : Trait::kMale),
                 "monster 4: the gender agrees with the form", form.name);
    audit.Expect(monster.turns_left == 0 ||
                     (monster.turns_left > 0 && ruleset.monsters.changes_are_temporary),
                 "monster 9: there are timers only where changes are temporary", form.name);
    audit.Expect(!monster.IsAlive() || !monster.IsShifter() ||
                     !world.hero.Has(Power::kProtectionFromShapeChangers) ||
                     !ruleset.hero.equipment.last_ring_frees_shifters,
                 "monster 11: with protection from shape changers, no monster is a shifter",
                 form.name);
  }
  for (const Item& item : world.monster_items) {
    const auto shares_slot = [&](const Item& other) {
      return other.holder == item.holder && other.slot == item.slot;
    };
    audit.Expect(
        item.slot == Slot::kNone || std::ranges::count_if(world.monster_items, shares_slot) == 1,
        "monster 12: it has one thing in each slot", ruleset[item.type].name);
    audit.Expect(!item.merged, "monster 8: nothing merges with a monster", ruleset[item.type].name);
  }
}

void CheckMonsters(const Step& step, Audit& audit) {
  const size_t monsters = std::min(step.before.monsters.size(), step.after.monsters.size());
  for (MonsterIndex i = 0; i < monsters; ++i) MonsterStep(step, i, audit).Check();
  CheckBelongings(step, audit);
  const auto exploded = [](const StatChanged& change) { return change.cause == Cause::kExplosion; };
  const auto died_beside = [&](const MonsterDied& death) {
    return step.after.monsters[death.monster].distance <= 1 ||
           std::holds_alternative<Strike>(step.action);
  };
  audit.Expect(std::holds_alternative<HurtHero>(step.action) ||
                   std::holds_alternative<BreakWand>(step.action) ||
                   !AnyEvent<StatChanged>(step, exploded) ||
                   AnyEvent<MonsterDied>(step, died_beside),
               "monster 13: only a death beside the hero explodes on it");
}

}  // namespace polyrules::invariants
