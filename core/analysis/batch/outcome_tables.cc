#include "core/analysis/batch/outcome_tables.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "core/analysis/draw_unknowns.h"
#include "core/chance/alias.h"
#include "core/rules/item/beam.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/piling.h"
#include "core/rules/item/stack.h"

namespace polyrules {
namespace {

constexpr int kMostKindBits = 18;
constexpr int kFewestKindBits = 6;

absl::Status NotCovered(absl::string_view what) {
  return absl::FailedPreconditionError(absl::StrCat("the batch engine doesn't cover ", what));
}

class TableBuilder {
 public:
  TableBuilder(const Scenario& scenario, const DividedUnknowns& unknowns, PropertiesRead read,
               Details also_rolled, OutcomeTables& tables)
      : start_(scenario.start),
        world_(start_),
        ruleset_(*start_.ruleset),
        unknowns_(unknowns),
        tables_(tables),
        // Only a book's readings decide what a stack can become later.
        enumerator_(read.details.With(also_rolled).With(Detail::kTimesRead), kTableBudget),
        kinds_(ruleset_, read, tables.packing),
        hits_(world_, enumerator_, kinds_, tables.zaps.size() == 1, tables),
        variables_(unknowns.shared, start_, tables.unknowns) {}

  absl::Status Build() {
    if (const absl::Status built = variables_.Build(); !built.ok())
      return NotCovered(built.message());
    tables_.starts = {kGone};
    tables_.contents.resize(ruleset_.items.contents_spill ? start_.contents.size() : 0);
    for (uint32_t pile = 0; pile < start_.piles.size(); ++pile) AddPile(pile);
    hits_.AddRowsFrom(std::move(to_be_hit_), tables_.zaps.size());
    AddRisers();
    if (enumerator_.is_spent() || kinds_.has_overflowed()) {
      return NotCovered("piles with so many possible outcomes: they pass its table budget");
    }
    SortKinds();
    for (PileTable& pile : tables_.piles) FindKindRanges(pile);
    AddFoods();
    AddSeedings();
    for (std::vector<uint32_t>* const table : {&tables_.foods, &tables_.alias, &tables_.results}) {
      table->resize(table->size() + kTableSlack);
    }
    return absl::OkStatus();
  }

 private:
  // Of the first beam that can reach a square.
  std::optional<Direction> FirstZapAt(int distance) const {
    for (const Direction direction : tables_.zaps) {
      if (Reaches(direction, kBeamRange.high, distance)) return direction;
    }
    return std::nullopt;
  }

  // Whether that beam does so in every trial that has the pile in a lane.
  bool IsFirstHitSure(int distance) const {
    const std::optional<Direction> first = FirstZapAt(distance);
    const int losses = kAffectedPileCost * static_cast<int>(tables_.piles.size());
    return first &&
           (tables_.zaps.size() == 1 || Reaches(*first, kBeamRange.low - losses, distance));
  }

  std::vector<WeightedStack> Possibilities(const Item& item, OwnUnknowns own) {
    const std::vector<Possibility> types = own.type != nullptr
                                               ? own.type->PossibilitiesOf(own.type->stacks[0])
                                               : std::vector<Possibility>{{item}};
    const std::vector<double> blessings = own.blessing != nullptr
                                              ? own.blessing->weights.Chances(kBucNames.size())
                                              : std::vector<double>{1};
    std::vector<WeightedStack> stacks;
    for (Possibility type : types) {
      for (size_t buc = 0; buc < blessings.size(); ++buc) {
        if (own.blessing != nullptr) type.item.buc = static_cast<Buc>(buc);
        if (blessings[buc] > 0)
          stacks.push_back({kinds_.Pack(type.item), type.chance * blessings[buc]});
      }
    }
    return stacks;
  }

  StackTable AddStack(Place place, OwnUnknowns own, bool wants_first_hit, PileTable& pile) {
    const DependentStack dependent = variables_.StackAt(place);
    StackTable table{static_cast<uint32_t>(tables_.starts.size()),
                     static_cast<uint32_t>(dependent.items.size()), dependent.digits};
    std::vector<WeightedStack> starts;
    if (own.empty()) {
      for (const Item& item : dependent.items) starts.push_back({kinds_.Pack(item)});
      for (const WeightedStack& start : starts) tables_.starts.push_back(start.stack);
    } else {
      starts = Possibilities(At(place, start_), own);
      table.start_row = hits_.AddStartRow(starts);
    }
    if (wants_first_hit && table.digits.empty()) {
      table.first_hit = hits_.AddFirstHitRow(starts, tables_.unknowns.lucks[0]);
    }
    const bool is_reached = FirstZapAt(pile.distance).has_value();
    for (const WeightedStack& start : starts) {
      table.most_units = std::max(table.most_units, tables_.packing.units().Of(start.stack));
      if (is_reached && (!table.first_hit || tables_.zaps.size() > 1))
        to_be_hit_.push_back(start.stack);
    }
    pile.is_known &= table.is_known();
    return table;
  }

  // Adds the tables of what may spill from a stack, and returns how many stacks that is.
  size_t AddContents(const Item& container, PileTable& pile) {
    size_t spilled = container.content_count;
    for (uint32_t i = container.first_content;
         i < container.first_content + container.content_count; ++i) {
      tables_.contents[i] = AddStack({Place::List::kContents, 0, i}, {}, false, pile);
      spilled += AddContents(start_.contents[i], pile);
    }
    return spilled;
  }

  bool MayHoldBoulders(std::span<const Item> items) const {
    return std::ranges::any_of(items, [&](const Item& item) {
      return ruleset_[item.type].Is(ObjectClass::kLargeStone) ||
             (ruleset_.items.contents_spill && MayHoldBoulders(start_.ContentsOf(item)));
    });
  }

  void AddPile(uint32_t index) {
    const Pile& pile = start_.piles[index];
    if (pile.items.empty()) return;
    PileTable table{.distance = pile.distance, .may_have_boulders = MayHoldBoulders(pile.items)};
    table.may_rearrange =
        CanSpill(ruleset_, pile) ||
        (table.may_have_boulders && ruleset_.items.boulders_rise && tables_.zaps.size() > 1);
    const bool wants_first_hit = !table.may_rearrange && tables_.unknowns.luck_digits.empty() &&
                                 IsFirstHitSure(pile.distance);
    size_t spilled = 0;
    for (uint32_t i = 0; i < pile.items.size(); ++i) {
      table.stacks.push_back(AddStack({Place::List::kPile, index, i}, unknowns_.own[index][i],
                                      wants_first_hit, table));
      if (ruleset_.items.contents_spill) spilled += AddContents(pile.items[i], table);
    }
    table.stacks.resize(table.stacks.size() + spilled + (spilled > 0 ? 1 : 0));
    tables_.piles.push_back(std::move(table));
  }

  void SortKinds() {
    const std::vector<Kind> numbers = kinds_.Sort();
    tables_.kinds = kinds_.kinds();
    const BitField kind = tables_.packing.kind();
    for (std::vector<PackedStack>* const stacks : {&tables_.results, &tables_.starts}) {
      for (PackedStack& stack : *stacks) stack = (stack & ~kind.mask) | numbers[kind.Of(stack)];
    }
    const std::vector<uint32_t> rows =
        std::exchange(tables_.rows, std::vector<uint32_t>(numbers.size() * kRowsOfKind));
    for (size_t old = 0; old < rows.size() / kRowsOfKind; ++old) {
      std::copy_n(&rows[old * kRowsOfKind], kRowsOfKind,
                  &tables_.rows[size_t{numbers[old]} * kRowsOfKind]);
    }
  }

  void FindKindRanges(PileTable& pile) const {
    const KindRange all = RealKinds(tables_.kinds.size());
    for (StackTable& stack : pile.stacks) {
      stack.kinds = {all.high, all.low};
      const auto cover = [&](std::span<const PackedStack> stacks, bool with_family) {
        for (const PackedStack one : stacks) {
          const Kind kind = tables_.packing.kind().Of(one);
          if (kind < kFirstRealKind) continue;
          const KindRange range = with_family ? kinds_.FamilyOf(kind) : KindRange{kind, kind + 1};
          stack.kinds = {std::min(stack.kinds.low, range.low),
                         std::max(stack.kinds.high, range.high)};
        }
      };
      const auto results_of = [&](AliasRow row) {
        return std::span(tables_.results).subspan(row.start, row.size);
      };
      if (pile.may_rearrange) {
        stack.kinds = all;
        stack.most_units = tables_.most_units;
      } else if (stack.first_hit) {
        cover(results_of(*stack.first_hit), tables_.zaps.size() > 1);
      } else if (stack.start_row) {
        cover(results_of(*stack.start_row), true);
      } else {
        cover(std::span(tables_.starts).subspan(stack.first_start, stack.start_count), true);
      }
    }
  }

  void AddFoods() {
    for (const Item& kind : tables_.kinds) {
      tables_.foods.push_back(CanBeConsumed(ruleset_, kind) ? Index(kind.material) : kNoFood);
    }
  }

  void AddSeedings() {
    constexpr uint64_t kWords = uint64_t{1} << 32;
    const auto [least, most] = std::ranges::minmax(tables_.unknowns.lucks);
    tables_.least_luck = least;
    for (int luck = least; luck <= most; ++luck) {
      std::vector<uint64_t>& words = tables_.seeding_words.emplace_back(1, 0);
      while (words.size() <= tables_.most_units && words.back() < kWords) {
        words.push_back(
            static_cast<uint64_t>(ChanceOfAny(SeedingOdds(luck), words.size()) * 2 * kWords + 1) /
            2);
      }
    }
  }

  void AddRisers() {
    const bool may_have_boulders =
        std::ranges::any_of(tables_.piles, &PileTable::may_have_boulders);
    const auto golems_of = [&](size_t seed) { return ruleset_.lotteries.golems[seed].tickets(); };
    for (const Item& kind : std::span(kinds_.kinds()).subspan(kFirstRealKind)) {
      auto& risers = tables_.risers[Index(kind.material)];
      // Many materials raise the same golems.
      for (size_t other = 0; risers[0].outcomes.empty() && other < tables_.risers.size(); ++other) {
        if (std::ranges::equal(golems_of(other), golems_of(Index(kind.material))))
          risers = tables_.risers[other];
      }
      if (!risers[0].outcomes.empty()) continue;
      AddRiser(kind.material, /*has_boulder=*/false, risers[0]);
      if (may_have_boulders) AddRiser(kind.material, /*has_boulder=*/true, risers[1]);
    }
  }

  void AddRiser(Material seed, bool has_boulder, RiserTable& table) {
    std::map<std::pair<SpeciesId, int>, double> outcomes;
    Riser riser;
    const auto rule = [&](Dice& dice) {
      Play play(world_, dice);
      riser = RollRiser(seed, has_boulder, play);
    };
    const auto visit = [&](double probability) {
      outcomes[{riser.monster ? riser.monster->species : SpeciesId::kNone, riser.appetite}] +=
          probability;
    };
    if (enumerator_.is_spent() || !enumerator_.Run(rule, visit)) return;
    std::vector<double> probabilities;
    for (const auto& [outcome, probability] : outcomes) {
      table.outcomes.push_back({outcome.first, outcome.second});
      probabilities.push_back(probability);
    }
    table.alias = BuildAliasRow(probabilities);
  }

  const World& start_;
  World world_;  // A copy, as the rules break its conduct.
  const Ruleset& ruleset_;
  const DividedUnknowns& unknowns_;
  OutcomeTables& tables_;
  Enumerator enumerator_;
  KindIndex kinds_;
  HitTableBuilder hits_;
  UnknownTableBuilder variables_;
  std::vector<PackedStack> to_be_hit_;
};

// A stack starts either by its variables or by a row of its own.
void ShareBlessingsOfSharedTypes(DividedUnknowns& unknowns) {
  for (const UnknownType& unknown : unknowns.shared.types) {
    for (const UnknownType::Stack& stack : unknown.stacks) {
      if (stack.place.list != Place::List::kPile) continue;
      OwnUnknowns& own = unknowns.own[stack.place.pile][stack.place.index];
      if (own.blessing != nullptr)
        unknowns.shared.blessings.push_back(*std::exchange(own.blessing, nullptr));
    }
  }
}

}  // namespace

absl::Status CheckBatchCovers(const Scenario& scenario) {
  const World& world = scenario.start;
  for (const Action& action : scenario.actions) {
    const auto* const zap = std::get_if<ZapPiles>(&action);
    if (zap == nullptr) return NotCovered("actions other than zap_piles");
    if (world.hero.hiding && zap->direction != Direction::kLine) {
      return NotCovered("a hero who hides under the pile");
    }
    if (zap->direction == Direction::kDown && SteedOf(world)) {
      return NotCovered("a steed in the beam's way");
    }
  }
  if (std::ranges::any_of(world.monsters, &Monster::IsInTheWay)) {
    return NotCovered("monsters in the beam's way");
  }
  return absl::OkStatus();
}

absl::StatusOr<OutcomeTables> BuildOutcomeTables(const Scenario& scenario, PropertiesRead read,
                                                 Details also_rolled) {
  const World& world = scenario.start;
  OutcomeTables tables;
  tables.ruleset = world.ruleset;
  if (absl::Status covered = CheckBatchCovers(scenario); !covered.ok()) return covered;
  for (const Action& action : scenario.actions) {
    if (!world.hero.dead) tables.zaps.push_back(std::get<ZapPiles>(action).direction);
  }
  DividedUnknowns unknowns(scenario.unknowns, world);
  ShareBlessingsOfSharedTypes(unknowns);
  if (unknowns.bear_on_risers) {
    return NotCovered("unidentified things that are worn, where a golem is genocided");
  }

  uint64_t all_units = 0;
  uint32_t largest = kManyUnits;
  const auto count = [&](std::span<const Item> items) {
    for (const Item& item : items) {
      all_units += item.quantity;
      largest = std::max<uint32_t>(largest, item.quantity);
    }
  };
  for (const Pile& pile : world.piles) count(pile.items);
  if (world.ruleset->items.contents_spill) count(world.contents);
  tables.packing.kind_bits =
      std::min(std::countl_zero(largest) - Packing::kMarkBits, kMostKindBits);
  if (tables.packing.kind_bits < kFewestKindBits || all_units > INT32_MAX) {
    return NotCovered("stacks of so many millions of units");
  }
  tables.most_units = all_units;
  read.details = read.details.Within(kDetailsOfKinds);
  read.blessing |= tables.zaps.size() != 1;
  absl::Status built = TableBuilder(scenario, unknowns, read, also_rolled, tables).Build();
  if (!built.ok()) return built;
  return tables;
}

}  // namespace polyrules
