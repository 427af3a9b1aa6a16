#include "core/env/piling/stack_table.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "core/analysis/stand_in.h"
#include "core/chance/enumerator.h"
#include "core/rules/item/stack.h"

namespace polyrules::env {
namespace {

constexpr EnumSet<ObjectClass> kFodderClasses = {
    ObjectClass::kArmor,  ObjectClass::kRing,   ObjectClass::kAmulet, ObjectClass::kTool,
    ObjectClass::kPotion, ObjectClass::kScroll, ObjectClass::kWand};

}  // namespace

const StackTable& StackTable::Of(const Ruleset& ruleset) {
  static std::mutex mutex;
  static auto& tables = *new std::map<const Ruleset*, std::unique_ptr<const StackTable>>;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<const StackTable>& table = tables[&ruleset];
  if (!table) table.reset(new StackTable(ruleset));
  return *table;
}

StackTable::StackTable(const Ruleset& ruleset)
    : ruleset_(ruleset),
      families_(ruleset.objects.size()),
      rows_(Stack::kRows),
      outcomes_(Stack::kRows) {
  std::vector<ObjectId> stand_ins = {ObjectId::kNone};
  for (size_t id = 1; id < families_.size(); ++id) {
    const Item item{.type = static_cast<ObjectId>(id)};
    if (!kFodderClasses.Has(ruleset[item.type].object_class) || IsIndestructible(ruleset, item) ||
        item.type == ruleset.known_objects.scroll_of_mail)
      continue;
    const ObjectId stand_in = StandInFor(item, ruleset).type;
    families_[id] = std::ranges::find(stand_ins, stand_in) - stand_ins.begin();
    if (families_[id] == stand_ins.size()) stand_ins.push_back(stand_in);
  }
  assert(stand_ins.size() <= Stack::kFamilies);

  AddRow(0, {{Stack(Stack::kOnlyUnits), 1}});
  World world{.ruleset = &ruleset};
  for (int units = 1; units <= kMostUnits; ++units) {
    for (const ObjectId type : std::span(stand_ins).subspan(1)) {
      for (const Buc buc : {Buc::kUncursed, Buc::kBlessed, Buc::kCursed}) {
        const Stack stack = Pack(type, buc, units);
        AddRow(stack.row(), Enumerate(stack.ToItem(ItemId{1}), world));
      }
    }
  }
}

bool StackTable::IsFodder(const Item& item) const {
  return IsFodder(item.type) && !item.IsArtifact() && item.content_count == 0 &&
         !item.holds_unlisted && item.slot == Slot::kNone && !item.chained;
}

std::vector<StackTable::Outcome> StackTable::Enumerate(const Item& start, World& world) const {
  std::map<uint32_t, double> chances;  // Ordered, so that tables are the same everywhere.
  Item item;
  Hit hit;
  const auto rule = [&](Dice& dice) {
    Play play(world, dice);
    item = start;
    // No fodder can turn into this, so whatever can be hazy comes out so.
    item.original = ruleset_.known_objects.rock;
    hit = HitStack(item, /*seeding=*/{}, play);
  };
  Enumerator({Detail::kHaze}, std::numeric_limits<int64_t>::max()).Run(rule, [&](double chance) {
    uint32_t marks = hit.affected() ? Stack::kAffected : 0;
    if (hit.shuddered()) marks |= Stack::kShuddered;
    if (hit.destroyed()) {
      chances[marks] += chance;
    } else if (!hit.emptied() || ruleset_[start.type].Is(Tag::kNeverChanges)) {
      chances[marks | Stack::kOnlyUnits | item.quantity] += chance;
    } else {
      assert(IsFodder(item.type));
      chances[marks | (item.IsHazy() ? Stack::kHazy : 0) | Pack(item).bits()] += chance;
    }
  });
  std::vector<Outcome> outcomes;
  outcomes.reserve(chances.size());
  for (const auto& [bits, chance] : chances) outcomes.push_back({Stack(bits), chance});
  return outcomes;
}

void StackTable::AddRow(uint32_t index, std::vector<Outcome> outcomes) {
  const auto size = static_cast<uint32_t>(std::bit_ceil(outcomes.size()));
  rows_[index] = {static_cast<uint32_t>(alias_.size()), size - 1};
  std::vector<double> chances;
  for (const Outcome& outcome : outcomes) {
    results_.push_back(outcome.stack);
    chances.push_back(outcome.chance);
  }
  std::ranges::copy(BuildAliasRow(chances), std::back_inserter(alias_));
  results_.resize(alias_.size());
  outcomes_[index] = std::move(outcomes);
}

void StoreStacks(std::span<const Stack> stacks, World& world) {
  for (size_t i = 0; i < stacks.size(); ++i) {
    if (stacks[i].units() > 0)
      world.hero.pack.push_back(stacks[i].ToItem(static_cast<ItemId>(i + 1)));
  }
  world.last_id = static_cast<ItemId>(stacks.size());
}

bool LoadStacks(const World& world, const StackTable& table, std::span<Stack> stacks) {
  std::ranges::fill(stacks, Stack{});
  return std::ranges::all_of(world.hero.pack, [&](const Item& item) {
    const size_t place = Index(item.id) - 1;
    if (place >= stacks.size() || item.quantity > kMostUnits || !table.IsFodder(item)) return false;
    stacks[place] = table.Pack(item);
    return true;
  });
}

}  // namespace polyrules::env
