#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "server/api/json/names.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

using absl::StrCat;

std::string YesNo(bool truth) { return truth ? "yes" : "no"; }

// The first row is the header.
Report Listing(const std::vector<Row>& rows, const char* alignment) {
  return {.blocks = {Table{.header = rows[0],
                           .alignment = alignment,
                           .rows = {rows.begin() + 1, rows.end()},
                           .may_be_cut = true}}};
}

}  // namespace

Report LayOut(const v1::ListRulesetsResponse& reply) {
  std::vector<Row> rows = {{"ruleset", "game", "roles", "races"}};
  for (const v1::RulesetInfo& ruleset : reply.rulesets()) {
    rows.push_back({ruleset.name(), ruleset.game_version(), StrCat(ruleset.roles_size()),
                    StrCat(ruleset.races_size())});
  }
  return Listing(rows, "llrr");
}

Report LayOut(const v1::ListTalliesResponse& reply) {
  std::vector<Row> rows = {{"tally", "counts", "batch", "value"}};
  for (const v1::TallyInfo& tally : reply.tallies()) {
    rows.push_back({tally.name(), tally.per_stack() ? "stacks" : "trials", YesNo(tally.batch()),
                    tally.description()});
  }
  return Listing(rows, "llll");
}

Report LayOut(const v1::ListObjectsResponse& reply) {
  std::vector<Row> rows = {
      {"object", "class", "material", "magical", "stacks", "frequency", "weight", "price"}};
  for (const v1::ObjectInfo& object : reply.objects()) {
    rows.push_back({object.name(), object.object_class(), api::ShortName(object.material()),
                    YesNo(object.magical()), YesNo(object.stackable()), StrCat(object.frequency()),
                    StrCat(object.weight()), StrCat(object.price())});
  }
  return Listing(rows, "lllllrrr");
}

Report LayOut(const v1::ListSpeciesResponse& reply) {
  std::vector<Row> rows = {
      {"species", "symbol", "level", "difficulty", "speed", "AC", "MR", "size", "resists"}};
  for (const v1::SpeciesInfo& species : reply.species()) {
    rows.push_back({species.name(), species.symbol(), StrCat(species.level()),
                    StrCat(species.difficulty()), StrCat(species.speed()),
                    StrCat(species.armor_class()), StrCat(species.magic_resistance()),
                    species.size(), absl::StrJoin(species.resistances(), ", ")});
  }
  return Listing(rows, "llrrrrrll");
}

}  // namespace polyrules::report
