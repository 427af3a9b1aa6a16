#pragma once

#include <array>
#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/http/framing.h"
#include "server/http/router.h"
#include "server/http/stream.h"

namespace polyrules::http {

// One client's requests, answered in turn. All of it runs on the listener's thread, but for a
// call's work on the pool.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  // `on_end` is called once it is closed and has no work on the pool. Until then its owner must
  // keep it.
  Connection(asio::ip::tcp::socket socket, asio::ssl::context* tls, rpc::ServerState& state,
             const Router& router, std::function<void(Connection&)> on_end);

  void Start();
  // It closes now if it is between requests, and otherwise after its reply.
  void Finish();
  void Close();

  // Since when it has been the client's turn. Nothing while it is the server's.
  std::optional<rpc::Clock::time_point> waiting_since() const;

 private:
  enum class Phase : uint8_t { kIdle, kReceiving, kWorking, kSending, kLingering, kClosed };

  void Enter(Phase phase, std::optional<rpc::Clock::duration> timeout);
  void OnTimeout();
  void ReadMore();
  void OnRead(size_t bytes);
  void Parse();
  void OnHead();
  void OnBody();
  void Submit();
  void OnWorkDone(const absl::Status& status);
  void EndCall(absl::StatusOr<api::ReplyBody> reply, int http_status = 0);
  void Send(Response response);
  void OnSent();

  rpc::Clock::duration stall_time() const {
    return std::chrono::seconds(state_.options.stall_seconds);
  }

  rpc::ServerState& state_;
  const Router& router_;
  const std::function<void(Connection&)> on_end_;
  const asio::any_io_executor executor_;
  asio::steady_timer timer_;
  Stream stream_;
  const std::string peer_;

  Phase phase_ = Phase::kIdle;
  rpc::Clock::time_point phase_start_;
  bool is_reading_ = false;
  bool is_writing_ = false;
  bool is_last_request_ = false;
  std::array<char, 8 << 10> piece_{};
  std::string unread_;

  // The request under way.
  std::unique_ptr<RequestReader> reader_;
  RequestHead head_;
  AdmittedCall call_;
  rpc::Clock::time_point call_start_;
  pool::Client client_;
  pool::Quota::Lease held_bytes_{state_.buffers, client_};  // Its body's, and then its reply's.
  std::shared_ptr<pool::Job> job_;
  api::ReplyBody reply_;  // The job's, while there is one.
  std::string response_head_;
  std::string response_body_;
};

}  // namespace polyrules::http
