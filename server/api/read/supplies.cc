#include "server/api/read/supplies.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "core/analysis/plan/layout.h"

namespace polyrules::api {
namespace {

constexpr int64_t kMostIdentifications = 1'000'000;
// It names one to four items, or all of them.
constexpr int kPerBlessedScroll = 2;

bool IsTooRisky(const PackSupplies::Wand& wand, const World& world) {
  constexpr int kExplosionDie = 6;
  const ItemRules& rules = world.ruleset->items;
  const int charges = wand.charges.value_or(rules.wand_charges.high);
  return wand.MayExplode() &&
         (rules.explodes_as_if_broken || kExplosionDie * (charges + 1) >= world.hero.body().hp);
}

}  // namespace

std::vector<Item> OpenStacks(const World& world) {
  std::vector<Item> items = world.hero.pack;
  for (const Pile& pile : world.piles)
    items.insert(items.end(), pile.items.begin(), pile.items.end());
  return items;
}

bool IsIdentified(const Item& item, const Scenario& scenario) {
  return scenario.unknowns.Find(item, scenario.start).type == nullptr;
}

bool ShowsCharges(const Origin& origin) {
  return origin.message->has_charges() || origin.said.charges.has_value();
}

PackSupplies FindSupplies(const AdviceInput& input) {
  const World& world = input.scenario.start;
  const KnownObjects& known = world.ruleset->known_objects;
  PackSupplies supplies;
  const auto note = [&](const Item& item, bool is_open) {
    const auto is = [&](ObjectId type) {
      return item.type == type && !input.OriginOf(item).IsUnpaid() &&
             IsIdentified(item, input.scenario);
    };
    if (is_open && is(known.wand_of_polymorph)) {
      PackSupplies::Wand& wand = supplies.wands.emplace_back(
          PackSupplies::Wand{.id = item.id, .is_cursed = item.IsCursed()});
      if (ShowsCharges(input.OriginOf(item))) wand.charges = std::max<int>(item.charges, 0);
      wand.is_too_risky = IsTooRisky(wand, world);
    }
    if (is_open && item.slot == Slot::kNone && is(known.potion_of_polymorph))
      supplies.potions.push_back(item);
    if (is_open && item.slot == Slot::kNone && item.IsBlessed() && is(known.potion_of_water))
      supplies.holy_water.push_back(item);
    if (is(known.potion_of_restore_ability)) supplies.restore_ability.push_back(item);
    if (is(known.scroll_of_identify)) supplies.identify_scrolls.push_back(item);
    supplies.has_identify_book |= is(known.spellbook_of_identify);
    supplies.can_test_gems |= is(known.touchstone) && item.IsBlessed();
  };
  for (const Item& item : OpenStacks(world)) note(item, true);
  for (const Item& item : world.contents) note(item, false);
  return supplies;
}

plan::Charges ChargesOf(const std::vector<PackSupplies::Wand>& wands, uint32_t zapped,
                        AdviceInput& input, Checker& check) {
  const ItemRules& rules = input.scenario.start.ruleset->items;
  const Range found = rules.wand_charges;
  const auto at_risk = [&](const plan::Charges& charges, bool is_cursed) {
    return is_cursed ? charges.Exploding(1.0 / rules.cursed_wand_explodes_one_in) : charges;
  };
  plan::Charges shown;
  // The zaps so far may be of any of these, so they are taken together.
  plan::Charges unseen;
  bool is_unseen_cursed = false;
  for (const PackSupplies::Wand& wand : wands) {
    if (wand.is_too_risky) continue;
    if (wand.charges) {
      shown = shown + at_risk(plan::Charges(*wand.charges), wand.is_cursed);
    } else {
      unseen = unseen + plan::Charges(found);
      is_unseen_cursed |= wand.is_cursed;
    }
  }
  const auto shows_none = [](const PackSupplies::Wand& wand) { return !wand.charges; };
  check.Require(zapped == 0 || std::ranges::any_of(wands, shows_none), Path()("zapped"),
                "is only for a wand of polymorph that shows no charges, and the pack has none");
  if (unseen.most() == 0) return shown;
  input.notes.assumptions.push_back(absl::StrFormat(
      "A wand that shows no charges was found with %d to %d%s", found.low, found.high,
      zapped > 0 ? absl::StrFormat(", and has given %d.", zapped)
                 : ", and hasn't been used. After a zap, say how many it has given with zapped."));
  const auto given = static_cast<int>(std::min<uint32_t>(zapped, plan::kMostCharges));
  return shown + at_risk(unseen.After(given), is_unseen_cursed);
}

int IdentificationsIn(const std::vector<Item>& scrolls) {
  int64_t count = 0;
  for (const Item& scroll : scrolls)
    count += int64_t{scroll.quantity} * (scroll.IsBlessed() ? kPerBlessedScroll : 1);
  return static_cast<int>(std::min(count, kMostIdentifications));
}

int ReadIdentifications(const std::string& text, const Path& at, Checker& check) {
  const std::string word = Fold(text);
  if (word == "all") return plan::kAllIdentified;
  uint64_t count = 0;
  check.Require(word == "none" || absl::SimpleAtoi(word, &count), at,
                "%s is not all, none or a number", Quote(text));
  return static_cast<int>(std::min<uint64_t>(count, kMostIdentifications));
}

}  // namespace polyrules::api
