#include "core/analysis/batch/pile_lanes.h"

#include <algorithm>

#include "core/analysis/batch/alias.h"
#include "core/analysis/batch/kernels.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/piling.h"

namespace polyrules {

PileLanes::PileLanes(const OutcomeTables& tables, WordRows& words, size_t most_stacks,
                     size_t most_lanes)
    : tables_(tables),
      words_(words),
      cells_(most_stacks, most_lanes),
      seen_(1, most_lanes),
      seeded_(1, most_lanes),
      golem_cells_(1, most_lanes),
      golem_trials_(1, most_lanes),
      seeds_(1, most_lanes),
      appetites_(1, most_lanes) {
  seedings_.reserve(most_lanes);
  risings_.reserve(most_lanes);
  column_.reserve(most_stacks);
}

void PileLanes::Start(const PileTable& pile, const uint32_t* trials, size_t lanes) {
  pile_ = &pile;
  trials_ = trials;
  lanes_ = lanes;
  stacks_ = pile.cells.size();
  if (tables_.zaps.size() == 1) return;
  for (size_t stack = 0; stack < stacks_; ++stack) {
    std::fill_n(cells_[stack], lanes, pile.cells[stack]);
  }
}

void PileLanes::Zap(size_t zap, const uint32_t* hit) {
  Hit(zap, hit);
  FindSeeds();
  for (size_t lane = 0; pile_->may_rearrange && lane < lanes_; ++lane) SpillContents(lane, zap);
  RaiseGolems(zap);
  if (!pile_->may_rearrange || !pile_->may_have_boulders || hit == nullptr) return;
  for (size_t lane = 0; lane < lanes_; ++lane) {
    if (hit[lane] != 0) RaiseBouldersIn(lane);
  }
}

void PileLanes::Hit(size_t zap, const uint32_t* hit) {
  std::fill_n(seen_[0], lanes_, 0);
  words_.Start(StreamFor(Purpose::kHit, pile_->distance, zap), trials_, lanes_);
  for (size_t stack = 0; stack < stacks_; ++stack) {
    if (hit == nullptr) {
      DrawFirstOutcomes(tables_, pile_->cells[stack], words_.Next(), lanes_, cells_[stack],
                        seen_[0]);
    } else {
      DrawNextOutcomes(tables_, hit, words_.Next(), lanes_, cells_[stack], seen_[0]);
    }
  }
}

// Every stack drew as if it could seed, and the topmost that did is the one that counts.
void PileLanes::FindSeeds() {
  const uint32_t* const seen = seen_[0];
  uint32_t* const seeded = seeded_[0];
  seedings_.resize(ListOddLanes(seen, lanes_, seeded));
  for (size_t i = 0; i < seedings_.size(); ++i) {
    seedings_[i] = {seeded[i], tables_.states[tables_.source[seen[seeded[i]]]].material};
  }
}

void PileLanes::SpillContents(size_t lane, size_t zap) {
  std::optional<Dice> dice;
  size_t old_stacks = 0;
  for (size_t stack = 0; stack < stacks_; ++stack) {
    const Cell cell = cells_[stack][lane];
    const Item& container = tables_.states[tables_.source[cell]];
    if (container.content_count == 0 || tables_.StateOf(cell).content_count > 0) continue;
    if (!dice) {
      dice.emplace(words_.seed(), words_.Trial(trials_[lane]),
                   StreamFor(Purpose::kSpill, pile_->distance, zap));
      ReadColumn(lane);
      old_stacks = column_.size();
    }
    for (const Cell content :
         std::span(tables_.contents).subspan(container.first_content, container.content_count)) {
      if (!dice->Happens(VanishingOdds(*tables_.ruleset, container))) column_.push_back(content);
    }
  }
  if (!dice) return;
  LandOnTop(column_.begin(), column_.begin() + static_cast<ptrdiff_t>(old_stacks), column_.end(),
            [&](Cell cell) { return IsBoulder(cell); });
  WriteColumn(lane);
}

void PileLanes::RaiseGolems(size_t zap) {
  risings_.clear();
  std::erase_if(seedings_,
                [&](const Seeding& seeding) { return !HasEnoughForGolem(seeding.lane); });
  if (seedings_.empty()) return;
  // Where most lanes have a golem they feed in place. Otherwise they are packed together first.
  const bool packed = seedings_.size() < lanes_ / 2;
  const size_t lanes = packed ? seedings_.size() : lanes_;
  for (size_t i = 0; packed && i < lanes; ++i) golem_trials_[0][i] = trials_[seedings_[i].lane];
  words_.Start(StreamFor(Purpose::kGolem, pile_->distance, zap),
               packed ? golem_trials_[0] : trials_, lanes);

  const uint32_t* const words = words_.Next();
  std::fill_n(appetites_[0], lanes, 0);
  for (size_t i = 0; i < seedings_.size(); ++i) {
    const auto [lane, material] = seedings_[i];
    const size_t place = packed ? i : lane;
    const RiserTable& table = tables_.risers[Index(material)][HasBoulder(lane) ? 1 : 0];
    const auto [species, appetite] =
        table.outcomes[DrawFromAliasRow(table.alias.data(), table.alias.size() - 1, words[place])];
    seeds_[0][place] = Index(material);
    appetites_[0][place] = appetite;
    if (species != SpeciesId::kNone) risings_.push_back({lane, species});
  }
  Consume(packed, lanes);
}

void PileLanes::Consume(bool packed, size_t lanes) {
  for (size_t stack = 0; stack < stacks_; ++stack) {
    Cell* const cells = cells_[stack];
    Cell* const fed = packed ? golem_cells_[0] : cells;
    for (size_t i = 0; packed && i < lanes; ++i) fed[i] = cells[seedings_[i].lane];
    FeedGolems(tables_, seeds_[0], words_.Next(), lanes, fed, appetites_[0]);
    for (size_t i = 0; packed && i < lanes; ++i) cells[seedings_[i].lane] = fed[i];
  }
}

void PileLanes::RaiseBouldersIn(size_t lane) {
  ReadColumn(lane);
  RaiseBoulders(column_.begin(), column_.end(), [&](Cell cell) { return IsBoulder(cell); });
  WriteColumn(lane);
}

bool PileLanes::HasEnoughForGolem(size_t lane) const {
  int64_t units = 0;
  for (size_t stack = 0; stack < stacks_ && units < kFewestUnitsForGolem; ++stack) {
    units += tables_.StateOf(cells_[stack][lane]).quantity;
  }
  return units >= kFewestUnitsForGolem;
}

bool PileLanes::HasBoulder(size_t lane) const {
  for (size_t stack = 0; pile_->may_have_boulders && stack < stacks_; ++stack) {
    if (IsBoulder(cells_[stack][lane])) return true;
  }
  return false;
}

bool PileLanes::IsBoulder(Cell cell) const {
  return BoulderTest(*tables_.ruleset)(tables_.StateOf(cell));
}

void PileLanes::ReadColumn(size_t lane) {
  column_.clear();
  for (size_t stack = 0; stack < stacks_; ++stack) {
    if (const Cell cell = cells_[stack][lane]; tables_.StateOf(cell).quantity > 0) {
      column_.push_back(cell);
    }
  }
}

void PileLanes::WriteColumn(size_t lane) {
  for (size_t stack = 0; stack < stacks_; ++stack) {
    cells_[stack][lane] = stack < column_.size() ? column_[stack] : kGone;
  }
}

}  // namespace polyrules
