#include "core/catalog/vocabulary.h"

#include <algorithm>
#include <initializer_list>

namespace polyrules {
namespace {

using enum Material;
using enum ObjectClass;

// A look that is listed again takes the new material.
void AddLooks(Vocabulary& words, ObjectClass object_class, Material material,
              std::initializer_list<std::string_view> looks) {
  for (const std::string_view look : looks) {
    std::erase_if(words.spare_looks, [&](const SpareLook& spare) {
      return spare.object_class == object_class && spare.appearance == look;
    });
    words.spare_looks.push_back({object_class, look, material});
  }
}

Vocabulary SharedWords() {
  Vocabulary words;
  // The Samurai's.
  words.other_names = {{"gunyoki", {"food ration"}},
                       {"kabuto", {"helmet"}},
                       {"koto", {"wooden harp", "mundane harp"}},
                       {"magic koto", {"magic harp"}},
                       {"naginata", {"glaive"}},
                       {"ninja-to", {"broadsword"}},
                       {"nunchaku", {"flail"}},
                       {"osaku", {"lock pick"}},
                       {"potion of sake", {"potion of booze"}},
                       {"sake", {"potion of booze"}},
                       {"shito", {"knife"}},
                       {"tanko", {"plate mail"}},
                       {"wakizashi", {"short sword"}},
                       {"yugake", {"leather gloves", "gloves"}}};
  // Players'.
  words.other_names.insert({{"acid venom", {"splash of acid venom"}},
                            {"amulet of poison resistance", {"amulet versus poison"}},
                            {"blank scroll", {"scroll of blank paper"}},
                            {"blank spellbook", {"spellbook of blank paper"}},
                            {"blinding venom", {"splash of blinding venom"}},
                            {"BoH", {"bag of holding"}},
                            {"boots of speed", {"speed boots"}},
                            {"booze", {"potion of booze"}},
                            {"camera", {"expensive camera"}},
                            {"garlic", {"clove of garlic"}},
                            {"GDSM", {"gray dragon scale mail"}},
                            {"gold", {"gold piece"}},
                            {"gold coin", {"gold piece"}},
                            {"helm of ESP", {"helm of telepathy"}},
                            {"lantern", {"brass lantern"}},
                            {"marker", {"magic marker"}},
                            {"mattock", {"dwarvish mattock"}},
                            {"royal jelly", {"lump of royal jelly"}},
                            {"SDSM", {"silver dragon scale mail"}},
                            {"tee shirt", {"T-shirt"}},
                            {"water", {"potion of water"}},
                            {"wolfsbane", {"sprig of wolfsbane"}},
                            {"zorkmid", {"gold piece"}}});
  AddLooks(words, kWand, kWood, {"forked"});
  AddLooks(words, kWand, kIron, {"spiked", "jeweled"});
  words.roles_that_see_blessings = {"priest"};
  return words;
}

Vocabulary XNetHackWords() {
  Vocabulary words = SharedWords();
  AddLooks(words, kWand, kGold, {"gold", "gilded"});
  return words;
}

Vocabulary SlashEmWords() {
  Vocabulary words = SharedWords();
  AddLooks(words, kSpellbook, kPaper,
           {"left-handed", "psychedelic", "spiral-bound", "stapled", "stylish", "tartan"});
  words.roles_that_see_blessings.emplace_back("necromancer");
  return words;
}

Vocabulary SlashThemWords() {
  Vocabulary words = SlashEmWords();
  // The Samurai's and the Ninja's.
  words.other_names["tanko"] = {"bronze plate mail"};
  words.other_names.insert({{"bisento", {"halberd"}},
                            {"bo", {"quarterstaff"}},
                            {"bo-shuriken", {"dart"}},
                            {"bokken", {"club"}},
                            {"chokuto", {"long sword"}},
                            {"dai tsuchi", {"war hammer"}},
                            {"dai-kyu", {"bow"}},
                            {"dou-maru", {"splint mail"}},
                            {"dwarvish zaghnal", {"dwarvish mattock"}},
                            {"hira-shuriken", {"shuriken"}},
                            {"jade o-yoroi", {"crystal plate mail"}},
                            {"jade-hilted kunai", {"silver dagger"}},
                            {"jade-set yari", {"silver spear"}},
                            {"jo", {"baseball bat"}},
                            {"kaginawa", {"grappling hook"}},
                            {"kamayari", {"guisarme"}},
                            {"kote of fumbling", {"gauntlets of fumbling"}},
                            {"kote of power", {"gauntlets of power"}},
                            {"kunai", {"dagger"}},
                            {"magari yari", {"trident"}},
                            {"mizugumo", {"water walking boots"}},
                            {"no-dachi", {"two-handed sword"}},
                            {"o-yoroi", {"plate mail"}},
                            {"okonomiyaki", {"pancake"}},
                            {"onigiri", {"doughnut"}},
                            {"ono", {"battle-axe"}},
                            {"timbe", {"small shield"}},
                            {"uma-yari", {"lance"}},
                            {"yari", {"spear"}}});
  // The Pirate's and the Corsair's.
  words.other_names.insert({{"barking iron", {"pistol"}},
                            {"belaying pin", {"club"}},
                            {"blunderbuss", {"shotgun"}},
                            {"buckler", {"small shield"}},
                            {"case shot", {"shotgun shell"}},
                            {"chivey", {"knife"}},
                            {"cutlass", {"scimitar"}},
                            {"ditty bag", {"sack"}},
                            {"foot locker", {"large box"}},
                            {"potion of rum", {"potion of booze"}},
                            {"repeating blunderbuss", {"auto shotgun"}},
                            {"rum", {"potion of booze"}},
                            {"sea biscuit", {"cram ration"}}});
  AddLooks(words, kWand, kGemstone, {"jeweled"});
  AddLooks(words, kWand, kBone, {"bone"});
  AddLooks(words, kWand, kMineral, {"alabaster"});
  AddLooks(words, kWand, kMetal, {"electrum", "orichalcum", "titanium"});
  AddLooks(words, kWand, kWood, {"elm", "walnut"});
  AddLooks(words, kSpellbook, kPaper,
           {"ancient", "bookmarked", "crayon", "creased", "cryptic", "decrepit", "fan-fold",
            "legal pad", "paperback", "string-bound"});
  words.implies_uncursed = false;
  words.dump_log_has_brackets = true;
  return words;
}

}  // namespace

Vocabulary VocabularyOf(const Ruleset& ruleset) {
  const std::map<std::string_view, Vocabulary (*)()> games = {
      {"slashem", SlashEmWords}, {"slashthem", SlashThemWords}, {"xnethack", XNetHackWords}};
  const auto found = games.find(ruleset.name);
  return found == games.end() ? SharedWords() : found->second();
}

}  // namespace polyrules
