#include "server/api/write/advice.h"

#include "core/text/frame.h"
#include "server/api/schema_enums.h"
#include "server/api/write/tallies.h"

namespace polyrules::api {

std::string WordsFor(const Origin& origin) {
  const v1::Item& item = *origin.message;
  for (const std::string* words :
       {&item.text(), &item.artifact(), &item.name(), &item.appearance()}) {
    if (!IsBlank(*words)) return Tidied(*words);
  }
  return "something unidentified";
}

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
