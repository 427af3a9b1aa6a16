#include "server/api/read/plan.h"

#include <algorithm>
#include <utility>

#include "core/rules/hero/armor_class.h"
#include "server/api/read/hero.h"
#include "server/api/read/own_layout.h"
#include "server/api/read/request.h"
#include "server/api/read/want.h"

namespace polyrules::api {
namespace {

constexpr uint64_t kMostWants = 32;
constexpr uint64_t kMostPlannedStacks = 500;
constexpr uint64_t kMostPlays = 1'000'000;
constexpr int64_t kMostPotions = 1'000'000;
constexpr int kBestArmor = 127;
constexpr double kHighestGolemPrice = 1e15;

void ReadWants(const google::protobuf::RepeatedPtrField<v1::Want>& messages, const char* field,
               PlanProblem& problem, Checker& check) {
  const Path at;
  for (int i = 0; i < messages.size() && check.ok(); ++i) {
    NamedWant named = ReadWant(messages[i], *problem.scenario.start.ruleset, at(field, i), check);
    check.Require(
        std::ranges::count(problem.want_names, named.name) == 0 || messages[i].has_items(),
        at(field, i), "%s is given twice", Quote(named.name));
    problem.want_names.push_back(std::move(named.name));
    problem.question.objective.wants.push_back(named.want);
  }
}

int UnitsOf(const std::vector<Item>& stacks, int64_t most) {
  int64_t units = 0;
  for (const Item& stack : stacks) units += stack.quantity;
  return static_cast<int>(std::min(units, most));
}

// The stacks that have one of the letters.
absl::flat_hash_set<ItemId> ReadLetters(const std::string& letters, const char* field,
                                        const PlanProblem& problem, Checker& check) {
  absl::flat_hash_set<ItemId> stacks;
  std::string known = " ,";
  for (const Item& item : OpenStacks(problem.scenario.start)) {
    const std::string letter = problem.OriginOf(item).Letter();
    known += letter;
    if (!letter.empty() && letters.find(letter) != std::string::npos) stacks.insert(item.id);
  }
  const size_t stray = letters.find_first_not_of(known);
  if (stray != std::string::npos)
    check.Fail(Path()(field), "no item has the letter %s", Quote(letters.substr(stray, 1)));
  return stacks;
}

void ChooseWands(const v1::PlanRequest& request, PlanProblem& problem) {
  plan::Question& question = problem.question;
  std::vector<PackSupplies::Wand>& wands = problem.supplies.wands;
  if (!GivesCharges(request))
    std::erase_if(wands,
                  [&](const PackSupplies::Wand& wand) { return question.kept.contains(wand.id); });
  for (PackSupplies::Wand& wand : wands) {
    if (wand.MayExplode() && question.holy_water > 0) {
      --question.holy_water;
      wand = {.id = wand.id, .charges = wand.charges, .gets_holy_water = true};
    }
    // A player who gives charges or a layout means to zap.
    wand.is_too_risky &= !GivesCharges(request) && request.layout().empty();
  }
}

void ReadSupplies(const v1::PlanRequest& request, PlanProblem& problem, Checker& check) {
  plan::Question& question = problem.question;
  const Ruleset& ruleset = *problem.scenario.start.ruleset;
  PackSupplies& supplies = problem.supplies = FindSupplies(problem);
  const auto is_spent = [&](const Item& item) { return question.spent.contains(item.id); };
  std::erase_if(supplies.restore_ability, is_spent);
  std::erase_if(supplies.identify_scrolls, is_spent);
  std::erase_if(supplies.potions,
                [&](const Item& item) { return question.kept.contains(item.id); });

  if (request.holy_water() == 0) supplies.holy_water.clear();
  question.holy_water = static_cast<int>(std::min<int64_t>(request.holy_water(), kMostPotions));
  ChooseWands(request, problem);

  check.Require(!GivesCharges(request) || request.zapped() == 0, Path()("zapped"),
                "can't be given beside charges");
  question.charges = GivesCharges(request)
                         ? plan::Charges(static_cast<int>(request.charges()))
                         : ChargesOf(supplies.wands, request.zapped(), problem, check);
  question.potions = request.has_potions() ? static_cast<int>(request.potions())
                                           : UnitsOf(supplies.potions, plan::kMostCharges);
  if (ruleset.items.changes_are_temporary) {
    question.objective.restore_ability =
        request.has_restore_ability()
            ? static_cast<int>(std::min<int64_t>(request.restore_ability(), kMostPotions))
            : UnitsOf(supplies.restore_ability, kMostPotions);
  }
  question.identifications =
      IsBlank(request.identify())
          ? IdentificationsIn(supplies.identify_scrolls)
          : ReadIdentifications(request.identify(), Path()("identify"), check);
  question.discovered = problem.notes.knowledge.identified;
  for (const v1::Discovery& discovery : problem.notes.knowledge.discoveries) {
    if (const auto type = ruleset.object_names.Find(discovery.name()))
      question.discovered.push_back(*type);
  }
  for (size_t i = 1; supplies.can_test_gems && i < ruleset.objects.size(); ++i) {
    if (ruleset.objects[i].Is(ObjectClass::kGem))
      question.discovered.push_back(static_cast<ObjectId>(i));
  }
}

// What the core can't see: a shop's claim, and the supplies that the plan counts on.
std::optional<PlanProblem::Kept> WhyReserved(const Item& item, const PlanProblem& problem) {
  const plan::Question& question = problem.question;
  const Origin& origin = problem.OriginOf(item);
  const auto is_among = [&](const std::vector<Item>& stacks) {
    return std::ranges::count(stacks, item.id, &Item::id) > 0;
  };
  if (question.kept.contains(item.id)) return {{"you said to keep it"}};
  if (is_among(problem.supplies.holy_water)) return {{"it is for blessing"}};
  const auto wand = std::ranges::find(problem.supplies.wands, item.id, &PackSupplies::Wand::id);
  if (wand != problem.supplies.wands.end())
    return {{wand->is_too_risky ? "it is too dangerous to zap while it is cursed"
                                : "it is for zapping"}};
  if (question.potions > 0 && is_among(problem.supplies.potions)) return {{"it is for dipping"}};
  if (origin.IsLeashed()) return {{"it can't be dropped while a pet is on it"}};
  if (question.spent.contains(item.id)) return std::nullopt;
  if (origin.said.contents > 0) return {{"it holds other items", true}};
  if (origin.IsQuivered()) return {{"it is in your quiver", true}};
  if (origin.IsUnpaid())
    return {{"it is a shop's, and changing it would anger the shopkeeper", true}};
  if (question.objective.restore_ability > 0 && is_among(problem.supplies.restore_ability))
    return {{"it is for fixing hazy items", true}};
  // One who can identify everything has other means.
  if (question.identifications > 0 && question.identifications != plan::kAllIdentified &&
      is_among(problem.supplies.identify_scrolls))
    return {{"it is for identifying", true}};
  return std::nullopt;
}

void ReadStacks(PlanProblem& problem, Checker& check) {
  plan::Question& question = problem.question;
  bool has_contents = false;
  for (const Item& item : OpenStacks(problem.scenario.start)) {
    const Origin& origin = problem.OriginOf(item);
    check.Require(!question.kept.contains(item.id) || !question.spent.contains(item.id),
                  Path()("spend"), "%s is in keep too", Quote(origin.Letter()));
    check.Require(
        !question.spent.contains(item.id) || (item.slot == Slot::kNone && !item.IsArtifact()),
        Path()("spend"), "%s is worn, wielded or an artifact, which no plan lays",
        Quote(origin.Letter()));
    if (origin.IsUnpaid()) question.unpaid.insert(item.id);
    has_contents |= item.content_count > 0;
    if (!origin.Called().empty() || !origin.Named().empty())
      question.labels[item.id] = origin.Called() + " " + origin.Named();
    if (std::optional<PlanProblem::Kept> kept = WhyReserved(item, problem)) {
      question.kept.insert(item.id);
      problem.why_kept[item.id] = *std::move(kept);
    }
  }
  if (has_contents) {
    problem.notes.assumptions.emplace_back(
        "What is in a container stays there. Take out what may be zapped, and ask again.");
  }
}

// The few charges that any item has by default would make a marker useless.
void FillMarkers(PlanProblem& problem) {
  World& world = problem.scenario.start;
  const ObjectId marker = world.ruleset->known_objects.magic_marker;
  const auto fill = [&](std::vector<Item>& items) {
    for (Item& item : items) {
      if (item.type == marker && !ShowsCharges(problem.OriginOf(item)))
        item.charges = static_cast<int16_t>((*world.ruleset)[marker].fresh_charges.low);
    }
  };
  fill(world.hero.pack);
  for (Pile& pile : world.piles) fill(pile.items);
  for (UnknownType& unknown : problem.scenario.unknowns.types) {
    for (UnknownType::Stack& stack : unknown.stacks) fill(stack.candidates);
  }
}

bool UsesAnything(const Hero& hero) {
  return std::ranges::any_of(hero.pack, [](const Item& item) { return item.slot != Slot::kNone; });
}

// An end state spells out the defaults, so it goes by the values and not by what was given.
bool ShowsStrength(const Hero& hero) {
  return hero.form || hero.level != kDefaultLevel || hero.natural.hp != kDefaultHeroHp ||
         UsesAnything(hero);
}

void PriceGolems(const v1::PlanRequest& request, const Call& call, PlanProblem& problem) {
  World world = problem.scenario.start;
  // One page of an inventory may leave the armour out.
  const std::optional<int> shown = problem.notes.shown_armor_class;
  if (shown)
    world.hero.protection += ArmorClass(world) - std::clamp(*shown, -kBestArmor, kBestArmor);
  problem.armor_class = ArmorClass(world);
  if (shown || ShowsStrength(world.hero)) {
    BudgetedEnumerator enumerator({}, problem.question.steps, call.cancelled);
    problem.fights = plan::RateGolems(world, problem.question.objective.Dearest(), enumerator);
    if (enumerator.is_spent()) problem.fights.clear();
  }
  if (request.has_golem_price()) {
    problem.question.golem_prices.fill(request.golem_price());
    for (plan::GolemFight& fight : problem.fights) fight.price = request.golem_price();
  } else if (!problem.fights.empty()) {
    problem.question.golem_prices = plan::PricesOf(problem.fights, *world.ruleset);
  }
}

}  // namespace

absl::StatusOr<PlanProblem> ReadPlan(const v1::PlanRequest& request, const Call& call) {
  const Path at;
  Checker check = CheckRequest(request, call.limits);
  check.Require(!request.wants().empty(), at("wants"), "is missing");
  check.Limit(request.wants_size() + request.worths_size(), at("wants"), "wants and worths",
              kMostWants);
  check.Limit(request.charges(), at("charges"), "charges in a plan", plan::kMostCharges);
  check.Require(request.charges() == 0 || !request.no_charges(), at("no_charges"),
                "can't be given beside charges");
  check.Limit(request.potions(), at("potions"), "potions in a plan", plan::kMostCharges);
  check.Limit(request.trials(), at("trials"), "trials", std::min(kMostPlays, call.limits.trials));
  check.Require(!request.has_trials() || request.trials() > 0, at("trials"), "must be at least 1");
  check.Require(request.golem_price() >= 0 && request.golem_price() <= kHighestGolemPrice,
                at("golem_price"), "%g is not within 0 to %g", request.golem_price(),
                kHighestGolemPrice);
  check.Require(!request.scenario().hero().dead(), at("hero"), "is dead");
  if (!check.ok()) return check.status();

  absl::StatusOr<AdviceInput> input =
      ReadAdviceInput(request.scenario(), request.inventory(), nullptr, call);
  if (!input.ok()) return input.status();
  PlanProblem problem{*std::move(input)};
  check.Limit(OpenStacks(problem.scenario.start).size(), at("inventory"), "stacks in a plan",
              kMostPlannedStacks);
  if (!check.ok()) return check.status();
  plan::Question& question = problem.question;
  if (request.has_trials()) question.trials = request.trials();
  question.seed = request.seed();
  question.steps = static_cast<int64_t>(call.limits.odds_steps);
  question.interrupt = call.cancelled;
  ReadWants(request.wants(), "wants", problem, check);
  ReadWants(request.worths(), "worths", problem, check);
  question.kept = ReadLetters(request.keep(), "keep", problem, check);
  question.spent = ReadLetters(request.spend(), "spend", problem, check);
  ReadSupplies(request, problem, check);
  ReadStacks(problem, check);
  if (!request.layout().empty()) {
    question.layout = ReadOwnLayout(request.layout(), problem, at("layout"), check);
    check.Require(question.charges.most() > 0, at("layout"), "there is no charge to zap it with");
    const auto is_of_no_help = [&](const PackSupplies::Wand& wand) {
      return wand.charges == 0 ||
             std::ranges::count(question.layout, wand.id, &plan::OwnPortion::item) > 0;
    };
    const std::vector<PackSupplies::Wand>& wands = problem.supplies.wands;
    check.Require(GivesCharges(request) || !std::ranges::all_of(wands, is_of_no_help), at("layout"),
                  "lays the wand that is to zap it");
  }
  if (!check.ok()) return check.status();
  // A status line shows a real pack, even where this page of it has nothing in use.
  question.is_whole_pack =
      UsesAnything(problem.scenario.start.hero) || problem.notes.shown_armor_class.has_value();
  FillMarkers(problem);
  PriceGolems(request, call, problem);
  return problem;
}

}  // namespace polyrules::api
