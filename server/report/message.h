#pragma once

#include "polyrules/v1/report.pb.h"
#include "server/report/report.h"

namespace polyrules::report {

// For a front end that renders it itself. Control characters are spelt out, as in ToText.
v1::Report ToMessage(const Report& report);

// Any message can be rendered: cells that have no column are left out.
Report FromMessage(const v1::Report& message);

}  // namespace polyrules::report
