#ifndef POLYRULES_SERVER_API_READ_INVENTORY_H_
#define POLYRULES_SERVER_API_READ_INVENTORY_H_

#include <string>

#include "absl/status/statusor.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/rules.h"

namespace polyrules::api {

// The scenario, with the items of pasted text added to what its hero wears, wields and carries. An
// error names the line.
absl::StatusOr<v1::Scenario> WithInventory(v1::Scenario scenario, const std::string& inventory,
                                           const Call& call);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_READ_INVENTORY_H_
