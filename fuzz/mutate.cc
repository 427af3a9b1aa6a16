#include "fuzz/mutate.h"

#include <limits>
#include <vector>

#include "polyrules/v1/rules.pb.h"
#include "server/api/json/json.h"
#include "server/api/read/wire.h"
#include "testing/favourites.h"
#include "testing/input.h"

namespace polyrules::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::vector<const FieldDescriptor*> FieldsSetIn(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

std::string NameFor(const std::string& field, const Ruleset& ruleset, Input& input) {
  const Favourites& favourites = Favourites::Of(ruleset);
  if (field == "ruleset") return std::string(input.Pick(RulesetNames()));
  if (field == "role") return std::string(input.Pick(ruleset.role_names.names()));
  if (field == "race") return std::string(input.Pick(ruleset.race_names.names()));
  if (field == "artifact") return std::string(input.Pick(ruleset.artifact_names.names()));
  if (field == "name" || field == "original" || field == "scales") {
    return std::string(ruleset[favourites.AnyObject(input)].name);
  }
  return ruleset[favourites.AnySpecies(input)].unique_name;
}

int Number(Input& input) {
  constexpr int kMost = std::numeric_limits<int>::max();
  return input.OneIn(4) ? input.Pick({-kMost - 1, -1, 100, 1000, 1'000'000'000, kMost})
                        : input.Between(0, 20);
}

// Gives a field a new value, or a list one more.
void Fill(Message& message, const FieldDescriptor* field, const Ruleset& ruleset, Input& input) {
  const auto& reflection = *message.GetReflection();
  const bool listed = field->is_repeated();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL: return reflection.SetBool(&message, field, true);
    case FieldDescriptor::CPPTYPE_INT32: return reflection.SetInt32(&message, field, Number(input));
    case FieldDescriptor::CPPTYPE_INT64: return reflection.SetInt64(&message, field, Number(input));
    case FieldDescriptor::CPPTYPE_UINT32:
      return reflection.SetUInt32(&message, field, input.Between(0, 3));
    case FieldDescriptor::CPPTYPE_ENUM: {
      const int value = input.Between(1, field->enum_type()->value_count() - 1);
      return listed ? reflection.AddEnumValue(&message, field, value)
                    : reflection.SetEnumValue(&message, field, value);
    }
    case FieldDescriptor::CPPTYPE_STRING: {
      const std::string name = NameFor(std::string(field->name()), ruleset, input);
      return listed ? reflection.AddString(&message, field, name)
                    : reflection.SetString(&message, field, name);
    }
    case FieldDescriptor::CPPTYPE_MESSAGE: {
      Message& inner = listed ? *reflection.AddMessage(&message, field)
                              : *reflection.MutableMessage(&message, field);
      // An item or monster needs its first field, and an action any one.
      const auto& type = *inner.GetDescriptor();
      if (type.field_count() == 0) return;
      const bool is_action = &type == v1::Action::descriptor();
      return Fill(inner, type.field(is_action ? input.Between(0, type.field_count() - 1) : 0),
                  ruleset, input);
    }
    default: return;
  }
}

void Collect(Message& message, std::vector<Message*>& all) {
  all.push_back(&message);
  const auto& reflection = *message.GetReflection();
  for (const FieldDescriptor* field : FieldsSetIn(message)) {
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) Collect(*reflection.MutableMessage(&message, field), all);
    for (int i = 0; field->is_repeated() && i < reflection.FieldSize(message, field); ++i) {
      Collect(*reflection.MutableRepeatedMessage(&message, field, i), all);
    }
  }
}

void Mutate(v1::Scenario& scenario, uint32_t seed) {
  Input input({reinterpret_cast<const char*>(&seed), sizeof(seed)});
  const Ruleset* named = FindRuleset(scenario.ruleset());
  const Ruleset& ruleset = named != nullptr ? *named : *FindRuleset(RulesetNames().front());
  std::vector<Message*> all;
  Collect(scenario, all);
  Message& message = *input.Pick(all);
  const auto& type = *message.GetDescriptor();
  const std::vector<const FieldDescriptor*> set = FieldsSetIn(message);
  if (set.empty() || input.OneIn(2)) {
    if (type.field_count() > 0)
      Fill(message, type.field(input.Between(0, type.field_count() - 1)), ruleset, input);
  } else if (input.OneIn(4)) {
    message.GetReflection()->ClearField(&message, input.Pick(set));
  } else {
    Fill(message, input.Pick(set), ruleset, input);
  }
}

}  // namespace

std::optional<std::string> MutateRequest(std::string_view bytes, uint32_t seed) {
  api::SilenceProtobuf();
  v1::ApplyRequest request;
  if (!bytes.starts_with('A') || !request.ParseFromString(std::string(bytes.substr(1))))
    return std::nullopt;
  request.DiscardUnknownFields();
  request.set_seed(seed);
  Mutate(*request.mutable_scenario(), seed);
  return "A" + request.SerializeAsString();
}

std::optional<std::string> MutateJson(std::string_view bytes, uint32_t seed) {
  v1::Scenario scenario;
  if (!api::ReadJson(bytes, scenario).ok()) return std::nullopt;
  Mutate(scenario, seed);
  return api::WriteJson(scenario);
}

}  // namespace polyrules::fuzz
