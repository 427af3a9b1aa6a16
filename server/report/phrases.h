#pragma once

#include <string>

#include "polyrules/v1/events.pb.h"

// Words for the enums in events. A value from a later schema comes out as its number.
namespace polyrules::report {

// "the target can't change".
std::string Phrase(v1::Reason reason);
// "was refused", of an answer.
std::string Phrase(v1::Verdict verdict);
// "turned the hero to stone", of an attack.
std::string Phrase(v1::Blow blow);
// "went blank", of an item.
std::string Phrase(v1::Degradation degradation);
// "maximum HP".
std::string Phrase(v1::Stat stat);

}  // namespace polyrules::report
