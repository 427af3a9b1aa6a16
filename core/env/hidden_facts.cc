#include "core/env/hidden_facts.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace polyrules::env {
namespace {

// One type of these classes can take another's place with no other change to the item.
bool IsGear(const ObjectType& type) {
  using enum ObjectClass;
  return EnumSet{kArmor, kRing, kAmulet, kWeapon, kGem}.Has(type.object_class);
}

bool BearsOnPlay(Place place, const World& world) {
  const Item& item = At(place, world);
  const ObjectType& type = (*world.ruleset)[item.type];
  const bool is_at_work = item.slot != Slot::kNone || type.Is(ObjectClass::kGem);
  return IsGear(type) && (place.list == Place::List::kMonsterItems ||
                          (place.list == Place::List::kPack && is_at_work));
}

// Null if nobody has it any more.
Item* FindHeld(ItemId id, World& world) {
  const auto item = std::ranges::find(world.monster_items, id, &Item::id);
  return item != world.monster_items.end() ? &*item : world.hero.Find(id);
}

// Gives each number in turn, until one is missing or out of its range.
class NumberReader {
 public:
  explicit NumberReader(std::span<const int32_t> numbers) : rest_(numbers) {}

  int Next(int low, int high) {
    ok_ = ok_ && !rest_.empty() && rest_.front() >= low && rest_.front() <= high;
    return ok_ ? std::exchange(rest_, rest_.subspan(1)).front() : low;
  }
  int NextCount(int least) { return Next(least, static_cast<int>(rest_.size())); }
  bool ok() const { return ok_; }
  bool is_done() const { return ok_ && rest_.empty(); }

 private:
  std::span<const int32_t> rest_;
  bool ok_ = true;
};

}  // namespace

HiddenFacts::HiddenFacts(const Scenario& scenario) : luck_(scenario.unknowns.luck) {
  const World& start = scenario.start;
  const auto options_of = [](const Lottery& lottery, auto value_of) {
    std::vector<Option> options;
    for (const uint16_t ticket : lottery.tickets()) {
      const int value = static_cast<int>(value_of(ticket));
      auto option = std::ranges::find(options, value, &Option::value);
      if (option == options.end()) option = options.insert(option, {value, 0});
      ++option->weight;
    }
    return options;
  };
  for (const UnknownType& unknown : scenario.unknowns.types) {
    Fact fact{.is_shuffled = unknown.shuffle != nullptr};
    for (const UnknownType::Stack& stack : unknown.stacks) {
      if (BearsOnPlay(stack.place, start)) fact.stacks.push_back(At(stack.place, start).id);
    }
    if (fact.stacks.empty()) continue;
    fact.options =
        options_of(unknown.weights, [&](int i) { return unknown.stacks[0].candidates[i].type; });
    types_.push_back(std::move(fact));
  }
  for (const UnknownBlessing& unknown : scenario.unknowns.blessings) {
    if (!BearsOnPlay(unknown.place, start)) continue;
    blessings_.push_back({.stacks = {At(unknown.place, start).id},
                          .options = options_of(unknown.weights, [](int buc) { return buc; })});
  }
}

int HiddenFacts::Fact::Draw(Dice& dice) const {
  int total = 0;
  for (const Option& option : options) total += option.weight;
  int ticket = dice.Between(0, total - 1);
  return std::ranges::find_if(options,
                              [&](const Option& one) { return (ticket -= one.weight) < 0; })
      ->value;
}

int HiddenFacts::Fact::Likeliest() const {
  return std::ranges::max(options, {}, &Option::weight).value;
}

// Says whether the shuffled ones all differ.
bool HiddenFacts::DrawTypes(Dice& dice, std::vector<int>& types) const {
  EnumSet<ObjectId, kMostObjects> taken;
  bool differ = true;
  types.clear();
  for (const Fact& fact : types_) {
    const auto type = static_cast<ObjectId>(types.emplace_back(fact.Draw(dice)));
    if (!fact.is_shuffled) continue;
    differ = differ && !taken.Has(type);
    taken.Add(type);
  }
  return differ;
}

void HiddenFacts::SetType(const Fact& fact, int type, World& world) {
  const auto id = static_cast<ObjectId>(type);
  for (const ItemId stack : fact.stacks) {
    Item* const item = FindHeld(stack, world);
    // One that has been polymorphed since is another item.
    if (item == nullptr ||
        std::ranges::count(fact.options, static_cast<int>(item->type), &Option::value) == 0)
      continue;
    if (item->material == world.MaterialOf(item->type)) item->material = world.MaterialOf(id);
    if (!(*world.ruleset)[id].Is(Tag::kEnchantable)) item->enchantment = 0;
    item->type = id;
  }
}

void HiddenFacts::SetBlessing(const Fact& fact, int blessing, World& world) {
  if (Item* const item = FindHeld(fact.stacks.front(), world))
    item->buc = static_cast<Buc>(blessing);
}

void HiddenFacts::Redraw(World& world, Dice& dice) const {
  // Few looks are in use at once, so nearly every draw will do.
  constexpr int kMostDraws = 100;
  std::vector<int> types;
  for (int draws = 1; !DrawTypes(dice, types) && draws < kMostDraws;) ++draws;
  for (size_t i = 0; i < types.size(); ++i) SetType(types_[i], types[i], world);
  for (const Fact& fact : blessings_) SetBlessing(fact, fact.Draw(dice), world);
  if (luck_) world.hero.luck = dice.Between(luck_->low, luck_->high);
  RefreshPowers(world);
}

World HiddenFacts::Guess(World world) const {
  for (const Fact& fact : types_) SetType(fact, fact.Likeliest(), world);
  for (const Fact& fact : blessings_) SetBlessing(fact, fact.Likeliest(), world);
  if (luck_) world.hero.luck = (luck_->low + luck_->high) / 2;
  RefreshPowers(world);
  return world;
}

void HiddenFacts::Store(std::vector<int32_t>& numbers) const {
  const auto put = [&](auto... each) { (numbers.push_back(static_cast<int32_t>(each)), ...); };
  if (empty()) return;
  put(luck_.has_value());
  if (luck_) put(luck_->low, luck_->high);
  for (const std::vector<Fact>* facts : {&types_, &blessings_}) {
    put(facts->size());
    for (const Fact& fact : *facts) {
      put(fact.is_shuffled, fact.stacks.size());
      for (const ItemId stack : fact.stacks) put(stack);
      put(fact.options.size());
      for (const Option& option : fact.options) put(option.value, option.weight);
    }
  }
}

std::optional<HiddenFacts> HiddenFacts::Load(std::span<const int32_t> numbers,
                                             const Ruleset& ruleset) {
  constexpr int kLargest = std::numeric_limits<int32_t>::max();
  HiddenFacts hidden;
  if (numbers.empty()) return hidden;
  NumberReader in(numbers);
  if (in.Next(0, 1) == 1) {
    const int low = in.Next(-kMostLuck, kMostLuck);
    hidden.luck_ = Range{low, in.Next(low, kMostLuck)};
  }
  const auto read_facts = [&](size_t values, std::vector<Fact>& facts) {
    for (int left = in.NextCount(0); left > 0 && in.ok(); --left) {
      Fact& fact = facts.emplace_back(Fact{.is_shuffled = in.Next(0, 1) == 1});
      fact.stacks.resize(in.NextCount(1));
      for (ItemId& stack : fact.stacks) stack = static_cast<ItemId>(in.Next(1, kLargest));
      fact.options.resize(in.NextCount(1));
      const int heaviest = kLargest / static_cast<int>(fact.options.size());
      for (Option& option : fact.options)
        option = {in.Next(0, static_cast<int>(values) - 1), in.Next(1, heaviest)};
    }
  };
  read_facts(ruleset.objects.size(), hidden.types_);
  read_facts(kBucNames.size(), hidden.blessings_);
  const auto is_of_one_class = [&](const Fact& fact) {
    const ObjectType& first = ruleset.objects[fact.options.front().value];
    return IsGear(first) && std::ranges::all_of(fact.options, [&](const Option& option) {
             return ruleset.objects[option.value].object_class == first.object_class;
           });
  };
  if (!in.is_done() || !std::ranges::all_of(hidden.types_, is_of_one_class)) return std::nullopt;
  return hidden;
}

}  // namespace polyrules::env
