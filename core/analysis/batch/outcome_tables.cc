#include "core/analysis/batch/outcome_tables.h"

#include <algorithm>
#include <bit>
#include <map>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/batch/alias.h"
#include "core/chance/enumerator.h"
#include "core/rules/item/beam.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/stack.h"

namespace polyrules {
namespace {

constexpr uint32_t kNoRow = UINT32_MAX;

Item LastingProperties(const Item& item, const Ruleset& ruleset) {
  if (item.quantity == 0) return {.quantity = 0};
  Item state{.quantity = item.quantity,
             .type = item.type,
             .artifact = item.artifact,
             .buc = item.buc,
             .material = item.material,
             .laid_by_hero = item.laid_by_hero,
             .chained = item.chained};
  if (item.type == ruleset.known_objects.corpse) state.species = item.species;
  if (ruleset.items.books_go_blank) state.times_read = item.times_read;
  if (ruleset.items.contents_spill && item.content_count > 0) {
    state.first_content = item.first_content;
    state.content_count = item.content_count;
  }
  return state;
}

uint32_t Food(const Item& state, const Ruleset& ruleset) {
  if (state.quantity == 0 || !CanBeConsumed(ruleset, state)) return 0;
  return Index(state.material) << kFoodQuantityBits |
         std::min(state.quantity, (1 << kFoodQuantityBits) - 1);
}

class TableBuilder {
 public:
  TableBuilder(const World& world, Details details, OutcomeTables& tables)
      : world_(world),
        ruleset_(*world.ruleset),
        enumerator_(details, kTableBudget),
        tables_(tables) {}

  // Returns false if the budget runs out.
  bool Build() {
    RestingCell({.quantity = 0});
    for (const Pile& pile : world_.piles) {
      const auto reaches = [&](Direction direction) {
        return Reaches(direction, kBeamRange.high, pile.distance);
      };
      if (std::ranges::any_of(tables_.zaps, reaches)) InternAll(pile.items);
    }
    // Each round adds the states that one more zap can make, until there are no new ones.
    size_t done = 1;
    for (size_t zap = 0; zap < tables_.zaps.size(); ++zap) {
      for (const size_t known = tables_.states.size(); done < known; ++done) {
        if (!AddRow(done)) return false;
      }
    }
    tables_.contents.resize(world_.contents.size());
    for (const Pile& pile : world_.piles) AddPile(pile);
    for (const uint32_t state : tables_.state) {
      tables_.next_row.push_back(rows_[state] == kNoRow ? rows_[0] : rows_[state]);
      tables_.food.push_back(Food(tables_.states[state], ruleset_));
    }
    return AddRisers();
  }

 private:
  // The probability of each state that a hit can leave. Ordered, so tables are the same everywhere.
  using Outcomes = std::map<uint32_t, double>;

  uint32_t Intern(const Item& item) {
    const auto [entry, is_new] =
        ids_.try_emplace(LastingProperties(item, ruleset_), tables_.states.size());
    if (is_new) {
      tables_.states.push_back(entry->first);
      rows_.push_back(kNoRow);
    }
    return entry->second;
  }

  void InternAll(std::span<const Item> items) {
    for (const Item& item : items) {
      Intern(item);
      if (ruleset_.items.contents_spill) InternAll(world_.ContentsOf(item));
    }
  }

  bool AddRow(uint32_t state) {
    double left_alone = 0;
    Outcomes plain;
    Outcomes seeding;
    Item item;
    Hit hit;
    const auto rule = [&](Dice& dice) {
      Play play(world_, dice);
      item = tables_.states[state];
      hit = HitStack(item, /*may_seed=*/true, play);
    };
    const auto visit = [&](double probability) {
      (hit.affected ? (hit.seeded ? seeding : plain)[Intern(item)] : left_alone) += probability;
    };
    if (!enumerator_.Run(rule, visit)) return false;
    LayOutRow(state, left_alone, plain, seeding);
    return true;
  }

  void LayOutRow(uint32_t state, double left_alone, const Outcomes& plain,
                 const Outcomes& seeding) {
    const size_t start = tables_.state.size();
    const size_t size = std::bit_ceil(2 * std::max(plain.size() + 1, seeding.size()));
    rows_[state] = start << kRowSizeBits | std::countr_zero(size);
    tables_.state.resize(start + size, state);
    tables_.source.resize(start + size, state);
    std::vector<double> probabilities(size);
    probabilities[0] = left_alone;
    const auto place = [&](const Outcomes& outcomes, size_t cell) {
      for (const auto& [next, probability] : outcomes) {
        tables_.state[start + cell] = next;
        probabilities[cell] = probability;
        cell += 2;
      }
    };
    place(seeding, 1);
    place(plain, 2);
    const std::vector<uint32_t> row = BuildAliasRow(probabilities);
    tables_.alias.insert(tables_.alias.end(), row.begin(), row.end());
  }

  // The cell of a stack that no beam has hit.
  Cell RestingCell(const Item& item) {
    const uint32_t state = Intern(item);
    if (rows_[state] == kNoRow) LayOutRow(state, 1, {}, {});
    return RowStart(rows_[state]);
  }

  // Notes what a stack and its contents may do to a pile, and returns how many stacks can spill.
  size_t NoteStack(const Item& item, PileTable& pile) {
    if (ruleset_[item.type].Is(ObjectClass::kLargeStone)) pile.may_have_boulders = true;
    if (!ruleset_.items.contents_spill) return 0;
    size_t spilled = item.content_count;
    for (size_t i = item.first_content; i < item.first_content + item.content_count; ++i) {
      tables_.contents[i] = RestingCell(world_.contents[i]);
      spilled += NoteStack(world_.contents[i], pile);
    }
    return spilled;
  }

  void AddPile(const Pile& pile) {
    if (pile.items.empty()) return;
    PileTable table{pile.distance};
    size_t spilled = 0;
    for (const Item& item : pile.items) {
      table.cells.push_back(RestingCell(item));
      spilled += NoteStack(item, table);
    }
    table.cells.resize(table.cells.size() + spilled, kGone);
    table.may_rearrange = spilled > 0 || (table.may_have_boulders && ruleset_.items.boulders_rise &&
                                          tables_.zaps.size() > 1);
    tables_.piles.push_back(std::move(table));
  }

  bool AddRisers() {
    return std::ranges::all_of(tables_.states, [&](const Item& state) {
      auto& [without_boulder, with_boulder] = tables_.risers[Index(state.material)];
      return !without_boulder.outcomes.empty() ||
             (AddRiser(state.material, false, without_boulder) &&
              AddRiser(state.material, true, with_boulder));
    });
  }

  bool AddRiser(Material seed, bool has_boulder, RiserTable& table) {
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
    if (!enumerator_.Run(rule, visit)) return false;
    std::vector<double> probabilities;
    for (const auto& [outcome, probability] : outcomes) {
      table.outcomes.push_back({outcome.first, outcome.second});
      probabilities.push_back(probability);
    }
    probabilities.resize(std::bit_ceil(probabilities.size()));
    table.alias = BuildAliasRow(probabilities);
    return true;
  }

  World world_;  // A copy, as the rules break its conduct.
  const Ruleset& ruleset_;
  Enumerator enumerator_;
  OutcomeTables& tables_;
  absl::flat_hash_map<Item, uint32_t> ids_;
  std::vector<uint32_t> rows_;  // By state.
};

absl::Status NotCovered(const std::string& what) {
  return absl::FailedPreconditionError("the batch engine doesn't cover " + what);
}

}  // namespace

absl::StatusOr<OutcomeTables> BuildOutcomeTables(const Scenario& scenario, Details details) {
  const World& world = scenario.start;
  if (!scenario.unknowns.empty()) return NotCovered("items or Luck that aren't known");
  OutcomeTables tables{.ruleset = world.ruleset};
  for (const Action& action : scenario.actions) {
    const auto* const zap = std::get_if<ZapPiles>(&action);
    if (zap == nullptr) return NotCovered("actions other than zap_piles");
    if (world.hero.hiding && zap->direction != Direction::kLine) {
      return NotCovered("a hero who hides under the pile");
    }
    if (zap->direction == Direction::kDown && SteedOf(world))
      return NotCovered("a steed in the beam's way");
    if (!world.hero.dead) tables.zaps.push_back(zap->direction);
  }
  if (std::ranges::any_of(world.monsters, &Monster::IsInTheWay)) {
    return NotCovered("monsters in the beam's way");
  }
  if (!TableBuilder(world, details, tables).Build()) {
    return NotCovered("piles with so many possible outcomes: they pass its table budget");
  }
  return tables;
}

}  // namespace polyrules
