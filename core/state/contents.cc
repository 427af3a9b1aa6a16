#include "core/state/contents.h"

#include <utility>

namespace polyrules {
namespace {

void CopyContents(const std::vector<Item>& from, Item& container, std::vector<Item>& to) {
  const auto contents = std::span(from).subspan(
      container.content_count == 0 ? 0 : container.first_content, container.content_count);
  const size_t first = to.size();
  container.first_content = contents.empty() ? 0 : first;
  to.insert(to.end(), contents.begin(), contents.end());
  for (size_t i = first; i < first + contents.size(); ++i) {
    Item content = to[i];
    CopyContents(from, content, to);
    to[i] = content;
  }
}

}  // namespace

void CompactContents(World& world) {
  if (world.contents.empty()) return;
  const std::vector<Item> old = std::exchange(world.contents, {});
  for (Item& item : world.hero.pack) CopyContents(old, item, world.contents);
  for (Item& item : world.monster_items) CopyContents(old, item, world.contents);
  for (Pile& pile : world.piles) {
    for (Item& item : pile.items) CopyContents(old, item, world.contents);
  }
}

}  // namespace polyrules
