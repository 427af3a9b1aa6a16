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
Number Threshold(Number value, const Objective& objective, std::optional<int> WantedItems::*field) {
  std::optional<int> met;
  bool any = false;
  for (const Want& want : objective.wants) {
    const std::optional<int>& least = want.items.*field;
    any |= least.has_value();
    if (least && *least <= value) met = std::max(met, least);
  }
  constexpr Number kLowest = std::numeric_limits<Number>::min();
  return static_cast<Number>(any ? std::max<int>(met.value_or(kLowest), kLowest) : 0);
}

}  // namespace

Kinds::Kinds(const World& world, const Objective& objective, BudgetedEnumerator& enumerator)
    : world_(world), ruleset_(*world.ruleset), objective_(objective), enumerator_(enumerator) {
  for (const Want& want : objective.wants) {
    for (size_t i = 0; i < kObjectClassNames.size(); ++i) {
      const auto one = static_cast<ObjectClass>(i);
      const bool has_type = want.items.type == ObjectId::kNone || ruleset_[want.items.type].Is(one);
      if (has_type && want.items.object_class.value_or(one) == one) wanted_classes_.Add(one);
    }
  }
  Held({});  // So that a destroyed stack has a family.
}

Details Kinds::DetailsFor(const Objective& objective) {
  Goal goal;
  for (const Want& want : objective.wants) goal.items.push_back(want.items);
  const Details details = TallyOf("", std::move(goal)).details.With(Detail::kTimesRead);
  return objective.restore_ability ? details.With(Detail::kHaze) : details;
}

bool Kinds::IsOfUse(const Item& item) const {
  // One corpse becomes boots.
  return wanted_classes_.Has(ruleset_[item.type].object_class) ||
         item.type == ruleset_.known_objects.corpse;
}

Item Kinds::Canonical(const Item& item) {
  const ObjectType& type = ruleset_[item.type];
  Item canonical{.type = item.type,
                 .buc = item.buc,
                 .material = type.Is(ObjectClass::kGem) ? item.material : type.material,
                 .laid_by_hero = item.laid_by_hero};
  if (ruleset_.items.books_go_blank) canonical.times_read = item.times_read;
  canonical.charges = Threshold(item.charges, objective_, &WantedItems::least_charges);
  canonical.enchantment = Threshold(item.enchantment, objective_, &WantedItems::least_enchantment);
  const auto names_species = [&](const Want& want) { return want.items.species == item.species; };
  if (item.type == ruleset_.known_objects.corpse ||
      std::ranges::any_of(objective_.wants, names_species)) {
    canonical.species = item.species;
  }
  if (!item.IsHazy() || !objective_.restore_ability) return canonical;

  // Origins that no want could match are all alike.
  const auto could_match = [&](const Want& want) {
    return want.items.type == item.original ||
           (want.items.type == ObjectId::kNone &&
            want.items.object_class.value_or(type.object_class) == type.object_class);
  };
  if (std::ranges::any_of(objective_.wants, could_match)) {
    canonical.original = item.original;
  } else if (!objective_.ClaimOf(ruleset_, item).IsEmpty()) {
    ObjectId& usual = unwanted_original_[Index(type.object_class)];
    if (usual == ObjectId::kNone) usual = item.original;
    canonical.original = usual;
  }
  return canonical;
}

std::vector<Kinds::RawOutcome> Kinds::Enumerate(Item item, int quantity) {
  item.quantity = quantity;
  // Only a change resets this, so it tells a change into the same type from none.
  item.retouched = true;
  std::vector<RawOutcome> outcomes;
  Item after;
  Hit hit;
  const auto rule = [&](Dice& dice) {
    Play play(world_, dice);
    after = item;
    hit = HitStack(after, /*may_seed=*/true, play);
  };
  enumerator_.Run(kStepsPerHit, rule, [&](double probability) {
    RawOutcome outcome{.affected = hit.affected, .seeded = hit.seeded};
    if (!after.retouched) {
      outcome.item = Canonical(after);
      outcome.material = after.material;
    }
    outcome.item.quantity = after.quantity;
    // Rolls that no want reads come out side by side.
    if (!outcomes.empty()) outcome.probability = outcomes.back().probability;
    if (outcomes.empty() || outcome != outcomes.back()) {
      outcome.probability = 0;
      outcomes.push_back(outcome);
    }
    outcomes.back().probability += probability;
  });
  return outcomes;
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
  const Item canonical = Canonical(item);
  if (const auto known = by_canonical_.find(canonical); known != by_canonical_.end())
    return known->second;

  const Family family{.example = canonical,
                      .claim = objective_.ClaimOf(ruleset_, canonical),
                      .is_fodder = true,
                      .stacks = ruleset_[item.type].Is(Tag::kStackable)};
  // Two units show all that the quantity does.
  std::vector<RawOutcome> signature = Enumerate(canonical, family.stacks ? 2 : 1);
  enumerator_.Charge(static_cast<int64_t>(signatures_.size()) / 8);
  const auto alike = std::ranges::find_if(signatures_, [&](const auto& other) {
    const Family& known = families_[other.second];
    return known.claim == family.claim && known.stacks == family.stacks && other.first == signature;
  });
  if (alike != signatures_.end()) return by_canonical_[canonical] = alike->second;
  signatures_.emplace_back(std::move(signature), Add(family));
  return by_canonical_[canonical] = signatures_.back().second;
}

std::vector<ZapOutcome> Kinds::ListOutcomes(Kind kind) {
  std::map<std::tuple<Kind, Material, bool, bool>, double> merged;
  const Family& family = families_[kind.family];
  for (const Family::Member& member : family.members) {
    for (const ZapOutcome& outcome : OutcomesOf({member.family, kind.quantity})) {
      const Material material =
          outcome.material == Material::kNone ? member.material : outcome.material;
      merged[{outcome.kind, material, outcome.affected, outcome.seeded}] +=
          member.share * outcome.probability;
    }
  }
  if (family.members.empty()) {
    for (const RawOutcome& outcome : Enumerate(family.example, kind.quantity)) {
      Kind after{0, outcome.item.quantity};
      if (after.quantity > 0)
        after.family = outcome.item.type == ObjectId::kNone ? kind.family : FamilyOf(outcome.item);
      merged[{after, outcome.material, outcome.affected, outcome.seeded}] += outcome.probability;
    }
  }
  std::vector<ZapOutcome> outcomes;
  for (const auto& [key, probability] : merged) {
    const auto& [after, material, affected, seeded] = key;
    outcomes.push_back({after, material, affected, seeded, probability});
  }
  return outcomes;
}

const std::vector<ZapOutcome>& Kinds::OutcomesOf(Kind kind) {
  if (const auto known = outcomes_.find(kind); known != outcomes_.end()) return known->second;
  std::vector<ZapOutcome> outcomes = ListOutcomes(kind);
  return outcomes_[kind] = std::move(outcomes);
}

}  // namespace polyrules::plan
