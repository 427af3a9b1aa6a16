#include "server/api/rpc/snapshot.h"

#include <zlib.h>

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "core/error_details.h"
#include "server/api/read/reader.h"
#include "server/api/read/scenario.h"
#include "server/api/read/wire.h"
#include "server/api/write/state.h"

namespace polyrules::api {
namespace {

using Ids = google::protobuf::RepeatedField<uint32_t>;

// Four words to each of 2^32 blocks.
constexpr uint64_t kWordsOfTrial = uint64_t{1} << 34;

uint32_t Checksum(const std::string& bytes) {
  return static_cast<uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

// False unless the ids are just those of the items.
bool Arrange(const Ids& order, std::vector<Item>& items) {
  absl::flat_hash_map<uint32_t, int> places;
  for (int i = 0; i < order.size(); ++i) places[order[i]] = i;
  const auto is_listed = [&](const Item& item) { return places.contains(Index(item.id)); };
  if (std::ssize(items) != order.size() || !std::ranges::all_of(items, is_listed)) return false;
  std::ranges::sort(items, {}, [&](const Item& item) { return places[Index(item.id)]; });
  return true;
}

}  // namespace

absl::Status Damaged(const Path& at, const char* cause) {
  return FieldError(absl::StatusCode::kDataLoss, at.Spell(),
                    absl::StrFormat("the snapshot is damaged: %s", cause));
}

absl::Status CheckVersion(uint32_t version, uint32_t latest, const Path& at) {
  if (version == 0) return Damaged(at, "it has no version");
  if (version <= latest) return absl::OkStatus();
  return FieldError(
      absl::StatusCode::kFailedPrecondition, at("version").Spell(),
      absl::StrFormat("is %d, but this server reads snapshots up to version %d", version, latest));
}

std::shared_ptr<const Knowledge> Share(Knowledge knowledge, const World& world) {
  knowledge.Bind(world);
  return knowledge.bytes() == 0 ? nullptr : std::make_shared<const Knowledge>(std::move(knowledge));
}

void WriteState(const LiveWorld& live, v1::Scenario& out) {
  live.knowledge ? WriteWorld(live.world, out, *live.knowledge) : WriteWorld(live.world, out);
}

void WriteSnapshot(const LiveWorld& live, v1::Snapshot& out) {
  const World& world = live.world;
  v1::SnapshotContent content;
  WriteState(live, *content.mutable_state());
  content.set_seed(live.seed);
  content.set_trial(live.trial);
  content.set_words_drawn(live.words_drawn);
  content.set_last_item_id(Index(world.last_id));
  for (const Item& item : world.hero.pack) content.add_pack_order(Index(item.id));
  for (const Item& item : world.monster_items) content.add_monster_item_order(Index(item.id));
  for (const Pile& pile : world.piles) {
    if (!pile.listed) content.add_unlisted_piles(pile.distance);
  }
  out.set_version(kSnapshotVersion);
  out.set_content(content.SerializeAsString());
  out.set_checksum(Checksum(out.content()));
}

absl::StatusOr<LiveWorld> ReadSnapshot(const v1::Snapshot& snapshot, const Limits& limits,
                                       const Path& at) {
  if (absl::Status known = CheckVersion(snapshot.version(), kSnapshotVersion, at); !known.ok())
    return known;
  if (snapshot.checksum() != Checksum(snapshot.content()))
    return Damaged(at, "its checksum is wrong");
  v1::SnapshotContent content;
  absl::Status parsed = ParseWire(snapshot.content(), limits, content);
  if (absl::IsResourceExhausted(parsed)) return parsed;
  if (!parsed.ok() || !content.has_state()) return Damaged(at, "it holds no world");

  Notes notes;
  absl::StatusOr<Scenario> scenario =
      ReadScenario(content.state(), limits, at("content")("state"), notes);
  if (!scenario.ok()) return scenario.status();
  World& world = scenario->start;
  if (!scenario->unknowns.empty() || !scenario->actions.empty())
    return Damaged(at, "its world isn't settled");
  if (content.words_drawn() >= kWordsOfTrial) return Damaged(at, "its dice are past their end");
  if (!Arrange(content.pack_order(), world.hero.pack) ||
      !Arrange(content.monster_item_order(), world.monster_items)) {
    return Damaged(at, "it lists other items than it holds");
  }
  world.last_id =
      std::max(world.last_id, static_cast<ItemId>(std::min(content.last_item_id(), kHighestId)));
  std::vector<int> unlisted(content.unlisted_piles().begin(), content.unlisted_piles().end());
  std::ranges::sort(unlisted);
  for (Pile& pile : world.piles) pile.listed = !std::ranges::binary_search(unlisted, pile.distance);
  auto knowledge = Share(std::move(notes.knowledge), world);
  return LiveWorld{std::move(world), content.seed(), content.trial(), content.words_drawn(),
                   std::move(knowledge)};
}

}  // namespace polyrules::api
