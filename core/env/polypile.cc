#include "core/env/polypile.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/analysis/plan/layout.h"
#include "core/env/fodder.h"
#include "core/env/looks.h"
#include "core/env/polypile_planner.h"
#include "core/rules/item/beam.h"
#include "core/text/print_item.h"

namespace polyrules::env {
namespace {

using plan::kSquares;

// The choices for a stack. Those between are the squares.
constexpr uint8_t kKeep = 0;
constexpr uint8_t kIdentify = kSquares + 1;

// A stack's columns. The last is there only while types are hidden.
struct Seen {
  int16_t quantity = 0;
  int16_t blessing = 0;
  int16_t value = 0;
  int16_t object_class = 0;
  int16_t type = 0;
  int16_t magical = 0;
  int16_t material = 0;
  int16_t appearance = 0;
};
constexpr size_t kSeenColumns = sizeof(Seen) / sizeof(int16_t);

// From -1 for cursed to 1 for blessed.
constexpr std::array<int16_t, kBucNames.size()> kBlessingOf = {0, 1, -1};

Spaces PolypileSpaces(const Ruleset& ruleset, const PolypileOptions& options) {
  const auto last_type = static_cast<int16_t>(ruleset.objects.size() - 1);
  const std::array<Column, kSeenColumns> of_stack = {
      {{"quantity", 0, kLargestFodder},
       {"blessing", -1, 1},
       {"value", 0, static_cast<int16_t>(std::max(1, *std::ranges::max_element(options.values)))},
       {"class", 0, kObjectClassNames.size()},
       {"type", 0, last_type},
       {"magical", 0, 1},
       {"material", 0, kMaterialNames.size() - 1},
       {"appearance", 0, last_type}}};
  Spaces spaces{.parts = static_cast<size_t>(options.stacks), .choices = {"keep"}};
  for (int stack = 0; stack < options.stacks; ++stack) {
    for (const Column& column : std::span(of_stack).first(kSeenColumns - (options.hidden ? 0 : 1)))
      spaces.columns.push_back(
          {absl::StrFormat("stacks[%d].%s", stack, column.name), column.low, column.high});
  }
  spaces.columns.push_back({"charges", 0, static_cast<int16_t>(options.charges.high)});
  for (int square = 1; square <= kSquares; ++square)
    spaces.choices.push_back(absl::StrFormat("square %d", square));
  if (options.hidden) {
    spaces.columns.push_back(
        {"identifications", 0, static_cast<int16_t>(std::max(1, options.identifications))});
    spaces.choices.emplace_back("identify");
  }
  return spaces;
}

class Polypile final : public Task {
 public:
  Polypile(const World& world, PolypileOptions given)
      : options(std::move(given)), fodder(world), looks(*world.ruleset) {
    const Ruleset& game = *world.ruleset;
    constexpr size_t kBytesOfStack = 160;
    constexpr size_t kBytesOfLook = 4;
    facts_ = {.spaces = PolypileSpaces(game, options),
              .world = world,
              .knows_best = !options.hidden,
              .episode_bytes = sizeof(World) + options.stacks * kBytesOfStack +
                               (options.hidden ? game.objects.size() * kBytesOfLook : 0),
              .step_cost = static_cast<size_t>(options.stacks) * (options.hidden ? 2 : 1) + 4};
    while (std::ssize(facts_.world.piles) <= kSquares)
      facts_.world.piles.push_back({.distance = static_cast<int>(facts_.world.piles.size())});
    seen.emplace_back();
    for (size_t id = 1; id < game.objects.size(); ++id) {
      const ObjectType& type = game.objects[id];
      seen.push_back({.value = static_cast<int16_t>(options.values[id]),
                      .object_class = static_cast<int16_t>(Index(type.object_class) + 1),
                      .type = static_cast<int16_t>(id),
                      .magical = static_cast<int16_t>(type.Is(Tag::kMagical))});
    }
  }

  std::unique_ptr<Episode> NewEpisode() override;

  int ValueOf(const Item& item) const { return seen[Index(item.type)].value * item.quantity; }

  const PolypileOptions options;
  const Fodder fodder;
  const Looks looks;
  std::vector<Seen> seen;  // What knowing a type tells.
  std::optional<PolypilePlanner> planner;
};

// A stack keeps its place, which is its id less one. An empty place holds kNothing.
class PolypileEpisode final : public Episode {
 public:
  explicit PolypileEpisode(Polypile& task) : task_(task), items_(task.options.stacks, kNothing) {}

  void Start(Dice& dice) override {
    const PolypileOptions& options = task_.options;
    charges_ = dice.Between(options.charges.low, options.charges.high);
    for (size_t i = 0; i < items_.size(); ++i) {
      items_[i] = task_.fodder.Draw(dice);
      items_[i].id = static_cast<ItemId>(i + 1);
    }
    if (!options.hidden) return;
    identifications_ = options.identifications;
    unpaid_ = 0;
    task_.looks.Shuffle(looks_, dice);
    identified_.assign(looks_.size(), false);
  }

  StepResult Step(Move move, Dice& dice, World& scratch) override {
    const bool identified = task_.options.hidden && Identify(move);
    const int charges_before = charges_;
    const int gain = charges_ > 0 ? Zap(move, dice, scratch) : 0;
    const bool terminated = charges_ == 0 || (charges_ == charges_before && !identified);
    if (!task_.options.hidden) return {gain, terminated};
    // A reward on the way would tell what the stacks have become.
    unpaid_ += gain;
    return {terminated ? std::exchange(unpaid_, 0) : 0, terminated};
  }

  void Observe(std::span<int16_t> row) const override {
    const bool hidden = task_.options.hidden;
    int16_t* next = row.data();
    for (const Item& item : items_) {
      // A column too many is overwritten by what follows, and the copy is then one instruction.
      const Seen seen = See(item, hidden);
      std::memcpy(next, &seen, sizeof(seen));
      next += kSeenColumns - (hidden ? 0 : 1);
    }
    *next++ = static_cast<int16_t>(charges_);
    if (hidden) *next = static_cast<int16_t>(identifications_);
  }

  void Mask(MaskWriter& mask) const override {
    constexpr uint32_t kKeepOrLay = (1U << kIdentify) - 1;
    const bool hidden = task_.options.hidden;
    for (const Item& item : items_) {
      mask.Put(item.quantity > 0 && charges_ > 0 ? kKeepOrLay : 1U << kKeep, kIdentify);
      if (hidden) mask.Put(CanIdentify(item) ? 1 : 0);
    }
  }

  std::string Render() const override {
    std::string text = absl::StrFormat("Charges: %d", charges_);
    if (task_.options.hidden)
      absl::StrAppendFormat(&text, "  Identifications: %d", identifications_);
    for (size_t i = 0; i < items_.size(); ++i) {
      const Item& item = items_[i];
      if (item.quantity == 0) continue;
      absl::StrAppendFormat(&text, "\n%2d  %s", i, PrintItemLine(task_.ruleset(), LineOf(item)));
      if (IsKnown(item) && task_.ValueOf(item) > 0)
        absl::StrAppendFormat(&text, ", worth %d", task_.ValueOf(item));
    }
    return text + "\n";
  }

  // The spoilers' advice: spread all that is known to be unwanted over the squares that the beam is
  // sure to reach, and one more. First the identifications go to the largest stacks.
  void RuleOfThumb(std::span<uint8_t> move) const override {
    const auto worth_asking = [&](const Item& item) {
      return CanIdentify(item) ? item.quantity : 0;
    };
    const auto largest = std::ranges::max_element(items_, {}, worth_asking);
    if (worth_asking(*largest) > 0) {
      move[largest - items_.begin()] = kIdentify;
      return;
    }
    for (size_t i = 0, laid = 0; i < items_.size() && charges_ > 0; ++i) {
      if (items_[i].quantity > 0 && IsKnown(items_[i]) && task_.ValueOf(items_[i]) == 0)
        move[i] = static_cast<uint8_t>(1 + laid++ % (plan::kSureSquares + 1));
    }
  }

  absl::Status Best(std::span<uint8_t> move, const StepBudget& budget) const override {
    std::optional<PolypilePlanner>& planner = task_.planner;
    if (!planner) planner.emplace(task_.facts().world, task_.options.values, budget.steps);
    absl::Status chosen = planner->Choose(items_, charges_, move, budget);
    if (!chosen.ok()) planner.reset();
    return chosen;
  }

  // The stacks are the hero's. The numbers are the charges, and if types are hidden, then the
  // identifications, the unpaid reward, and each type's look, negated if the type is identified.
  StoredEpisode Store() const override {
    StoredEpisode stored{task_.facts().world, {charges_}};
    std::ranges::copy_if(items_, std::back_inserter(stored.world.hero.pack),
                         [](const Item& item) { return item.quantity > 0; });
    stored.world.last_id = static_cast<ItemId>(items_.size());
    if (!task_.options.hidden) return stored;
    stored.numbers.insert(stored.numbers.end(), {identifications_, unpaid_});
    for (size_t type = 0; type < looks_.size(); ++type)
      stored.numbers.push_back(static_cast<int32_t>(looks_[type]) * (identified_[type] ? -1 : 1));
    return stored;
  }

  bool Load(const StoredEpisode& stored) override {
    std::ranges::fill(items_, kNothing);
    for (const Item& item : stored.world.hero.pack) {
      const size_t place = Index(item.id) - 1;
      if (place >= items_.size() || item.quantity > kLargestFodder || item.content_count > 0 ||
          item.slot != Slot::kNone || item.chained)
        return false;
      items_[place] = item;
    }
    const std::span<const int32_t> numbers = stored.numbers;
    if (numbers.empty() || numbers[0] < 0 || numbers[0] > task_.options.charges.high) return false;
    charges_ = numbers[0];
    return task_.options.hidden ? LoadHidden(numbers.subspan(1)) : numbers.size() == 1;
  }

 private:
  static constexpr Item kNothing{.quantity = 0};

  bool IsKnown(const Item& item) const {
    return !task_.options.hidden || identified_[Index(item.type)] ||
           task_.looks.IsObvious(item.type);
  }
  bool CanIdentify(const Item& item) const { return identifications_ > 0 && !IsKnown(item); }

  Seen See(const Item& item, bool hidden) const {
    Seen seen = task_.seen[Index(item.type)];
    seen.material = static_cast<int16_t>(item.material);
    if (hidden) {
      if (!IsKnown(item)) seen = {.object_class = seen.object_class};
      seen.appearance = static_cast<int16_t>(looks_[Index(item.type)]);
    }
    seen.quantity = static_cast<int16_t>(item.quantity);
    seen.blessing = kBlessingOf[Index(item.buc)];
    return seen;
  }

  ItemLine LineOf(const Item& item) const {
    ItemLine line{.quantity = item.quantity, .buc = item.buc};
    if (IsKnown(item)) {
      line.type = item.type;
      return line;
    }
    const ObjectId look = looks_[Index(item.type)];
    line.object_class = task_.ruleset()[look].object_class;
    line.appearance = task_.ruleset()[look].appearance;
    line.candidates = {look};
    return line;
  }

  // Says whether anything was.
  bool Identify(Move move) {
    const int before = identifications_;
    for (size_t i = 0; i < items_.size(); ++i) {
      if (move[i] != kIdentify || !CanIdentify(items_[i])) continue;
      identified_[Index(items_[i].type)] = true;
      --identifications_;
    }
    return identifications_ < before;
  }

  // Returns the gain in value. It takes no charge if no stack is laid out.
  int Zap(Move move, Dice& dice, World& table) {
    bool any_laid = false;
    int gain = 0;
    for (size_t i = 0; i < items_.size(); ++i) {
      if (move[i] == kKeep || move[i] == kIdentify || items_[i].quantity == 0) continue;
      any_laid = true;
      gain -= task_.ValueOf(items_[i]);
      table.piles[move[i]].items.push_back(items_[i]);
      items_[i] = kNothing;
    }
    if (!any_laid) return 0;
    --charges_;
    Play play(table, dice);
    Perform(ZapPiles{.source = Source::kWand, .direction = Direction::kLine}, play);
    table.monsters.clear();
    for (Pile& pile : table.piles) {
      for (const Item& item : pile.items) {
        gain += task_.ValueOf(item);
        items_[Index(item.id) - 1] = item;
      }
      pile.items.clear();
    }
    return gain;
  }

  bool LoadHidden(std::span<const int32_t> numbers) {
    constexpr int kMostUnpaid = kMostPolypileStacks * kLargestFodder * kHighestValue;
    const auto types = static_cast<int>(task_.seen.size());
    const auto within = [](int32_t number, int bound) {
      return number >= -bound && number <= bound;
    };
    if (std::ssize(numbers) != 2 + types || numbers[0] < 0 ||
        numbers[0] > task_.options.identifications || !within(numbers[1], kMostUnpaid))
      return false;
    identifications_ = numbers[0];
    unpaid_ = numbers[1];
    looks_.clear();
    identified_.clear();
    for (const int32_t look : numbers.subspan(2)) {
      if (!within(look, types)) return false;
      looks_.push_back(static_cast<ObjectId>(std::abs(look)));
      identified_.push_back(look < 0);
    }
    return task_.looks.IsPossible(looks_);
  }

  Polypile& task_;
  std::vector<Item> items_;
  int charges_ = 0;
  // The rest are for hidden types.
  int identifications_ = 0;
  int unpaid_ = 0;
  Looks::Assignment looks_;
  std::vector<bool> identified_;
};

std::unique_ptr<Episode> Polypile::NewEpisode() { return std::make_unique<PolypileEpisode>(*this); }

}  // namespace

std::unique_ptr<Task> MakePolypile(const World& world, PolypileOptions options) {
  return std::make_unique<Polypile>(world, std::move(options));
}

}  // namespace polyrules::env
