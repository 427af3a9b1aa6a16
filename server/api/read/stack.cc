#include "server/api/read/stack.h"

namespace polyrules::api {
namespace {

constexpr int kLongestHaze = 999;
constexpr int kMostEnchantment = 99;
constexpr int kMostCharges = 255;
constexpr int kMostRecharges = 7;
constexpr int kMostErosion = 3;
// Each action can add one or two readings, and the count must still fit.
constexpr int kMostReadings = 50'000;
constexpr int kMostFuel = 50'000;

class StackReader {
 public:
  StackReader(const v1::Item& message, const Path& at, Reader& reader, const Supposition& supposed)
      : message_(message),
        at_(at),
        reader_(reader),
        ruleset_(reader.ruleset()),
        supposed_(supposed) {}

  Item Read(Location location) {
    reader_.NoUnknownFields(message_, at_);
    ReadIdentity();
    ReadNumbers();
    ReadWear();
    ReadMarks();
    ReadHaze();
    ReadUse(location);
    reader_.Within(message_.price(), 0, kLargestStat, at_("price"));
    const bool can_hold = ruleset_.CanHoldItems(item_.type);
    OnlyIf(can_hold, message_.contents_size(), "contents");
    item_.holds_unlisted = OnlyIf(can_hold, message_.holds_unlisted(), "holds_unlisted");
    return item_;
  }

 private:
  const ObjectType& type() const { return ruleset_[item_.type]; }
  bool Is(ObjectId id) const { return item_.type == id; }

  template <typename Value>
  Value OnlyIf(bool applies, Value value, const char* field) {
    reader_.Require(applies || value == Value{}, at_(field), "doesn't apply to \"%s\"",
                    type().name);
    return value;
  }

  int Number(bool applies, int value, int low, int high, const char* field) {
    return reader_.Within(OnlyIf(applies, value, field), low, high, at_(field));
  }

  // An end state gives this where the start gave a look.
  bool HasMaterialOfALook() const {
    return !type().shuffle_group.empty() &&
           ruleset_.shuffled_materials[Index(type().object_class)].Has(item_.material);
  }

  void ReadIdentity() {
    item_.artifact =
        reader_.NamedOr(ruleset_, ruleset_.artifact_names, message_.artifact(), at_("artifact"));
    const Artifact& artifact = ruleset_[item_.artifact];
    if (supposed_.type != ObjectId::kNone) {
      item_.type = supposed_.type;
    } else if (item_.IsArtifact()) {
      item_.type = reader_.ObjectOr(message_.name(), at_("name"), artifact.base);
    } else {
      item_.type = reader_.ObjectNamed(message_.name(), at_("name"));
    }
    reader_.Require(!item_.IsArtifact() || Is(artifact.base), at_("artifact"),
                    "\"%s\" is \"%s\", not \"%s\"", artifact.name, ruleset_[artifact.base].name,
                    type().name);
    item_.buc = reader_.Enum<Buc>(message_.buc(), at_("buc"));

    Material usual = item_.IsArtifact() ? artifact.material : reader_.world.MaterialOf(item_.type);
    if (supposed_.material != Material::kNone) usual = supposed_.material;
    item_.material = reader_.Enum(message_.material(), at_("material"), usual);
    reader_.Require(
        item_.material == usual || ruleset_.items.have_own_materials || HasMaterialOfALook(),
        at_("material"), "in %s \"%s\" is always of %s", ruleset_.name, type().name,
        kMaterialNames[Index(usual)]);
    item_.species = OnlyIf(type().Is(Tag::kHasSpecies),
                           reader_.SpeciesOr(message_.species(), at_("species")), "species");
  }

  void ReadNumbers() {
    if (message_.has_quantity())
      item_.quantity = reader_.Within(message_.quantity(), 1, kMostQuantity, at_("quantity"));
    reader_.Require(item_.quantity == 1 || (type().Is(Tag::kStackable) && !item_.IsArtifact()),
                    at_("quantity"), "\"%s\" doesn't stack; use copies for separate items",
                    item_.IsArtifact() ? ruleset_[item_.artifact].name : type().name);
    item_.enchantment = Number(type().Is(Tag::kEnchantable), message_.enchantment(),
                               -kMostEnchantment, kMostEnchantment, "enchantment");
    const bool charged = type().Is(Tag::kCharged);
    item_.charges = charged && !message_.has_charges()
                        ? kDefaultCharges
                        : Number(charged, message_.charges(), -1, kMostCharges, "charges");
    // A tool keeps its count when it turns into one without charges.
    item_.recharged = Number(charged || type().Is(ObjectClass::kTool), message_.recharged(), 0,
                             kMostRecharges, "recharged");
    item_.times_read = Number(type().Is(ObjectClass::kSpellbook), message_.times_read(), 0,
                              kMostReadings, "times_read");
    item_.fuel = Number(type().Is(Tag::kLightSource), message_.fuel(), 0, kMostFuel, "fuel");
    item_.percent_eaten =
        Number(type().Is(ObjectClass::kFood), message_.percent_eaten(), 0, 99, "percent_eaten");
  }

  void ReadWear() {
    const ItemRules& rules = ruleset_.items;
    const Material material = item_.material;
    const bool cracks = material == Material::kGlass && rules.glass_cracks.Has(type().object_class);
    item_.erosion = Number(material == Material::kIron || rules.burn.Has(material) || cracks,
                           message_.erosion(), 0, kMostErosion, "erosion");
    item_.corrosion = Number(rules.corrode_or_rot.Has(material), message_.corrosion(), 0,
                             kMostErosion, "corrosion");
    item_.erodeproof = message_.erodeproof();
    item_.greased = message_.greased();
  }

  void ReadMarks() {
    const KnownObjects& known = ruleset_.known_objects;
    item_.poisoned = OnlyIf(type().Is(Tag::kPoisonable), message_.poisoned(), "poisoned");
    item_.locked = OnlyIf(type().Is(Tag::kLockable), message_.locked(), "locked");
    item_.trapped = OnlyIf(type().Is(Tag::kLockable), message_.trapped(), "trapped");
    item_.lit = OnlyIf(type().Is(Tag::kLightSource), message_.lit(), "lit");
    item_.diluted = OnlyIf(type().Is(ObjectClass::kPotion), message_.diluted(), "diluted");
    item_.laid_by_hero = OnlyIf(Is(known.egg), message_.laid_by_hero(), "laid_by_hero");
    item_.spinach = OnlyIf(Is(known.tin), message_.spinach(), "spinach");
    reader_.Require(!item_.spinach || item_.species == SpeciesId::kNone, at_("spinach"),
                    "a tin holds spinach or a species, not both");

    item_.scales = OnlyIf(type().slot == Slot::kSuit,
                          reader_.ObjectOr(message_.scales(), at_("scales")), "scales");
    if (item_.scales == ObjectId::kNone) return;
    reader_.OnlyIfGameHas(true, ruleset_.bodies.scales_can_be_melded, at_("scales"),
                          "melded scales");
    reader_.Require(ruleset_[item_.scales].dragon != SpeciesId::kNone, at_("scales"),
                    "\"%s\" is not dragon scales", ruleset_[item_.scales].name);
  }

  // Whether a change to or from this type always lasts.
  bool RulesOutHaze(ObjectId id) const {
    const KnownObjects& known = ruleset_.known_objects;
    return ruleset_[id].Is(Tag::kIndestructible) || id == known.corpse ||
           id == known.scroll_of_mail;
  }

  // The likeliest type that could have turned into this one.
  ObjectId LikeliestOriginal() const {
    ObjectId likeliest{};
    for (size_t i = 1; i < ruleset_.objects.size(); ++i) {
      const auto id = static_cast<ObjectId>(i);
      if (!ruleset_[id].Is(type().object_class) || Is(id) || RulesOutHaze(id)) continue;
      if (likeliest == ObjectId::kNone || ruleset_[id].frequency > ruleset_[likeliest].frequency)
        likeliest = id;
    }
    return likeliest;
  }

  void ReadHaze() {
    const Path at = at_("original");
    item_.original = reader_.ObjectOr(message_.original(), at,
                                      supposed_.hazy ? LikeliestOriginal() : ObjectId::kNone);
    if (!item_.IsHazy()) {
      reader_.Require(message_.turns_left() == 0, at_("turns_left"),
                      "only a hazy item, which has an original, has turns left");
      return;
    }
    reader_.OnlyIfGameHas(true, ruleset_.items.changes_are_temporary, at, "hazy items");
    reader_.Require(!RulesOutHaze(item_.type) && !type().Is(Tag::kNeverHazy) &&
                        !type().Is(Tag::kForbidden) && !item_.IsArtifact() && !item_.laid_by_hero,
                    at, "no change leaves this \"%s\" hazy", type().name);
    const ObjectType& original = ruleset_[item_.original];
    reader_.Require(
        original.Is(type().object_class) && !Is(item_.original) && !RulesOutHaze(item_.original),
        at, "\"%s\" can't revert to \"%s\"", type().name, original.name);
    item_.turns_left =
        reader_.Within(message_.has_turns_left() ? message_.turns_left() : kDefaultHaze,
                       type().Is(Tag::kNeverChanges) ? 0 : 1, kLongestHaze, at_("turns_left"));
  }

  void ReadUse(Location location) {
    item_.chained = OnlyIf(type().Is(ObjectClass::kBall) || type().Is(ObjectClass::kChain),
                           message_.chained(), "chained");
    reader_.Require(
        !item_.chained || (location != Location::kContainer && location != Location::kWithMonster),
        at_("chained"), "what is chained to the hero is in the pack or in a pile");
    item_.merged = message_.merged();
    reader_.Require(!item_.merged || location == Location::kOnHero, at_("merged"),
                    "only what the hero wears can be merged");

    // It has the schema's own numbers.
    item_.hand = static_cast<Hand>(reader_.Enum(message_.hand(), at_("hand"), -1) + 1);
    reader_.Require(
        item_.hand == Hand::kNone || (location == Location::kOnHero && type().slot == Slot::kRing),
        at_("hand"), "only a ring that the hero wears has one");
    if (location == Location::kHand) item_.slot = Slot::kWeapon;
    if (location == Location::kOffhand) item_.slot = Slot::kOffhand;
    if (location != Location::kOnHero && location != Location::kOnMonster) return;
    if (location == Location::kOnMonster && Is(ruleset_.known_objects.saddle)) {
      item_.slot = Slot::kSaddle;
      return;
    }
    item_.slot = type().slot;
    reader_.Require(item_.slot != Slot::kNone, at_("name"), "\"%s\" can't be worn", type().name);
    reader_.Require(location == Location::kOnHero || type().Is(ObjectClass::kArmor) ||
                        item_.slot == Slot::kAmulet,
                    at_("name"), "a monster wears only armour, an amulet and a saddle");
  }

  const v1::Item& message_;
  const Path& at_;
  Reader& reader_;
  const Ruleset& ruleset_;
  const Supposition& supposed_;
  Item item_;
};

}  // namespace

[[gnu::flatten]] Item ReadStack(const v1::Item& message, const Path& at, Location location,
                                Reader& reader, const Supposition& supposed) {
  return StackReader(message, at, reader, supposed).Read(location);
}

}  // namespace polyrules::api
