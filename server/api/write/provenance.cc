#include "server/api/write/provenance.h"

#include <string>

#include "server/api/version.h"

namespace polyrules::api {

void WriteProvenance(const Ruleset& ruleset, uint64_t seed, v1::Engine engine,
                     v1::Provenance& out) {
  out.set_ruleset(std::string(ruleset.name));
  out.set_game_version(std::string(ruleset.version));
  out.set_seed(seed);
  out.set_engine(engine);
  out.set_polyrules_version(kVersion);
}

}  // namespace polyrules::api
