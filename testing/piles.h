#pragma once

#include <span>
#include <string>
#include <vector>

#include "testing/heroes.h"
// Short ways to write the items and monsters of a scenario.

namespace polyrules {

inline std::string Field(const std::string& name, const std::string& text) {
  return absl::StrCat("\"", name, "\": \"", text, "\"");
}

inline std::string Field(const std::string& name, int number) {
  return absl::StrCat("\"", name, "\": ", number);
}

inline std::string Flag(const std::string& name) { return '"' + name + "\": true"; }

inline std::string List(const std::string& name, const std::string& members) {
  return '"' + name + "\": [" + members + "]";
}

inline std::string Stack(const std::string& name, const std::string& more = "") {
  return "{" + And(Field("name", name), more) + "}";
}

inline std::string Heap(int distance, const std::string& stacks) {
  return "{" + And(Field("distance", distance), List("items", stacks)) + "}";
}

inline std::string OnePile(const std::string& stacks, int distance = 1) {
  return List("piles", Heap(distance, stacks));
}

inline std::string Creature(const std::string& species, const std::string& more = "") {
  return R"("monster": {)" + And(Field("species", species), more) + "}";
}

inline std::string Do(const std::string& action, const std::string& fields = "") {
  return "{\"" + action + "\": {" + fields + "}}";
}

inline std::string HitBy(const std::string& source, const std::string& more = "") {
  return Do("polymorph_monster", And(Field("source", source), more));
}

inline constexpr const char* kBeam = R"({"zap_piles": {}})";
inline constexpr const char* kSlay = R"({"hurt_monster": {"amount": 1000}})";

using Names = std::vector<std::string>;

inline Names NamesOf(const Trial& trial, std::span<const Item> items) {
  Names names;
  for (const Item& item : items) names.push_back(trial.Name(item.type));
  return names;
}

inline Names NamesInPile(Trial trial, int distance = 1) {
  return NamesOf(trial, trial.world.PileAt(distance).items);
}

template <typename Kind>
double ChanceOf(const std::string& scene) {
  return ChanceThat(scene, [](const Trial& trial) { return trial.Had<Kind>(); });
}

inline double ChanceOfRefusal(const std::string& scene, Reason reason) {
  return ChanceThat(scene, [&](const Trial& trial) { return trial.WasRefused(reason); });
}

}  // namespace polyrules
