#include "server/api/read/partial_item.h"

#include <algorithm>

#include "core/text/lexicon.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

constexpr int kDefaultPercentEaten = 50;

bool NarrowsType(const v1::Item& message) {
  return !IsBlank(message.object_class()) || !IsBlank(message.appearance()) ||
         !message.candidates().empty();
}

bool NamesType(const v1::Item& message) {
  return !IsBlank(message.name()) || !IsBlank(message.artifact());
}

// What the line and the fields say of an item's type.
class TypeEvidence {
 public:
  TypeEvidence(const v1::Item& message, const ItemLine& line, const Path& at,
               const Ruleset& ruleset, Checker& check)
      : at_(at), ruleset_(ruleset), check_(check) {
    ReadName(message);
    if (!NamesType(message)) ReadLine(line, NarrowsType(message));
    const std::optional<ObjectClass> object_class = ReadClass(message.object_class());
    ReadCandidates(message);
    if (!IsBlank(message.appearance()) && check.ok()) ReadLook(message.appearance(), object_class);
    check.Require(!types.empty(), at("name"), "is missing");
  }

  std::vector<ObjectId> types;
  ItemLine look;  // It has no appearance if none was given.
  bool identified = false;
  bool listed = false;

 private:
  // Keeps the types that are also in `allowed`.
  void Narrow(const std::vector<ObjectId>& allowed, const char* field) {
    if (types.empty()) types = allowed;
    std::erase_if(types, [&](ObjectId id) { return std::ranges::count(allowed, id) == 0; });
    check_.Require(!types.empty(), at_(field), "contradicts what else is said of the item's type");
  }

  void ReadName(const v1::Item& message) {
    if (!NamesType(message)) return;
    const ArtifactId artifact =
        check_.NamedOr(ruleset_, ruleset_.artifact_names, message.artifact(), at_("artifact"));
    types = {check_.NamedOr(ruleset_, ruleset_.object_names, message.name(), at_("name"),
                            ruleset_[artifact].base)};
    identified = true;
  }

  void ReadLine(const ItemLine& line, bool overridden) {
    if (line.type != ObjectId::kNone && overridden) return;
    types = line.type != ObjectId::kNone ? std::vector{line.type} : line.candidates;
    identified = line.type != ObjectId::kNone && line.appearance.empty();
    look = line;
  }

  std::optional<ObjectClass> ReadClass(const std::string& name) {
    const std::optional<ObjectClass> object_class = check_.Class(name, at_("object_class"));
    if (!object_class) return std::nullopt;
    std::vector<ObjectId> members;
    for (size_t i = 1; i < ruleset_.objects.size(); ++i) {
      if (ruleset_.objects[i].Is(*object_class)) members.push_back(static_cast<ObjectId>(i));
    }
    Narrow(members, "object_class");
    return object_class;
  }

  void ReadCandidates(const v1::Item& message) {
    if (message.candidates().empty()) return;
    std::vector<ObjectId> ids;
    for (int i = 0; i < message.candidates_size() && check_.ok(); ++i) {
      const ObjectId id = check_.Named(ruleset_, ruleset_.object_names, message.candidates(i),
                                       at_("candidates", i));
      if (std::ranges::count(ids, id) == 0) ids.push_back(id);
    }
    std::ranges::sort(ids);
    Narrow(ids, "candidates");
    listed = true;
  }

  void ReadLook(const std::string& appearance, std::optional<ObjectClass> object_class) {
    if (!object_class && !types.empty()) object_class = ruleset_[types.front()].object_class;
    absl::StatusOr<ItemLine> read = ReadAppearance(ruleset_, appearance, object_class);
    if (!read.ok()) return check_.Fail(at_("appearance"), "%s", read.status().message());
    look = *std::move(read);
    Narrow(look.candidates, "appearance");
  }

  const Path& at_;
  const Ruleset& ruleset_;
  Checker& check_;
};

// The units that the item has, if they must be separate stacks.
std::optional<int64_t> SeparateUnits(const v1::Item& message, const ItemLine& line,
                                     const std::vector<ObjectId>& types, const Ruleset& ruleset) {
  const int64_t units = message.has_quantity() ? message.quantity() : line.quantity;
  const auto stacks = [&](ObjectId id) { return ruleset[id].Is(Tag::kStackable); };
  if (IsBlank(message.text()) || units <= 1 || std::ranges::any_of(types, stacks))
    return std::nullopt;
  return units;
}

// The line as fields. Those that depend on the material or type are left to AddMarks.
v1::Item AsFields(const ItemLine& line, const Ruleset& ruleset) {
  v1::Item item;
  item.set_quantity(line.quantity);
  item.set_buc(line.buc ? ToSchema(*line.buc) : v1::BUC_UNKNOWN);
  item.set_artifact(std::string(ruleset[line.artifact].name));
  item.set_scales(std::string(ruleset[line.scales].name));
  if (ruleset[line.type].Is(Tag::kHasSpecies)) item.set_species(ruleset[line.species].unique_name);
  if (line.material != Material::kNone) item.set_material(ToSchema(line.material));
  item.set_enchantment(line.enchantment.value_or(0));
  if (line.charges) item.set_charges(*line.charges);
  item.set_recharged(line.recharged.value_or(0));
  item.set_percent_eaten(line.partly_eaten ? kDefaultPercentEaten : 0);
  item.set_erodeproof(line.erodeproof);
  item.set_greased(line.greased);
  item.set_poisoned(line.poisoned);
  item.set_diluted(line.diluted);
  item.set_locked(line.locked);
  item.set_laid_by_hero(line.laid_by_hero);
  item.set_spinach(line.spinach);
  item.set_chained(line.chained);
  return item;
}

// Games print these of more items than the rules give them to. Returns whether there were any.
bool AddMarks(const ItemLine& line, v1::Item& item) {
  if (item.erosion() == 0) item.set_erosion(line.erosion);
  if (item.corrosion() == 0) item.set_corrosion(line.corrosion);
  item.set_lit(item.lit() || line.lit);
  item.set_trapped(item.trapped() || line.trapped);
  return line.erosion > 0 || line.corrosion > 0 || line.lit || line.trapped;
}

class PartialReader {
 public:
  PartialReader(const v1::Item& message, const ItemLine& line, const Path& at, Location location,
                Reader& reader)
      : message_(message),
        at_(at),
        location_(location),
        reader_(reader),
        ruleset_(reader.ruleset()),
        has_text_(!IsBlank(message.text())),
        line_(line),
        evidence_(message, line_, at, ruleset_, reader) {}

  PartialItem Read() {
    reader_.Limit(reader_.candidates += evidence_.types.size(), at_, "candidates", kMostCandidates);
    if (!reader_.ok()) return {};
    const std::optional<int64_t> units = SeparateUnits(message_, line_, evidence_.types, ruleset_);
    v1::Item facts = Facts();
    if (units) facts.clear_quantity();
    const bool blessing_unknown = facts.buc() == v1::BUC_UNKNOWN;
    if (blessing_unknown) facts.clear_buc();

    ReadCandidates(facts);
    if (!reader_.ok()) return {};
    Prefer(line_.enchantment.has_value(),
           [&](const Item& item) { return Is(item, Tag::kEnchantable); });
    Prefer(facts.has_charges(), [&](const Item& item) { return Is(item, Tag::kCharged); });
    Prefer(line_.rusts, [](const Item& item) { return item.material == Material::kIron; });
    // The wearer would have found out.
    Prefer(location_ == Location::kOnHero, [&](const Item& item) {
      const KnownObjects& known = ruleset_.known_objects;
      return item.type != known.amulet_of_strangulation &&
             item.type != known.helm_of_opposite_alignment;
    });
    CheckAlike();
    StateDefaults(facts);
    MarkUnseenContents();
    const bool is_gold = ruleset_[candidates_.front().type].Is(ObjectClass::kCoin);
    const std::string subject = Subject();
    return {{.candidates = std::move(candidates_),
             .subject = subject,
             .shares_type = evidence_.look.look_is_shuffled,
             .blessing = blessing_unknown && !is_gold,
             .path = at_.Spell(),
             .appearance = evidence_.look.appearance,
             .called = Called(),
             .price = Price(),
             .shows_enchantment = line_.enchantment || message_.enchantment() != 0,
             .defaults = std::move(defaults_)},
            units.value_or(1)};
  }

 private:
  bool Is(const Item& item, Tag tag) const { return ruleset_[item.type].Is(tag); }

  const std::string& Called() const {
    return IsBlank(message_.called()) ? line_.called : message_.called();
  }

  // The material that a line names changes the price too.
  int Price() const {
    if (line_.material != Material::kNone) return 0;
    return message_.price() != 0 ? message_.price() : line_.price;
  }

  void Assume(EnumSet<Influence> influences, std::string sentence) {
    defaults_.push_back({influences, std::move(sentence)});
  }

  // A line says that a container is empty only if the player has looked, and in some games never.
  void MarkUnseenContents() {
    if (!has_text_ || line_.empty || !message_.contents().empty()) return;
    for (Item& item : candidates_)
      item.holds_unlisted =
          item.holds_unlisted || (Is(item, Tag::kContainer) && !Is(item, Tag::kCharged));
  }

  v1::Item Facts() const {
    v1::Item facts;
    if (has_text_) facts = AsFields(line_, ruleset_);
    if (NamesType(message_) && evidence_.types.front() != line_.type) facts.clear_artifact();
    facts.set_merged(line_.merged && location_ == Location::kOnHero);
    if (location_ == Location::kOnHero && line_.slot != Slot::kWeapon)
      facts.set_hand(ToSchema(line_.hand));
    facts.set_holds_unlisted(line_.contents > message_.contents_size() &&
                             std::ranges::any_of(evidence_.types, [&](ObjectId type) {
                               return ruleset_.CanHoldItems(type);
                             }));
    facts.MergeFrom(message_);
    return facts;
  }

  Supposition Suppose(ObjectId type) const {
    return {type, evidence_.look.look_material, line_.hazy};
  }

  // Whether `shuffled_materials` gives the type another look than the item's.
  bool HasOtherLook(ObjectId type) const {
    const Material seen = evidence_.look.look_material;
    return seen != Material::kNone &&
           std::ranges::any_of(reader_.world.shuffled_materials, [&](const auto& shuffled) {
             return shuffled.first == type && shuffled.second != seen;
           });
  }

  void TryEachType(const v1::Item& facts) {
    for (const ObjectId type : evidence_.types) {
      Reader trial(reader_.world, reader_.limits, reader_.notes);
      const Item item = ReadStack(facts, at_, location_, trial, Suppose(type));
      if (trial.ok() && !HasOtherLook(type)) candidates_.push_back(item);
    }
  }

  void ReadCandidates(const v1::Item& facts) {
    v1::Item marked = facts;
    const bool has_marks = AddMarks(line_, marked);
    TryEachType(marked);
    if (candidates_.empty() && has_marks) {
      TryEachType(facts);
      Assume({Influence::kWhenEquipped},
             "Erosion, a light or a trap is ignored on an item that the rules don't give it to.");
    }
    if (!candidates_.empty()) return;
    ReadStack(facts, at_, location_, reader_, Suppose(evidence_.types.front()));  // For the cause.
    reader_.Fail(at_, "shuffled_materials gives each type that it could be another material");
  }

  // If `shown`, keeps the candidates that pass the test, provided that some do.
  template <typename Test>
  void Prefer(bool shown, Test test) {
    if (shown && std::ranges::any_of(candidates_, test))
      std::erase_if(candidates_, [&](const Item& item) { return !test(item); });
  }

  void CheckAlike() {
    const Item& first = candidates_.front();
    for (const Item& item : candidates_) {
      reader_.Require(ruleset_[item.type].Is(ruleset_[first.type].object_class), at_("candidates"),
                      R"("%s" and "%s" are of different classes)", ruleset_[first.type].name,
                      ruleset_[item.type].name);
      reader_.Require(item.slot == first.slot, at_,
                      "could be worn in the %s or the %s slot; give its appearance or candidates",
                      SlotName(first), SlotName(item));
    }
  }

  static std::string_view SlotName(const Item& item) {
    return item.slot == Slot::kNone ? "" : kSlotNames[Index(item.slot)];
  }

  std::string Subject() const {
    if (evidence_.identified) return "";
    const ObjectClass object_class = ruleset_[evidence_.types.front()].object_class;
    const ItemLine& look = evidence_.look;
    // Every stack of a shuffled look must have the same subject.
    if (!Called().empty() && !look.look_is_shuffled) {
      const std::string_view kind = kObjectClassNames[Index(object_class)];
      return Quote((look.appearance.empty() ? std::string(kind) : LookPhrase(ruleset_, look)) +
                   " called " + Called());
    }
    if (!look.appearance.empty()) return Quote(LookPhrase(ruleset_, look));
    return absl::StrFormat("An item of class %s%s", kObjectClassNames[Index(object_class)],
                           evidence_.listed ? " with candidates" : "");
  }

  void StateDefaults(const v1::Item& facts) {
    if (!has_text_ && evidence_.identified) return;
    const auto any = [&](Tag tag) {
      return std::ranges::any_of(candidates_, [&](const Item& item) { return Is(item, tag); });
    };
    using enum Influence;
    if (!line_.enchantment && facts.enchantment() == 0 && any(Tag::kEnchantable))
      Assume({kWhenEquipped, kEnchantment}, "An enchantment that isn't shown is +0.");
    if (!facts.has_charges() && any(Tag::kCharged))
      Assume({kCharges},
             absl::StrFormat("An item whose charges aren't shown has %d.", kDefaultCharges));
    if (line_.hazy && IsBlank(message_.original()))
      Assume({kTime}, "A hazy item reverts to the commonest other type of its class.");
    if (line_.hazy && !message_.has_turns_left())
      Assume({kTime}, absl::StrFormat("A hazy item reverts in %d turns.", kDefaultHaze));
    if (line_.partly_eaten && message_.percent_eaten() == 0)
      Assume({kWeight}, absl::StrFormat("Partly eaten food is %d%% eaten.", kDefaultPercentEaten));
    if (facts.holds_unlisted() ||
        (message_.contents().empty() && !line_.empty && any(Tag::kContainer)))
      Assume(
          {kWeight},
          "A container may hold more than is listed. That weighs nothing here, and can't spill.");
    if (has_text_ && IsBlank(facts.species()) && !facts.spinach() && any(Tag::kHasSpecies)) {
      const KnownObjects& known = ruleset_.known_objects;
      const bool weighs = line_.type == known.corpse || line_.type == known.statue;
      Assume(weighs ? EnumSet{kWeight} : EnumSet<Influence>(),
             "A corpse, egg, figurine, statue or tin that shows no species is generic.");
    }
    if (line_.slot != Slot::kNone && (line_.slot != Slot::kOffhand || line_.twoweapon) &&
        (location_ == Location::kPack || location_ == Location::kWithMonster))
      reader_.Assume("An item in carried is only carried, even if its line says worn or wielded.");
    if (line_.twoweapon && location_ == Location::kOffhand && !reader_.world.hero.twoweapon)
      reader_.Assume(
          "The second weapon is only readied, though its line says wielded, as twoweapon isn't "
          "on.");
    if (!line_.unread.empty()) {
      reader_.Assume(absl::StrFormat("In %s, %s isn't understood, and is left out.",
                                     Quote(Tidied(message_.text())), Quote(line_.unread)));
    }
  }

  const v1::Item& message_;
  const Path& at_;
  Location location_;
  Reader& reader_;
  const Ruleset& ruleset_;
  bool has_text_;
  const ItemLine& line_;
  TypeEvidence evidence_;
  std::vector<Item> candidates_;
  std::vector<UnresolvedItem::Default> defaults_;
};

}  // namespace

bool IsPartial(const v1::Item& message) {
  return !IsBlank(message.text()) || NarrowsType(message) || message.buc() == v1::BUC_UNKNOWN;
}

PartialItem ReadPartialItem(const v1::Item& message, const ItemLine& line, const Path& at,
                            Location location, Reader& reader) {
  return PartialReader(message, line, at, location, reader).Read();
}

}  // namespace polyrules::api
