"""Runs the benchmarks in interleaved rounds, and prints the least times and their ratios."""

import argparse
import json
import math
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import commands

TWINS = [
    ("unknown blessings", "horns", "blessed_horns"),
    ("a goal", "goal", "blessed_horns"),
    ("a range of Luck", "luck", "blessed_horns"),
    ("four looks of one class", "looks", "potions"),
    ("1,000 gold over 100", "1000_gold", "100_gold"),
    ("xNetHack's pack over 3.6's", "xnethack_pack", "pack"),
]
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
        (f"{what}, {length} run", f"twin/{question}:{length}", f"twin/{twin}:{length}")
        for what, question, twin in TWINS
        for length in ("short", "long")
    ),
    ("risk with a milky potion", "twin/milky_risk", "twin/risk"),
    ("odds of rocks over their samples", "twin/odds_of_rocks", "twin/samples_of_rocks"),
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


# Against another commit, these are also compared with its `risk` for the adventurer.
ADVICE = ["command/forms", "command/forms:full_pack", "command/risk:full_pack"]


@dataclass
class Build:
    """One commit's programs, and the least that each benchmark has taken with them."""

    programs: Path
    nanoseconds: dict[str, float] = field(default_factory=dict)  # Of CPU, for one unit.
    mebibytes: dict[str, float] = field(default_factory=dict)

    def bench(self, *arguments: str) -> str:
        command = [str(self.programs / "polyrules_bench"), *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def names(self) -> list[str]:
        return [
            n.removesuffix("/process_time") for n in self.bench("--benchmark_list_tests").split()
        ]

    def note(self, name: str, nanoseconds: float) -> None:
        self.nanoseconds[name] = min(self.nanoseconds.get(name, math.inf), nanoseconds)

    def measure(self, name: str) -> None:
        only = f"--benchmark_filter=^{name.replace('.', '[.]')}(/process_time)?$"
        report = self.bench(only, "--benchmark_format=json", "--benchmark_min_time=0.05")
        run = json.loads(report)["benchmarks"][0]
        if "error_message" in run:
            sys.exit(f"{name}: {run['error_message']}")
        self.note(name, 1e9 / run["items_per_second"])

    def measure_command(self, name: str, arguments: list[str]) -> bool:
        usage = commands.run(self.programs / "polyrules", arguments)
        if usage:
            self.note(name, usage[0])
            self.mebibytes[name] = usage[1]
        return usage is not None


def measure(builds: list[Build], pattern: re.Pattern[str], rounds: int) -> None:
    """Each benchmark runs in each build in turn, so both meet whatever else the machine does."""
    known = [build.names() for build in builds]
    names = [name for name in known[0] if pattern.search(name)]
    with tempfile.TemporaryDirectory() as folder:
        whole = {n: c for n, c in commands.all_commands(Path(folder)).items() if pattern.search(n)}
        if not names and not whole:
            sys.exit(f"no benchmark matches {pattern.pattern}")
        for number in range(rounds):
            print(f"round {number + 1} of {rounds}", file=sys.stderr)
            for name in names:
                for build, its_names in zip(builds, known, strict=True):
                    if name in its_names:
                        build.measure(name)
            for name, arguments in whole.items():
                if not builds[0].measure_command(name, arguments):
                    sys.exit(f"{name} failed: polyrules {' '.join(arguments)}")
                if len(builds) > 1 and name.startswith("command/"):
                    builds[1].measure_command(name, arguments)


def spell(nanoseconds: float) -> str:
    if nanoseconds >= 1e6:
        return f"{nanoseconds / 1e6:.1f} ms"
    return f"{nanoseconds / 1e3:.1f} us" if nanoseconds >= 1e3 else f"{nanoseconds:.2f} ns"


def print_times(ours: Build, theirs: dict[str, float]) -> None:
    header = f"{'benchmark':<44}{'CPU a unit':>14}"
    print(header + (f"{'the commit':>14}{'times as fast':>16}" if theirs else ""))
    for name, time in sorted(ours.nanoseconds.items()):
        other = f"{spell(theirs[name]):>14}{theirs[name] / time:>16.2f}" if name in theirs else ""
        print(f"{name:<44}{spell(time):>14}{other}")


def print_ratios(ours: Build, theirs: dict[str, float]) -> None:
    times = ours.nanoseconds
    games = [
        (f"{name.removeprefix(GAME)} over nethack-3.6", name, "batch/mixed")
        for name in times
        if name.startswith(GAME)
    ]
    rows = [
        (description, times[above] / times[below] / units)
        for description, above, below, units in [(*row, 1) for row in RATIOS + games] + IN_TRIALS
        if above in times and below in times
    ]
    rows += [
        (f"{name} over the commit's risk", times[name] / theirs["command/risk"])
        for name in ADVICE
        if name in times and "command/risk" in theirs
    ]
    if rows:
        print("\nratio")
    for description, ratio in rows:
        print(f"{description:<48}{ratio:>10.2f}")


def print_growth(ours: Build) -> None:
    scaled = [
        n.removesuffix(":1")
        for n in ours.mebibytes
        if n.endswith(":1") and n + "0" in ours.mebibytes
    ]
    if scaled:
        print(f"\n{'ten times as many':<48}{'time':>10}{'memory':>10}")
    for name in scaled:
        time, memory = (
            of[f"{name}:10"] / of[f"{name}:1"] for of in (ours.nanoseconds, ours.mebibytes)
        )
        print(f"{name.removeprefix('scale/'):<48}{time:>10.2f}{memory:>10.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("pattern", nargs="?", default=".", type=re.compile)
    parser.add_argument("--rounds", type=int, default=7, choices=range(1, 1000), metavar="N")
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--against", type=Path, metavar="COMMIT")
    options = parser.parse_args()
    builds = [Build(path) for path in (options.programs, options.against) if path]
    measure(builds, options.pattern, options.rounds)
    theirs = builds[1].nanoseconds if options.against else {}
    print_times(builds[0], theirs)
    print_ratios(builds[0], theirs)
    print_growth(builds[0])


if __name__ == "__main__":
    main()
