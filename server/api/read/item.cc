#include "server/api/read/item.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "server/api/read/partial_item.h"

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
  reader.unresolved.Copy(original, item.id);
  if (reader.notes.origins) reader.notes.origins->Copy(original, item.id);
  auto& labels = reader.notes.knowledge.labels;
  if (const auto found = labels.find(original); found != labels.end())
    labels.emplace(item.id, Knowledge::Labels(found->second));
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

// The one place where an item's text is read, unless that was done with the rest of a paste.
Origin ReadOrigin(const v1::Item& message, const Path& at, Reader& reader) {
  if (IsBlank(message.text())) return {&message};
  const auto pasted = reader.notes.pasted.find(&message);
  if (pasted != reader.notes.pasted.end()) return pasted->second;
  absl::StatusOr<ItemLine> said =
      ReadItemLine(reader.ruleset(), message.text(), reader.world.hero.role);
  if (!said.ok()) reader.Fail(at("text"), "%s", said.status().message());
  return {.message = &message, .said = std::move(said).value_or(ItemLine())};
}

bool HasLabels(const v1::Item& message) {
  return !message.letter().empty() || !message.called().empty() || !message.named().empty() ||
         message.unpaid() || message.quivered() || message.leashed();
}

void KeepLabels(ItemId id, const Origin& origin, const Path& at, Reader& reader) {
  const auto check = [&](const std::string& text, const char* field) {
    reader.Require(text.size() <= kLongestItemLine, at(field), "is longer than %d bytes",
                   kLongestItemLine);
  };
  Knowledge::Labels labels{origin.Letter(),   origin.Called(),     origin.Named(),
                           origin.IsUnpaid(), origin.IsQuivered(), origin.IsLeashed()};
  check(labels.letter, "letter");
  check(labels.called, "called");
  check(labels.named, "named");
  if (labels != Knowledge::Labels()) reader.notes.knowledge.labels.emplace(id, std::move(labels));
}

// The containers around an item.
struct Nesting {
  uint64_t depth = 0;
  uint64_t copies = 1;  // Of the innermost, in all.
};

void ReadCopies(const v1::Item& message, const Path& field, Location location, Nesting nesting,
                Reader& reader, std::vector<Item>& out) {
  const Path at = reader.PathOf(message, field);
  const Limits& limits = reader.limits;
  const uint64_t most_units = std::min(limits.quantity, kMostQuantity);
  reader.Limit(nesting.depth, at, "nesting", std::min(limits.nesting, kMostNesting));
  reader.Limit(std::max<int64_t>(message.quantity(), 0), at("quantity"), "quantity", most_units);
  if (!reader.ok()) return;
  // Most stacks from a program have neither text nor labels, and an origin is large.
  std::unique_ptr<Origin> origin;
  std::unique_ptr<PartialItem> partial;
  const bool is_partial = IsPartial(message);
  if (is_partial || HasLabels(message) || reader.notes.origins) {
    origin = std::make_unique<Origin>(ReadOrigin(message, at, reader));
    reader.Limit(origin->said.quantity, at("text"), "quantity", most_units);
  }
  if (reader.ok() && is_partial) {
    partial =
        std::make_unique<PartialItem>(ReadPartialItem(message, origin->said, at, location, reader));
  }
  if (!reader.ok()) return;

  // Counted before any copy is made.
  const int64_t copies = message.has_copies() ? message.copies() : partial ? partial->copies : 1;
  nesting = {nesting.depth + 1, nesting.copies * std::max<int64_t>(copies, 1)};
  reader.Limit(reader.notes.usage.stacks += nesting.copies, at, "stacks",
               std::min(limits.stacks, kMostStacks));
  Item item =
      partial ? partial->unresolved.candidates.front() : ReadStack(message, at, location, reader);
  reader.Within(copies, 1, kMostStacks, at("copies"));
  item.id = ReadId(message.id(), at("id"), nesting.copies > 1, reader);
  if (partial) reader.unresolved.Add(item.id, std::move(partial->unresolved));
  if (origin) KeepLabels(item.id, *origin, at, reader);
  if (reader.notes.origins) reader.notes.origins->Add(item.id, std::move(*origin));

  std::vector<Item> contents;
  for (int i = 0; i < message.contents_size() && reader.ok(); ++i) {
    ReadCopies(message.contents(i), at("contents", i), Location::kContainer, nesting, reader,
               contents);
  }
  if (!reader.ok()) return;
  Store(contents, item, reader.world);

  out.push_back(item);
  for (int i = 1; i < copies; ++i) out.push_back(Copy(item, reader));
}

}  // namespace

void ReadWielded(const v1::Item& message, const Path& at, Location hand, Reader& reader,
                 std::vector<Item>& out) {
  const size_t before = out.size();
  ReadCopies(message, at, hand, {}, reader, out);
  reader.Require(out.size() <= before + 1, at("copies"), "only one stack can be wielded");
}

void ReadItems(const ItemMessages& messages, const Path& at, const char* field, Location location,
               Reader& reader, std::vector<Item>& out, std::vector<size_t>* starts) {
  std::array<int, kSlotNames.size()> taken{};
  for (int i = 0; i < messages.size() && reader.ok(); ++i) {
    const size_t before = out.size();
    if (starts != nullptr) starts->push_back(before);
    ReadCopies(messages[i], at(field, i), location, {}, reader, out);
    if (!reader.ok() || out.back().slot == Slot::kNone) continue;
    const Slot slot = out.back().slot;
    const int room = slot == Slot::kRing ? 2 : 1;
    taken[Index(slot)] += static_cast<int>(out.size() - before);
    reader.Require(taken[Index(slot)] <= room, reader.PathOf(messages[i], at(field, i)),
                   "the %s slot holds only %d", kSlotNames[Index(slot)], room);
  }
}

}  // namespace polyrules::api
