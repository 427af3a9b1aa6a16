#include "server/api/write/advice.h"

#include "server/api/schema_enums.h"
#include "server/api/write/tallies.h"

namespace polyrules::api {

void WriteEquipment(const AdviceInput& input, size_t index, v1::Equipment& out) {
  const Item& item = input.scenario.start.hero.pack[index];
  const Origin& origin = input.OriginOf(item);
  out.set_item(WordsFor(origin));
  out.set_letter(origin.Letter());
  out.set_slot(ToSchema(item.slot));
  out.set_line(origin.line);
}

void WriteFigure(const Figure& figure, v1::Figure& out) {
  out.set_value(figure.value);
  if (figure.interval) WriteInterval(*figure.interval, *out.mutable_interval());
}

}  // namespace polyrules::api
