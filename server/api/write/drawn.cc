#include "server/api/write/drawn.h"

#include <map>

#include "server/api/schema_enums.h"
#include "server/api/write/advice.h"
#include "server/api/write/state.h"

namespace polyrules::api {

void WriteDrawn(const Unknowns& unknowns, const World& world, const ByStack<Origin>& origins,
                v1::Step& out) {
  std::map<ItemId, v1::DrawnItem> drawn;
  for (const UnknownType& unknown : unknowns.types) {
    for (const UnknownType::Stack& stack : unknown.stacks) {
      const Item& item = At(stack.place, world);
      drawn[item.id].set_name(NameOf(*world.ruleset, item.type));
    }
  }
  for (const UnknownBlessing& unknown : unknowns.blessings) {
    const Item& item = At(unknown.place, world);
    drawn[item.id].set_buc(ToSchema(item.buc));
  }
  for (auto& [id, item] : drawn) {
    item.set_id(Index(id));
    item.set_text(WordsFor(*origins.Of(id)));
    *out.add_drawn() = std::move(item);
  }
  if (unknowns.luck) out.set_drawn_luck(world.hero.luck);
}

}  // namespace polyrules::api
