#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "polyrules/v1/rules.pb.h"

namespace polyrules::report {

// Puts the events of one trial into sentences. It must hear them in order, because events name a
// monster by its index and the narrator remembers what each one is.
class Narrator {
 public:
  explicit Narrator(const v1::Scenario& start);

  std::string Tell(const v1::Event& event);

 private:
  std::string Clause(const v1::Event& event);
  std::string Monster(uint32_t index) const;
  // The hero, unless the event names a monster.
  template <typename Event>
  std::string Whom(const Event& event) const;
  // Describes the body that the event gives its monster, and remembers the species.
  template <typename Event>
  std::string NewBody(const Event& event);

  std::map<uint32_t, std::string> species_;
};

}  // namespace polyrules::report
