"""Holds an engine, or the exact odds, to one ruleset's observed cases by `conform`'s own tests.

The batch engine gets the cases that it accepts, with the tallies that it can count. It fails if it
turns down a plain zap. Exact odds fail if too many tallies are sampled.
"""

import argparse
import json
import random
import re
import runpy
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CONFORM = runpy.run_path(str(HERE / "conform"))
FILES = {"tidy": "cases.jsonl", "wild": "wild.jsonl.xz", "use": "use.jsonl.xz"}
# Many wild cases have a long wait, whose odds are sampled.
LEAST_EXACT_SHARE = {"tidy": 0.75, "wild": 0.3, "use": 0.5}
SAMPLE_SEED = 12
FAILED_PRECONDITION = 9
Json = dict[str, Any]


class Driver:
    def __init__(self, path: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True)

    def ask(self, command: str, request: Json) -> Json:
        assert self.process.stdin and self.process.stdout
        print(command, json.dumps(request), file=self.process.stdin, flush=True)
        reply: Json = json.loads(self.process.stdout.readline())
        return reply


def is_plain_zap(scenario: Json) -> bool:
    """One zap over piles, with nothing else in the world that it could touch."""
    actions = [kind for action in scenario.get("actions", []) for kind in action]
    return actions == ["zap_piles"] and "piles" in scenario and "monster" not in scenario


def check(driver: Driver, case: Json, names: list[str], method: str) -> dict[str, str | None]:
    """How each tally that the method answers differs from the game's, if it does."""
    request = {"scenario": case["scenario"], "tallies": names}
    if method == "odds":
        trials = scale = case["trials"] * CONFORM["EXACT_WEIGHT"]
        reply = driver.ask("odds", request)
    else:
        trials, scale = case["trials"] * CONFORM["OVERSAMPLE"], 1
        reply = driver.ask("simulate", {**request, "trials": trials, "seed": 1, "engine": method})
    if "code" in reply:
        may_refuse = method == "batch" and not is_plain_zap(case["scenario"])
        if may_refuse and reply["code"] == FAILED_PRECONDITION:
            return {}
        return dict.fromkeys(names, f"no answer: {reply['message']}")
    return {
        name: CONFORM["difference"](
            case["tallies"][name],
            {value: count * scale for value, count in reply["tallies"][name].items() if count},
            case["trials"],
            trials,
        )
        for name in names
        if name not in reply.get("sampled", [])
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driver")
    parser.add_argument("method", choices=["scalar", "batch", "odds"])
    parser.add_argument("ruleset")
    parser.add_argument("cases", choices=FILES)
    parser.add_argument("--tenth", action="store_true", help="only a seeded tenth of the cases")
    parser.add_argument("--only", default="", help="regular expression on the case id")
    args = parser.parse_args()

    lines = CONFORM["lines_of"](str(HERE / "observed" / args.ruleset / FILES[args.cases]))
    cases = [case for case in map(json.loads, lines) if re.search(args.only, case["id"])]
    if args.tenth:
        cases = random.Random(SAMPLE_SEED).sample(cases, len(cases) // 10)
    driver = Driver(args.driver)
    answered = faults = 0
    with driver.process:
        tallies = driver.ask("tallies", {})["tallies"]
        countable = {tally["name"] for tally in tallies if tally.get("batch")}
        for case in cases:
            names = [it for it in case["tallies"] if args.method != "batch" or it in countable]
            differences = check(driver, case, names, args.method) if names else {}
            answered += len(differences)
            for name, difference in differences.items():
                if difference:
                    faults += 1
                    print(args.ruleset, case["id"], f"{name}: {difference}")
    asked = sum(len(case["tallies"]) for case in cases)
    print(f"{len(cases)} cases; {answered} of {asked} tallies answered, of which {faults} differ")
    least = LEAST_EXACT_SHARE[args.cases] * asked if args.method == "odds" else 1
    return 0 if answered >= max(least, 1) and not faults and driver.process.returncode == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
