#include <algorithm>
#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "server/api/json/scenario_file.h"
#include "server/api/read/pack_lines.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/rpc/session.h"
#include "testing/messages.h"
#include "testing/screens.h"

namespace polyrules::api {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

v1::Scenario ScenarioOf(std::string_view text, const v1::Scenario* after = nullptr) {
  v1::ParseRequest request;
  request.set_text(std::string(text));
  if (after != nullptr) *request.mutable_after() = *after;
  const absl::StatusOr<v1::ParseResponse> parsed = Parse(request);
  EXPECT_EQ(parsed.status(), absl::OkStatus());
  v1::ApplyRequest apply;
  *apply.mutable_scenario() = parsed.value_or(v1::ParseResponse()).scenario();
  EXPECT_EQ(Apply(apply).status(), absl::OkStatus()) << text;
  return apply.scenario();
}

v1::Scenario After(const v1::Scenario& before, std::string_view text) {
  return ScenarioOf(text, &before);
}

std::string Status(const std::string& title, const std::string& rest,
                   const std::string& con = "14") {
  return absl::StrCat("Al the ", title, "  St:16 Dx:10 Co:", con,
                      " In:9 Wi:9 Ch:9 Neutral\nDlvl:3 $:0 ", rest, "\n");
}

absl::StatusOr<v1::RiskResponse> RiskOf(const std::string& text,
                                        const std::string& scenario = "{}") {
  auto request = Parsed<v1::RiskRequest>(R"({"source": "potion", "scenario": )" + scenario + "}");
  request.set_inventory(text);
  return Risk(request);
}

TEST(Paste, ReadiesAnAlternateWeaponAndUsesOneInTheOtherHand) {
  const std::string katana = "a - a +0 katana (weapon in hand)\n";
  const v1::Scenario readied =
      ScenarioOf(katana + "b - a +0 wakizashi (alternate weapon; not wielded)\n");
  EXPECT_EQ(readied.hero().offhand().letter(), "b");
  EXPECT_FALSE(readied.hero().twoweapon());
  for (const std::string& pack : {katana + "b - a +0 wakizashi (wielded in other hand)\n",
                                  std::string("a - a +0 katana (wielded in right hand)\n"
                                              "b - a +0 wakizashi (wielded in left hand)\n")}) {
    const v1::Hero hero = ScenarioOf(pack).hero();
    EXPECT_EQ(hero.wielded().letter() + hero.offhand().letter(), "ab") << pack;
    EXPECT_TRUE(hero.twoweapon()) << pack;
    const v1::RiskResponse risk = RiskOf(pack).value();
    ASSERT_EQ(risk.equipment_size(), 2) << pack;
    EXPECT_GT(risk.equipment(1).dropped().value(), 0.3);
  }
}

TEST(Paste, SeatsAHeroWhoseStatusSaysSoUntilItNoLongerDoes) {
  const std::string riding = Status("Gallant", "HP:16(16) Pw:2(2) AC:3 Xp:1 T:9 Ride");
  const v1::Scenario mounted = ScenarioOf(riding);
  EXPECT_TRUE(mounted.monster().ridden());
  EXPECT_GT(RiskOf(riding).value().unhorsed().value(), 0.3);
  const std::string walking = Status("Gallant", "HP:16(16) Pw:2(2) AC:3 Xp:1 T:12");
  EXPECT_FALSE(After(mounted, walking).monster().ridden());
  EXPECT_EQ(RiskOf(walking).value().unhorsed().value(), 0);
}

TEST(Paste, TakesAnArmourClassThatKnownArmourFallsShortOfAsProtection) {
  const auto screen = [](const std::string& suit, int armor_class) {
    return suit +
           Status("Stripling", absl::StrCat("HP:16(16) Pw:2(2) AC:", armor_class, " Xp:1 T:9"));
  };
  const std::string known = "a - an uncursed +1 ring mail (being worn)\n";
  const v1::Scenario blessed = ScenarioOf(screen(known, 2));
  EXPECT_EQ(blessed.hero().protection(), 4);
  EXPECT_EQ(After(blessed, screen(known, 2)).hero().protection(), 4);
  EXPECT_EQ(After(blessed, screen(known, 6)).hero().protection(), 0);
  EXPECT_EQ(ScenarioOf(screen("a - a ring mail (being worn)\n", 2)).hero().protection(), 0);
  EXPECT_EQ(ScenarioOf(screen("", 2)).hero().protection(), 0);
}

TEST(Paste, LearnsOfControlFromThePromptsWording) {
  const std::string status = Status("Evoker", "HP:16(16) Pw:2(2) AC:3 Xp:1 T:9");
  EXPECT_THAT(
      ScenarioOf("Become what kind of monster? [type the name]\n" + status).hero().intrinsics(),
      ElementsAre(v1::INTRINSIC_POLYMORPH_CONTROL));
  EXPECT_THAT(ScenarioOf(status).hero().intrinsics(), IsEmpty());
}

TEST(Paste, AnswersForTheHeroOfItsStatus) {
  const std::string weak = Status("Stripling", "HP:5(18) Pw:2(2) AC:10 Xp:2 T:9", "8");
  const double death = RiskOf(weak).value().death().value();
  EXPECT_GT(death, 0.45);
  const std::string fields =
      R"({"hero": {"role": "valkyrie", "level": 2, "hp": 5, "max_hp": 18, "attributes": {"con": 8}}})";
  EXPECT_DOUBLE_EQ(death, RiskOf("", fields).value().death().value());
  EXPECT_EQ(RiskOf(weak).value().assumptions(0),
            "Not given, so taken as: human, nothing worn or carried.");
  EXPECT_LT(RiskOf(weak, R"({"hero": {"hp": 70}})").value().death().value(), 0.3);
  EXPECT_THAT(RiskOf("a key").value().assumptions(0), HasSubstr("level 10, 60 hit points, Con 14"));
}

TEST(Paste, HasOnlyTheFieldsThatItSettles) {
  EXPECT_EQ(ScenarioOf(screens::kPileOverStatus).DebugString(), Parsed<v1::Scenario>(R"json({
      "ruleset": "nethack-3.6", "depth": 2,
      "hero": {"role": "archeologist", "hp": 11, "max_hp": 14, "energy": 1, "max_energy": 1, "attributes": {"str": 12}},
      "piles": [{"items": ["a newt corpse", "12 darts", "a milky potion (for sale, 133 zorkmids)", "3 apples"]}]})json")
                                                                    .DebugString());
}

TEST(Paste, TakesOffWhatItemsAdd) {
  const v1::Hero priest = ScenarioOf(screens::kMenuOverMap).hero();
  EXPECT_EQ(priest.attributes().con(), 13);
  EXPECT_EQ(priest.nutrition(), 100);
  EXPECT_THAT(priest.afflictions(), ElementsAre(v1::AFFLICTION_CONFUSED));

  const v1::Hero rogue = ScenarioOf(screens::kDumpLog).hero();
  EXPECT_THAT(rogue.intrinsics(), ElementsAre(v1::INTRINSIC_TELEPATHY, v1::INTRINSIC_TELEPORTITIS));
  EXPECT_EQ(rogue.luck_range().min(), 2);
  EXPECT_EQ(rogue.luck_range().max(), 6);
  EXPECT_EQ(rogue.carried(2).contents(1).contents(0).text(), "1,500 gold pieces");

  const v1::Hero lucky =
      ScenarioOf("a - a gray stone\nYou are lucky (4).\nYou have extra luck.").hero();
  EXPECT_EQ(lucky.luck(), 1);
  EXPECT_THAT(lucky.carried(0).candidates(), ElementsAre("luckstone"));

  const v1::Hero hero =
      ScenarioOf(
          "a - gauntlets of power (being worn)\nb - a blindfold (being worn)\nc - a ring of "
          "levitation (on left hand)\n"
          "d - a helm of opposite alignment (being worn)\ne - a +3 jade ring (on right hand)\n"
          "Al the Robber St:25 Dx:10 Co:18 In:9 Wi:9 Ch:9 Lawful\nDlvl:3 HP:9(9) AC:9 Xp:14 Blind "
          "Lev Stun")
          .hero();
  EXPECT_FALSE(hero.attributes().has_str());
  EXPECT_EQ(hero.attributes().con(), 18);
  EXPECT_EQ(hero.alignment(), v1::ALIGNMENT_CHAOTIC);
  EXPECT_THAT(hero.afflictions(), ElementsAre(v1::AFFLICTION_STUNNED));
}

TEST(Paste, TakesAnUnshownHeroAsOneWhomItsArtifactsSuit) {
  const auto new_form = [](const std::string& pack, const std::string& hero = "{}") {
    return RiskOf(pack, R"({"hero": )" + hero + "}").value().new_form().value();
  };
  const std::string excalibur = "a - the blessed +2 Excalibur (weapon in hand)\n";
  const std::string orb = "b - the uncursed Orb of Fate (0:5)\n";
  const double plain = new_form("a - a blessed +2 long sword (weapon in hand)\n");
  EXPECT_NEAR(new_form(excalibur), plain, 0.01);
  EXPECT_NEAR(new_form(orb), plain, 0.01);
  EXPECT_NEAR(new_form(orb + excalibur), plain, 0.01);
  EXPECT_NEAR(new_form("a - the +0 Stormbringer (weapon in hand)\n"), plain, 0.02);
  // A blast knocks the hero out of many forms.
  EXPECT_LT(new_form(excalibur, R"({"alignment": "neutral"})"), plain - 0.05);
  EXPECT_LT(new_form(orb, R"({"role": "wizard"})"), plain - 0.05);
  EXPECT_THAT(RiskOf(orb + excalibur).value().assumptions(),
              Contains(HasSubstr("taken as: human, valkyrie, lawful")));
}

TEST(Paste, LearnsOfWornItemsFromEnlightenment) {
  const std::string amulet = "h - an oval amulet (being worn)\n";
  const std::string weak = Status("Stripling", "HP:5(18) Pw:2(2) AC:10 Xp:2 T:9", "8");
  const auto death = [&](const std::string& item, const std::string& said) {
    return RiskOf(absl::StrCat(item, "Current Attributes:\n", said, "\n(end)\n", weak))
        .value()
        .death()
        .value();
  };
  EXPECT_EQ(death(amulet, "Your life will be saved."), 0);
  EXPECT_NEAR(death(amulet, "You are warded."), death("", "You are warded."), 0.01);

  const std::string ring = "i - a jade ring (on left hand)\n";
  const std::string control = "You have polymorph control.\n";
  for (const v1::Scenario& game : {ScenarioOf(ring + control), After(ScenarioOf(ring), control),
                                   After(ScenarioOf(control), ring)}) {
    const v1::Hero hero = After(game, ring + "j - an apple").hero();
    EXPECT_THAT(hero.intrinsics(), IsEmpty());
    EXPECT_THAT(hero.worn(0).candidates(), ElementsAre("ring of polymorph control"));
  }
  const v1::Scenario lucky = ScenarioOf("You are very lucky.\nYou have extra luck.");
  EXPECT_EQ(After(lucky, "a - an uncursed luckstone").hero().luck_range().min(), 2);
  const v1::Scenario refuted =
      After(ScenarioOf(ring + control), "Discoveries\nRings\nring of polymorph control (opal)");
  EXPECT_THAT(refuted.hero().worn(0).candidates(), IsEmpty());
  EXPECT_THAT(ScenarioOf(ring + "j - an opal ring (on right hand)\n" + control).hero().intrinsics(),
              ElementsAre(v1::INTRINSIC_POLYMORPH_CONTROL));
  EXPECT_THAT(ScenarioOf("You are currently in xorn form.\nYou can survive without air.")
                  .hero()
                  .intrinsics(),
              IsEmpty());
}

TEST(Paste, IsOfTheGameWhoseWordingItHas) {
  EXPECT_EQ(ScenarioOf("a - a spear (weapon in right hand)").ruleset(), "nethack-5.0");
  EXPECT_EQ(ScenarioOf("a - a spear (weapon in hand)").ruleset(), "nethack-3.6");
  const std::string status = Status("Digger", "HP:9(9) AC:10 Xp:1");
  const auto doubt = Contains(HasSubstr("doesn't name its game"));
  EXPECT_THAT(RiskOf(status).value().assumptions(), doubt);
  EXPECT_THAT(RiskOf(status, R"({"ruleset": "slashem"})").value().assumptions(), Not(doubt));
}

TEST(Paste, LeavesItsDoubtsInTheScenario) {
  auto request = Parsed<v1::RiskRequest>(R"({"source": "potion"})");
  *request.mutable_scenario() =
      ScenarioOf("Unicron horn.\na - a key\n(1 of 2)\n" + Status("Digger", "HP:9(9) AC:-9 Xp:1"));
  const v1::RiskResponse risk = Risk(request).value();
  for (const char* doubt : {"lacks a page", "armour class is -9", "Unicron"})
    EXPECT_THAT(risk.assumptions(), Contains(HasSubstr(doubt)));
  EXPECT_THAT(After(request.scenario(), "a - a key").caveats(), IsEmpty());
}

TEST(Paste, KeepsAShopsGoodsOutOfAPlan) {
  auto request = Parsed<v1::PlanRequest>(R"({"charges": 1, "wants": [{"text": "magic marker"}]})");
  request.set_inventory("q - a magic whistle (unpaid, 13 zorkmids)");
  EXPECT_THAT(Plan(request).value().DebugString(), HasSubstr("anger the shopkeeper"));
}

TEST(Paste, FindsARaceThatCanHaveTheAttributes) {
  EXPECT_THAT(RiskOf(Status("Digger", "HP:9(9) AC:10 Xp:1", "20")).value().assumptions(0),
              HasSubstr("as: dwarf"));
}

TEST(Paste, WeighsWhatTheBurdenShows) {
  const auto load = [](const std::string& text) {
    auto request = Parsed<v1::OddsRequest>(R"({"tallies": ["hero.encumbrance"]})");
    request.mutable_scenario()->set_text(text);
    return Odds(request).value().tallies(0).values(0).value();
  };
  EXPECT_EQ(load("a - a sack\n" + Status("Digger", "HP:9(9) AC:10 Xp:1 Stressed")), "stressed");
  EXPECT_EQ(load("a - 2 boulders"), "overloaded");
  EXPECT_EQ(load("Things that are here:\n2 boulders"), "unencumbered");
}

TEST(Paste, SettlesLooksAndMaterialsByDiscoveries) {
  const v1::Scenario scenario = ScenarioOf(std::string(screens::kDiscoveries) +
                                           "r - a ring called 200\ns - a scroll labeled NR 9");
  EXPECT_THAT(scenario.identified(),
              ElementsAre("orcish dagger", "scroll of identify", "ring of warning"));
  EXPECT_EQ(scenario.shuffled_materials(0).material(), v1::MATERIAL_SILVER);
  EXPECT_EQ(scenario.hero().carried(0).appearance(), "wooden");
  v1::ApplyRequest request;
  *request.mutable_scenario() = scenario;
  const v1::Scenario end = Apply(request).value().end_state();
  EXPECT_EQ(end.hero().carried(1).name(), "scroll of identify");
  EXPECT_EQ(end.identified_size(), 3);
  EXPECT_EQ(end.discoveries_size(), scenario.discoveries_size());
}

TEST(Paste, IsRefusedOrDoubtedWhereItMayMislead) {
  const auto refusal = [](const std::string& text) {
    return std::string(RiskOf(text).status().message());
  };
  EXPECT_EQ(refusal("Dear diary.\n"), "inventory: shows no item and no hero");
  EXPECT_EQ(refusal(" \n"), "inventory: shows no item and no hero");
  EXPECT_THAT(refusal("Dlvl:3 HP:9(9) AC:2 HD:8"), HasSubstr("in a form, but not which"));
  EXPECT_EQ(refusal("a robe (being worn)\n\na robe (being worn)"),
            "line 3: the cloak slot holds only 1");
  EXPECT_THAT(
      RiskOf("A key.\nUnicron horn.").value().assumptions(),
      Contains(
          R"(Line 2, "Unicron horn.", is no item, and is left out; did you mean "unicorn horn"?)"));
  EXPECT_THAT(RiskOf("a - a key\n(1 of 2)").value().assumptions(),
              Contains(HasSubstr("lacks a page")));
}

TEST(Assumptions, AreThoseThatCanBearOnTheAnswer) {
  const std::string pack =
      "a milky potion\nan oak wand\na dagger\na gray stone\nan oval amulet (being worn)\n";
  const std::string of_risk = RiskOf(pack).value().DebugString();
  EXPECT_THAT(of_risk, testing::AllOf(HasSubstr("gray stone"), HasSubstr("oval amulet\\\" is one"),
                                      Not(HasSubstr("milky")), Not(HasSubstr("oak")),
                                      Not(HasSubstr("charges")), Not(HasSubstr("Luck"))));
  auto zap = Parsed<v1::OddsRequest>(
      R"({"tallies": ["golem"], "scenario": {"actions": [{"zap_piles": {}}]}})");
  zap.mutable_scenario()->set_text(pack + "You see here a blessed wand of fire.");
  EXPECT_THAT(Odds(zap).value().assumptions(),
              ElementsAre("Not given, so taken as: Luck 0.", HasSubstr("unknown blessing"),
                          HasSubstr("gray stone"), HasSubstr("materials")));
}

TEST(Looks, AreOfDifferentTypesInOddsAndSamplesAlike) {
  const std::string question =
      R"("tallies": ["items.name"], "goals": ["2 amulets of ESP", "amulet of ESP"], "scenario": {
      "hero": {"carried": ["a concave amulet"]},
      "piles": [{"items": ["a cursed oval amulet", "a cursed square amulet", "a cursed amulet called x"]})";
  const v1::OddsResponse held = Odds(Parsed<v1::OddsRequest>("{" + question + "]}}")).value();
  ASSERT_EQ(held.tallies(1).values_size(), 1);
  EXPECT_EQ(held.tallies(1).values(0).value(), "false");

  for (const std::string rest : {"]}}", R"(], "actions": [{"zap_piles": {}}]}})"}) {
    const v1::OddsResponse odds = Odds(Parsed<v1::OddsRequest>("{" + question + rest)).value();
    const v1::SimulateResponse samples =
        Simulate(Parsed<v1::SimulateRequest>(R"({"seed": 1, "trials": 200000, )" + question + rest))
            .value();
    EXPECT_EQ(odds.sampled_trials(), 0);
    for (int i = 0; i < odds.tallies_size(); ++i) {
      std::map<std::string, double> shares;
      for (const v1::Bin& bin : samples.tallies(i).bins())
        shares[bin.value()] = static_cast<double>(bin.count()) / 200000;
      for (const v1::ValueOdds& value : odds.tallies(i).values())
        EXPECT_NEAR(value.expected(), shares[value.value()], 0.005) << value.value();
    }
  }
}

TEST(Looks, ThatNoZapReachesStillTakeTheirTypes) {
  // Two labels share out the two types, however much commoner one is.
  const std::string scenario =
      R"({"tallies": ["items.name"], "scenario": {"hero": {"carried": ["a lamp called a"]},
      "piles": [{"distance": 40, "items": ["a lamp called b"]})";
  for (const std::string more : {"", R"(, {"distance": 41, "items": ["a rock"]})"}) {
    const v1::OddsResponse odds =
        Odds(Parsed<v1::OddsRequest>(scenario + more + R"(], "actions": [{"zap_piles": {}}]}})"))
            .value();
    EXPECT_EQ(odds.tallies(0).values_size(), more.empty() ? 2 : 3);
    for (const v1::ValueOdds& value : odds.tallies(0).values())
      EXPECT_NEAR(value.expected(), value.value() == "rock" ? 1 : 0.5, 1e-12) << value.value();
  }
}

TEST(Following, CarriesOverWhatTheScreenDoesNotShow) {
  const std::string pack =
      "a - a +0 splint mail (being worn)\nb - a sack containing 1 item\nc - a wand of fire\nd - an "
      "apple\n";
  v1::Scenario game = ScenarioOf(pack + Status("Digger", "HP:20(30) Pw:1(1) AC:4 Xp:9 T:100 Conf"));
  game = After(game, screens::kDiscoveries);
  game = After(game, "Contents of the sack:\na towel");
  game = After(game, Status("Xorn", "HP:33(40) Pw:1(1) AC:-2 HD:8 T:110"));
  EXPECT_THAT(game.hero().worn(), IsEmpty());
  EXPECT_THAT(game.hero().afflictions(), IsEmpty());
  game = After(game, "b - a sack containing 1 item\nd - an apple\n" +
                         Status("Xorn", "HP:31(40) Pw:1(1) AC:-2 HD:8 T:410"));
  const v1::Hero& hero = game.hero();
  EXPECT_THAT(
      (std::array{hero.hp(), hero.max_hp(), hero.level(), hero.form().hp(), hero.form().age()}),
      ElementsAre(20, 30, 9, 31, 300));
  EXPECT_EQ(hero.role(), "archeologist");
  ASSERT_EQ(hero.carried_size(), 2);
  EXPECT_EQ(hero.carried(0).contents(0).text(), "a towel");
  EXPECT_THAT(game.identified(), testing::IsSupersetOf({"wand of fire", "ring of warning"}));
  v1::ApplyRequest request;
  *request.mutable_scenario() = game;
  EXPECT_NEAR(Apply(request).value().end_state().hero().form().turns_left(), 449.5, 0.5);

  game = After(game, "b - a sack containing 2 items\n" +
                         Status("Digger", "HP:20(30) Pw:1(1) AC:10 Xp:9 T:900"));
  EXPECT_FALSE(game.hero().has_form());
  EXPECT_THAT(game.hero().carried(0).contents(), IsEmpty());
}

TEST(Following, MergesAMenuOfPartOfThePack) {
  const v1::Scenario before =
      ScenarioOf("a - a mace (weapon in hand)\nb - an apple\nc - an oak wand\nd - a key");
  for (const std::string text :
       {"Wands\nc - a wand of cold (0:3)\n(end)", "c - a wand of cold (0:3)."}) {
    const v1::Hero hero = After(before, text).hero();
    ASSERT_EQ(hero.carried_size(), 3);
    EXPECT_EQ(hero.carried(2).text().substr(0, 18), "c - a wand of cold");
    EXPECT_TRUE(hero.has_wielded());
  }
  const v1::Hero swapped = After(before, "d - a key (weapon in hand).").hero();
  EXPECT_EQ(swapped.wielded().letter(), "d");
  EXPECT_EQ(swapped.carried(2).text(), "a - a mace");
}

std::vector<std::string> LinesOf(const v1::Hero& hero) {
  std::vector<std::string> lines;
  ForEachInPack(hero, [&](const v1::Item& item) {
    lines.push_back(item.text());
    for (const v1::Item& content : item.contents()) lines.back() += " / " + content.text();
  });
  std::ranges::sort(lines);
  return lines;
}

constexpr std::array kKnightsPack = {"a - a mace (weapon in hand)",
                                     "b - a +0 cloak of magic resistance (being worn)",
                                     "c - a +1 helmet (being worn)",
                                     "d - a jade ring (on left hand)",
                                     "e - an opal ring (on right hand)",
                                     "f - 3 apples",
                                     "g - an empty sack",
                                     "h - a faded pall",
                                     "i - an oak wand"};

v1::Scenario Knight() {
  return ScenarioOf(absl::StrJoin(kKnightsPack, "\n") + "\n" +
                    Status("Gallant", "HP:9(9) AC:7 Xp:1 T:50"));
}

TEST(Following, DoesWhatMessagesSay) {
  // The lines that change, by letter. A letter alone is gone.
  const std::pair<const char*, std::vector<std::string>> cases[] = {
      {"You were wearing a +0 cloak of magic resistance.--More--",
       {"b - a +0 cloak of magic resistance"}},
      {"You were wearing an opal ring (on right hand).", {"e - an opal ring"}},
      {"You finish taking off your helm.", {"c - a +1 helmet"}},
      {"You are empty handed.", {"a - a mace"}},
      {"You are now wearing a +2 elven cloak.",
       {"b - a +0 cloak of magic resistance", "h - a +2 elven cloak (being worn)"}},
      {"The fox bites!  You drop an oak wand.  The fox misses!", {"i"}},
      {"You drop 2 apples.", {"f - an apple"}},
      {"She stole a mace.", {"a"}},
      {"You put 3 apples into the sack.", {"f", "g - a sack / 3 apples"}},
      {"You have a little trouble lifting x - a chain mail.--More--", {"x - a chain mail"}},
      {"Moving: z - an oak wand.", {"i", "z - an oak wand"}},
      {"Swapping: f - an oak wand.", {"f - an oak wand", "i - 3 apples"}}};
  for (const auto& [message, changed] : cases) {
    std::map<char, std::string> by_letter;
    for (const std::string line : kKnightsPack) by_letter[line[0]] = line;
    for (const std::string& line : changed) by_letter[line[0]] = line;
    std::vector<std::string> expected;
    for (const auto& [letter, line] : by_letter) {
      if (line.size() > 1) expected.push_back(line);
    }
    EXPECT_THAT(LinesOf(After(Knight(), message).hero()), testing::ElementsAreArray(expected))
        << message;
  }
  for (const char* message : {"You finish your dressing maneuver.", "You drop a towel."})
    EXPECT_THAT(After(Knight(), message).caveats(), Contains(HasSubstr("can't be followed")));
}

TEST(Following, TellsAMenuFromTheWholePackByTheStatus) {
  const std::string menu = "a - a mace (weapon in hand)\ng - a sack\ni - an oak wand\n(end)\n";
  const auto stacks = [&](const std::string& status) {
    return LinesOf(After(Knight(), menu + Status("Gallant", status)).hero()).size();
  };
  EXPECT_EQ(stacks("HP:9(9) AC:7 Xp:1 T:90"), kKnightsPack.size());
  EXPECT_EQ(stacks("HP:9(9) AC:10 Xp:1 T:90"), 3);
  EXPECT_THAT(
      After(ScenarioOf("a - a +0 robe (being worn)"), Status("Gallant", "HP:9(9) AC:10 Xp:1"))
          .caveats(),
      Contains(HasSubstr("taken as worn may not be")));
}

TEST(Following, GoesOnFromAnEndStateButNotFromAnotherGame) {
  v1::ApplyRequest request;
  request.mutable_scenario()->set_text(std::string(screens::kMenuOverMap));
  const v1::Scenario end = Apply(request).value().end_state();
  EXPECT_EQ(After(end, Status("Curate", "HP:70(70) Pw:1(1) AC:8 Xp:14 T:9000", "18"))
                .hero()
                .attributes()
                .con(),
            16);
  v1::ParseRequest parse;
  *parse.mutable_after() = end;
  for (const std::string& text :
       {Status("Acolyte", "HP:9(9) AC:9 T:5"), Status("Digger", "HP:9(9) AC:9 Xp:1")}) {
    parse.set_text(text);
    EXPECT_THAT(std::string(Parse(parse).status().message()),
                HasSubstr("after: is of another game"));
  }
}

TEST(EndStates, KeepThePlayersWordsAndSayWhatWasDrawn) {
  Session session;
  const auto answer = [&](const v1::SessionRequest& request) {
    v1::SessionResponse response;
    EXPECT_EQ(session.Answer(request, {}, response), absl::OkStatus());
    return response;
  };
  const v1::Step start =
      answer(Parsed<v1::SessionRequest>(R"json({"start": {"seed": 3, "scenario": {
      "text": "f - a wand called Zap named mine (unpaid, 200 zorkmids)\ng - a blessed +0 dart",
      "identified": ["wand of light"], "hero": {"luck_range": {"min": 4, "max": 5}}}}})json"))
          .step();
  ASSERT_EQ(start.drawn_size(), 1);
  EXPECT_EQ(start.drawn(0).name(), start.state().hero().carried(0).name());
  EXPECT_EQ(start.drawn(0).buc(), start.state().hero().carried(0).buc());
  EXPECT_EQ(start.drawn_luck(), start.state().hero().luck());

  v1::SessionRequest restore;
  *restore.mutable_restore() = answer(Parsed<v1::SessionRequest>(R"({"snapshot": {}})")).snapshot();
  answer(restore);
  const v1::Scenario state = answer(Parsed<v1::SessionRequest>(R"({"state": {}})")).state();
  EXPECT_EQ(state.DebugString(), start.state().DebugString());
  const v1::Item& wand = state.hero().carried(0);
  EXPECT_THAT((std::array{wand.letter(), wand.called(), wand.named()}),
              ElementsAre("f", "Zap", "mine"));
  EXPECT_TRUE(wand.unpaid());
  EXPECT_THAT(state.identified(), ElementsAre("wand of light"));

  int changed = 0;
  for (int seed = 0; seed < 20; ++seed) {
    auto dip = Parsed<v1::ApplyRequest>(
        R"({"scenario": {"text": "f - a blessed dagger named mine", "actions": [{"dip": {}}]}})");
    dip.set_seed(seed);
    const v1::Item item = Apply(dip).value().end_state().hero().carried(0);
    EXPECT_EQ(item.letter(), "f");
    EXPECT_EQ(item.named(), item.name() == "dagger" ? "mine" : "");
    changed += item.name() != "dagger" ? 1 : 0;
  }
  EXPECT_GT(changed, 0);
}

TEST(ScenarioFile, IsJsonOrTheOutputOfParseOrText) {
  const auto read = [](const std::string& bytes) {
    v1::Scenario scenario;
    const absl::Status status = ReadScenarioFile(bytes, scenario);
    return status.ok() ? scenario.text().empty() ? absl::StrCat(scenario.depth()) : "text"
                       : status.ToString();
  };
  EXPECT_EQ(read("// mine\n/* {x} */ {\"depth\": 4}"), "4");
  EXPECT_EQ(read(R"({"items": [{"class": "wand"}], "scenario": {"depth": 5}})"), "5");
  EXPECT_EQ(read("[Al the Digger ] St:9"), "text");
  EXPECT_EQ(read("{..@\na key"), "text");
  EXPECT_THAT(read("{depth: 4}"), HasSubstr("not valid JSON"));
  EXPECT_THAT(read("\n"), HasSubstr("is empty"));
}

}  // namespace
}  // namespace polyrules::api
