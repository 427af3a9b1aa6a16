#include "core/env/stash/tiers.h"

#include <algorithm>
#include <utility>

namespace polyrules::env::stash {
namespace {

constexpr std::array<uint8_t, 2> kOneOrTwo = {1, 2};
constexpr std::array<uint8_t, 6> kUpToSix = {1, 1, 2, 3, 4, 6};

constexpr auto kTiers = std::to_array<Tier>({{.name = "tiny",
                                              .slots = 3,
                                              .stacks = 3,
                                              .sizes = kOneOrTwo,
                                              .wants = 4,
                                              .fewest_charges = {1, 3},
                                              .holy_water = {0, 1},
                                              .potions = {0, 1},
                                              .fixes = {1, 1},
                                              .has_novice_only = true,
                                              .is_exact = true},
                                             {.name = "small",
                                              .slots = 4,
                                              .stacks = 3,
                                              .sizes = kOneOrTwo,
                                              .wants = 6,
                                              .fewest_charges = {1, 2},
                                              .spread_of_charges = 2,
                                              .holy_water = {0, 1},
                                              .potions = {0, 1},
                                              .fixes = {1, 2},
                                              .is_exact = true},
                                             {.name = "medium",
                                              .slots = 12,
                                              .stacks = 10,
                                              .sizes = kUpToSix,
                                              .wants = 10,
                                              .percent_unknown = 80,
                                              .fewest_charges = {1, 4},
                                              .spread_of_charges = 7,
                                              .holy_water = {0, 2},
                                              .identifications = {0, 6},
                                              .potions = {0, 3},
                                              .fixes = {1, 3}},
                                             {.name = "large",
                                              .slots = 16,
                                              .stacks = 14,
                                              .sizes = kUpToSix,
                                              .wants = 12,
                                              .percent_unknown = 90,
                                              .fewest_charges = {4, 8},
                                              .spread_of_charges = 8,
                                              .holy_water = {0, 4},
                                              .identifications = {2, 10},
                                              .potions = {0, 3},
                                              .fixes = {2, 5}}});

constexpr std::array<int16_t, 8> kWantValues = {10, 10, 20, 20, 40, 60, 120, 300};
constexpr std::array<int16_t, 6> kStakes = {0, 250, 500, 1000, 2000, 4000};
constexpr int kMostWantedUnits = 3;
// A change makes each want at least this often.
constexpr double kRarestWant = 0.01;
// One in so many of the types that could be wanted is held out.
constexpr size_t kHeldOutWants = 4;

template <typename Entries>
const auto& AnyOf(const Entries& entries, Dice& dice) {
  return entries[dice.Between(0, static_cast<int>(entries.size()) - 1)];
}

}  // namespace

std::span<const Tier> Tiers() { return kTiers; }

Dealer::Dealer(const World& world, const Tables& tables, const Tier& tier, DataSplit split,
               std::vector<Risks> heroes)
    : tables_(tables),
      tier_(tier),
      split_(split),
      heroes_(std::move(heroes)),
      fodder_(world, tier.sizes, IsOrdinary) {
  // It can turn to dust as it is picked up, which the task leaves out.
  const std::optional<ObjectId> scare_monster =
      world.ruleset->object_names.Find("scroll of scare monster");
  size_t count = 0;
  for (size_t id = 1; id < world.ruleset->objects.size(); ++id) {
    const Tables::Type& type = tables[static_cast<ObjectId>(id)];
    if (static_cast<ObjectId>(id) == scare_monster) continue;
    if (!type.is_magical || type.weights[kFromMagical] < kRarestWant * kWholeClass) continue;
    if ((++count % kHeldOutWants == 0) == (split == DataSplit::kTestWants))
      wanted_types_.push_back(static_cast<ObjectId>(id));
  }
}

void Dealer::DealWants(State& state, Dice& dice) const {
  // A short wish list could miss a small stash's classes altogether.
  constexpr int kTriesForStashsClass = 32;
  const auto suits = [&](ObjectId type) {
    return std::ranges::any_of(state.slots(), [&](Stack stack) {
      return stack.units() > 0 && tables_[stack.type()].object_class == tables_[type].object_class;
    });
  };
  state.ClearWants();
  for (int tries = 0; std::cmp_less(state.want_count, tier_.wants); ++tries) {
    const ObjectId type = AnyOf(wanted_types_, dice);
    if (state.wanted[Index(type)] ||
        (tier_.is_exact && tries < kTriesForStashsClass && !suits(type)))
      continue;
    const int16_t value = AnyOf(kWantValues, dice);
    const int count = dice.Between(1, tables_[type].stacks ? kMostWantedUnits : 1);
    state.AddWant({type, value, static_cast<int16_t>(count)});
  }
}

void Dealer::DealSetting(State& state, Dice& dice) const {
  const auto draw = [&](Range range) { return dice.Between(range.low, range.high); };
  state.dead = false;
  state.luck = 0;
  state.originals = {};
  state.lineages.fill(kNeverChanged);
  if (tier_.percent_unknown > 0) state.Forget();
  state.risks = AnyOf(heroes_, dice);
  state.stake = AnyOf(kStakes, dice);
  const int fewest = draw(tier_.fewest_charges);
  state.supplies = {{fewest, fewest + tier_.spread_of_charges},
                    draw(tier_.holy_water),
                    draw(tier_.identifications),
                    draw(tier_.potions),
                    tables_.ruleset().items.changes_are_temporary ? draw(tier_.fixes) : 0};
  DealWants(state, dice);
}

void Dealer::DealAll(State& state, Dice& dice) const {
  state.stacks = {};
  const uint32_t* const words = dice.Words(tier_.stacks);
  for (int i = 0; i < tier_.stacks; ++i) state.stacks[i] = fodder_.Draw(words[i]);
  DealSetting(state, dice);
  if (tier_.percent_unknown == 0) return;
  // A roll for each stack, whatever its type, so that being unidentified says nothing of the type.
  const auto roll = [&](ObjectId type) {
    if (!dice.Happens(Percent(tier_.percent_unknown))) state.Identify(type);
  };
  for (const Want& want : state.wish_list()) roll(want.type);
  for (const Stack stack : state.slots()) roll(stack.type());
}

void Dealer::Deal(State& state, Dice& dice) const {
  if (split_ == DataSplit::kTrain) return DealAll(state, dice);
  dice.Words(Index(split_));
  Dice own = dice.Aside();
  DealAll(state, own);
}

}  // namespace polyrules::env::stash
