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
#include "server/api/read/request.h"
#include "server/api/read/task.h"
#include "server/api/rpc/budgets.h"
#include "server/api/rpc/saved_batch.h"
#include "server/api/rpc/snapshot.h"

namespace polyrules::api {
namespace {

static_assert(std::endian::native == std::endian::little,
              "observations are written as they lie in memory");

using Seeds = google::protobuf::RepeatedPtrField<v1::EnvironmentSeed>;

// In zaps of one stack.
constexpr size_t kQuickCost = 12'000;

template <typename T>
std::span<T> Sized(std::string& bytes, size_t count) {
  bytes.resize(count * sizeof(T));
  return {reinterpret_cast<T*>(bytes.data()), count};
}

env::Views Sized(v1::EnvironmentView& view, const env::Spaces& spaces, size_t rows) {
  return {Sized<int16_t>(*view.mutable_observations(), rows * spaces.columns.size()),
          Sized<uint8_t>(*view.mutable_masks(), rows * spaces.mask_bytes())};
}

// Keeps the rows of the episodes that ended.
void KeepEnded(const env::Transitions& step, std::string& rows) {
  const size_t width = rows.size() / step.rewards.size();
  size_t kept = 0;
  for (size_t i = 0; i < step.rewards.size(); ++i) {
    if ((step.terminated[i] | step.truncated[i]) != 0)
      std::memmove(&rows[width * kept++], &rows[width * i], width);
  }
  rows.resize(width * kept);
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
  out.set_ruleset(std::string(task.ruleset().name));
}

void CheckSeeds(const Seeds& seeds, size_t count, const Path& at, Checker& check) {
  for (int i = 0; i < seeds.size(); ++i) {
    check.NoUnknownFields(seeds[i], at("seeds", i));
    check.Within(seeds[i].index(), 0, static_cast<int64_t>(count) - 1, at("seeds", i)("index"));
  }
}

}  // namespace

absl::Status Environments::Open(const v1::EnvironmentOptions& options,
                                const v1::EnvironmentSnapshot* snapshot, const Limits& limits,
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
  const size_t bytes = batch_options.count * ((*task)->facts().episode_bytes + 2 * view_bytes);
  check.Limit(bytes, at("count"), "session bytes", limits.session_bytes);
  if (!check.ok()) return check.status();
  auto batch = std::make_unique<env::Batch>(*std::move(task), batch_options,
                                            absl::Uniform<uint64_t>(absl::BitGen()));
  absl::Status status = snapshot == nullptr
                            ? absl::OkStatus()
                            : LoadEpisodes(*snapshot, limits, Path()("restore"), *batch);
  if (status.ok() && reserve_) status = reserve_(bytes);
  if (!status.ok()) return status;
  batch_ = std::move(batch);
  options_ = options;
  WriteSpaces(batch_->task(), out);
  return status;
}

absl::Status Environments::NoneIs(env::Phase phase) const {
  for (size_t i = 0; i < count(); ++i) {
    if (batch_->progress(i).phase != phase) continue;
    return absl::FailedPreconditionError(absl::StrFormat(
        "environment %d %s; reset it", i,
        phase == env::Phase::kOver ? "has ended its episode" : "hasn't been started"));
  }
  return absl::OkStatus();
}

absl::Status Environments::Reset(const v1::ResetEnvironments& reset, v1::Transition& out) {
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
  if (!check.ok()) return check.status();
  std::vector<std::optional<uint64_t>> seeds(count());
  for (const v1::EnvironmentSeed& entry : reset.seeds()) seeds[entry.index()] = entry.seed();
  for (size_t i = 0; i < count(); ++i) {
    if (which.empty() || which[i] != 0) batch_->Reset(i, seeds[i]);
  }
  out.Clear();
  batch_->View(Sized(*out.mutable_view(), batch_->task().spaces(), count()));
  return absl::OkStatus();
}

absl::Status Environments::Step(const v1::Moves& moves, const Call& call, v1::Transition& out) {
  const Path at;
  const env::Spaces& spaces = batch_->task().spaces();
  const env::Autoreset autoreset = batch_->options().autoreset;
  const env::Move choices(reinterpret_cast<const uint8_t*>(moves.choices().data()),
                          moves.choices().size());
  Checker check;
  check.NoUnknownFields(moves, at("step"));
  check.Require(choices.size() == count() * spaces.parts, at("step")("choices"),
                "has %d bytes, for %d environments of %d parts", choices.size(), count(),
                spaces.parts);
  for (size_t i = 0; i < choices.size(); ++i) {
    if (choices[i] >= spaces.choices.size()) [[unlikely]]
      check.Within(int{choices[i]}, 0, std::ssize(spaces.choices) - 1,
                   at("step")("choices", static_cast<int>(i)));
  }
  if (!check.ok()) return check.status();
  if (autoreset == env::Autoreset::kDisabled) {
    if (absl::Status ready = NoneIs(env::Phase::kOver); !ready.ok()) return ready;
  }

  out.clear_rewards();
  out.mutable_rewards()->Reserve(static_cast<int>(count()));
  out.mutable_rewards()->AddNAlreadyReserved(static_cast<int>(count()));
  env::Transitions step{.next = Sized(*out.mutable_view(), spaces, count()),
                        .rewards = {out.mutable_rewards()->mutable_data(), count()},
                        .terminated = Sized<uint8_t>(*out.mutable_terminated(), count()),
                        .truncated = Sized<uint8_t>(*out.mutable_truncated(), count())};
  if (autoreset == env::Autoreset::kSameStep)
    step.last = Sized(*out.mutable_final_view(), spaces, count());
  const uint64_t most_threads = call.limits.threads == 0 ? options_.threads() : call.limits.threads;
  batch_->Step(choices, step,
               static_cast<int>(std::min<uint64_t>(options_.threads(), most_threads)),
               call.run_together);
  if (autoreset == env::Autoreset::kSameStep) {
    KeepEnded(step, *out.mutable_final_view()->mutable_observations());
    KeepEnded(step, *out.mutable_final_view()->mutable_masks());
  }
  return absl::OkStatus();
}

absl::Status Environments::Suggest(v1::BaselinePolicy policy, const Call& call,
                                   v1::Moves& out) const {
  const Path at;
  Checker check;
  const auto wanted = check.RequiredEnum<env::Policy>(policy, at("suggest"));
  check.Require(wanted != env::Policy::kBest || batch_->task().facts().knows_best, at("suggest"),
                "the best policy of this task isn't known; ask for random or rule_of_thumb");
  if (!check.ok()) return check.status();
  return batch_->Suggest(
      wanted, Sized<uint8_t>(*out.mutable_choices(), count() * batch_->task().spaces().parts),
      StepBudgetOf(call));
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
    return Open(request.open(), nullptr, call.limits, at("open"), *response.mutable_spaces());
  if (request.has_restore()) {
    const v1::EnvironmentSnapshot& snapshot = request.restore();
    if (absl::Status known =
            CheckVersion(snapshot.version(), kEnvironmentSnapshotVersion, at("restore"));
        !known.ok())
      return known;
    return Open(snapshot.options(), &snapshot, call.limits, at("restore")("options"),
                *response.mutable_spaces());
  }
  if (!batch_)
    return absl::FailedPreconditionError("the stream has no environments; open or restore some");
  if (request.has_reset()) return Reset(request.reset(), *response.mutable_transition());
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
  if (request.has_suggest()) return Suggest(request.suggest(), call, *response.mutable_moves());
  response.mutable_texts()->Clear();
  for (size_t i = 0; i < count(); ++i)
    response.mutable_texts()->add_texts(batch_->episode(i).Render());
  return absl::OkStatus();
}

bool Environments::IsQuick(const v1::EnvironmentRequest& request) const {
  return request.has_step() && batch_ && options_.threads() <= 1 &&
         count() * batch_->task().facts().step_cost <= kQuickCost;
}

void Environments::Save(v1::EnvironmentSnapshot& out) const {
  out.Clear();
  if (!batch_) return;
  out.set_version(kEnvironmentSnapshotVersion);
  *out.mutable_options() = options_;
  SaveEpisodes(*batch_, out);
}

}  // namespace polyrules::api
