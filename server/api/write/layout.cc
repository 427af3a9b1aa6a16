#include "server/api/write/layout.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "server/api/write/portions.h"

namespace polyrules::api {
namespace {

using Units = PortionWriter::Units;
// The units that one portion is made of. There are several where it merges stacks.
using Sources = std::vector<Units>;

// Deals out the entries' parts.
class Stock {
 public:
  explicit Stock(const plan::Inventory& inventory) : inventory_(inventory) {
    for (const plan::Entry& entry : inventory) {
      std::vector<int32_t>& left = left_.emplace_back();
      for (const plan::Entry::Part& part : entry.parts) left.push_back(part.quantity);
    }
  }

  Sources Take(size_t entry, int32_t count) {
    std::vector<int32_t>& left = left_[entry];
    Sources sources;
    while (count > 0) {
      auto part = std::ranges::find(left, count);
      if (part == left.end()) part = std::ranges::max_element(left);
      const int32_t taken = std::min(count, *part);
      sources.push_back({entry, static_cast<size_t>(part - left.begin()), taken});
      *part -= taken;
      count -= taken;
    }
    return sources;
  }

  std::vector<Units> Rest() const {
    std::vector<Units> rest;
    for (size_t entry = 0; entry < inventory_.size(); ++entry) {
      for (size_t part = 0; part < left_[entry].size(); ++part) {
        if (left_[entry][part] > 0) rest.push_back({entry, part, left_[entry][part]});
      }
    }
    return rest;
  }

 private:
  const plan::Inventory& inventory_;
  std::vector<std::vector<int32_t>> left_;
};

// Names each set of alike portions in one phrase.
class Groups {
 public:
  explicit Groups(const PortionWriter& writer) : writer_(writer) {}

  void Add(Units units, v1::Portion& portion) {
    members_[{portion.reason(), portion.spendable(),
              writer_.Describe(units, 1, /*with_name=*/false)}]
        .emplace_back(units, &portion);
  }

  void Name() const {
    for (const auto& [key, members] : members_) {
      int64_t count = 0;
      bool has_one_name = true;
      for (const auto& [units, portion] : members) {
        count += units.count;
        has_one_name &=
            writer_.OriginOf(units).Named() == writer_.OriginOf(members[0].first).Named();
      }
      const std::string group = writer_.Describe(members[0].first, count, has_one_name);
      for (const auto& [units, portion] : members) portion->set_group(group);
    }
  }

 private:
  const PortionWriter& writer_;
  std::map<std::tuple<std::string, bool, std::string>, std::vector<std::pair<Units, v1::Portion*>>>
      members_;
};

class LayoutWriter {
 public:
  LayoutWriter(const PlanProblem& problem, const plan::Plan& plan, v1::PlanResponse& out)
      : problem_(problem),
        plan_(plan),
        ruleset_(*problem.scenario.start.ruleset),
        writer_(problem, plan),
        out_(out) {}

  void Write() {
    Stock stock(plan_.inventory);
    for (const plan::Portion& portion : plan_.layout) {
      piles_.resize(std::max<size_t>(piles_.size(), portion.square + 1));
      piles_[portion.square].push_back(stock.Take(portion.stack, portion.units));
    }
    Groups groups(writer_);
    for (const std::vector<Sources>& pile : piles_) WritePile(pile, groups);
    WriteKept(stock.Rest(), groups);
    groups.Name();
    for (const uint32_t entry : plan_.opening.identify)
      writer_.Write(writer_.First(entry), *out_.add_identify());

    v1::Scenario& scenario = *out_.mutable_scenario() = *problem_.message;
    scenario.set_ruleset(std::string(ruleset_.name));
    scenario.clear_piles();
    scenario.mutable_hero()->clear_carried();
    if (!scenario.monster().ridden()) scenario.clear_monster();
    auto& others = *scenario.mutable_further_monsters();
    others.erase(std::remove_if(others.begin(), others.end(),
                                [](const v1::Monster& monster) { return !monster.ridden(); }),
                 others.end());
    if (plan_.opening.move.dip) {
      WriteDip(*plan_.opening.move.dip, scenario);
    } else {
      TakeHolyWater(stock);
      WriteZap(stock.Rest(), scenario);
    }
  }

 private:
  const plan::Entry& EntryOf(const Sources& sources) const {
    return plan_.inventory[sources[0].entry];
  }

  bool IsUncursedFirst(const PackSupplies::Wand& wand) const {
    return wand.gets_holy_water && plan_.outlook.zaps > 0;
  }

  // A blessing that isn't known may be the other's.
  bool MayMerge(const Sources& one, const Sources& other) const {
    const plan::Entry& first = EntryOf(one);
    const plan::Entry& second = EntryOf(other);
    const auto blessing = [&](const Sources& sources) {
      return plan::AfterHolyWater(EntryOf(sources).item.buc,
                                  plan_.opening.holy_water[sources[0].entry]);
    };
    return ruleset_[first.item.type].Is(Tag::kStackable) && first.type == second.type &&
           first.item.type == second.item.type &&
           first.item.enchantment == second.item.enchantment &&
           (first.blessing != nullptr || second.blessing != nullptr ||
            blessing(one) == blessing(other));
  }

  // Empty if the names that its stacks have will do.
  std::string NameFor(const std::vector<Sources>& pile, size_t index) const {
    const auto name_of = [&](Units units) -> const std::string& {
      return writer_.OriginOf(units).Named();
    };
    const auto is_fit = [&](const Sources& one) {
      const std::string& name = name_of(one[0]);
      const auto clashes = [&](const Sources& other) {
        return &other != &one && MayMerge(one, other) &&
               (name.empty() || name_of(other[0]) == name);
      };
      return std::ranges::count(one, name, name_of) == std::ssize(one) &&
             std::ranges::none_of(pile, clashes);
    };
    // If one of a kind is renamed then all are, so that no new name is an old one.
    size_t number = 0;
    bool all_fit = is_fit(pile[index]);
    for (size_t i = 0; i < pile.size(); ++i) {
      if (!MayMerge(pile[index], pile[i])) continue;
      all_fit = all_fit && is_fit(pile[i]);
      number += i <= index ? 1 : 0;
    }
    return all_fit ? "" : absl::StrCat(number);
  }

  void WritePile(const std::vector<Sources>& pile, Groups& groups) {
    v1::PlannedPile& out = *out_.add_piles();
    out.set_distance(out_.piles_size());
    const ObjectClass top = ruleset_[EntryOf(pile[0]).item.type].object_class;
    out.set_symbol(std::string(1, kObjectClassSymbols[Index(top)]));
    std::vector<std::string>& names = names_.emplace_back();
    for (size_t i = 0; i < pile.size(); ++i) {
      names.push_back(NameFor(pile, i));
      for (const Units& units : pile[i]) {
        v1::Portion& portion = *out.add_portions();
        writer_.Write(units, portion);
        portion.set_merges(&units != pile[i].data());
        portion.set_name_apart(names.back());
        groups.Add(units, portion);
      }
    }
  }

  // The wanted stacks, and then any hazy treasure, while the potions last.
  std::set<size_t> EntriesToFix() const {
    std::set<size_t> fixed(plan_.fixes.begin(), plan_.fixes.end());
    for (size_t i = 0; i < plan_.inventory.size(); ++i) {
      const Item& item = plan_.inventory[i].item;
      if (std::ssize(fixed) < problem_.question.objective.restore_ability && item.IsHazy() &&
          plan_.inventory[i].type == nullptr &&
          plan::TreasureOf(ruleset_, item) != Treasure::kNone && !plan_.inventory[i].IsFodder())
        fixed.insert(i);
    }
    return fixed;
  }

  void WriteKept(const std::vector<Units>& rest, Groups& groups) {
    const std::set<size_t> fixed = EntriesToFix();
    for (const Units& units : rest) {
      v1::Portion& kept = *out_.add_kept();
      writer_.Write(units, kept);
      writer_.WriteReason(units.entry, kept);
      kept.set_restore_ability(fixed.contains(units.entry));
      const plan::Entry& entry = plan_.inventory[units.entry];
      for (const PackSupplies::Wand& wand : problem_.supplies.wands) {
        if (wand.id == entry.item.id && IsUncursedFirst(wand)) kept.set_holy_water(1);
      }
      if (entry.item.IsHazy() && entry.IsDear() && !kept.restore_ability())
        kept.mutable_reason()->append(", but it will revert unless restore ability fixes it");
      groups.Add(units, kept);
    }
  }

  void WriteStack(const Sources& sources, v1::Item& out) {
    const Units first = sources[0];
    writer_.Write(first, has_id_.insert({first.entry, first.part}).second, out);
    for (const Units& more : std::span(sources).subspan(1))
      out.set_quantity(out.quantity() + more.count);
  }

  // A portion that is split off gets a letter of its own, as it does when it is picked up.
  void WritePortion(const Sources& sources, v1::Item& out) {
    WriteStack(sources, out);
    if (out.letter().empty() || letters_.insert(out.letter()).second) return;
    out.set_letter(spare_letters_.substr(0, 1));
    spare_letters_.erase(0, 1);
  }

  // What stays where it is keeps its letter.
  void ReserveLetters(const std::vector<Units>& rest) {
    for (const Units& units : rest) letters_.insert(writer_.OriginOf(units).Letter());
    for (const Item& item : OpenStacks(problem_.scenario.start)) {
      const std::string letter = problem_.OriginOf(item).Letter();
      if (letter.size() == 1) std::erase(spare_letters_, letter[0]);
    }
  }

  // Where the units were, but that those of the piles come underfoot. Returns each by its id.
  std::map<ItemId, v1::Item*> WriteRest(const std::vector<Units>& rest, v1::Scenario& scenario) {
    std::map<ItemId, v1::Item*> written;
    v1::Pile* underfoot = nullptr;
    for (const Units& units : rest) {
      const plan::Entry& entry = plan_.inventory[units.entry];
      v1::Hero& hero = *scenario.mutable_hero();
      const ItemId id = entry.parts[units.part].id;
      if (entry.item.slot == Slot::kWeapon) written[id] = hero.mutable_wielded();
      if (entry.item.slot == Slot::kOffhand) written[id] = hero.mutable_offhand();
      if (entry.item.slot != Slot::kNone) continue;
      const bool is_carried = entry.place.list == Place::List::kPack;
      if (!is_carried && underfoot == nullptr) (underfoot = scenario.add_piles())->set_distance(0);
      WriteStack({units},
                 *(written[id] = is_carried ? hero.add_carried() : underfoot->add_items()));
    }
    return written;
  }

  // As many as the pack has.
  void UseUp(const std::vector<Item>& potions, int count, Stock& stock) const {
    for (const Item& stack : potions) {
      const auto entry = std::ranges::find(plan_.inventory, stack.id,
                                           [](const plan::Entry& one) { return one.item.id; });
      const int used = std::min(count, stack.quantity);
      stock.Take(entry - plan_.inventory.begin(), used);
      count -= used;
    }
  }

  void TakeHolyWater(Stock& stock) const {
    const std::vector<int>& dips = plan_.opening.holy_water;
    const auto on_wands = std::ranges::count_if(
        problem_.supplies.wands,
        [&](const PackSupplies::Wand& wand) { return IsUncursedFirst(wand); });
    UseUp(problem_.supplies.holy_water,
          std::accumulate(dips.begin(), dips.end(), static_cast<int>(on_wands)), stock);
  }

  // An end state has a number for every wand, so one that shows none gets a typical one.
  void WriteCharges(const std::map<ItemId, v1::Item*>& written, int zaps) const {
    std::vector<PackSupplies::Wand> wands = problem_.supplies.wands;
    std::erase_if(wands, [](const PackSupplies::Wand& wand) { return wand.is_too_risky; });
    auto unseen = static_cast<int>(std::lround(problem_.question.charges.mean()));
    for (const PackSupplies::Wand& wand : wands) unseen -= wand.charges.value_or(0);
    for (const PackSupplies::Wand& wand : wands) {
      int charges = wand.charges ? *wand.charges : std::max(std::exchange(unseen, 0), 0);
      if (charges > 0) charges -= std::exchange(zaps, 0);
      if (IsUncursedFirst(wand)) written.at(wand.id)->set_buc(v1::BUC_UNCURSED);
      if (charges != wand.charges) written.at(wand.id)->set_charges(charges);
    }
  }

  void WriteZap(const std::vector<Units>& rest, v1::Scenario& scenario) {
    ReserveLetters(rest);
    for (size_t square = 0; square < piles_.size(); ++square) {
      v1::Pile& pile = *scenario.add_piles();
      pile.set_distance(static_cast<int>(square) + 1);
      for (size_t i = 0; i < piles_[square].size(); ++i) {
        v1::Item& item = *pile.add_items();
        WritePortion(piles_[square][i], item);
        if (!names_[square][i].empty()) item.set_named(names_[square][i]);
      }
    }
    if (!piles_.empty()) scenario.add_actions()->mutable_zap_piles();
    WriteCharges(WriteRest(rest, scenario), piles_.empty() ? 0 : 1);
  }

  void WriteDip(plan::Portion dip, v1::Scenario& scenario) {
    Stock stock(plan_.inventory);
    const Sources dipped = stock.Take(dip.stack, dip.units);
    v1::Portion& portion = *out_.mutable_dip();
    writer_.Write(dipped[0], portion);
    portion.set_units(dip.units);
    portion.set_stack_units(plan_.inventory[dip.stack].item.quantity);
    portion.set_description(writer_.Describe(dipped[0], dip.units, dipped.size() == 1));
    portion.set_merges(dipped.size() > 1);
    ReserveLetters(stock.Rest());
    WritePortion(dipped, *scenario.mutable_hero()->add_carried());
    scenario.add_actions()->mutable_dip()->set_item_id(portion.id());
    UseUp(problem_.supplies.potions, 1, stock);
    TakeHolyWater(stock);
    WriteCharges(WriteRest(stock.Rest(), scenario), 0);
  }

  const PlanProblem& problem_;
  const plan::Plan& plan_;
  const Ruleset& ruleset_;
  PortionWriter writer_;
  v1::PlanResponse& out_;
  std::vector<std::vector<Sources>> piles_;
  std::vector<std::vector<std::string>> names_;  // Likewise.
  std::set<std::pair<size_t, size_t>> has_id_;   // The parts whose id the scenario has used.
  std::set<std::string> letters_;                // That it has used.
  std::string spare_letters_ = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
};

}  // namespace

void WriteLayout(const PlanProblem& problem, const plan::Plan& plan, v1::PlanResponse& out) {
  LayoutWriter(problem, plan, out).Write();
}

}  // namespace polyrules::api
