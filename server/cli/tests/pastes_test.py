"""Pasted text, the hero's flags and `parse --after`, as the program takes them."""

import json
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, output, reply, run, serving

SCREEN = ROOT / "examples" / "screen.txt"
STATUS = b"""Ada the Skirmisher   St:16 Dx:12 Co:12 In:8 Wi:9 Ch:7  Lawful
Dlvl:6 $:0 HP:5(38) Pw:5(5) AC:10 Xp:4/95 T:2600
"""
QUAFF = ("--action", '{"polymorph_self": {"source": "potion"}}')


def death(*args, stdin=STATUS):
    odds = reply("odds", "-", *QUAFF, "--tally", "hero.alive", *args, stdin=stdin)
    return odds["tallies"]["hero.alive"].get("false", 0)


def defaults(*args, stdin=b""):
    said = reply("risk", "--source", "potion", *args, stdin=stdin)["assumptions"]
    return " ".join(line for line in said if line.startswith("Not given"))


class Hero(unittest.TestCase):
    def test_the_status_lines_and_the_flags_give_one_hero(self):
        flags = ("--role", "valkyrie", "--level", "4", "--hp", "5", "--max-hp", "38", "--con", "12")
        self.assertGreater(death(), 0.2)
        self.assertAlmostEqual(death(), death(*flags, stdin=b"{}"), places=2)

    def test_a_flag_overrides_the_text(self):
        self.assertEqual(death("--hp", "38"), 0)

    def test_only_what_is_not_given_is_named(self):
        self.assertIn("60 hit points", defaults())
        self.assertIn("Con 14", defaults())
        self.assertNotIn("Con", defaults("--con", "18"))
        self.assertNotIn("hit points", defaults("-", stdin=STATUS))


class Files(unittest.TestCase):
    def test_a_scenario_may_start_with_a_comment_or_stand_in_a_fence(self):
        scenario = json.dumps({"hero": {"hp": 5, "max_hp": 38}}, indent=2).encode()
        plain = reply("risk", "-", "--source", "potion", stdin=scenario)
        for text in (b"// mine\n" + scenario, b"```json\r\n" + scenario + b"\r\n```\r\n"):
            self.assertEqual(reply("risk", "-", "--source", "potion", stdin=text), plain)

    def test_json_among_prose_is_refused(self):
        done = run("risk", "-", "--source", "potion", stdin=b'Here it is:\n{\n  "hp": 5\n}\n')
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr.decode(), "line 3.*is JSON")

    def test_text_without_item_or_hero_is_an_error_to_an_adviser(self):
        for text in (b"", b"Dear all,\nThe meeting is on Monday.\n"):
            done = run("risk", "-", "--source", "potion", stdin=text)
            self.assertEqual((done.returncode, done.stdout), (1, b""))

    def test_a_list_with_commas_keeps_every_item(self):
        pile = "4 blessed unicorn horns, 4 blessed magic whistles"
        state = reply("apply", "--pile", pile, "--action", '{"wait": {"turns": 1}}')["end_state"]
        names = [item["name"] for item in state["piles"][0]["items"]]
        self.assertEqual(names, ["unicorn horn"] * 4 + ["magic whistle"] * 4)

    def test_no_control_or_direction_character_reaches_the_terminal(self):
        text = "a - a dagger named x\x07\u202ey\n".encode()
        for form in ("table", "csv"):
            shown = output("parse", "-", "--format", form, stdin=text)
            self.assertIn("dagger", shown)
            self.assertNotRegex(shown, "[\x07\u202e]")


class Following(unittest.TestCase):
    def test_a_status_keeps_the_pack_here_and_on_a_server(self):
        with tempfile.TemporaryDirectory() as folder, serving() as server:
            old = Path(folder, "old.json")
            old.write_text(output("parse", str(SCREEN), "--format", "json"))
            args = ("parse", "-", "--after", str(old))
            new = reply(*args, stdin=STATUS)
            self.assertEqual(reply(*args, "--server", server.address, stdin=STATUS), new)
        hero = new["scenario"]["hero"]
        self.assertEqual((hero["hp"], len(hero["worn"]), len(hero["carried"])), (5, 2, 1))


if __name__ == "__main__":
    unittest.main()
