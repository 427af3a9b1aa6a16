#include "server/api/read/enlightened_items.h"

#include <algorithm>
#include <functional>

#include "core/rules/hero/luck.h"
#include "server/api/read/checker.h"
#include "server/api/read/worn_effects.h"

namespace polyrules::api {
namespace {

// No corpse gives these, so a worn item is by far their likeliest source.
constexpr Power kPowersOfItems[] = {Power::kControl,
                                    Power::kPolymorphitis,
                                    Power::kRegeneration,
                                    Power::kUnchanging,
                                    Power::kMagicResistance,
                                    Power::kSustainAbility,
                                    Power::kProtectionFromShapeChangers,
                                    Power::kMagicalBreathing,
                                    Power::kSlowDigestion,
                                    Power::kConflict,
                                    Power::kHunger};
// Nothing keeps enlightenment from mentioning these.
constexpr Powers kAlwaysMentioned = {Power::kControl, Power::kRegeneration, Power::kUnchanging,
                                     Power::kMagicResistance};

using TypeTest = std::function<bool(ObjectId)>;

class Narrower {
 public:
  Narrower(const CharacterSheet& sheet, const v1::Hero& draft, const Scenario& read,
           const ByStack<Origin>& origins, Notes& notes)
      : sheet_(sheet),
        ruleset_(*read.start.ruleset),
        known_(WithIdentifiedPack(read)),
        notes_(notes) {
    for (const UnknownType& unknown : read.unknowns.types) {
      for (const UnknownType::Stack& stack : unknown.stacks) {
        const Origin* const origin = origins.Of(At(stack.place, read.start).id);
        if (origin != nullptr && MayBeGivenAway(stack.candidates.front()))
          Collect(draft, *origin->message, stack);
      }
    }
  }

  std::vector<NarrowedItem> Narrow() && {
    for (const Power power : kPowersOfItems) {
      const TypeTest gives = [&](ObjectId id) { return ruleset_[id].powers.Has(power); };
      if (sheet_.powers.Has(power) && !ExplainsPower(known_, power)) {
        FindSource(gives, kIntrinsicNames[Index(power)]);
      } else if (sheet_.absent_powers.Has(power) ||
                 (sheet_.has_all_powers && !sheet_.powers.Has(power) &&
                  kAlwaysMentioned.Has(power))) {
        RuleOut(gives);
      }
    }
    const KnownObjects& objects = ruleset_.known_objects;
    NarrowAmulet(objects.amulet_of_life_saving, sheet_.has_life_saving, "life saving");
    NarrowAmulet(objects.amulet_of_second_chance, sheet_.has_second_chance, "second chance");
    NarrowStone();
    std::vector<NarrowedItem> narrowed;
    for (Unidentified& item : items_) {
      if (item.types.size() < item.types_before) narrowed.push_back(std::move(item));
    }
    return narrowed;
  }

 private:
  struct Unidentified : NarrowedItem {
    size_t types_before = 0;
  };

  bool MayBeGivenAway(const Item& item) const {
    return (item.IsEquipped() && item.slot != Slot::kOffhand) ||
           (sheet_.luck_items != 0 && ruleset_[item.type].Is(ObjectClass::kGem));
  }

  void Collect(const v1::Hero& draft, const v1::Item& message, const UnknownType::Stack& stack) {
    for (const bool is_worn : {true, false}) {
      const auto& list = is_worn ? draft.worn() : draft.carried();
      const auto is_it = [&](const v1::Item& other) { return &other == &message; };
      const auto found = std::ranges::find_if(list, is_it);
      if (found == list.end()) continue;
      Unidentified item{{is_worn, static_cast<int>(found - list.begin())}, stack.candidates.size()};
      for (const Item& candidate : stack.candidates) item.types.push_back(candidate.type);
      items_.push_back(std::move(item));
    }
  }

  std::vector<Unidentified*> ThoseThatMay(const TypeTest& gives, bool worn) {
    std::vector<Unidentified*> found;
    for (Unidentified& item : items_) {
      if (item.is_worn == worn && std::ranges::any_of(item.types, gives)) found.push_back(&item);
    }
    return found;
  }

  // Returns whether anything worn may give it.
  bool FindSource(const TypeTest& gives, std::string_view name) {
    const std::vector<Unidentified*> sources = ThoseThatMay(gives, /*worn=*/true);
    if (sources.size() == 1) {
      std::erase_if(sources[0]->types, std::not_fn(gives));
      notes_.about_hero.push_back(
          {HeroFact::kPack,
           absl::StrFormat("The hero's %s is from the one unidentified item that could give it.",
                           name)});
    } else if (!sources.empty()) {
      notes_.about_hero.push_back(
          {HeroFact::kPack,
           absl::StrFormat(
               "Several worn items could give the hero's %s, so it is taken as an intrinsic.",
               name)});
    }
    return !sources.empty();
  }

  void RuleOut(const TypeTest& gives) {
    for (Unidentified* const item : ThoseThatMay(gives, /*worn=*/true)) {
      if (!std::ranges::all_of(item->types, gives)) std::erase_if(item->types, gives);
    }
  }

  void NarrowAmulet(ObjectId amulet, bool is_shown, std::string_view name) {
    const TypeTest saves = [&](ObjectId id) { return id == amulet; };
    if (!is_shown) {
      if (sheet_.has_all_powers) RuleOut(saves);
    } else if (!known_.hero.Wears(amulet) && !FindSource(saves, name)) {
      notes_.about_hero.push_back(
          {HeroFact::kPack, "No amulet that is shown saves the hero's life, so that is left out."});
    }
  }

  void NarrowStone() {
    const auto gives_luck = [&](const Item& item) { return IsLuckItem(ruleset_, item); };
    if (sheet_.luck_items == 0 || std::ranges::any_of(known_.hero.pack, gives_luck)) return;
    const ObjectId luckstone = ruleset_.known_objects.luckstone;
    const std::vector<Unidentified*> stones =
        ThoseThatMay([&](ObjectId id) { return id == luckstone; }, /*worn=*/false);
    if (stones.size() == 1) stones[0]->types = {luckstone};
  }

  const CharacterSheet& sheet_;
  const Ruleset& ruleset_;
  const World known_;
  Notes& notes_;
  std::vector<Unidentified> items_;
};

}  // namespace

std::vector<NarrowedItem> NarrowByEnlightenment(const CharacterSheet& sheet, const v1::Hero& draft,
                                                const Scenario& read,
                                                const ByStack<Origin>& origins, Notes& notes) {
  return Narrower(sheet, draft, read, origins, notes).Narrow();
}

void WriteCandidates(const Ruleset& ruleset, const std::vector<NarrowedItem>& items,
                     v1::Hero& hero) {
  for (const auto& [is_worn, index, types] : items) {
    v1::Item& item = is_worn ? *hero.mutable_worn(index) : *hero.mutable_carried(index);
    item.clear_candidates();
    for (const ObjectId type : types) item.add_candidates(std::string(ruleset[type].name));
  }
}

}  // namespace polyrules::api
