"""Checks that what docs/spoilers.md cites exists, and that no rule goes by a ruleset's name."""

import json
import lzma
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*")|//.*')


def column(heading: str) -> set[str]:
    """Everything written as code under this heading, in all of the page's tables."""
    cited: set[str] = set()
    for table in re.findall(r"(?:^\|.*\n)+", (ROOT / "docs/spoilers.md").read_text(), re.MULTILINE):
        headings, _, *rows = (line.split("|") for line in table.splitlines())
        for row in rows:
            names = re.findall(r"`([^`]+)`", row[headings.index(f" {heading} ")])
            if not names:
                raise AssertionError(f"nothing under {heading!r} for:{row[1]}")
            cited.update(names)
    return cited


def tests() -> set[str]:
    return {
        f"{suite}.{name}"
        for file in (ROOT / "core/rules").rglob("*_test.cc")
        for suite, name in re.findall(r"^TEST\w*\((\w+),\s+(\w+)\)", file.read_text(), re.MULTILINE)
    }


def cases() -> set[str]:
    observed = ROOT / "conformance/observed"
    files = [file.read_bytes() for file in observed.glob("*/cases.jsonl")]
    files.append(lzma.decompress((observed / "slashem/use.jsonl.xz").read_bytes()))
    return {json.loads(line)["id"] for file in files for line in file.splitlines()}


def product_code(folder: str) -> dict[str, str]:
    """The C++ of a folder without its comments, by path. The catalog and tests are left out."""
    files = (file for file in (ROOT / folder).rglob("*") if file.suffix in (".cc", ".h"))
    by_path = {file.relative_to(ROOT).as_posix(): file for file in files}
    return {
        path: COMMENT.sub(lambda found: found[1] or "", file.read_text())
        for path, file in by_path.items()
        if not re.search(r"^core/catalog/|_test\.cc$", path)
    }


class SpoilersPage(unittest.TestCase):
    def test_every_mechanic_is_pinned_by_tests_and_cases_that_exist(self) -> None:
        cited = column("Pinned by")
        self.assertIn("pile-far", cited)
        self.assertEqual(cited - tests() - cases(), set())

    def test_every_action_exists(self) -> None:
        schema = (ROOT / "proto/polyrules/v1/actions.proto").read_text()
        actions = re.findall(r"(\w+) = \d+;", schema.partition("message Action {")[2])
        self.assertEqual(column("Action") - set(actions), set())


class RulesetsAreData(unittest.TestCase):
    def assert_nowhere(self, pattern: str, folder: str) -> None:
        code = product_code(folder)
        self.assertTrue(code)
        found = [path for path, text in code.items() if re.search(pattern, text, re.IGNORECASE)]
        self.assertEqual(found, [], pattern)

    def test_only_the_catalog_names_a_ruleset(self) -> None:
        names = [re.escape(folder.name) for folder in (ROOT / "core/catalog/tables").iterdir()]
        for folder in ("core", "server"):
            self.assert_nowhere(rf'"({"|".join(names)})"|"(nethack|slash)-?"', folder)

    def test_the_core_never_asks_a_ruleset_for_its_name(self) -> None:
        name = r"ruleset(_|\(\))?(\.|->)(name|version)\b"
        for folder in ("analysis", "chance", "rules", "state"):
            self.assert_nowhere(rf"{name}|\bFindRuleset\(", f"core/{folder}")
        # The parser puts the name into its errors, but may not look at it.
        self.assert_nowhere(rf"{name}\s*(\.|[=!]=)|[=!]=\s*{name}", "core/text")


if __name__ == "__main__":
    unittest.main()
