#pragma once

#include <optional>

#include "core/analysis/intervals.h"
#include "core/analysis/odds/odds.h"
#include "core/analysis/simulate.h"
#include "polyrules/v1/rules.pb.h"

namespace polyrules::api {

void WriteInterval(const Interval& interval, v1::Interval& out);

void WriteOdds(const Ruleset& ruleset, const Tally& tally, TallyOdds odds, v1::TallyOdds& out);

// Replaces the reply's trials, batches and tallies.
void WriteTallies(const Ruleset& ruleset, const Simulation& simulation, const Tallies& tallies,
                  v1::SimulateResponse& out);

// Adds the counts of one bin to another's.
void AddCounts(const v1::Bin& bin, v1::Bin& sum);

// For a bin of the reply, or a sum of some. Nothing if there are too few batches.
std::optional<Interval> IntervalOf(const v1::Bin& bin, bool per_stack,
                                   const v1::SimulateResponse& reply);

// Adds the reply for one part of a run to the sum of others, which starts empty. The order makes no
// difference, and the sum of all is the reply for the whole.
void AddPart(const v1::SimulateResponse& part, v1::SimulateResponse& sum);

}  // namespace polyrules::api
