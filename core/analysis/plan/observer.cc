#include "core/analysis/plan/observer.h"

#include <algorithm>

namespace polyrules::plan {
namespace {

BlessingShares SharesOf(const UnknownBlessing& blessing) {
  BlessingShares shares{};
  std::ranges::copy(blessing.weights.Chances(shares.size()), shares.begin());
  return shares;
}

}  // namespace

TypeSet HiddenTypes(const Scenario& scenario, const Question& question, const LookAlikes& looks) {
  const World& world = scenario.start;
  absl::flat_hash_set<ItemId> unknown;
  for (const UnknownType& type : scenario.unknowns.types) {
    for (const UnknownType::Stack& stack : type.stacks) unknown.insert(At(stack.place, world).id);
  }
  TypeSet hidden = looks.AllHidden();
  const auto discover = [&](const std::vector<Item>& items) {
    for (const Item& item : items) {
      // An artifact's name doesn't identify its type.
      if (!unknown.contains(item.id) && !item.IsArtifact()) looks.Discover(item.type, hidden);
    }
  };
  discover(world.hero.pack);
  discover(world.contents);
  for (const Pile& pile : world.piles) discover(pile.items);
  for (const ObjectId type : question.discovered) looks.Discover(type, hidden);
  return hidden;
}

Observer::Observer(Kinds& kinds, const Inventory& inventory, const std::optional<TypeSet>& hidden)
    : kinds_(kinds),
      ruleset_(*kinds.world().ruleset),
      inventory_(inventory),
      sees_all_(!hidden),
      hidden_(hidden.value_or(TypeSet())),
      first_beliefs_{hidden_} {
  for (const Entry& entry : inventory) {
    if (entry.blessing != nullptr && entry.item.slot == Slot::kNone)
      unknown_blessing_ = SharesOf(*entry.blessing);
  }
}

void Observer::Reset() {
  hidden_ = first_beliefs_.hidden;
  later_beliefs_.reset();
}

void Observer::Discover(ObjectId type) {
  const TypeSet before = hidden_;
  kinds_.looks().Discover(type, hidden_);
  for (const Want& want : kinds_.objective().wants) {
    const ObjectId wanted = want.items.type;
    if (!revises_beliefs_ || !before.Has(wanted) || hidden_.Has(wanted)) continue;
    if (!later_beliefs_) later_beliefs_ = first_beliefs_;
    later_beliefs_->hidden.Remove(wanted);
    later_beliefs_->sights[Index(ruleset_[wanted].object_class)] = {};
  }
}

bool Observer::HasDiscovered(ObjectId type) const {
  return first_beliefs_.hidden.Has(type) && !hidden_.Has(type);
}

SightId Observer::SightOf(ObjectClass object_class, bool knows_blessing) {
  if (sees_all()) return SightId::kClear;
  Beliefs& beliefs = later_beliefs_ ? *later_beliefs_ : first_beliefs_;
  std::optional<SightId>& id = beliefs.sights[Index(object_class)][knows_blessing ? 1 : 0];
  if (id) return *id;
  Sight sight{.blessings = knows_blessing ? std::nullopt : unknown_blessing_};
  for (const ObjectId type : kinds_.looks().WithLooks(object_class)) {
    if (beliefs.hidden.Has(type)) sight.hidden.Add(type);
  }
  return id.emplace(kinds_.Intern(sight));
}

uint32_t Observer::LookOf(ObjectId type) const {
  return ruleset_[type].shuffle_group.empty() ? Stack::kOwnLook : Index(type);
}

Stack Observer::View(const Item& item, bool knows_blessing, bool is_recognised) {
  is_recognised = is_recognised || !hidden_.Has(item.type);
  const SightId sight = SightOf(ruleset_[item.type].object_class, knows_blessing);
  return {{kinds_.SeenAs(item, sight, is_recognised), item.quantity},
          item.material,
          is_recognised ? 0 : LookOf(item.type)};
}

Stack Observer::View(size_t index, int potions) {
  const Entry& entry = inventory_[index];
  const bool knows_blessing = entry.blessing == nullptr || potions > 0;
  const SightId sight = SightOf(ruleset_[entry.item.type].object_class, knows_blessing);
  const auto [known, is_new] = entries_.try_emplace({index, potions, sight});
  if (!is_new) return known->second;

  std::vector<Possibility> types = entry.Possibilities();
  const auto is_ruled_out = [&](const Possibility& one) {
    return later_beliefs_ && first_beliefs_.hidden.Has(one.item.type) &&
           !later_beliefs_->hidden.Has(one.item.type);
  };
  if (!std::ranges::all_of(types, is_ruled_out)) std::erase_if(types, is_ruled_out);
  double total = 0;
  for (const Possibility& one : types) total += one.chance;
  for (Possibility& one : types) {
    one.chance /= total;
    one.item.buc = AfterHolyWater(one.item.buc, potions);
  }
  const FamilyId family = kinds_.Believed(
      types, knows_blessing ? std::nullopt : std::optional(SharesOf(*entry.blessing)), sight,
      entry.use());
  Stack stack{{family, entry.item.quantity}, entry.item.material};
  if (entry.type != nullptr) {
    const auto first = std::ranges::find(inventory_, entry.type, &Entry::type);
    stack.look = static_cast<uint32_t>(kMostTypes + (first - inventory_.begin()));
  }
  return known->second = stack;
}

}  // namespace polyrules::plan
