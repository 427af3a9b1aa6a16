#include "core/env/piling/looks.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

namespace polyrules::env {

Looks::Looks(const Ruleset& ruleset) : is_obvious_(ruleset.objects.size(), true) {
  std::map<std::pair<ObjectClass, std::string_view>, ObjectId> first_with_look;
  std::map<std::string_view, std::vector<ObjectId>> groups;
  for (const ObjectType& type : ruleset.objects) {
    const auto id = static_cast<ObjectId>(unshuffled_.size());
    const ObjectId look =
        type.appearance.empty()
            ? id
            : first_with_look.try_emplace({type.object_class, type.appearance}, id).first->second;
    unshuffled_.push_back(look);
    if (!type.shuffle_group.empty()) groups[type.shuffle_group].push_back(id);
    if (look != id || !type.shuffle_group.empty())
      is_obvious_[Index(look)] = is_obvious_[Index(id)] = false;
  }
  for (auto& [name, group] : groups) groups_.push_back(std::move(group));
  guises_ = groups_;
  std::map<ObjectId, std::vector<ObjectId>> by_look;
  for (size_t id = 1; id < unshuffled_.size(); ++id) {
    if (!is_obvious_[id] && ruleset.objects[id].shuffle_group.empty())
      by_look[unshuffled_[id]].push_back(static_cast<ObjectId>(id));
  }
  for (auto& [look, types] : by_look) guises_.push_back(std::move(types));
  guise_of_.resize(unshuffled_.size(), UINT8_MAX);
  for (const std::vector<ObjectId>& guise : guises_) {
    Lottery& lottery = lotteries_.emplace_back();
    for (const ObjectId type : guise) {
      guise_of_[Index(type)] = lotteries_.size() - 1;
      lottery.Add(type, std::max(ruleset[type].frequency, 1));
    }
  }
}

bool Looks::IsPossible(const Assignment& looks) const {
  if (looks.size() != unshuffled_.size()) return false;
  Assignment sorted_back = looks;
  for (const std::vector<ObjectId>& group : groups_) {
    Assignment assigned;
    Assignment original;
    for (const ObjectId type : group) {
      assigned.push_back(looks[Index(type)]);
      original.push_back(sorted_back[Index(type)] = unshuffled_[Index(type)]);
    }
    if (!std::ranges::is_permutation(assigned, original)) return false;
  }
  return sorted_back == unshuffled_;
}

}  // namespace polyrules::env
