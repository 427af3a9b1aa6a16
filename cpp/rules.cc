#include <algorithm>
#include <atomic>
#include <exception>

#include "absl/strings/str_cat.h"
#include "core/error_details.h"
#include "cpp/given_limits.h"
#include "cpp/local_call.h"
#include "polyrules/polyrules.h"
#include "server/api/version.h"
#include "server/methods/methods.h"

namespace polyrules {
namespace {

// An exception must not pass through the rules' own threads, so it is carried around them.
absl::Status AnswerOrThrow(const api::Method& method, std::string_view wire, const api::Call& call,
                           api::Reply on_reply) {
  std::exception_ptr thrown;
  std::atomic<bool> has_thrown = false;
  api::Call guarded = call;
  guarded.cancelled = [&] { return has_thrown || call.cancelled(); };
  absl::Status status = method.answer(wire, guarded, [&](const google::protobuf::Message& reply) {
    try {
      if (!has_thrown) on_reply(reply);
    } catch (...) {
      thrown = std::current_exception();
      has_thrown = true;
    }
  });
  if (thrown) std::rethrow_exception(thrown);
  return status;
}

}  // namespace

std::string_view Version() { return api::kVersion; }

absl::StatusOr<Rules> Rules::WithLimits(const Limits& limits) {
  if (absl::Status status = cpp::CheckRanges(limits); !status.ok()) return status;
  Rules rules;
  rules.limits_ = limits;
  return rules;
}

absl::Status Rules::CallAny(const google::protobuf::Message& request, api::Reply on_reply,
                            const CallOptions& options) const {
  const google::protobuf::Descriptor* const type = request.GetDescriptor();
  const auto method = std::ranges::find(
      api::Methods(), type, [](const api::Method& it) { return it.descriptor->input_type(); });
  if (method == api::Methods().end())
    return absl::UnimplementedError(absl::StrCat("no RPC of Rules takes a ", type->full_name()));
  return cpp::RunLocally(request, cpp::WithDefaults(limits_), options,
                         [&](std::string_view wire, const api::Call& call) {
                           return AnswerOrThrow(*method, wire, call, on_reply);
                         });
}

std::string FieldOf(const absl::Status& failure) { return DetailsOf(failure).field; }

std::string LimitOf(const absl::Status& failure) { return DetailsOf(failure).limit; }

}  // namespace polyrules
