#include <algorithm>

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
  out.set_offhand(line.slot == Slot::kOffhand);
  out.set_twoweapon(line.twoweapon);
  if (line.slot != Slot::kNone && !out.offhand()) out.set_slot(ToSchema(line.slot));
  out.set_hand(ToSchema(line.hand));
  out.set_hazy(line.hazy);
  out.set_called(line.called);
  out.set_named(line.named);
  out.set_unpaid(line.unpaid);
  out.set_price(line.price);
  out.set_unread(line.unread);
}

// The pile of each line that is in one, from 1.
absl::flat_hash_map<uint32_t, uint32_t> PilesOfLines(const Notes& notes) {
  absl::flat_hash_map<uint32_t, uint32_t> piles;
  for (int i = 0; i < notes.expanded->piles_size(); ++i) {
    for (const v1::Item& item : notes.expanded->piles(i).items()) {
      const auto found = notes.pasted.find(&item);
      if (found != notes.pasted.end()) piles[found->second.line] = i + 1;
    }
  }
  return piles;
}

void WriteLines(const Screen& screen, const Notes& notes, v1::ParseResponse& out) {
  absl::flat_hash_map<uint32_t, uint32_t> piles = PilesOfLines(notes);
  for (const ShownItem& item : screen.items) {
    v1::ParsedItem& parsed = *out.add_items();
    parsed.set_line(item.line);
    WriteParsed(item.said, *screen.ruleset, parsed);
    if (item.container != ShownItem::kNone) parsed.set_inside(screen.items[item.container].line);
    if (item.pile != ShownItem::kNone) parsed.set_pile(piles[item.line]);
  }
  for (const SkippedText& text : screen.skipped) {
    v1::SkippedLine& skipped = *out.add_skipped();
    skipped.set_line(text.line);
    skipped.set_text(text.text);
    skipped.set_may_matter(text.may_matter);
  }
}

// So that a question on the scenario warns as one on the text would.
void WriteCaveats(const Notes& notes, v1::Scenario& out) {
  const auto add = [&](const std::string& sentence) {
    if (out.caveats_size() < kMostCaveats && sentence.size() <= kLongestCaveat)
      out.add_caveats(sentence);
  };
  for (const Notes::AboutHero& about : notes.about_hero) {
    if (about.fact != HeroFact::kNutrition) add(about.sentence);
  }
  std::ranges::for_each(notes.assumptions, add);
}

}  // namespace

absl::StatusOr<v1::ParseResponse> Parse(const v1::ParseRequest& request, const Call& call) {
  const Path at;
  Checker check = CheckRequest(request, call.limits);
  if (!check.ok()) return check.status();
  v1::Scenario given;
  given.set_ruleset(request.ruleset());
  if (!IsBlank(request.role())) given.mutable_hero()->set_role(request.role());

  const v1::Scenario* before = request.has_after() ? &request.after() : nullptr;
  Notes earlier{.cancelled = &call.cancelled};
  if (!request.after().text().empty()) {
    v1::Scenario fields = request.after();
    if (IsBlank(fields.ruleset())) fields.set_ruleset(request.ruleset());
    const auto read = ReadPaste({fields.text(), at("after")("text"), fields}, call.limits, earlier);
    if (!read.ok()) return read.status();
    before = earlier.expanded.get();
  }
  Notes notes{.cancelled = &call.cancelled};
  const absl::StatusOr<Screen> screen =
      ReadPaste({request.text(), at("text"), given, before}, call.limits, notes);
  if (!screen.ok()) return screen.status();
  check.NamedOr(*screen->ruleset, screen->ruleset->role_names, request.role(), at("role"));
  if (!check.ok()) return check.status();

  v1::ParseResponse response;
  WriteLines(*screen, notes, response);
  response.set_names_game(screen->named_game != nullptr);
  response.set_allocated_scenario(notes.expanded.release());
  for (const std::string& sentence : notes.assumptions) response.add_assumptions(sentence);
  for (const Notes::AboutHero& about : notes.about_hero) response.add_assumptions(about.sentence);
  NameSkippedLines(*screen, notes);
  WriteCaveats(notes, *response.mutable_scenario());
  return response;
}

}  // namespace polyrules::api
