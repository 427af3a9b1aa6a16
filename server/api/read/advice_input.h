#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "core/state/actions.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/call.h"
#include "server/api/read/notes.h"

namespace polyrules::api {

// What a plan or an adviser is asked about: a scenario and pasted text, read once.
struct AdviceInput {
  // With its text turned into fields. It stays where it is, since the origins point into it.
  std::unique_ptr<v1::Scenario> message;
  Scenario scenario;
  Notes notes;

  const Origin& OriginOf(const Item& item) const { return *notes.origins->Of(item.id); }
};

// `paste` is read as the scenario's text, and `action`, if there
// is one, takes the place of the scenario's own. The hero must be alive. A fault in the paste names
// the line, and one in the action names the field alone, as the request has it.
absl::StatusOr<AdviceInput> ReadAdviceInput(v1::Scenario message, const std::string& paste,
                                            const v1::Action* action, const Call& call);

// The player's own words for a stack, and never a guess at what an unidentified one is.
std::string WordsFor(const Origin& origin);

// What may change a pet again and again. Default: a wand.
Source ReadPetSource(v1::Source source, const Path& at, Checker& check);

}  // namespace polyrules::api
