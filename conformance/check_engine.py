"""Runs `conform` on one ruleset's observed cases with one engine.

The batch engine gets the cases that it accepts, with the tallies that it can count. It fails if it
turns down a plain zap.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
Case = dict[str, Any]


def is_plain_zap(scenario: dict[str, Any]) -> bool:
    """One zap over piles, with nothing else in the world that it could touch."""
    actions = [kind for action in scenario.get("actions", []) for kind in action]
    return actions == ["zap_piles"] and "piles" in scenario and "monster" not in scenario


def batch_cases(binary: str, cases: list[Case]) -> list[Case]:
    listed = json.loads(subprocess.check_output([binary, "tallies", "--format", "json"]))
    countable = {tally["name"] for tally in listed["tallies"] if tally.get("batch")}
    accepted = []
    for case in cases:
        tallies = {name: seen for name, seen in case["tallies"].items() if name in countable}
        if not tallies:
            continue
        probe = subprocess.run(
            [binary, "simulate", "-", "--engine=batch", "--trials=1", "--tally", ",".join(tallies)],
            input=json.dumps(case["scenario"]),
            capture_output=True,
            text=True,
        )
        if probe.returncode == 0:
            accepted.append({**case, "tallies": tallies})
        elif is_plain_zap(case["scenario"]):
            sys.exit(f"{case['id']} is a plain zap, but: {probe.stderr}")
    print(f"the batch engine applies to {len(accepted)} of {len(cases)} cases", flush=True)
    return accepted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("engine", choices=["scalar", "batch"])
    parser.add_argument("ruleset")
    parser.add_argument("--only", default="", help="regular expression on the case id")
    args = parser.parse_args()

    lines = (HERE / "observed" / args.ruleset / "cases.jsonl").read_text("utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if re.search(args.only, case["id"])]
    if args.engine == "batch":
        cases = batch_cases(args.binary, cases)
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as chosen:
        chosen.writelines(json.dumps(case) + "\n" for case in cases)
        chosen.flush()
        return subprocess.call(
            [sys.executable, HERE / "conform", HERE / "with-engine", chosen.name],
            env={**os.environ, "POLYRULES_BINARY": args.binary, "POLYRULES_ENGINE": args.engine},
        )


if __name__ == "__main__":
    sys.exit(main())
