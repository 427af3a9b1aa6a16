#include "core/text/inventory.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "core/text/dump_log.h"
#include "core/text/item_list.h"
#include "core/text/lexicon.h"
#include "core/text/phrase.h"
#include "core/text/remarks.h"
#include "core/text/scan.h"

namespace polyrules {
namespace {

template <typename Test>
bool HoldsForEachType(const Ruleset& ruleset, const ItemLine& line, Test test) {
  if (line.type != ObjectId::kNone) return test(ruleset[line.type]);
  return std::ranges::all_of(line.candidates, [&](ObjectId id) { return test(ruleset[id]); });
}

// The names that a player has given.
struct GivenNames {
  std::optional<std::string_view> called;
  std::optional<std::string_view> named;

  bool any() const { return called || named; }
};

GivenNames TakeGivenNames(std::string_view& text) {
  const std::string lower = absl::AsciiStrToLower(std::string(text));
  const auto take = [&](std::string_view word) -> std::optional<std::string_view> {
    const size_t at = std::string_view(lower).substr(0, text.size()).find(word);
    if (at == std::string_view::npos) return std::nullopt;
    return std::exchange(text, text.substr(0, at)).substr(at + word.size());
  };
  GivenNames names;
  names.named = take(" named ");
  names.called = take(" called ");
  return names;
}

// `text` has its own letter case.
void KeepGivenNames(std::string_view text, ItemLine& line) {
  const GivenNames names = TakeGivenNames(text);
  line.called = Trimmed(names.called.value_or(""));
  if (line.artifact == ArtifactId::kNone) line.named = Trimmed(names.named.value_or(""));
}

// Drops the stump of a word that would have followed the noun.
bool TakeStump(std::string_view& text) {
  const size_t space = text.rfind(' ');
  if (space == std::string_view::npos) return false;
  for (const std::string_view word : {" named", " called", " containing"}) {
    if (word.starts_with(text.substr(space))) return TakeBack(text, text.substr(space));
  }
  return false;
}

// Anything can be named after an artifact, so the name counts only on the artifact's own type.
void ReadArtifactName(const Lexicon& lexicon, std::string_view name, bool cut, ItemLine& line) {
  Take(name, "the ");
  const std::string key = KeyOf(name);
  std::optional<ItemLine> noun = lexicon.Noun(key);
  if (!noun && cut && !key.empty()) noun = lexicon.Completion(key);
  if (!noun || noun->artifact == ArtifactId::kNone || line.quantity > 1) return;
  if (noun->type == line.type || std::ranges::count(line.candidates, noun->type) > 0)
    Identify(*noun, line);
}

// Everything but the remarks.
std::optional<Fault> ReadNames(const Lexicon& lexicon, std::string_view text, bool cut,
                               ItemLine& line) {
  const GivenNames names = TakeGivenNames(text);
  ItemLine whole = line;
  std::optional<Fault> fault =
      ReadPhrase(lexicon, text, {.called = names.called.has_value()}, whole);
  if (!fault) {
    line = std::move(whole);
  } else {
    if (!cut || names.any()) return fault;
    const bool noun_is_cut = !TakeStump(text);
    if (ReadPhrase(lexicon, text, {.cut = noun_is_cut}, line)) return fault;
  }
  if (names.named) ReadArtifactName(lexicon, *names.named, cut, line);
  return std::nullopt;
}

std::optional<Fault> ReadDumpLogNames(const Lexicon& lexicon, std::string_view text,
                                      ItemLine& line) {
  const Bracketed parts = SplitBrackets(text, line);
  if (std::optional<Fault> fault = ReadNames(lexicon, Fold(parts.phrase), false, line))
    return fault;
  // "[magic] lamp" has a look as well as a type.
  ItemLine seen;
  if (line.appearance.empty() && line.type != ObjectId::kNone &&
      !lexicon.ruleset()[line.type].appearance.empty() &&
      !ReadNames(lexicon, Fold(parts.seen), false, seen))
    line.appearance = seen.appearance;

  std::string_view phrase = parts.phrase;
  if (Reveal(lexicon, parts.revealed, line) || TakeGivenNames(phrase).any()) return std::nullopt;
  const std::string revealed = Fold(parts.revealed);
  return Fault{absl::StrFormat("%s can't be %s", Quote(Fold(parts.seen)), Quote(revealed)),
               revealed};
}

Fault TooLong() { return {absl::StrFormat("is longer than %d bytes", kLongestItemLine)}; }

}  // namespace

std::optional<Fault> ReadFramedItem(const Ruleset& ruleset, const Framed& framed, ItemLine& line) {
  if (framed.text.size() > kLongestItemLine) return TooLong();
  const Lexicon& lexicon = Lexicon::Of(ruleset);
  line.letter = framed.letter;
  const Remarks remarks = TakeRemarks(framed.text, line);
  const std::string text = Respell(remarks.rest);
  const bool has_brackets = lexicon.vocabulary().dump_log_has_brackets && Contains(text, "[");
  std::optional<Fault> fault = has_brackets ? ReadDumpLogNames(lexicon, text, line)
                                            : ReadNames(lexicon, text, framed.may_be_cut, line);
  if (fault) return fault;
  KeepGivenNames(has_brackets ? SplitBrackets(remarks.rest, line).seen : remarks.rest, line);

  if (remarks.worn) {
    const Slot slot = ruleset[line.AnyType()].slot;
    if (HoldsForEachType(ruleset, line, [&](const ObjectType& type) { return type.slot == slot; }))
      line.slot = slot;
  }
  const bool left_handed =
      line.slot == Slot::kWeapon && line.hand == Hand::kLeft && line.quantity == 1;
  if (line.slot != Slot::kRing && !left_handed) line.hand = Hand::kNone;
  if (remarks.price_is_for_stack) line.price = static_cast<int>(line.price / line.quantity);
  return std::nullopt;
}

void ImplyUncursed(const Ruleset& ruleset, const Role* role, ItemLine& line) {
  if (line.buc) return;
  const Vocabulary& words = Lexicon::Of(ruleset).vocabulary();
  const auto is_weapon = [](const ObjectType& type) { return type.IsWeapon(); };
  const bool is_identified = line.recharged || line.object_class == ObjectClass::kCoin ||
                             (line.enchantment && HoldsForEachType(ruleset, line, is_weapon));
  line.buc_is_implied =
      (words.implies_uncursed && is_identified) ||
      (role != nullptr && std::ranges::count(words.roles_that_see_blessings, role->name) > 0);
  if (line.buc_is_implied) line.buc = Buc::kUncursed;
}

std::string Explained(const Ruleset& ruleset, const Fault& fault) {
  const std::string& words = fault.unknown_words;
  return fault.cause + (words.empty() ? "" : Lexicon::Of(ruleset).Suggest(words));
}

absl::StatusOr<ItemLine> ReadItemLine(const Ruleset& ruleset, std::string_view line,
                                      const Role* role) {
  if (line.size() > kLongestItemLine) return absl::InvalidArgumentError(TooLong().cause);
  if (const size_t count = SplitItemList(ruleset, line).size(); count > 1) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s lists %d items; give each on its own", Quote(line), count));
  }
  ItemLine item;
  if (const std::optional<Fault> fault = ReadFramedItem(ruleset, Unframe(line), item))
    return absl::InvalidArgumentError(Explained(ruleset, *fault));
  ImplyUncursed(ruleset, role, item);
  return item;
}

absl::StatusOr<ItemLine> ReadAppearance(const Ruleset& ruleset, std::string_view look,
                                        std::optional<ObjectClass> object_class) {
  if (look.size() > kLongestItemLine) return absl::InvalidArgumentError(TooLong().cause);
  const Lexicon& lexicon = Lexicon::Of(ruleset);
  const std::string text = Respell(look);
  std::vector<ItemLine> looks = lexicon.Looks(KeyOf(text));
  const auto add = [&](const std::string& phrase) {
    ItemLine line;
    if (looks.empty() && !ReadPhrase(lexicon, phrase, {}, line) && !line.appearance.empty())
      looks.push_back(std::move(line));
  };
  add(text);
  if (object_class == ObjectClass::kScroll) add("scroll labeled " + text);
  if (object_class)
    std::erase_if(looks, [&](const ItemLine& line) { return line.object_class != object_class; });
  if (looks.size() == 1) return looks.front();
  if (looks.empty()) {
    std::vector<std::string_view> known;
    for (const ObjectType& type : ruleset.objects) {
      if (!type.appearance.empty() && type.Is(object_class.value_or(type.object_class)) &&
          std::ranges::count(known, type.appearance) == 0)
        known.push_back(type.appearance);
    }
    return absl::InvalidArgumentError(absl::StrFormat(
        "no %s in %s looks %s%s", object_class ? kObjectClassNames[Index(*object_class)] : "item",
        ruleset.name, Quote(look), DidYouMean(look, known)));
  }
  return absl::InvalidArgumentError(absl::StrFormat("%s needs a class, as in %s or %s", Quote(look),
                                                    Quote(LookPhrase(ruleset, looks[0])),
                                                    Quote(LookPhrase(ruleset, looks[1]))));
}

}  // namespace polyrules
