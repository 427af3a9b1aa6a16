#include "core/env/batch.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/analysis/threads.h"

namespace polyrules::env {
namespace {

// Stream 0 starts an episode, and stream n is for its nth step. The random policy has those from
// kFirstPolicyStream on.
constexpr uint32_t kRedrawStream = kMostSteps + 1;
constexpr uint32_t kFirstPolicyStream = uint32_t{1} << 31;
static_assert(kRedrawStream < kFirstPolicyStream);

// Threads take so many environments at a time, so that they share no cache line of the results.
constexpr size_t kChunk = 64;

// The chunks that one thread takes first. It mostly gets the same at each step, and so finds them
// in its own cache.
struct alignas(64) Share {
  std::atomic<size_t> next = 0;
  size_t end = 0;
};

uint64_t Mix(uint64_t key, uint64_t low, uint64_t high) {
  const auto words = Philox(key, {static_cast<uint32_t>(low), static_cast<uint32_t>(low >> 32),
                                  static_cast<uint32_t>(high), static_cast<uint32_t>(high >> 32)});
  return uint64_t{words[0]} << 32 | words[1];
}

}  // namespace

Dice Progress::PolicyDice() const { return {seed, episode, kFirstPolicyStream + steps}; }

void WriteView(const Episode& episode, const Spaces& spaces, size_t row, const Views& out) {
  episode.Observe(Row(out.observations, row, spaces.columns.size()));
  MaskWriter mask(Row(out.masks, row, spaces.mask_bytes()));
  episode.Mask(mask);
}

Batch::Batch(std::shared_ptr<Task> task, const Options& options, uint64_t seed)
    : task_(std::move(task)), options_(options) {
  slots_.reserve(options.count);
  for (size_t i = 0; i < options.count; ++i)
    slots_.emplace_back(task_->NewEpisode(), Progress{.seed = seed + i});
}

void Batch::SetOpenings(std::vector<Opening> openings) {
  openings_ =
      openings.empty() ? nullptr : std::make_shared<std::vector<Opening>>(std::move(openings));
}

void Batch::Reset(size_t index, std::optional<uint64_t> seed, const Opening* opening) {
  Progress& progress = slots_[index].progress;
  const bool is_first = seed || progress.phase == Phase::kUnstarted;
  progress = {seed.value_or(progress.seed), is_first ? 0 : progress.episode + 1, 0,
              Phase::kPlaying};
  Dice dice(progress.seed, progress.episode);
  if (opening == nullptr && openings_)
    opening = &(*openings_)[dice.Between(0, static_cast<int>(openings_->size()) - 1)];
  Episode& episode = *slots_[index].episode;
  opening == nullptr ? episode.Start(dice) : opening->start(episode, dice);
}

void Batch::Branch(uint64_t number) {
  for (Slot& slot : slots_) {
    Progress& progress = slot.progress;
    // No episode draws from a block and stream that are both this high.
    progress.seed = Mix(progress.seed, number, ~uint64_t{progress.steps});
    if (progress.phase != Phase::kPlaying) continue;
    Dice dice(progress.seed, progress.episode, kRedrawStream);
    slot.episode->Redraw(dice);
  }
}

void Batch::View(const Views& out) const {
  for (size_t i = 0; i < slots_.size(); ++i) WriteView(episode(i), task_->spaces(), i, out);
}

void Batch::Step(size_t index, Move move, const Transitions& out) {
  Progress& progress = slots_[index].progress;
  Episode& episode = *slots_[index].episode;
  Dice dice(progress.seed, progress.episode, ++progress.steps);
  StepResult result = episode.Step(move, dice);
  const bool truncated = progress.steps >= options_.time_limit;
  if (truncated) result.reward += episode.TakeUnpaid();
  out.rewards[index] = result.reward;
  out.terminated[index] = result.terminated ? 1 : 0;
  out.truncated[index] = truncated ? 1 : 0;
  progress.phase = result.terminated || truncated ? Phase::kOver : Phase::kPlaying;
}

uint64_t Batch::WhichAreOver(size_t first, size_t count) const {
  uint64_t over = 0;
  for (size_t i = 0; i < count; ++i)
    over |= uint64_t{slots_[first + i].progress.phase == Phase::kOver} << i;
  return over;
}

void Batch::StepChunk(size_t chunk, Move moves, const Transitions& out, const Views& rows) {
  const Spaces& spaces = task_->spaces();
  const size_t first = chunk * kChunk;
  const size_t count = std::min(kChunk, slots_.size() - first);
  const uint64_t over = WhichAreOver(first, count);
  const bool waits = options_.autoreset == Autoreset::kWait;
  ForEachBit(~over & ~uint64_t{0} >> (kChunk - count),
             [&](size_t i) { Step(first + i, Row(moves, first + i, spaces.parts), out); });
  ForEachBit(over, [&](size_t i) {
    if (!waits) Reset(first + i, std::nullopt);
    out.rewards[first + i] = 0;
    out.terminated[first + i] = waits ? 1 : 0;
    out.truncated[first + i] = 0;
  });
  if (options_.autoreset == Autoreset::kSameStep) {
    ForEachBit(WhichAreOver(first, count), [&](size_t i) {
      WriteView(episode(first + i), spaces, first + i, out.last);
      Reset(first + i, std::nullopt);
    });
  }
  for (size_t i = 0; i < count; ++i) WriteView(episode(first + i), spaces, i, rows);
  out.take_views(first, {rows.observations.first(count * spaces.columns.size()),
                         rows.masks.first(count * spaces.mask_bytes())});
}

void Batch::Step(Move moves, const Transitions& out, int threads, const RunTogether& together) {
  const size_t chunks = (slots_.size() + kChunk - 1) / kChunk;
  const size_t numbers = std::min(kChunk, slots_.size()) * task_->spaces().columns.size();
  const size_t bytes = std::min(kChunk, slots_.size()) * task_->spaces().mask_bytes();
  const auto step_chunks = [&](auto for_each_chunk) {
    const auto room = std::make_unique_for_overwrite<int16_t[]>(numbers + bytes / 2 + 1);
    const Views rows{{room.get(), numbers}, {reinterpret_cast<uint8_t*>(&room[numbers]), bytes}};
    for_each_chunk([&](size_t chunk) { StepChunk(chunk, moves, out, rows); });
  };
  threads = static_cast<int>(std::min<size_t>(threads, chunks));
  if (threads <= 1) {
    return step_chunks([&](auto step) {
      for (size_t chunk = 0; chunk < chunks; ++chunk) step(chunk);
    });
  }
  std::vector<Share> shares(threads);
  for (size_t i = 0; i < shares.size(); ++i) {
    shares[i].next = chunks * i / shares.size();
    shares[i].end = chunks * (i + 1) / shares.size();
  }
  const std::thread::id caller = std::this_thread::get_id();
  std::atomic<size_t> helpers = 0;
  const auto work = [&] {
    const size_t own = std::this_thread::get_id() == caller ? 0 : ++helpers;
    step_chunks([&](auto step) {
      for (size_t i = 0; i < shares.size(); ++i) {
        Share& share = shares[(own + i) % shares.size()];
        for (size_t chunk = share.next++; chunk < share.end; chunk = share.next++) step(chunk);
      }
    });
  };
  together ? together(threads, work) : OnOwnThreads(threads, work);
}

bool Batch::Load(size_t index, const Progress& progress, const StoredEpisode& stored) {
  slots_[index].progress = progress;
  if (progress.phase == Phase::kUnstarted) return true;
  if (progress.phase == Phase::kPlaying && progress.steps >= options_.time_limit) return false;
  return stored.world.ruleset == &task_->ruleset() && slots_[index].episode->Load(stored);
}

}  // namespace polyrules::env
