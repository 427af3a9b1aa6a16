#include "server/api/read/pasted_items.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/match.h"
#include "core/text/screen/containers.h"
#include "server/api/read/checker.h"
#include "server/api/read/pack_lines.h"

namespace polyrules::api {
namespace {

constexpr size_t kMostDoubtsNamed = 5;

// Of two lines that claim one hand, the second is only carried.
v1::Item& AddToHero(Slot slot, v1::Hero& hero) {
  switch (slot) {
    case Slot::kNone: return *hero.add_carried();
    case Slot::kWeapon: return hero.has_wielded() ? *hero.add_carried() : *hero.mutable_wielded();
    case Slot::kOffhand: return hero.has_offhand() ? *hero.add_carried() : *hero.mutable_offhand();
    default: return *hero.add_worn();
  }
}

// The newest games name the hands of two weapons, which a left-handed hero has the other way round.
Slot SlotOf(const ShownItem& item, const v1::Hero& hero) {
  if (hero.left_handed() && absl::StrContains(item.text, "(wielded in l")) return Slot::kWeapon;
  if (hero.left_handed() && absl::StrContains(item.text, "(wielded in r")) return Slot::kOffhand;
  return item.said.slot;
}

class ItemWriter {
 public:
  ItemWriter(const Screen& screen, const v1::Scenario* before, const Limits& limits,
             v1::Scenario& scenario, Notes& notes)
      : screen_(screen),
        ruleset_(*screen.ruleset),
        limits_(limits),
        scenario_(scenario),
        notes_(notes),
        contents_(screen.items.size()),
        piles_(screen.piles.size()) {
    if (before != nullptr) earlier_ = PackByLetter(ruleset_, before->hero());
    for (int i = 0; i < std::ssize(screen.items); ++i) {
      const ShownItem& item = screen.items[i];
      if (item.is_replaced) continue;
      (item.container != ShownItem::kNone ? contents_[item.container]
       : item.pile != ShownItem::kNone    ? piles_[item.pile]
                                          : pack_)
          .push_back(i);
    }
    for (const v1::Discovery& discovery : scenario.discoveries()) {
      if (!discovery.called().empty() && discovery.name().empty())
        looks_called_.emplace(Fold(discovery.called()), discovery.appearance());
    }
  }

  absl::Status Write() {
    // Before the text's own items join them.
    std::map<std::string, v1::Item*> known_bags;
    if (std::ranges::any_of(screen_.piles,
                            [](const ShownPile& pile) { return pile.container.has_value(); }))
      known_bags = ContainersInPack();
    for (const int index : pack_)
      Write(index, 0,
            AddToHero(SlotOf(screen_.items[index], scenario_.hero()), *scenario_.mutable_hero()));
    for (size_t i = 0; i < piles_.size(); ++i) {
      if (piles_[i].empty()) continue;
      const std::optional<ItemLine>& title = screen_.piles[i].container;
      v1::Item* const bag =
          title ? std::exchange(known_bags[ContainerKey(*title)], nullptr) : nullptr;
      auto& items = bag != nullptr ? *bag->mutable_contents() : *AddPile().mutable_items();
      items.Clear();
      for (const int index : piles_[i]) Write(index, bag != nullptr ? 1 : 0, *items.Add());
    }
    if (std::ranges::any_of(screen_.items, &ShownItem::is_replaced))
      notes_.assumptions.emplace_back(
          "Where the text shows a letter twice, the later line counts.");
    if (!earlier_.empty()) ForgetRefutedCandidates();
    return check_.status();
  }

 private:
  // Null for a kind that the pack has two of.
  std::map<std::string, v1::Item*> ContainersInPack() {
    std::map<std::string, v1::Item*> containers;
    if (!scenario_.has_hero()) return containers;
    for (v1::Item& item : *scenario_.mutable_hero()->mutable_carried()) {
      const auto [place, is_new] = containers.emplace(ContainerKey(LineOf(ruleset_, item)), &item);
      if (!is_new) place->second = nullptr;
    }
    return containers;
  }

  v1::Pile& AddPile() {
    const int last = scenario_.piles_size() - 1;
    const bool follows_distance = last >= 0 && scenario_.piles(last).has_distance();
    v1::Pile& pile = *scenario_.add_piles();
    if (follows_distance)
      pile.set_distance(std::min(scenario_.piles(last).distance(), kLargestStat) + 1);
    return pile;
  }

  void Write(int index, uint64_t depth, v1::Item& out) {
    const ShownItem& item = screen_.items[index];
    check_.Limit(depth, Path::OfLine(item.line), "nesting",
                 std::min(limits_.nesting, kMostNesting));
    if (!check_.ok()) return;
    const bool is_in_pack = item.IsInPack();
    out.set_text(item.text);
    Origin& origin = notes_.pasted[&out] = {&out, item.line, item.said};
    if (!is_in_pack) origin.said.letter = 0;
    out.set_letter(origin.Letter());
    // Some games give a shop's goods on the floor only a price.
    if (item.pile != ShownItem::kNone && item.said.price > 0 && !item.said.price_is_remembered &&
        !origin.IsUnpaid())
      out.set_unpaid(true);
    AddLookOfLabel(item.said, out);
    NoteDoubts(item);
    for (const int content : contents_[index]) Write(content, depth + 1, *out.add_contents());
    const auto earlier = is_in_pack ? earlier_.find(item.said.letter) : earlier_.end();
    if (earlier == earlier_.end()) return;
    KeepEarlierCandidates(item.said, *earlier->second, out);
    if (out.contents().empty()) KeepEarlierContents(item, *earlier->second, out);
  }

  // The discoveries still show the look that a label hides.
  void AddLookOfLabel(const ItemLine& line, v1::Item& out) const {
    if (line.called.empty() || line.type != ObjectId::kNone || !line.appearance.empty()) return;
    std::vector<std::string> looks;
    const auto [first, last] = looks_called_.equal_range(Fold(line.called));
    for (auto entry = first; entry != last && looks.size() < 2; ++entry) {
      const absl::StatusOr<ItemLine> look =
          ReadAppearance(ruleset_, entry->second, line.object_class);
      if (look.ok() && std::ranges::count(line.candidates, look->candidates.front()) > 0)
        looks.push_back(look->appearance);
    }
    if (looks.size() == 1) out.set_appearance(looks.front());
  }

  void KeepEarlierCandidates(const ItemLine& line, const v1::Item& old, v1::Item& out) const {
    if (old.candidates().empty() || line.candidates.empty()) return;
    const ItemLine was = LineOf(ruleset_, old);
    if (std::tie(was.appearance, was.called, was.named, was.candidates) ==
        std::tie(line.appearance, line.called, line.named, line.candidates))
      *out.mutable_candidates() = old.candidates();
  }

  // What was only inferred gives way to a discovery.
  void ForgetRefutedCandidates() {
    std::set<std::string> settled;
    for (const std::string& name : scenario_.identified()) settled.insert(Fold(name));
    const auto is_settled = [&](const std::string& name) { return settled.contains(Fold(name)); };
    ChangeEachInPack(*scenario_.mutable_hero(), [&](v1::Item& item) {
      if (!IsBlank(item.text()) && std::ranges::all_of(item.candidates(), is_settled))
        item.clear_candidates();
    });
  }

  void KeepEarlierContents(const ShownItem& item, const v1::Item& old, v1::Item& out) {
    if (item.said.empty) return;
    const ItemLine was = LineOf(ruleset_, old);
    if (old.contents().empty() || !MayBeSameType(was, item.said)) return;
    const int count = item.said.contents;
    if (count == 0 || count == was.contents || count == old.contents_size()) {
      *out.mutable_contents() = old.contents();
    } else {
      Doubt(absl::StrFormat(
          "Line %d counts %d items, so the %d that were listed inside it are forgotten.", item.line,
          count, old.contents_size()));
    }
  }

  void NoteDoubts(const ShownItem& item) {
    if (!item.fruit.empty())
      Doubt(absl::StrFormat("On line %d, %s is the player's name for a slime mold.", item.line,
                            Quote(item.fruit)));
    if (item.may_be_in_use)
      Doubt(absl::StrFormat("Line %d may be cut. Its item is taken as neither worn nor wielded.",
                            item.line));
  }

  void Doubt(std::string sentence) {
    if (++doubts_ <= kMostDoubtsNamed) notes_.assumptions.push_back(std::move(sentence));
  }

  const Screen& screen_;
  const Ruleset& ruleset_;
  const Limits& limits_;
  v1::Scenario& scenario_;
  Notes& notes_;
  Checker check_;
  // These three hold places in the screen's items.
  std::vector<int> pack_;
  std::vector<std::vector<int>> contents_;
  std::vector<std::vector<int>> piles_;
  std::map<char, const v1::Item*> earlier_;
  std::multimap<std::string, std::string> looks_called_;
  size_t doubts_ = 0;
};

}  // namespace

absl::Status AddPastedItems(const Screen& screen, const v1::Scenario* before, const Limits& limits,
                            v1::Scenario& scenario, Notes& notes) {
  return ItemWriter(screen, before, limits, scenario, notes).Write();
}

}  // namespace polyrules::api
