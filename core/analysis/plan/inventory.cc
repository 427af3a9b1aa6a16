#include "core/analysis/plan/inventory.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace polyrules::plan {
namespace {

constexpr int kPotionsFromCursed = 2;

Entry EntryAt(Place place, const Scenario& scenario) {
  Entry entry{.place = place, .item = At(place, scenario.start)};
  entry.parts = {{entry.item.id, entry.item.quantity}};
  if (const auto [type, stack] = scenario.unknowns.Find(entry.item, scenario.start);
      type != nullptr) {
    entry.type = type;
    entry.index_in_type = stack - type->stacks.data();
  }
  for (const UnknownBlessing& unknown : scenario.unknowns.blessings) {
    if (unknown.place == place) entry.blessing = &unknown;
  }
  return entry;
}

// The reasons that no option overrides.
KeepReason WhyItCannotBeLaid(const Entry& entry, const KnownObjects& known) {
  const Item& item = entry.item;
  if (item.slot != Slot::kNone || item.chained) return KeepReason::kEquipped;
  if (item.IsArtifact()) return KeepReason::kArtifact;
  if (entry.place.list != Place::List::kPack || entry.type != nullptr) return KeepReason::kNone;
  if (item.type == known.luckstone && item.IsCursed()) return KeepReason::kLowersLuck;
  const bool may_be_cursed = item.IsCursed() || entry.blessing != nullptr;
  return item.type == known.loadstone && may_be_cursed ? KeepReason::kCannotBeDropped
                                                       : KeepReason::kNone;
}

// Also fills in what the reason needs.
KeepReason WhyItIsTooDear(Entry& entry, const Question& question, const Ruleset& ruleset) {
  const auto labelled = question.labels.find(entry.item.id);
  const std::string label = labelled == question.labels.end() ? "" : labelled->second;
  const std::vector<Possibility> possibilities = entry.Possibilities();
  const auto holds = [](const Possibility& one) { return one.item.holds_unlisted; };
  if (entry.item.content_count > 0 || std::ranges::any_of(possibilities, holds))
    return KeepReason::kHasContents;
  if (entry.type == nullptr && entry.item.type == ruleset.known_objects.luckstone)
    return KeepReason::kGivesLuck;
  entry.treasure = TreasureOf(ruleset, entry.item);
  const auto is_the_same = [&](const Possibility& one) {
    return TreasureOf(ruleset, one.item) == entry.treasure;
  };
  if (entry.treasure != Treasure::kNone && std::ranges::all_of(possibilities, is_the_same))
    return KeepReason::kTreasure;
  // Players mark holy water long before the game shows its blessing.
  const bool is_in_doubt = entry.type != nullptr || entry.blessing != nullptr;
  if (is_in_doubt && HintsAtHolyWater(ruleset, label, possibilities)) {
    entry.suspicion.likeliest = ruleset.known_objects.potion_of_water;
    return KeepReason::kLabelled;
  }
  // A list is only fodder, and often leaves the blessings out.
  if (question.is_whole_pack && entry.blessing != nullptr && IsSurelyWater(ruleset, possibilities))
    return KeepReason::kUntestedWater;
  if (entry.type == nullptr)
    return MakesStrongPet(ruleset, entry.item) ? KeepReason::kStrongPet : KeepReason::kNone;
  entry.suspicion.likeliest = TreasureHintedAt(ruleset, label, possibilities);
  if (entry.suspicion.likeliest != ObjectId::kNone) return KeepReason::kLabelled;
  entry.suspicion = Suspect(ruleset, possibilities).value_or(Suspicion{});
  return entry.suspicion.chance > 0 ? KeepReason::kSuspected : KeepReason::kNone;
}

KeepReason KeepReasonOf(Entry& entry, const Question& question, const Ruleset& ruleset) {
  const ItemId id = entry.item.id;
  if (question.kept.contains(id)) return KeepReason::kAsked;
  KeepReason reason = WhyItCannotBeLaid(entry, ruleset.known_objects);
  if (reason == KeepReason::kNone && !question.spent.contains(id)) {
    reason = WhyItIsTooDear(entry, question, ruleset);
  }
  const bool is_of_no_use =
      reason == KeepReason::kNone && !question.objective.HasUseFor(ruleset, entry.item);
  return is_of_no_use ? KeepReason::kOfNoUse : reason;
}

// Of each staple, the one that a player would rely on stays.
void KeepStaples(const Question& question, const Ruleset& ruleset, Inventory& inventory) {
  const auto merit = [](const Entry* entry) {
    const Item& item = entry->item;
    return std::tuple(!item.IsHazy(), !item.IsCursed(), entry->blessing == nullptr,
                      !entry->IsFodder(), item.quantity, item.charges, item.IsBlessed());
  };
  std::map<ObjectId, Entry*> best;
  for (Entry& entry : inventory) {
    if (entry.type != nullptr || ruleset[entry.item.type].treasure != Treasure::kStaple ||
        question.unpaid.contains(entry.item.id))
      continue;
    Entry*& rival = best[entry.item.type];
    if (rival == nullptr || merit(&entry) > merit(rival)) rival = &entry;
  }
  for (const auto& [type, entry] : best) {
    if (!entry->IsFodder() || question.spent.contains(entry->item.id)) continue;
    entry->keep_reason = KeepReason::kTreasure;
    entry->treasure = Treasure::kStaple;
  }
}

// Stacks whose blessing isn't known may differ in it, and so stay apart.
Inventory Pooled(Inventory inventory, const Ruleset& ruleset) {
  Inventory pooled;
  for (Entry& entry : inventory) {
    const auto pool = std::ranges::find_if(pooled, [&](const Entry& other) {
      return entry.IsFodder() && other.IsFodder() && entry.type == other.type &&
             entry.blessing == nullptr && other.blessing == nullptr &&
             other.item.quantity <= INT32_MAX - entry.item.quantity &&
             AreAlike(ruleset, entry.item, other.item);
    });
    if (pool == pooled.end()) {
      pooled.push_back(std::move(entry));
    } else {
      pool->item.quantity += entry.item.quantity;
      pool->parts.push_back(entry.parts.front());
    }
  }
  return pooled;
}

}  // namespace

Buc AfterHolyWater(Buc buc, int potions) {
  if (potions == 0) return buc;
  return buc == Buc::kCursed && potions < kPotionsFromCursed ? Buc::kUncursed : Buc::kBlessed;
}

bool AreAlike(const Ruleset& ruleset, Item one, const Item& other) {
  one.id = other.id;
  one.quantity = other.quantity;
  return one.type == other.type && ruleset[one.type].Is(Tag::kStackable) && !one.IsHazy() &&
         one == other;
}

std::vector<Possibility> Entry::Possibilities() const {
  if (type == nullptr) return {{item, 1}};
  return type->PossibilitiesOf(type->stacks[index_in_type]);
}

int Entry::PotionsToBless() const {
  if (blessing != nullptr || item.IsCursed()) return kPotionsFromCursed;
  return item.IsBlessed() ? 0 : 1;
}

bool Entry::CanTake(int potions) const {
  if (potions == 0) return true;
  return IsFodder() &&
         (blessing == nullptr ? potions <= PotionsToBless() : potions == PotionsToBless());
}

Inventory TakeInventory(const Scenario& scenario, const Question& question) {
  const World& world = scenario.start;
  Inventory inventory;
  for (uint32_t i = 0; i < world.hero.pack.size(); ++i)
    inventory.push_back(EntryAt({Place::List::kPack, 0, i}, scenario));
  for (uint32_t pile = 0; pile < world.piles.size(); ++pile) {
    for (uint32_t i = 0; i < world.piles[pile].items.size(); ++i)
      inventory.push_back(EntryAt({Place::List::kPile, pile, i}, scenario));
  }
  for (Entry& entry : inventory) entry.keep_reason = KeepReasonOf(entry, question, *world.ruleset);
  if (question.is_whole_pack) KeepStaples(question, *world.ruleset, inventory);
  return Pooled(std::move(inventory), *world.ruleset);
}

}  // namespace polyrules::plan
