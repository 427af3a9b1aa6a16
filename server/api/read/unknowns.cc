#include "server/api/read/unknowns.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "core/rules/hero/equipment.h"
#include "core/rules/item/generation.h"

namespace polyrules::api {
namespace {

using List = Place::List;

constexpr Range kUsualLuck = {-10, 10};
// In tenths, by Buc.
constexpr std::array<int, kBucNames.size()> kBlessingPrior = {8, 1, 1};

std::optional<Range> ReadLuckRange(const v1::Hero& hero, const Path& hero_at, Reader& reader) {
  if (!hero.has_luck_range()) return std::nullopt;
  const v1::LuckRange& given = hero.luck_range();
  const Path at = hero_at("luck_range");
  reader.NoUnknownFields(given, at);
  reader.Require(hero.luck() == 0, at, "can't be given beside luck");
  Range luck = kUsualLuck;
  if (given.has_min()) luck.low = reader.Within(given.min(), -kMostLuck, kMostLuck, at("min"));
  if (given.has_max()) luck.high = reader.Within(given.max(), -kMostLuck, kMostLuck, at("max"));
  reader.Require(luck.low <= luck.high, at, "min, %d, is above max, %d", luck.low, luck.high);
  reader.world.hero.luck = std::midpoint(luck.low, luck.high);
  if (luck.low >= luck.high) return std::nullopt;
  reader.Assume(absl::StrFormat("Each Luck from %d to %d is equally likely.", luck.low, luck.high));
  return luck;
}

struct UnresolvedStack {
  Place place;
  Item* item = nullptr;
  const UnresolvedItem* unresolved = nullptr;
};

class Resolver {
 public:
  Resolver(const std::vector<ObjectId>& identified, Reader& reader, Unknowns& unknowns)
      : reader_(reader),
        world_(reader.world),
        ruleset_(reader.ruleset()),
        unknowns_(unknowns),
        identified_(ruleset_.objects.size()),
        shown_(ruleset_.objects.size()),
        frequencies_(ruleset_.objects.size()) {
    for (const ObjectId id : identified) identified_[Index(id)] = true;
    for (size_t i = 0; i < frequencies_.size(); ++i) {
      const ObjectType& type = ruleset_.objects[i];
      frequencies_[i] = type.Is(ObjectClass::kGem) ? 0 : type.frequency;
    }
    for (const uint16_t gem : TypesOf(ObjectClass::kGem, world_)) ++frequencies_[gem];
  }

  void Resolve() {
    for (uint32_t i = 0; i < world_.piles.size(); ++i)
      Collect(world_.piles[i].items, List::kPile, i);
    Collect(world_.hero.pack, List::kPack);
    Collect(world_.monster_items, List::kMonsterItems);
    Collect(world_.contents, List::kContents);
    for (size_t i = 0; i < groups_.size() && reader_.ok(); ++i) ResolveType(groups_[i]);
    if (looks_.size() > 1)
      reader_.Assume("Different looks are drawn independently, so two can be the same type.");
    RefreshPowers(world_);
  }

 private:
  using Group = std::vector<UnresolvedStack>;

  void Collect(std::vector<Item>& items, List list, uint32_t pile = 0) {
    for (uint32_t i = 0; i < items.size(); ++i) {
      Item& item = items[i];
      const UnresolvedStack stack{{list, pile, i}, &item, reader_.unresolved.Of(item.id)};
      if (stack.unresolved != nullptr && stack.unresolved->blessing) AddBlessing(stack.place);
      if (stack.unresolved == nullptr || stack.unresolved->subject.empty()) {
        // An artifact's name doesn't identify its type.
        if (!item.IsArtifact()) shown_[Index(item.type)] = true;
        continue;
      }
      size_t group = groups_.size();
      if (stack.unresolved->shares_type)
        group = looks_.try_emplace(stack.unresolved->subject, group).first->second;
      if (group == groups_.size()) groups_.emplace_back();
      groups_[group].push_back(stack);
    }
  }

  void AddBlessing(Place place) {
    UnknownBlessing& unknown = unknowns_.blessings.emplace_back(UnknownBlessing{place});
    for (size_t buc = 0; buc < kBlessingPrior.size(); ++buc)
      unknown.weights.Add(buc, kBlessingPrior[buc]);
    reader_.Assume(
        absl::StrFormat("An unknown blessing is uncursed %d times in 10, blessed %d and cursed %d.",
                        kBlessingPrior[0], kBlessingPrior[1], kBlessingPrior[2]));
  }

  // Whether the hero could have it on, or in hand.
  bool Fits(const Item& item) const {
    const Hero& hero = world_.hero;
    if (!item.IsEquipped() || hero.dead) return true;
    if (ruleset_[item.type].Is(Tag::kTwoHanded) && hero.Worn(Slot::kShield) != nullptr)
      return false;
    return !hero.form || world_.polyinit != SpeciesId::kNone ||
           CanHaveOn(world_, hero.form_species(), item);
  }

  // The stack as that type, or nothing if its own facts rule that out.
  std::optional<Item> As(const UnresolvedStack& stack, ObjectId type) const {
    const std::vector<Item>& candidates = stack.unresolved->candidates;
    const auto found = std::ranges::find(candidates, type, &Item::type);
    if (found == candidates.end()) return std::nullopt;
    if (stack.place.list == List::kPack && candidates.size() > 1 && !Fits(*found))
      return std::nullopt;
    Item item = *found;
    item.id = stack.item->id;
    item.first_content = stack.item->first_content;
    item.content_count = stack.item->content_count;
    item.hand = stack.item->hand;
    item.holder = stack.item->holder;
    item.dropped = stack.item->dropped;
    return item;
  }

  // Removes those that pass the test, unless all do. Returns whether it removed any.
  template <typename Test>
  static bool LeaveOut(std::vector<ObjectId>& types, Test test) {
    return !std::ranges::all_of(types, test) && std::erase_if(types, test) > 0;
  }

  std::vector<ObjectId> PossibleTypes(const Group& group) {
    const UnresolvedItem& unresolved = *group.front().unresolved;
    const Path root;
    const Path at = root(unresolved.path.c_str());
    std::vector<ObjectId> types;
    for (const Item& candidate : unresolved.candidates) {
      const auto allows = [&](const UnresolvedStack& stack) {
        return As(stack, candidate.type).has_value();
      };
      if (std::ranges::all_of(group, allows)) types.push_back(candidate.type);
    }
    reader_.Require(!types.empty(), at, "no one type fits all that is said of items with its look");
    if (unresolved.candidates.size() == 1) return types;

    std::erase_if(types, [&](ObjectId id) { return identified_[Index(id)]; });
    reader_.Require(!types.empty(), at, "every type that it could be is in identified");
    if (LeaveOut(types, [&](ObjectId id) {
          return shown_[Index(id)] && !ruleset_[id].appearance.empty();
        }))
      reader_.Assume(
          "A type that the scenario names is identified, so no unidentified item is of it.");
    LeaveOut(types, [&](ObjectId id) { return frequencies_[Index(id)] == 0; });
    return types;
  }

  void ResolveType(const Group& group) {
    const UnresolvedItem& unresolved = *group.front().unresolved;
    for (const UnresolvedStack& stack : group) candidates_ += stack.unresolved->candidates.size();
    const Path root;
    reader_.Limit(candidates_, root(unresolved.path.c_str()), "candidates", kMostCandidates);
    if (!reader_.ok()) return;
    const std::vector<ObjectId> types = PossibleTypes(group);
    if (!reader_.ok()) return;

    // Types that the game never makes are left only if there are no others.
    const auto weight = [&](ObjectId id) { return std::max(frequencies_[Index(id)], 1); };
    const size_t likeliest = std::ranges::max_element(types, {}, weight) - types.begin();
    UnknownType unknown;
    int divisor = 0;
    for (const ObjectId type : types) divisor = std::gcd(divisor, weight(type));
    for (size_t i = 0; i < types.size(); ++i) unknown.weights.Add(i, weight(types[i]) / divisor);
    for (const UnresolvedStack& stack : group) {
      std::vector<Item> candidates;
      candidates.reserve(types.size());
      for (const ObjectId type : types) candidates.push_back(As(stack, type).value_or(Item{}));
      *stack.item = candidates[likeliest];
      unknown.stacks.push_back({stack.place, std::move(candidates)});
    }
    State(unresolved, types, group.size());
    if (types.size() > 1) unknowns_.types.push_back(std::move(unknown));
  }

  void State(const UnresolvedItem& unresolved, const std::vector<ObjectId>& types, size_t stacks) {
    if (types.size() == 1) {
      if (unresolved.candidates.size() > 1)
        reader_.Assume(
            absl::StrFormat("%s can only be \"%s\".", unresolved.subject, ruleset_[types[0]].name));
      return;
    }
    reader_.Assume(absl::StrFormat("%s is one of %d types, %s%s.", unresolved.subject, types.size(),
                                   frequencies_[Index(types[0])] > 0
                                       ? "weighted by how often the game makes them"
                                       : "all equally likely",
                                   stacks > 1 ? ", and the same in every stack" : ""));
  }

  Reader& reader_;
  World& world_;
  const Ruleset& ruleset_;
  Unknowns& unknowns_;
  // These three are by ObjectId.
  std::vector<bool> identified_;
  std::vector<bool> shown_;
  std::vector<int> frequencies_;
  std::vector<Group> groups_;                 // The stacks of each are of one type.
  std::map<std::string_view, size_t> looks_;  // The group of each shuffled look.
  uint64_t candidates_ = 0;
};

}  // namespace

Unknowns ReadUnknowns(const v1::Scenario& message, const Path& at, Reader& reader) {
  Unknowns unknowns;
  unknowns.luck = ReadLuckRange(message.hero(), at("hero"), reader);
  std::vector<ObjectId> identified;
  for (int i = 0; i < message.identified_size() && reader.ok(); ++i)
    identified.push_back(reader.ObjectNamed(message.identified(i), at("identified", i)));
  if (reader.ok() && !reader.unresolved.empty()) Resolver(identified, reader, unknowns).Resolve();
  return unknowns;
}

}  // namespace polyrules::api
