#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/catalog/vocabulary.h"
#include "core/text/inventory.h"

namespace polyrules {

// The form in which phrases are compared: respelt, without spaces, double quotes and hyphens. A
// minus sign stays.
std::string KeyOf(std::string_view text);

// A look with its class word, as a game prints it: "milky potion", "scroll labeled KIRJE".
std::string LookPhrase(const Ruleset& ruleset, const ItemLine& line);

// The word that a game prints for a material that isn't the type's own.
std::string_view MaterialWord(Material material);

// "gray" for gray dragon scales, and empty for anything else.
std::string_view ScalesColor(const ObjectType& type);

// Every noun of one game, singular and plural. Lookups take keys, and give what the noun says.
class Lexicon {
 public:
  // Built when first asked for, on any thread.
  static const Lexicon& Of(const Ruleset& ruleset);

  explicit Lexicon(const Ruleset& ruleset);

  const Ruleset& ruleset() const { return ruleset_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }

  // A type, artifact or look, with any species: "potionofhealing", "milkypotion", "newtcorpse".
  std::optional<ItemLine> Noun(std::string_view key) const;
  // What is printed for an item that is unseen or has been called something: "potion", "cloak".
  std::optional<ItemLine> Kind(std::string_view key) const;
  // The noun that begins so, if there is only one.
  std::optional<ItemLine> Completion(std::string_view key) const;
  // In each class that has it, the look that is so without its class word.
  std::vector<ItemLine> Looks(std::string_view key) const;
  // With or without an article.
  SpeciesId Species(std::string_view key) const;
  // Keys such as "grayscaled", each with its scales.
  const std::vector<std::pair<std::string, ObjectId>>& scales() const { return scales_; }

  // The end of an error message about a noun that isn't known.
  std::string Suggest(std::string_view phrase) const;

 private:
  struct Entry {
    std::string phrase;
    ItemLine meaning;
  };
  using Keys = absl::flat_hash_map<std::string, const Entry*>;

  ItemLine OfType(ObjectId type) const;
  void Add(Keys& keys, std::string phrase, ItemLine meaning);
  void AddTypes();
  void AddLook(ItemLine look, std::string_view shuffle_group, Material material);
  void AddLooks();
  void AddOtherNames();
  void AddKinds();
  static void AddPlurals(Keys& keys);
  std::optional<ItemLine> NounWithSpecies(std::string_view key) const;
  std::optional<ItemLine> LabeledScroll(std::string_view key) const;

  const Ruleset& ruleset_;
  Vocabulary vocabulary_;
  std::deque<Entry> entries_;
  Keys nouns_;
  Keys kinds_;
  absl::flat_hash_map<std::string, std::vector<ItemLine>> looks_;
  absl::flat_hash_map<std::string, SpeciesId> species_;
  std::vector<std::pair<std::string, ObjectId>> with_species_;  // Such as "corpses".
  std::vector<std::pair<std::string, ObjectId>> scales_;
  ItemLine any_label_;
};

}  // namespace polyrules
