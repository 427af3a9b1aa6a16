#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "polyrules/v1/scenario.pb.h"
#include "server/api/read/reader.h"

namespace polyrules::api {

// What the stacks of one look can be.
struct Belief {
  std::vector<ObjectId> types;
  std::vector<int> weights;
  std::vector<std::string> assumptions;  // Of the steps that narrowed it.
  bool is_labelled = false;              // Its one type is what its label says.
  bool is_ever_made = true;
};

// Narrows and weighs unidentified types by all else that a scenario says.
class Beliefs {
 public:
  // Reads the scenario's identified types and discoveries into the reader's knowledge.
  Beliefs(const v1::Scenario& message, const Path& at, Reader& reader);

  // The scenario has an item of this type by name, so the player has identified it.
  void NoteNamed(ObjectId type) { named_.insert(type); }

  // `types` are those that the stacks' own facts allow.
  Belief About(std::span<const UnresolvedItem* const> stacks, std::vector<ObjectId> types,
               const Path& at);

 private:
  void ReadDiscovery(const v1::Discovery& message, const Path& at);
  int Frequency(ObjectId type) const;
  // For each type, how well it explains what shops have asked for the stacks.
  std::map<ObjectId, int> FitsOfPrices(std::span<const UnresolvedItem* const> stacks,
                                       Belief& belief) const;
  void BelieveLabel(const UnresolvedItem& stack, Belief& belief);

  const v1::Scenario& message_;
  Reader& reader_;
  const Ruleset& ruleset_;
  absl::flat_hash_set<ObjectId> identified_;
  absl::flat_hash_set<ObjectId> named_;
  std::map<std::pair<ObjectClass, std::string>, ObjectId> type_of_look_;
  std::map<ObjectId, std::string> label_of_type_;
};

}  // namespace polyrules::api
