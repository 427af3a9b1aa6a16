"""The commands `odds` and `parse`."""

import csv
import io
import unittest

from harness import EXAMPLE, ROOT, output, reply, run, serving

MARKER = ("odds", "--pile", "4 blessed unicorn horns", "--want", "magic marker")
INVENTORY = "Weapons\na - a blessed +1 long sword (weapon in hand)\n\nb - 2 milky potions\n"


class Odds(unittest.TestCase):
    def test_four_horns_are_four_stacks(self) -> None:
        odds = reply(*MARKER, "--tally", "stacks")
        self.assertEqual(odds["sampled"], [])
        self.assertAlmostEqual(odds["tallies"]["stacks"]["4"], (1 - 0.95 / 12) ** 4, places=12)
        self.assertAlmostEqual(sum(odds["tallies"]["magic marker"].values()), 1, places=12)

    def test_an_estimate_says_so_in_every_format(self) -> None:
        args = ("odds", EXAMPLE, "--tally", "golems", "--max-odds-steps", "2000")
        odds = reply(*args)
        self.assertEqual(odds["sampled"], ["golems"])
        low, high = odds["intervals"]["golems"]["0"]
        self.assertLess(low, odds["tallies"]["golems"]["0"])
        self.assertLessEqual(odds["tallies"]["golems"]["0"], high)
        self.assertIn("golems (sampled)", output(*args))
        rows = csv.DictReader(io.StringIO(output(*args, "--format", "csv")))
        self.assertEqual({row["exact"] for row in rows}, {"false"})

    def test_a_goal_stays_text_in_csv(self) -> None:
        text = output("odds", "--pile", "a dagger", "--want", "+1 dagger", "--format", "csv")
        self.assertIn("\n'+1 dagger,", text)

    def test_assumptions_are_listed(self) -> None:
        for command in ("odds", "simulate", "apply"):
            self.assertIn("Assumed:", output(command, "--pile", "a milky potion"))

    def test_a_file_or_piles_or_both(self) -> None:
        self.assertEqual(run("odds").returncode, 2)
        args = ("odds", "-", "--pile", "4 unicorn horns", "--tally", "golem")
        unlucky, lucky = (
            reply(*args, stdin=b'{"hero": {"luck": %d}}' % luck)["tallies"]["golem"]["none"]
            for luck in (-10, 10)
        )
        self.assertLess(unlucky, lucky)

    def test_a_server_answers_the_same(self) -> None:
        with serving() as server:
            for args in (MARKER, ("parse", "-")):
                here = output(*args, stdin=INVENTORY.encode())
                there = output(*args, "--server", server.address, stdin=INVENTORY.encode())
                self.assertEqual(there, here)


class Parse(unittest.TestCase):
    def test_json_has_the_columns_of_the_samples(self) -> None:
        with (ROOT / "conformance/inventory/lines.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        for ruleset in {row["ruleset"] for row in rows}:
            samples = [row for row in rows if row["ruleset"] == ruleset]
            text = "\n".join(row["line"] for row in samples).encode()
            items = reply("parse", "-", "--ruleset", ruleset, stdin=text)["items"]
            by_line = {item["line"]: item for item in items}
            for line, row in enumerate(samples, 1):
                item = by_line.get(line, {"class": "skip"})
                for column in row.keys() - {"ruleset", "line"}:
                    self.assertEqual(str(item.get(column, "")), row[column], (column, row))

    def test_encodings_and_line_ends_make_no_difference(self) -> None:
        expected = reply("parse", "-", stdin=INVENTORY.encode())
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le"):
            for end in ("\r\n", "\r"):
                text = "\ufeff" + INVENTORY.replace("\n", end).replace("2 milky", "2\u00a0milky")
                self.assertEqual(reply("parse", "-", stdin=text.encode(encoding)), expected)

    def test_a_stray_byte_becomes_the_replacement_character(self) -> None:
        parsed = reply("parse", "-", stdin=b"You feel na\xefve.\na - a dagger named \xc9p\xe9e\n")
        self.assertEqual(parsed["skipped"], [{"line": 1, "text": "You feel na\ufffdve."}])
        self.assertEqual([item["name"] for item in parsed["items"]], ["dagger"])

    def test_a_misspelt_item_names_its_line(self) -> None:
        done = run("parse", "-", stdin=b"Tools\nc - a unicorn hron\n")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr.decode(), r'line 2.*"unicorn horn"')


if __name__ == "__main__":
    unittest.main()
