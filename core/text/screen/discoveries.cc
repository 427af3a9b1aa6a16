#include "core/text/screen/discoveries.h"

#include <algorithm>

#include "core/text/lexicon.h"
#include "core/text/pattern.h"

namespace polyrules {

std::optional<Discovery> ReadDiscovery(const Ruleset& ruleset, std::string_view text) {
  // After the name may come a Samurai's gloss, and after the look the prices that have been seen.
  static const Pattern kLine = {
      R"((?:(?:pair|set) of )?(.+?)(?: \[.*\])?(?: called (.+?))?(?: \(([^()]+)\))?(?: \{.*\})?)"};
  std::string name;
  std::string look;
  Discovery discovery;
  if (text.size() > kLongestItemLine || !Matches(text, kLine, name, discovery.called, look))
    return std::nullopt;
  const Lexicon& lexicon = Lexicon::Of(ruleset);
  std::string_view bare = name;
  if (!Take(bare, "The ")) Take(bare, "the ");
  std::optional<ItemLine> noun = lexicon.Noun(KeyOf(bare));
  if (!noun) noun = lexicon.Kind(KeyOf(bare));
  if (!noun) return std::nullopt;
  discovery.object_class = noun->object_class;
  // Knowing an artifact doesn't identify its type.
  if (noun->artifact == ArtifactId::kNone) discovery.type = noun->type;
  if (look.empty()) return discovery;

  const bool is_label = noun->object_class == ObjectClass::kScroll &&
                        std::ranges::none_of(look, [](char c) { return c >= 'a' && c <= 'z'; });
  std::vector<ItemLine> looks = lexicon.Looks(KeyOf(look));
  const auto found = std::ranges::find(looks, noun->object_class, &ItemLine::object_class);
  if (found == looks.end() && !(is_label && HasLettersInARow(look, 2))) return std::nullopt;
  discovery.appearance = found != looks.end() ? found->appearance : look;
  return discovery;
}

}  // namespace polyrules
