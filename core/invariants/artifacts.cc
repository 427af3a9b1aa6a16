// When artifacts blast, how hard, and what they protect from.

#include <algorithm>
#include <optional>

#include "core/invariants/audit.h"
#include "core/invariants/told_hero.h"

namespace polyrules::invariants {
namespace {

bool IsAnothers(const Artifact& artifact, const Hero& hero) {
  return artifact.self_willed && artifact.minds_role &&
         !IsOneOf(artifact.name, {"Excalibur", "Soulthief"}) && artifact.role != hero.role &&
         artifact.quest_of != hero.role;
}

bool GivesMagicResistance(const Ruleset& ruleset, const Item& item) {
  const Artifact& artifact = ruleset[item.artifact];
  return artifact.powers_in_pack.Has(Power::kMagicResistance) ||
         (!IsOneOf(item.slot, {Slot::kNone, Slot::kOffhand}) &&
          artifact.powers_in_use.Has(Power::kMagicResistance));
}

// Whether the hero has it from something that no change of body takes away.
bool KeepsMagicResistance(const Step& step) {
  const auto keeps = [&](const Item& item) {
    return item.slot == Slot::kNone && GivesMagicResistance(*step.after.ruleset, item);
  };
  return step.before.hero.intrinsics.Has(Power::kMagicResistance) ||
         (std::ranges::any_of(step.before.hero.pack, keeps) &&
          std::ranges::any_of(step.after.hero.pack, keeps));
}

void CheckBlastDamage(const Step& step, const Artifact& artifact, int damage, Audit& audit) {
  const Ruleset& ruleset = *step.before.ruleset;
  const bool harsh = ruleset.hero.has_youpoly;
  const int fewest = harsh ? 6 : 2;
  const int most = KeepsMagicResistance(step) ? fewest : fewest + 2;
  const int lesser_sides = harsh ? 6 : 4;
  const int searing =
      IsOneOf(artifact.material, {Material::kSilver, Material::kIron, Material::kCopper}) ? 11 : 0;
  const int limit = most * (artifact.self_willed ? 10 : lesser_sides) +
                    (ruleset.items.have_own_materials ? 11 : searing);
  audit.Expect(IsWithin(damage, fewest, limit),
               "hero 19: a blast does what its dice can, and less against magic resistance",
               artifact.name);
}

void CheckBlasts(const Step& step, Audit& audit) {
  const Ruleset& ruleset = *step.before.ruleset;
  Hero told = step.before.hero;
  const bool helm_has_a_part = told.Wears(ruleset.known_objects.helm_of_opposite_alignment) ||
                               AnyEvent<AlignmentChanged>(step);
  const Artifact* blasting = nullptr;
  for (const Event& event : step.events) {
    if (const auto* const blast = std::get_if<ArtifactBlasted>(&event.kind)) {
      blasting = &ruleset[blast->artifact];
      const bool own = blasting->role == told.role || blasting->quest_of == told.role;
      const bool content = own && blasting->race == nullptr && blasting->bane == Bane() &&
                           told.alignment_record >= 0 && !helm_has_a_part;
      audit.Expect(!content, "hero 20: a role's own artifact blasts no hero in good standing",
                   blasting->name);
      audit.Expect(ruleset.hero.form.retouching != Retouching::kOnlyCorpses ||
                       std::holds_alternative<Wear>(step.action),
                   "hero 20: in the 3.4 family only what is put on blasts", blasting->name);
    }
    const auto* const change = std::get_if<StatChanged>(&event.kind);
    if (change != nullptr && change->stat == Stat::kHp && change->cause == Cause::kArtifactBlast) {
      audit.Expect(blasting != nullptr, "events: a blast is told before its harm");
      if (blasting != nullptr) CheckBlastDamage(step, *blasting, -change->amount, audit);
    }
    Follow(event.kind, told);
  }
}

void CheckForeignArtifacts(const Step& step, Audit& audit) {
  const Ruleset& ruleset = *step.before.ruleset;
  const bool new_body =
      AnyEvent<FormTaken>(
          step, [](const FormTaken& taken) { return taken.cause == Cause::kPolymorph; }) ||
      AnyEvent<FormEnded>(step);
  if (!new_body || step.after.hero.dead || ruleset.hero.form.retouching == Retouching::kOnlyCorpses)
    return;
  for (const Item& item : step.after.hero.pack) {
    const Artifact& artifact = ruleset[item.artifact];
    const bool is_in_use =
        item.IsEquipped() && (item.slot != Slot::kOffhand || step.after.hero.twoweapon);
    if (!IsAnothers(artifact, step.after.hero) || !(is_in_use || artifact.active_in_pack)) continue;
    audit.Expect(AnyEvent<ArtifactBlasted>(
                     step, [&](const ArtifactBlasted& blast) { return blast.item.id == item.id; }),
                 "hero 20: another role's self-willed artifact in use blasts every new body",
                 artifact.name);
  }
}

void CheckProtection(const Step& step, Audit& audit) {
  const auto* const source = std::get_if<PolymorphSelf>(&step.action);
  if (source == nullptr || source->source != Source::kTrap) return;
  const auto protects = [&](const Item& item) {
    return GivesMagicResistance(*step.before.ruleset, item);
  };
  audit.Expect(
      std::ranges::none_of(step.before.hero.pack, protects) ||
          !(AnyEvent<FormTaken>(step) || AnyEvent<NewSelf>(step) || AnyEvent<SystemShock>(step)),
      "hero 21: no trap gets past an artifact's magic resistance");
}

}  // namespace

void CheckArtifacts(const Step& step, Audit& audit) {
  if (std::ranges::none_of(step.before.hero.pack, &Item::IsArtifact)) {
    return audit.Expect(!AnyEvent<ArtifactBlasted>(step),
                        "hero 20: only an artifact in the pack blasts");
  }
  CheckBlasts(step, audit);
  CheckForeignArtifacts(step, audit);
  CheckProtection(step, audit);
}

}  // namespace polyrules::invariants
