#ifndef POLYRULES_SERVER_API_WRITE_EVENT_H_
#define POLYRULES_SERVER_API_WRITE_EVENT_H_

#include "core/state/events.h"
#include "polyrules/v1/events.pb.h"

namespace polyrules::api {

void WriteEvent(const Ruleset& ruleset, const Event& event, v1::Event& out);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_WRITE_EVENT_H_
