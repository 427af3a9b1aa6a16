#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/relevance.h"
#include "core/text/inventory.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/read/by_stack.h"
#include "server/api/read/knowledge.h"
#include "server/api/read/usage.h"

namespace polyrules::api {

inline constexpr int kMostCaveats = 100;
inline constexpr size_t kLongestCaveat = 2000;

// How a request gave a stack, so that a reply can speak of it in the player's terms.
struct Origin {
  const v1::Item* message = nullptr;
  uint32_t line = 0;  // Of pasted text, from 1; or else 0.
  ItemLine said;      // What its text says, if it has any.

  // In the inventory. It may be empty.
  std::string Letter() const {
    return message->letter().empty() && said.letter != 0 ? std::string(1, said.letter)
                                                         : message->letter();
  }
  // A field overrides the text.
  const std::string& Called() const {
    return message->called().empty() ? said.called : message->called();
  }
  const std::string& Named() const {
    return message->named().empty() ? said.named : message->named();
  }
  bool IsUnpaid() const { return message->unpaid() || said.unpaid || said.for_sale; }
  bool IsQuivered() const { return message->quivered() || said.quivered; }
  bool IsLeashed() const { return message->leashed() || said.leashed; }
};

// The fields of the hero and the setting that have defaults worth naming.
enum class Defaulted : uint8_t {
  kRace,
  kRole,
  kGender,
  kAlignment,
  kLevel,
  kHp,
  kMaxHp,
  kFormHp,
  kCon,
  kStr,
  kDex,
  kInt,
  kWis,
  kCha,
  kEnergy,
  kNutrition,
  kLuck,
  kFormTurns,
  kPack,
  kDepth,
};

// What reading a request learns beside the world.
struct Notes {
  // These two are assumptions that a reply names only if they can bear on it.
  struct AboutHero {
    HeroFact fact{};
    std::string sentence;
  };
  struct AboutStack {
    Place place;
    EnumSet<Influence> influences;
    std::string sentence;
  };

  // Adds to `assumptions` the defaults, guesses and omissions that can bear on the situation.
  void Explain(const Situation& situation);

  // Scenarios that are read one after another can share the limits.
  Usage usage;
  const std::function<bool()>* cancelled = nullptr;

  // A sentence for each thing that was taken for granted, once.
  std::vector<std::string> assumptions;
  EnumSet<Defaulted> defaults;
  std::vector<AboutHero> about_hero;
  std::vector<AboutStack> about_stacks;

  // The scenario with its text turned into fields, if it had any.
  std::unique_ptr<v1::Scenario> expanded;
  // Items whose text has been read already.
  absl::flat_hash_map<const v1::Item*, Origin> pasted;
  // If set, it gains every stack's. They point into the scenario's message.
  std::optional<ByStack<Origin>> origins;
  Knowledge knowledge;
  // As a pasted status line shows it, which may be more than the items that are shown give.
  std::optional<int> shown_armor_class;
};

}  // namespace polyrules::api
