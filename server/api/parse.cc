#include "server/api/parse.h"

#include "core/text/inventory.h"
#include "core/text/scan.h"
#include "server/api/request.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

// Takes a line and its end: LF, CRLF or CR.
std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  Take(text, "\r");
  Take(text, "\n");
  return line;
}

void Write(const ItemLine& line, const Ruleset& ruleset, v1::ParsedItem& out) {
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
  out.set_hazy(line.hazy);
}

}  // namespace

absl::StatusOr<v1::ParseResponse> Parse(const v1::ParseRequest& request, const Call& call) {
  const Path at;
  Checker check = CheckRequest(request, call.limits);
  const Ruleset& ruleset = check.Game(request.ruleset(), at("ruleset"));
  const Role* role = check.NamedOr(ruleset, ruleset.role_names, request.role(), at("role"));
  if (!check.ok()) return check.status();

  v1::ParseResponse response;
  std::string_view text = request.text();
  Take(text, "\ufeff");
  for (uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = TakeLine(text);
    if (Trimmed(line).empty() || Fold(line).empty()) continue;
    if (call.cancelled && call.cancelled()) return absl::CancelledError("the call was cancelled");
    check.Limit(response.items_size() + response.skipped_size() + 1, at("text"), "stacks",
                call.limits.stacks);
    if (!check.ok()) return check.status();

    const absl::StatusOr<std::optional<ItemLine>> read = ReadPastedLine(ruleset, line, role);
    if (!read.ok()) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "line %d, %s: %s", number, Quote(Trimmed(line)), read.status().message()));
    }
    if (const std::optional<ItemLine>& item = *read) {
      v1::ParsedItem& out = *response.add_items();
      out.set_line(number);
      Write(*item, ruleset, out);
    } else {
      v1::SkippedLine& out = *response.add_skipped();
      out.set_line(number);
      out.set_text(std::string(Trimmed(line, " \t")));
    }
  }
  return response;
}

}  // namespace polyrules::api
