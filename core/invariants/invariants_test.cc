#include "core/invariants/invariants.h"

#include <functional>
#include <string>
#include <vector>

#include "gmock/gmock.h"

namespace polyrules {
namespace {

using ::testing::StartsWith;

// A hero, a dagger in a pile and a jackal, and an action that a test says what came of.
class Invariants : public ::testing::Test {
 protected:
  Invariants() {
    start.hero = {.role = &ruleset.roles[0],
                  .race = &ruleset.races[0],
                  .level = 5,
                  .peak_level = 5,
                  .natural = {.hp = 9, .max_hp = 9}};
    start.piles = {{}, {1, true, {start.NewItem(Object("dagger"))}}};
    start.monsters = {{.species = Kind("jackal"), .hp = 4, .max_hp = 4}};
    RefreshPowers(start);
  }

  ObjectId Object(const std::string& name) const { return ruleset.object_names.Find(name).value(); }
  SpeciesId Kind(const std::string& name) const { return ruleset.species_names.Find(name).value(); }

  std::string Verdict(const Action& action, const std::vector<Event>& events, World end) const {
    RefreshPowers(end);
    return std::string(CheckStep({start, action, events, end}).message());
  }

  std::string OfChange(const Action& action, const std::function<void(World&)>& change) const {
    World end = start;
    change(end);
    return Verdict(action, {}, end);
  }

  std::string OfForm(const std::string& species, int hp, int turns) const {
    World end = start;
    end.polyselfless = false;
    end.hero.form = Form{{.hp = hp, .max_hp = hp}, Kind(species), {}, turns};
    return Verdict(PolymorphSelf(), {{0, start.turn, FormTaken{*end.hero.form}}}, end);
  }

  std::string OfResult(const std::string& type) const {
    World end = start;
    end.polypileless = false;
    Item& item = end.piles[1].items[0];
    item.type = Object(type);
    return Verdict(ZapPiles(), {{.kind = ItemTransformed{RefTo(item), item}}}, end);
  }

 public:
  const Ruleset& ruleset = *FindRuleset("nethack-3.6");
  World start{.ruleset = &ruleset, .depth = 1};
};

TEST_F(Invariants, BoundAFreshForm) {
  // A troll is of level 7, so a hero of level 5 gets 5/7 of the usual time.
  EXPECT_EQ(OfForm("troll", 7, 357), "");
  EXPECT_EQ(OfForm("troll", 56, 713), "");
  EXPECT_THAT(OfForm("troll", 7, 356), StartsWith("hero 5:"));
  EXPECT_THAT(OfForm("troll", 7, 714), StartsWith("hero 5:"));
  EXPECT_THAT(OfForm("troll", 6, 500), StartsWith("hero 6:"));
  EXPECT_THAT(OfForm("troll", 57, 500), StartsWith("hero 6:"));
  EXPECT_THAT(OfForm("soldier", 9, 500), StartsWith("hero 7:"));
  EXPECT_THAT(OfForm("Keystone Kop", 5, 500), StartsWith("hero 8:"));
}

TEST_F(Invariants, BoundAnItemsResult) {
  EXPECT_EQ(OfResult("mace"), "");
  EXPECT_THAT(OfResult("apple"), StartsWith("item 1:"));
  EXPECT_THAT(OfResult("tsurugi"), StartsWith("item 3:"));
}

TEST_F(Invariants, CatchWhatNoEventExplains) {
  EXPECT_EQ(OfChange(Wait(), [](World&) {}), "");
  EXPECT_THAT(OfChange(Wait(), [](World& w) { ++w.piles[1].items[0].quantity; }),
              StartsWith("item 2:"));
  EXPECT_THAT(OfChange(ZapPiles(), [](World& w) { w.piles[1].items.clear(); }),
              StartsWith("item 7:"));
  EXPECT_THAT(OfChange(Wait(), [](World& w) { w.monsters[0].hp = 5; }), StartsWith("monster 1:"));
  EXPECT_THAT(OfChange(Wait(), [](World& w) { w.monsters[0].tameness = 1; }),
              StartsWith("monster 5:"));
  EXPECT_THAT(OfChange(Wait(), [](World& w) { --w.hero.natural.hp; }), StartsWith("events:"));
  EXPECT_THAT(OfChange(Wait(), [](World& w) { w.polyselfless = false; }), StartsWith("hero 14:"));
}

TEST_F(Invariants, CatchAnImpossibleSteedHoldTrapOrSecondWeapon) {
  const auto of_world = [&](const std::function<void(World&)>& change) {
    World world = start;
    change(world);
    return std::string(CheckWorld(world).message());
  };
  EXPECT_THAT(of_world([](World& w) { w.hero.peak_level = 4; }), StartsWith("hero 29:"));
  EXPECT_THAT(of_world([](World& w) { w.monsters[0].ridden = true; }), StartsWith("monster 14:"));
  EXPECT_THAT(of_world([](World& w) { w.monsters[0].held = true; }), StartsWith("monster 15:"));
  EXPECT_THAT(of_world([&](World& w) {
                w.hero.twoweapon = true;
                w.hero.pack.push_back(w.NewItem(Object("apple")));
                w.hero.pack.back().slot = Slot::kOffhand;
              }),
              StartsWith("hero 30:"));
  EXPECT_THAT(OfChange(Wait(), [](World& w) { w.trap = TrapState::kUsedUp; }),
              StartsWith("hero 31:"));
  EXPECT_THAT(OfChange(Strike(), [](World& w) { --w.monsters[0].hp; }), StartsWith("hero 32:"));
}

TEST_F(Invariants, CatchAnImpossibleState) {
  start.hero.powers.Add(Power::kControl);
  EXPECT_EQ(CheckWorld(start).message(), "state: the hero's powers are up to date");
  start.hero.natural.hp = 0;
  EXPECT_THAT(std::string(CheckWorld(start).message()), StartsWith("hero 3:"));
  start.hero.dead = true;
  EXPECT_EQ(CheckWorld(start), absl::OkStatus());
}

}  // namespace
}  // namespace polyrules
