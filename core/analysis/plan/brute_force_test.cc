// The planner against a search that shares nothing with it but the rules.

#include <algorithm>
#include <map>
#include <random>
#include <tuple>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/analysis/plan/planner.h"
#include "core/chance/enumerator.h"
#include "core/rules/apply.h"
#include "gtest/gtest.h"
#include "testing/messages.h"
#include "testing/plans.h"

namespace polyrules {
namespace {

using Piece = std::tuple<ObjectId, Buc, int32_t>;
using Pieces = std::vector<Piece>;
using PileRow = std::vector<Pieces>;  // By distance. What is kept lies at 0.

class BruteForce {
 public:
  explicit BruteForce(const api::PlanProblem& problem)
      : world_(problem.scenario.start),
        ruleset_(*world_.ruleset),
        wants_(problem.question.objective.wants),
        potions_(problem.question.potions) {}

  double Best(Pieces pieces, int charges, int holy_water) {
    std::ranges::sort(pieces);
    double best = Value(pieces, charges, potions_);
    for (size_t i = 0; i < pieces.size() && holy_water > 0; ++i) {
      Pieces dipped = pieces;
      Buc& buc = std::get<Buc>(dipped[i]);
      if (buc == Buc::kBlessed) continue;
      buc = buc == Buc::kCursed ? Buc::kUncursed : Buc::kBlessed;
      best = std::max(best, Best(dipped, charges, holy_water - 1));
    }
    return best;
  }

 private:
  Item ItemOf(const Piece& piece) const {
    const auto [type, buc, quantity] = piece;
    return {.quantity = quantity,
            .type = type,
            .charges = 30,
            .buc = buc,
            .material = ruleset_[type].material};
  }

  bool IsTreasure(const Piece& piece) const {
    return plan::TreasureOf(ruleset_, ItemOf(piece)) != Treasure::kNone;
  }

  int WantOf(const Item& item) const {
    return static_cast<int>(
        std::ranges::find_if(
            wants_, [&](const plan::Want& want) { return want.items.Matches(ruleset_, item); }) -
        wants_.begin());
  }

  // The first type met that is the same in all that the rules and the wants read.
  Piece Lumped(const Item& item) {
    const ObjectType& type = ruleset_[item.type];
    const std::tuple key(WantOf(item), type.object_class, type.material, type.Is(Tag::kMagical),
                         type.Is(Tag::kStackable), type.Is(Tag::kImmune),
                         IsTreasure({item.type, item.buc, 1}));
    return {usual_.try_emplace(key, item.type).first->second, item.buc, item.quantity};
  }

  double Worth(const Pieces& pieces) const {
    double value = 0;
    for (int want = 0; want < std::ssize(wants_); ++want) {
      int units = 0;
      for (const Piece& piece : pieces)
        units += WantOf(ItemOf(piece)) == want ? std::get<int32_t>(piece) : 0;
      value += wants_[want].value * std::min(units, wants_[want].cap);
    }
    return value;
  }

  // What is left of a pile, and whether it cost the beam anything.
  const std::map<std::pair<Pieces, bool>, double>& Hit(const Pieces& pile, bool is_last) {
    const auto [entry, is_new] = hits_.try_emplace({pile, is_last});
    auto& outcomes = entry->second;
    if (!is_new) return outcomes;
    EventLog log;
    const auto rule = [&](Dice& dice) {
      log.events.clear();
      world_.monsters.clear();
      world_.underfoot().items.clear();
      for (const Piece& piece : pile) world_.underfoot().items.push_back(ItemOf(piece));
      Play play(world_, dice, &log);
      Perform(ZapPiles{.direction = Direction::kDown}, play);
    };
    EXPECT_TRUE(Enumerator({}, INT64_MAX / 2).Run(rule, [&](double probability) {
      Pieces left;
      for (const Item& item : world_.underfoot().items) {
        if (!is_last || WantOf(item) < std::ssize(wants_)) left.push_back(Lumped(item));
      }
      std::ranges::sort(left);
      const auto resisted = std::ranges::count_if(log.events, [](const Event& event) {
        return std::holds_alternative<ItemResisted>(event.kind);
      });
      outcomes[{left, resisted < std::ssize(pile)}] += probability;
    }));
    return outcomes;
  }

  double Beam(const PileRow& line, int distance, int range, const Pieces& after, int charges,
              int potions) {
    if (distance == std::ssize(line)) return Value(after, charges, potions);
    const auto with = [&](const Pieces& more) {
      Pieces all = after;
      all.insert(all.end(), more.begin(), more.end());
      return all;
    };
    if (distance > range || line[distance].empty())
      return Beam(line, distance + 1, range, with(line[distance]), charges, potions);
    double value = 0;
    for (const auto& [outcome, probability] : Hit(line[distance], charges + potions == 0)) {
      value += probability * Beam(line, distance + 1, range - (outcome.second ? 1 : 0),
                                  with(outcome.first), charges, potions);
    }
    return value;
  }

  // Lays the pieces from `index` on, of which `left` units are still in hand. Portions are named
  // apart, so a square can have several of one piece.
  double Lay(const Pieces& pieces, size_t index, int left, int distance, PileRow& line, int charges,
             int potions) {
    if (index == pieces.size()) {
      // Four squares tell only the shortest range from the rest.
      return (Beam(line, 1, 6, line[0], charges - 1, potions) +
              7 * Beam(line, 1, 7, line[0], charges - 1, potions)) /
             8;
    }
    const auto [type, buc, quantity] = pieces[index];
    if (left == 0)
      return Lay(pieces, index + 1,
                 index + 1 < pieces.size() ? std::get<int32_t>(pieces[index + 1]) : 0, 0, line,
                 charges, potions);
    if (distance == std::ssize(line) || (distance > 0 && IsTreasure(pieces[index]))) return 0;
    double best = Lay(pieces, index, left, distance + 1, line, charges, potions);
    for (int units = 1; units <= left; ++units) {
      line[distance].emplace_back(type, buc, units);
      best = std::max(
          best, Lay(pieces, index, left - units, std::max(distance, 1), line, charges, potions));
      line[distance].pop_back();
    }
    return best;
  }

  // The potion is used up only by a dip that takes, so one that is resisted is made again.
  double Dipped(Pieces pieces, size_t index, int units, int charges, int potions) {
    Item dipped = ItemOf(pieces[index]);
    dipped.id = ItemId{1};
    dipped.quantity = units;
    if ((std::get<int32_t>(pieces[index]) -= units) == 0)
      pieces.erase(pieces.begin() + static_cast<ptrdiff_t>(index));
    World world;
    std::map<Piece, double> results;
    double taken = 0;
    const auto rule = [&](Dice& dice) {
      world = world_;
      world.polypileless = true;
      world.hero.pack = {dipped};
      Play play(world, dice);
      Apply(Dip{dipped.id}, play);
    };
    EXPECT_TRUE(Enumerator({}, INT64_MAX / 2).Run(rule, [&](double probability) {
      if (world.polypileless) return;
      results[Lumped(world.hero.pack[0])] += probability;
      taken += probability;
    }));
    double value = 0;
    for (const auto& [result, probability] : results) {
      Pieces after = pieces;
      after.push_back(result);
      value += probability / taken * Value(after, charges, potions - 1);
    }
    return value;
  }

  double Value(Pieces pieces, int charges, int potions) {
    std::ranges::sort(pieces);
    if (const auto known = values_.find({pieces, charges, potions}); known != values_.end())
      return known->second;
    double best = Worth(pieces);
    int units = 0;
    for (size_t i = 0; i < pieces.size(); ++i) {
      const int quantity = std::get<int32_t>(pieces[i]);
      units += quantity;
      for (int part = 1; part <= quantity && potions > 0 && !IsTreasure(pieces[i]); ++part)
        best = std::max(best, Dipped(pieces, i, part, charges, potions));
    }
    PileRow line(1 + std::min(units, 4));
    if (charges > 0 && units > 0)
      best =
          std::max(best, Lay(pieces, 0, std::get<int32_t>(pieces[0]), 0, line, charges, potions));
    return values_[{pieces, charges, potions}] = best;
  }

  World world_;
  const Ruleset& ruleset_;
  const std::vector<plan::Want>& wants_;
  int potions_;
  std::map<std::tuple<int, ObjectClass, Material, bool, bool, bool, bool>, ObjectId> usual_;
  std::map<std::pair<Pieces, bool>, std::map<std::pair<Pieces, bool>, double>> hits_;
  std::map<std::tuple<Pieces, int, int>, double> values_;
};

void ExpectBest(const std::string& inventory, const std::string& question) {
  SCOPED_TRACE(inventory + "\n" + question);
  auto request = api::Parsed<v1::PlanRequest>("{" + question + "}");
  request.set_inventory(inventory);
  request.set_trials(1);
  request.set_identify("all");
  const api::PlanProblem problem = api::ReadPlan(request).value();
  const plan::Plan plan = plan::MakePlan(problem.scenario, problem.question).value();
  Pieces pieces;
  for (const Item& item : problem.scenario.start.hero.pack)
    pieces.emplace_back(item.type, item.buc, item.quantity);
  const double best = BruteForce(problem).Best(pieces, problem.question.charges.most(),
                                               problem.question.holy_water);
  ASSERT_TRUE(plan.exact.has_value());
  EXPECT_NEAR(plan.expected_value(), best, 1e-9 * best);
  EXPECT_LE(best, plan.upper_bound * (1 + 1e-9));
}

TEST(Planner, EqualsBruteForceOnChosenProblems) {
  ExpectBest("a blessed unicorn horn\nan uncursed oil lamp",
             R"("charges": 2, "wants": ["magic marker"])");
  ExpectBest(
      "a cursed magic whistle\nan uncursed magic whistle",
      R"("charges": 2, "holy_water": 1, "wants": ["1 magic marker=10"], "worths": ["magic whistle=0.6"])");
  ExpectBest("3 uncursed potions of booze", R"("charges": 2, "wants": ["potion of gain level"])");
  ExpectBest(
      "2 cursed scrolls of light\nan uncursed scroll of identify",
      R"("charges": 2, "wants": ["1 scroll of genocide=9"], "worths": ["scroll of identify=0.1"])");
  ExpectBest("3 blessed potions of sleeping", R"("charges": 1, "wants": ["2 potions of healing"])");
  ExpectBest(
      "an uncursed ring of hunger\na blessed wand of light",
      R"("scenario": {"ruleset": "nethack-3.4"}, "charges": 2, "wants": ["ring of conflict", "wand of death=7"])");
}

TEST(Planner, EqualsBruteForceWithPotionsAndNames) {
  ExpectBest("a blessed unicorn horn\na cursed magic whistle",
             R"("charges": 1, "potions": 1, "wants": ["magic marker"])");
  ExpectBest("3 uncursed scrolls of light",
             R"("charges": 1, "potions": 1, "wants": ["1 scroll of genocide"])");
  ExpectBest("an uncursed wand of light",
             R"("charges": 0, "potions": 2, "wants": ["wand of death"])");
  // Five portions, so two share a square.
  ExpectBest("5 uncursed scrolls of light", R"("charges": 1, "wants": ["1 scroll of genocide"])");
}

TEST(Planner, EqualsBruteForceOnRandomAmulets) {
  const std::array types = {"change", "ESP", "restful sleep", "reflection", "life saving"};
  std::mt19937 random(1);
  for (int problem = 0; problem < 24; ++problem) {
    std::vector<std::string> lines;
    const std::string_view buc = kBucNames[random() % 3];
    for (int i = 0; i <= problem % 4; ++i) {
      lines.push_back(absl::StrFormat("%s amulet of %s", i == 0 ? kBucNames[random() % 3] : buc,
                                      types[random() % types.size()]));
    }
    const std::string wants =
        absl::StrFormat(R"("%samulet of life saving=%d", "1 amulet of reflection=%d")",
                        random() % 2 == 0 ? "" : "2 ", 1 + random() % 9, 1 + random() % 3);
    ExpectBest(
        absl::StrJoin(lines, "\n"),
        absl::StrFormat(
            R"("scenario": {"ruleset": "%s"}, "charges": %d, "holy_water": %d, "wants": [%s])",
            problem % 3 == 0 ? "nethack-3.4" : "nethack-3.6", 1 + problem / 4 % 2,
            problem % 4 < 3 ? random() % 2 : 0, wants));
  }
}

}  // namespace

}  // namespace polyrules
