"""Runs the examples in the manual.

In a `console` block, a command follows "$ " and must print the lines under it, if there are any.
Every `json` block is a scenario. With UPDATE_DOCS=1, stale output is rewritten instead.
"""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BINARY, PATIENCE, ROOT, output, serving

DEFAULT_ADDRESS = "127.0.0.1:50051"
CONSOLE_BLOCK = re.compile(r"(?<=```console\n).*?(?=```)", re.DOTALL)
JSON_BLOCK = re.compile(r"(?<=```json\n).*?(?=```)", re.DOTALL)
# A command goes on over lines that end in a backslash, or that lie within single quotes.
EXAMPLE = re.compile(r"^\$ ((?:\\\n|'[^']*'|.)*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def check_page(test: unittest.TestCase, name: str) -> None:
    page = ROOT / name
    text = page.read_text()
    test.assertRegex(text, CONSOLE_BLOCK)
    with tempfile.TemporaryDirectory() as folder, serving("--http", "127.0.0.1:0") as server:
        Path(folder, "examples").symlink_to(ROOT / "examples")

        def rerun(example: re.Match[str]) -> str:
            command = example[1].replace(DEFAULT_ADDRESS, server.address)
            command = command.replace("127.0.0.1:8080", server.http_address)
            done = subprocess.run(
                ["bash", "-c", command.replace("scripts/run", "polyrules")],
                cwd=folder,
                env={**os.environ, "PATH": f"{BINARY.parent}:{os.environ['PATH']}"},
                capture_output=True,
                text=True,
                timeout=PATIENCE,
            )
            shows_an_error = example[2].startswith("polyrules: ")
            test.assertEqual(done.returncode != 0, shows_an_error, done)
            return f"$ {example[1]}\n{done.stdout}{done.stderr}" if example[2] else example[0]

        current = CONSOLE_BLOCK.sub(lambda block: EXAMPLE.sub(rerun, block[0]), text)
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(current)
    test.maxDiff = None
    test.assertEqual(page.read_text(), current, "UPDATE_DOCS=1 rewrites the page")
    for scenario in JSON_BLOCK.findall(text):
        output("apply", "-", stdin=scenario.encode())


class Docs(unittest.TestCase):
    def test_examples(self) -> None:
        pages = (
            "advisers",
            "command-line",
            "drills",
            "http",
            "odds",
            "pastes",
            "planner",
            "scenarios",
        )
        for name in ("README.md", *(f"docs/{page}.md" for page in pages)):
            with self.subTest(name):
                check_page(self, name)

    def test_the_planner_page_has_every_games_treasures(self) -> None:
        page = (ROOT / "docs/planner.md").read_text()
        rows = re.findall(r"^\| ([a-z ]+) \| (all|`.*`) \| (.*) \|$", page, re.MULTILINE)
        for game in json.loads(output("rulesets", "--format=json"))["rulesets"]:
            listed = {
                (name, kind)
                for kind, games, names in rows
                if games == "all" or f"`{game['name']}`" in games
                for name in names.split(", ")
            }
            objects = json.loads(output("objects", "--ruleset", game["name"], "--format=json"))
            treasures = {(it["name"], it.get("treasure", "")) for it in objects["objects"]}
            self.assertEqual(
                listed, {it for it in treasures if it[1] not in ("", "dragon armour")}, game["name"]
            )

    def test_the_scenario_page_names_every_field(self) -> None:
        schema = "".join(
            (ROOT / f"proto/polyrules/v1/{name}.proto").read_text()
            for name in ("scenario", "state", "actions")
        )
        fields = set(re.findall(r" ([a-z_]+) = \d+;", schema))
        named = set(re.findall(r"`([a-z_]+)`", (ROOT / "docs/scenarios.md").read_text()))
        self.assertIn("times_read", fields)
        self.assertEqual(fields - named, set())


if __name__ == "__main__":
    unittest.main()
