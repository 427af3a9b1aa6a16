#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/json/names.h"
#include "server/report/describe.h"
#include "server/report/figures.h"
#include "server/report/narrator.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

using Events = google::protobuf::RepeatedPtrField<v1::Event>;

bool IsRecovery(const v1::Event& event) {
  const v1::StatChanged& change = event.stat_changed();
  return change.amount() > 0 &&
         (change.cause() == v1::CAUSE_HEALING || change.cause() == v1::CAUSE_TIME);
}

// Without mere bookkeeping, and with an unbroken spell of recovery as one gain for each stat.
std::vector<v1::Event> WorthTelling(const Events& events) {
  std::vector<v1::Event> told;
  for (v1::Event event : events) {
    const v1::StatChanged change = event.stat_changed();
    if (change.stat() == v1::STAT_HP_BEFORE_DAMAGE) continue;
    const auto continues = [&](const v1::Event& earlier) {
      return IsRecovery(event) && IsRecovery(earlier) && earlier.action() == event.action();
    };
    const auto spell = std::find_if_not(told.rbegin(), told.rend(), continues).base();
    const auto same = std::find_if(spell, told.end(), [&](const v1::Event& earlier) {
      return earlier.stat_changed().stat() == change.stat() &&
             earlier.stat_changed().body() == change.body();
    });
    if (same != told.end()) {
      event.mutable_stat_changed()->set_amount(change.amount() + same->stat_changed().amount());
      told.erase(same);
    }
    told.push_back(std::move(event));
  }
  return told;
}

// Each action with its events. If `start` lacks the actions, those that had events are told.
void AddActions(const Events& all, const v1::Scenario& start, bool ends_dead, Report& report) {
  const std::vector<v1::Event> events = WorthTelling(all);
  Narrator narrator(start);
  int64_t turn = start.has_turn() ? start.turn() : 1;
  auto event = events.begin();
  for (int64_t i = 0; i < start.actions_size() || event != events.end(); ++i) {
    const bool is_listed = i < start.actions_size();
    if (!is_listed) i = std::max<int64_t>(i, event->action());
    Outline action{
        absl::StrCat("Action ", i + 1, is_listed ? ": " + Describe(start.actions(i)) : "")};
    bool at_pile = false;
    for (; event != events.end() && event->action() <= i; ++event) {
      action.Add((event->turn() > turn ? absl::StrCat("Turn ", event->turn(), ": ") : "") +
                     narrator.Tell(*event),
                 at_pile && !event->has_pile_hit() ? 1 : 0);
      turn = event->turn();
      at_pile |= event->has_pile_hit();
    }
    if (action.entries.empty())
      action.Add(ends_dead && event == events.end() ? "Skipped: the hero is dead."
                                                    : "Nothing happened.");
    report.blocks.emplace_back(std::move(action));
  }
}

}  // namespace

Report LayOut(const v1::ApplyResponse& reply, const v1::ApplyRequest* request) {
  Report report{GameAndSeed(reply.provenance())};
  if (request != nullptr) absl::StrAppend(&report.title, ", trial ", request->trial());
  const bool has_start = request != nullptr && !request->omit_events();
  AddActions(reply.events(), has_start ? request->scenario() : v1::Scenario::default_instance(),
             reply.end_state().hero().dead(), report);
  report.blocks.emplace_back(Summarize(reply.end_state()));
  return WithAssumptions(std::move(report), reply.assumptions());
}

Report LayOut(const v1::Step& step) {
  Report report{step.has_provenance() ? GameAndSeed(step.provenance()) : ""};
  Outline drawn{"Drawn:"};
  for (const v1::DrawnItem& item : step.drawn()) {
    const std::string buc = item.buc() == v1::BUC_UNSPECIFIED ? "" : api::ShortName(item.buc());
    drawn.Add(absl::StrCat(item.text(), ": ", buc, buc.empty() || item.name().empty() ? "" : " ",
                           item.name()));
  }
  if (step.has_drawn_luck()) drawn.Add(absl::StrCat("Luck: ", step.drawn_luck()));
  if (!drawn.entries.empty()) report.blocks.emplace_back(std::move(drawn));
  AddActions(step.events(), {}, /*ends_dead=*/false, report);
  if (step.has_state()) report.blocks.emplace_back(Summarize(step.state()));
  if (report.blocks.empty()) report.blocks.emplace_back(Sentence{"No events."});
  return WithAssumptions(std::move(report), step.assumptions());
}

}  // namespace polyrules::report
