#include "core/analysis/advice/form_features.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/rules/hero/two_weapons.h"

namespace polyrules {
namespace {

constexpr std::pair<Trait, Feature> kFeaturesByTrait[] = {
    {Trait::kFlies, Feature::kFlies},
    {Trait::kSwims, Feature::kSwims},
    {Trait::kPhases, Feature::kPhases},
    {Trait::kUnicorn, Feature::kHorn},
    {Trait::kCanRide, Feature::kRides},
    {Trait::kTeleports, Feature::kTeleports},
    {Trait::kTeleportControl, Feature::kTeleportControl},
    {Trait::kRegenerates, Feature::kRegenerates},
    {Trait::kBreathless, Feature::kNeedsNoAir}};

constexpr std::pair<std::string_view, Feature> kFeaturesByPower[] = {
    {"breath", Feature::kBreathes},
    {"spit", Feature::kSpits},
    {"gaze", Feature::kGazes},
    {"explode", Feature::kExplodes},
    {"hide", Feature::kHides},
    {"spin-web", Feature::kSpinsWebs},
    {"summon-kin", Feature::kSummons},
    {"mind-blast", Feature::kMindBlast},
    {"shriek", Feature::kShrieks},
    {"multiply-in-water", Feature::kMultiplies},
    {"shapeshift", Feature::kShapeshifts},
    {"charm", Feature::kCharms}};

}  // namespace

EnumSet<Feature> FeaturesOfSpecies(SpeciesId id, const World& world) {
  const Species& species = (*world.ruleset)[id];
  EnumSet<Feature> features;
  const auto note = [&](Feature feature, bool has) {
    if (has) features.Add(feature);
  };
  for (const auto& [trait, feature] : kFeaturesByTrait) note(feature, species.Is(trait));
  for (const auto& [power, feature] : kFeaturesByPower)
    note(feature, std::ranges::count(species.commands, power, &Command::power) > 0);
  note(Feature::kExplodes, species.Has(AttackMethod::kExplode));
  note(Feature::kHands, !species.IsHandless());
  note(Feature::kWields, !species.Is(Trait::kCannotWield));
  note(Feature::kTwoWeapons,
       !species.Is(Trait::kCannotWield) &&
           IsTwoArmed(*world.ruleset, *world.hero.role, *world.hero.race, id));
  note(Feature::kDigs, species.Is(Trait::kTunnels) && !species.Is(Trait::kNeedsPick));
  note(Feature::kNeedsNoFood, !species.Is(Trait::kGetsHungry));
  note(Feature::kEatsMetal, species.diet.HasAny({Diet::kMetal, Diet::kIron, Diet::kGold}));
  return features;
}

}  // namespace polyrules
