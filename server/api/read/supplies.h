// What a pack shows of the means to polypile.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/plan/charges.h"
#include "server/api/read/advice_input.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

// Each list has only stacks that are identified and paid for.
struct PackSupplies {
  struct Wand {
    ItemId id{};
    std::optional<int> charges;  // If it shows them.
    bool is_cursed = false;
    bool is_too_risky = false;     // Its explosion could kill or polymorph the hero.
    bool gets_holy_water = false;  // To lift its curse.

    bool MayExplode() const { return is_cursed && charges != 0; }
  };

  std::vector<Wand> wands;  // Of polymorph, outside containers; as are the next two.
  std::vector<Item> potions;
  std::vector<Item> holy_water;
  std::vector<Item> restore_ability;
  std::vector<Item> identify_scrolls;
  bool has_identify_book = false;
  bool can_test_gems = false;
};

// The pack, and then the piles.
std::vector<Item> OpenStacks(const World& world);

bool IsIdentified(const Item& item, const Scenario& scenario);
bool ShowsCharges(const Origin& origin);

PackSupplies FindSupplies(const AdviceInput& input);

// Those of the wands that aren't too risky. It adds what it assumes to the notes.
plan::Charges ChargesOf(const std::vector<PackSupplies::Wand>& wands, uint32_t zapped,
                        AdviceInput& input, Checker& check);

// The identifications that the scrolls can be counted on for.
int IdentificationsIn(const std::vector<Item>& scrolls);

// "all", "none" or a number.
int ReadIdentifications(const std::string& text, const Path& at, Checker& check);

}  // namespace polyrules::api
