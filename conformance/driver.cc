// Answers many cases in one process, since starting the program costs as much as most cases do.
// Each line of input is "simulate", "odds" or "tallies", and a request in JSON. Each line of output
// is what that command would print in JSON, or an object with a status's code and message.

#include <algorithm>
#include <iostream>
#include <string>

#include "server/api/json/json.h"
#include "server/api/rpc/rpcs.h"
#include "server/report/replies.h"

namespace polyrules {
namespace {

template <typename Request, typename Reply, typename Write>
absl::StatusOr<std::string> Respond(absl::StatusOr<Reply> (*rpc)(const Request&, const api::Call&),
                                    const std::string& json, Write write) {
  Request request;
  if (absl::Status read = api::ReadJson(json, request); !read.ok()) return read;
  const absl::StatusOr<Reply> reply = rpc(request, {});
  if (!reply.ok()) return reply.status();
  return write(*reply);
}

std::string Respond(const std::string& command, const std::string& json) {
  absl::StatusOr<std::string> text = absl::InvalidArgumentError("no such command");
  if (command == "simulate")
    text =
        Respond(api::Simulate, json, [](const auto& reply) { return report::Json(reply, false); });
  if (command == "odds")
    text = Respond(api::Odds, json, [](const auto& reply) { return report::Json(reply); });
  if (command == "tallies")
    text = Respond(api::ListTallies, json, [](const auto& reply) { return api::WriteJson(reply); });
  if (text.ok()) return *text;
  v1::SessionError error;
  error.set_code(static_cast<int32_t>(text.status().code()));
  error.set_message(std::string(text.status().message()));
  return api::WriteJson(error);
}

}  // namespace
}  // namespace polyrules

int main() {
  for (std::string command, json; std::cin >> command && std::getline(std::cin, json);) {
    std::string reply = polyrules::Respond(command, json);
    std::ranges::replace(reply, '\n', ' ');
    std::cout << reply << std::endl;
  }
}
