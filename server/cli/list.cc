#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "server/api/json.h"
#include "server/api/json_names.h"
#include "server/cli/commands.h"
#include "server/cli/io.h"
#include "server/cli/text.h"

namespace polyrules::cli {
namespace {

using absl::StrCat;

std::string YesNo(bool truth) { return truth ? "yes" : "no"; }

std::string Table(const v1::ListRulesetsResponse& response) {
  std::vector<Row> rows = {{"ruleset", "game", "roles", "races"}};
  for (const v1::RulesetInfo& ruleset : response.rulesets()) {
    rows.push_back({ruleset.name(), ruleset.game_version(), StrCat(ruleset.roles_size()),
                    StrCat(ruleset.races_size())});
  }
  return Columns(rows, "llrr");
}

std::string Table(const v1::ListTalliesResponse& response) {
  std::vector<Row> rows = {{"tally", "counts", "batch", "value"}};
  for (const v1::TallyInfo& tally : response.tallies()) {
    rows.push_back({tally.name(), tally.per_stack() ? "stacks" : "trials", YesNo(tally.batch()),
                    tally.description()});
  }
  return Columns(rows, "llll");
}

std::string Table(const v1::ListObjectsResponse& response) {
  std::vector<Row> rows = {
      {"object", "class", "material", "magical", "stacks", "frequency", "weight", "price"}};
  for (const v1::ObjectInfo& object : response.objects()) {
    rows.push_back({object.name(), object.object_class(), api::ShortName(object.material()),
                    YesNo(object.magical()), YesNo(object.stackable()), StrCat(object.frequency()),
                    StrCat(object.weight()), StrCat(object.price())});
  }
  return Columns(rows, "lllllrrr");
}

std::string Table(const v1::ListSpeciesResponse& response) {
  std::vector<Row> rows = {
      {"species", "symbol", "level", "difficulty", "speed", "AC", "MR", "size", "resists"}};
  for (const v1::SpeciesInfo& species : response.species()) {
    rows.push_back({species.name(), species.symbol(), StrCat(species.level()),
                    StrCat(species.difficulty()), StrCat(species.speed()),
                    StrCat(species.armor_class()), StrCat(species.magic_resistance()),
                    species.size(), absl::StrJoin(species.resistances(), ", ")});
  }
  return Columns(rows, "llrrrrrll");
}

template <typename Response>
absl::Status Show(const absl::StatusOr<Response>& response, Format format) {
  if (!response.ok()) return response.status();
  return Print(format == Format::kJson ? api::WriteJson(*response) : Table(*response));
}

}  // namespace

absl::Status List(const Backend& backend, const v1::ListRulesetsRequest& request, Format format) {
  return Show(backend.Call(api::ListRulesets, request), format);
}

absl::Status List(const Backend& backend, const v1::ListTalliesRequest& request, Format format) {
  return Show(backend.Call(api::ListTallies, request), format);
}

absl::Status List(const Backend& backend, const v1::ListObjectsRequest& request, Format format) {
  return Show(backend.Call(api::ListObjects, request), format);
}

absl::Status List(const Backend& backend, const v1::ListSpeciesRequest& request, Format format) {
  return Show(backend.Call(api::ListSpecies, request), format);
}

}  // namespace polyrules::cli
