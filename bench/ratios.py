"""Reads Google Benchmark's JSON on standard input, and prints the times and their ratios."""

import json
import statistics
import sys
from collections import defaultdict

# What is compared: a description, the benchmark above the line, and the one below it.
RATIOS = [
    ("sampler over batch engine", "scalar/mixed", "batch/mixed"),
    ("batch engine over random bits", "batch/mixed", "bits/mixed"),
    ("sampler over batch engine, three zaps", "scalar/three_zaps", "batch/three_zaps"),
    ("sampler over batch engine, all tallies", "scalar/all_tallies", "batch/all_tallies"),
    ("CPU of two threads over one", "batch/two_threads", "batch/mixed"),
    ("10,010 stacks over 70, a stack", "batch/stacks:10010", "batch/mixed"),
    ("self-polymorph over a sampled stack", "hero/polymorph_self", "scalar/mixed"),
    ("the same in armour, with control", "hero/polymorph_self_in_armor", "scalar/mixed"),
    ("monster's polymorph over a sampled stack", "monster/polymorph", "scalar/mixed"),
    *(
        (f"ten times the {kind} over once", f"paste/{kind}:100", f"paste/{kind}:10")
        for kind in ("screens", "bags", "terminal", "prose")
    ),
]
# Exact odds in trials of the scalar engine: the same, and that benchmark's units in a trial.
IN_TRIALS = [
    ("a plan for a full pack, in trials", "plan/full_pack", "scalar/mixed", 70),
    ("exact odds of the piles, in trials", "odds/mixed", "scalar/mixed", 70),
    ("exact odds of a self-polymorph, in trials", "odds/polymorph_self", "hero/polymorph_self", 1),
]
GAME = "batch/game:"


def median_nanoseconds(report: str) -> dict[str, float]:
    """CPU time for one unit of each benchmark: a stack, a polymorph or a turn."""
    times: dict[str, list[float]] = defaultdict(list)
    for run in json.loads(report)["benchmarks"]:
        if run["run_type"] == "iteration":
            times[run["name"].removesuffix("/process_time")].append(1e9 / run["items_per_second"])
    return {name: statistics.median(runs) for name, runs in sorted(times.items())}


def main() -> None:
    times = median_nanoseconds(sys.stdin.read())
    print(f"{'benchmark':<44}{'CPU ns a unit':>14}")
    for name, time in times.items():
        print(f"{name:<44}{time:>14.2f}")
    games = [
        (f"{name.removeprefix(GAME)} over nethack-3.6", name, "batch/mixed")
        for name in times
        if name.startswith(GAME)
    ]
    print(f"\n{'ratio':<44}")
    for description, above, below, units in [(*row, 1) for row in RATIOS + games] + IN_TRIALS:
        if above in times and below in times:
            print(f"{description:<44}{times[above] / times[below] / units:>14.2f}")


if __name__ == "__main__":
    main()
