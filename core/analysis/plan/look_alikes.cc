#include "core/analysis/plan/look_alikes.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>

#include "core/rules/item/generation.h"

namespace polyrules::plan {

LookAlikes::LookAlikes(const World& world)
    : groups_(1), group_(world.ruleset->objects.size()), frequencies_(group_.size()) {
  for (const uint16_t gem : TypesOf(ObjectClass::kGem, world)) ++frequencies_[gem];
  std::map<std::tuple<ObjectClass, std::string_view, std::string_view>, size_t> by_look;
  for (size_t i = 1; i < group_.size(); ++i) {
    const ObjectType& type = world.ruleset->objects[i];
    if (!type.Is(ObjectClass::kGem)) frequencies_[i] = type.frequency;
    if (type.appearance.empty() || frequencies_[i] == 0) continue;
    const auto [group, is_new] = by_look.try_emplace(
        {type.object_class, type.shuffle_group, type.shuffle_group.empty() ? type.appearance : ""},
        groups_.size());
    if (is_new) groups_.emplace_back();
    by_class_[Index(type.object_class)].push_back(static_cast<ObjectId>(i));
    group_[i] = group->second;
    groups_[group->second].push_back(static_cast<ObjectId>(i));
  }
}

TypeSet LookAlikes::AllHidden() const {
  TypeSet hidden;
  for (const std::vector<ObjectId>& group : groups_) {
    if (group.size() < 2) continue;
    for (const ObjectId type : group) hidden.Add(type);
  }
  return hidden;
}

void LookAlikes::Discover(ObjectId type, TypeSet& hidden) const {
  if (!hidden.Has(type)) return;
  hidden.Remove(type);
  const auto is_hidden = [&](ObjectId other) { return hidden.Has(other); };
  if (std::ranges::count_if(Alike(type), is_hidden) == 1)
    hidden.Remove(*std::ranges::find_if(Alike(type), is_hidden));
}

}  // namespace polyrules::plan
