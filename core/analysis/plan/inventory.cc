#include "core/analysis/plan/inventory.h"

#include <algorithm>
#include <map>

namespace polyrules::plan {
namespace {

constexpr int kPotionsFromCursed = 2;

// Each value of a lottery, with its chance.
std::map<uint16_t, double> Shares(const Lottery& lottery) {
  std::map<uint16_t, double> shares;
  for (const uint16_t ticket : lottery.tickets()) ++shares[ticket];
  for (auto& [value, share] : shares) share /= static_cast<double>(lottery.tickets().size());
  return shares;
}

KeepReason KeepReasonOf(const Inventory::Entry& entry, const KnownObjects& known) {
  const Item& item = entry.item;
  if (item.slot != Slot::kNone || item.chained) return KeepReason::kEquipped;
  const bool may_hold =
      entry.type != nullptr &&
      std::ranges::any_of(entry.type->stacks[entry.index_in_type].candidates,
                          [](const Item& candidate) { return candidate.holds_unlisted; });
  if (item.content_count > 0 || item.holds_unlisted || may_hold) return KeepReason::kHasContents;
  if (item.IsArtifact()) return KeepReason::kArtifact;
  if (entry.place.list != Place::List::kPack || entry.type != nullptr) return KeepReason::kNone;
  if (item.type == known.luckstone)
    return item.IsCursed() ? KeepReason::kLowersLuck : KeepReason::kGivesLuck;
  const bool may_be_cursed = item.IsCursed() || entry.blessing != nullptr;
  return item.type == known.loadstone && may_be_cursed ? KeepReason::kCannotBeDropped
                                                       : KeepReason::kNone;
}

}  // namespace

Buc AfterHolyWater(Buc buc, int potions) {
  if (potions == 0) return buc;
  return buc == Buc::kCursed && potions < kPotionsFromCursed ? Buc::kUncursed : Buc::kBlessed;
}

int Inventory::Entry::PotionsToBless() const {
  if (blessing != nullptr || item.IsCursed()) return kPotionsFromCursed;
  return item.IsBlessed() ? 0 : 1;
}

bool Inventory::Entry::CanTake(int potions) const {
  if (potions == 0) return true;
  return keep_reason == KeepReason::kNone &&
         (blessing == nullptr ? potions <= PotionsToBless() : potions == PotionsToBless());
}

Inventory::Inventory(const Scenario& scenario, const absl::flat_hash_set<ItemId>& kept,
                     Kinds& kinds)
    : scenario_(scenario), kinds_(kinds) {
  const World& world = scenario.start;
  for (uint32_t i = 0; i < world.hero.pack.size(); ++i)
    Add({Place::List::kPack, 0, i}, world.hero.pack[i], kept);
  for (uint32_t pile = 0; pile < world.piles.size(); ++pile) {
    const std::vector<Item>& items = world.piles[pile].items;
    for (uint32_t i = 0; i < items.size(); ++i) Add({Place::List::kPile, pile, i}, items[i], kept);
  }
}

void Inventory::Add(Place place, const Item& item, const absl::flat_hash_set<ItemId>& kept) {
  Entry entry{.place = place, .item = item};
  for (const UnknownType& unknown : scenario_.unknowns.types) {
    const auto stack = std::ranges::find(unknown.stacks, place, &UnknownType::Stack::place);
    if (stack == unknown.stacks.end()) continue;
    entry.type = &unknown;
    entry.index_in_type = stack - unknown.stacks.begin();
  }
  for (const UnknownBlessing& unknown : scenario_.unknowns.blessings) {
    if (unknown.place == place) entry.blessing = &unknown;
  }
  entry.keep_reason = kept.contains(item.id)
                          ? KeepReason::kAsked
                          : KeepReasonOf(entry, scenario_.start.ruleset->known_objects);
  if (entry.keep_reason == KeepReason::kNone && !kinds_.IsOfUse(item))
    entry.keep_reason = KeepReason::kOfNoUse;
  entries_.push_back(entry);
}

Stack Inventory::View(const Item& item, bool is_fodder) const {
  const Ruleset& ruleset = *scenario_.start.ruleset;
  if (!is_fodder) return {{kinds_.Held(kinds_.objective().ClaimOf(ruleset, item)), item.quantity}};
  Stack stack{{kinds_.FamilyOf(item), item.quantity}, item.material};
  if (!ruleset[item.type].Is(Tag::kStackable)) return stack;
  // While some blessings aren't known, any two might be the same.
  const Buc buc = scenario_.unknowns.blessings.empty() ? item.buc : Buc::kUncursed;
  stack.merge_key = uint64_t{Index(item.type)} << 32 | uint64_t{Index(item.species)} << 16 |
                    uint64_t{static_cast<uint8_t>(item.enchantment)} << 8 | Index(buc);
  return stack;
}

Stack Inventory::View(const Entry& entry, int potions) const {
  std::vector<std::pair<Item, double>> types = {{entry.item, 1}};
  if (entry.type != nullptr) {
    types.clear();
    for (const auto& [index, share] : Shares(entry.type->weights)) {
      const double correction = entry.type->Correction(index);
      if (correction > 0)
        types.emplace_back(entry.type->stacks[entry.index_in_type].candidates[index],
                           share * correction);
    }
  }
  std::map<uint16_t, double> blessings = {{Index(entry.item.buc), 1}};
  if (entry.blessing != nullptr) blessings = Shares(entry.blessing->weights);

  std::map<std::pair<FamilyId, Material>, double> shares;
  Stack stack;
  uint64_t merge_key = 0;
  for (auto [item, type_share] : types) {
    for (const auto& [buc, share] : blessings) {
      item.buc = AfterHolyWater(static_cast<Buc>(buc), potions);
      stack = View(item, entry.keep_reason == KeepReason::kNone);
      merge_key = std::max(merge_key, stack.merge_key);
      shares[{stack.kind.family, stack.material}] += type_share * share;
    }
  }
  // Stacks of different shuffled looks never merge.
  const bool has_own_look =
      entry.type != nullptr && !(*scenario_.start.ruleset)[entry.item.type].shuffle_group.empty();
  stack.merge_key =
      has_own_look && merge_key != 0 ? entry.type - scenario_.unknowns.types.data() + 1 : merge_key;
  if (shares.size() == 1) return stack;

  std::vector<Family::Member> members;
  members.reserve(shares.size());
  for (const auto& [key, share] : shares) members.push_back({key.first, key.second, share});
  stack.kind.family = kinds_.Mixture(std::move(members));
  return stack;
}

}  // namespace polyrules::plan
