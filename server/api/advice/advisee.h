#ifndef POLYRULES_SERVER_API_ADVICE_ADVISEE_H_
#define POLYRULES_SERVER_API_ADVICE_ADVISEE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/advice/figure.h"
#include "core/analysis/odds/odds.h"
#include "core/state/actions.h"
#include "polyrules/v1/advice.pb.h"
#include "server/api/checker.h"
#include "server/api/rules.h"

namespace polyrules::api {

// What the advisers share: reading whom a request is about, and writing figures.

struct Advisee {
  Scenario scenario;
  std::vector<v1::Equipment> equipment;  // By index in the pack, which starts with these.
  std::vector<std::string> assumptions;
};

// The scenario with its pasted text, and with `action`, if there is one, in place of its own. The
// hero must be alive. A fault in the action names the field alone, as the request has it.
absl::StatusOr<Advisee> ReadAdvisee(v1::Scenario message, const std::string& inventory,
                                    const v1::Action* action, const Call& call);

// What may change a pet again and again. Default: a wand.
Source ReadPetSource(v1::Source source, const Path& at, Checker& check);

OddsBudget BudgetOf(const Call& call);
Allowance AllowanceOf(const Call& call);

void WriteFigure(const Figure& figure, v1::Figure& out);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_ADVICE_ADVISEE_H_
