"""Seeded requests of known weights."""

from harness import ROOT

ZAP = {"zap_piles": {}}
FODDER = ROOT / "examples/fodder.txt"


def horns(count):
    return {"piles": [{"items": [{"name": "unicorn horn", "copies": count}]}]}


def zapped(count):
    return {**horns(count), "actions": [ZAP]}


def start(stacks=10, seed=1):
    return {"scenario": horns(stacks), "seed": seed}


SMALL_APPLY = {"scenario": zapped(10), "seed": 1}
# A request of a few bytes whose reply is some hundreds of kilobytes.
LARGE_APPLY = {"scenario": zapped(5000), "seed": 1}
SMALL_SIMULATION = {"scenario": zapped(10), "seed": 1, "trials": 1000}

# About a second and 100 MiB.
HEAVY_ODDS = {
    "scenario": {"actions": [{"polymorph_self": {"source": "SOURCE_WAND"}}] * 3},
    "tallies": ["hero.hp"],
}
# Each takes many slices, and little memory.
PLAN = {"scenario": horns(60), "charges": 20, "wants": [{"text": "magic marker"}], "seed": 1}
PET = {"scenario": {"monster": {"species": "Aleax", "worn": [{"name": "speed boots"}]}}}
RISK = {"inventory": (ROOT / "examples/adventurer.txt").read_text(), "source": "SOURCE_WAND"}

# These outlast any test, on a server that has ENDLESS_FLAGS.
ENDLESS_FLAGS = ("--max-odds-steps", str(2**40))
ENDLESS_SIMULATION = {**SMALL_SIMULATION, "trials": 10**12}
ENDLESS_QUESTION = {"actions": [ZAP] * 6, "tallies": ["units", "stacks", "golems"]}
CROWDED = {
    "piles": [{"items": [{"name": name, "copies": 200} for name in ("unicorn horn", "long sword")]}]
}
ENDLESS_ODDS = {
    "scenario": {**CROWDED, "actions": ENDLESS_QUESTION["actions"]},
    "tallies": ENDLESS_QUESTION["tallies"],
}
ENDLESS_PLAN = {
    "scenario": horns(60),
    "charges": 50,
    "wants": [{"text": "magic marker"}],
    "trials": 10**6,
}
