#pragma once

#include <string>
#include <string_view>

#include "core/text/inventory.h"

// What follows an item's name: whatever is in parentheses or braces, its price and its contents.
namespace polyrules {

// What can't be put into a line before its noun has been read.
struct Remarks {
  std::string rest;  // The text without them, in its own letter case.
  bool worn = false;
  bool price_is_for_stack = false;
};

// Notes in `line` what the remarks say.
Remarks TakeRemarks(std::string_view text, ItemLine& line);

// Reads "0:4", and returns whether that is all of `text`.
bool ReadCharges(std::string_view text, ItemLine& line);

// Whether it is what a shopkeeper adds after a comma, such as "price 20 zorkmids each".
bool IsShopTalk(std::string_view text);

// Whether "called" or "named" is in it, after which the words are the player's own.
bool HasGivenName(std::string_view text);

}  // namespace polyrules
