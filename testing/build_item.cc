#include "testing/build_item.h"

#include <limits>
#include <utility>
#include <vector>

#include "testing/favourites.h"

namespace polyrules::fuzz {
namespace {

constexpr int kDeepestNesting = 3;

class ItemBuilder {
 public:
  ItemBuilder(ObjectId type, World& world, Input& input)
      : world_(world),
        input_(input),
        ruleset_(*world.ruleset),
        known_(ruleset_.known_objects),
        favourites_(Favourites::Of(ruleset_)),
        type_(ruleset_[type]),
        item_(world.NewItem(type)) {}

  Item Build(int depth, ArtifactId artifact = {}) {
    item_.buc = input_.UpTo(Buc::kCursed);
    AddNumbers();
    if (type_.Is(Tag::kHasSpecies)) AddSpecies();
    if (input_.OneIn(3)) AddRarities();
    if (artifact != ArtifactId::kNone) MakeArtifact(artifact);
    if (ruleset_.items.changes_are_temporary && input_.OneIn(depth > 0 ? 2 : 4)) AddHaze();
    if (ruleset_.CanHoldItems(item_.type) && depth < kDeepestNesting) AddContents(depth);
    return item_;
  }

 private:
  void AddNumbers() {
    if (type_.Is(Tag::kStackable) && input_.OneIn(2)) {
      item_.quantity =
          input_.Edgy(1, input_.Pick({5, 5, 50, 1001, std::numeric_limits<int>::max()}));
    }
    if (type_.Is(Tag::kEnchantable)) {
      item_.enchantment = input_.OneIn(16) ? input_.Edgy(-99, 99) : input_.Between(-3, 5);
    }
    if (type_.Is(Tag::kCharged)) {
      item_.charges = input_.Between(-1, 8);
      item_.recharged = input_.Between(0, 7);
    }
    if (type_.Is(ObjectClass::kSpellbook)) {
      item_.times_read = input_.Between(0, ruleset_.items.books_go_blank ? 3 : 9);
    }
    if (type_.Is(Tag::kLightSource)) {
      item_.fuel = input_.Between(0, 1500);
      item_.lit = input_.OneIn(2);
    }
  }

  void AddSpecies() {
    switch (input_.Between(0, 7)) {
      case 0: item_.spinach = item_.type == known_.tin; break;
      case 1: item_.species = ruleset_.known_species.crocodile; break;
      case 2:
      case 4: item_.species = favourites_.With(Trait::kPetrifies, input_); break;
      case 3: item_.species = favourites_.With(Trait::kCorpsePolymorphsHero, input_); break;
      default: item_.species = favourites_.AnySpecies(input_);
    }
    item_.laid_by_hero = item_.type == known_.egg && input_.OneIn(2);
  }

  void MakeArtifact(ArtifactId artifact) {
    item_.artifact = artifact;
    item_.quantity = 1;
    if (std::exchange(item_.material, ruleset_[artifact].material) != item_.material)
      item_.erosion = item_.corrosion = 0;
  }

  void AddRarities() {
    const ItemRules& rules = ruleset_.items;
    if (rules.have_own_materials && !type_.material_mix.tickets().empty()) {
      using enum Material;
      item_.material =
          input_.Pick({kSilver, kIron, kCopper, kMithril, kGlass, kCloth, kGold, kWood, kPaper,
                       kLeather, kBone, kMineral, kGemstone, kPlastic, kDragonHide});
    }
    if (item_.material == Material::kIron || rules.burn.Has(item_.material)) {
      item_.erosion = input_.Between(0, 3);
    }
    if (rules.corrode_or_rot.Has(item_.material)) item_.corrosion = input_.Between(0, 3);
    item_.erodeproof = input_.OneIn(2);
    item_.greased = input_.OneIn(2);
    item_.poisoned = type_.Is(Tag::kPoisonable);
    item_.locked = item_.trapped = type_.Is(Tag::kLockable);
    item_.diluted = type_.Is(ObjectClass::kPotion);
    if (type_.Is(ObjectClass::kFood)) item_.percent_eaten = input_.Between(0, 99);
    if (ruleset_.bodies.scales_can_be_melded && type_.slot == Slot::kSuit) {
      item_.scales = favourites_.DragonArmor(input_);
    }
  }

  void AddHaze() {
    ObjectId original = favourites_.AnyObject(input_);
    if (type_.slot != Slot::kNone && input_.OneIn(2)) {
      original = favourites_.Wearable(type_.slot, input_);
    }
    if (type_.Is(ObjectClass::kWand) && input_.OneIn(2)) original = known_.wand_of_cancellation;
    if (type_.Is(ObjectClass::kTool) && input_.OneIn(2)) {
      original = input_.Pick({known_.bag_of_holding, known_.magic_lamp, known_.figurine});
    }
    if (!ruleset_[original].Is(type_.object_class)) {
      original = favourites_.OfClass(type_.object_class, input_);
    }
    for (const ObjectId id : {original, item_.type}) {
      if (ruleset_[id].Is(Tag::kIndestructible) || id == known_.corpse ||
          id == known_.scroll_of_mail) {
        return;
      }
    }
    if (original == item_.type || type_.Is(Tag::kNeverHazy) || type_.Is(Tag::kForbidden) ||
        item_.IsArtifact() || item_.laid_by_hero) {
      return;
    }
    item_.original = original;
    item_.turns_left = input_.Edgy(1, input_.Pick({9, 9, 999}));
  }

  void AddContents(int depth) {
    std::vector<Item> contents(input_.Between(0, 3));
    for (Item& content : contents) {
      const ObjectId type = input_.Pick({favourites_.AnyObject(input_),
                                         favourites_.OfClass(ObjectClass::kWand, input_),
                                         known_.bag_of_holding, known_.boulder, known_.statue});
      content = ItemBuilder(type, world_, input_).Build(depth + 1);
    }
    if (contents.empty()) return;
    item_.first_content = world_.contents.size();
    item_.content_count = contents.size();
    world_.contents.insert(world_.contents.end(), contents.begin(), contents.end());
  }

  World& world_;
  Input& input_;
  const Ruleset& ruleset_;
  const KnownObjects& known_;
  const Favourites& favourites_;
  const ObjectType& type_;
  Item item_;
};

}  // namespace

Item BuildItem(ObjectId type, World& world, Input& input) {
  return ItemBuilder(type, world, input).Build(0);
}

Item BuildArtifact(ObjectId otherwise, Slot slot, World& world, Input& input) {
  const Ruleset& ruleset = *world.ruleset;
  std::vector<ArtifactId> fitting;
  for (size_t i = 1; i < ruleset.artifacts.size(); ++i) {
    const ObjectId base = ruleset.artifacts[i].base;
    if (slot == Slot::kNone || slot == Slot::kWeapon || slot == Slot::kOffhand ||
        ruleset[base].slot == slot)
      fitting.push_back(static_cast<ArtifactId>(i));
  }
  if (fitting.empty()) return BuildItem(otherwise, world, input);
  const ArtifactId artifact = input.Pick(fitting);
  return ItemBuilder(ruleset[artifact].base, world, input).Build(0, artifact);
}

Item BuildAnyItem(World& world, Input& input) {
  if (input.OneIn(24))
    return BuildArtifact(world.ruleset->known_objects.rock, Slot::kNone, world, input);
  return BuildItem(Favourites::Of(*world.ruleset).AnyObject(input), world, input);
}

}  // namespace polyrules::fuzz
