#include "server/trainer/story.h"

#include "server/report/message.h"
#include "server/report/narrator.h"

namespace polyrules::trainer {
namespace {

bool IsBookkeeping(const v1::Event& event) {
  if (event.has_stat_changed()) {
    const v1::Stat stat = event.stat_changed().stat();
    return stat != v1::STAT_HP && stat != v1::STAT_ENERGY && stat != v1::STAT_LEVEL;
  }
  return event.has_conduct_broken() || event.has_exercised() || event.has_prompt_answered() ||
         event.has_load_changed();
}

// A player never sees an item's id.
v1::Event WithoutIds(v1::Event event) {
  const google::protobuf::Reflection& fields = *v1::Event::GetReflection();
  const auto* kind = fields.GetOneofFieldDescriptor(event, v1::Event::descriptor()->oneof_decl(0));
  const auto* item = kind->message_type()->FindFieldByName("item");
  if (item != nullptr && item->message_type() == v1::ItemRef::descriptor()) {
    google::protobuf::Message& details = *fields.MutableMessage(&event, kind);
    static_cast<v1::ItemRef*>(details.GetReflection()->MutableMessage(&details, item))->clear_id();
  }
  return event;
}

}  // namespace

void AddToStory(const std::string& title, const v1::Scenario& start, const v1::ApplyResponse& trial,
                v1::GradedAnswer& grade) {
  grade.mutable_events()->MergeFrom(trial.events());
  report::Narrator narrator(start);
  report::Outline story{title};
  bool is_at_pile = false;
  for (const v1::Event& event : trial.events()) {
    std::string sentence = narrator.Tell(WithoutIds(event));
    if (IsBookkeeping(event)) continue;
    story.Add(std::move(sentence), is_at_pile && !event.has_pile_hit() ? 1 : 0);
    is_at_pile |= event.has_pile_hit();
  }
  grade.mutable_story()->MergeFrom(report::ToMessage({.blocks = {story}}));
}

void AddToStory(const std::string& sentence, v1::GradedAnswer& grade) {
  grade.mutable_story()->MergeFrom(report::ToMessage({.blocks = {report::Sentence{sentence}}}));
}

}  // namespace polyrules::trainer
