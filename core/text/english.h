#pragma once

#include <string>
#include <string_view>

namespace polyrules {

// Of one word.
std::string PluralWord(std::string_view word);

// Of a name, as the games form it: "worthless pieces of red glass".
std::string PluralName(std::string_view name);

// "pair of speed boots" or "set of red dragon scales". Most names stay as they are.
std::string WithMeasureWord(std::string_view name);

// With "a" or "an" before it.
std::string WithArticle(std::string_view phrase);

}  // namespace polyrules
