#include "core/analysis/plan/kinds.h"

#include <algorithm>
#include <tuple>

#include "core/rules/item/stack.h"
#include "core/rules/item/transform.h"

namespace polyrules::plan {
namespace {

constexpr int kStepsPerHit = 3;

// Of the thresholds that the wants set, the highest that `value` meets, or else one below them all.
template <typename Number>
Number Threshold(Number value, const Wishes& wishes, std::optional<int> WantedItems::*field) {
  std::optional<int> met;
  bool any = false;
  for (const Want& want : wishes.wants) {
    const std::optional<int>& least = want.items.*field;
    any |= least.has_value();
    if (least && *least <= value) met = std::max(met, least);
  }
  constexpr Number kLowest = std::numeric_limits<Number>::min();
  return static_cast<Number>(any ? std::max<int>(met.value_or(kLowest), kLowest) : 0);
}

}  // namespace

Kinds::Kinds(const World& world, const Wishes& wishes, Effort& effort)
    : world_(world), ruleset_(*world.ruleset), wishes_(wishes), effort_(effort) {
  for (const Want& want : wishes.wants) {
    for (size_t i = 0; i < kObjectClassNames.size(); ++i) {
      const auto one = static_cast<ObjectClass>(i);
      const bool has_type = want.items.type == ObjectId::kNone || ruleset_[want.items.type].Is(one);
      if (has_type && want.items.object_class.value_or(one) == one) wanted_classes_.Add(one);
    }
  }
  Held({});  // So that a destroyed stack has a family.
}

Details Kinds::DetailsFor(const Wishes& wishes) {
  Goal goal;
  for (const Want& want : wishes.wants) goal.items.push_back(want.items);
  const Details details = TallyOf("", std::move(goal)).details.With(Detail::kTimesRead);
  return wishes.restore_ability ? details.With(Detail::kHaze) : details;
}

bool Kinds::IsOfUse(const Item& item) const {
  // One corpse becomes boots.
  return wanted_classes_.Has(ruleset_[item.type].object_class) ||
         item.type == ruleset_.known_objects.corpse;
}

Item Kinds::Essence(const Item& item) {
  const ObjectType& type = ruleset_[item.type];
  Item essence{.type = item.type,
               .buc = item.buc,
               .material = type.Is(ObjectClass::kGem) ? item.material : type.material,
               .laid_by_hero = item.laid_by_hero};
  if (ruleset_.items.books_go_blank) essence.times_read = item.times_read;
  essence.charges = Threshold(item.charges, wishes_, &WantedItems::least_charges);
  essence.enchantment = Threshold(item.enchantment, wishes_, &WantedItems::least_enchantment);
  const auto names_species = [&](const Want& want) { return want.items.species == item.species; };
  if (item.type == ruleset_.known_objects.corpse ||
      std::ranges::any_of(wishes_.wants, names_species)) {
    essence.species = item.species;
  }
  if (!item.IsHazy() || !wishes_.restore_ability) return essence;

  // Origins that no want could match are all alike.
  const auto could_match = [&](const Want& want) {
    return want.items.type == item.original ||
           (want.items.type == ObjectId::kNone &&
            want.items.object_class.value_or(type.object_class) == type.object_class);
  };
  if (std::ranges::any_of(wishes_.wants, could_match)) {
    essence.original = item.original;
  } else if (!wishes_.ClaimOf(ruleset_, item).IsEmpty()) {
    ObjectId& usual = unwanted_original_[Index(type.object_class)];
    if (usual == ObjectId::kNone) usual = item.original;
    essence.original = usual;
  }
  return essence;
}

std::vector<Kinds::RawFall> Kinds::Enumerate(Item item, int quantity) {
  item.quantity = quantity;
  // Only a change resets this, so it tells a change into the same type from none.
  item.retouched = true;
  std::vector<RawFall> falls;
  Item after;
  Hit hit;
  const auto rule = [&](Dice& dice) {
    Play play(world_, dice);
    after = item;
    hit = HitStack(after, /*may_seed=*/true, play);
  };
  effort_.Run(kStepsPerHit, rule, [&](double probability) {
    RawFall fall{.affected = hit.affected, .seeded = hit.seeded};
    if (!after.retouched) {
      fall.item = Essence(after);
      fall.material = after.material;
    }
    fall.item.quantity = after.quantity;
    // Rolls that no want reads come out side by side.
    if (!falls.empty()) fall.probability = falls.back().probability;
    if (falls.empty() || fall != falls.back()) {
      fall.probability = 0;
      falls.push_back(fall);
    }
    falls.back().probability += probability;
  });
  return falls;
}

FamilyId Kinds::Add(Family family) {
  families_.push_back(std::move(family));
  return static_cast<FamilyId>(families_.size() - 1);
}

FamilyId Kinds::Held(Claim claim) {
  const auto [entry, is_new] = held_.try_emplace(claim);
  if (is_new) entry->second = Add({.claim = claim});
  return entry->second;
}

FamilyId Kinds::Mixture(std::vector<Family::Member> members) {
  Family family = families_[members.front().family];
  for (const Family::Member& member : members) family.stacks |= families_[member.family].stacks;
  family.members = std::move(members);
  return Add(std::move(family));
}

FamilyId Kinds::FamilyOf(const Item& item) {
  const Item essence = Essence(item);
  if (const auto known = by_essence_.find(essence); known != by_essence_.end())
    return known->second;

  const Family family{.like = essence,
                      .claim = wishes_.ClaimOf(ruleset_, essence),
                      .is_fodder = true,
                      .stacks = ruleset_[item.type].Is(Tag::kStackable)};
  // Two units show all that the quantity does.
  std::vector<RawFall> signature = Enumerate(essence, family.stacks ? 2 : 1);
  effort_.Charge(static_cast<int64_t>(signatures_.size()) / 8);
  const auto alike = std::ranges::find_if(signatures_, [&](const auto& other) {
    const Family& known = families_[other.second];
    return known.claim == family.claim && known.stacks == family.stacks && other.first == signature;
  });
  if (alike != signatures_.end()) return by_essence_[essence] = alike->second;
  signatures_.emplace_back(std::move(signature), Add(family));
  return by_essence_[essence] = signatures_.back().second;
}

std::vector<Fall> Kinds::ListFalls(Kind kind) {
  std::map<std::tuple<Kind, Material, bool, bool>, double> merged;
  const Family& family = families_[kind.family];
  for (const Family::Member& member : family.members) {
    for (const Fall& fall : FallsOf({member.family, kind.quantity})) {
      const Material material = fall.material == Material::kNone ? member.material : fall.material;
      merged[{fall.kind, material, fall.affected, fall.seeded}] += member.share * fall.probability;
    }
  }
  if (family.members.empty()) {
    for (const RawFall& fall : Enumerate(family.like, kind.quantity)) {
      Kind after{0, fall.item.quantity};
      if (after.quantity > 0)
        after.family = fall.item.type == ObjectId::kNone ? kind.family : FamilyOf(fall.item);
      merged[{after, fall.material, fall.affected, fall.seeded}] += fall.probability;
    }
  }
  std::vector<Fall> falls;
  for (const auto& [key, probability] : merged) {
    const auto& [after, material, affected, seeded] = key;
    falls.push_back({after, material, affected, seeded, probability});
  }
  return falls;
}

const std::vector<Fall>& Kinds::FallsOf(Kind kind) {
  if (const auto known = falls_.find(kind); known != falls_.end()) return known->second;
  std::vector<Fall> falls = ListFalls(kind);
  return falls_[kind] = std::move(falls);
}

}  // namespace polyrules::plan
