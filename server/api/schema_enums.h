#pragma once

#include "core/analysis/simulate.h"
#include "core/state/events.h"
#include "polyrules/v1/analysis.pb.h"
#include "polyrules/v1/events.pb.h"

// The core's enums have the schema's order, without its unspecified value.
namespace polyrules::api {

// Compiles only while both enums are equally long. write_event_test.cc compares their names.
template <auto kLast, auto kSchemaLast, int kShift = 1>
constexpr auto Shifted(decltype(kLast) value) {
  static_assert(Index(kLast) + kShift == kSchemaLast);
  return static_cast<decltype(kSchemaLast)>(Index(value) + kShift);
}

constexpr auto ToSchema(Affliction v) {
  return Shifted<Affliction::kSeeingInvisible, v1::Affliction_MAX>(v);
}
constexpr auto ToSchema(Alignment v) { return Shifted<Alignment::kChaotic, v1::Alignment_MAX>(v); }
constexpr auto ToSchema(Blow v) { return Shifted<Blow::kMissed, v1::Blow_MAX>(v); }
// A stack's blessing is never unknown to the core.
constexpr auto ToSchema(Buc v) { return Shifted<Buc::kCursed, v1::BUC_CURSED>(v); }
constexpr auto ToSchema(Cause v) { return Shifted<Cause::kTouchOfDeath, v1::Cause_MAX>(v); }
constexpr auto ToSchema(Circumstance v) {
  return Shifted<Circumstance::kTwoweapon, v1::Circumstance_MAX>(v);
}
constexpr auto ToSchema(Condition v) { return Shifted<Condition::kMeat, v1::Condition_MAX>(v); }
constexpr auto ToSchema(Conduct v) { return Shifted<Conduct::kPolyselfless, v1::Conduct_MAX>(v); }
constexpr auto ToSchema(Degradation v) {
  return Shifted<Degradation::kCrumbledToRocks, v1::Degradation_MAX>(v);
}
constexpr auto ToSchema(Direction v) { return Shifted<Direction::kUp, v1::Direction_MAX>(v); }
constexpr auto ToSchema(Doom v) { return Shifted<Doom::kBisection, v1::Doom_MAX>(v); }
constexpr auto ToSchema(Encumbrance v) {
  return Shifted<Encumbrance::kOverloaded, v1::Encumbrance_MAX>(v);
}
constexpr auto ToSchema(Engine v) { return Shifted<Engine::kBatch, v1::Engine_MAX>(v); }
constexpr auto ToSchema(Fate v) { return Shifted<Fate::kDestroyed, v1::Fate_MAX>(v); }
constexpr auto ToSchema(Gender v) { return Shifted<Gender::kNeuter, v1::Gender_MAX>(v); }
constexpr auto ToSchema(Harm v) { return Shifted<Harm::kOther, v1::Harm_MAX>(v); }
constexpr auto ToSchema(Material v) { return Shifted<Material::kMineral, v1::Material_MAX>(v); }
constexpr auto ToSchema(Potion v) { return Shifted<Potion::kRestoreAbility, v1::Potion_MAX>(v); }
constexpr auto ToSchema(Power v) { return Shifted<Power::kSpeed, v1::Intrinsic_MAX>(v); }
constexpr auto ToSchema(PromptWording v) {
  return Shifted<PromptWording::kAttempt, v1::PromptWording_MAX>(v);
}
constexpr auto ToSchema(Reason v) { return Shifted<Reason::kWorn, v1::Reason_MAX>(v); }
constexpr auto ToSchema(Slot v) { return Shifted<Slot::kSaddle, v1::Slot_MAX>(v); }
constexpr auto ToSchema(Source v) { return Shifted<Source::kTrapInPath, v1::Source_MAX>(v); }
constexpr auto ToSchema(Stat v) { return Shifted<Stat::kPeakLevel, v1::Stat_MAX>(v); }
constexpr auto ToSchema(Verdict v) { return Shifted<Verdict::kAttemptFailed, v1::Verdict_MAX>(v); }
constexpr auto ToSchema(BodyKind v) { return Shifted<BodyKind::kForm, v1::Body_MAX>(v); }

// In these, kNone stands for the unspecified value.
constexpr auto ToSchema(DueChange v) {
  return Shifted<DueChange::kWereChange, v1::DueChange_MAX, 0>(v);
}
constexpr auto ToSchema(Hand v) { return Shifted<Hand::kLeft, v1::Hand_MAX, 0>(v); }
constexpr auto ToSchema(Restraint v) {
  return Shifted<Restraint::kBearTrap, v1::Restraint_MAX, 0>(v);
}

}  // namespace polyrules::api
