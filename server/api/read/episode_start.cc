#include "server/api/read/episode_start.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/analysis/plan/inventory.h"
#include "core/env/advice.h"
#include "core/env/pet_polymorph.h"
#include "core/env/piling/stack_table.h"
#include "core/env/stash/limits.h"
#include "core/error_details.h"
#include "core/rules/hero/armor_class.h"
#include "server/api/read/plan.h"
#include "server/api/read/scenario.h"
#include "server/api/rpc/budgets.h"

namespace polyrules::api {
namespace {

using Options = v1::EnvironmentOptions;

absl::Status Under(const Path& at, const absl::Status& status) {
  if (absl::IsCancelled(status)) return status;
  ErrorDetails details = DetailsOf(status);
  const std::string prefix = at.Spell() + (details.field.empty() ? ": " : ".");
  details.field = details.field.empty() ? at.Spell() : prefix + details.field;
  return WithDetails({status.code(), absl::StrCat(prefix, status.message())}, details);
}

void ReadWishList(const v1::EpisodeStart& start, const Ruleset& ruleset, env::Position& position,
                  Checker& check) {
  const Path at;
  for (int i = 0; i < start.wants_size() && check.ok(); ++i) {
    const v1::StashWant& want = start.wants(i);
    const Path want_at = at("wants", i);
    check.NoUnknownFields(want, want_at);
    const ObjectId type = check.Named(ruleset, ruleset.object_names, want.name(), want_at("name"));
    check.Require(env::StackTable::Of(ruleset).IsFodder(type), want_at("name"),
                  "is no potion, scroll, ring, wand, amulet, tool or armour that polymorph makes");
    check.Require(std::ranges::count(position.wants, type, &env::Want::type) == 0, want_at("name"),
                  "is given twice");
    position.wants.push_back(
        {type,
         static_cast<int16_t>(check.Within(want.value(), 1, env::kDearestWant, want_at("value"))),
         static_cast<int16_t>(check.Within(want.has_count() ? want.count() : 1, 1, env::kMostUnits,
                                           want_at("count")))});
  }
}

void ReadNumbers(const v1::EpisodeStart& start, Options::TaskCase kind, env::Position& position,
                 Checker& check) {
  const Path at;
  const bool is_stash = kind == Options::kStash;
  const bool zaps = is_stash || kind == Options::kPolypile;
  const auto read = [&](const char* field, bool is_given, int given, bool is_used, Range range) {
    check.Require(!is_given || is_used, at(field), "is of no use in this task");
    return is_given ? std::optional(check.Within(given, range.low, range.high, at(field)))
                    : std::nullopt;
  };
  constexpr Range kSupply{0, env::kMostSupplies};
  const std::optional<int> least =
      read("charges", start.has_charges(), start.charges(), zaps, kSupply);
  const std::optional<int> most = read("max_charges", start.has_max_charges(), start.max_charges(),
                                       zaps, {least.value_or(0), kSupply.high});
  if (least || most) position.charges = {least.value_or(0), most.value_or(least.value_or(0))};
  position.identifications =
      read("identifications", start.has_identifications(), start.identifications(), zaps, kSupply);
  position.holy_water =
      read("holy_water", start.has_holy_water(), start.holy_water(), is_stash, kSupply);
  position.potions = read("potions", start.has_potions(), start.potions(), is_stash, kSupply);
  position.fixes = read("fixes", start.has_fixes(), start.fixes(), is_stash, kSupply);
  position.stake =
      read("stake", start.has_stake(), start.stake(), is_stash, {0, env::kHighestValue});
  position.tries = read("tries", start.has_tries(), start.tries(), kind == Options::kPetPolymorph,
                        {1, env::kMostPetTries});
  check.Require(start.wants().empty() || is_stash, at("wants"), "is of no use in this task");
}

// The piles, if the user has listed any. Otherwise it is what a plan would stake of the pack, and
// of whatever a pasted screen shows underfoot.
void FindFodder(const PlanProblem& problem, bool lists_piles, const env::Task& task,
                env::Position& position, v1::StartLetters& letters, Checker& check) {
  const World& world = problem.scenario.start;
  const env::StackTable& table = env::StackTable::Of(*world.ruleset);
  const Path root;
  const Path at = root("scenario");
  for (uint32_t i = 0; i < world.hero.pack.size() && !lists_piles; ++i)
    position.fodder.push_back({Place::List::kPack, 0, i});
  for (uint32_t pile = 0; pile < world.piles.size(); ++pile) {
    for (uint32_t i = 0; i < world.piles[pile].items.size(); ++i)
      position.fodder.push_back({Place::List::kPile, pile, i});
  }
  if (!lists_piles) {
    absl::flat_hash_set<ItemId> staked;
    for (const plan::Entry& entry : plan::TakeInventory(problem.scenario, problem.question)) {
      if (!entry.IsFodder() || !table.IsFodder(entry.item)) continue;
      for (const plan::Entry::Part& part : entry.parts) staked.insert(part.id);
    }
    std::erase_if(position.fodder,
                  [&](Place place) { return !staked.contains(At(place, world).id); });
  }
  for (const Place place : position.fodder) {
    const Item& item = At(place, world);
    const Origin& origin = problem.OriginOf(item);
    const bool is_known = IsIdentified(item, problem.scenario);
    check.Require(table.IsFodder(item) || (!is_known && table.IsFodder(item.type)), at,
                  "%s is not fodder: that is a potion, scroll, ring, wand, amulet, tool or armour "
                  "that is no artifact, and holds nothing",
                  Quote(WordsFor(origin)));
    check.Require(item.quantity <= env::kMostUnits, at, "%s has more than %d units; split it",
                  Quote(WordsFor(origin)), env::kMostUnits);
    letters.add_letters(origin.Letter());
  }
  check.Require(position.fodder.size() <= task.spaces().parts, at,
                "has %d stacks of fodder, and the task has room for %d; use a larger one, or list "
                "those that may be zapped as piles",
                position.fodder.size(), task.spaces().parts);
  while (letters.letters_size() < static_cast<int>(task.spaces().parts)) letters.add_letters();
}

// What the pack shows, as for a plan, less anything that is to be zapped itself.
void CountSupplies(const PlanProblem& problem, bool is_stash, env::Position& position) {
  const World& world = problem.scenario.start;
  const auto carried = [&](std::vector<Item> stacks) {
    std::erase_if(stacks, [&](const Item& item) {
      return std::ranges::count(world.hero.pack, item.id, &Item::id) == 0;
    });
    return stacks;
  };
  const auto held = [](int count) { return std::min(count, env::kMostSupplies); };
  const auto units = [&](const std::vector<Item>& stacks) {
    int count = 0;
    for (const Item& item : carried(stacks)) count = held(count + held(item.quantity));
    return count;
  };
  const plan::Charges& charges = problem.question.charges;
  if (!position.charges && !problem.supplies.wands.empty())
    position.charges = {held(charges.least()), held(charges.most())};
  if (!is_stash) return;
  position.potions = position.potions.value_or(units(problem.supplies.potions));
  position.fixes = position.fixes.value_or(
      world.ruleset->items.changes_are_temporary ? units(problem.supplies.restore_ability) : 0);
  position.identifications = position.identifications.value_or(
      held(IdentificationsIn(carried(problem.supplies.identify_scrolls))));
}

absl::Status ReadPack(v1::Scenario scenario, bool is_stash, const env::Task& task, const Call& call,
                      env::Position& position, v1::StartLetters& letters) {
  v1::PlanRequest request;
  *request.mutable_scenario() = std::move(scenario);
  // A plan stakes only the classes that it has a use for.
  for (const char* name : {"potion", "scroll", "ring", "wand", "amulet", "tool", "armor"})
    request.add_wants()->set_text(name);
  absl::StatusOr<PlanProblem> problem = ReadPlan(request, call);
  if (!problem.ok()) return Under(Path()("scenario"), problem.status());
  Checker check;
  FindFodder(*problem, !request.scenario().piles().empty(), task, position, letters, check);
  if (!check.ok()) return check.status();
  CountSupplies(*problem, is_stash, position);
  position.discovered = problem->question.discovered;
  for (const Item& item : OpenStacks(problem->scenario.start)) {
    if (IsIdentified(item, problem->scenario)) position.discovered.push_back(item.type);
  }
  position.scenario = std::move(problem->scenario);
  World& world = position.scenario.start;
  world.hero.protection += ArmorClass(world) - problem->armor_class;
  return absl::OkStatus();
}

size_t BytesOf(const Scenario& scenario) {
  const World& world = scenario.start;
  size_t items = world.hero.pack.size() + world.monster_items.size() + world.contents.size();
  for (const Pile& pile : world.piles) items += 1 + pile.items.size();
  for (const UnknownType& type : scenario.unknowns.types)
    items += type.stacks.size() * type.stacks.front().candidates.size();
  return 2 * (sizeof(World) + items * sizeof(Item) + world.monsters.size() * sizeof(Monster));
}

absl::Status AddStart(const v1::EpisodeStart& start, Options::TaskCase kind, env::Task& task,
                      const Call& call, Openings& out) {
  v1::StartLetters& letters = out.letters.emplace_back();
  const Path root;
  const Path at = root("scenario");
  const Ruleset& ruleset = task.ruleset();
  env::Position position;
  Checker check;
  check.NoUnknownFields(start, root);
  check.Require(start.has_scenario(), at, "is missing");
  check.Require(start.scenario().actions().empty(), at("actions"),
                "must be empty, since the agent chooses them");
  v1::Scenario scenario = start.scenario();
  if (IsBlank(scenario.ruleset())) scenario.set_ruleset(std::string(ruleset.name));
  const Ruleset& named = check.Game(scenario.ruleset(), at("ruleset"));
  check.Require(&named == &ruleset, at("ruleset"), "is %s, but the task's is %s", named.name,
                ruleset.name);
  ReadNumbers(start, kind, position, check);
  ReadWishList(start, ruleset, position, check);
  if (!check.ok()) return check.status();
  if (task.facts().has_stacks) {
    absl::Status read =
        ReadPack(std::move(scenario), kind == Options::kStash, task, call, position, letters);
    if (!read.ok()) return read;
  } else {
    absl::StatusOr<Scenario> read = ReadScenario(scenario, call.limits, at);
    if (!read.ok()) return read.status();
    position.scenario = *std::move(read);
  }
  const StepBudget budget = StepBudgetOf(call);
  const auto lock = env::LockTables(task, budget);
  if (!lock.ok()) return lock.status();
  absl::StatusOr<env::Opening> opening = task.Open(position, budget);
  if (!opening.ok()) return opening.status();
  out.openings.push_back(*std::move(opening));
  const size_t bytes = BytesOf(position.scenario);
  out.bytes += bytes;
  if (!task.facts().has_stacks) out.episode_bytes = std::max(out.episode_bytes, bytes);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Openings> ReadStarts(const EpisodeStarts& starts, Options::TaskCase kind,
                                    env::Task& task, const Call& call, const Path& at) {
  Openings read;
  for (int i = 0; i < starts.size(); ++i) {
    if (call.cancelled && call.cancelled()) return absl::CancelledError("the call was cancelled");
    if (const absl::Status added = AddStart(starts[i], kind, task, call, read); !added.ok())
      return Under(at("starts", i), added);
    Checker check;
    check.Limit(read.bytes, at("starts"), "session bytes", call.limits.session_bytes);
    if (!check.ok()) return check.status();
  }
  return read;
}

}  // namespace polyrules::api
