#include "server/api/write/layout.h"

#include <algorithm>

#include "core/text/print_item.h"
#include "server/api/read/checker.h"
#include "server/api/schema_enums.h"
#include "server/api/write/advice.h"
#include "server/api/write/state.h"

namespace polyrules::api {
namespace {

using Entry = plan::Inventory::Entry;

std::string ReasonOf(plan::KeepReason reason, const Item& item) {
  switch (reason) {
    case plan::KeepReason::kEquipped:
      return item.slot == Slot::kOffhand ? "it is the second weapon" : "it is worn or wielded";
    case plan::KeepReason::kHasContents:
      return item.content_count > 0 ? "it holds other items" : "it may hold other items";
    case plan::KeepReason::kArtifact: return "it is an artifact";
    case plan::KeepReason::kGivesLuck: return "it gives Luck, which keeps golems away";
    case plan::KeepReason::kLowersLuck:
      return "cursed, it lowers Luck and brings golems, so bag it or leave it off the line";
    case plan::KeepReason::kCannotBeDropped: return "it may not let itself be dropped";
    default: return "it can't become anything wanted";
  }
}

// One stack of the inventory, and the plan for it.
class StackWriter {
 public:
  StackWriter(const PlanProblem& problem, const plan::Inventory& inventory, const plan::Plan& plan,
              size_t index)
      : ruleset_(*problem.scenario.start.ruleset),
        entry_(inventory.entries()[index]),
        origin_(problem.OriginOf(entry_.item)),
        potions_(plan.opening.holy_water[index]) {}

  void Write(int32_t units, v1::Portion& out) const {
    out.set_letter(origin_.Letter());
    out.set_id(Index(entry_.item.id));
    out.set_description(Describe(units));
    out.set_units(units);
    out.set_stack_units(entry_.item.quantity);
    out.set_holy_water(potions_);
    out.set_line(origin_.line);
    out.set_text(WordsFor(origin_));
  }

  // Only one portion of a stack can have its id.
  void Write(int32_t units, bool has_id, v1::Item& out) const {
    if (entry_.type == nullptr && entry_.item.content_count == 0) {
      WriteItem(ruleset_, entry_.item, out);
      if (entry_.blessing != nullptr) out.set_buc(v1::BUC_UNKNOWN);
      out.set_called(origin_.Called());
      out.set_named(origin_.Named());
      out.set_unpaid(origin_.IsUnpaid());
    } else {
      out = *origin_.message;
      out.clear_copies();
    }
    out.set_letter(origin_.Letter());
    out.set_id(has_id ? Index(entry_.item.id) : 0);
    out.set_quantity(units);
    if (potions_ > 0) out.set_buc(ToSchema(plan::AfterHolyWater(entry_.item.buc, potions_)));
  }

 private:
  std::string Describe(int32_t units) const {
    const Item& item = entry_.item;
    ItemLine line = origin_.said;
    if (IsBlank(origin_.message->text())) {
      line = {.object_class = ruleset_[item.type].object_class,
              .hazy = item.IsHazy(),
              .slot = item.slot};
      if (entry_.blessing == nullptr) line.buc = item.buc;
      if (entry_.type == nullptr) {
        line.type = item.type;
        line.artifact = item.artifact;
        line.species = item.species;
        if (item.enchantment != 0) line.enchantment = item.enchantment;
      } else if (const auto look =
                     ReadAppearance(ruleset_, origin_.message->appearance(), line.object_class);
                 look.ok()) {
        line.appearance = look->appearance;
        line.candidates = look->candidates;
      }
    }
    line.letter = 0;
    line.quantity = units;
    line.called = origin_.Called();
    line.named = origin_.Named();
    line.unpaid = origin_.IsUnpaid();
    return PrintItemLine(ruleset_, line);
  }

  const Ruleset& ruleset_;
  const Entry& entry_;
  const Origin& origin_;
  int potions_;
};

std::string WhyKept(const PlanProblem& problem, const Entry& entry, const plan::Plan& plan,
                    size_t index) {
  if (entry.keep_reason == plan::KeepReason::kAsked) return problem.why_kept.at(entry.item.id);
  if (entry.keep_reason != plan::KeepReason::kNone &&
      entry.keep_reason != plan::KeepReason::kOfNoUse)
    return ReasonOf(entry.keep_reason, entry.item);
  const bool counts =
      entry.type == nullptr &&
      !problem.question.objective.ClaimOf(*problem.scenario.start.ruleset, entry.item).IsEmpty();
  if (counts) return "it is worth more as it is";
  if (!plan.promising[index]) return ReasonOf(plan::KeepReason::kOfNoUse, entry.item);
  return plan.opening.layout.empty() ? "no zap pays" : "it would gain nothing in this zap";
}

}  // namespace

void WriteLayout(const PlanProblem& problem, const plan::Inventory& inventory,
                 const plan::Plan& plan, v1::PlanResponse& out) {
  v1::Scenario& scenario = *out.mutable_scenario() = *problem.message;
  scenario.set_ruleset(std::string(problem.scenario.start.ruleset->name));
  scenario.clear_piles();
  scenario.mutable_hero()->clear_carried();

  const std::vector<Entry>& entries = inventory.entries();
  std::vector<int32_t> laid(entries.size());
  for (const plan::Portion& portion : plan.opening.layout) {
    while (out.piles_size() <= portion.square) {
      const int distance = out.piles_size() + 1;
      out.add_piles()->set_distance(distance);
      scenario.add_piles()->set_distance(distance);
    }
    const StackWriter stack(problem, inventory, plan, portion.stack);
    v1::PlannedPile& pile = *out.mutable_piles(portion.square);
    if (pile.portions().empty()) {
      const ObjectType& top = (*problem.scenario.start.ruleset)[entries[portion.stack].item.type];
      pile.set_symbol(std::string(1, kObjectClassSymbols[Index(top.object_class)]));
    }
    stack.Write(portion.units, *pile.add_portions());
    stack.Write(portion.units, laid[portion.stack] == 0,
                *scenario.mutable_piles(portion.square)->add_items());
    laid[portion.stack] += portion.units;
  }
  if (!out.piles().empty()) scenario.add_actions()->mutable_zap_piles();

  v1::Pile underfoot;
  for (size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    const int32_t left = entry.item.quantity - laid[i];
    if (left == 0) continue;
    const StackWriter stack(problem, inventory, plan, i);
    v1::Portion& kept = *out.add_kept();
    stack.Write(left, kept);
    kept.set_reason(WhyKept(problem, entry, plan, i));
    if (entry.item.slot != Slot::kNone) continue;
    const bool is_carried = entry.place.list == Place::List::kPack;
    stack.Write(left, laid[i] == 0,
                is_carried ? *scenario.mutable_hero()->add_carried() : *underfoot.add_items());
  }
  underfoot.set_distance(0);
  if (!underfoot.items().empty()) *scenario.add_piles() = std::move(underfoot);
}

}  // namespace polyrules::api
