#include "core/env/stash/view.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_format.h"
#include "core/env/stash/moves.h"
#include "core/text/print_item.h"

namespace polyrules::env::stash {
namespace {

constexpr int16_t kHighestStackValue = 2000;
constexpr int16_t kHighestTotal = 10'000;
constexpr size_t kStackColumns = 9;
constexpr size_t kWantColumns = 7;
constexpr size_t kStateColumns = 8;

int ClassNumber(const Tables::Type& type) { return static_cast<int>(Index(type.object_class)) + 1; }

template <typename... Numbers>
void Put(int16_t* __restrict& next, Numbers... numbers) {
  ((*next++ = static_cast<int16_t>(numbers)), ...);
}

std::string Describe(const State& state, size_t slot) {
  const Stack stack = state.stacks[slot];
  const Tables& tables = *state.tables;
  const std::string name =
      state.IsUnknown(slot)
          ? absl::StrFormat("%d %s unidentified (%s)", stack.units(), kBucNames[Index(stack.buc())],
                            tables.guises()[tables[stack.type()].guise].name)
          : PrintItemLine(tables.ruleset(),
                          {.type = stack.type(), .quantity = stack.units(), .buc = stack.buc()});
  return absl::StrFormat("%s%s, worth %s%d; its golem kills %d%%", name,
                         state.IsHazy(slot) ? " (hazy)" : "",
                         state.IsUnknown(slot) && !state.IsHazy(slot) ? "about " : "",
                         state.appraisal.values[slot], (state.DangerOf(slot) + 5) / 10);
}

}  // namespace

Spaces SpacesOf(const Tier& tier, const Tables& tables) {
  const auto last_type = static_cast<int16_t>(tables.ruleset().objects.size() - 1);
  constexpr int16_t kLastClass = kObjectClassNames.size();
  const std::array<Column, kStackColumns> of_stack = {{{"quantity", 0, kMostUnits},
                                                       {"blessing", -1, 1},
                                                       {"class", 0, kLastClass},
                                                       {"type", 0, last_type},
                                                       {"guise", 0, kMostGuises},
                                                       {"magical", 0, 100},
                                                       {"value", 0, kHighestStackValue},
                                                       {"danger", 0, kSureDeath},
                                                       {"hazy", 0, 1}}};
  const std::array<Column, kWantColumns> of_want = {{{"class", 0, kLastClass},
                                                     {"type", 0, last_type},
                                                     {"value", 0, kDearestWant},
                                                     {"count", 0, kMostUnits},
                                                     {"held", 0, kMostUnits},
                                                     {"known", 0, 1},
                                                     {"chance", 0, 1000}}};
  const std::array<Column, kStateColumns> of_state = {{{"charges", 0, kMostSupplies},
                                                       {"max_charges", 0, kMostSupplies},
                                                       {"holy_water", 0, kMostSupplies},
                                                       {"identifications", 0, kMostSupplies},
                                                       {"potions", 0, kMostSupplies},
                                                       {"fixes", 0, kMostSupplies},
                                                       {"stake", 0, kHighestValue},
                                                       {"value", 0, kHighestTotal}}};
  Spaces spaces{.parts = static_cast<size_t>(tier.slots), .choices = {"keep"}};
  const auto add_table = [&](const char* name, int rows, std::span<const Column> columns) {
    for (int row = 0; row < rows; ++row) {
      for (const auto& [field, low, high] : columns)
        spaces.columns.push_back({absl::StrFormat("%s[%d].%s", name, row, field), low, high});
    }
  };
  add_table("stacks", tier.slots, of_stack);
  add_table("wants", tier.wants, of_want);
  spaces.columns.insert(spaces.columns.end(), of_state.begin(), of_state.end());
  for (int square = 1; square <= kSquares; ++square)
    spaces.choices.push_back(absl::StrFormat("square %d", square));
  spaces.choices.insert(spaces.choices.end(), {"bless", "identify", "split", "dip", "fix"});
  return spaces;
}

void Observe(const State& state, const Spaces& spaces, std::span<int16_t> row) {
  const Tables& tables = *state.tables;
  const Appraisal& appraisal = state.appraisal;
  int16_t* __restrict next = row.data();
  // With masks in place of branches, since none could be predicted.
  for (size_t slot = 0; slot < state.slot_count; ++slot) {
    const Stack stack = state.stacks[slot];
    const Tables::Type& type = tables[stack.type()];
    const int if_unknown = -static_cast<int>(state.IsUnknown(slot));
    const int if_there = -static_cast<int>(stack != Stack{});
    Put(next, stack.units(), BlessingOf(stack.buc()), ClassNumber(type) & if_there,
        Index(stack.type()) & ~if_unknown, (type.guise + 1) & if_unknown,
        appraisal.magical[slot] / (kSurely / 100),
        std::min<int>(appraisal.values[slot], kHighestStackValue), state.DangerOf(slot) & if_there,
        state.IsHazy(slot));
  }
  for (size_t i = 0; i < state.want_count; ++i) {
    const Want want = state.wants[i];
    const Tables::Type& type = tables[want.type];
    Put(next, ClassNumber(type), want.type, want.value, want.count, appraisal.held[i],
        state.Knows(want.type), type.chance);
  }
  int16_t* const last = row.data() + spaces.columns.size() - kStateColumns;
  while (next != last) *next++ = 0;
  const Supplies& supplies = state.supplies;
  Put(next, supplies.charges.low, supplies.charges.high, supplies.holy_water,
      supplies.identifications, supplies.potions, supplies.fixes, state.stake,
      std::min<int>(appraisal.total, kHighestTotal));
}

std::string Render(const State& state) {
  const Supplies& supplies = state.supplies;
  std::string text = absl::StrFormat("Charges: %d", supplies.charges.low);
  if (supplies.charges.high > supplies.charges.low)
    absl::StrAppendFormat(&text, " to %d", supplies.charges.high);
  absl::StrAppendFormat(&text, "  Holy water: %d  Identifications: %d  Potions: %d",
                        supplies.holy_water, supplies.identifications, supplies.potions);
  if (state.tables->ruleset().items.changes_are_temporary)
    absl::StrAppendFormat(&text, "  Fixes: %d", supplies.fixes);
  absl::StrAppendFormat(&text, "\nValue: %d  Stake: %d%s\n", state.appraisal.total, state.stake,
                        state.dead ? "  Killed by a golem" : "");
  for (size_t slot = 0; slot < state.slot_count; ++slot) {
    if (state.stacks[slot].units() > 0)
      absl::StrAppendFormat(&text, "%2d  %s\n", slot, Describe(state, slot));
  }
  for (size_t i = 0; i < state.want_count; ++i) {
    const Want& want = state.wants[i];
    absl::StrAppendFormat(&text, "Wanted: %s, %d each, %d of %d held%s\n",
                          state.tables->ruleset()[want.type].name, want.value,
                          state.appraisal.held[i], want.count,
                          state.Knows(want.type) ? "" : ", not identified");
  }
  return text;
}

}  // namespace polyrules::env::stash
