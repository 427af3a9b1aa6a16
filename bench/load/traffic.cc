#include "bench/load/traffic.h"

namespace polyrules::load {

void Traffic::CountRight(Clock::time_point due) {
  ++score_.right;
  score_.latencies.Add(std::chrono::duration<double, std::milli>(Clock::now() - due).count());
}

void Callers::Send(size_t /*user*/, Clock::time_point due, Then then) {
  ++score_.sent;
  const Exchange& exchange = script_.exchanges[next_++ % script_.exchanges.size()];
  std::optional<Clock::time_point> limit;
  if (deadline_) limit = After(due, *deadline_);
  client_.Call(script_.path, exchange.request, limit,
               [this, &exchange, due, limit, then = std::move(then)](absl::StatusCode code,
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
                 if (then) then();
               });
}

Sessions::Sessions(Client& client, const std::vector<Script>& scripts, size_t count)
    : client_(client), bots_(count) {
  for (size_t i = 0; i < count; ++i) bots_[i].script = &scripts[i % scripts.size()];
}

void Sessions::Send(size_t user, Clock::time_point due, Then then) {
  ++score_.sent;
  Bot& bot = bots_[user % bots_.size()];
  if (bot.end != absl::StatusCode::kOk) return score_.CountFailure(bot.end);
  bot.turns.push_back({due, std::move(then)});
  if (bot.turns.size() == 1) SendNext(bot);
}

void Sessions::SendNext(Bot& bot) {
  if (bot.stream == nullptr) bot.stream = &client_.OpenStream(bot.script->path);
  bot.stream->Send(
      bot.script->exchanges[bot.next].request,
      [this, &bot](absl::StatusCode code, std::string_view reply) { Receive(bot, code, reply); });
}

void Sessions::Receive(Bot& bot, absl::StatusCode code, std::string_view reply) {
  if (code != absl::StatusCode::kOk) {
    bot.end = code;
    for (; !bot.turns.empty(); bot.turns.pop_front()) score_.CountFailure(code);
    return;
  }
  const Turn turn = std::move(bot.turns.front());
  bot.turns.pop_front();
  const Script& script = *bot.script;
  const bool right = IsRight(script, script.exchanges[bot.next], reply);
  const absl::StatusCode refusal = right ? absl::StatusCode::kOk : RefusalIn(reply);
  if (right) {
    CountRight(turn.due);
  } else if (refusal == absl::StatusCode::kOk) {
    ++score_.wrong;
  } else {
    score_.CountFailure(refusal);
  }
  // A refused command has changed nothing, so the bot's next turn repeats it.
  if (refusal == absl::StatusCode::kOk) bot.next = (bot.next + 1) % script.exchanges.size();
  if (!bot.turns.empty()) SendNext(bot);
  if (turn.then) turn.then();
}

}  // namespace polyrules::load
