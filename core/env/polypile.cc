#include "core/env/polypile.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/analysis/draw_unknowns.h"
#include "core/env/piling/fodder.h"
#include "core/env/piling/hidden_types.h"
#include "core/env/piling/line_zap.h"
#include "core/env/polypile_planner.h"
#include "core/env/polypile_view.h"
#include "core/error_details.h"
#include "core/rules/hero/luck.h"
#include "core/text/print_item.h"

namespace polyrules::env {
namespace {

// The choices for a stack. Those between are the squares.
constexpr uint8_t kKeep = 0;
constexpr uint8_t kIdentify = kSquares + 1;

constexpr int kLargestFodder = 6;
constexpr std::array<uint8_t, 8> kSizes = {1, 1, 1, 2, 2, 3, 4, kLargestFodder};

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
      : options(std::move(given)),
        table(StackTable::Of(*world.ruleset)),
        fodder(world, kSizes, [](const ObjectType& /*type*/) { return true; }),
        looks(*world.ruleset) {
    const Ruleset& game = *world.ruleset;
    constexpr size_t kBytesOfEpisode = 1000;
    constexpr size_t kBytesOfStack = 100;
    constexpr size_t kBytesOfLook = 4;
    facts_ = {.spaces = PolypileSpaces(game, options),
              .world = world,
              .knows_best = !options.hidden,
              .has_stacks = true,
              .episode_bytes = kBytesOfEpisode + options.stacks * kBytesOfStack +
                               (options.hidden ? game.objects.size() * kBytesOfLook : 0),
              .step_cost = options.hidden ? options.stacks + size_t{4} : options.stacks / 4 + 1};
    for (size_t id = 1; id < game.objects.size(); ++id) {
      const ObjectType& type = game.objects[id];
      of_type[id] = {static_cast<uint16_t>(options.values[id]),
                     static_cast<uint8_t>(Index(type.object_class) + 1),
                     static_cast<uint8_t>(type.Is(Tag::kMagical))};
    }
  }

  std::unique_ptr<Episode> NewEpisode() override;
  absl::StatusOr<Opening> Open(const Position& position, const StepBudget& budget) override;

  int ValueOf(Stack stack) const { return options.values[Index(stack.type())] * stack.units(); }

  const PolypileOptions options;
  const StackTable& table;
  const Fodder fodder;
  const Looks looks;
  std::array<TypeColumns, Stack::kTypes> of_type{};
  std::optional<PolypilePlanner> planner;
};

// A stack keeps its place.
class PolypileEpisode final : public Episode {
 public:
  explicit PolypileEpisode(Polypile& task) : task_(task), count_(task.options.stacks) {}

  void Start(Dice& dice) override {
    const uint32_t* const words = dice.Words(count_);
    for (size_t i = 0; i < count_; ++i) stacks_[i] = task_.fodder.Draw(words[i]);
    luck_ = 0;
    Begin(task_.options.charges, task_.options.identifications, dice);
  }

  void Start(const Position& position, Dice& dice) {
    World world = position.scenario.start;
    DrawUnknowns(position.scenario.unknowns, world, dice);
    stacks_ = {};
    for (size_t i = 0; i < position.fodder.size(); ++i) {
      const Item& item = At(position.fodder[i], world);
      // What turns out to be no fodder, such as a wand of polymorph, stays in the pack.
      if (task_.table.IsFodder(item)) stacks_[i] = task_.table.Pack(item);
    }
    luck_ = Luck(world);
    Begin(position.charges.value_or(task_.options.charges),
          position.identifications.value_or(task_.options.identifications), dice);
    if (!is_hidden_) return;
    for (const ObjectId type : position.discovered) hidden_.Identify(type);
  }

  StepResult Step(Move move, Dice& dice) override {
    const bool identified = is_hidden_ && Identify(move);
    const bool zaps = charges_ > 0 && LaysAny(move);
    const int gain = zaps ? ZapOnce(move, dice) : 0;
    const bool terminated = charges_ == 0 || (!zaps && !identified);
    if (!is_hidden_) return {gain, terminated};
    // A reward on the way would tell what the stacks have become.
    unpaid_ += gain;
    return {terminated ? TakeUnpaid() : 0, terminated};
  }

  int TakeUnpaid() override { return std::exchange(unpaid_, 0); }

  std::unique_ptr<Episode> Clone() const override {
    return std::make_unique<PolypileEpisode>(*this);
  }

  // What the first stacks were worth is hidden too, so they change with the rest.
  void Redraw(Dice& dice) override {
    if (!is_hidden_) return;
    unpaid_ -= value_ - FirstValue();
    hidden_.Redraw(task_.table, stacks(), first_stacks_, dice);
    LookUpTypes();
    unpaid_ += value_ - FirstValue();
  }

  void Observe(std::span<int16_t> row) const override {
    // A column too many is overwritten by what follows.
    const size_t width = kSeenColumns - (is_hidden_ ? 0 : 1);
    WriteSeen(stacks(), columns_.data(), kLargestFodder, width, row.data());
    row[count_ * width] = static_cast<int16_t>(std::min(charges_, task_.options.charges.high));
    if (is_hidden_) Hide(row);
  }

  void Mask(MaskWriter& mask) const override {
    constexpr uint8_t kKeepOnly = 1U << kKeep;
    const uint8_t of_stack = charges_ > 0 ? (1U << kIdentify) - 1 : kKeepOnly;
    if (!is_hidden_) {
      static_assert(kIdentify == 8);
      WriteByPresence(stacks(), of_stack, kKeepOnly, mask.bytes());
      return;
    }
    for (const Stack stack : stacks()) {
      mask.Put(stack.units() > 0 ? of_stack : kKeepOnly, kIdentify);
      mask.Put(CanIdentify(stack) ? 1 : 0);
    }
  }

  std::string Render() const override {
    std::string text = absl::StrFormat("Charges: %d", charges_);
    if (is_hidden_) absl::StrAppendFormat(&text, "  Identifications: %d", identifications_);
    for (size_t i = 0; i < count_; ++i) {
      const Stack stack = stacks_[i];
      if (stack.units() == 0) continue;
      absl::StrAppendFormat(&text, "\n%2d  %s", i, PrintItemLine(task_.ruleset(), LineOf(stack)));
      if (IsKnown(stack) && task_.ValueOf(stack) > 0)
        absl::StrAppendFormat(&text, ", worth %d", task_.ValueOf(stack));
    }
    return text + "\n";
  }

  // The spoilers' advice: spread all that is known to be unwanted over the squares that the beam is
  // sure to reach, and one more. First the identifications go to the largest stacks.
  void RuleOfThumb(std::span<uint8_t> move) const override {
    const auto worth_asking = [&](Stack stack) { return CanIdentify(stack) ? stack.units() : 0; };
    const auto largest = std::ranges::max_element(stacks(), {}, worth_asking);
    if (worth_asking(*largest) > 0) {
      move[largest - stacks().begin()] = kIdentify;
      return;
    }
    for (size_t i = 0, laid = 0; i < count_ && charges_ > 0; ++i) {
      if (stacks_[i].units() > 0 && IsKnown(stacks_[i]) && task_.ValueOf(stacks_[i]) == 0)
        move[i] = static_cast<uint8_t>(1 + laid++ % (plan::kSureSquares + 1));
    }
  }

  absl::Status Best(std::span<uint8_t> move, const StepBudget& budget) const override {
    std::optional<PolypilePlanner>& planner = task_.planner;
    if (!planner) planner.emplace(task_.facts().world, task_.options.values, budget.steps);
    std::vector<Item> items;
    for (const Stack stack : stacks()) items.push_back(stack.ToItem(ItemId{1}));
    absl::Status chosen = planner->Choose(items, charges_, move, budget);
    if (!chosen.ok()) planner.reset();
    return chosen;
  }

  // The stacks are the hero's, and a stack's id is its place, from 1. The numbers are
  // the charges, and if types are hidden, then the identifications, the unpaid reward, those of
  // HiddenTypes, and the type and units of each of the first stacks.
  // Last is Luck. Version 1 has neither that nor the first stacks.
  StoredEpisode Store() const override {
    StoredEpisode stored{task_.facts().world, {charges_}};
    StoreStacks(stacks(), stored.world);
    if (is_hidden_) {
      stored.numbers.insert(stored.numbers.end(), {identifications_, unpaid_});
      hidden_.Store(stored.numbers);
      for (const Stack stack : first_stacks_)
        stored.numbers.insert(stored.numbers.end(),
                              {static_cast<int>(stack.type()), stack.units()});
    }
    stored.numbers.push_back(luck_);
    return stored;
  }

  bool Load(const StoredEpisode& stored) override {
    std::span<const int32_t> numbers = stored.numbers;
    const bool has_luck = numbers.size() > (is_hidden_ ? 3 + task_.ruleset().objects.size() : 1);
    luck_ = has_luck ? numbers.back() : 0;
    if (has_luck) numbers = numbers.first(numbers.size() - 1);
    if (luck_ < -kWidestLuck || luck_ > kWidestLuck) return false;
    if (!LoadStacks(stored.world, task_.table, stacks()) || numbers.empty() || numbers[0] < 0 ||
        numbers[0] > kMostPolypileCharges)
      return false;
    charges_ = numbers[0];
    LookUpTypes();
    return task_.options.hidden ? LoadHidden(numbers.subspan(1)) : numbers.size() == 1;
  }

 private:
  std::span<Stack> stacks() { return {stacks_.data(), count_}; }
  std::span<const Stack> stacks() const { return {stacks_.data(), count_}; }

  void Begin(Range charges, int identifications, Dice& dice) {
    charges_ = dice.Between(charges.low, charges.high);
    LookUpTypes();
    if (!task_.options.hidden) return;
    identifications_ = identifications;
    unpaid_ = 0;
    hidden_.Start();
    hidden_.Show(stacks(), dice);
    first_stacks_.assign(stacks().begin(), stacks().end());
  }

  bool IsKnown(Stack stack) const { return !is_hidden_ || hidden_.IsKnown(stack.type()); }
  bool CanIdentify(Stack stack) const { return identifications_ > 0 && !IsKnown(stack); }

  void Hide(std::span<int16_t> row) const {
    for (size_t i = 0; i < count_; ++i) {
      Seen seen;
      std::memcpy(&seen, &row[i * kSeenColumns], sizeof(seen));
      if (!IsKnown(stacks_[i]))
        seen = {.quantity = seen.quantity,
                .blessing = seen.blessing,
                .object_class = seen.object_class};
      seen.appearance = static_cast<int16_t>(hidden_.LookOf(stacks_[i].type()));
      std::memcpy(&row[i * kSeenColumns], &seen, sizeof(seen));
    }
    row.back() = static_cast<int16_t>(
        std::min(identifications_, std::max(1, task_.options.identifications)));
  }

  // After any change of the stacks.
  void LookUpTypes() {
    const auto& of_type = task_.of_type;
    const size_t count = count_;
    int value = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) {
      const TypeColumns columns = of_type[Index(stacks_[i].type())];
      columns_[i] = columns;
      value += columns.value * stacks_[i].units();
    }
    value_ = value;
  }

  int FirstValue() const {
    int value = 0;
    for (const Stack stack : first_stacks_) value += task_.ValueOf(stack);
    return value;
  }

  ItemLine LineOf(Stack stack) const {
    ItemLine line{.quantity = stack.units(), .buc = stack.buc()};
    if (IsKnown(stack)) {
      line.type = stack.type();
      return line;
    }
    const ObjectId look = hidden_.LookOf(stack.type());
    line.object_class = task_.ruleset()[look].object_class;
    line.appearance = task_.ruleset()[look].appearance;
    line.candidates = {look};
    return line;
  }

  // Says whether anything was.
  bool Identify(Move move) {
    const int before = identifications_;
    for (size_t i = 0; i < count_; ++i) {
      if (move[i] != kIdentify || !CanIdentify(stacks_[i])) continue;
      hidden_.Identify(stacks_[i].type());
      --identifications_;
    }
    return identifications_ < before;
  }

  bool LaysAny(Move move) const {
    // Some at a time, so that the first test nearly always settles it.
    constexpr size_t kAtOnce = 4;
    for (size_t first = 0; first < count_; first += kAtOnce) {
      int units = 0;
      for (size_t i = first; i < first + kAtOnce; ++i)
        units |= stacks_[i].units() & -static_cast<int>(IsSquare(move[std::min(i, count_ - 1)]));
      if (units != 0) return true;
    }
    return false;
  }

  // Returns the gain in value.
  int ZapOnce(Move move, Dice& dice) {
    --charges_;
    Outcomes outcomes;
    DrawOutcomes(task_.table, stacks(), outcomes, dice);
    Zap({move, outcomes, luck_}, task_.table.ruleset(), stacks(), dice);
    if (is_hidden_) hidden_.Show(stacks(), dice);
    const int before = value_;
    LookUpTypes();
    return value_ - before;
  }

  bool LoadHidden(std::span<const int32_t> numbers) {
    constexpr int kMostUnpaid = 4 * kMostStacks * kMostUnits * kHighestValue;
    const size_t types = task_.ruleset().objects.size();
    if (numbers.size() < 2 + types || numbers[0] < 0 || numbers[0] > kMostStacks ||
        numbers[1] < -kMostUnpaid || numbers[1] > kMostUnpaid)
      return false;
    identifications_ = numbers[0];
    unpaid_ = numbers[1];
    return hidden_.Load(numbers.subspan(2, types)) && LoadFirstStacks(numbers.subspan(2 + types));
  }

  bool LoadFirstStacks(std::span<const int32_t> numbers) {
    // Version 1 has none, and what has been earned so far then stays as it is in a redraw.
    first_stacks_.assign(stacks().begin(), stacks().end());
    if (numbers.empty()) return true;
    if (numbers.size() != 2 * count_) return false;
    for (size_t i = 0; i < count_; ++i) {
      const int32_t type = numbers[2 * i];
      const int32_t units = numbers[2 * i + 1];
      if (type < 0 || type >= std::ssize(task_.ruleset().objects) || units < 0 ||
          units > kMostUnits)
        return false;
      first_stacks_[i] = task_.table.Pack(static_cast<ObjectId>(type), {}, units);
    }
    return true;
  }

  Polypile& task_;
  size_t count_;
  int charges_ = 0;
  int luck_ = 0;
  int value_ = 0;
  bool is_hidden_ = task_.options.hidden;
  std::array<Stack, kMostStacks> stacks_{};
  std::array<TypeColumns, kMostStacks> columns_{};  // For each stack.
  // The rest are for hidden types.
  int identifications_ = 0;
  int unpaid_ = 0;
  std::vector<Stack> first_stacks_;
  HiddenTypes hidden_{task_.looks};
};

std::unique_ptr<Episode> Polypile::NewEpisode() { return std::make_unique<PolypileEpisode>(*this); }

absl::StatusOr<Opening> Polypile::Open(const Position& position, const StepBudget& /*budget*/) {
  if (position.identifications && !options.hidden)
    return InvalidField("identifications", "is of no use without hidden");
  return Opening{[position](Episode& episode, Dice& dice) {
    static_cast<PolypileEpisode&>(episode).Start(position, dice);
  }};
}

}  // namespace

std::unique_ptr<Task> MakePolypile(const World& world, PolypileOptions options) {
  return std::make_unique<Polypile>(world, std::move(options));
}

}  // namespace polyrules::env
