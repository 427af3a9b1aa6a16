#include "core/text/scan.h"
#include "server/api/read/paste.h"
#include "server/api/read/request.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

void WriteParsed(const ItemLine& line, const Ruleset& ruleset, v1::ParsedItem& out) {
  if (line.letter != 0) out.set_letter(std::string(1, line.letter));
  out.set_name(std::string(ruleset[line.type].name));
  if (line.object_class)
    out.set_object_class(std::string(kObjectClassNames[Index(*line.object_class)]));
  out.set_appearance(line.appearance);
  out.set_quantity(line.quantity);
  out.set_buc(line.buc ? ToSchema(*line.buc) : v1::BUC_UNKNOWN);
  if (line.enchantment) out.set_enchantment(*line.enchantment);
  if (line.charges) out.set_charges(*line.charges);
  if (line.recharged) out.set_recharged(*line.recharged);
  out.set_species(ruleset[line.species].unique_name);
  out.set_artifact(std::string(ruleset[line.artifact].name));
  if (line.material != Material::kNone) out.set_material(ToSchema(line.material));
  if (line.slot != Slot::kNone) out.set_slot(ToSchema(line.slot));
  out.set_hand(ToSchema(line.hand));
  out.set_hazy(line.hazy);
}

}  // namespace

absl::StatusOr<v1::ParseResponse> Parse(const v1::ParseRequest& request, const Call& call) {
  const Path at;
  Checker check = CheckRequest(request, call.limits);
  const Ruleset& ruleset = check.Game(request.ruleset(), at("ruleset"));
  const Role* role = check.NamedOr(ruleset, ruleset.role_names, request.role(), at("role"));
  if (!check.ok()) return check.status();
  const auto lines = ReadPaste(request.text(), at("text"), ruleset, role, call);
  if (!lines.ok()) return lines.status();

  v1::ParseResponse response;
  for (const PastedLine& line : *lines) {
    if (line.item) {
      v1::ParsedItem& out = *response.add_items();
      out.set_line(line.number);
      WriteParsed(*line.item, ruleset, out);
    } else {
      v1::SkippedLine& out = *response.add_skipped();
      out.set_line(line.number);
      out.set_text(std::string(Trimmed(line.text, " \t")));
    }
  }
  return response;
}

}  // namespace polyrules::api
