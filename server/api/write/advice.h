#pragma once

#include "core/analysis/advice/figure.h"
#include "polyrules/v1/advice.pb.h"
#include "server/api/read/advice_input.h"

namespace polyrules::api {

// The stack at this place in the hero's pack.
void WriteEquipment(const AdviceInput& input, size_t index, v1::Equipment& out);

void WriteFigure(const Figure& figure, v1::Figure& out);

}  // namespace polyrules::api
