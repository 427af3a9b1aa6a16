#include "core/analysis/batch/kind_index.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace polyrules {

KindIndex::KindIndex(const Ruleset& ruleset, PropertiesRead read, Packing packing)
    : ruleset_(ruleset), read_(read), packing_(packing) {
  for (Kind kind = 0; kind < kFirstRealKind; ++kind) {
    kinds_.push_back({.quantity = 0, .material = static_cast<Material>(kind)});
  }
}

Item KindIndex::LastingProperties(const Item& item, bool is_final) const {
  const Details details = read_.details;
  Item kind{.type = item.type,
            .artifact = item.artifact,
            .material = item.material,
            .laid_by_hero = item.laid_by_hero,
            .chained = item.chained};
  if (!is_final || read_.blessing) kind.buc = item.buc;
  if (item.type == ruleset_.known_objects.corpse || details.Has(Detail::kItemSpecies)) {
    kind.species = item.species;
  }
  if ((ruleset_.items.books_go_blank && !is_final) || details.Has(Detail::kTimesRead)) {
    kind.times_read = item.times_read;
  }
  if (details.Has(Detail::kRingEnchantment)) kind.enchantment = item.enchantment;
  if (details.Has(Detail::kCharges)) kind.charges = item.charges;
  if (details.Has(Detail::kRecharged)) kind.recharged = item.recharged;
  if (ruleset_.items.contents_spill && item.content_count > 0) {
    kind.first_content = item.first_content;
    kind.content_count = item.content_count;
  }
  return kind;
}

PackedStack KindIndex::Pack(const Item& item, bool is_final) {
  if (item.quantity == 0) return kGone;
  const auto [entry, is_new] =
      numbers_.try_emplace(LastingProperties(item, is_final), kinds_.size());
  if (is_new) kinds_.push_back(entry->first);
  return packing_.Pack(packing_.kind().Of(entry->second), item.quantity);
}

Item KindIndex::Unpack(PackedStack stack) const {
  Item item = kinds_[packing_.kind().Of(stack)];
  item.quantity = static_cast<int32_t>(packing_.units().Of(stack));
  return item;
}

std::pair<ObjectClass, Buc> KindIndex::FamilyKey(const Item& kind) const {
  return {ruleset_.TraitsOf(kind.type).object_class, kind.buc};
}

std::vector<Kind> KindIndex::Sort() {
  std::vector<Kind> order(kinds_.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin() + kFirstRealKind, order.end(), [&](Kind one, Kind other) {
    return FamilyKey(kinds_[one]) < FamilyKey(kinds_[other]);
  });
  std::vector<Kind> numbers(order.size());
  std::vector<Item> sorted;
  for (const Kind kind : order) {
    numbers[kind] = sorted.size();
    sorted.push_back(kinds_[kind]);
  }
  kinds_ = std::move(sorted);
  numbers_.clear();
  return numbers;
}

KindRange KindIndex::FamilyOf(Kind kind) const {
  const Item& item = kinds_[kind];
  if (ruleset_.TraitsOf(item.type).Is(Tag::kMayHaveOwnRule)) {
    return RealKinds(kinds_.size());
  }
  const auto key = [&](const Item& other) { return FamilyKey(other); };
  const auto real = std::span(kinds_).subspan(kFirstRealKind);
  const auto number = [&](auto place) {
    return static_cast<Kind>(place - real.begin()) + kFirstRealKind;
  };
  // What is final may have lost its blessing.
  const std::pair least(key(item).first, read_.blessing ? item.buc : Buc{});
  return {number(std::ranges::lower_bound(real, least, {}, key)),
          number(std::ranges::upper_bound(real, key(item), {}, key))};
}

}  // namespace polyrules
