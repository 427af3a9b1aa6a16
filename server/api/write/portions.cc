#include "server/api/write/portions.h"

#include "core/text/print_item.h"
#include "server/api/read/checker.h"
#include "server/api/schema_enums.h"
#include "server/api/write/advice.h"
#include "server/api/write/state.h"

namespace polyrules::api {
namespace {

std::string WhyTreasured(Treasure treasure, std::string_view name) {
  switch (treasure) {
    case Treasure::kWishes: return "it can grant wishes";
    case Treasure::kLifesaver: return "it can save your life";
    case Treasure::kDragonArmor: return "it is dragon armour";
    case Treasure::kGenocide: return "it can genocide";
    case Treasure::kImprovement: return "it improves you or your gear";
    case Treasure::kStaple: return absl::StrFormat("it is your last %s", name);
    case Treasure::kHolyWater: return "it is holy or unholy water";
    case Treasure::kWellEnchanted: return "it is well enchanted";
    default: return "it belongs in an ascension kit";
  }
}

std::string WhyNeverLaid(const plan::Entry& entry, const Ruleset& ruleset) {
  using enum plan::KeepReason;
  const Item& item = entry.item;
  const std::string_view suspected = ruleset[entry.suspicion.likeliest].name;
  switch (entry.keep_reason) {
    case kEquipped:
      return item.slot == Slot::kOffhand ? "it is the second weapon" : "it is worn or wielded";
    case kHasContents:
      return item.content_count > 0 ? "it holds other items" : "it may hold other items";
    case kArtifact: return "it is an artifact";
    case kGivesLuck: return "it gives Luck, which keeps golems away";
    case kLowersLuck:
      return "cursed, it lowers Luck and brings golems, so bag it or leave it off the line";
    case kCannotBeDropped: return "it may not let itself be dropped";
    case kTreasure: return WhyTreasured(entry.treasure, ruleset[item.type].name);
    case kUntestedWater: return "it may be holy or unholy water, which an altar would show";
    case kStrongPet: return "it can make a strong pet";
    case kLabelled:
      return entry.suspicion.likeliest == ruleset.known_objects.potion_of_water
                 ? "its label suggests holy or unholy water"
                 : absl::StrFormat("its label suggests a treasure (%s)", suspected);
    case kSuspected:
      return absl::StrFormat("it may be a treasure (%.0f%%, most likely %s)",
                             100 * entry.suspicion.chance, suspected);
    default: return "it can't become anything wanted";
  }
}

}  // namespace

const Origin& PortionWriter::OriginOf(Units units) const {
  return *problem_.notes.origins->Of(plan_.inventory[units.entry].parts[units.part].id);
}

std::string PortionWriter::Describe(Units units, int64_t count, bool with_name) const {
  const plan::Entry& entry = plan_.inventory[units.entry];
  const Origin& origin = OriginOf(units);
  const Item& item = entry.item;
  ItemLine line = origin.said;
  if (IsBlank(origin.message->text())) {
    line = {
        .object_class = ruleset_[item.type].object_class, .hazy = item.IsHazy(), .slot = item.slot};
    if (entry.blessing == nullptr) line.buc = item.buc;
    if (entry.type == nullptr) {
      line.type = item.type;
      line.artifact = item.artifact;
      line.species = item.species;
      if (item.enchantment != 0) line.enchantment = item.enchantment;
      if (origin.message->has_charges()) {
        line.charges = item.charges;
        line.recharged = item.recharged;
      }
    } else if (const auto look =
                   ReadAppearance(ruleset_, origin.message->appearance(), line.object_class);
               look.ok()) {
      line.appearance = look->appearance;
      line.candidates = look->candidates;
    }
  }
  line.letter = 0;
  line.quantity = count;
  line.called = origin.Called();
  line.named = with_name ? origin.Named() : "";
  line.unpaid = origin.IsUnpaid();
  line.leashed = origin.IsLeashed();
  return PrintItemLine(ruleset_, line);
}

void PortionWriter::Write(Units units, v1::Portion& out) const {
  const plan::Entry::Part& part = plan_.inventory[units.entry].parts[units.part];
  const Origin& origin = OriginOf(units);
  out.set_letter(origin.Letter());
  out.set_id(Index(part.id));
  out.set_description(Describe(units, units.count));
  out.set_units(units.count);
  out.set_stack_units(part.quantity);
  // Alike stacks are merged first, and dipped as one.
  out.set_holy_water(units.part == 0 ? plan_.opening.holy_water[units.entry] : 0);
  out.set_stacks(ruleset_[plan_.inventory[units.entry].item.type].Is(Tag::kStackable));
  out.set_line(origin.line);
  out.set_text(WordsFor(origin));
}

void PortionWriter::Write(Units units, bool has_id, v1::Item& out) const {
  const plan::Entry& entry = plan_.inventory[units.entry];
  const Origin& origin = OriginOf(units);
  if (entry.type == nullptr && entry.item.content_count == 0) {
    WriteItem(ruleset_, entry.item, out);
    if (entry.blessing != nullptr) out.set_buc(v1::BUC_UNKNOWN);
    out.set_called(origin.Called());
    out.set_named(origin.Named());
    out.set_unpaid(origin.IsUnpaid());
    out.set_quivered(origin.IsQuivered());
    out.set_leashed(origin.IsLeashed());
  } else {
    out = *origin.message;
    out.clear_copies();
  }
  out.set_letter(origin.Letter());
  out.set_id(has_id ? Index(entry.parts[units.part].id) : 0);
  out.set_quantity(units.count);
  if (const int potions = plan_.opening.holy_water[units.entry]; potions > 0)
    out.set_buc(ToSchema(plan::AfterHolyWater(entry.item.buc, potions)));
}

void PortionWriter::WriteReason(size_t index, v1::Portion& out) const {
  const plan::Entry& entry = plan_.inventory[index];
  if (entry.keep_reason == plan::KeepReason::kAsked) {
    const PlanProblem::Kept& kept = problem_.why_kept.at(entry.item.id);
    out.set_reason(kept.reason);
    out.set_spendable(kept.is_spendable);
    return;
  }
  out.set_spendable(entry.IsSpendable());
  const bool counts =
      entry.type == nullptr && !problem_.question.objective.ClaimOf(ruleset_, entry.item).IsEmpty();
  if (counts && (entry.IsFodder() || entry.keep_reason == plan::KeepReason::kTreasure)) {
    out.set_reason("it is worth more as it is");
  } else if (!entry.IsFodder() || !plan_.promising[index]) {
    out.set_reason(WhyNeverLaid(entry, ruleset_));
  } else if (plan_.opening.move.dip && plan_.opening.move.dip->stack == index) {
    out.set_reason("it is dipped first");
  } else if (plan_.may_be_wanted[index]) {
    out.set_reason("it may be what you want already");
  } else if (problem_.question.charges.most() == 0) {
    out.set_reason("there is no charge to zap it with");
  } else {
    out.set_reason(plan_.layout.empty() ? "no zap pays" : "it would gain too little in this zap");
  }
}

}  // namespace polyrules::api
