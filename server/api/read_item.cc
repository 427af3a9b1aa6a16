#include "server/api/read_item.h"

#include <algorithm>
#include <array>
#include <utility>

#include "server/api/read_partial_item.h"

namespace polyrules::api {
namespace {

ItemId NextId(World& world) {
  world.last_id = static_cast<ItemId>(Index(world.last_id) + 1);
  return world.last_id;
}

void Store(const std::vector<Item>& contents, Item& container, World& world) {
  if (contents.empty()) return;
  container.first_content = world.contents.size();
  container.content_count = contents.size();
  world.contents.insert(world.contents.end(), contents.begin(), contents.end());
}

Item Copy(Item item, Reader& reader) {
  World& world = reader.world;
  const ItemId original = std::exchange(item.id, NextId(world));
  reader.doubts.Copy(original, item.id);
  const std::span<const Item> originals = world.ContentsOf(item);
  std::vector<Item> contents(originals.begin(), originals.end());
  for (Item& content : contents) content = Copy(content, reader);
  Store(contents, item, world);
  return item;
}

ItemId ReadId(uint32_t id, const Path& at, bool copied, Reader& reader) {
  if (id == 0) return NextId(reader.world);
  reader.Within(id, 1, kHighestId, at);
  reader.Require(!copied, at, "copies can't share an id");
  reader.Require(reader.given_ids.insert(id).second, at, "another item has the id %d", id);
  return static_cast<ItemId>(id);
}

// `copied` says that a container around the item has copies.
void ReadCopies(const v1::Item& message, const Path& at, Place place, bool copied, Reader& reader,
                std::vector<Item>& out) {
  std::optional<PartialItem> partial;
  if (IsPartial(message)) partial = ReadPartialItem(message, at, place, reader);
  if (partial && !reader.ok()) return;
  Item item = partial ? partial->doubt.candidates.front() : ReadStack(message, at, place, reader);
  int copies = partial ? partial->copies : 1;
  if (message.has_copies()) copies = reader.Within(message.copies(), 1, kMostStacks, at("copies"));
  copied = copied || copies > 1;
  item.id = ReadId(message.id(), at("id"), copied, reader);
  if (partial) reader.doubts.Add(item.id, std::move(partial->doubt));

  std::vector<Item> contents;
  for (int i = 0; i < message.contents_size() && reader.ok(); ++i) {
    ReadCopies(message.contents(i), at("contents", i), Place::kContainer, copied, reader, contents);
  }
  if (!reader.ok()) return;
  Store(contents, item, reader.world);

  out.push_back(item);
  for (int i = 1; i < copies; ++i) out.push_back(Copy(item, reader));
}

}  // namespace

void ReadItem(const v1::Item& message, const Path& at, Place place, Reader& reader,
              std::vector<Item>& out) {
  ReadCopies(message, at, place, false, reader, out);
}

void ReadItems(const ItemMessages& messages, const Path& at, const char* field, Place place,
               Reader& reader, std::vector<Item>& out) {
  std::array<int, kSlotNames.size()> taken{};
  for (int i = 0; i < messages.size() && reader.ok(); ++i) {
    const size_t before = out.size();
    ReadItem(messages[i], at(field, i), place, reader, out);
    if (!reader.ok() || out.back().slot == Slot::kNone) continue;
    const Slot slot = out.back().slot;
    const int room = slot == Slot::kRing ? 2 : 1;
    taken[Index(slot)] += static_cast<int>(out.size() - before);
    reader.Require(taken[Index(slot)] <= room, at(field, i), "the %s slot holds only %d",
                   kSlotNames[Index(slot)], room);
  }
}

}  // namespace polyrules::api
