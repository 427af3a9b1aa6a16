#include "bench/load/traffic.h"

namespace polyrules::load {

void Traffic::CountRight(Clock::time_point due) {
  ++score_.right;
  score_.latencies.Add(std::chrono::duration<double, std::milli>(Clock::now() - due).count());
}

void UnaryTraffic::Send(size_t /*user*/, Clock::time_point due, OnDone on_done) {
  ++score_.sent;
  const Exchange& exchange = script_.exchanges[next_++ % script_.exchanges.size()];
  std::optional<Clock::time_point> limit;
  if (deadline_) limit = After(due, *deadline_);
  client_.Call(script_.path, exchange.request, limit,
               [this, &exchange, due, limit, on_done = std::move(on_done)](absl::StatusCode code,
                                                                           std::string_view reply) {
                 const bool late = limit && Clock::now() > *limit;
                 if (code == absl::StatusCode::kOk && !IsRight(script_, exchange, reply)) {
                   ++score_.wrong;
                 } else if (late && (code == absl::StatusCode::kOk ||
                                     code == absl::StatusCode::kCancelled)) {
                   // If the server's timer fires first, it resets the stream, which reads as a
                   // cancellation.
                   score_.CountFailure(absl::StatusCode::kDeadlineExceeded);
                 } else if (code != absl::StatusCode::kOk) {
                   score_.CountFailure(code);
                 } else {
                   CountRight(due);
                 }
                 if (on_done) on_done();
               });
}

SessionTraffic::SessionTraffic(AsyncClient& client, const std::vector<CallScript>& scripts,
                               size_t count)
    : client_(client), bots_(count) {
  for (size_t i = 0; i < count; ++i) bots_[i].script = &scripts[i % scripts.size()];
}

void SessionTraffic::Send(size_t user, Clock::time_point due, OnDone on_done) {
  ++score_.sent;
  Bot& bot = bots_[user % bots_.size()];
  if (bot.end != absl::StatusCode::kOk) return score_.CountFailure(bot.end);
  bot.pending.push_back({due, std::move(on_done)});
  if (bot.pending.size() == 1) SendNext(bot);
}

void SessionTraffic::SendNext(Bot& bot) {
  if (bot.stream == nullptr) bot.stream = client_.OpenStream(bot.script->path);
  bot.stream->Send(
      bot.script->exchanges[bot.next].request,
      [this, &bot](absl::StatusCode code, std::string_view reply) { Receive(bot, code, reply); });
}

void SessionTraffic::Receive(Bot& bot, absl::StatusCode code, std::string_view reply) {
  if (code != absl::StatusCode::kOk) {
    bot.end = code;
    for (; !bot.pending.empty(); bot.pending.pop_front()) score_.CountFailure(code);
    return;
  }
  const PendingCommand command = std::move(bot.pending.front());
  bot.pending.pop_front();
  const CallScript& script = *bot.script;
  const bool right = IsRight(script, script.exchanges[bot.next], reply);
  const absl::StatusCode error = right ? absl::StatusCode::kOk : ErrorCodeOf(reply);
  if (right) {
    CountRight(command.due);
  } else if (error == absl::StatusCode::kOk) {
    ++score_.wrong;
  } else {
    score_.CountFailure(error);
  }
  // A refused command has changed nothing, so the bot repeats it.
  if (error == absl::StatusCode::kOk) bot.next = (bot.next + 1) % script.exchanges.size();
  if (!bot.pending.empty()) SendNext(bot);
  if (command.on_done) command.on_done();
}

}  // namespace polyrules::load
