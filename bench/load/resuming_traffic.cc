#include "bench/load/resuming_traffic.h"

#include "polyrules/v1/session.pb.h"
#include "server/api/rpc/session.h"

namespace polyrules::load {
namespace {

// It shares no factor with a script's length, so snapshots fall everywhere in it.
constexpr size_t kCommandsBetweenSnapshots = 23;

ResumableScript::Worlds WorldsOf(const api::Session& session) {
  v1::SessionResponse farewell;
  session.SaveAll(*farewell.mutable_farewell());
  ResumableScript::Worlds worlds{.farewell = {.reply = farewell.SerializeAsString()}};
  for (const v1::SavedWorld& saved : farewell.farewell().worlds()) {
    v1::SessionRequest request;
    v1::SessionResponse response;
    request.set_world(saved.world());
    response.set_world(saved.world());
    request.mutable_snapshot();
    *response.mutable_snapshot() = saved.snapshot();
    worlds.snapshots.push_back({request.SerializeAsString(), response.SerializeAsString()});
    *request.mutable_restore() = saved.snapshot();
    response.mutable_done();
    worlds.restores.push_back({request.SerializeAsString(), response.SerializeAsString()});
  }
  return worlds;
}

bool IsFarewell(std::string_view reply) {
  v1::SessionResponse response;
  return response.ParseFromString(std::string(reply)) && response.has_farewell();
}

}  // namespace

void RepeatingTraffic::Send(size_t user, Clock::time_point due, OnDone /*on_done*/) {
  ++score_.sent;
  Attempt(script_.exchanges[user % script_.exchanges.size()], due);
}

void RepeatingTraffic::Attempt(const Exchange& exchange, Clock::time_point due) {
  client_.Call(
      script_.path, exchange.request, {},
      [this, &exchange, due, sent = Clock::now()](absl::StatusCode code, std::string_view reply) {
        if (code == absl::StatusCode::kUnavailable && replicas_.HasCrashed(reply, sent)) {
          ++repeats_;
          Attempt(exchange, due);
        } else if (code != absl::StatusCode::kOk) {
          score_.CountFailure(code);
        } else if (IsRight(script_, exchange, reply)) {
          CountRight(due);
        } else {
          ++score_.wrong;
        }
      });
}

ResumableScript::ResumableScript(CallScript script) : script_(std::move(script)) {
  api::Session session;
  for (size_t position = 0; position < 2 * script_.exchanges.size(); ++position) {
    worlds_.push_back(WorldsOf(session));
    v1::SessionRequest request;
    v1::SessionResponse response;
    if (request.ParseFromString(Command(position).request))
      session.Answer(request, {}, response).IgnoreError();
  }
}

const Exchange& ResumableScript::Command(size_t position) const {
  return script_.exchanges[position % script_.exchanges.size()];
}

const ResumableScript::Worlds& ResumableScript::WorldsAt(size_t position) const {
  const size_t round = script_.exchanges.size();
  return worlds_[position < round ? position : round + position % round];
}

ResumingTraffic::ResumingTraffic(AsyncClient& client,
                                 std::span<const ResumableScript* const> scripts,
                                 const Replicas& replicas)
    : client_(client), replicas_(replicas) {
  for (const ResumableScript* script : scripts) bots_.push_back({.script = script});
}

void ResumingTraffic::Send(size_t user, Clock::time_point due, OnDone /*on_done*/) {
  ++score_.sent;
  Bot& bot = bots_[user % bots_.size()];
  bot.due.push_back(due);
  if (bot.has_given_up) return GiveUp(bot);
  if (bot.due.size() == 1) SendNext(bot);
}

const Exchange& ResumingTraffic::NextExchange(Bot& bot) {
  const ResumableScript::Worlds& worlds = bot.script->WorldsAt(bot.position);
  if (bot.task != Task::kPlaying && bot.world == worlds.restores.size()) {
    bot.saved = bot.position;
    bot.task = Task::kPlaying;
  }
  if (bot.task == Task::kPlaying && bot.position - bot.saved >= kCommandsBetweenSnapshots) {
    bot.task = Task::kSaving;
    bot.world = 0;
  }
  if (bot.task == Task::kPlaying) return bot.script->Command(bot.position);
  return (bot.task == Task::kSaving ? worlds.snapshots : worlds.restores)[bot.world];
}

void ResumingTraffic::SendNext(Bot& bot) {
  if (!bot.stream) {
    bot.stream = client_.OpenStream(bot.script->script().path);
    bot.last_heard = Clock::now();
  }
  const Exchange& exchange = NextExchange(bot);
  bot.stream->Send(exchange.request, [this, &bot, &exchange](absl::StatusCode code,
                                                             std::string_view reply) {
    code == absl::StatusCode::kOk ? Receive(bot, exchange, reply) : ReceiveEnd(bot, code, reply);
  });
}

void ResumingTraffic::Receive(Bot& bot, const Exchange& exchange, std::string_view reply) {
  if (!IsRight(bot.script->script(), exchange, reply)) {
    if (IsFarewell(reply)) return ReceiveFarewell(bot, reply);
    return GiveUpAsWrong(bot);
  }
  bot.last_heard = Clock::now();
  if (bot.task != Task::kPlaying) {
    ++bot.world;
  } else if (++bot.position > bot.reached) {
    bot.reached = bot.position;
    CountRight(bot.due.front());
    bot.due.pop_front();
  }
  if (!bot.due.empty()) SendNext(bot);
}

void ResumingTraffic::ReceiveFarewell(Bot& bot, std::string_view reply) {
  // One that comes amid the restores has nothing that the bot lacks.
  if (bot.task != Task::kRestoring) {
    if (!IsRight(bot.script->script(), bot.script->WorldsAt(bot.position).farewell, reply))
      return GiveUpAsWrong(bot);
    ++farewells_;
    bot.saved = bot.position;
  }
  Resume(bot);
}

void ResumingTraffic::ReceiveEnd(Bot& bot, absl::StatusCode code, std::string_view peer) {
  if (code != absl::StatusCode::kUnavailable) return GiveUp(bot);
  // A server that is stopping refuses a new session, which holds nothing yet.
  const bool was_refused = bot.task == Task::kRestoring ? bot.world == 0 : bot.position == 0;
  if (!was_refused && !replicas_.HasCrashed(peer, bot.last_heard)) return GiveUp(bot);
  if (bot.position > bot.saved) ++replays_;
  Resume(bot);
}

void ResumingTraffic::Resume(Bot& bot) {
  bot.stream.reset();
  bot.position = bot.saved;
  bot.task = Task::kRestoring;
  bot.world = 0;
  SendNext(bot);
}

void ResumingTraffic::GiveUpAsWrong(Bot& bot) {
  ++score_.wrong;
  bot.due.pop_front();
  GiveUp(bot);
}

void ResumingTraffic::GiveUp(Bot& bot) {
  bot.has_given_up = true;
  bot.stream.reset();
  score_.lost += bot.due.size();
  bot.due.clear();
}

}  // namespace polyrules::load
