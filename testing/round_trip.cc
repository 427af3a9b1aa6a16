#include "testing/round_trip.h"

#include <algorithm>
#include <utility>

#include "core/state/contents.h"
#include "server/api/read/scenario.h"
#include "server/api/write/state.h"

namespace polyrules::api {
namespace {

// Without what only reflects how the world is stored.
World Tidied(const World& world) {
  World tidy = world;
  tidy.last_id = {};
  std::ranges::stable_sort(tidy.hero.pack, {}, [](const Item& item) {
    return std::tuple(item.slot == Slot::kNone, item.slot == Slot::kOffhand,
                      item.slot == Slot::kWeapon);
  });
  std::ranges::stable_sort(tidy.monster_items, {}, [](const Item& item) {
    return item.holder * 3 + (item.dropped ? 2 : item.slot == Slot::kNone ? 1 : 0);
  });
  CompactContents(tidy);
  for (Pile& pile : tidy.piles) pile.listed = pile.listed || !pile.items.empty();
  return tidy;
}

const char* FirstDifference(const World& one, const World& other) {
  if (one.hero.pack != other.hero.pack) return "the pack";
  if (one.hero != other.hero) return "the hero";
  if (one.piles != other.piles) return "the piles";
  if (one.monsters != other.monsters) return "the monsters";
  if (one.monster_items != other.monster_items) return "the monsters' items";
  return one != other ? "the setting or a container" : nullptr;
}

}  // namespace

absl::Status CheckRoundTrip(const World& world) {
  google::protobuf::Arena arena;
  auto& written = *v1::Scenario::default_instance().New(&arena);
  WriteWorld(world, written);
  const absl::StatusOr<Scenario> read = ReadScenario(
      written, {.stacks = kMostStacks, .nesting = kMostNesting, .monsters = kMostMonsters});
  if (!read.ok()) {
    return absl::InternalError("an end state is refused: " + read.status().ToString());
  }
  const char* difference = FirstDifference(Tidied(world), Tidied(read->start));
  if (difference == nullptr) return absl::OkStatus();
  return absl::InternalError(absl::StrFormat("an end state loses something of %s", difference));
}

}  // namespace polyrules::api
