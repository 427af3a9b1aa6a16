#include "server/api/read/scenario.h"

#include <algorithm>

#include "core/error_details.h"
#include "server/api/read/actions.h"
#include "server/api/read/defaults.h"
#include "server/api/read/hero.h"
#include "server/api/read/item.h"
#include "server/api/read/monster.h"
#include "server/api/read/paste.h"
#include "server/api/read/unknowns.h"
#include "server/api/read/usage.h"

namespace polyrules::api {
namespace {

constexpr int kDefaultDepth = 10;

SpeciesSet ReadSpeciesSet(const google::protobuf::RepeatedPtrField<std::string>& names,
                          const Path& at, const char* field, Reader& reader) {
  SpeciesSet set;
  for (int i = 0; i < names.size(); ++i) set.Add(reader.SpeciesNamed(names[i], at(field, i)));
  return set;
}

void ReadShuffledMaterial(const v1::ShuffledMaterial& message, const Path& at, Reader& reader) {
  reader.NoUnknownFields(message, at);
  const ObjectId id = reader.ObjectNamed(message.name(), at("name"));
  const ObjectType& type = reader.ruleset()[id];
  const Materials& possible = reader.ruleset().shuffled_materials[Index(type.object_class)];
  reader.Require(possible != Materials() && !type.shuffle_group.empty(), at("name"),
                 "the material of \"%s\" isn't shuffled", type.name);
  const auto material = reader.RequiredEnum<Material>(message.material(), at("material"));
  reader.Require(possible.Has(material), at("material"), "no %s of %s is made of %s",
                 kObjectClassNames[Index(type.object_class)], reader.ruleset().name,
                 kMaterialNames[Index(material)]);
  auto& shuffled = reader.world.shuffled_materials;
  reader.Require(std::ranges::count(shuffled, id, &std::pair<ObjectId, Material>::first) == 0,
                 at("name"), "is given twice");
  shuffled.emplace_back(id, material);
}

void ReadPolyinit(const v1::Scenario& message, const Path& at, Reader& reader) {
  World& world = reader.world;
  if (IsBlank(message.polyinit())) return;
  reader.OnlyIfGameHas(true, reader.ruleset().hero.has_polyinit, at, "such option");
  world.polyinit = reader.SpeciesNamed(message.polyinit(), at);
  const Species& species = reader.ruleset()[world.polyinit];
  reader.Require(!species.Is(Trait::kUnique) && !species.Is(Trait::kPlayerMonster), at,
                 "\"%s\" is unique or a player monster", species.name);
  reader.Require(
      !world.genocided.Has(world.polyinit) || message.hero().has_form() || message.hero().dead(),
      at, "\"%s\" is genocided", species.unique_name);
}

void ReadSetting(const v1::Scenario& message, const Path& at, Reader& reader) {
  World& world = reader.world;
  world.depth = message.has_depth() ? reader.Within(message.depth(), 1, kDeepestLevel, at("depth"))
                                    : kDefaultDepth;
  if (message.has_turn()) world.turn = reader.Within(message.turn(), 1, kLargestStat, at("turn"));
  world.night = message.night();
  world.full_moon = message.full_moon();
  if (message.has_polymorph_trap())
    world.trap = message.polymorph_trap() ? TrapState::kSet : TrapState::kUsedUp;
  world.genocided = ReadSpeciesSet(message.genocided(), at, "genocided", reader);
  world.extinct = ReadSpeciesSet(message.extinct(), at, "extinct", reader);
  ReadPolyinit(message, at("polyinit"), reader);
  for (int i = 0; i < message.shuffled_materials_size() && reader.ok(); ++i) {
    ReadShuffledMaterial(message.shuffled_materials(i), at("shuffled_materials", i), reader);
  }

  const v1::Conducts& conducts = message.conducts();
  reader.NoUnknownFields(conducts, at("conducts"));
  world.polypileless = !conducts.has_polypileless() || conducts.polypileless();
  world.polyselfless = conducts.has_polyselfless()
                           ? conducts.polyselfless()
                           : !message.hero().has_form() || world.polyinit != SpeciesId::kNone;
}

void ReadCaveats(const v1::Scenario& message, const Path& at, Reader& reader) {
  reader.Limit(message.caveats_size(), at("caveats"), "caveats", kMostCaveats);
  for (int i = 0; i < message.caveats_size() && reader.ok(); ++i) {
    reader.Limit(message.caveats(i).size(), at("caveats", i), "bytes in a caveat", kLongestCaveat);
    reader.notes.assumptions.push_back(Printable(message.caveats(i)));
  }
}

// Returns the distances at which they stand.
absl::flat_hash_set<int> ReadMonsters(const v1::Scenario& message, const Path& at, Reader& reader) {
  absl::flat_hash_set<int> occupied;
  const auto read = [&](const v1::Monster& monster, const Path& monster_at) {
    ReadMonster(monster, monster_at, reader);
    const int distance = reader.world.monsters.back().distance;
    reader.Require(distance == 0 || occupied.insert(distance).second, monster_at("distance"),
                   "another monster is at distance %d", distance);
  };
  if (message.has_monster()) read(message.monster(), at("monster"));
  for (int i = 0; i < message.further_monsters_size() && reader.ok(); ++i) {
    read(message.further_monsters(i), at("further_monsters", i));
  }
  return occupied;
}

void ReadPiles(const v1::Scenario& message, const Path& at,
               const absl::flat_hash_set<int>& occupied, Reader& reader) {
  std::vector<Pile>& piles = reader.world.piles;
  absl::flat_hash_set<int> listed;
  for (int i = 0; i < message.piles_size() && reader.ok(); ++i) {
    const v1::Pile& given = message.piles(i);
    const Path pile_at = at("piles", i);
    reader.NoUnknownFields(given, pile_at);
    Pile pile{.listed = true};
    pile.distance = reader.Within(given.has_distance() ? given.distance() : i + 1, 0, kFarthest,
                                  pile_at("distance"));
    reader.Require(listed.insert(pile.distance).second, pile_at("distance"),
                   "another pile is at distance %d", pile.distance);
    pile.items.reserve(given.items_size());
    ReadItems(given.items(), pile_at, "items", Location::kFloor, reader, pile.items);
    piles.push_back(std::move(pile));
  }
  if (!listed.contains(0)) piles.emplace_back();
  for (const int distance : occupied) {
    if (!listed.contains(distance)) piles.push_back({.distance = distance});
  }
  std::ranges::sort(piles, {}, &Pile::distance);
}

}  // namespace

absl::StatusOr<Scenario> ReadScenario(const v1::Scenario& message, const Limits& limits,
                                      const Path& at, Notes& notes) {
  if (!message.text().empty()) {
    absl::Status expanded = ExpandText(message, at("text"), limits, notes);
    if (!expanded.ok()) return expanded;
    absl::StatusOr<Scenario> read = ReadScenario(*notes.expanded, limits, at, notes);
    if (!read.ok()) return WithDetails(read.status(), {.field = at("text").Spell()});
    return read;
  }
  Scenario scenario;
  Reader reader(scenario.start, limits, notes);
  Measure(message, at, limits, notes.usage, reader);
  reader.NoUnknownFields(message, at);
  reader.world.ruleset = &reader.Game(message.ruleset(), at("ruleset"));
  reader.world.last_id = static_cast<ItemId>(HighestId(message));
  ReadSetting(message, at, reader);
  ReadCaveats(message, at, reader);
  if (!reader.ok()) return reader.status();

  const std::span<const Item> carried = ReadHero(message.hero(), at("hero"), reader);
  ReadPiles(message, at, ReadMonsters(message, at, reader), reader);
  if (reader.ok()) scenario.unknowns = ReadUnknowns(message, at, reader);
  scenario.actions = ReadActions(message.actions(), at, carried, reader);
  if (!reader.ok()) return reader.status();
  notes.defaults |= DefaultsOf(message);
  return scenario;
}

}  // namespace polyrules::api
