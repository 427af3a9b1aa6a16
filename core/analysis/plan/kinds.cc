#include "core/analysis/plan/kinds.h"

#include <algorithm>
#include <cmath>

#include "core/rules/hero/luck.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/stack.h"
#include "core/rules/item/transform.h"

namespace polyrules::plan {
namespace {

constexpr int kStepsPerHit = 3;

// An item that the player might take this one for.
Item AsType(Item item, ObjectId type, const Ruleset& ruleset) {
  item.type = type;
  item.material = ruleset[type].material;
  if (ruleset[type].Is(ObjectClass::kTool))
    item.charges = static_cast<int16_t>(ruleset[type].fresh_charges.low);
  return item;
}

}  // namespace

bool DipUntilChanged(Item& item, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const bool takes_no_dip =
      ruleset[item.type].Is(ObjectClass::kCoin) ||
      (item.type == ruleset.known_objects.potion_of_water && ruleset.items.dipped_water_is_lost);
  if (takes_no_dip || IsImmune(ruleset, item)) return false;
  Transform(item, play);
  return true;
}

Kinds::Kinds(const World& world, const Objective& objective, BudgetedEnumerator& enumerator)
    : world_(world),
      ruleset_(*world.ruleset),
      objective_(objective),
      enumerator_(enumerator),
      looks_(world),
      canonical_(ruleset_, objective),
      sights_(1) {
  Held({});  // So that a destroyed stack has a family.
}

Details Kinds::DetailsFor(const Objective& objective) {
  Goal goal;
  for (const Want& want : objective.wants) goal.items.push_back(want.items);
  const Details details = TallyOf("", std::move(goal)).details.With(Detail::kTimesRead);
  return objective.restore_ability ? details.With(Detail::kHaze) : details;
}

SightId Kinds::Intern(const Sight& sight) {
  const auto index = std::ranges::find(sights_, sight) - sights_.begin();
  if (index == std::ssize(sights_)) sights_.push_back(sight);
  return static_cast<SightId>(index);
}

std::vector<Kinds::RawOutcome> Kinds::Enumerate(Item item, int quantity, Means means) {
  item.quantity = quantity;
  // Only a change resets this, so it tells a change into the same type from none.
  item.retouched = true;
  std::vector<RawOutcome> outcomes;
  Item after;
  Hit hit;
  const Odds seeding = SeedingOdds(Luck(world_));
  const auto rule = [&](Dice& dice) {
    Play play(world_, dice);
    after = item;
    hit = means == Means::kWand          ? HitStack(after, seeding, play)
          : DipUntilChanged(after, play) ? Hit::Changed()
                                         : Hit();
  };
  enumerator_.Run(kStepsPerHit, rule, [&](double probability) {
    RawOutcome outcome{.affected = hit.affected(), .seeded = hit.seeded()};
    if (!after.retouched) {
      // Where no want reads a new tool's charges they aren't rolled, and the fewest will do.
      if (after.charges == 0)
        after.charges = static_cast<int16_t>(ruleset_[after.type].fresh_charges.low);
      outcome.item = canonical_(after);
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

FamilyId Kinds::Held(Claim claim, const Item& example) {
  const ObjectType& type = ruleset_[example.type];
  const bool stacks = type.Is(Tag::kStackable);
  const auto [entry, is_new] =
      held_.try_emplace({claim, type.object_class, stacks, CanBeConsumed(ruleset_, example)});
  if (is_new) {
    entry->second = Add(
        {.example = example, .object_class = type.object_class, .claim = claim, .stacks = stacks});
  }
  return entry->second;
}

uint32_t Kinds::FateOf(const Item& canonical) {
  if (const auto known = fate_of_.find(canonical); known != fate_of_.end()) return known->second;
  Fate fate{canonical, objective_.ClaimOf(ruleset_, canonical),
            ruleset_[canonical.type].Is(Tag::kStackable)};
  // Two units show all that the quantity does.
  fate.signature = Enumerate(canonical, fate.stacks ? 2 : 1, Means::kWand);
  enumerator_.Charge(std::ssize(fates_) / 8);
  const auto alike = std::ranges::find_if(fates_, [&](const Fate& other) {
    return other.claim == fate.claim && other.stacks == fate.stacks &&
           ruleset_[other.example.type].Is(ruleset_[canonical.type].object_class) &&
           (other.example.type == ruleset_.known_objects.potion_of_water) ==
               (canonical.type == ruleset_.known_objects.potion_of_water) &&
           other.signature == fate.signature;
  });
  const auto index = static_cast<uint32_t>(alike - fates_.begin());
  if (alike == fates_.end()) fates_.push_back(std::move(fate));
  return fate_of_[canonical] = index;
}

FamilyId Kinds::FamilyOf(const Item& item, SightId sight, Use use) {
  const std::tuple key(canonical_(item), sight, use);
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  const Item& canonical = std::get<Item>(key);
  const bool is_treasure =
      objective_.is_a_players && TreasureOf(ruleset_, canonical) != Treasure::kNone;
  if (use == Use::kHeld || (use == Use::kDefault && is_treasure) ||
      !objective_.HasUseFor(ruleset_, canonical))
    return known_[key] = Held(objective_.ClaimOf(ruleset_, canonical), canonical);

  const uint32_t fate = FateOf(canonical);
  const auto [entry, is_new] = by_fate_.try_emplace({fate, sight});
  if (is_new) {
    entry->second = Add({.example = fates_[fate].example,
                         .object_class = ruleset_[item.type].object_class,
                         .claim = fates_[fate].claim,
                         .is_fodder = true,
                         .stacks = fates_[fate].stacks,
                         .sight = sight,
                         .fate = fate});
  }
  return known_[key] = entry->second;
}

FamilyId Kinds::Believed(std::span<const Possibility> types,
                         const std::optional<BlessingShares>& blessings, SightId sight, Use use) {
  enumerator_.Charge(std::ssize(types));
  if (use == Use::kDefault) use = Suspect(ruleset_, types) ? Use::kHeldUntilKnown : Use::kFodder;
  const Use now = use == Use::kHeldUntilKnown ? Use::kHeld : use;
  const Use once_known = types.size() > 1 && use != Use::kHeld ? Use::kDefault : now;
  std::map<std::tuple<FamilyId, FamilyId, Material>, double> shares;
  for (auto [item, type_share] : types) {
    BlessingShares own{};
    own[Index(item.buc)] = 1;
    for (size_t buc = 0; buc < own.size(); ++buc) {
      const double share = type_share * blessings.value_or(own)[buc];
      if (share == 0) continue;
      item.buc = static_cast<Buc>(buc);
      shares[{FamilyOf(item, sight, now), FamilyOf(item, sight, once_known), item.material}] +=
          share;
    }
  }
  if (shares.size() == 1) return std::get<0>(shares.begin()->first);

  std::vector<Family::Member> members;
  members.reserve(shares.size());
  for (const auto& [key, share] : shares)
    members.push_back({std::get<0>(key), std::get<1>(key), std::get<Material>(key), share});
  const auto [entry, is_new] = mixtures_.try_emplace(members);
  if (!is_new) return entry->second;
  Family family = families_[members.front().family];
  for (const Family::Member& member : members) {
    family.stacks |= families_[member.family].stacks;
    family.is_fodder &= families_[member.family].is_fodder;
    family.may_be_fodder |= now == Use::kHeld && families_[member.revealed].is_fodder;
    family.has_one_claim &= families_[member.family].claim == family.claim;
  }
  family.members = std::move(members);
  return entry->second = Add(std::move(family));
}

FamilyId Kinds::SeenAs(const Item& item, SightId sight_id, bool is_recognised) {
  const Sight& sight = sights_[Index(sight_id)];
  const bool is_hidden = !is_recognised && sight.hidden.Has(item.type);
  if (!is_hidden && !sight.blessings) return FamilyOf(item, sight_id);
  Item canonical = canonical_(item);
  if (sight.blessings) canonical.buc = Buc::kUncursed;
  const std::tuple key(canonical, sight_id, is_hidden);
  if (const auto known = seen_.find(key); known != seen_.end()) return known->second;

  std::vector<Possibility> types;
  double total = 0;
  for (const ObjectId type : looks_.Alike(item.type)) {
    if (!is_hidden || !sight.hidden.Has(type)) continue;
    types.push_back({AsType(canonical, type, ruleset_), 1.0 * looks_.Frequency(type)});
    total += types.back().chance;
  }
  for (Possibility& one : types) one.chance /= total;
  if (types.empty()) types = {{canonical, 1}};
  const FamilyId family = Believed(types, sight.blessings, sight_id, Use::kDefault);
  return seen_[key] = family;
}

double Kinds::ValueOfUnit(FamilyId id) const {
  const Family& family = families_[id];
  if (family.members.empty())
    return family.claim.want == kUnwanted ? 0 : objective_.wants[family.claim.want].value;
  double value = 0;
  for (const Family::Member& member : family.members)
    value += member.share * ValueOfUnit(member.family);
  return value;
}

std::vector<FamilyId> Kinds::ResultsOf(const std::vector<RawOutcome>& raw, SightId sight_id,
                                       bool may_be_wanted) {
  // Shares that differ only by rounding would make families of their own.
  constexpr double kGrid = 1LL << 36;
  const Sight sight = sights_[Index(sight_id)];
  std::vector<FamilyId> results(raw.size());
  std::map<Kind, std::vector<size_t>> by_look;
  for (size_t i = 0; i < raw.size(); ++i) {
    const Item& item = raw[i].item;
    if (item.type == ObjectId::kNone) continue;
    results[i] = SeenAs(item, sight_id);
    if (sight.hidden.Has(item.type) && !families_[results[i]].members.empty())
      by_look[{results[i], item.quantity}].push_back(i);
  }
  for (const auto& [seen, indexes] : by_look) {
    double total = 0;
    for (const size_t i : indexes) total += raw[i].probability;
    std::vector<Possibility> types;
    for (const size_t i : indexes)
      types.push_back({raw[i].item, std::round(raw[i].probability / total * kGrid) / kGrid});
    const Use use = families_[seen.family].is_fodder ? Use::kFodder : Use::kHeldUntilKnown;
    const FamilyId family = Believed(types, sight.blessings, sight_id, use);
    if (may_be_wanted && ValueOfUnit(family) > ValueOfUnit(seen.family)) continue;
    for (const size_t i : indexes) results[i] = family;
  }
  return results;
}

std::vector<ZapOutcome> Kinds::ListOutcomes(Kind kind, Means means) {
  std::map<std::tuple<Kind, Material, bool, bool>, double> merged;
  const Family& family = families_[kind.family];
  const std::vector<Family::Member> itself = {{kind.family, kind.family, Material::kNone, 1}};
  bool may_be_affected = means == Means::kWand;
  for (const Family::Member& member : family.members.empty() ? itself : family.members) {
    const uint32_t fate = families_[member.family].fate;
    const auto [entry, is_new] = raw_.try_emplace({fate, kind.quantity, means});
    std::vector<RawOutcome>& raw = entry->second;
    if (is_new) raw = Enumerate(fates_[fate].example, kind.quantity, means);
    enumerator_.Charge(std::ssize(raw) / 2);
    const auto [seen, is_unseen] =
        results_.try_emplace({fate, kind.quantity, means, family.sight, !family.has_one_claim});
    std::vector<FamilyId>& results = seen->second;
    if (is_unseen) results = ResultsOf(raw, family.sight, !family.has_one_claim);
    for (size_t i = 0; i < raw.size(); ++i) {
      const RawOutcome& outcome = raw[i];
      Kind after{results[i], outcome.item.quantity};
      Material material = outcome.material;
      if (outcome.item.type == ObjectId::kNone) {
        material = member.material;
        if (after.quantity > 0)
          after.family = family.sight == SightId::kClear ? member.revealed : kind.family;
      }
      may_be_affected |= outcome.affected;
      merged[{after, material, outcome.affected, outcome.seeded}] +=
          member.share * outcome.probability;
    }
  }
  std::vector<ZapOutcome> outcomes;
  for (const auto& [key, probability] : merged) {
    const auto& [after, material, affected, seeded] = key;
    if (may_be_affected) outcomes.push_back({after, material, affected, seeded, probability});
  }
  return outcomes;
}

const std::vector<ZapOutcome>& Kinds::OutcomesOf(Kind kind, Means means) {
  if (const auto known = outcomes_.find({kind, means}); known != outcomes_.end())
    return known->second;
  std::vector<ZapOutcome> outcomes = ListOutcomes(kind, means);
  return outcomes_[{kind, means}] = std::move(outcomes);
}

}  // namespace polyrules::plan
