#include "server/api/rpc/environments.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/random/random.h"
#include "absl/strings/str_format.h"
#include "server/api/read/episode_start.h"
#include "server/api/read/request.h"
#include "server/api/read/task.h"
#include "server/api/rpc/environment_advice.h"
#include "server/api/rpc/saved_batch.h"
#include "server/api/rpc/snapshot.h"

namespace polyrules::api {
namespace {

static_assert(std::endian::native == std::endian::little,
              "observations are written as they lie in memory");

using Seeds = google::protobuf::RepeatedPtrField<v1::EnvironmentSeed>;

// In zaps of one stack.
constexpr size_t kQuickCost = 12'000;

env::Views SizedViews(v1::EnvironmentView& view, const env::Spaces& spaces, size_t rows) {
  return {Sized<int16_t>(*view.mutable_observations(), rows * spaces.columns.size()),
          Sized<uint8_t>(*view.mutable_masks(), rows * spaces.mask_bytes())};
}

void WriteSpaces(const env::Task& task, v1::EnvironmentSpaces& out) {
  out.Clear();
  for (const env::Column& column : task.spaces().columns) {
    v1::ObservationColumn& written = *out.add_columns();
    written.set_name(column.name);
    written.set_low(column.low);
    written.set_high(column.high);
  }
  out.set_parts(task.spaces().parts);
  out.mutable_choices()->Add(task.spaces().choices.begin(), task.spaces().choices.end());
  out.add_policies(v1::BASELINE_POLICY_RANDOM);
  out.add_policies(v1::BASELINE_POLICY_RULE_OF_THUMB);
  if (task.facts().knows_best) out.add_policies(v1::BASELINE_POLICY_BEST);
  out.set_exact(task.facts().is_exact);
  out.set_has_stacks(task.facts().has_stacks);
  out.set_ruleset(std::string(task.ruleset().name));
}

void CheckSeeds(const Seeds& seeds, size_t count, const Path& at, Checker& check) {
  for (int i = 0; i < seeds.size(); ++i) {
    check.NoUnknownFields(seeds[i], at("seeds", i));
    check.Within(seeds[i].index(), 0, static_cast<int64_t>(count) - 1, at("seeds", i)("index"));
  }
}

}  // namespace

size_t KeepEnded(const env::Transitions& step, std::span<std::byte> rows) {
  const size_t width = rows.size() / step.rewards.size();
  size_t kept = 0;
  for (size_t i = 0; i < step.rewards.size(); ++i) {
    if ((step.terminated[i] | step.truncated[i]) != 0)
      std::memmove(&rows[width * kept++], &rows[width * i], width);
  }
  return width * kept;
}

absl::Status Environments::Fit(const Bytes& bytes, size_t count, const Limits& limits,
                               const Path& at) const {
  const size_t total = bytes.of_episodes + bytes.of_starts + count * bytes.added_by_starts;
  Checker check;
  check.Limit(total, at, "session bytes", limits.session_bytes);
  return check.ok() && reserve_ ? reserve_(total) : check.status();
}

absl::Status Environments::Open(const v1::EnvironmentOptions& options,
                                const v1::EnvironmentSnapshot* snapshot, const Call& call,
                                const Path& at, v1::EnvironmentSpaces& out) {
  constexpr int64_t kMost = 1'000'000;
  Checker check;
  check.NoUnknownFields(options, at);
  env::Batch::Options batch_options{
      .autoreset = check.Enum<env::Autoreset>(options.autoreset(), at("autoreset"))};
  if (options.has_count())
    batch_options.count = check.Within(options.count(), 1, kMost, at("count"));
  if (options.has_max_episode_steps())
    batch_options.time_limit =
        check.Within(options.max_episode_steps(), 1, env::kMostSteps, at("max_episode_steps"));
  if (options.has_threads()) check.Within(options.threads(), 1, kMost, at("threads"));
  if (!check.ok()) return check.status();
  absl::StatusOr<std::unique_ptr<env::Task>> task = ReadTask(options, at);
  if (!task.ok()) return task.status();

  const env::Spaces& spaces = (*task)->spaces();
  const size_t view_bytes = spaces.columns.size() * sizeof(int16_t) + spaces.mask_bytes();
  Bytes bytes{batch_options.count * ((*task)->facts().episode_bytes + 2 * view_bytes)};
  check.Limit(bytes.of_episodes, at("count"), "session bytes", call.limits.session_bytes);
  if (!check.ok()) return check.status();
  absl::StatusOr<Openings> starts =
      ReadStarts(options.starts(), options.task_case(), **task, call, at);
  if (!starts.ok()) return starts.status();
  bytes.of_starts = starts->bytes;
  bytes.added_by_starts = starts->episode_bytes;
  env::Batch batch(*std::move(task), batch_options, absl::Uniform<uint64_t>(absl::BitGen()));
  batch.SetOpenings(std::move(starts->openings));
  absl::Status status = snapshot == nullptr
                            ? absl::OkStatus()
                            : LoadEpisodes(*snapshot, call.limits, Path()("restore"), batch);
  if (status.ok()) status = Fit(bytes, batch_options.count, call.limits, at("count"));
  if (!status.ok()) return status;
  batch_.emplace(std::move(batch));
  options_ = std::make_shared<v1::EnvironmentOptions>(options);
  bytes_ = bytes;
  all_started_ = NoneIs(env::Phase::kUnstarted).ok();
  WriteSpaces(batch_->task(), out);
  return status;
}

absl::Status Environments::IsOpen() const {
  return batch_ ? absl::OkStatus()
                : absl::FailedPreconditionError(
                      "the stream has no environments; open or restore some");
}

absl::Status Environments::NoneIs(env::Phase phase) const {
  if (!batch_) return IsOpen();
  for (size_t i = 0; i < count(); ++i) {
    if (batch_->progress(i).phase != phase) continue;
    return absl::FailedPreconditionError(absl::StrFormat(
        "environment %d %s; reset it", i,
        phase == env::Phase::kOver ? "has ended its episode" : "hasn't been started"));
  }
  return absl::OkStatus();
}

absl::Status Environments::Reset(const v1::ResetEnvironments& reset, const Call& call,
                                 v1::Transition& out) {
  const Path root;
  const Path at = root("reset");
  const std::string& which = reset.which();
  Checker check;
  check.NoUnknownFields(reset, at);
  CheckSeeds(reset.seeds(), count(), at, check);
  check.Require(which.empty() || which.size() == count(), at("which"),
                "has %d entries, for %d environments", which.size(), count());
  for (size_t i = 0; i < which.size() && check.ok(); ++i) {
    check.Require(which[i] != 0 || batch_->progress(i).phase != env::Phase::kUnstarted, at("which"),
                  "leaves out environment %d, which hasn't been started", i);
  }
  check.Require(reset.starts_size() <= 1 || std::cmp_equal(reset.starts_size(), count()),
                at("starts"), "has %d entries, for %d environments", reset.starts_size(), count());
  check.NoUnknownFields(reset.later_starts(), at("later_starts"));
  if (!check.ok()) return check.status();
  const auto read = [&](const EpisodeStarts& starts, const Path& parent) {
    return ReadStarts(starts, options_->task_case(), batch_->task(), call, parent);
  };
  const absl::StatusOr<Openings> now = read(reset.starts(), at);
  if (!now.ok()) return now.status();
  absl::StatusOr<Openings> later = read(reset.later_starts().starts(), at("later_starts"));
  if (!later.ok()) return later.status();
  if (!now->openings.empty() || reset.has_later_starts()) {
    const Bytes bytes{bytes_.of_episodes,
                      reset.has_later_starts() ? later->bytes : bytes_.of_starts,
                      std::max({bytes_.added_by_starts, now->episode_bytes, later->episode_bytes})};
    if (absl::Status fits = Fit(bytes, count(), call.limits, at("starts")); !fits.ok()) return fits;
    bytes_ = bytes;
  }
  if (reset.has_later_starts()) {
    auto options = std::make_shared<v1::EnvironmentOptions>(*options_);
    *options->mutable_starts() = reset.later_starts().starts();
    options_ = std::move(options);
    batch_->SetOpenings(std::move(later->openings));
  }
  std::vector<std::optional<uint64_t>> seeds(count());
  for (const v1::EnvironmentSeed& entry : reset.seeds()) seeds[entry.index()] = entry.seed();
  const std::vector<env::Opening>& openings = now->openings;
  for (size_t i = 0; i < count(); ++i) {
    if (which.empty() || which[i] != 0)
      batch_->Reset(i, seeds[i], openings.empty() ? nullptr : &openings[i % openings.size()]);
  }
  all_started_ = true;
  out.Clear();
  out.mutable_starts()->Add(now->letters.begin(), now->letters.end());
  batch_->View(SizedViews(*out.mutable_view(), batch_->task().spaces(), count()));
  return absl::OkStatus();
}

absl::Status Environments::Step(env::Move moves, const env::Transitions& out, const Call& call) {
  if (!all_started_) return NoneIs(env::Phase::kUnstarted);
  if (batch_->options().autoreset == env::Autoreset::kDisabled) {
    if (absl::Status ready = NoneIs(env::Phase::kOver); !ready.ok()) return ready;
  }
  const uint64_t threads = options_->threads();
  batch_->Step(
      moves, out,
      static_cast<int>(call.limits.threads == 0 ? threads : std::min(threads, call.limits.threads)),
      call.run_together);
  return absl::OkStatus();
}

absl::Status Environments::Step(const v1::Moves& moves, const Call& call, v1::Transition& out) {
  const absl::StatusOr<env::Move> choices = ReadMoves(moves, *batch_, Path()("step"));
  if (!choices.ok()) return choices.status();
  const env::Spaces& spaces = batch_->task().spaces();
  const env::Views next = SizedViews(*out.mutable_view(), spaces, count());
  const auto take_views = [&](size_t first, const env::Views& rows) {
    std::ranges::copy(rows.observations, &next.observations[first * spaces.columns.size()]);
    std::ranges::copy(rows.masks, &next.masks[first * spaces.mask_bytes()]);
  };
  out.mutable_rewards()->Resize(static_cast<int>(count()), 0);
  env::Transitions step{.take_views = take_views,
                        .rewards = {out.mutable_rewards()->mutable_data(), count()},
                        .terminated = Sized<uint8_t>(*out.mutable_terminated(), count()),
                        .truncated = Sized<uint8_t>(*out.mutable_truncated(), count())};
  if (!resets_in_same_step()) return Step(*choices, step, call);
  v1::EnvironmentView& last = *out.mutable_final_view();
  step.last = SizedViews(last, spaces, count());
  absl::Status status = Step(*choices, step, call);
  for (std::string* rows : {last.mutable_observations(), last.mutable_masks()})
    rows->resize(KeepEnded(step, std::as_writable_bytes(std::span(*rows))));
  return status;
}

absl::Status Environments::Branch(uint64_t number) {
  if (batch_) batch_->Branch(number);
  return IsOpen();
}

absl::Status Environments::Reseed(const v1::EnvironmentSeeds& reseed) {
  const Path at;
  Checker check;
  check.NoUnknownFields(reseed, at("reseed"));
  CheckSeeds(reseed.seeds(), count(), at("reseed"), check);
  if (!check.ok()) return check.status();
  for (const v1::EnvironmentSeed& entry : reseed.seeds())
    batch_->Reseed(entry.index(), entry.seed());
  return absl::OkStatus();
}

absl::Status Environments::Answer(const v1::EnvironmentRequest& request, const Call& call,
                                  v1::EnvironmentResponse& response) {
  using Request = v1::EnvironmentRequest;
  const Path at;
  Checker check = CheckRequest(request, call.limits);
  check.Require(request.command_case() != Request::COMMAND_NOT_SET, at("command"),
                "is missing; give one, such as open or step");
  if (!check.ok()) return check.status();
  if (request.has_open())
    return Open(request.open(), nullptr, call, at("open"), *response.mutable_spaces());
  if (request.has_restore()) {
    const v1::EnvironmentSnapshot& snapshot = request.restore();
    if (absl::Status known =
            CheckVersion(snapshot.version(), kEnvironmentSnapshotVersion, at("restore"));
        !known.ok())
      return known;
    return Open(snapshot.options(), &snapshot, call, at("restore")("options"),
                *response.mutable_spaces());
  }
  if (!batch_) return IsOpen();
  if (request.has_branch()) {
    check.NoUnknownFields(request.branch(), at("branch"));
    response.mutable_done();
    return check.ok() ? Branch(request.branch().number()) : check.status();
  }
  if (request.has_reset()) return Reset(request.reset(), call, *response.mutable_transition());
  if (request.has_reseed()) {
    response.mutable_done();
    return Reseed(request.reseed());
  }
  if (request.has_snapshot()) {
    Save(*response.mutable_snapshot());
    return absl::OkStatus();
  }
  if (absl::Status started = NoneIs(env::Phase::kUnstarted); !started.ok()) return started;
  if (request.has_step()) return Step(request.step(), call, *response.mutable_transition());
  if (request.has_suggest())
    return SuggestMoves(*batch_, request.suggest(), call, *response.mutable_moves());
  if (request.has_evaluate())
    return EvaluateMoves(*batch_, request.evaluate(), call, *response.mutable_values());
  if (request.has_enumerate())
    return EnumerateMoves(*batch_, request.enumerate(), call, *response.mutable_outcomes());
  response.mutable_texts()->Clear();
  for (size_t i = 0; i < count(); ++i)
    response.mutable_texts()->add_texts(batch_->episode(i).Render());
  return absl::OkStatus();
}

bool Environments::IsQuick(const v1::EnvironmentRequest& request) const {
  return request.has_step() && batch_ && options_->threads() <= 1 &&
         count() * batch_->task().facts().step_cost <= kQuickCost;
}

void Environments::Save(v1::EnvironmentSnapshot& out) const {
  out.Clear();
  if (!batch_) return;
  out.set_version(kEnvironmentSnapshotVersion);
  *out.mutable_options() = *options_;
  SaveEpisodes(*batch_, out);
}

}  // namespace polyrules::api
