// Sequences of session messages. A twin session is restored from a snapshot before every message,
// and must answer as the unbroken one does.

#include <string>

#include "fuzz/targets.h"
#include "server/api/json/json.h"
#include "server/api/read/wire.h"
#include "server/api/rpc/session.h"
#include "server/api/write/state.h"
#include "testing/build_world.h"
#include "testing/input.h"

namespace polyrules::fuzz {
namespace {

const api::Call kSessionCall{.limits = {.stacks = 300,
                                        .monsters = 40,
                                        .turns = 1200,
                                        .events = 2000,
                                        .odds_steps = 2000,
                                        .session_bytes = 40'000,
                                        .threads = 1}};
constexpr int kWorlds = 3;

// Any kind of action, with some of its numbers and choices set.
void BuildAction(Input& input, v1::Action& action) {
  const google::protobuf::Descriptor& kinds = *v1::Action::descriptor();
  const int kind = input.Between(0, input.OneIn(2) ? 5 : kinds.field_count() - 1);
  google::protobuf::Message& message =
      *v1::Action::GetReflection()->MutableMessage(&action, kinds.field(kind));
  const google::protobuf::Reflection& access = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    using Field = google::protobuf::FieldDescriptor;
    const Field* field = message.GetDescriptor()->field(i);
    if (field->is_repeated() || input.OneIn(2)) continue;
    if (field->cpp_type() == Field::CPPTYPE_INT32)
      access.SetInt32(&message, field, input.Edgy(0, 600));
    if (field->cpp_type() == Field::CPPTYPE_UINT32)
      access.SetUInt32(&message, field, input.Between(0, 3));
    if (field->cpp_type() == Field::CPPTYPE_ENUM)
      access.SetEnumValue(&message, field, input.Between(0, 4));
    if (field->cpp_type() == Field::CPPTYPE_STRING)
      access.SetString(&message, field, input.Pick({"newt", "cockatrice", "chameleon"}));
  }
}

void Spoil(std::string& bytes, Input& input) {
  if (!bytes.empty())
    bytes[input.Between(0, static_cast<int>(bytes.size()) - 1)] ^=
        static_cast<char>(input.Between(1, 255));
}

v1::SessionRequest BuildRequest(bool is_first, const v1::Snapshot& saved, Input& input) {
  v1::SessionRequest request;
  if (!is_first && input.OneIn(4)) request.set_world(input.Between(0, kWorlds));
  switch (is_first ? 0 : input.Between(0, 15)) {
    case 0:
      api::WriteWorld(BuildWorld(input), *request.mutable_start()->mutable_scenario());
      request.mutable_start()->set_seed(input.Between(0, 255));
      break;
    case 1: request.mutable_fork()->set_into(input.Between(0, kWorlds)); break;
    case 2: request.mutable_reseed()->set_seed(input.Between(0, 255)); break;
    case 3: request.mutable_snapshot(); break;
    case 4: *request.mutable_restore() = saved; break;
    case 5:
      if (input.OneIn(3)) request.mutable_drop();
      break;
    case 6: BuildAction(input, *request.mutable_odds()->add_actions()); break;
    default:
      request.mutable_step()->set_with_state(true);
      for (int i = input.Between(1, 2); i > 0; --i)
        BuildAction(input, *request.mutable_step()->add_actions());
  }
  std::string bytes = request.SerializeAsString();
  if (!input.OneIn(10)) return request;
  Spoil(bytes, input);
  v1::SessionRequest spoilt;
  const bool is_repeatable = api::ParseWire(bytes, kSessionCall.limits, spoilt).ok() &&
                             (!spoilt.has_start() || spoilt.start().has_seed());
  return is_repeatable ? spoilt : request;
}

v1::Farewell Saved(const api::Session& session) {
  v1::Farewell farewell;
  session.SaveAll(farewell);
  return farewell;
}

absl::Status RestoreAll(const v1::Farewell& farewell, api::Session& session) {
  absl::Status status;
  for (const v1::SavedWorld& saved : farewell.worlds()) {
    v1::SessionRequest request;
    request.set_world(saved.world());
    *request.mutable_restore() = saved.snapshot();
    v1::SessionResponse response;
    status.Update(session.Answer(request, kSessionCall, response));
  }
  return status;
}

}  // namespace

absl::Status FuzzSession(std::string_view bytes) {
  api::SilenceProtobuf();
  Input input(bytes);
  api::Session session;
  v1::Snapshot saved;
  const int messages = input.Between(1, 20);
  for (int i = 0; i < messages; ++i) {
    const v1::SessionRequest request = BuildRequest(i == 0, saved, input);
    const auto fault = [&](const std::string& what) {
      return absl::InternalError(what + "\n" + api::WriteJson(request));
    };
    const v1::Farewell before = Saved(session);
    api::Session twin;
    if (const absl::Status restored = RestoreAll(before, twin); !restored.ok())
      return fault("a snapshot is refused: " + restored.ToString());

    v1::SessionResponse response;
    v1::SessionResponse echo;
    const absl::Status status = session.Answer(request, kSessionCall, response);
    twin.Answer(request, kSessionCall, echo).IgnoreError();
    if (response.has_snapshot()) saved = response.snapshot();
    const std::string after = Saved(session).SerializeAsString();
    if (status.ok() == response.has_error()) return fault("the response and the status disagree");
    if (!status.ok() && after != before.SerializeAsString())
      return fault("an error changed the session");
    if (response.SerializeAsString() != echo.SerializeAsString() ||
        after != Saved(twin).SerializeAsString()) {
      return fault("a restored session goes another way");
    }
  }
  return absl::OkStatus();
}

}  // namespace polyrules::fuzz
