#ifndef POLYRULES_CORE_TEXT_ENGLISH_H_
#define POLYRULES_CORE_TEXT_ENGLISH_H_

#include <string>
#include <string_view>

namespace polyrules {

// Of one word.
std::string PluralWord(std::string_view word);

// Of a name, as the games form it: "worthless pieces of red glass".
std::string PluralName(std::string_view name);

// With "a" or "an" before it.
std::string WithArticle(std::string_view phrase);

}  // namespace polyrules

#endif  // POLYRULES_CORE_TEXT_ENGLISH_H_
