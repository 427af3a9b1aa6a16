#include "core/env/batch.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/analysis/threads.h"

namespace polyrules::env {
namespace {

// Stream 0 starts an episode, and stream n is for its nth step. The random policy has those from
// this one on.
constexpr uint32_t kFirstPolicyStream = uint32_t{1} << 31;
static_assert(kMostSteps < kFirstPolicyStream);

// Threads take so many environments at a time, so that they share no cache line of the results.
constexpr size_t kChunk = 64;

template <typename T>
std::span<T> Row(std::span<T> rows, size_t index, size_t width) {
  return rows.subspan(index * width, width);
}

}  // namespace

Batch::Batch(std::unique_ptr<Task> task, const Options& options, uint64_t seed)
    : task_(std::move(task)), options_(options) {
  slots_.reserve(options.count);
  for (size_t i = 0; i < options.count; ++i)
    slots_.push_back({task_->NewEpisode(), {.seed = seed + i}});
}

void Batch::Reset(size_t index, std::optional<uint64_t> seed) {
  Progress& progress = slots_[index].progress;
  const bool is_first = seed || progress.phase == Phase::kUnstarted;
  progress = {seed.value_or(progress.seed), is_first ? 0 : progress.episode + 1, 0,
              Phase::kPlaying};
  Dice dice(progress.seed, progress.episode);
  slots_[index].episode->Start(dice);
}

void Batch::View(size_t index, const Views& out) const {
  const Spaces& spaces = task_->spaces();
  const Episode& episode = *slots_[index].episode;
  episode.Observe(Row(out.observations, index, spaces.columns.size()));
  MaskWriter mask(Row(out.masks, index, spaces.mask_bytes()));
  episode.Mask(mask);
}

void Batch::View(const Views& out) const {
  for (size_t i = 0; i < slots_.size(); ++i) View(i, out);
}

void Batch::Step(size_t index, Move move, const Transitions& out, World& scratch) {
  Progress& progress = slots_[index].progress;
  StepResult outcome;
  bool truncated = false;
  if (progress.phase == Phase::kOver) {
    Reset(index, std::nullopt);
  } else {
    Dice dice(progress.seed, progress.episode, ++progress.steps);
    outcome = slots_[index].episode->Step(move, dice, scratch);
    truncated = progress.steps >= options_.time_limit;
  }
  out.rewards[index] = outcome.reward;
  out.terminated[index] = outcome.terminated ? 1 : 0;
  out.truncated[index] = truncated ? 1 : 0;
  if (outcome.terminated || truncated) {
    progress.phase = Phase::kOver;
    if (options_.autoreset == Autoreset::kSameStep) {
      View(index, out.last);
      Reset(index, std::nullopt);
    }
  }
  View(index, out.next);
}

void Batch::Step(Move moves, const Transitions& out, int threads, const RunTogether& together) {
  const size_t parts = task_->spaces().parts;
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    World scratch = task_->facts().world;
    for (size_t first = next.fetch_add(kChunk); first < slots_.size();
         first = next.fetch_add(kChunk)) {
      for (size_t i = first; i < std::min(first + kChunk, slots_.size()); ++i)
        Step(i, Row(moves, i, parts), out, scratch);
    }
  };
  threads = static_cast<int>(std::min<size_t>(threads, (slots_.size() + kChunk - 1) / kChunk));
  if (threads <= 1) return work();
  together ? together(threads, work) : OnOwnThreads(threads, work);
}

void Batch::MoveAtRandom(const Slot& slot, std::span<uint8_t> move) const {
  const Spaces& spaces = task_->spaces();
  std::vector<uint8_t> mask(spaces.mask_bytes());
  {
    MaskWriter writer(mask);
    slot.episode->Mask(writer);
  }
  Dice dice(slot.progress.seed, slot.progress.episode, kFirstPolicyStream + slot.progress.steps);
  const size_t choices = spaces.choices.size();
  for (size_t part = 0; part < move.size(); ++part) {
    do {
      move[part] = static_cast<uint8_t>(dice.Between(0, static_cast<int>(choices) - 1));
    } while (!IsAllowed(mask, part * choices + move[part]));
  }
}

absl::Status Batch::Suggest(Policy policy, std::span<uint8_t> moves,
                            const StepBudget& budget) const {
  std::ranges::fill(moves, 0);
  for (size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    const std::span<uint8_t> move = Row(moves, i, task_->spaces().parts);
    if (slot.progress.phase == Phase::kOver) continue;
    if (policy == Policy::kRandom) {
      MoveAtRandom(slot, move);
    } else if (policy == Policy::kRuleOfThumb) {
      slot.episode->RuleOfThumb(move);
    } else if (budget.interrupt && budget.interrupt()) {
      return absl::CancelledError("the call was cancelled");
    } else if (absl::Status chosen = slot.episode->Best(move, budget); !chosen.ok()) {
      return chosen;
    }
  }
  return absl::OkStatus();
}

bool Batch::Load(size_t index, const Progress& progress, const StoredEpisode& stored) {
  slots_[index].progress = progress;
  if (progress.phase == Phase::kUnstarted) return true;
  if (progress.phase == Phase::kPlaying && progress.steps >= options_.time_limit) return false;
  return stored.world.ruleset == &task_->ruleset() && slots_[index].episode->Load(stored);
}

}  // namespace polyrules::env
