#include "core/analysis/batch/hit_tables.h"

#include <bit>
#include <cassert>

#include "core/analysis/stand_in.h"
#include "core/chance/alias.h"
#include "core/rules/item/degrade.h"
#include "core/rules/item/stack.h"

namespace polyrules {
namespace {

static_assert(kManyUnits > kLargeStack && kManyUnits % 2 == 0);

// A first hit has outcomes for each unit that a shudder may take.
constexpr uint32_t kMostUnitsInFirstHit = 2048;
constexpr int64_t kCellsPerStep = 4;

double UnfusedChance(uint32_t units) {
  return 1 - FusingOdds(static_cast<int>(units)).probability();
}

}  // namespace

uint32_t AliasRow::Packed() const { return start << kSizeBits | std::countr_zero(size); }

HitTableBuilder::HitTableBuilder(World& world, Enumerator& enumerator, KindIndex& kinds,
                                 bool is_one_zap, HitTables& tables)
    : world_(world),
      enumerator_(enumerator),
      kinds_(kinds),
      is_one_zap_(is_one_zap),
      tables_(tables),
      packing_(tables.packing) {
  LayOut(Chances{{kGone, 1}});  // So that a packed row of 0 leaves a stack alone.
  // A large stack mixes its two rows so that it fuses as often as its own size says.
  for (uint32_t units = kManyUnits + 1;
       tables.unfused_words.empty() || tables.unfused_words.back() > 0; ++units) {
    tables.unfused_words.push_back(
        static_cast<uint32_t>(UnfusedChance(units) / UnfusedChance(kManyUnits) * 0x1p32));
  }
}

AliasRow HitTableBuilder::LayOut(std::span<const WeightedStack> outcomes) {
  const AliasRow row{static_cast<uint32_t>(tables_.alias.size()),
                     static_cast<uint32_t>(std::bit_ceil(outcomes.size()))};
  // Once the budget is spent the chances may not add up.
  if (enumerator_.is_spent()) return {};
  enumerator_.Charge(row.size / kCellsPerStep);
  std::vector<double> probabilities;
  for (const WeightedStack& outcome : outcomes) {
    tables_.results.push_back(outcome.stack);
    probabilities.push_back(outcome.chance);
  }
  tables_.results.resize(row.start + row.size);
  const std::vector<uint32_t> alias = BuildAliasRow(probabilities);
  tables_.alias.insert(tables_.alias.end(), alias.begin(), alias.end());
  return row;
}

AliasRow HitTableBuilder::LayOut(const Chances& outcomes) {
  std::vector<WeightedStack> listed;
  for (const auto& [stack, chance] : outcomes) listed.push_back({stack, chance});
  return LayOut(listed);
}

AliasRow HitTableBuilder::AddStartRow(const std::vector<WeightedStack>& starts) {
  const auto [entry, is_new] = start_rows_.try_emplace(starts);
  if (is_new) entry->second = LayOut(starts);
  return entry->second;
}

const HitTableBuilder::Chances& HitTableBuilder::FirstHitOf(PackedStack stack, int luck) {
  const auto [entry, is_new] = first_hits_.try_emplace(stack);
  Chances& chances = entry->second;
  if (!is_new) return chances;
  const Item start = kinds_.Unpack(stack);
  Item item;
  Hit hit;
  const auto rule = [&](Dice& dice) {
    Play play(world_, dice);
    item = start;
    hit = HitStack(item, SeedingOdds(luck), play);
  };
  enumerator_.Run(rule, [&](double probability) {
    PackedStack result = kinds_.Pack(item, is_one_zap_);
    if (hit.seeded()) result |= packing_.seeded() | (hit.destroyed() ? Index(item.material) : 0);
    chances[result | (hit.affected() ? packing_.affected() : 0)] += probability;
  });
  return chances;
}

std::optional<AliasRow> HitTableBuilder::AddFirstHitRow(const std::vector<WeightedStack>& starts,
                                                        int luck) {
  if (const auto known = first_hit_rows_.find(starts); known != first_hit_rows_.end()) {
    return known->second;
  }
  uint64_t units = 0;
  for (const WeightedStack& start : starts) units += packing_.units().Of(start.stack);
  // These rows only save time, so they leave most of the budget to those that are needed.
  if (units > kMostUnitsInFirstHit || 4 * enumerator_.steps_taken() > enumerator_.budget_left()) {
    return std::nullopt;
  }
  Chances mixed;
  for (const WeightedStack& start : starts) {
    const Chances& chances = FirstHitOf(start.stack, luck);
    enumerator_.Charge(std::ssize(chances) / kCellsPerStep);
    for (const auto& [result, chance] : chances) mixed[result] += start.chance * chance;
  }
  return first_hit_rows_[starts] = LayOut(mixed);
}

uint32_t HitTableBuilder::SharedRow(const Item& item, std::vector<PackedStack>& later) {
  const Item stand_in = StandInFor(item, *world_.ruleset);
  if (const auto known = shared_rows_.find(stand_in); known != shared_rows_.end()) {
    return known->second;
  }
  std::vector<WeightedStack> outcomes = {{kGone, 0}, {kGone, 0}};
  Chances changes;
  Item after;
  Hit hit;
  const auto rule = [&](Dice& dice) {
    Play play(world_, dice);
    after = stand_in;
    hit = HitStack(after, /*seeding=*/{}, play);
  };
  enumerator_.Run(rule, [&](double probability) {
    if (!hit.affected() || hit.shuddered()) {
      outcomes[hit.affected() ? kShudders : kLeftAlone].chance += probability;
      return;
    }
    after.quantity = std::min<int32_t>(after.quantity, kManyUnits);
    changes[kinds_.Pack(after, is_one_zap_)] += probability;
  });
  for (const auto& [result, chance] : changes) {
    outcomes.push_back({result | packing_.affected(), chance});
    const uint32_t units = packing_.units().Of(result);
    const bool is_large = item.quantity >= int32_t{kManyUnits} && units > 1;
    assert(!is_large || units == kManyUnits || units == kManyUnits / 2);
    later.push_back(is_large ? packing_.Pack(packing_.kind().Of(result), kManyUnits) : result);
  }
  return shared_rows_[stand_in] = LayOut(outcomes).Packed();
}

void HitTableBuilder::AddRow(Kind kind, uint32_t units, std::vector<PackedStack>& later) {
  Item item = kinds_.kinds()[kind];
  item.quantity =
      static_cast<int32_t>(units == kFusingRow ? kManyUnits + tables_.unfused_words.size() : units);
  enumerator_.Charge(1);
  tables_.rows[size_t{kind} * kRowsOfKind + units] = SharedRow(item, later);
}

void HitTableBuilder::AddRowsFrom(std::vector<PackedStack> stacks, size_t zaps) {
  // Each round adds what one more zap can make, until there is nothing new.
  for (size_t zap = 0; zap < zaps && !stacks.empty(); ++zap) {
    tables_.rows.resize(kinds_.kinds().size() * kRowsOfKind);
    for (const PackedStack stack : std::exchange(stacks, {})) {
      const Kind kind = packing_.kind().Of(stack);
      const uint32_t most = packing_.units().Of(stack);
      // A shudder can leave any fewer units.
      for (uint32_t units = most < kManyUnits ? most : kFusingRow;
           units > 0 && tables_.rows[size_t{kind} * kRowsOfKind + units] == 0; --units) {
        if (enumerator_.is_spent() || kinds_.has_overflowed()) return;
        AddRow(kind, units, stacks);
      }
    }
  }
}

}  // namespace polyrules
