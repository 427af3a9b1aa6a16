#include <string>
#include <vector>

#include "core/analysis/tally.h"
#include "server/api/read/request.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

// The rows that a request names, each once, or else all of them.
template <typename Id>
std::vector<Id> Rows(const Ruleset& ruleset, const NameIndex<Id>& index, size_t table_size,
                     const google::protobuf::RepeatedPtrField<std::string>& names, Checker& check) {
  std::vector<Id> rows;
  std::vector<bool> seen(table_size);
  for (size_t i = 1; names.empty() && i < table_size; ++i) rows.push_back(static_cast<Id>(i));
  for (int i = 0; i < names.size() && check.ok(); ++i) {
    const Id id = check.Named(ruleset, index, names[i], Path()("names", i));
    if (!seen[Index(id)]) rows.push_back(id);
    seen[Index(id)] = true;
  }
  return rows;
}

void Describe(const Ruleset& ruleset, ObjectId id, v1::ObjectInfo& out) {
  const ObjectType& type = ruleset[id];
  out.set_name(std::string(type.name));
  out.set_object_class(std::string(kObjectClassNames[Index(type.object_class)]));
  out.set_appearance(std::string(type.appearance));
  out.set_frequency(type.frequency);
  out.set_magical(type.Is(Tag::kMagical));
  out.set_stackable(type.Is(Tag::kStackable));
  out.set_charged(type.Is(Tag::kCharged));
  out.set_enchantable(type.Is(Tag::kEnchantable));
  out.set_material(ToSchema(type.material));
  out.set_weight(type.weight);
  out.set_price(type.price);
  out.set_treasure(std::string(kTreasureNames[Index(type.treasure)]));
  if (type.slot != Slot::kNone) out.set_slot(ToSchema(type.slot));
  for (const Artifact& artifact : ruleset.artifacts) {
    if (artifact.base == id) out.add_artifacts(std::string(artifact.name));
  }
}

void Describe(const Species& species, v1::SpeciesInfo& out) {
  out.set_name(species.unique_name);
  out.set_symbol(std::string(1, species.symbol));
  out.set_level(species.level);
  out.set_difficulty(species.difficulty);
  out.set_speed(species.speed);
  out.set_armor_class(species.armor_class);
  out.set_magic_resistance(species.magic_resistance);
  out.set_frequency(species.frequency);
  out.set_weight(species.weight);
  out.set_size(std::string(kSizeNames[Index(species.size)]));
  for (const std::string_view name : species.resistance_names) {
    out.add_resistances(std::string(name));
  }
  for (const NaturalAttack& attack : species.attacks) out.add_attacks(PrintAttack(attack));
  for (const std::string_view name : species.trait_names) out.add_traits(std::string(name));
}

}  // namespace

absl::StatusOr<v1::ListRulesetsResponse> ListRulesets(const v1::ListRulesetsRequest& request,
                                                      const Call& call) {
  if (const Checker check = CheckRequest(request, call.limits); !check.ok()) return check.status();
  v1::ListRulesetsResponse response;
  for (const std::string_view name : RulesetNames()) {
    const Ruleset& ruleset = *FindRuleset(name);
    v1::RulesetInfo& info = *response.add_rulesets();
    info.set_name(std::string(name));
    info.set_game_version(std::string(ruleset.version));
    for (const Role& role : ruleset.roles) info.add_roles(std::string(role.name));
    for (const Race& race : ruleset.races) info.add_races(std::string(race.name));
  }
  return response;
}

absl::StatusOr<v1::ListTalliesResponse> ListTallies(const v1::ListTalliesRequest& request,
                                                    const Call& call) {
  if (const Checker check = CheckRequest(request, call.limits); !check.ok()) return check.status();
  v1::ListTalliesResponse response;
  for (const Tally& tally : AllTallies()) {
    v1::TallyInfo& info = *response.add_tallies();
    info.set_name(tally.name);
    info.set_description(tally.description);
    info.set_per_stack(tally.per_stack());
    info.set_batch(tally.batch_can_count());
  }
  return response;
}

absl::StatusOr<v1::ListObjectsResponse> ListObjects(const v1::ListObjectsRequest& request,
                                                    const Call& call) {
  Checker check = CheckRequest(request, call.limits);
  const Ruleset& ruleset = check.Game(request.ruleset(), Path()("ruleset"));
  const auto wanted = check.Class(request.object_class(), Path()("object_class"));
  const auto rows =
      Rows(ruleset, ruleset.object_names, ruleset.objects.size(), request.names(), check);
  if (!check.ok()) return check.status();

  v1::ListObjectsResponse response;
  for (const ObjectId id : rows) {
    if (!wanted || ruleset[id].Is(*wanted)) Describe(ruleset, id, *response.add_objects());
  }
  return response;
}

absl::StatusOr<v1::ListSpeciesResponse> ListSpecies(const v1::ListSpeciesRequest& request,
                                                    const Call& call) {
  Checker check = CheckRequest(request, call.limits);
  const Ruleset& ruleset = check.Game(request.ruleset(), Path()("ruleset"));
  const auto rows =
      Rows(ruleset, ruleset.species_names, ruleset.species.size(), request.names(), check);
  if (!check.ok()) return check.status();

  v1::ListSpeciesResponse response;
  for (const SpeciesId id : rows) Describe(ruleset[id], *response.add_species());
  return response;
}

}  // namespace polyrules::api
