#pragma once

#include <string>

#include "core/state/world.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/read/knowledge.h"

// The core's state as the schema's. Nothing is left to a default but zero, so a client can read any
// field as it stands.
namespace polyrules::api {

// A scenario without actions, from which ReadScenario gives the same world back.
void WriteWorld(const World& world, v1::Scenario& out, const Knowledge& knowledge = {});

// Without its contents.
void WriteItem(const Ruleset& ruleset, const Item& item, v1::Item& out);
// Without its items.
void WriteMonster(const Ruleset& ruleset, const Monster& monster, v1::Monster& out);
void WriteForm(const Ruleset& ruleset, const Form& form, v1::Form& out);

// As a scenario takes them; empty for kNone.
inline std::string NameOf(const Ruleset& ruleset, ObjectId id) {
  return std::string(ruleset[id].name);
}
inline const std::string& NameOf(const Ruleset& ruleset, SpeciesId id) {
  return ruleset[id].unique_name;
}

}  // namespace polyrules::api
