#include "server/http/connection.h"

#include <boost/asio/post.hpp>

#include "absl/strings/match.h"
#include "server/api/read/wire.h"
#include "server/runtime/identity.h"

namespace polyrules::http {
namespace {

using rpc::Clock;

// Closing a socket with unread bytes resets it, which can destroy a refusal on its way. So the
// client is heard out for this long.
constexpr std::chrono::seconds kLingerTime{2};

}  // namespace

Connection::Connection(asio::ip::tcp::socket socket, asio::ssl::context* tls,
                       rpc::ServerState& state, const Router& router,
                       std::function<void(Connection&)> on_end)
    : state_(state),
      router_(router),
      on_end_(std::move(on_end)),
      executor_(socket.get_executor()),
      timer_(executor_),
      stream_(std::move(socket), tls),
      peer_(stream_.PeerName()) {}

void Connection::Start() {
  Enter(Phase::kIdle, stall_time());
  stream_.Handshake(
      [self = shared_from_this()](bool ok) { ok ? self->ReadMore() : self->Close(); });
}

void Connection::Finish() {
  is_last_request_ = true;
  if (phase_ == Phase::kIdle) Close();
}

void Connection::Close() {
  if (phase_ == Phase::kClosed) return;
  Enter(Phase::kClosed, std::nullopt);
  stream_.Close();
  if (job_) return job_->Stop(absl::CancelledError("the call was cancelled"));
  on_end_(*this);
}

std::optional<Clock::time_point> Connection::waiting_since() const {
  return job_ || phase_ == Phase::kClosed ? std::nullopt : std::optional(phase_start_);
}

void Connection::Enter(Phase phase, std::optional<Clock::duration> timeout) {
  phase_ = phase;
  phase_start_ = Clock::now();
  timer_.expires_at(timeout ? phase_start_ + *timeout : Clock::time_point::max());
  if (!timeout) return;
  timer_.async_wait([self = shared_from_this()](const boost::system::error_code& cancelled) {
    // It may have been set again after it rang.
    if (!cancelled && self->timer_.expiry() <= Clock::now()) self->OnTimeout();
  });
}

void Connection::OnTimeout() {
  if (phase_ == Phase::kWorking)
    return job_->Stop(absl::DeadlineExceededError("the deadline has passed"));
  if (phase_ == Phase::kReceiving)
    return EndCall(absl::DeadlineExceededError("the request took too long to arrive"), 408);
  if (phase_ == Phase::kSending)
    state_.log.Write(rpc::LogLevel::kInfo, "reply_unread", {{"peer", peer_}});
  Close();
}

// It reads on while a call is worked on, since that is how a client that has left is noticed.
void Connection::ReadMore() {
  if (is_reading_ || phase_ == Phase::kClosed || unread_.size() > kMostHeadBytes) return;
  is_reading_ = true;
  stream_.ReadSome(piece_, [self = shared_from_this()](size_t bytes) { self->OnRead(bytes); });
}

void Connection::OnRead(size_t bytes) {
  is_reading_ = false;
  if (bytes == 0 && phase_ == Phase::kSending) return;  // It may still be listening.
  if (bytes == 0 || phase_ == Phase::kClosed) return Close();
  if (phase_ != Phase::kLingering) unread_.append(piece_.data(), bytes);
  Parse();
}

void Connection::Parse() {
  if (phase_ == Phase::kIdle && !unread_.empty()) {
    Enter(Phase::kReceiving, stall_time());
    reader_ = std::make_unique<RequestReader>();
  }
  while (phase_ == Phase::kReceiving && !is_writing_) {
    const bool had_head = reader_->has_head();
    if (const absl::Status read = reader_->Read(unread_); !read.ok()) {
      EndCall(read, absl::IsResourceExhausted(read) ? 431 : 0);
    } else if (had_head) {
      OnBody();
    } else if (reader_->has_head()) {
      OnHead();
      continue;
    }
    break;
  }
  ReadMore();
}

void Connection::OnHead() {
  head_ = reader_->Head();
  call_start_ = Clock::now();
  std::variant<Response, AdmittedCall> admitted = router_.Admit(head_, peer_);
  if (auto* response = std::get_if<Response>(&admitted)) return Send(std::move(*response));
  call_ = std::get<AdmittedCall>(admitted);
  client_ = rpc::ClientOf({peer_, head_.Header("authorization"), stream_.CertificateSubject()},
                          state_.authenticator);
  const absl::Status fits =
      api::CheckRequestSize(reader_->least_body_bytes(), state_.options.limits.request_bytes);
  if (!fits.ok()) return EndCall(fits);
  if (!absl::EqualsIgnoreCase(std::string(head_.Header("expect").value_or("")), "100-continue"))
    return;
  is_writing_ = true;
  stream_.Write("HTTP/1.1 100 Continue\r\n\r\n", "", [self = shared_from_this()](size_t bytes) {
    self->is_writing_ = false;
    bytes > 0 ? self->Parse() : self->Close();
  });
}

void Connection::OnBody() {
  const std::string& body = reader_->body();
  absl::Status status = api::CheckRequestSize(body.size(), state_.options.limits.request_bytes);
  if (status.ok()) status = held_bytes_.Resize(body.size());
  if (!status.ok()) return EndCall(status);
  if (!reader_->is_done()) return;
  const api::Method& method = *call_.route->method;
  if (!method.scales_with_request) return Submit();
  absl::StatusOr<api::ReplyBody> reply = rpc::CatchExceptions(
      [&] { return api::AnswerBody(method, body, call_.settings.format, state_.inline_call); });
  absl::IsResourceExhausted(reply.status()) ? Submit() : EndCall(std::move(reply));
}

void Connection::Submit() {
  const auto work = [this, &body = reader_->body()](pool::Job& job) {
    absl::StatusOr<api::ReplyBody> reply = rpc::CatchExceptions([&] {
      return api::AnswerBody(*call_.route->method, body, call_.settings.format,
                             state_.CallFor(job));
    });
    // An interrupted call may have settled for a rougher answer.
    if (job.is_interrupted()) return absl::CancelledError();
    if (!reply.ok()) return reply.status();
    reply_ = *std::move(reply);
    return absl::OkStatus();
  };
  const auto done = [this, executor = executor_](const absl::Status& status) {
    asio::post(executor, [this, status] { OnWorkDone(status); });
  };
  std::optional<Clock::duration> timeout;
  if (call_.settings.timeout) timeout = call_start_ + *call_.settings.timeout - Clock::now();
  absl::StatusOr<std::shared_ptr<pool::Job>> job =
      state_.pool.Submit(client_, work, done, timeout.value_or(Clock::duration::max()));
  if (!job.ok()) return EndCall(job.status());
  job_ = *std::move(job);
  Enter(Phase::kWorking, timeout);
}

void Connection::OnWorkDone(const absl::Status& status) {
  job_.reset();
  if (phase_ != Phase::kClosed) return status.ok() ? EndCall(std::move(reply_)) : EndCall(status);
  call_.route->RecordCall(call_start_, status, [&] { return peer_; });
  on_end_(*this);
}

void Connection::EndCall(absl::StatusOr<api::ReplyBody> reply, int http_status) {
  held_bytes_.Release();
  if (reply.ok()) {
    if (absl::Status room = held_bytes_.Resize(reply->bytes.size()); !room.ok()) reply = room;
  }
  if (call_.route != nullptr)
    call_.route->RecordCall(call_start_, reply.status(), [&] { return peer_; });
  Send(reply.ok() ? ReplyResponse(*std::move(reply), call_.settings.format.codec)
                  : ErrorResponse(reply.status(), http_status));
}

void Connection::Send(Response response) {
  if (is_writing_) return Close();
  // What is left of a request can't be told from the next one.
  is_last_request_ |= !reader_->is_done() || !reader_->keeps_alive();
  router_.AddCommonHeaders(head_, response);
  response_head_ = WriteHead(response, !is_last_request_);
  if (head_.method != "HEAD") response_body_ = std::move(response.body);
  reader_.reset();
  head_ = {};
  call_ = {};
  Enter(Phase::kSending, stall_time());
  is_writing_ = true;
  stream_.Write(response_head_, response_body_, [self = shared_from_this()](size_t bytes) {
    self->is_writing_ = false;
    bytes > 0 ? self->OnSent() : self->Close();
  });
}

void Connection::OnSent() {
  if (phase_ == Phase::kClosed) return;
  std::string().swap(response_body_);
  held_bytes_.Release();
  if (is_last_request_) {
    Enter(Phase::kLingering, kLingerTime);
    stream_.StopSending();
    unread_.clear();
  } else {
    Enter(Phase::kIdle, std::chrono::seconds(state_.options.idle_seconds));
  }
  Parse();
}

}  // namespace polyrules::http
