"""Runs `conform --odds` on one ruleset's observed cases, and requires most tallies to be exact."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
LEAST_EXACT_SHARE = 0.75


def main(binary: str, ruleset: str) -> int:
    cases = HERE / "observed" / ruleset / "cases.jsonl"
    done = subprocess.run(
        [sys.executable, HERE / "conform", binary, cases, "--odds"],
        stdout=subprocess.PIPE,
        text=True,
    )
    print(done.stdout, end="")
    counts = re.search(r"(\d+) of (\d+) tallies exact", done.stdout)
    if counts is None or int(counts[1]) < LEAST_EXACT_SHARE * int(counts[2]):
        print(f"fewer than {LEAST_EXACT_SHARE:.0%} of the tallies are exact")
        return 1
    return done.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
