#include "server/api/read/knowledge.h"

namespace polyrules::api {

void Knowledge::Bind(const World& world) {
  if (labels.empty()) return;
  const auto bind = [&](const std::vector<Item>& items) {
    for (const Item& item : items) {
      if (const auto found = labels.find(item.id); found != labels.end())
        found->second.type = item.type;
    }
  };
  for (const Pile& pile : world.piles) bind(pile.items);
  bind(world.hero.pack);
  bind(world.monster_items);
  bind(world.contents);
}

size_t Knowledge::bytes() const {
  size_t bytes = identified.size() * sizeof(ObjectId);
  for (const auto& [id, of_stack] : labels) {
    bytes +=
        sizeof(Labels) + of_stack.letter.size() + of_stack.called.size() + of_stack.named.size();
  }
  for (const v1::Discovery& discovery : discoveries) bytes += discovery.SpaceUsedLong();
  return bytes;
}

}  // namespace polyrules::api
