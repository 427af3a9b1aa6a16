#pragma once

// The figures by which the Doppelganger's agent compares bodies and foes.

#include <mutex>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/state/world.h"

namespace polyrules::env {

struct FighterRating {
  SpeciesId species{};
  int level = 0;
  double damage = 0;  // The mean, in a turn.
  int armor_class = 0;
};

// A rating is an enumeration, which costs as much as many steps, so they are remembered. What it
// gives never depends on what it was asked before. Threads may share it.
class FighterRatings {
 public:
  // All that a body's rating reads of the hero.
  struct Build {
    static Build Of(const World& world);

    auto Tie() const {
      return std::tie(body, role, depth, level, luck, attributes.values, protection, accuracy_bonus,
                      damage_bonus, weight, is_fast, twoweapon, gear);
    }
    bool operator==(const Build&) const = default;
    template <typename Hash>
    friend Hash AbslHashValue(Hash hash, const Build& build) {
      return Hash::combine(std::move(hash), build.Tie());
    }

    SpeciesId body{};  // kNone is the natural one.
    const Role* role = nullptr;
    int depth = 0;
    int level = 0;
    int luck = 0;
    Attributes attributes;
    int protection = 0;
    int accuracy_bonus = 0;
    int damage_bonus = 0;
    int weight = 0;  // Of all but the gear.
    bool is_fast = false;
    bool twoweapon = false;
    std::vector<Item> gear;
  };

  // The world has nothing in it but a hero in the natural body, who has nothing.
  explicit FighterRatings(World blank) : blank_(std::move(blank)) {}

  // Against the typical foe of the `forms` adviser, with the gear that the body would keep.
  FighterRating OfBody(Build build, SpeciesId body) const;
  // Against the hero as it is.
  FighterRating OfFoe(const Monster& foe, const World& world) const;

 private:
  // Species, level, the hero's armour class and dexterity, and bits for its other defences.
  using Matchup = std::tuple<SpeciesId, int, int, int, uint32_t>;

  World WorldOf(const Build& build) const;
  template <typename Key, typename Rate>
  FighterRating Remembered(absl::flat_hash_map<Key, FighterRating>& known, const Key& key,
                           size_t most, Rate rate) const;

  World blank_;
  mutable std::mutex mutex_;
  mutable absl::flat_hash_map<Build, FighterRating> bodies_;
  mutable absl::flat_hash_map<Matchup, FighterRating> foes_;
};

}  // namespace polyrules::env
