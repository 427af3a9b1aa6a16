#pragma once

#include <cstdint>

#include "core/catalog/ruleset.h"
#include "polyrules/v1/analysis.pb.h"

namespace polyrules::api {

void WriteProvenance(const Ruleset& ruleset, uint64_t seed, v1::Engine engine, v1::Provenance& out);

}  // namespace polyrules::api
