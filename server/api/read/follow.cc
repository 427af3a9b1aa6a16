#include "server/api/read/follow.h"

#include <algorithm>
#include <set>

#include "core/rules/hero/equipment.h"
#include "core/text/print_item.h"
#include "server/api/read/pasted_discoveries.h"
#include "server/api/read/repeated.h"
#include "server/api/read/scenario.h"

namespace polyrules::api {
namespace {

// A menu for one command, such as zapping, shows no more.
constexpr size_t kMostClassesOfMenu = 2;

template <typename Visit>
void ForEachInPack(const v1::Hero& hero, Visit visit) {
  std::ranges::for_each(hero.worn(), visit);
  if (hero.has_wielded()) visit(hero.wielded());
  std::ranges::for_each(hero.carried(), visit);
}

template <typename Test>
void EraseFromPack(v1::Hero& hero, Test test) {
  EraseIf(*hero.mutable_worn(), test);
  if (hero.has_wielded() && test(hero.wielded())) hero.clear_wielded();
  EraseIf(*hero.mutable_carried(), test);
}

absl::Status CheckSameGame(const v1::Scenario& before, const Screen& screen) {
  const Path root;
  const Path at = root("after");
  const CharacterSheet& sheet = screen.hero;
  Checker check;
  const Ruleset& ruleset = check.Game(before.ruleset(), at("ruleset"));
  check.Require(&ruleset == screen.ruleset, at("ruleset"), "is %s, not %s", ruleset.name,
                screen.ruleset->name);
  const Role* const role =
      check.NamedOr(ruleset, ruleset.role_names, before.hero().role(), at("hero")("role"));
  check.Require(role == nullptr || sheet.role == nullptr || role == sheet.role, at,
                "is of another game: the text shows a different role");
  check.Require(!before.has_turn() || sheet.turn.value_or(kLargestStat) >= before.turn(), at,
                "is of another game, or a later turn: it has turn %d, and the text %d",
                before.turn(), sheet.turn.value_or(0));
  return check.status();
}

void PassTurns(int turns, v1::Hero& hero) {
  const auto less = [turns](int value) {
    return std::max<int64_t>(int64_t{value} - turns, -kLargestStat);
  };
  if (hero.has_nutrition()) hero.set_nutrition(static_cast<int>(less(hero.nutrition())));
  for (v1::Countdown& countdown : *hero.mutable_countdowns()) {
    if (countdown.turns_left() > 0)
      countdown.set_turns_left(
          static_cast<int>(std::max<int64_t>(less(countdown.turns_left()), 1)));
  }
  if (!hero.has_form()) return;
  v1::Form& form = *hero.mutable_form();
  if (form.has_turns_left()) {
    form.set_turns_left(static_cast<int>(std::max<int64_t>(less(form.turns_left()), 1)));
  } else {
    form.set_age(static_cast<int>(std::min<int64_t>(int64_t{form.age()} + turns, kLargestStat)));
  }
}

// A line that names a type shows that the player knows it, and goes on knowing it.
void RememberIdentified(const Ruleset& ruleset, const v1::Item& item, v1::Scenario& out) {
  const ItemLine line = LineOf(ruleset, item);
  if (!IsBlank(item.text()) && line.artifact == ArtifactId::kNone && line.appearance.empty() &&
      !ruleset[line.type].appearance.empty() &&
      ruleset[line.type].appearance != ruleset[line.type].name)
    AddIdentified(ruleset, line.type, out);
  for (const v1::Item& content : item.contents()) RememberIdentified(ruleset, content, out);
}

class Follower {
 public:
  Follower(const v1::Scenario& before, const Screen& screen, v1::Scenario& out, Notes& notes)
      : before_(before), screen_(screen), ruleset_(*screen.ruleset), out_(out), notes_(notes) {}

  void CarryOver(const Limits& limits) {
    out_ = before_;
    out_.clear_actions();
    const int64_t now = screen_.hero.turn.value_or(0);
    const auto turns = static_cast<int>(now > 0 && before_.turn() > 0 ? now - before_.turn() : 0);
    const bool has_moved =
        turns > 0 || screen_.hero.depth.value_or(before_.depth()) != before_.depth();
    if (has_moved ||
        std::ranges::any_of(screen_.piles, [](const ShownPile& pile) { return !pile.container; }))
      out_.clear_piles();
    ForEachInPack(before_.hero(),
                  [&](const v1::Item& item) { RememberIdentified(ruleset_, item, out_); });
    v1::Hero& hero = *out_.mutable_hero();
    if (screen_.hero.hp > 0) hero.clear_dead();
    PassTurns(turns, hero);
    ChangeBody(limits);
    ForgetWhatIsShown();
  }

 private:
  void ChangeBody(const Limits& limits) {
    const CharacterSheet& sheet = screen_.hero;
    v1::Hero& hero = *out_.mutable_hero();
    const SpeciesId old =
        ruleset_.species_names.Find(hero.form().species()).value_or(SpeciesId::kNone);
    // Where the title is covered, the hit dice tell whether it is still the same form.
    const bool is_same =
        sheet.form != SpeciesId::kNone
            ? sheet.form == old
            : sheet.is_polymorphed.value_or(hero.has_form()) == hero.has_form() &&
                  sheet.hit_dice.value_or(ruleset_[old].level) == ruleset_[old].level;
    if (is_same) return;
    hero.clear_form();
    hero.clear_hiding();
    out_.mutable_conducts()->set_polyselfless(false);
    if (sheet.form != SpeciesId::kNone) {
      hero.mutable_form()->set_age(0);
      notes_.assumptions.emplace_back(
          "The form has only just been taken, and the natural body is as it was.");
    }
    if (!ShowsWholePack()) Shed(limits);
  }

  // What the last body had on, and the new one can't.
  void Shed(const Limits& limits) {
    const absl::StatusOr<Scenario> read = ReadScenario(before_, limits);
    if (!read.ok()) return;
    const SpeciesId form = screen_.hero.form;
    const World& world = read->start;
    v1::Hero& hero = *out_.mutable_hero();
    size_t next = 0;
    const auto is_shed = [&](v1::Item& message) {
      const Item& item = world.hero.pack[next];
      next += std::max(message.copies(), 1);
      if (item.merged) Unmerge(message);
      if (form == SpeciesId::kNone || CanHaveOn(world, form, item)) return false;
      notes_.assumptions.push_back(absl::StrFormat(
          "The new form can't have %s on, so it is left out until the inventory is shown.",
          Quote(IsBlank(message.text()) ? message.name() : Tidied(message.text()))));
      return true;
    };
    EraseIf(*hero.mutable_worn(), is_shed);
    if (hero.has_wielded() && is_shed(*hero.mutable_wielded())) hero.clear_wielded();
  }

  void Unmerge(v1::Item& message) const {
    message.clear_merged();
    if (IsBlank(message.text())) return;
    ItemLine line = LineOf(ruleset_, message);
    line.merged = false;
    message.set_text(PrintItemLine(ruleset_, line));
  }

  template <typename Visit>
  void ForEachShownInPack(Visit visit) const {
    for (const ShownItem& item : screen_.items) {
      if (item.pile == ShownItem::kNone && item.container == ShownItem::kNone) visit(item.said);
    }
  }

  // The menus for a command, and the list of what is in use, have no title.
  bool ShowsWholePack() const {
    if (screen_.pack != Screen::Pack::kWhole) return false;
    std::set<std::optional<ObjectClass>> classes;
    bool are_all_in_use = true;
    bool has_letters = false;
    ForEachShownInPack([&](const ItemLine& line) {
      classes.insert(line.object_class);
      are_all_in_use &= line.slot != Slot::kNone;
      has_letters |= line.letter != 0;
    });
    std::set<std::optional<ObjectClass>> missing;
    ForEachInPack(before_.hero(), [&](const v1::Item& item) {
      const std::optional<ObjectClass> object_class = LineOf(ruleset_, item).object_class;
      if (!classes.contains(object_class)) missing.insert(object_class);
    });
    return !has_letters || missing.size() < 2 ||
           (classes.size() > kMostClassesOfMenu && !are_all_in_use);
  }

  void ForgetWhatIsShown() {
    v1::Hero& hero = *out_.mutable_hero();
    if (screen_.pack == Screen::Pack::kNotShown) return;
    if (ShowsWholePack()) return EraseFromPack(hero, [](const v1::Item&) { return true; });
    std::set<char> letters;
    std::set<std::pair<Slot, Hand>> taken;
    const auto position = [](const ItemLine& line) {
      return std::pair(line.slot, line.slot == Slot::kRing ? line.hand : Hand::kNone);
    };
    ForEachShownInPack([&](const ItemLine& line) {
      if (line.letter != 0) letters.insert(line.letter);
      if (line.slot != Slot::kNone) taken.insert(position(line));
    });
    EraseFromPack(hero, [&](const v1::Item& item) {
      return letters.contains(LineOf(ruleset_, item).letter);
    });
    // Something else has taken its place, so it has been taken off.
    const auto carry = [&](v1::Item& item, Slot slot) {
      ItemLine line = LineOf(ruleset_, item);
      if (line.slot == Slot::kNone) line.slot = slot;
      if (!taken.contains(position(line))) return false;
      line.slot = Slot::kNone;
      if (!IsBlank(item.text())) item.set_text(PrintItemLine(ruleset_, line));
      item.clear_hand();
      *hero.add_carried() = item;
      return true;
    };
    EraseIf(*hero.mutable_worn(), [&](v1::Item& item) {
      return carry(item, ruleset_[LineOf(ruleset_, item).type].slot);
    });
    if (hero.has_wielded() && carry(*hero.mutable_wielded(), Slot::kWeapon)) hero.clear_wielded();
    notes_.assumptions.emplace_back(
        "The text shows only part of the pack, and the rest is as it was.");
  }

  const v1::Scenario& before_;
  const Screen& screen_;
  const Ruleset& ruleset_;
  v1::Scenario& out_;
  Notes& notes_;
};

}  // namespace

absl::Status CarryOver(const v1::Scenario& before, const Screen& screen, const Limits& limits,
                       v1::Scenario& out, Notes& notes) {
  absl::Status is_same = CheckSameGame(before, screen);
  if (is_same.ok()) Follower(before, screen, out, notes).CarryOver(limits);
  return is_same;
}

ItemLine LineOf(const Ruleset& ruleset, const v1::Item& item) {
  ItemLine line;
  if (item.text().size() <= kLongestItemLine && !IsBlank(item.text()) &&
      ReadFramedItem(ruleset, Unframe(item.text()), line))
    line = {};
  if (const std::optional<ObjectId> type = ruleset.object_names.Find(item.name())) {
    line.type = *type;
    line.object_class = ruleset[*type].object_class;
  }
  if (item.letter().size() == 1) line.letter = item.letter().front();
  if (item.hand() == v1::HAND_LEFT) line.hand = Hand::kLeft;
  if (item.hand() == v1::HAND_RIGHT) line.hand = Hand::kRight;
  return line;
}

bool MayBeSameType(const ItemLine& one, const ItemLine& other) {
  const auto types = [](const ItemLine& line) {
    return line.type != ObjectId::kNone ? std::vector{line.type} : line.candidates;
  };
  const std::vector<ObjectId> others = types(other);
  return std::ranges::any_of(types(one),
                             [&](ObjectId type) { return std::ranges::count(others, type) > 0; });
}

std::map<char, const v1::Item*> PackByLetter(const Ruleset& ruleset, const v1::Hero& hero) {
  std::map<char, const v1::Item*> pack;
  ForEachInPack(hero, [&](const v1::Item& item) {
    if (const char letter = LineOf(ruleset, item).letter; letter != 0) pack[letter] = &item;
  });
  return pack;
}

}  // namespace polyrules::api
