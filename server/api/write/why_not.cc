#include "server/api/write/why_not.h"

#include "absl/strings/str_format.h"

namespace polyrules::api {

std::optional<ObjectClass> ClassOf(const WantedItems& wanted, const Ruleset& ruleset) {
  return wanted.type == ObjectId::kNone ? wanted.object_class : ruleset[wanted.type].object_class;
}

std::string WhyNeverMade(const WantedItems& wanted, const Ruleset& ruleset) {
  const ObjectType& type = ruleset[wanted.type];
  const bool is_never_made =
      wanted.type != ObjectId::kNone && (type.Is(Tag::kForbidden) || type.frequency == 0);
  return is_never_made ? "polymorph never makes this" : "";
}

std::string WhyNotFromFodder(const WantedItems& wanted, const World& world) {
  if (wanted.buc || wanted.least_charges || wanted.least_enchantment) {
    const std::optional<ObjectClass> object_class = ClassOf(wanted, *world.ruleset);
    return absl::StrFormat(
        "no %s would come out with that blessing, enchantment or number of charges",
        object_class ? kObjectClassNames[Index(*object_class)] : "item");
  }
  if (wanted.species != SpeciesId::kNone) return "polymorph never makes one of that species";
  return absl::StrFormat("it doesn't come up from this fodder at depth %d", world.depth);
}

}  // namespace polyrules::api
