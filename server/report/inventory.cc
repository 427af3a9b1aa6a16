#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/text/frame.h"
#include "nlohmann/json.hpp"
#include "server/api/json/json.h"
#include "server/api/json/names.h"
#include "server/report/figures.h"
#include "server/report/parsed_fields.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

std::string InWords(const nlohmann::ordered_json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& part : value.items())
    parts.push_back((value.is_object() ? part.key() + " " : "") + InWords(part.value()));
  return absl::StrJoin(parts, ", ");
}

// All but the items and looks, by the names of the fields.
Table FactsOf(const v1::Scenario& scenario) {
  auto fields = nlohmann::ordered_json::parse(api::WriteJson(scenario));
  if (fields.contains("hero")) fields.update(nlohmann::ordered_json(fields["hero"]));
  for (const char* const items :
       {"ruleset", "hero", "worn", "wielded", "offhand", "carried", "piles", "monster",
        "further_monsters", "discoveries", "shuffled_materials", "caveats"})
    fields.erase(items);
  Table table{{}, "ll"};
  for (const auto& field : fields.items())
    table.rows.push_back({field.key(), InWords(field.value())});
  return table;
}

}  // namespace

std::vector<std::pair<const char*, ParsedValue>> FieldsOf(const v1::ParsedItem& item) {
  const auto known = [](bool is_known, auto value) { return is_known ? value : ParsedValue(); };
  const auto text = [&](const std::string& value) { return known(!value.empty(), value); };
  const auto number = [&](int64_t value) { return known(value != 0, value); };
  const auto choice = [&](auto value) { return known(value != 0, api::ShortName(value)); };
  return {{"line", int64_t{item.line()}},
          {"letter", text(item.letter())},
          {"name", text(item.name())},
          {"class", text(item.object_class())},
          {"appearance", text(item.appearance())},
          {"quantity", item.quantity()},
          {"buc", choice(item.buc())},
          {"enchantment", known(item.has_enchantment(), int64_t{item.enchantment()})},
          {"charges", known(item.has_charges(), int64_t{item.charges()})},
          {"recharged", known(item.has_recharged(), int64_t{item.recharged()})},
          {"species", text(item.species())},
          {"artifact", text(item.artifact())},
          {"material", choice(item.material())},
          {"slot", choice(item.slot())},
          {"hazy", known(item.hazy(), true)},
          {"hand", choice(item.hand())},
          {"inside", number(item.inside())},
          {"pile", number(item.pile())},
          {"called", text(item.called())},
          {"named", text(item.named())},
          {"unpaid", known(item.unpaid(), true)},
          {"price", number(item.price())},
          {"unread", text(item.unread())},
          {"offhand", known(item.offhand(), true)},
          {"twoweapon", known(item.twoweapon(), true)}};
}

std::vector<Row> Records(const v1::ParseResponse& parsed) {
  std::vector<Row> rows(1);
  for (const auto& [name, value] : FieldsOf({})) rows[0].emplace_back(name);
  for (const v1::ParsedItem& item : parsed.items()) {
    Row& row = rows.emplace_back();
    for (const auto& [name, value] : FieldsOf(item)) {
      std::string& cell = row.emplace_back();
      if (const auto* text = std::get_if<std::string>(&value)) cell = *text;
      if (const auto* number = std::get_if<int64_t>(&value)) cell = absl::StrCat(*number);
      if (const auto* truth = std::get_if<bool>(&value)) cell = Truth(*truth);
    }
  }
  return rows;
}

Report LayOut(const v1::ParseResponse& parsed) {
  std::vector<Row> rows = Records(parsed);
  for (ptrdiff_t column = std::ssize(rows[0]); column-- > 0;) {
    const auto is_empty = [&](const Row& row) { return row[column].empty(); };
    if (!std::all_of(rows.begin() + 1, rows.end(), is_empty)) continue;
    for (Row& row : rows) row.erase(row.begin() + column);
  }
  Report report;
  if (parsed.items().empty()) {
    report.blocks.emplace_back(Sentence{"No items."});
  } else {
    report.blocks.emplace_back(Table{.header = rows[0],
                                     .alignment = std::string(rows[0].size(), 'l'),
                                     .rows = {rows.begin() + 1, rows.end()},
                                     .may_be_cut = true});
  }
  if (Table facts = FactsOf(parsed.scenario()); !facts.rows.empty())
    report.blocks.emplace_back(std::move(facts));
  Outline doubtful{"Not understood:"};
  Outline skipped{"Not items:"};
  for (const v1::SkippedLine& line : parsed.skipped()) {
    // The map would drown the rest.
    if (!HasLettersInARow(line.text(), 3) && !line.may_matter()) continue;
    (line.may_matter() ? doubtful : skipped)
        .Add(absl::StrCat("line ", line.line(), ": ", line.text()));
  }
  for (Outline* const outline : {&doubtful, &skipped}) {
    if (!outline->entries.empty()) report.blocks.emplace_back(std::move(*outline));
  }
  return WithAssumptions(std::move(report), parsed.assumptions());
}

}  // namespace polyrules::report
