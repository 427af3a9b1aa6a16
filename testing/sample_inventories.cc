
#include <array>

#include "absl/strings/str_replace.h"
#include "server/api/json/json.h"
#include "testing/polypilers.h"

namespace polyrules {
namespace {

struct Sample {
  const char* name;
  const char* question;
  const char* inventory;
};

constexpr std::array kSamples = std::to_array<Sample>({
    {"Horns for markers", R"("charges": 6, "wants": ["magic marker"])",
     "12 blessed unicorn horns; 6 uncursed unicorn horns; 2 cursed unicorn horns"},
    {"A full pack",
     R"("charges": 8, "holy_water": 3, "wants": ["2 magic markers=10", "ring of slow digestion=4", "speed boots=5", "scroll of enchant armor=1", "potion of gain ability=0.7"])",
     "9 uncursed unicorn horns; 3 uncursed magic whistles; 4 uncursed oil lamps; 2 uncursed "
     "mirrors; 3 cursed rings of hunger; 4 uncursed rings of warning; 2 blessed rings of "
     "searching; 6 uncursed +0 elven cloaks; 4 uncursed +0 elven boots; 5 uncursed +0 orcish "
     "helms; "
     "7 uncursed scrolls of light; 3 uncursed scrolls of fire; 2 cursed scrolls of amnesia; 4 "
     "blessed scrolls of food detection; an uncursed scroll of punishment; 6 uncursed potions of "
     "booze; 3 uncursed potions of sleeping; 2 cursed potions of confusion; 4 uncursed potions of "
     "see invisible; a blessed potion of levitation"},
    {"Stacks of potions",
     R"("charges": 5, "wants": ["potion of gain level=3", "potion of full healing=2"])",
     "14 uncursed potions of see invisible; 9 blessed potions of object detection; 6 uncursed "
     "potions of booze; 2 cursed potions of sleeping"},
    {"Scrolls, with holy water",
     R"("charges": 4, "holy_water": 2, "wants": ["scroll of genocide=5", "scroll of enchant armor=2", "scroll of charging=2"])",
     "11 uncursed scrolls of light; 8 uncursed scrolls of teleportation; 5 cursed scrolls of fire; "
     "3 uncursed scrolls of blank paper"},
    {"Rings worth keeping",
     R"("charges": 7, "wants": ["1 ring of free action=10", "1 ring of conflict=6"], "worths": ["ring of levitation=4", "ring of regeneration=2"])",
     "8 uncursed rings of hunger; 5 cursed rings of teleportation; 4 uncursed rings of warning; an "
     "uncursed ring of levitation; 2 uncursed rings of regeneration"},
    {"Spellbooks, which fade",
     R"("charges": 8, "wants": ["1 spellbook of identify=3", "1 spellbook of magic mapping=2", "spellbook of blank paper=0.1"])",
     "6 uncursed spellbooks of light; 5 blessed spellbooks of knock; 3 uncursed spellbooks of "
     "sleep"},
    {"Rocks and glass, 3.4",
     R"("scenario": {"ruleset": "nethack-3.4"}, "charges": 6, "wants": ["1 luckstone=20", "diamond=1"])",
     "40 uncursed rocks; 9 uncursed worthless pieces of red glass; 6 uncursed worthless pieces of "
     "blue glass; 3 uncursed flint stones"},
    {"Wands for death, 5.0",
     R"("scenario": {"ruleset": "nethack-5.0"}, "charges": 4, "wants": ["wand of death with 3 charges=10", "wand of teleportation=1"])",
     "8 uncursed wands of light (0:9); 6 uncursed wands of striking (0:4); 5 uncursed wands of "
     "digging (0:1); 3 cursed wands of locking (0:6)"},
    {"Amulets, two fixes, SLASH'EM",
     R"("scenario": {"ruleset": "slashem"}, "charges": 6, "restore_ability": 2, "wants": ["amulet of life saving=5", "1 amulet of reflection=8"])",
     "5 uncursed amulets of change; 4 cursed amulets of strangulation; 3 blessed amulets of "
     "restful sleep"},
    {"Rings, SlashTHEM",
     R"("scenario": {"ruleset": "slashthem"}, "charges": 5, "restore_ability": 30, "wants": ["ring of increase damage=1", "1 ring of free action=4"])",
     "15 uncursed rings of hunger; 10 blessed rings of warning; 5 cursed rings of teleportation"},
    {"Armour, xNetHack",
     R"("scenario": {"ruleset": "xnethack"}, "charges": 6, "wants": ["1 cloak of magic resistance=10", "1 speed boots=6", "1 gauntlets of power=4"])",
     "14 uncursed +0 elven cloaks; 10 uncursed +0 elven boots; 12 uncursed +0 orcish helms; 6 "
     "cursed +0 ring mails"},
    {"Potions, an unknown wand", R"("wants": ["scroll of enchant armor=1", "1 magic marker=4"])",
     "a wand of polymorph; 2 uncursed potions of polymorph; 15 uncursed scrolls of light; 4 "
     "uncursed scrolls of fire; 8 uncursed unicorn horns"},
    {"Four amulets",
     R"("charges": 2, "wants": ["amulet of life saving=3", "1 amulet of reflection=5"], "worths": ["amulet of ESP=1"])",
     "an uncursed amulet of ESP; 2 cursed amulets of strangulation; a blessed amulet of change"},
});

}  // namespace

std::vector<SampleInventory> SampleInventories() {
  std::vector<SampleInventory> inventories;
  for (const Sample& sample : kSamples) {
    SampleInventory& inventory = inventories.emplace_back();
    inventory.name = sample.name;
    if (!api::ReadJson(std::string("{") + sample.question + "}", inventory.request).ok())
      std::abort();
    inventory.request.set_identify("all");
    inventory.request.set_inventory(absl::StrReplaceAll(sample.inventory, {{"; ", "\n"}}));
  }
  return inventories;
}

}  // namespace polyrules
