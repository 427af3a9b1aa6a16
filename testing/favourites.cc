#include "testing/favourites.h"

#include <bit>
#include <map>

namespace polyrules::fuzz {
namespace {

constexpr size_t kTags = Index(Tag::kMayHaveOwnRule);  // The rest follow from these.
constexpr size_t kPowers = 64;
constexpr size_t kTraits = 128;

template <typename Id, typename Row, typename Test>
std::vector<Id> Where(const std::vector<Row>& rows, Test test) {
  std::vector<Id> ids;
  for (size_t i = 1; i < rows.size(); ++i) {
    if (test(rows[i])) ids.push_back(static_cast<Id>(i));
  }
  return ids;
}

// A group of its own for each member of KnownObjects or KnownSpecies.
template <typename Id, typename Known>
void AddKnown(const Known& known, std::vector<std::vector<Id>>& groups) {
  for (const Id id : std::bit_cast<std::array<Id, sizeof(Known) / sizeof(Id)>>(known)) {
    if (id != Id::kNone) groups.push_back({id});
  }
}

template <typename Groups>
void DropEmpty(Groups& groups) {
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
}

}  // namespace

const Favourites& Favourites::Of(const Ruleset& ruleset) {
  static auto* const all = new std::map<const Ruleset*, Favourites>;
  if (!all->contains(&ruleset)) all->emplace(&ruleset, Favourites(ruleset));
  return all->at(&ruleset);
}

SpeciesId Favourites::With(Trait trait, Input& input) const {
  const std::vector<SpeciesId>& group = by_trait_[Index(trait)];
  return group.empty() ? AnySpecies(input) : input.Pick(group);
}

Favourites::Favourites(const Ruleset& ruleset) {
  GroupObjects(ruleset);
  GroupSpecies(ruleset);
}

void Favourites::GroupObjects(const Ruleset& ruleset) {
  const auto add = [&](auto test) -> const std::vector<ObjectId>& {
    return objects_.emplace_back(Where<ObjectId>(ruleset.objects, test));
  };
  AddKnown(ruleset.known_objects, objects_);
  for (size_t i = 0; i < by_class_.size(); ++i) {
    by_class_[i] = add([&](const ObjectType& type) { return Index(type.object_class) == i; });
  }
  for (size_t i = 0; i < kTags; ++i) {
    add([&](const ObjectType& type) { return type.Is(static_cast<Tag>(i)); });
  }
  for (size_t i = 0; i < kPowers; ++i) {
    add([&](const ObjectType& type) { return type.powers.Has(static_cast<Power>(i)); });
  }
  add([](const ObjectType& type) { return type.enchantment_adds_to != EnumSet<Attribute>(); });
  add([](const ObjectType& type) { return type.material == Material::kSilver; });
  add([](const ObjectType& type) { return type.material == Material::kGlass; });
  dragon_armor_ = add([](const ObjectType& type) { return type.dragon != SpeciesId::kNone; });
  DropEmpty(objects_);

  for (size_t slot = 0; slot < by_slot_.size(); ++slot) {
    by_slot_[slot] = objects_;
    for (std::vector<ObjectId>& group : by_slot_[slot]) {
      std::erase_if(group, [&](ObjectId id) { return Index(ruleset[id].slot) != slot; });
    }
    DropEmpty(by_slot_[slot]);
  }
}

void Favourites::GroupSpecies(const Ruleset& ruleset) {
  const auto add = [&](auto test) { species_.push_back(Where<SpeciesId>(ruleset.species, test)); };
  for (size_t i = 0; i < kTraits; ++i) {
    add([&](const Species& species) { return species.Is(static_cast<Trait>(i)); });
  }
  by_trait_ = species_;
  AddKnown(ruleset.known_species, species_);
  for (const char symbol :
       {kDragonClass, kMimicClass, kMummyClass, kNymphClass, kSeaMonsterClass, kVampireClass}) {
    add([&](const Species& species) { return species.symbol == symbol; });
  }
  for (const std::string_view kind : {"death-blast", "passive"}) {
    add([&](const Species& species) {
      return std::ranges::count(species.attacks, kind, &NaturalAttack::kind) > 0;
    });
  }
  for (size_t i = 0; i <= Index(DamageType::kLeftOut); ++i) {
    add([&](const Species& species) {
      return std::ranges::count(species.attacks, static_cast<DamageType>(i), &NaturalAttack::type) >
             0;
    });
  }
  for (size_t i = 0; i <= Index(AttackMethod::kCast); ++i)
    add([&](const Species& species) { return species.Has(static_cast<AttackMethod>(i)); });
  add([](const Species& species) { return species.needs_plus > 0; });
  add([](const Species& species) { return species.horns > 0; });
  add([](const Species& species) { return species.weight == 0; });
  add([](const Species& species) { return species.level > kHighestLevel; });
  add([](const Species& species) { return species.commoner != SpeciesId::kNone; });
  add([](const Species& species) { return species.beast != SpeciesId::kNone; });
  DropEmpty(species_);
}

}  // namespace polyrules::fuzz
