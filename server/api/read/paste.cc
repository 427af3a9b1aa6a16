#include "server/api/read/paste.h"

#include <algorithm>
#include <utility>

#include "core/error_details.h"
#include "core/text/lexicon.h"
#include "server/api/read/enlightened_items.h"
#include "server/api/read/follow.h"
#include "server/api/read/overlay.h"
#include "server/api/read/pack_lines.h"
#include "server/api/read/pasted_discoveries.h"
#include "server/api/read/pasted_hero.h"
#include "server/api/read/pasted_items.h"
#include "server/api/read/pasted_steed.h"
#include "server/api/read/scenario.h"
#include "server/api/read/usual_start.h"
#include "server/api/read/worn_effects.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

constexpr int kMostSkippedLinesNamed = 5;

absl::StatusOr<Screen> ReadText(const Paste& paste, const Limits& limits, const Notes& notes) {
  const v1::Scenario& given = paste.given;
  const v1::Scenario& before = paste.before != nullptr ? *paste.before : given;
  Checker check;
  ScreenOptions options{
      .role = IsBlank(given.hero().role()) ? before.hero().role() : given.hero().role(),
      .most_lines = std::min(limits.stacks, kMostStacks)};
  if (!IsBlank(given.ruleset()) || paste.before != nullptr) {
    options.ruleset = &check.Game(IsBlank(given.ruleset()) ? before.ruleset() : given.ruleset(),
                                  Path()("ruleset"));
  }
  if (notes.cancelled != nullptr) options.cancelled = *notes.cancelled;
  if (!check.ok()) return check.status();
  absl::StatusOr<Screen> screen = ReadScreen(paste.text, options);
  const std::string field = paste.at.Spell();
  // A line's number is enough, where the request has but one text.
  if (screen.ok()) return screen;
  const absl::Status& fault = screen.status();
  if (!absl::IsResourceExhausted(fault) && field.find('.') == std::string::npos) return fault;
  return WithDetails(FieldError(fault.code(), field, std::string(fault.message())),
                     DetailsOf(fault));
}

void KeepOnlyBodies(v1::Scenario& draft) {
  draft.clear_text();
  draft.clear_actions();
  draft.clear_piles();
}

// The hero uses two weapons if a line, or the game so far, says so, and the rules allow it.
void SettleTwoWeapons(const Screen& screen, const Limits& limits, v1::Scenario& scenario) {
  const auto is_second_weapon = [](const ShownItem& item) {
    return item.IsInPack() && item.said.twoweapon;
  };
  if (!scenario.hero().twoweapon() && std::ranges::none_of(screen.items, is_second_weapon)) return;
  v1::Scenario draft = scenario;
  KeepOnlyBodies(draft);
  draft.mutable_hero()->set_twoweapon(true);
  scenario.mutable_hero()->set_twoweapon(ReadScenario(draft, limits).ok());
}

// The status shows the hero with all that is worn, so the rules must first have seen that.
std::vector<NarrowedItem> TakeOffWornEffects(const Paste& paste, const Screen& screen,
                                             const Limits& limits, v1::Scenario& scenario,
                                             Notes& notes) {
  v1::Scenario draft = scenario;
  Overlay(paste.given, draft);
  Notes draft_notes{.origins = ByStack<Origin>()};
  // Whatever is wrong with it is reported when the scenario itself is read.
  if (!AddPastedItems(screen, paste.before, limits, draft, draft_notes).ok()) return {};
  KeepOnlyBodies(draft);
  draft.mutable_hero()->clear_twoweapon();
  absl::StatusOr<Scenario> read = ReadScenario(draft, limits, {}, draft_notes);
  if (!read.ok()) return {};
  std::vector<NarrowedItem> narrowed =
      NarrowByEnlightenment(screen.hero, draft.hero(), *read, *draft_notes.origins, notes);
  if (!narrowed.empty()) {
    WriteCandidates(*screen.ruleset, narrowed, *draft.mutable_hero());
    read = ReadScenario(draft, limits);
    if (!read.ok()) return {};
  }
  WriteWithoutWornEffects(screen.hero, draft.hero(), *read, *scenario.mutable_hero(), notes);
  return narrowed;
}

// Powers and Luck that were seen before the pack was may be its items'. Returns whether there are
// any.
bool ShowAgain(v1::Hero& hero, CharacterSheet& sheet) {
  const bool has_luck = !sheet.luck && hero.luck_range().min() < hero.luck_range().max();
  if (has_luck) {
    const auto within = [](int luck) { return std::clamp(luck, -kMostLuck, kMostLuck); };
    sheet.luck = {within(hero.luck_range().min()), within(hero.luck_range().max())};
  }
  if (hero.intrinsics().empty() || sheet.has_all_powers) return has_luck;
  for (size_t i = 0; i < kIntrinsicCount; ++i) {
    const auto power = static_cast<Power>(i);
    if (std::ranges::count(hero.intrinsics(), ToSchema(power)) > 0) sheet.powers.Add(power);
  }
  hero.clear_intrinsics();
  return true;
}

void LayOutIfNoPile(v1::Scenario& scenario, Notes& notes) {
  if (!scenario.piles().empty() || scenario.hero().carried().empty() ||
      std::ranges::none_of(scenario.actions(), &v1::Action::has_zap_piles))
    return;
  scenario.add_piles()->mutable_items()->Swap(scenario.mutable_hero()->mutable_carried());
  notes.assumptions.emplace_back(
      "The text shows no pile, so all that is neither worn nor wielded is laid in one.");
}

}  // namespace

absl::StatusOr<Screen> ReadPaste(const Paste& paste, const Limits& limits, Notes& notes) {
  absl::StatusOr<Screen> screen = ReadText(paste, limits, notes);
  if (!screen.ok()) return WithDetails(screen.status(), {.field = paste.at.Spell()});
  const Ruleset& ruleset = *screen->ruleset;
  if (screen->named_game != nullptr && screen->named_game != &ruleset) {
    notes.assumptions.push_back(absl::StrFormat("The text is from %s, but the ruleset is %s.",
                                                screen->named_game->name, ruleset.name));
  }
  notes.expanded = std::make_unique<v1::Scenario>();
  v1::Scenario& scenario = *notes.expanded;
  if (paste.before != nullptr) {
    absl::Status carried = CarryOver(*paste.before, *screen, limits, scenario, notes);
    if (!carried.ok()) return carried;
  } else if (screen->pack == Screen::Pack::kPart) {
    notes.assumptions.emplace_back(
        screen->lacks_pages ? "The text lacks a page of the inventory, whose items are left out."
                            : "The text shows only part of the pack, and the rest is left out.");
  }
  scenario.set_ruleset(std::string(ruleset.name));
  WriteDiscoveries(*screen, scenario);
  const bool is_first_pack = paste.before != nullptr && !HasPack(paste.before->hero()) &&
                             screen->pack != Screen::Pack::kNotShown;
  const bool recalls = is_first_pack && ShowAgain(*scenario.mutable_hero(), screen->hero);
  if (screen->shows_hero) WriteShownHero(*screen, paste.given.hero().form(), scenario, notes);
  WriteShownSteed(*screen, paste.given, scenario, notes);
  std::vector<NarrowedItem> narrowed;
  if (screen->shows_hero || recalls)
    narrowed = TakeOffWornEffects(paste, *screen, limits, scenario, notes);
  Overlay(paste.given, scenario);
  scenario.clear_text();
  scenario.set_ruleset(std::string(ruleset.name));
  if (absl::Status added = AddPastedItems(*screen, paste.before, limits, scenario, notes);
      !added.ok())
    return WithDetails(added, {.field = paste.at.Spell()});
  WriteCandidates(ruleset, narrowed, *scenario.mutable_hero());
  if (!paste.given.hero().twoweapon()) SettleTwoWeapons(*screen, limits, scenario);
  if (scenario.hero().ByteSizeLong() == 0) scenario.clear_hero();
  return screen;
}

void NameSkippedLines(const Screen& screen, Notes& notes) {
  int count = 0;
  for (const SkippedText& skipped : screen.skipped) {
    if (!skipped.may_matter || ++count > kMostSkippedLinesNamed) continue;
    const std::string words = Fold(skipped.text.substr(0, skipped.text.find_last_not_of(".!") + 1));
    const std::string hint = Lexicon::Of(*screen.ruleset).Suggest(words);
    notes.assumptions.push_back(absl::StrFormat("Line %d, %s, is no item, and is left out%s",
                                                skipped.line, Quote(skipped.text),
                                                hint.empty() ? "." : hint));
  }
  if (count > kMostSkippedLinesNamed) {
    notes.assumptions.push_back(absl::StrFormat("So are %d more lines, which parse lists.",
                                                count - kMostSkippedLinesNamed));
  }
}

absl::Status ExpandText(const v1::Scenario& message, const Path& at, const Limits& limits,
                        Notes& notes) {
  const absl::StatusOr<Screen> screen = ReadPaste({message.text(), at, message}, limits, notes);
  if (!screen.ok()) return screen.status();
  v1::Scenario& scenario = *notes.expanded;
  const CharacterSheet& sheet = screen->hero;
  Checker check;
  const bool adds_discoveries =
      !screen->discoveries.empty() && (message.hero().carried_size() + message.piles_size() > 0);
  check.Require(!screen->items.empty() || screen->shows_hero || adds_discoveries ||
                    screen->pack == Screen::Pack::kWhole,
                at, "shows no item and no hero");
  check.Require(
      !sheet.is_polymorphed.value_or(false) || scenario.hero().has_form(), at,
      "shows a hero in a form, but not which; add the first status line, or give hero.form");
  if (!check.ok()) return check.status();

  if (screen->named_game == nullptr && screen->shows_hero && IsBlank(message.ruleset())) {
    notes.assumptions.push_back(absl::StrFormat(
        "The text doesn't name its game, so the ruleset is %s.", screen->ruleset->name));
  }
  if (sheet.armor_class) notes.shown_armor_class = static_cast<int>(*sheet.armor_class);
  NameSkippedLines(*screen, notes);
  AssumeUsualStart(*screen->ruleset, *scenario.mutable_hero(), notes);
  if (!sheet.has_all_powers && scenario.hero().intrinsics().empty()) {
    notes.about_hero.push_back(
        {HeroFact::kOrigin, "The hero has no intrinsics but those of role and race."});
  }
  LayOutIfNoPile(scenario, notes);
  return absl::OkStatus();
}

}  // namespace polyrules::api
