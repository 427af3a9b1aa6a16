#include "core/text/screen/screen.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_format.h"
#include "core/error_details.h"
#include "core/text/item_list.h"
#include "core/text/lexicon.h"
#include "core/text/pattern.h"
#include "core/text/print_item.h"
#include "core/text/screen/containers.h"
#include "core/text/screen/enlightenment.h"
#include "core/text/screen/game_name.h"
#include "core/text/screen/landmarks.h"
#include "core/text/screen/reflow.h"
#include "core/text/screen/regions.h"
#include "core/text/screen/status.h"
#include "core/text/screen/terminal.h"
#include "core/text/screen/unread_line.h"

namespace polyrules {
namespace {

// Looking for near names takes a millisecond, so only so many lines get it without being refused.
constexpr int kMostSearches = 20;
// A shorter noun is near some name by chance.
constexpr size_t kShortestTellingNoun = 7;

constexpr int kFewestRowsOfMap = 2;

// What is being read in one pane.
struct Window {
  Section section = Section::kPack;
  int number = 0;
  int pile = ShownItem::kNone;
  int title_column = 0;
  int item_column = -1;  // Of the last item since the title.
  bool has_heading = false;
  bool is_food = false;
  bool has_pack_lines = false;
  bool awaits_page = false;
};

// Such as "f - a wand of light.", which picking it up prints.
bool IsAnnouncement(const Framed& framed, std::string_view text) {
  TakeBack(text, "--More--");
  return framed.letter != 0 && Trimmed(text).ends_with('.');
}

class ScreenReader {
 public:
  ScreenReader(const std::vector<Fragment>& fragments, const ScreenOptions& options, Screen& screen)
      : fragments_(fragments), options_(options), screen_(screen), ruleset_(*screen.ruleset) {}

  absl::Status Read() {
    Survey();
    for (const Fragment& fragment : fragments_) {
      if (options_.cancelled && options_.cancelled())
        return absl::CancelledError("the call was cancelled");
      if (absl::Status read = Read(fragment); !read.ok()) return read;
      if (screen_.items.size() > options_.most_lines) {
        return LimitError("stacks", absl::StrFormat("past the limit on stacks, which is %d",
                                                    options_.most_lines));
      }
    }
    screen_.lacks_pages = std::ssize(pages_seen_) < pages_;
    if (screen_.lacks_pages) screen_.pack = Screen::Pack::kPart;
    return absl::OkStatus();
  }

 private:
  // What must be known of the whole before its first line is read.
  void Survey() {
    for (const Fragment& fragment : fragments_) {
      map_rows_ +=
          fragment.is_map && fragment.text.find_first_of(".#") != std::string::npos ? 1 : 0;
      if (fragment.is_map) continue;
      const Framed framed = Unframe(fragment.text);
      const bool is_listed = framed.letter != 0 && !IsAnnouncement(framed, fragment.text);
      if (is_listed) listed_letters_.insert(framed.letter);
      if (is_listed || IsHeading(fragment.text) || ReadTitle(fragment.text))
        listing_panes_.insert(fragment.pane);
      if (IsStatus(fragment.text)) status_lines_.insert(fragment.line);
    }
  }

  absl::Status Read(const Fragment& fragment) {
    const bool is_new_pane = !windows_.contains(fragment.pane);
    Window& window = windows_[fragment.pane];
    if (is_new_pane) window.number = ++windows_opened_;
    if (fragment.is_map || ReadLandmark(fragment, window) || ReadStatusLine(fragment, window) ||
        IsInOtherSection(fragment, window) || ReadDiscoveryLine(fragment, window)) {
      return Skip(fragment, /*may_matter=*/false);
    }
    if (std::optional<PackMessage> message = ReadPackMessage(ruleset_, fragment.text);
        message && !IsAboutHero(window)) {
      // What is listed above it is no longer so.
      if (screen_.pack != Screen::Pack::kNotShown)
        return Skip(fragment, !fragment.is_in_window && fragment.pane == Fragment::kMainPane);
      message->line = fragment.line;
      screen_.pack_messages.push_back(*std::move(message));
      return Skip(fragment, /*may_matter=*/false);
    }
    if (fragment.follows_blank_line && fragment.column < window.item_column &&
        !window.awaits_page &&
        (window.section == Section::kFloor || window.section == Section::kContents))
      Open(Section::kPack, fragment, window);
    window.awaits_page = false;
    return ReadItems(fragment, window);
  }

  absl::Status Skip(const Fragment& fragment, bool may_matter) {
    screen_.skipped.push_back({fragment.line, fragment.text, may_matter});
    return absl::OkStatus();
  }

  void Open(Section section, const Fragment& fragment, Window& window) {
    window = {.section = section, .number = ++windows_opened_, .title_column = fragment.column};
    if (section != Section::kFloor && section != Section::kFloorMenu &&
        section != Section::kContents)
      return;
    window.pile = static_cast<int>(screen_.piles.size());
    screen_.piles.emplace_back();
  }

  bool ReadLandmark(const Fragment& fragment, Window& window) {
    if (const std::optional<PageEnd> end = ReadPageEnd(fragment.text)) {
      EndPage(*end, fragment, window);
      return true;
    }
    // Among a dump log's messages, a title is one of them.
    if (window.section == Section::kOtherList && fragment.column > window.title_column)
      return false;
    if (const std::optional<Title> title = ReadTitle(fragment.text)) {
      ReadTitleLine(*title, fragment, window);
      return true;
    }
    if (!IsHeading(fragment.text)) return false;
    if (IsAboutHero(window) || window.section == Section::kOtherList)
      Open(Section::kPack, fragment, window);
    window.has_heading = true;
    window.is_food = IsFoodHeading(fragment.text);
    return true;
  }

  void ReadTitleLine(const Title& title, const Fragment& fragment, Window& window) {
    if (window.section == Section::kEnlightenment) EndEnlightenment(screen_.hero);
    Open(title.section, fragment, window);
    if (title.section == Section::kPack) screen_.pack = Screen::Pack::kWhole;
    if (title.section == Section::kAttributes) ReadSentence(fragment);
    if (title.section != Section::kContents) return;
    if (ItemLine line; !ReadFramedItem(ruleset_, Unframe(title.container), line))
      screen_.piles.back().container = std::move(line);
  }

  void EndPage(PageEnd end, const Fragment& fragment, Window& window) {
    if (window.has_pack_lines && end.pages > 1) {
      pages_ = end.pages;
      pages_seen_.insert(end.page);
    }
    window.awaits_page = end.more || end.page < end.pages;
    if (window.awaits_page) return;
    if (window.section == Section::kEnlightenment) EndEnlightenment(screen_.hero);
    Open(Section::kPack, fragment, window);
  }

  static bool IsAboutHero(const Window& window) {
    return window.section == Section::kAttributes || window.section == Section::kEnlightenment;
  }

  bool ReadStatusLine(const Fragment& fragment, const Window& window) {
    if (window.section == Section::kOtherList && !status_lines_.contains(fragment.line))
      return false;
    const Framed framed = Unframe(fragment.text);
    // A label can look like a field, and "T: 66" like an item.
    if (framed.letter != 0 ? StartsAsItem(framed.text) && !IsStatus(framed.text.substr(0, 12))
                           : StartsAsItem(fragment.text) && !fragment.is_in_window &&
                                 Contains(Fold(fragment.text), "ed "))
      return false;
    const bool is_expected = !fragment.is_in_window && (status_lines_.contains(fragment.line - 1) ||
                                                        status_lines_.contains(fragment.line + 1));
    const bool is_covered = fragment.pane == Fragment::kLeftOfWindow && fragment.may_be_cut;
    const bool is_status =
        ReadStatus(ruleset_, fragment.text, is_covered, is_expected, screen_.hero);
    screen_.shows_hero |= is_status;
    return is_status;
  }

  bool ReadSentence(const Fragment& fragment) {
    const bool tells = ReadEnlightenment(ruleset_, fragment.text, screen_.hero);
    screen_.shows_hero |= tells;
    return tells;
  }

  bool IsInOtherSection(const Fragment& fragment, Window& window) {
    if (window.section == Section::kOtherMenu) return true;
    // A tombstone is drawn with the bars of a box.
    const bool is_in_list = windows_[Fragment::kMainPane].section == Section::kOtherList;
    const bool is_message_pane = fragment.pane != Fragment::kMainPane && !listing_panes_.empty() &&
                                 !listing_panes_.contains(fragment.pane);
    if (is_message_pane && !is_in_list && Contains(fragment.text, "elcome "))
      ReadSentence(fragment);
    if (!is_in_list && window.section != Section::kOtherList) return is_message_pane;
    const Framed framed = Unframe(fragment.text);
    ItemLine line;
    if (framed.letter == 0 || fragment.column > window.title_column ||
        IsAnnouncement(framed, fragment.text) || ReadFramedItem(ruleset_, framed, line))
      return true;
    Open(Section::kPack, fragment, window);
    return false;
  }

  bool ReadDiscoveryLine(const Fragment& fragment, Window& window) {
    const bool is_in_list = window.section == Section::kDiscoveries;
    // A later page has no title, and is known by the looks in parentheses.
    const bool may_begin =
        fragment.text.ends_with(')') && (window.has_heading || fragment.column > 0);
    if ((!is_in_list && !may_begin) || StartsAsItem(fragment.text)) return false;
    std::string_view text = fragment.text;
    Take(text, "* ");
    std::optional<Discovery> discovery = ReadDiscovery(ruleset_, text);
    if (!discovery || (!is_in_list && discovery->appearance.empty())) return false;
    if (!is_in_list) Open(Section::kDiscoveries, fragment, window);
    screen_.discoveries.push_back(*std::move(discovery));
    return true;
  }

  absl::Status ReadItems(const Fragment& fragment, Window& window) {
    const Framed whole = Unframe(fragment.text);
    const bool is_promised = whole.promises_item() || StartsAsItem(whole.text);
    if (IsAnnouncement(whole, fragment.text) && listed_letters_.contains(whole.letter))
      return Skip(fragment, /*may_matter=*/false);
    if (!is_promised && (ReadSentence(fragment) || IsAboutHero(window) || fragment.is_among_map))
      return Skip(fragment, /*may_matter=*/false);
    if (!is_promised && window.section == Section::kDiscoveries)
      return Skip(fragment, KindOfProse(whole.text) != Prose::kFromGame);

    const std::vector<std::string_view> pieces = SplitItemList(ruleset_, fragment.text);
    std::vector<ShownItem> items;
    for (const std::string_view piece : pieces) {
      Framed framed = pieces.size() == 1 ? whole : Unframe(piece);
      framed.may_be_cut = fragment.may_be_cut && piece.data() == pieces.back().data();
      ShownItem item{.line = fragment.line, .text = Tidied(piece)};
      const std::optional<Fault> fault = ReadFramedItem(ruleset_, framed, item.said);
      if (fault && !ReadFruit(framed, *fault, window, item))
        return IsBesideMap(whole, fragment, window)
                   ? Skip(fragment, MayMatterBesideMap(whole, fragment))
                   : RefuseOrSkip(fragment, framed, *fault, is_promised || !items.empty());
      if (framed.may_be_cut) MendCut(framed, item);
      items.push_back(std::move(item));
    }
    for (ShownItem& item : items) Place(std::move(item), whole, fragment, window);
    return absl::OkStatus();
  }

  // On a screen with a map, what is in no list is a message, or monsters that spell something.
  bool IsBesideMap(const Framed& framed, const Fragment& fragment, const Window& window) const {
    return map_rows_ >= (status_lines_.empty() ? kFewestRowsOfMap : 1) && framed.letter == 0 &&
           !window.has_heading && !fragment.is_in_window && window.pile == ShownItem::kNone;
  }

  static bool MayMatterBesideMap(const Framed& framed, const Fragment& fragment) {
    static const Pattern kWords = {"[a-z]{3} [a-z]|[a-z] [a-z]{4}"};
    return framed.is_sighting ||
           (KindOfProse(fragment.text) != Prose::kFromGame && Finds(fragment.text, kWords));
  }

  bool ReadFruit(const Framed& framed, const Fault& fault, const Window& window, ShownItem& item) {
    // Only a game's own lists are free of slips.
    const bool may_hold_food =
        window.has_heading ? window.is_food : window.pile != ShownItem::kNone || framed.is_sighting;
    const std::string& noun = fault.unknown_words;
    const bool is_known = fruits_.contains(noun) || fruits_.contains(noun + "s") ||
                          fruits_.contains(noun.substr(0, noun.size() - 1));
    if (!is_known && (!may_hold_food || !(framed.promises_item() || StartsAsItem(framed.text))))
      return false;
    std::optional<ItemLine> fruit = AsFruit(ruleset_, framed, fault);
    if (!fruit) return false;
    if (!is_known && (++searches_ > kMostSearches ||
                      (noun.size() >= kShortestTellingNoun && HasNearName(fault)) ||
                      (!window.is_food && GameThatHas(framed, ruleset_) != nullptr)))
      return false;
    item.said = *std::move(fruit);
    item.text = PrintItemLine(ruleset_, item.said);
    item.fruit = *fruits_.insert(noun).first;
    return true;
  }

  bool HasNearName(const Fault& fault) const {
    return !fault.unknown_words.empty() &&
           !Lexicon::Of(ruleset_).Suggest(fault.unknown_words).empty();
  }

  void MendCut(Framed framed, ShownItem& item) const {
    const ItemLine& said = item.said;
    const ObjectType& type = ruleset_[said.AnyType()];
    item.may_be_in_use = said.slot == Slot::kNone &&
                         (type.slot != Slot::kNone || type.IsWeapon()) &&
                         !framed.text.ends_with(')') && framed.letter != 0;
    framed.may_be_cut = false;
    if (ItemLine uncut; ReadFramedItem(ruleset_, framed, uncut) || uncut != said)
      item.text = PrintItemLine(ruleset_, said);
  }

  absl::Status RefuseOrSkip(const Fragment& fragment, const Framed& framed, const Fault& fault,
                            bool is_promised) {
    const Prose prose = KindOfProse(fragment.text);
    const bool is_typed_list = listing_panes_.empty() && status_lines_.empty();
    const bool is_item = is_promised || fragment.text.size() > kLongestItemLine ||
                         (prose == Prose::kFragment &&
                          (is_typed_list || (++searches_ <= kMostSearches && HasNearName(fault))));
    if (!is_item) return Skip(fragment, prose != Prose::kFromGame);
    std::string cause = Explained(ruleset_, fault);
    if (const Ruleset* const game = GameThatHas(framed, ruleset_))
      cause +=
          absl::StrFormat(" (%s has one; if that is the game, give it as the ruleset)", game->name);
    return absl::InvalidArgumentError(
        absl::StrFormat("line %d, %s: %s", fragment.line, Quote(fragment.text), cause));
  }

  void Place(ShownItem item, const Framed& framed, const Fragment& fragment, Window& window) {
    const char letter = item.said.letter;
    const bool has_no_letters =
        window.section == Section::kFloor || window.section == Section::kContents;
    if (IsAboutHero(window) || window.section == Section::kDiscoveries ||
        (letter != 0 && has_no_letters)) {
      const Window before = window;
      Open(Section::kPack, fragment, window);
      window.has_heading = before.has_heading;
      window.is_food = before.is_food;
    }
    window.item_column = fragment.column;
    item.pile = window.pile;
    if (framed.is_sighting) {
      item.pile = static_cast<int>(screen_.piles.size());
      screen_.piles.emplace_back();
    }
    if (item.pile == ShownItem::kNone) {
      static const Pattern kEndOfMessage = {R"(\. *(?:--More--)?$)"};
      const bool is_announcement = IsAnnouncement(framed, fragment.text);
      if (is_announcement) CutOut(item.text, kEndOfMessage);
      AddToPack(item,
                is_announcement || (IsBesideMap(framed, fragment, window) && fragment.line == 1),
                window);
    } else if (item.text.size() >= framed.text.size() && (letter != 0 || framed.is_sighting)) {
      item.text = Unframe(item.text).text;
    }
    screen_.items.push_back(std::move(item));
  }

  void AddToPack(const ShownItem& item, bool is_announced, Window& window) {
    window.has_pack_lines = true;
    const bool is_part = is_announced || window.section == Section::kPartOfPack;
    screen_.pack = std::max(screen_.pack, is_part ? Screen::Pack::kPart : Screen::Pack::kWhole);
    if (item.said.letter == 0 || item.said.letter == '#') return;
    const Holder holder{screen_.items.size(), window.number};
    const auto [found, is_new] = holders_.try_emplace(item.said.letter, holder);
    if (is_new) return;
    ShownItem& earlier = screen_.items[found->second.item];
    earlier.is_replaced = found->second.window != window.number || earlier.said == item.said;
    found->second = holder;
  }

  // Where a letter of the inventory was last seen.
  struct Holder {
    size_t item = 0;
    int window = 0;
  };

  const std::vector<Fragment>& fragments_;
  const ScreenOptions& options_;
  Screen& screen_;
  const Ruleset& ruleset_;
  std::set<char> listed_letters_;
  std::set<int> listing_panes_;
  std::set<uint32_t> status_lines_;
  std::map<int, Window> windows_;  // By pane.
  int windows_opened_ = 0;
  std::map<char, Holder> holders_;
  int pages_ = 0;  // Of the inventory.
  std::set<int> pages_seen_;
  std::set<std::string> fruits_;
  int searches_ = 0;
  int map_rows_ = 0;
};

}  // namespace

absl::StatusOr<Screen> ReadScreen(std::string_view text, const ScreenOptions& options) {
  absl::StatusOr<std::string> drawn;
  if (HasTerminalCodes(text)) {
    drawn = DrawnText(text, options.most_lines);
    if (!drawn.ok()) return drawn.status();
    text = *drawn;
  }
  absl::StatusOr<std::vector<Fragment>> regions = FindRegions(text, options.most_lines);
  if (!regions.ok()) return regions.status();
  const std::vector<Fragment> fragments = Reflow(*std::move(regions));

  Screen screen{.ruleset = options.ruleset, .named_game = GameNamedIn(text)};
  if (screen.ruleset == nullptr)
    screen.ruleset = screen.named_game != nullptr ? screen.named_game : &LikeliestGame(text);
  const Ruleset& ruleset = *screen.ruleset;
  if (absl::Status read = ScreenReader(fragments, options, screen).Read(); !read.ok()) return read;
  SettleTitle(ruleset, screen.hero);
  const Role* const role = ruleset.role_names.Find(options.role).value_or(screen.hero.role);
  for (ShownItem& item : screen.items) ImplyUncursed(ruleset, role, item.said);
  FillContainers(screen);
  return screen;
}

}  // namespace polyrules
