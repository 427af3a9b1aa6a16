#include "core/text/screen/containers.h"

#include <algorithm>
#include <deque>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"

namespace polyrules {
namespace {

// So that the time stays linear. No pack has more bags of one kind.
constexpr size_t kMostCompared = 52;

// Of several alike, a dump log lists the contents in order, and passes over those that are empty.
std::deque<int>::iterator Likeliest(std::deque<int>& alike, const ItemLine& title, size_t stacks,
                                    const std::vector<ShownItem>& items) {
  const auto fit = [&](int index) {
    const ItemLine& line = items[index].said;
    return std::tuple(line.named == title.named, line.contents == static_cast<int>(stacks),
                      line.contents > 0);
  };
  const auto compared = static_cast<ptrdiff_t>(std::min(alike.size(), kMostCompared));
  return std::max_element(alike.begin(), alike.begin() + compared,
                          [&](int one, int other) { return fit(one) < fit(other); });
}

}  // namespace

std::string ContainerKey(const ItemLine& line) {
  if (line.type != ObjectId::kNone) return absl::StrCat(Index(line.type));
  return absl::StrCat(line.appearance, " called ", Fold(line.called));
}

void FillContainers(Screen& screen) {
  std::vector<ShownItem>& items = screen.items;
  std::vector<std::vector<int>> stacks(screen.piles.size());
  absl::flat_hash_map<std::string, std::deque<int>> unfilled;
  const auto offer = [&](int index) {
    const ItemLine& line = items[index].said;
    const auto holds = [&](ObjectId type) { return screen.ruleset->CanHoldItems(type); };
    if (!line.empty && line.quantity == 1 && !items[index].is_replaced &&
        (holds(line.type) || std::ranges::any_of(line.candidates, holds)))
      unfilled[ContainerKey(line)].push_back(index);
  };
  for (int i = 0; i < std::ssize(items); ++i) {
    const int pile = items[i].pile;
    if (pile != ShownItem::kNone) stacks[pile].push_back(i);
    if (pile == ShownItem::kNone || !screen.piles[pile].container) offer(i);
  }
  for (size_t pile = 0; pile < stacks.size(); ++pile) {
    const std::optional<ItemLine>& title = screen.piles[pile].container;
    if (!title) continue;
    if (std::deque<int>& alike = unfilled[ContainerKey(*title)]; !alike.empty()) {
      const auto chosen = Likeliest(alike, *title, stacks[pile].size(), items);
      for (const int index : stacks[pile]) {
        items[index].container = *chosen;
        items[index].pile = ShownItem::kNone;
      }
      alike.erase(chosen);
    }
    // Only now, so that nothing ends up inside itself.
    std::ranges::for_each(stacks[pile], offer);
  }
}

}  // namespace polyrules
