#include "server/api/read/worn_effects.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/str_join.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/stats.h"
#include "server/api/read/attributes.h"
#include "server/api/read/checker.h"
#include "server/api/read/pack_lines.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

constexpr int kMiddlingAttribute = 14;
constexpr int kHighestOwnLuck = 10;
// Less than this is most likely a god's protection or an unknown enchantment.
constexpr int kTellingArmorGap = 5;

class EffectRemover {
 public:
  EffectRemover(const CharacterSheet& sheet, const v1::Hero& draft, Scenario& read, v1::Hero& out,
                Notes& notes)
      : sheet_(sheet),
        draft_(draft),
        ruleset_(*read.start.ruleset),
        whole_(read.start),
        known_(WithIdentifiedPack(read)),
        out_(out),
        notes_(notes) {}

  void Write() {
    WriteAlignment();
    if (sheet_.is_polymorphed.value_or(false) <= whole_.hero.form.has_value()) WriteAttributes();
    WriteAfflictions();
    WriteIntrinsics();
    WriteLuck();
    WriteUnlistedWeight();
    CompareArmorClass();
  }

 private:
  void WriteAlignment() {
    if (!sheet_.alignment || !known_.hero.Wears(ruleset_.known_objects.helm_of_opposite_alignment))
      return;
    const Alignment own = sheet_.own_alignment.value_or(PresentAlignment(known_));
    out_.set_alignment(ToSchema(own));
    if (own == Alignment::kNeutral && sheet_.alignment != own)
      out_.set_helm_alignment(ToSchema(*sheet_.alignment));
  }

  // The value that shows as this one; nothing if an item hides it.
  std::optional<int> OwnValue(Attribute attribute, int shown) {
    int& own = known_.hero.body().attributes[attribute];
    const auto shows_as = [&](int value) {
      own = value;
      return Effective(known_, attribute);
    };
    const int most = attribute == Attribute::kStr ? kStrength25 : 25;
    if (shows_as(1) == shows_as(most)) return std::nullopt;
    const auto distance = [&](int value) {
      return std::pair(std::abs(shows_as(value) - shown), std::abs(value - kMiddlingAttribute));
    };
    int best = 1;
    for (int value = 2; value <= most; ++value) {
      if (distance(value) < distance(best)) best = value;
    }
    return best;
  }

  void WriteAttributes() {
    const bool in_form = whole_.hero.form.has_value();
    ShownAttributes own = sheet_.bases;
    for (size_t i = 0; i < own.size(); ++i) {
      const std::optional<int> shown = sheet_.attributes[i];
      if (!own[i] && shown) own[i] = OwnValue(static_cast<Attribute>(i), *shown);
    }
    ShownAttributes racial = own;
    if (in_form) racial[Index(Attribute::kStr)].reset();
    const Race& race = IsBlank(draft_.race()) ? LikeliestRace(ruleset_, racial, draft_.alignment())
                                              : *whole_.hero.race;

    std::vector<std::string> held;
    for (size_t i = 0; i < own.size(); ++i) {
      const auto attribute = static_cast<Attribute>(i);
      const std::optional<int> value = own[i];
      if (!value) continue;
      const Range limits = LimitsOf(attribute, race, in_form);
      const int within = std::clamp(*value, limits.low, limits.high);
      if (within != *value) held.emplace_back(kAttributeNames[i]);
      whole_.hero.body().attributes[attribute] = within;
      const int peak = std::clamp(sheet_.peaks[i].value_or(within), within, limits.high);
      if (in_form) WriteAttribute(attribute, within, peak, *out_.mutable_form());
      // A change leaves all but strength as they were.
      if (!in_form || (attribute != Attribute::kStr && !GivenIn(out_.attributes())[i]))
        WriteAttribute(attribute, within, peak, out_);
    }
    if (held.empty()) return;
    notes_.about_hero.push_back(
        {HeroFact::kCapacity,
         absl::StrFormat(
             "Something that isn't shown or identified changes %s, which is taken at the "
             "limit for the race %s.",
             absl::StrJoin(held, ", "), race.name)});
  }

  template <typename Body>
  static void WriteAttribute(Attribute attribute, int value, int peak, Body& body) {
    Set(attribute, value, *body.mutable_attributes());
    const std::optional<int> old_peak = GivenIn(body.peak_attributes())[Index(attribute)];
    if (old_peak ? old_peak < peak : peak > value)
      Set(attribute, peak, *body.mutable_peak_attributes());
  }

  bool IsExplained(Affliction affliction) const {
    const Hero& hero = known_.hero;
    switch (affliction) {
      case Affliction::kBlind: return IsBlind(known_);
      case Affliction::kStunned: return hero.Has(Power::kStunned) || hero.Has(affliction);
      case Affliction::kLevitating: return hero.Has(Power::kLevitation);
      default: return hero.Has(affliction);
    }
  }

  void WriteAfflictions() {
    bool has_any = false;
    for (size_t i = 0; i < kAfflictionCount; ++i) {
      const auto affliction = static_cast<Affliction>(i);
      if (!sheet_.afflictions.Has(affliction) || IsExplained(affliction)) continue;
      if (affliction == Affliction::kStrangling) {
        notes_.about_hero.push_back(
            {HeroFact::kHitPoints,
             "No amulet that is shown strangles the hero, so that is left out."});
        continue;
      }
      out_.add_afflictions(ToSchema(affliction));
      whole_.hero.afflictions[i] = known_.hero.afflictions[i] = 1;
      has_any = true;
    }
    RefreshPowers(whole_);
    RefreshPowers(known_);
    if (has_any)
      notes_.about_hero.push_back({HeroFact::kHitPoints, "Each affliction has only just begun."});
  }

  void WriteIntrinsics() {
    for (size_t i = 0; i < kIntrinsicCount; ++i) {
      const auto power = static_cast<Power>(i);
      if (sheet_.powers.Has(power) && !ExplainsPower(known_, power))
        out_.add_intrinsics(ToSchema(power));
    }
  }

  void WriteLuck() {
    if (!sheet_.luck) return;
    int bonus = Luck(known_) - known_.hero.luck;
    // The blessing of the stone may be unknown.
    if (bonus * sheet_.luck_items < 0) bonus = -bonus;
    const int low = std::clamp(sheet_.luck->low - bonus, -kMostLuck, kMostLuck);
    const int high = std::clamp(sheet_.luck->high - bonus, low, std::max(low, kHighestOwnLuck));
    out_.clear_luck_range();
    out_.set_luck(low == high ? low : 0);
    if (out_.luck() != 0) return;
    out_.mutable_luck_range()->set_min(std::min(std::max(low, -kHighestOwnLuck), high));
    out_.mutable_luck_range()->set_max(high);
  }

  void WriteUnlistedWeight() {
    if (!sheet_.has_all_conditions && !sheet_.encumbrance && !sheet_.weight) return;
    Hero& hero = whole_.hero;
    hero.unlisted_weight = 0;
    const int64_t listed = PackWeight(whole_);
    const auto is_gold = [&](const Item& item) {
      return ruleset_[item.type].Is(ObjectClass::kCoin);
    };
    if (sheet_.gold > 0 && std::ranges::none_of(hero.pack, is_gold)) {
      const ObjectId coin = ruleset_.object_names.Find("gold piece").value_or(ObjectId::kNone);
      hero.pack.push_back(whole_.NewItem(coin));
      hero.pack.back().quantity = sheet_.gold.value_or(0);
    }
    int64_t weight = std::max<int64_t>(PackWeight(whole_), sheet_.weight.value_or(0));
    const int64_t without_burden = weight;
    const int capacity = CarryingCapacity(whole_);
    while (!sheet_.weight && EncumbranceOf(weight, capacity) < sheet_.encumbrance) ++weight;
    out_.set_unlisted_weight(static_cast<int>(std::min<int64_t>(weight - listed, kLargestStat)));
    const Encumbrance by_items = EncumbranceOf(listed, capacity);
    if ((sheet_.has_all_conditions || sheet_.encumbrance) &&
        by_items > sheet_.encumbrance.value_or(Encumbrance{})) {
      notes_.about_hero.push_back(
          {HeroFact::kPack,
           absl::StrFormat("The listed items make the hero %s, which the status line doesn't show. "
                           "The figures go by the items, so leave out any that are gone.",
                           kEncumbranceNames[Index(by_items)])});
    }
    if (weight == without_burden) return;
    notes_.about_hero.push_back(
        {HeroFact::kPack,
         absl::StrFormat("What isn't listed weighs %d, the least that explains the "
                         "hero's burden.",
                         weight - listed)});
  }

  // An unknown type or enchantment could make the armour class worse.
  bool HasDoubtfulArmor() const {
    return std::ranges::any_of(draft_.worn(), [&](const v1::Item& item) {
      const ItemLine line = LineOf(ruleset_, item);
      return !IsBlank(item.text()) &&
             (line.type == ObjectId::kNone ||
              (!line.enchantment && line.object_class == ObjectClass::kArmor));
    });
  }

  // Armour is listed together. So with some in view, and all of it known, the rest of a good armour
  // class is protection, which lasts through a polymorph.
  void WriteProtection() {
    constexpr int kMostProtection = 20;
    if (!sheet_.armor_class || HasDoubtfulArmor() ||
        std::ranges::none_of(whole_.hero.pack, &Item::IsWornArmor))
      return;
    const int64_t gap = int64_t{ArmorClass(whole_)} + whole_.hero.protection - *sheet_.armor_class;
    if (gap < 0 || gap > kMostProtection) return;
    out_.set_protection(whole_.hero.protection = static_cast<int>(gap));
    if (gap == 0) return;
    notes_.about_hero.push_back(
        {HeroFact::kPack,
         absl::StrFormat("The armour class is %d better than the items give, which is taken as "
                         "divine protection.",
                         gap)});
  }

  void CompareArmorClass() {
    WriteProtection();
    const int listed = ArmorClass(whole_);
    if (sheet_.armor_class > listed && !HasDoubtfulArmor()) {
      notes_.about_hero.push_back(
          {HeroFact::kPack,
           absl::StrFormat("The armour class is %d, but the items give %d, so one that is taken "
                           "as worn may not be.",
                           sheet_.armor_class.value_or(0), listed)});
    }
    if (sheet_.armor_class.value_or(listed) > listed - kTellingArmorGap) return;
    notes_.about_hero.push_back(
        {HeroFact::kPack,
         absl::StrFormat("The armour class is %d, but the items that are shown give %d. Any other "
                         "armour is left out.",
                         sheet_.armor_class.value_or(0), listed)});
  }

  const CharacterSheet& sheet_;
  const v1::Hero& draft_;
  const Ruleset& ruleset_;
  World& whole_;
  World known_;
  v1::Hero& out_;
  Notes& notes_;
};

}  // namespace

World WithIdentifiedPack(const Scenario& read) {
  World world = read.start;
  for (const UnknownType& unknown : read.unknowns.types) {
    for (const UnknownType::Stack& stack : unknown.stacks) {
      if (stack.place.list == Place::List::kPack) At(stack.place, world).quantity = 0;
    }
  }
  std::erase_if(world.hero.pack, [](const Item& item) { return item.quantity == 0; });
  RefreshPowers(world);
  return world;
}

bool ExplainsPower(const World& world, Power power) {
  const std::optional<Form>& form = world.hero.form;
  return world.hero.Has(power) || (power == Power::kMagicalBreathing && form &&
                                   (*world.ruleset)[form->species].Is(Trait::kBreathless));
}

void WriteWithoutWornEffects(const CharacterSheet& sheet, const v1::Hero& draft, Scenario& read,
                             v1::Hero& out, Notes& notes) {
  EffectRemover(sheet, draft, read, out, notes).Write();
}

}  // namespace polyrules::api
