#include "server/api/read/follow.h"

#include <algorithm>
#include <set>

#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/equipment.h"
#include "core/text/print_item.h"
#include "server/api/read/pack_changes.h"
#include "server/api/read/pack_lines.h"
#include "server/api/read/pasted_discoveries.h"
#include "server/api/read/scenario.h"

namespace polyrules::api {
namespace {

// A menu for one command, such as zapping, shows no more.
constexpr size_t kMostClassesOfMenu = 2;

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
  Follower(const v1::Scenario& before, const Screen& screen, const Limits& limits,
           v1::Scenario& out, Notes& notes)
      : before_(before),
        screen_(screen),
        ruleset_(*screen.ruleset),
        limits_(limits),
        out_(out),
        notes_(notes) {}

  void CarryOver() {
    out_ = before_;
    out_.clear_actions();
    out_.clear_caveats();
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
    const bool has_changed = ChangeBody();
    if (ShowsWholePack()) return EraseFromPack(hero, [](const v1::Item&) { return true; });
    if (!HasPack(before_.hero())) return;
    if (has_changed) Shed();
    FollowPackMessages(screen_, hero, notes_);
    ForgetWhatIsShown();
  }

 private:
  // Returns whether the screen shows another.
  bool ChangeBody() {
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
    if (is_same) return false;
    hero.clear_form();
    hero.clear_hiding();
    out_.mutable_conducts()->set_polyselfless(false);
    if (sheet.form != SpeciesId::kNone) {
      hero.mutable_form()->set_age(0);
      notes_.assumptions.emplace_back(
          "The form has only just been taken, and the natural body is as it was.");
    }
    return true;
  }

  // What the last body had on, and the new one can't.
  void Shed() {
    const absl::StatusOr<Scenario> earlier = ReadScenario(before_, limits_);
    if (!earlier.ok()) return;
    const SpeciesId form = screen_.hero.form;
    const World& world = earlier->start;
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
    if (hero.has_offhand() && is_shed(*hero.mutable_offhand())) ClearOffhand(hero);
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
      if (item.IsInPack()) visit(item.said);
    }
  }

  // The menus for a command, and the list of what is in use, have no title.
  bool ShowsWholePack() const {
    if (screen_.pack != Screen::Pack::kWhole) return false;
    std::set<std::optional<ObjectClass>> classes;
    bool are_all_in_use = true;
    bool has_letters = false;
    bool shows_worn_armor = false;
    ForEachShownInPack([&](const ItemLine& line) {
      classes.insert(line.object_class);
      are_all_in_use &= line.slot != Slot::kNone;
      has_letters |= line.letter != 0;
      shows_worn_armor |= line.slot != Slot::kNone && line.object_class == ObjectClass::kArmor;
    });
    if (!has_letters) return true;
    if (!shows_worn_armor && StillWearsArmor()) return false;
    std::set<std::optional<ObjectClass>> missing;
    ForEachInPack(before_.hero(), [&](const v1::Item& item) {
      const std::optional<ObjectClass> object_class = LineOf(ruleset_, item).object_class;
      if (!classes.contains(object_class)) missing.insert(object_class);
    });
    const bool is_same_turn = before_.has_turn() && screen_.hero.turn == before_.turn();
    return missing.size() < 2 ||
           (classes.size() > kMostClassesOfMenu && !are_all_in_use && !is_same_turn);
  }

  // By the status, whose armour class is as good as the earlier armour made it.
  bool StillWearsArmor() const {
    const CharacterSheet& sheet = screen_.hero;
    if (!sheet.armor_class || sheet.is_polymorphed.value_or(false)) return false;
    absl::StatusOr<Scenario> earlier = ReadScenario(before_, limits_);
    if (!earlier.ok()) return false;
    const int dressed = ArmorClass(earlier->start);
    World bare = std::move(earlier->start);
    std::erase_if(bare.hero.pack,
                  [&](const Item& item) { return ruleset_[item.type].Is(ObjectClass::kArmor); });
    return !bare.hero.form && sheet.armor_class <= dressed && dressed < ArmorClass(bare);
  }

  void ForgetWhatIsShown() {
    v1::Hero& hero = *out_.mutable_hero();
    notes_.assumptions.emplace_back(
        screen_.pack == Screen::Pack::kNotShown
            ? "The text doesn't list the pack, which is as it was but for what its messages say."
            : "The text shows only part of the pack, and the rest is as it was.");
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
    TakeOffIf(ruleset_, hero, [&](const ItemLine& line) { return taken.contains(position(line)); });
  }

  const v1::Scenario& before_;
  const Screen& screen_;
  const Ruleset& ruleset_;
  const Limits& limits_;
  v1::Scenario& out_;
  Notes& notes_;
};

}  // namespace

absl::Status CarryOver(const v1::Scenario& before, const Screen& screen, const Limits& limits,
                       v1::Scenario& out, Notes& notes) {
  absl::Status is_same = CheckSameGame(before, screen);
  if (is_same.ok()) Follower(before, screen, limits, out, notes).CarryOver();
  return is_same;
}

}  // namespace polyrules::api
