#include "server/api/rpc/saved_batch.h"

#include <utility>

#include "server/api/rpc/snapshot.h"

namespace polyrules::api {

void SaveEpisodes(const env::Batch& batch, v1::EnvironmentSnapshot& out) {
  for (size_t i = 0; i < batch.options().count; ++i) {
    const env::Progress& progress = batch.progress(i);
    v1::EpisodeSnapshot& saved = *out.add_episodes();
    saved.set_seed(progress.seed);
    if (progress.phase == env::Phase::kUnstarted) continue;
    saved.set_episode(progress.episode);
    saved.set_steps(progress.steps);
    saved.set_over(progress.phase == env::Phase::kOver);
    env::StoredEpisode stored = batch.episode(i).Store();
    WriteSnapshot({std::move(stored.world)}, *saved.mutable_world());
    saved.mutable_numbers()->Add(stored.numbers.begin(), stored.numbers.end());
  }
}

absl::Status LoadEpisodes(const v1::EnvironmentSnapshot& snapshot, const Limits& limits,
                          const Path& at, env::Batch& batch) {
  if (std::cmp_not_equal(snapshot.episodes_size(), batch.options().count))
    return Damaged(at("episodes"), "there isn't one for each environment");
  for (int i = 0; i < snapshot.episodes_size(); ++i) {
    const v1::EpisodeSnapshot& saved = snapshot.episodes(i);
    const Path episode_at = at("episodes", i);
    env::Progress progress{.seed = saved.seed()};
    env::StoredEpisode stored;
    if (saved.has_world()) {
      absl::StatusOr<LiveWorld> live = ReadSnapshot(saved.world(), limits, episode_at("world"));
      if (!live.ok()) return live.status();
      progress = {saved.seed(), saved.episode(), saved.steps(),
                  saved.over() ? env::Phase::kOver : env::Phase::kPlaying};
      stored = {std::move(live->world), {saved.numbers().begin(), saved.numbers().end()}};
    }
    if (!batch.Load(i, progress, stored))
      return Damaged(episode_at, "this is no state of the task");
  }
  return absl::OkStatus();
}

}  // namespace polyrules::api
