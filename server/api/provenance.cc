#include "server/api/provenance.h"

#include <string>

namespace polyrules::api {

void WriteProvenance(const Ruleset& ruleset, uint64_t seed, v1::Engine engine,
                     v1::Provenance& out) {
  out.set_ruleset(std::string(ruleset.name));
  out.set_game_version(std::string(ruleset.version));
  out.set_seed(seed);
  out.set_engine(engine);
  out.set_polyrules_version(POLYRULES_VERSION);
}

}  // namespace polyrules::api
