#include "core/text/phrase.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "core/text/scan.h"

namespace polyrules {
namespace {

constexpr auto kCounts = std::to_array<std::string_view>(
    {"one ", "two ", "three ", "four ", "five ", "six ", "seven ", "eight ", "nine ", "ten "});

constexpr std::pair<std::string_view, bool ItemLine::*> kMarks[] = {
    {"corrodeproof", &ItemLine::erodeproof},
    {"diluted", &ItemLine::diluted},
    {"erodeproof", &ItemLine::erodeproof},
    {"fireproof", &ItemLine::erodeproof},
    {"fixed", &ItemLine::erodeproof},
    {"greased", &ItemLine::greased},
    {"hazy", &ItemLine::hazy},
    {"indestructible", &ItemLine::erodeproof},
    {"lit", &ItemLine::lit},
    {"locked", &ItemLine::locked},
    {"partlyeaten", &ItemLine::partly_eaten},
    {"poisoned", &ItemLine::poisoned},
    {"rotproof", &ItemLine::erodeproof},
    {"rustproof", &ItemLine::erodeproof},
    {"tempered", &ItemLine::erodeproof},
    {"trapped", &ItemLine::trapped}};

constexpr std::pair<std::string_view, int ItemLine::*> kDamage[] = {
    {"rusty", &ItemLine::erosion},      {"burnt", &ItemLine::erosion},
    {"burned", &ItemLine::erosion},     {"cracked", &ItemLine::erosion},
    {"corroded", &ItemLine::corrosion}, {"rotted", &ItemLine::corrosion}};

// Words that say nothing that polymorph can feel.
constexpr auto kIdleWords = std::to_array<std::string_view>(
    {"broken", "drained",     "faint",    "historic", "homemade",      "invisible",
     "next",   "overdrained", "pairof",   "pairsof",  "partlydrained", "partlyused",
     "rotten", "selfmade",    "setof",    "setsof",   "splashesof",    "splashof",
     "stale",  "the",         "unlocked", "very"});

// The last words of `text`, whose key is `size` long.
std::string_view Tail(std::string_view text, size_t size) {
  size_t start = text.size();
  for (; start > 0 && size > 0; --start) {
    const char c = text[start - 1];
    const bool is_minus = c == '-' && start < text.size() && absl::ascii_isdigit(text[start]);
    if (is_minus || (c != ' ' && c != '-' && c != '"')) --size;
  }
  return text.substr(start);
}

// Works through a key from the left. At each step the rest is first tried as a noun, since many
// begin as an adjective does: "rusty wand", "large dog corpse", "gold dragon scales".
class PhraseReader {
 public:
  PhraseReader(const Lexicon& lexicon, PhraseContext context, ItemLine& line)
      : lexicon_(lexicon), ruleset_(lexicon.ruleset()), context_(context), line_(line) {}

  std::optional<Fault> Read(std::string_view text) {
    if (!TakeCount(text)) return Fault{"the count is out of range"};
    const std::string key = KeyOf(text);
    rest_ = key;
    std::optional<ItemLine> noun = FindNoun();
    while (!noun && TakeAdjective()) noun = FindNoun();
    if (rest_.empty()) return Fault{"no item is named"};
    if (!noun && context_.cut) noun = lexicon_.Completion(rest_);
    const std::string_view words = Tail(text, rest_.size());
    if (!noun || (owner_ != SpeciesId::kNone && noun->type != ruleset_.known_objects.corpse)) {
      return Fault{absl::StrFormat("no %s in %s", Quote(noun ? text : words), ruleset_.name),
                   std::string(words)};
    }
    if (noun->buc) Bless(*noun->buc);
    if (contradicts_) return Fault{"it has two blessings or enchantments"};
    Adopt(*noun, words);
    return std::nullopt;
  }

 private:
  bool TakeCount(std::string_view& text) {
    if (!text.empty() && absl::ascii_isdigit(text.front())) {
      line_.quantity = TakeGroupedNumber(text).value_or(0);
      if (!Take(text, "x ")) Take(text, " x ");
      return line_.quantity > 0;
    }
    if (Take(text, "a ") || Take(text, "an ")) return true;
    // The number can be part of a name: "two handed sword".
    if (lexicon_.Noun(KeyOf(text))) return true;
    for (size_t i = 0; i < kCounts.size(); ++i) {
      if (!Take(text, kCounts[i])) continue;
      line_.quantity = static_cast<int64_t>(i) + 1;
      break;
    }
    return true;
  }

  std::optional<ItemLine> FindNoun() const {
    std::optional<ItemLine> noun = lexicon_.Noun(rest_);
    if (!context_.called) return noun ? noun : lexicon_.Kind(rest_);
    if (std::optional<ItemLine> kind = lexicon_.Kind(rest_)) {
      // Only a type with a look can be called something.
      std::erase_if(kind->candidates, [&](ObjectId id) { return ruleset_[id].appearance.empty(); });
      if (!kind->candidates.empty()) return kind;
    }
    const bool is_damage = noun && noun->appearance == "rusty";
    return is_damage ? std::nullopt : noun;
  }

  void Adopt(const ItemLine& noun, std::string_view words) {
    Identify(noun, line_);
    line_.candidates = noun.candidates;
    line_.appearance = noun.appearance;
    line_.look_is_shuffled = noun.look_is_shuffled;
    line_.look_material = noun.look_material;
    if (owner_ != SpeciesId::kNone) line_.species = owner_;
    if (line_.empty && !line_.charges && ruleset_[line_.type].Is(Tag::kCharged)) line_.charges = 0;
    const bool is_label = noun.object_class == ObjectClass::kScroll && noun.look_is_shuffled;
    if (is_label && lexicon_.Looks(KeyOf(noun.appearance)).empty())
      line_.appearance =
          absl::AsciiStrToUpper(std::string(Trimmed(Tail(words, noun.appearance.size()), " \"")));
  }

  void Bless(Buc buc) {
    contradicts_ |= line_.buc.value_or(buc) != buc;
    line_.buc = buc;
  }

  bool TakeAdjective() {
    line_.rusts |= rest_.starts_with("rustproof");
    for (size_t i = 0; i < kBucNames.size(); ++i) {
      if (!Take(rest_, kBucNames[i])) continue;
      Bless(static_cast<Buc>(i));
      return true;
    }
    for (const auto& [word, mark] : kMarks) {
      if (Take(rest_, word)) return line_.*mark = true;
    }
    if (Take(rest_, "empty")) return line_.empty = true;
    return TakeEnchantment() || TakeDamage() || TakeOwner() || TakeScales() || TakeMaterial() ||
           std::ranges::any_of(kIdleWords,
                               [&](std::string_view word) { return Take(rest_, word); });
  }

  bool TakeEnchantment() {
    std::string_view rest = rest_;
    if (Take(rest, "+") == rest.starts_with('-')) return false;
    const std::optional<int> enchantment = TakeNumber<int>(rest);
    if (!enchantment) return false;
    contradicts_ |= line_.enchantment && line_.enchantment != enchantment;
    line_.enchantment = enchantment;
    rest_ = rest;
    return true;
  }

  bool TakeDamage() {
    std::string_view rest = rest_;
    const int degree = Take(rest, "thoroughly") ? 3 : Take(rest, "very") ? 2 : 1;
    for (const auto& [word, damage] : kDamage) {
      if (!Take(rest, word)) continue;
      line_.*damage = degree;
      line_.rusts |= word == "rusty";
      rest_ = rest;
      return true;
    }
    return false;
  }

  // "Medusa's" or "Croesus'", before a corpse.
  bool TakeOwner() {
    if (owner_ != SpeciesId::kNone) return false;
    const size_t at = rest_.rfind('\'');
    if (at == std::string_view::npos) return false;
    owner_ = lexicon_.Species(rest_.substr(0, at));
    if (owner_ == SpeciesId::kNone) return false;
    rest_.remove_prefix(at + 1);
    Take(rest_, "s");
    return true;
  }

  bool TakeScales() {
    for (const auto& [word, scales] : lexicon_.scales()) {
      if (!Take(rest_, word)) continue;
      line_.scales = scales;
      return true;
    }
    return false;
  }

  bool TakeMaterial() {
    if (!ruleset_.items.have_own_materials || line_.material != Material::kNone) return false;
    for (size_t i = 1; i < kMaterialNames.size(); ++i) {
      const auto material = static_cast<Material>(i);
      if (!Take(rest_, MaterialWord(material)) && !Take(rest_, kMaterialNames[i])) continue;
      line_.material = material;
      return true;
    }
    return false;
  }

  const Lexicon& lexicon_;
  const Ruleset& ruleset_;
  PhraseContext context_;
  ItemLine& line_;
  std::string_view rest_;
  SpeciesId owner_{};
  bool contradicts_ = false;
};

}  // namespace

std::optional<Fault> ReadPhrase(const Lexicon& lexicon, std::string_view text,
                                PhraseContext context, ItemLine& line) {
  return PhraseReader(lexicon, context, line).Read(text);
}

void Identify(const ItemLine& noun, ItemLine& line) {
  line.type = noun.type;
  line.object_class = noun.object_class;
  line.candidates.clear();
  line.artifact = noun.artifact;
  line.species = noun.species;
  line.spinach = noun.spinach;
  if (noun.buc) line.buc = noun.buc;
}

}  // namespace polyrules
