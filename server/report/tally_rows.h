#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "polyrules/v1/rules.pb.h"

namespace polyrules::report {

// One row of a tally's table: a value, a range of them, or the rest.
template <typename Entry>
struct TallyRow {
  std::string label;
  std::vector<const Entry*> entries;
  bool is_rest = false;
};

// Whether they start with a number, and the rest are numbers or don't apply.
template <typename Entries>
bool AreNumbers(const Entries& entries) {
  return !entries.empty() && entries.begin()->typed().has_number() &&
         std::all_of(entries.begin(), entries.end(), [](const auto& entry) {
           return entry.typed().has_number() ||
                  entry.typed().kind_case() == v1::TypedValue::KIND_NOT_SET;
         });
}

// The heaviest first, and any past `most_rows` in one row.
template <typename Entry, typename Weight>
std::vector<TallyRow<Entry>> HeaviestFirst(std::vector<const Entry*> entries, Weight weight,
                                           size_t most_rows) {
  std::stable_sort(entries.begin(), entries.end(), [&](const Entry* one, const Entry* other) {
    return (one->*weight)() > (other->*weight)();
  });
  std::vector<TallyRow<Entry>> rows;
  for (const Entry* entry : entries) {
    if (rows.size() == most_rows)
      rows.push_back({absl::StrCat("(", entries.size() - most_rows, " more)"), {}, true});
    if (rows.size() < most_rows) rows.push_back({entry->value()});
    rows.back().entries.push_back(entry);
  }
  return rows;
}

// Numbers as the reply has them, and names alphabetically.
std::vector<const v1::Bin*> InListedOrder(const v1::Tally& tally);

}  // namespace polyrules::report
