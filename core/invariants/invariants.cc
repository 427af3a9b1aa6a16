#include "core/invariants/invariants.h"

#include "absl/strings/str_format.h"
#include "core/invariants/audit.h"

namespace polyrules {

void invariants::Audit::Fail(std::string_view invariant, std::string_view subject) {
  status_ = absl::InternalError(subject.empty() ? std::string(invariant)
                                                : absl::StrFormat("%s (%s)", invariant, subject));
}

absl::Status CheckWorld(const World& world) {
  invariants::Audit audit;
  CheckItems(world, audit);
  CheckMonsters(world, audit);
  if (world.hero.dead) return audit.status();
  CheckHero(world, audit);
  CheckUses(world, audit);
  return audit.status();
}

absl::Status CheckStep(const Step& step) {
  invariants::Audit audit;
  if (step.before.hero.dead) {
    audit.Expect(step.after == step.before, "nothing happens once the hero is dead");
    return audit.status();
  }
  CheckItems(step, audit);
  CheckMonsters(step, audit);
  CheckHero(step, audit);
  CheckArtifacts(step, audit);
  CheckStanding(step, audit);
  CheckRefusals(step, audit);
  CheckUses(step, audit);
  return audit.status().ok() ? CheckWorld(step.after) : audit.status();
}

}  // namespace polyrules
