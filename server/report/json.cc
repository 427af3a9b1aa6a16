#include "nlohmann/json.hpp"

#include <utility>
#include <vector>

#include "server/api/json/json.h"
#include "server/api/json/names.h"
#include "server/report/parsed_fields.h"
#include "server/report/replies.h"
#include "server/report/tally_rows.h"

namespace polyrules::report {
namespace {

using Tree = nlohmann::ordered_json;

std::string Dump(const Tree& tree) {
  return tree.dump(2, ' ', /*ensure_ascii=*/true, Tree::error_handler_t::replace) + "\n";
}

template <typename Reply>
std::vector<std::string> AssumptionsOf(const Reply& reply) {
  return {reply.assumptions().begin(), reply.assumptions().end()};
}

}  // namespace

std::string Json(const v1::SimulateResponse& reply, bool interrupted) {
  Tree tallies = Tree::object();
  for (const v1::Tally& tally : reply.tallies()) {
    // Appended, because insertion by key searches all the keys so far.
    Tree::object_t counts;
    for (const v1::Bin* bin : InListedOrder(tally)) counts.emplace_back(bin->value(), bin->count());
    tallies[tally.name()] = std::move(counts);
  }
  const v1::Provenance& provenance = reply.provenance();
  return Dump({{"trials", reply.trials()},
               {"first_trial", reply.first_trial()},
               {"interrupted", interrupted},
               {"seed", provenance.seed()},
               {"engine", api::ShortName(provenance.engine())},
               {"why_not_batch", provenance.why_not_batch()},
               {"ruleset", provenance.ruleset()},
               {"game_version", provenance.game_version()},
               {"polyrules_version", provenance.polyrules_version()},
               {"assumptions", AssumptionsOf(reply)},
               {"tallies", std::move(tallies)}});
}

std::string Json(const v1::OddsResponse& odds) {
  Tree tallies = Tree::object();
  Tree sampled = Tree::array();
  Tree intervals = Tree::object();
  for (const v1::TallyOdds& tally : odds.tallies()) {
    Tree::object_t expected;
    Tree::object_t bounds;
    for (const v1::ValueOdds& entry : tally.values()) {
      expected.emplace_back(entry.value(), entry.expected());
      if (!entry.has_interval()) continue;
      bounds.emplace_back(entry.value(),
                          Tree::array({entry.interval().low(), entry.interval().high()}));
    }
    tallies[tally.name()] = std::move(expected);
    if (!tally.sampled()) continue;
    sampled.push_back(tally.name());
    intervals[tally.name()] = std::move(bounds);
  }
  const v1::Provenance& provenance = odds.provenance();
  return Dump({{"tallies", std::move(tallies)},
               {"sampled", std::move(sampled)},
               {"intervals", std::move(intervals)},
               {"sampled_trials", odds.sampled_trials()},
               {"why_not_batch", provenance.why_not_batch()},
               {"seed", provenance.seed()},
               {"assumptions", AssumptionsOf(odds)},
               {"ruleset", provenance.ruleset()},
               {"game_version", provenance.game_version()},
               {"polyrules_version", provenance.polyrules_version()}});
}

std::string Json(const v1::ParseResponse& parsed) {
  Tree tree = {{"items", Tree::array()}, {"skipped", Tree::array()}};
  for (const v1::ParsedItem& item : parsed.items()) {
    Tree& settled = tree["items"].emplace_back(Tree::object());
    for (const auto& [name, value] : FieldsOf(item)) {
      if (const auto* text = std::get_if<std::string>(&value)) settled[name] = *text;
      if (const auto* number = std::get_if<int64_t>(&value)) settled[name] = *number;
      if (const auto* truth = std::get_if<bool>(&value)) settled[name] = *truth;
    }
  }
  for (const v1::SkippedLine& skipped : parsed.skipped()) {
    tree["skipped"].push_back({{"line", skipped.line()}, {"text", skipped.text()}});
    if (skipped.may_matter()) tree["skipped"].back()["may_matter"] = true;
  }
  tree["scenario"] = Tree::parse(api::WriteJson(parsed.scenario()));
  tree["assumptions"] = AssumptionsOf(parsed);
  return Dump(tree);
}

}  // namespace polyrules::report
