"""The commands `forms`, `risk` and `pet`, held to what `odds` says of the same scenarios."""

import csv
import io
import json
import unittest
from typing import Any

from harness import ROOT, output, reply, run

GAMES = ("nethack-3.4", "nethack-3.6", "nethack-5.0", "slashem", "slashthem", "xnethack")
PACK = str(ROOT / "examples" / "adventurer.txt")
WORN = [{"name": "splint mail"}, {"name": "helm of telepathy"}, {"name": "speed boots"}]
DOPPELGANGER = ("--ruleset", "slashem", "--race", "doppelganger")


def ask(command: str, scenario: dict[str, Any], *args: str) -> Any:
    return reply(command, "-", *args, stdin=json.dumps(scenario).encode())


def odds(scenario: dict[str, Any], action: dict[str, Any], *tallies: str) -> Any:
    flags = [word for tally in tallies for word in ("--tally", tally)]
    return ask("odds", {**scenario, "actions": [action]}, *flags)["tallies"]


def mean_of_numbers(chances: dict[str, float]) -> float:
    numbers = {int(value): chance for value, chance in chances.items() if value != "none"}
    return sum(value * chance for value, chance in numbers.items()) / sum(numbers.values())


def rows(*args: str, stdin: bytes = b"") -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(output(*args, "--format", "csv", stdin=stdin))))


def names(*args: str) -> list[str]:
    return [form["name"] for form in reply("forms", *args).get("forms", [])]


def described(name: str, *args: str) -> Any:
    return reply("forms", "--name", name, *args)["forms"][0]


class Forms(unittest.TestCase):
    def test_figures_are_those_of_asking_for_the_form(self) -> None:
        for game in GAMES:
            for name in ("xorn", "red dragon", "iron golem"):
                with self.subTest(game=game, name=name):
                    hero = {"level": 6, "intrinsics": ["polymorph control"], "worn": WORN}
                    scenario = {"ruleset": game, "hero": hero}
                    form = ask("forms", scenario, "--name", name)["forms"][0]
                    action = {"polymorph_self": {"source": "wand", "answers": [name]}}
                    tallies = ("form", "form_max_hp", "turns_left", "carry_capacity")
                    real = odds(scenario, action, *(f"hero.{tally}" for tally in tallies))
                    self.assertAlmostEqual(form["failure"], 1 - real["hero.form"][name])
                    self.assertAlmostEqual(form["hp"], mean_of_numbers(real["hero.form_max_hp"]))
                    self.assertAlmostEqual(form["turns"], mean_of_numbers(real["hero.turns_left"]))
                    self.assertGreater(real["hero.carry_capacity"][str(form["capacity"])], 0.79)

    def test_the_open_forms_are_those_that_chance_can_give(self) -> None:
        for game in GAMES:
            with self.subTest(game):
                action = {"polymorph_self": {"source": "wand"}}
                by_chance = set(odds({"ruleset": game}, action, "hero.form")["hero.form"])
                self.assertEqual(by_chance - set(names("--ruleset", game)), {"natural"})

    def test_which_forms_wear_all_armour_wield_and_carry_as_much(self) -> None:
        wanted = ("--with", "all-armour", "--with", "wields", "--with", "carries-as-much")
        found = set(names(*DOPPELGANGER, *wanted))
        self.assertLessEqual({"hill orc", "Uruk-hai", "wood nymph"}, found)
        self.assertFalse(found & {"gnome", "xorn", "horned devil", "plains centaur"})

    def test_a_doppelgangers_cost_and_failure(self) -> None:
        form = described("mind flayer", *DOPPELGANGER, "--level", "7")
        self.assertEqual((form["cost"], form["cost_in_nutrition"]), (65, 5))
        self.assertAlmostEqual(form["failure"], 1 - 3 / 5 * 19 / 20)
        cheap = reply("forms", *DOPPELGANGER, "--max-cost", "30", "--sort", "cost")["forms"]
        costs = [form["cost"] for form in cheap]
        self.assertEqual((costs, set(costs)), (sorted(costs), {20, 25, 30}))

    def test_features_come_from_the_rules(self) -> None:
        for name, feature in (
            ("cockatrice", "eggs"),
            ("fire vortex", "cures sliming"),
            ("clay golem", "cures stoning"),
            ("ghoul", "cures sickness"),
            ("wood nymph", "sheds ball"),
            ("raven", "flies"),
        ):
            self.assertIn(feature, described(name)["features"])
            self.assertNotIn(feature, described("hill orc")["features"])

    def test_equipment_that_is_shed_is_named(self) -> None:
        shed = {s["equipment"]["letter"]: s["fate"] for s in described("xorn", PACK)["shed"]}
        self.assertEqual(shed, {"c": "destroyed", "d": "destroyed"})
        self.assertEqual(described("vampire", PACK)["shed"][0]["equipment"]["letter"], "a")
        mail = {"hero": {"worn": [{"name": "red dragon scale mail"}]}}
        dragon = ask("forms", mail, "--name", "red dragon")["forms"][0]
        self.assertEqual((dragon["shed"][0]["fate"], dragon["armor_kept"]), ("merged", 1))

    def test_a_wielded_petrifier_is_a_warning(self) -> None:
        corpse = {"name": "corpse", "species": "cockatrice"}
        hero = {"hero": {"form": {"species": "xorn"}, "wielded": corpse}}
        forms = {form["name"]: form for form in ask("forms", hero)["forms"]}
        self.assertTrue(forms["hill orc"]["petrifies_hero"])
        self.assertNotIn("petrifies_hero", forms["stone golem"])

    def test_says_why_a_form_is_forbidden(self) -> None:
        self.assertIn("unique", described("Medusa")["forbidden"])
        self.assertIn("own race", described("dwarf lord", "--race", "dwarf")["forbidden"])
        genocided = ask("forms", {"genocided": ["xorn"]}, "--name", "xorn")["forms"][0]
        self.assertEqual(genocided, {"name": "xorn", "forbidden": "it is genocided"})

    def test_filters_and_order_agree_with_the_csv(self) -> None:
        expected = [
            row
            for row in rows("forms", "--sort", "name")
            if row["flies"] == "true" and "fire" in row["resistances"] and int(row["speed"]) >= 12
        ]
        expected.sort(key=lambda row: -int(row["speed"]))
        filters = ("--with", "flies", "--resists", "Fire", "--min-speed", "12")
        found = names(*filters, "--sort", "speed")
        self.assertIn("fire vortex", found)
        self.assertEqual(found, [row["name"] for row in expected])

    def test_magic_resistance_is_among_the_resistances(self) -> None:
        found = names("--resists", "magic")
        self.assertIn("gray dragon", found)
        self.assertNotIn("red dragon", found)

    def test_warns_of_the_armour_that_a_form_destroys(self) -> None:
        text = output("forms", "-", "--rows", "0", stdin=b"a - a plate mail (being worn)\n")
        self.assertRegex(text, r"(?m)^red dragon .*DESTROYS ARMOUR")
        # One slips out of it, and the other keeps it on.
        self.assertNotRegex(text, r"(?m)^(newt|hill orc) .*DESTROYS")

    def test_says_when_the_pack_outweighs_the_status_line(self) -> None:
        paste = (
            "a - {} food rations\n\nAnn the Digger  St:10 Dx:10 Co:10 In:10 Wi:10 Ch:10 Lawful\n"
            "Dlvl:3 $:0 HP:20(20) Pw:5(5) AC:10 Xp:2/30 T:900 {}\n"
        )
        for count, shown, is_at_odds in ((30, "", True), (30, "Burdened", False), (3, "", False)):
            text = output("forms", "-", stdin=paste.format(count, shown).encode())
            self.assertEqual("items make the hero burdened" in text, is_at_odds, (count, shown))

    def test_says_what_it_takes_an_unidentified_item_to_be(self) -> None:
        text = output("forms", "-", stdin=b"a - a pair of jungle boots (being worn)\n")
        self.assertRegex(text, 'jungle boots .*" is taken to be: .* boots')


class FormsInUse(unittest.TestCase):
    def test_damage_and_armour_class_are_those_of_becoming_the_form_and_striking(self) -> None:
        hero = {"level": 6, "worn": WORN, "wielded": {"name": "long sword", "enchantment": 2}}
        foe = {"species": "hill orc", "max_hp": 25}
        for game in GAMES:
            for name in ("xorn", "owlbear", "mind flayer", "soldier ant", "cockatrice"):
                with self.subTest(game=game, name=name):
                    scenario = {"ruleset": game, "hero": hero, "monster": foe}
                    form = ask("forms", scenario, "--name", name)["forms"][0]
                    change = {"polymorph_self": {"source": "wand", "answers": [name]}}
                    control = {**hero, "intrinsics": ["polymorph control"]}
                    start = {**scenario, "hero": control, "actions": [change]}
                    ends = (ask("apply", start, "--seed", str(i))["end_state"] for i in range(20))
                    end = next(end for end in ends if "form" in end["hero"])
                    real = odds(end, {"strike": {}}, "monster.hp", "hero.armor_class")
                    left = sum(int(hp) * p for hp, p in real["monster.hp"].items() if hp != "none")
                    self.assertEqual(list(real["hero.armor_class"]), [str(form["armor_class"])])
                    self.assertAlmostEqual(form["damage"], (25 - left) * form["moves"])

    def test_the_default_order_leads_with_what_the_hero_can_get(self) -> None:
        forms = reply("forms", *DOPPELGANGER, "--level", "3")["forms"]
        self.assertLess(max(form["failure"] for form in forms[:20]), 0.1)
        self.assertAlmostEqual(forms[-1]["failure"], 1)
        by_hp = reply("forms", *DOPPELGANGER, "--level", "3", "--sort", "hp")["forms"]
        self.assertAlmostEqual(by_hp[0]["failure"], 1)

    def test_the_best_fighters_are_forms_that_can_be_had(self) -> None:
        args = ("forms", PACK, *DOPPELGANGER, "--level", "3", "--sort", "damage")
        forms = reply(*args)["forms"]
        damage = [form["damage"] for form in forms]
        self.assertEqual(damage, sorted(damage, reverse=True))
        self.assertLessEqual(max(form["failure"] for form in forms), 0.5)
        self.assertEqual(len(reply(*args, "--max-failure", "1")["forms"]), 435)

    def test_the_foe_decides_what_an_attack_is_worth(self) -> None:
        def damage(*foe: str) -> float:
            return described("fire elemental", "--foe", *foe)["damage"]

        self.assertEqual(damage("red dragon"), 0)
        self.assertGreater(damage("jackal", "--foe-hp", "100"), 5)
        self.assertLessEqual(damage("jackal", "--foe-hp", "2"), 2)
        self.assertGreater(described("tiger", "--foe", "cockatrice")["death_in_melee"], 0.9)

    def test_a_species_may_have_its_british_spelling(self) -> None:
        self.assertEqual(described("grey dragon"), described("gray dragon"))
        self.assertEqual(
            described("tiger", "--foe", "Yellow Mould"), described("tiger", "--foe", "yellow mold")
        )

    def test_powers_filter(self) -> None:
        for feature, has, lacks in (
            ("digs", "umber hulk", "dwarf king"),
            ("breathes", "red dragon", "baby red dragon"),
            ("eats-metal", "rock mole", "gelatinous cube"),
            ("sees", "jackal", "black pudding"),
            ("two-weapons", "marilith", "troll"),
        ):
            with self.subTest(feature):
                found = names("--with", feature)
                self.assertIn(has, found)
                self.assertNotIn(lacks, found)
        breath = {"name": "breath", "damage": "fire", "energy": 15}
        self.assertEqual(described("red dragon")["powers"], [breath])
        self.assertEqual(described("red dragon", *DOPPELGANGER)["powers"][0]["energy"], 10)

    def test_who_can_eat_a_ring_goes_by_its_material(self) -> None:
        def eaters(material: str) -> dict[str, float]:
            ring = "ring of polymorph control"
            scenario = {"shuffled_materials": [{"name": ring, "material": material}]}
            forms = ask("forms", scenario, "--eat", ring).get("forms", [])
            return {form["name"]: round(form["meal"]["keeps_power"], 9) for form in forms}

        third = round(1 / 3, 9)
        self.assertEqual(eaters("iron"), {"xorn": third, "rust monster": third, "rock mole": third})
        self.assertEqual(eaters("gold"), {"xorn": third, "rock mole": third})
        self.assertEqual(eaters("wood"), {"gelatinous cube": third})
        self.assertEqual(eaters("gemstone"), {})

    def test_a_ring_whose_look_is_not_known_may_be_of_any_material(self) -> None:
        meals = {f["name"]: f["meal"] for f in reply("forms", "--eat", "ring of conflict")["forms"]}
        self.assertEqual(list(meals)[:2], ["xorn", "rock mole"])
        self.assertAlmostEqual(meals["gelatinous cube"]["edible"], 1 / 28)
        self.assertLess(meals["rust monster"]["edible"], meals["xorn"]["edible"])
        self.assertAlmostEqual(meals["xorn"]["keeps_power"], 1 / 3)

    def test_a_meal_warns_of_kin_and_of_what_is_left_out(self) -> None:
        self.assertIn("CANNIBALISM", output("forms", "--eat", "soldier corpse", "--rows", "1"))
        self.assertIn("effects of its own", output("forms", "--eat", "wraith corpse"))
        self.assertNotIn("effects of its own", output("forms", "--eat", "jackal corpse"))

    def test_an_amulet_hides_no_death(self) -> None:
        saved = {"hero": {"worn": [{"name": "amulet of life saving"}]}}
        for name, foe in (("tiger", "cockatrice"), ("mind flayer", "Death")):
            form = ask("forms", saved, "--name", name, "--foe", foe)["forms"][0]
            self.assertEqual(
                form["death_in_melee"], described(name, "--foe", foe)["death_in_melee"]
            )
            self.assertGreater(form["death_in_melee"], 0.3)
        meal = ask("forms", saved, "--eat", "cockatrice corpse")["natural_meal"]
        self.assertGreater(meal["death"], 0.9)
        corpse = {"name": "corpse", "species": "cockatrice"}
        bare = {"hero": {**saved["hero"], "form": {"species": "xorn"}, "wielded": corpse}}
        self.assertTrue(ask("forms", bare, "--name", "hill orc")["forms"][0]["petrifies_hero"])

    def test_a_pasted_rider_is_warned_and_can_ask_about_its_steed(self) -> None:
        rider = b"""Kay the Gallant  St:16 Dx:10 Co:12 In:9 Wi:14 Ch:17 Lawful
Dlvl:3 $:0 HP:16(16) Pw:2(2) AC:10 Xp:1 T:9 Ride
"""
        forms = {form["name"]: form for form in reply("forms", "-", stdin=rider)["forms"]}
        self.assertTrue(forms["red dragon"]["unhorses"])
        self.assertNotIn("unhorses", forms["hill orc"])
        steed = reply("pet", "-", stdin=rider)
        self.assertEqual(steed["forms"][0]["name"], "horse")
        self.assertIn("The pet is the steed, taken to be: horse.", steed["assumptions"])
        named = reply("pet", "-", "--species", "warhorse", stdin=rider)
        self.assertNotIn("The steed is a horse.", named["assumptions"])

    def test_naming_a_form_is_not_leaving_it_to_chance(self) -> None:
        said = reply("forms", "--intrinsic", "polymorph control")["assumptions"]
        self.assertNotIn("leaves the form to chance", " ".join(said))


class Risk(unittest.TestCase):
    def test_blindness_speed_steed_armour_and_forms_equal_the_odds(self) -> None:
        for game in GAMES:
            with self.subTest(game):
                steed = {"species": "warhorse", "tame": True, "ridden": True}
                scenario = {"ruleset": game, "hero": {"worn": WORN}, "monster": steed}
                risk = ask("risk", scenario, "--source", "potion")
                tallies = [f"hero.{t}" for t in ("blind", "riding", "speed", "armor_class", "form")]
                now = odds(scenario, {"shed_ball": {}}, *tallies)
                real = odds(scenario, {"polymorph_self": {"source": "potion"}}, *tallies)
                self.assertAlmostEqual(risk["blind"]["value"], real["hero.blind"]["true"])
                self.assertAlmostEqual(risk["unhorsed"]["value"], real["hero.riding"]["false"])
                for field, tally, sign in (
                    ("slowed", "hero.speed", -1),
                    ("worse_armored", "hero.armor_class", 1),
                ):
                    (before,) = now[tally]
                    after = {int(n): p for n, p in real[tally].items() if n != "none"}
                    worse = sum(p for n, p in after.items() if sign * (n - int(before)) > 0)
                    self.assertAlmostEqual(risk[field]["value"], worse)
                for form in risk["forms"]:
                    self.assertAlmostEqual(form["chance"]["value"], real["hero.form"][form["name"]])

    def test_the_likeliest_form_comes_first(self) -> None:
        scales = {"hero": {"worn": [{"name": "red dragon scales"}]}}
        self.assertEqual(ask("risk", scales, "--source", "wand")["forms"][0]["name"], "red dragon")

    def test_equals_the_odds_in_every_game(self) -> None:
        for game in GAMES:
            with self.subTest(game):
                load = [{"name": "rock", "quantity": 30}]
                hero = {"hp": 12, "attributes": {"con": 8}, "worn": WORN, "carried": load}
                scenario = {"ruleset": game, "hero": hero}
                risk = ask("risk", scenario, "--source", "trap")
                action = {"polymorph_self": {"source": "trap"}}
                real = odds(scenario, action, "hero.alive", "hero.slot.suit", "hero.encumbrance")
                self.assertEqual(risk["death"].keys(), {"value"})
                self.assertAlmostEqual(risk["death"]["value"], real["hero.alive"]["false"])
                overloaded = real["hero.encumbrance"]["overloaded"]
                self.assertAlmostEqual(risk["overloaded"]["value"], overloaded)
                for fate in ("destroyed", "dropped"):
                    chance = risk["equipment"][0][fate]["value"]
                    self.assertAlmostEqual(chance, real["hero.slot.suit"][fate])

    def test_a_chosen_form_without_hands(self) -> None:
        hero = {"hero": {"intrinsics": ["polymorph control"]}}
        risk = ask("risk", hero, "--source", "potion", "--answer", "jackal")
        self.assertAlmostEqual(risk["no_hands"]["value"], 0.8)
        self.assertAlmostEqual(risk["level_lost"]["value"], 0.2 * 2 / 5)

    def test_weighs_what_an_unidentified_cloak_may_be(self) -> None:
        def change(cloak: bytes) -> Any:
            line = b"a - an uncursed " + cloak + b" (being worn)\n"
            return reply("risk", "-", "--source", "trap", stdin=line)["new_form"]["value"]

        self.assertEqual(change(b"cloak of magic resistance"), 0)
        self.assertTrue(0 < change(b"opera cloak") < change(b"cloak of protection"))

    def test_an_estimate_says_so_in_every_format(self) -> None:
        args = ("risk", PACK, "--source", "potion", "--max-odds-steps", "10000")
        self.assertIn("interval", reply(*args)["no_hands"])
        self.assertRegex(output(*args), r"no hands +~")
        # A potion can't starve anyone, so that needs no trials.
        exact = {row["risk"] for row in rows(*args) if row["exact"] != "false"}
        self.assertEqual(exact, {"starved"})

    def test_a_line_is_shown_without_its_colours_or_padding(self) -> None:
        clean = "c - a +1 splint mail (being worn)"
        for line in f"{clean}  ", f"\x1b[32m{clean}\x1b[0m", f"\u2502 {clean}\u00a0\u2502":
            table = rows("risk", "-", "--source", "potion", stdin=line.encode())
            self.assertIn(clean, [cell for row in table for cell in row.values()], line)

    def test_pasted_text_is_never_a_formula(self) -> None:
        worn = {"hero": {"worn": [{"text": "+1 ring mail"}]}}
        table = rows("risk", "-", "--source", "wand", stdin=json.dumps(worn).encode())
        self.assertEqual({row["item"] for row in table}, {"", "'+1 ring mail"})


class RiskOfTheCommand(unittest.TestCase):
    def youpoly(self, *args: str, **hero: Any) -> Any:
        scenario = {"ruleset": "slashem", "hero": {"race": "doppelganger", "level": 12, **hero}}
        return ask("risk", scenario, "--source", "youpoly", *args)

    def test_says_why_it_is_refused(self) -> None:
        def refusals(risk: Any) -> dict[str, float]:
            chances = {r["reason"]: r["chance"]["value"] for r in risk.get("refusals", [])}
            self.assertAlmostEqual(risk["refused"]["value"], sum(chances.values()))
            return chances

        tired = self.youpoly(energy=19)
        self.assertEqual(refusals(tired), {"not enough energy": 1})
        self.assertEqual((tired["energy"]["most"], tired["choice_of_form"]["value"]), (0, 0))
        self.assertEqual(refusals(self.youpoly(energy=20)), {})
        for game in GAMES:
            for item, source, expected in (
                ("amulet of unchanging", "potion", {"unchanging": 1}),
                ("cloak of magic resistance", "trap", {"magic resistance": 1}),
                ("cloak of magic resistance", "potion", {}),
                ("levitation boots", "sink", {"levitating": 1}),
            ):
                with self.subTest(game=game, item=item, source=source):
                    scenario = {"ruleset": game, "hero": {"worn": [{"name": item}]}}
                    self.assertEqual(refusals(ask("risk", scenario, "--source", source)), expected)

    def test_a_human_cannot_polymorph_at_will(self) -> None:
        human = b'{"ruleset": "slashem"}'
        text = output("risk", "-", "--source", "youpoly", stdin=human)
        self.assertIn("REFUSED: this hero can't polymorph at will.", text)

    def test_an_unidentified_cloak_may_refuse_it(self) -> None:
        cloak = b"a - an uncursed opera cloak (being worn)\n"
        args = ("risk", "-", "--source", "trap")
        chance = reply(*args, stdin=cloak)["refused"]["value"]
        self.assertTrue(0.05 < chance < 0.3, chance)
        self.assertRegex(output(*args, stdin=cloak), r"REFUSED \(.*%\): magic resistance")
        (row,) = (row for row in rows(*args, stdin=cloak) if row["risk"] == "refusal")
        self.assertEqual(row["reason"], "magic resistance")
        sampled = reply(*args, "--max-odds-steps", "20000", stdin=cloak)["refused"]
        self.assertIn("interval", sampled)
        self.assertAlmostEqual(sampled["value"], chance, delta=0.07)

    def test_costs_energy_and_then_nutrition(self) -> None:
        # A xorn costs 20 and 5 for each of its 8 levels, unless a new self comes instead.
        risk = self.youpoly("--answer", "xorn", energy=30, nutrition=70)
        for stat, least, most in ("energy", 20, 30), ("nutrition", 0, 30):
            self.assertEqual((risk[stat]["least"], risk[stat]["most"]), (least, most))
            self.assertAlmostEqual(risk[stat]["expected"]["value"], least / 20 + most * 19 / 20)
        self.assertNotIn("energy", reply("risk", "--source", "wand"))

    def test_says_how_hungry_it_leaves_the_hero(self) -> None:
        for nutrition, weak, fainting in (81, 0, 0), (80, 0.95, 0), (30, 0.95, 0.95):
            risk = self.youpoly("--answer", "xorn", energy=30, nutrition=nutrition)
            self.assertAlmostEqual(risk["weak"]["value"], weak)
            self.assertAlmostEqual(risk["fainting"]["value"], fainting)
            self.assertEqual(risk["starved"]["value"], 0)
        # At -500 the hero faints 51 times in 70, and otherwise starves.
        starving = self.youpoly("--answer", "xorn", energy=30, nutrition=-470)
        self.assertAlmostEqual(starving["starved"]["value"], 0.95 * 19 / 70)

    def test_scale_mail_comes_back_as_scales_where_the_game_says_so(self) -> None:
        mail = {"worn": [{"name": "red dragon scale mail", "enchantment": 3}]}
        changed = set()
        for game in GAMES:
            if game == "xnethack":
                continue
            scenario = {"ruleset": game, "hero": mail}
            (piece,) = ask("risk", scenario, "--source", "potion")["equipment"]
            self.assertAlmostEqual(piece["merged"]["value"], 1)
            for change in piece.get("changes", []):
                self.assertEqual(change, {"name": "red dragon scales", "chance": {"value": 1}})
                changed.add(game)
        self.assertEqual(changed, {"nethack-3.6", "nethack-5.0"})
        args, text = ("risk", "-", "--source", "wand"), json.dumps({"hero": mail}).encode()
        self.assertIn("Comes back as red dragon scales: ", output(*args, stdin=text))
        self.assertIn("red dragon scales", [row["becomes"] for row in rows(*args, stdin=text)])

    def test_says_when_the_hero_could_choose(self) -> None:
        potion = ("risk", "--source", "potion")
        control = (*potion, "--intrinsic", "polymorph control")
        self.assertAlmostEqual(reply(*control)["choice_of_form"]["value"], 1)
        self.assertEqual(reply(*potion)["choice_of_form"]["value"], 0)
        blessed = reply(*potion, "--ruleset", "nethack-5.0", "--buc", "blessed")
        self.assertAlmostEqual(blessed["choice_of_form"]["value"], 1)
        self.assertIn("YOU CAN CHOOSE THE FORM.", output(*control, "--answer", "*"))
        self.assertNotIn("CHOOSE", output(*control, "--answer", "xorn") + output(*potion))
        self.assertIn("the answer has no effect", output(*potion, "--answer", "xorn"))

    def test_says_that_an_answer_is_forbidden(self) -> None:
        asked = ("risk", "--source", "wand", "--answer", "Medusa", "--answer", "xorn")
        self.assertEqual(
            reply(*asked)["forbidden_answers"], [{"name": "Medusa", "forbidden": "it is unique"}]
        )

    def test_refuses_a_slip_that_a_game_would_take_for_another_form(self) -> None:
        for slip, meant in ("master mind flyer", "master mind flayer"), ("gnome kng", "gnome king"):
            refused = run("risk", "--source", "wand", "--answer", slip)
            self.assertIn(f'did you mean "{meant}"', refused.stderr.decode())

    def test_takes_every_answer_that_a_game_does(self) -> None:
        for answer in "*", "random", "\x1b", "D", "dragon", "grey dragon", "a xorn", "xorns":
            with self.subTest(answer):
                named = reply("risk", "--source", "wand", "--answer", answer)["form_is_named"]
                self.assertEqual(named, answer not in ("*", "random", "\x1b"))
        output("risk", "--source", "wand", "--ruleset", "nethack-3.4", "--answer", "*")
        output("risk", "--source", "wand", "--answer", "the troll")  # Not a slip for "ice troll".


class Pet(unittest.TestCase):
    def test_the_first_try_equals_the_odds_in_every_game(self) -> None:
        for game in GAMES:
            for source in ("wand", "trap"):
                with self.subTest(game=game, source=source):
                    scenario = {"ruleset": game, "monster": {"species": "dog", "tame": True}}
                    pet = ask("pet", scenario, "--source", source, "--tries", "1")
                    action = {"polymorph_monster": {"source": source}}
                    real = odds(scenario, action, "monster.form")["monster.form"]
                    self.assertTrue(pet["exact"])
                    self.assertAlmostEqual(pet["first_try_death"]["value"], real.pop("none", 0))
                    for form in pet["forms"]:
                        real[form["name"]] = real.get(form["name"], 0) - form["first_try"]
                    self.assertAlmostEqual(max(map(abs, real.values())), 0)

    def test_says_what_each_form_can_use(self) -> None:
        forms = {form["name"]: form for form in reply("pet", "--species", "pony")["forms"]}
        for name, slots, wields, ridden, moves in (
            ("Elvenking", 7, True, False, True),
            ("warhorse", 0, False, True, True),
            ("brown mold", 0, False, False, False),
        ):
            form = forms[name]
            facts = (form["wields"], form["can_be_ridden"], form["moves"])
            self.assertEqual(
                (len(form.get("armor_slots", [])), *facts), (slots, wields, ridden, moves)
            )

    def test_values_decide_the_rule(self) -> None:
        args = ("pet", "--species", "kitten", "--value", "xorn=1", "--others", "0")
        forms = {form["name"]: form for form in reply(*args)["forms"]}
        self.assertNotIn("change_with_tries", forms["xorn"])
        self.assertEqual(forms["titan"]["change_with_tries"], 1)
        self.assertTrue(forms["gray dragon"]["final"])
        self.assertFalse(reply(*args, "--loss", "-100")["change"])

    def test_an_estimate_says_so_in_every_format(self) -> None:
        args = ("pet", "--species", "dog", "--ruleset", "slashem", "--source", "trap")
        self.assertIn("interval", reply(*args)["expected_value"])
        self.assertIn("approximate", output(*args))
        self.assertEqual({row["exact"] for row in rows(*args)}, {"false"})


class PetGear(unittest.TestCase):
    def aleax(self, worn: list[str], *args: str) -> Any:
        return ask("pet", {"monster": {"species": "Aleax", "tame": True, "worn": worn}}, *args)

    def test_dragon_scale_mail_is_not_worth_a_dragon(self) -> None:
        worn = ["+5 silver dragon scale mail", "+3 speed boots"]
        pet = self.aleax(worn)
        mail, boots = pet["gear"]
        (dragon,) = (f for f in pet["forms"] if f["name"] == "silver dragon" and f["first_try"])
        self.assertFalse(pet["change"])
        self.assertAlmostEqual(mail["first_try_destroyed"]["value"], dragon["first_try"])
        self.assertAlmostEqual(dragon["first_try"], 0.68, delta=0.005)
        dead = pet["first_try_death"]["value"]
        self.assertAlmostEqual(mail["first_try_dropped"]["value"], dead)
        self.assertAlmostEqual(boots["first_try_dropped"]["value"], dragon["first_try"] + dead)
        self.assertEqual((mail["destroyed"]["value"], pet["gear_cost"]["value"]), (0, 0))
        self.assertIn(0, pet["steps"][0].get("also_kept", [0]))

        for price in "0", "silver dragon scale mail=2", "+5 Silver Dragon Scale Mail=2":
            cheap = self.aleax(worn, "--gear", price)
            mail = cheap["gear"][0]
            self.assertTrue(cheap["change"])
            self.assertGreater(mail["destroyed"]["value"], 0.9)
            cost = mail["value"] * mail["destroyed"]["value"]
            self.assertAlmostEqual(cheap["gear_cost"]["value"], cost)
            ends = sum(form["value"] * form["in_the_end"] for form in cheap["forms"])
            self.assertAlmostEqual(cheap["expected_value"]["value"], ends)

    def test_junk_hardly_counts_and_good_gear_does(self) -> None:
        def soldier(*worn: str) -> Any:
            return ask("pet", {"monster": {"species": "soldier", "tame": True, "worn": worn}})

        junk = soldier("+0 ring mail", "+0 orcish cloak")
        self.assertTrue(junk["change"])
        bare = soldier()["expected_value"]["value"]
        self.assertAlmostEqual(junk["expected_value"]["value"], bare, delta=0.02)
        self.assertFalse(soldier("+5 elven mithril-coat", "+3 cloak of protection")["change"])

    def test_a_full_outfit_with_spares_is_within_the_budget(self) -> None:
        worn = ["elven cloak", "orcish helm", "high boots", "plate mail", "leather gloves"]
        spares = ["cloak of protection", "speed boots", "helm of brilliance", "+2 ring mail"]
        for pieces, gear in (2, 5), (3, 5), (5, 6):
            pet = {"species": "soldier", "worn": worn[:pieces], "carried": spares}
            advice = ask("pet", {"ruleset": "slashthem", "monster": pet}, "--tries", "1")
            self.assertEqual(len(advice["gear"]), gear)

    def test_prices_follow_the_units_of_the_values(self) -> None:
        worn = ["+5 silver dragon scale mail"]
        usual = self.aleax(worn)["gear"][0]["value"]
        scaled = self.aleax(worn, "--others", "0", "--value", "titan=3")["gear"][0]["value"]
        self.assertAlmostEqual(scaled, usual / 10)

    def test_unidentified_gear_is_not_named_by_a_guess(self) -> None:
        pet = self.aleax(["an opera cloak"])
        self.assertEqual(pet["forms"][0]["belongings"], ["an opera cloak"])
        self.assertIn("interval", pet["gear"][0]["destroyed"])

    def test_a_form_that_cannot_move_needs_a_whistle_to_reach_the_trap(self) -> None:
        def mold(pack: str, *args: str) -> Any:
            return reply("pet", "-", "--species", "brown mold", *args, stdin=pack.encode())

        trap = ("--source", "trap")
        for pack in "a - a dagger", "a - a tin whistle", "a - a whistle":
            stuck = mold(pack, *trap)
            facts = (stuck["change"], stuck["whistle"], stuck["forms"][0]["final"])
            self.assertEqual(facts, (False, False, True), pack)
        self.assertTrue(mold("a - a magic whistle", *trap)["change"])
        bag = "a - a sack\n\nContents of the sack:\n  a magic whistle\n"
        self.assertTrue(mold(bag, *trap)["change"])
        self.assertTrue(mold("a - a dagger", *trap, "--whistle")["change"])
        self.assertTrue(mold("a - a dagger")["change"])
        self.assertIn("without a magic whistle", output("pet", "--species", "brown mold", *trap))


class BadInput(unittest.TestCase):
    def test_each_fault_is_named(self) -> None:
        dog = ("pet", "--species", "dog")
        for args, message in (
            (("forms", "--name", "xron"), 'did you mean "xorn"'),
            (("forms", "--name", "xorn", "--with", "hands"), "name: can't be given with a filter"),
            (("forms", "--with", "wings"), '--with: no such value as "wings"'),
            (("forms", "--sort", "sped"), 'no such value as "sped"; did you mean "speed"'),
            (("forms", "--resists", "fier"), "resistances[0]"),
            (("forms", "--max-failure", "2"), "max_failure: 2 is not within 0 to 1"),
            (("forms", "--sort", "cost"), "order: only a Doppelganger"),
            (("forms", "--max-odds-steps", "1000"), "past the limit on odds steps"),
            (("forms", "--foe", "xron"), 'did you mean "xorn"'),
            (("forms", "--foe-hp", "0"), "1 to 10000"),
            (("forms", "--foe-hp", "-5"), "1 to 10000"),
            (("forms", "--eat", "ring of fier resistance"), "ring of fire resistance"),
            (("forms", PACK, "--eat", "Z"), "eat:"),
            (("risk",), "--source"),
            (("risk", "--source", "digestion"), 'polyrules: source: "digestion" is not one of'),
            (("risk", "--source", "youpoly"), "has no such command"),
            (("risk", "--source", "wand", "--buc", "blessed"), "polyrules: buc: applies only"),
            (("risk", "--source", "wand", "--answer", "xron"), 'did you mean "xorn"'),
            (("risk", "--source", "wand", "--answer", "?"), 'answers[0]: "?" names no form'),
            (("pet",), "monster: is missing"),
            ((*dog, "--tries", "0"), "tries: 0 is not within 1 to 100"),
            ((*dog, "--source", "potion"), "is not one of: wand, spell, trap"),
            ((*dog, "--value", "xorn"), "is not SPECIES=VALUE"),
            ((*dog, "--value", "xorn=nan"), "is not a number"),
            ((*dog, "--value", "xorn=1", "--value", "Xorn=2"), "values[1].species: is given twice"),
            ((*dog, "--loss", "1e30"), "loss_value"),
            ((*dog, "--gear", "-1"), "other_gear_value: -1 is not within 0"),
            ((*dog, "--gear", "saddle=1"), "is not among the pet's gear: it has none"),
        ):
            with self.subTest(args):
                done = run(*args)
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(message, done.stderr.decode())


if __name__ == "__main__":
    unittest.main()
