#pragma once

#include <map>
#include <string>
#include <variant>

#include "server/http/connect.h"
#include "server/http/origin_policy.h"
#include "server/runtime/route.h"

namespace polyrules::http {

// A call that may go ahead, once its body has come.
struct AdmittedCall {
  const rpc::Route* route = nullptr;
  CallSettings settings;
};

// Decides what a request is from its head alone, so that no refused body is ever held.
class Router {
 public:
  Router(rpc::ServerState& state, OriginPolicy::NameCheck is_certified);

  // It counts and logs the calls that it refuses.
  std::variant<Response, AdmittedCall> Admit(const RequestHead& request,
                                             const std::string& peer) const;
  // What every response to this request has.
  void AddCommonHeaders(const RequestHead& request, Response& response) const;

 private:
  Response AnswerOther(const RequestHead& request, bool is_rpc) const;

  rpc::ServerState& state_;
  OriginPolicy policy_;
  std::map<std::string, rpc::Route> routes_;  // By path.
};

}  // namespace polyrules::http
