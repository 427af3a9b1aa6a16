#include "server/api/rpc/session.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "core/analysis/draw_unknowns.h"
#include "core/error_details.h"
#include "core/state/contents.h"
#include "google/protobuf/wire_format_lite.h"
#include "server/api/read/actions.h"
#include "server/api/read/request.h"
#include "server/api/read/usage.h"
#include "server/api/rpc/trial.h"
#include "server/api/write/drawn.h"
#include "server/api/write/provenance.h"

namespace polyrules::api {
namespace {

size_t StacksIn(const World& world) {
  size_t stacks = world.hero.pack.size() + world.monster_items.size() + world.contents.size();
  for (const Pile& pile : world.piles) stacks += pile.items.size();
  return stacks;
}

size_t BytesOf(const LiveWorld& live) {
  const World& world = live.world;
  return sizeof(LiveWorld) + (live.knowledge ? live.knowledge->bytes() : 0) +
         StacksIn(world) * sizeof(Item) + world.piles.size() * sizeof(Pile) +
         world.monsters.size() * sizeof(Monster) +
         world.hero.eaten.size() * sizeof(world.hero.eaten[0]);
}

size_t SavedBytesOf(const LiveWorld& live) {
  // Its number, the framing, and a longer seed after a reseed.
  constexpr size_t kOtherBytes = 48;
  v1::Snapshot snapshot;
  WriteSnapshot(live, snapshot);
  return snapshot.ByteSizeLong() + kOtherBytes;
}

// Every world that a session holds can be restored under the same limits.
void CheckSize(const World& world, const Limits& limits, Checker& check) {
  check.Limit(StacksIn(world), {}, "stacks", limits.stacks);
  check.Limit(world.monsters.size(), {}, "monsters", limits.monsters);
}

// The actions of a command that has a field of that name.
template <typename Command>
absl::StatusOr<std::vector<Action>> ReadActionsOf(const Command& command, const Path& at,
                                                  World& world, const Limits& limits,
                                                  Notes& notes) {
  Reader reader(world, limits, notes);
  reader.NoUnknownFields(command, at);
  MeasureActions(command.actions(), at, limits, reader);
  std::vector<Item> carried;
  std::ranges::copy_if(world.hero.pack, std::back_inserter(carried),
                       [](const Item& item) { return item.slot == Slot::kNone; });
  std::vector<Action> actions = ReadActions(command.actions(), at, carried, reader);
  if (!reader.ok()) return reader.status();
  return actions;
}

absl::Status OddsFrom(const v1::AskOdds& ask, const World& world, const Call& call,
                      v1::OddsResponse& out) {
  Scenario scenario{.start = world};
  Notes notes;
  auto actions = ReadActionsOf(ask, Path()("odds"), scenario.start, call.limits, notes);
  if (!actions.ok()) return actions.status();
  scenario.actions = *std::move(actions);
  return AnswerOdds(scenario, ask.tallies(), ask.goals(), ask.seed(), call, notes, out);
}

void Reseed(const v1::Reseed& reseed, LiveWorld& live) {
  live.seed = reseed.seed();
  live.trial = reseed.trial();
  live.words_drawn = 0;
}

// The next state of a world is made here, so that a refused command changes nothing.
LiveWorld& Draft(const LiveWorld& from) {
  thread_local LiveWorld draft;
  return draft = from;
}

}  // namespace

void CopyLabels(std::string_view request, v1::SessionResponse& response) {
  using Wire = google::protobuf::internal::WireFormatLite;
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(request.data()),
                                               static_cast<int>(request.size()));
  while (const uint32_t tag = input.ReadTag()) {
    uint64_t value = 0;
    if (Wire::GetTagWireType(tag) != Wire::WIRETYPE_VARINT) {
      if (!Wire::SkipField(&input, tag)) return;
    } else if (input.ReadVarint64(&value)) {
      if (Wire::GetTagFieldNumber(tag) == v1::SessionRequest::kTagFieldNumber)
        response.set_tag(value);
      if (Wire::GetTagFieldNumber(tag) == v1::SessionRequest::kWorldFieldNumber)
        response.set_world(static_cast<uint32_t>(value));
    }
  }
}

void WriteError(const absl::Status& status, v1::SessionError& error) {
  error.set_code(static_cast<int32_t>(status.code()));
  error.set_message(std::string(status.message()));
  const ErrorDetails details = DetailsOf(status);
  error.set_field(details.field);
  error.set_limit(details.limit);
  error.set_retry_milliseconds(static_cast<uint32_t>(details.retry_delay.count()));
}

absl::Status Session::Store(uint32_t number, const LiveWorld& live, const Limits& limits) {
  Checker check;
  CheckSize(live.world, limits, check);
  const auto old = worlds_.find(number);
  const size_t bytes = bytes_ + BytesOf(live) - (old == worlds_.end() ? 0 : BytesOf(old->second));
  check.Limit(bytes, {}, "session bytes", limits.session_bytes);
  // A served session's farewell must be within the limit too, which is what gRPC's clients take by
  // default. Long names can make it larger than the worlds, but not twice as large.
  const bool measures = reserve_ && check.ok() && 2 * bytes > limits.session_bytes;
  const size_t saved = measures ? SavedBytesOf(live) : 0;
  if (measures) {
    if (saved_bytes_.empty()) {
      for (const auto& [other, world] : worlds_) SetSavedBytes(other, SavedBytesOf(world));
    }
    const size_t replaced = old == worlds_.end() ? 0 : saved_bytes_[number];
    check.Limit(farewell_bytes_ - replaced + saved, {}, "session bytes", limits.session_bytes);
  }
  if (!check.ok()) return check.status();
  if (absl::Status reserved = reserve_ ? reserve_(bytes) : absl::OkStatus(); !reserved.ok())
    return reserved;
  LiveWorld& stored = worlds_[number];
  // Assigning keeps the old buffers, which would outlast a much larger world uncounted.
  if (bytes + sizeof(LiveWorld) < bytes_) stored = LiveWorld();
  stored = live;
  bytes_ = bytes;
  if (measures) {
    SetSavedBytes(number, saved);
  } else {
    saved_bytes_.clear();
    farewell_bytes_ = 0;
  }
  return absl::OkStatus();
}

void Session::SetSavedBytes(uint32_t number, size_t bytes) {
  farewell_bytes_ += bytes - std::exchange(saved_bytes_[number], bytes);
}

void Session::Drop(uint32_t number) {
  bytes_ -= BytesOf(worlds_[number]);
  worlds_.erase(number);
  if (const auto saved = saved_bytes_.extract(number)) farewell_bytes_ -= saved.mapped();
  if (reserve_) reserve_(bytes_).IgnoreError();
}

absl::Status Session::Start(const v1::StartWorld& start, uint32_t number, const Call& call,
                            v1::Step& out) {
  const Path at;
  Checker check;
  check.NoUnknownFields(start, at("start"));
  if (!check.ok()) return check.status();
  Notes notes{.cancelled = &call.cancelled, .origins = ByStack<Origin>()};
  absl::StatusOr<Scenario> scenario =
      ReadScenario(start.scenario(), call.limits, at("start")("scenario"), notes);
  if (!scenario.ok()) return scenario.status();
  Explain(Playing(*scenario), notes, out);
  LiveWorld live{std::move(scenario->start), SeedOf(start), start.trial()};
  Dice dice(live.seed, live.trial);
  DrawUnknowns(scenario->unknowns, live.world, dice);
  WriteDrawn(scenario->unknowns, live.world, *notes.origins, out);
  live.knowledge = Share(std::move(notes.knowledge), live.world);
  uint64_t events_left = call.limits.events;
  absl::Status played =
      PlayActions(scenario->actions, live.world, dice, call, events_left, out.mutable_events());
  if (!played.ok()) return played;
  live.words_drawn = dice.words_drawn();
  CompactContents(live.world);
  WriteState(live, *out.mutable_state());
  WriteProvenance(*live.world.ruleset, live.seed, v1::ENGINE_SCALAR, *out.mutable_provenance());
  return Store(number, live, call.limits);
}

absl::Status Session::Step(const v1::StepWorld& step, uint32_t number, const Call& call,
                           v1::Step& out) {
  LiveWorld& live = Draft(worlds_[number]);
  Notes notes;
  const auto actions = ReadActionsOf(step, Path()("step"), live.world, call.limits, notes);
  if (!actions.ok()) return actions.status();
  Explain({live.world, *actions}, notes, out);
  Dice dice(live.seed, live.trial);
  dice.SkipTo(live.words_drawn);
  uint64_t events_left = call.limits.events;
  absl::Status played = PlayActions(*actions, live.world, dice, call, events_left,
                                    step.omit_events() ? nullptr : out.mutable_events());
  if (!played.ok()) return played;
  live.words_drawn = dice.words_drawn();
  // They would count against limits and budgets here, and not after a restore.
  CompactContents(live.world);
  if (step.with_state()) WriteState(live, *out.mutable_state());
  return Store(number, live, call.limits);
}

absl::Status Session::Dispatch(const v1::SessionRequest& request, const Call& call,
                               v1::SessionResponse& response) {
  using Request = v1::SessionRequest;
  const Path at;
  const uint32_t number = request.world();
  Checker check = CheckRequest(request, call.limits);
  check.Require(request.command_case() != Request::COMMAND_NOT_SET, at("command"),
                "is missing; give one, such as start or step");
  if (!check.ok()) return check.status();
  if (request.has_start()) return Start(request.start(), number, call, *response.mutable_step());
  if (request.has_restore()) {
    response.mutable_done();
    const absl::StatusOr<LiveWorld> live =
        ReadSnapshot(request.restore(), call.limits, at("restore"));
    return live.ok() ? Store(number, *live, call.limits) : live.status();
  }

  const auto found = worlds_.find(number);
  if (found == worlds_.end()) {
    return FieldError(absl::StatusCode::kFailedPrecondition, "world",
                      absl::StrFormat("the session has no world %d; start or restore one", number));
  }
  LiveWorld& live = found->second;
  CheckSize(live.world, call.limits, check);
  if (!check.ok()) return check.status();
  switch (request.command_case()) {
    case Request::kStep: return Step(request.step(), number, call, *response.mutable_step());
    case Request::kOdds:
      return OddsFrom(request.odds(), live.world, call, *response.mutable_odds());
    case Request::kState: WriteState(live, *response.mutable_state()); return absl::OkStatus();
    case Request::kSnapshot:
      WriteSnapshot(live, *response.mutable_snapshot());
      return absl::OkStatus();
    case Request::kFork: {
      response.mutable_done();
      LiveWorld& copy = Draft(live);
      if (request.fork().has_reseed()) Reseed(request.fork().reseed(), copy);
      return Store(request.fork().into(), copy, call.limits);
    }
    case Request::kReseed: Reseed(request.reseed(), live); break;
    default: Drop(number);
  }
  response.mutable_done();
  return absl::OkStatus();
}

absl::Status Session::Answer(const v1::SessionRequest& request, const Call& call,
                             v1::SessionResponse& response) {
  response.set_tag(request.tag());
  response.set_world(request.world());
  absl::Status status = Dispatch(request, call, response);
  if (!status.ok()) WriteError(status, *response.mutable_error());
  return status;
}

void Session::SaveAll(v1::Farewell& out) const {
  for (const auto& [number, live] : worlds_) {
    v1::SavedWorld& saved = *out.add_worlds();
    saved.set_world(number);
    WriteSnapshot(live, *saved.mutable_snapshot());
  }
}

}  // namespace polyrules::api
