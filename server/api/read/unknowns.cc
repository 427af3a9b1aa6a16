#include "server/api/read/unknowns.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "core/rules/hero/equipment.h"
#include "core/rules/hero/luck.h"
#include "server/api/read/beliefs.h"

namespace polyrules::api {
namespace {

using List = Place::List;

constexpr Range kUsualLuck = {-10, 10};
// In tenths, by Buc.
constexpr std::array<int, kBucNames.size()> kBlessingPrior = {8, 1, 1};

std::optional<Range> ReadLuckRange(const v1::Hero& hero, const Path& hero_at, Reader& reader) {
  if (!hero.has_luck_range()) return std::nullopt;
  const v1::LuckRange& given = hero.luck_range();
  const Path at = hero_at("luck_range");
  reader.NoUnknownFields(given, at);
  reader.Require(hero.luck() == 0, at, "can't be given beside luck");
  Range luck = kUsualLuck;
  if (given.has_min()) luck.low = reader.Within(given.min(), -kMostLuck, kMostLuck, at("min"));
  if (given.has_max()) luck.high = reader.Within(given.max(), -kMostLuck, kMostLuck, at("max"));
  reader.Require(luck.low <= luck.high, at, "min, %d, is above max, %d", luck.low, luck.high);
  reader.world.hero.luck = std::midpoint(luck.low, luck.high);
  if (luck.low >= luck.high) return std::nullopt;
  reader.notes.about_hero.push_back(
      {HeroFact::kLuck,
       absl::StrFormat("Each Luck from %d to %d is equally likely.", luck.low, luck.high)});
  return luck;
}

struct UnresolvedStack {
  Place place;
  Item* item = nullptr;
  const UnresolvedItem* unresolved = nullptr;
};

// Stacks that are all of one unknown type.
struct Look {
  const UnresolvedItem& first() const { return *stacks.front().unresolved; }

  std::vector<UnresolvedStack> stacks;
  bool is_distinct = false;  // No other such look is of its type.
  Belief belief;
};

class Resolver {
 public:
  Resolver(Beliefs& beliefs, Reader& reader, Unknowns& unknowns)
      : beliefs_(beliefs),
        reader_(reader),
        world_(reader.world),
        ruleset_(reader.ruleset()),
        unknowns_(unknowns) {}

  void Resolve() {
    for (uint32_t i = 0; i < world_.piles.size(); ++i)
      Collect(world_.piles[i].items, List::kPile, i);
    Collect(world_.hero.pack, List::kPack);
    Collect(world_.monster_items, List::kMonsterItems);
    Collect(world_.contents, List::kContents);

    std::map<std::pair<ObjectClass, Slot>, std::vector<Look*>> shuffles;
    for (Look& look : looks_) {
      Narrow(look);
      if (!reader_.ok()) return;
      const ObjectType& type = ruleset_[look.belief.types[0]];
      const Slot slot = type.Is(ObjectClass::kArmor) ? type.slot : Slot::kNone;
      if (look.is_distinct) shuffles[{type.object_class, slot}].push_back(&look);
    }
    for (auto& [kind, looks] : shuffles) Separate(looks);
    for (size_t i = 0; i < looks_.size() && reader_.ok(); ++i) {
      if (!looks_[i].is_distinct) Settle(looks_[i]);
    }
    RefreshPowers(world_);
  }

 private:
  void Collect(std::vector<Item>& items, List list, uint32_t pile = 0) {
    for (uint32_t i = 0; i < items.size(); ++i) {
      Item& item = items[i];
      const UnresolvedStack stack{{list, pile, i}, &item, reader_.unresolved.Of(item.id)};
      if (stack.unresolved != nullptr) AssumeDefaults(stack);
      if (stack.unresolved == nullptr || stack.unresolved->subject.empty()) {
        // An artifact's name doesn't identify its type.
        if (!item.IsArtifact()) beliefs_.NoteNamed(item.type);
        continue;
      }
      const UnresolvedItem& unresolved = *stack.unresolved;
      const bool has_mark = unresolved.shares_type || !unresolved.called.empty();
      const auto [first, is_new] = has_mark
                                       ? first_looks_.try_emplace(unresolved.subject, looks_.size())
                                       : std::pair(first_looks_.end(), false);
      // Players give one label to several types, such as their price.
      if (!unresolved.shares_type || is_new) looks_.push_back({.is_distinct = is_new});
      (unresolved.shares_type ? looks_[first->second] : looks_.back()).stacks.push_back(stack);
    }
  }

  void Assume(Place place, EnumSet<Influence> influences, const std::string& sentence) {
    reader_.notes.about_stacks.push_back({place, influences, sentence});
  }

  void AssumeDefaults(const UnresolvedStack& stack) {
    for (const auto& [influences, sentence] : stack.unresolved->defaults)
      Assume(stack.place, influences, sentence);
    if (!stack.unresolved->blessing) return;
    UnknownBlessing& unknown = unknowns_.blessings.emplace_back(UnknownBlessing{stack.place});
    // A cursed second weapon would have slipped from the hand.
    const bool is_second_weapon = world_.hero.twoweapon && stack.item->slot == Slot::kOffhand;
    for (size_t buc = 0; buc < kBlessingPrior.size(); ++buc) {
      if (!is_second_weapon || buc != Index(Buc::kCursed))
        unknown.weights.Add(buc, kBlessingPrior[buc]);
    }
    EnumSet<Influence> influences = {Influence::kWhenEquipped};
    for (const Item& item : stack.unresolved->candidates) {
      if (IsLuckItem(ruleset_, item)) influences.Add(Influence::kLuck);
      if (item.type == ruleset_.known_objects.bag_of_holding && stack.item->content_count > 0)
        influences.Add(Influence::kWeight);
    }
    static const std::string& sentence = *new std::string(
        absl::StrFormat("An unknown blessing is uncursed %d times in 10, blessed %d and cursed %d.",
                        kBlessingPrior[0], kBlessingPrior[1], kBlessingPrior[2]));
    Assume(stack.place, influences, sentence);
  }

  // Whether the hero could have it on, or in hand.
  bool Fits(const Item& item) const {
    const Hero& hero = world_.hero;
    if (!item.IsEquipped() || hero.dead) return true;
    const bool is_other_hand_taken =
        hero.twoweapon || (item.slot == Slot::kWeapon && hero.Worn(Slot::kShield) != nullptr);
    if (ruleset_[item.type].Is(Tag::kTwoHanded) && is_other_hand_taken) return false;
    return !hero.form || world_.polyinit != SpeciesId::kNone ||
           CanHaveOn(world_, hero.form_species(), item);
  }

  // The stack as that type, or nothing if its own facts rule that out.
  std::optional<Item> As(const UnresolvedStack& stack, ObjectId type) const {
    const std::vector<Item>& candidates = stack.unresolved->candidates;
    const auto found = std::ranges::find(candidates, type, &Item::type);
    if (found == candidates.end()) return std::nullopt;
    if (stack.place.list == List::kPack && candidates.size() > 1 && !Fits(*found))
      return std::nullopt;
    Item item = *found;
    item.id = stack.item->id;
    item.first_content = stack.item->first_content;
    item.content_count = stack.item->content_count;
    item.hand = stack.item->hand;
    item.holder = stack.item->holder;
    item.dropped = stack.item->dropped;
    return item;
  }

  void Narrow(Look& look) {
    const Path root;
    const Path at = root(look.first().path.c_str());
    std::vector<const UnresolvedItem*> unresolved;
    for (const UnresolvedStack& stack : look.stacks) {
      unresolved.push_back(stack.unresolved);
      candidates_ += stack.unresolved->candidates.size();
    }
    reader_.Limit(candidates_, at, "candidates", kMostCandidates);
    if (!reader_.ok()) return;
    std::vector<ObjectId> types;
    for (const Item& candidate : look.first().candidates) {
      const auto allows = [&](const UnresolvedStack& stack) {
        return As(stack, candidate.type).has_value();
      };
      if (std::ranges::all_of(look.stacks, allows)) types.push_back(candidate.type);
    }
    reader_.Require(!types.empty(), at, "no one type fits all that is said of items with its look");
    if (reader_.ok()) look.belief = beliefs_.About(unresolved, std::move(types), at);
  }

  // Settles each look that has only one type left, and takes that from the others.
  void SettleCertain(std::vector<Look*>& looks) {
    const auto is_certain = [](const Look* look) { return look->belief.types.size() == 1; };
    for (auto certain = std::ranges::find_if(looks, is_certain); certain != looks.end();
         certain = std::ranges::find_if(looks, is_certain)) {
      const ObjectId type = (*certain)->belief.types[0];
      Settle(**certain);
      looks.erase(certain);
      for (Look* const look : looks) {
        Belief& belief = look->belief;
        const auto index = std::ranges::find(belief.types, type) - belief.types.begin();
        if (index == std::ssize(belief.types)) continue;
        belief.types.erase(belief.types.begin() + index);
        belief.weights.erase(belief.weights.begin() + index);
      }
    }
  }

  void Separate(std::vector<Look*>& looks) {
    const Path root;
    const Path at = root(looks.back()->first().path.c_str());
    SettleCertain(looks);
    std::vector<DistinctDraw::Options> draws;
    for (const Look* const look : looks) {
      DistinctDraw::Options& options = draws.emplace_back();
      for (size_t i = 0; i < look->belief.types.size(); ++i)
        options.push_back({static_cast<int>(look->belief.types[i]), look->belief.weights[i]});
    }
    std::optional<DistinctDraw> draw = DistinctDraw::Of(draws);
    reader_.Require(
        draw.has_value(), at,
        "the looks of its class are narrowed in too many different ways to be weighed together");
    reader_.Require(
        !draw || draw->is_possible(), at,
        "different looks are different types, and too few types are left for those of its class");
    if (!draw || !reader_.ok()) return;
    const auto shuffle =
        looks.size() > 1 ? std::make_shared<const DistinctDraw>(*std::move(draw)) : nullptr;
    for (size_t i = 0; i < looks.size(); ++i) Settle(*looks[i], shuffle, i);
  }

  void Settle(const Look& look, std::shared_ptr<const DistinctDraw> shuffle = nullptr,
              size_t draw = 0) {
    const auto& [types, weights] = std::tie(look.belief.types, look.belief.weights);
    UnknownType unknown{.shuffle = std::move(shuffle), .draw = draw};
    int divisor = 0;
    for (const int weight : weights) divisor = std::gcd(divisor, weight);
    int likeliest = 0;
    for (int i = 0; i < std::ssize(types); ++i) {
      unknown.weights.Add(i, weights[i] / divisor);
      if (weights[i] * unknown.Correction(i) > weights[likeliest] * unknown.Correction(likeliest))
        likeliest = i;
    }
    for (const UnresolvedStack& stack : look.stacks) {
      std::vector<Item> candidates;
      candidates.reserve(types.size());
      for (const ObjectId type : types) candidates.push_back(As(stack, type).value_or(Item{}));
      *stack.item = candidates[likeliest];
      unknown.stacks.push_back({stack.place, std::move(candidates)});
    }
    State(look, types.size() > 1 ? unknown.stacks[0].candidates : look.first().candidates);
    if (types.size() > 1) unknowns_.types.push_back(std::move(unknown));
  }

  // `rivals` are what the stacks could be without what is assumed.
  void State(const Look& look, const std::vector<Item>& rivals) {
    if (rivals.size() == 1) return;
    EnumSet<Influence> influences = {Influence::kWhenEquipped};
    for (const Item& item : rivals) {
      if (IsLuckItem(ruleset_, item)) influences.Add(Influence::kLuck);
      if (ruleset_[item.type].weight != ruleset_[rivals[0].type].weight ||
          item.type == ruleset_.known_objects.bag_of_holding)
        influences.Add(Influence::kWeight);
    }
    const std::string sentence = Conclusion(look);
    for (const UnresolvedStack& stack : look.stacks) {
      for (const std::string& step : look.belief.assumptions) Assume(stack.place, influences, step);
      Assume(stack.place, influences, sentence);
    }
  }

  std::string Conclusion(const Look& look) const {
    const Belief& belief = look.belief;
    const std::string& subject = look.first().subject;
    const std::string_view name = ruleset_[belief.types[0]].name;
    if (belief.is_labelled) {
      return absl::StrFormat("%s is \"%s\", as its label says; ignore_labels doubts that.", subject,
                             name);
    }
    if (belief.types.size() == 1) return absl::StrFormat("%s can only be \"%s\".", subject, name);
    return absl::StrFormat(
        "%s is one of %d types, %s%s.", subject, belief.types.size(),
        belief.is_ever_made ? "weighted by how often the game makes them" : "all equally likely",
        look.stacks.size() > 1 ? ", and the same in every stack" : "");
  }

  Beliefs& beliefs_;
  Reader& reader_;
  World& world_;
  const Ruleset& ruleset_;
  Unknowns& unknowns_;
  std::vector<Look> looks_;
  std::map<std::string_view, size_t> first_looks_;  // By subject.
  uint64_t candidates_ = 0;
};

}  // namespace

Unknowns ReadUnknowns(const v1::Scenario& message, const Path& at, Reader& reader) {
  Unknowns unknowns;
  unknowns.luck = ReadLuckRange(message.hero(), at("hero"), reader);
  Beliefs beliefs(message, at, reader);
  if (reader.ok() && !reader.unresolved.empty()) Resolver(beliefs, reader, unknowns).Resolve();
  return unknowns;
}

}  // namespace polyrules::api
