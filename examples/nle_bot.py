"""Polypiles in NLE by the plans of a running `polyrules serve`. Only the set-up is by wishes."""

import argparse
import contextlib
import sys
from collections import Counter

from nle_wizard import WizardGame

import polyrules
from polyrules.nle import Outcome, Polypiler
from polyrules.v1.plan_pb2 import PlanResponse

FODDER = (
    *["blessed unicorn horn"] * 3,
    "uncursed magic whistle",
    "12 uncursed scrolls of light",
    "8 uncursed potions of confusion",
    "5 cursed scrolls of amnesia",
)
SUPPLIES = (
    "2 blessed potions of water",
    "uncursed potion of polymorph",
    "12 blessed scrolls of identify",
)
WANTS = {"magic marker": 10, "scroll of enchant armor": 2, "potion of gain level": 3}
# A square to fight from, one to zap from, and the seven piles that a beam can reach.
ROW_WIDTH = 9
FIGHTING_LEVEL = 14
MOST_CHARGES = 20


def set_up(game: WizardGame, seed: int, charges: int) -> str:
    """Returns the letters of what the hero started with."""
    game.start_in_quiet_room(0, ROW_WIDTH)
    game.reseed(seed)
    game.set_level(FIGHTING_LEVEL)
    equipment = game.letters()
    game.wish_for_wand(charges)
    for wish in (*FODDER, *SUPPLIES):
        game.wish(wish)
    game.identify()
    return equipment


def describe(plan: PlanResponse, outcome: Outcome) -> None:
    print(f"Charges: {plan.min_charges}. Expected value: {plan.expected_value:.2f}.")
    if outcome.move == "identify":
        print("  identify:", "; ".join(portion.description for portion in plan.identify))
    elif outcome.move == "dip":
        print("  dip:", plan.dip.description)
    elif outcome.move == "zap":
        for pile in plan.piles:
            print(f"  square {pile.distance}:", "; ".join(it.description for it in pile.portions))
    else:
        print("  stop:", plan.stop_reason)
    for golem in outcome.golems:
        print("  fought:", golem)


def holdings(game: WizardGame) -> Counter[str]:
    game.identify()
    units: Counter[str] = Counter()
    for stack in game.commands.pack().values():
        units[stack.name] += stack.quantity
    return units


def report(prediction: PlanResponse, held: Counter[str]) -> None:
    print(f"\n{'':25}{'outcome':>8}{'predicted':>11}")
    for name, outlook in zip(WANTS, prediction.wants, strict=True):
        print(f"{name:25}{held[name]:8}{outlook.expected_units:11.2f}")
    value = sum(held[name] * each for name, each in WANTS.items())
    spread = {percentile.percent: percentile.value for percentile in prediction.percentiles}
    print(
        f"{'value':25}{value:8}{prediction.expected_value:11.2f}"
        f"  9 plays in 10 end with {spread[5]:g} to {spread[95]:g}"
    )


def play(rules: polyrules.Rules, seed: int, charges: int) -> None:
    with contextlib.closing(WizardGame()) as game:
        equipment = set_up(game, seed, charges)
        skill = Polypiler(game.env)
        plans = []
        while True:
            # In wizard mode the hero can't die, so a golem costs nothing.
            plan = rules.plan(
                game.adapter.scenario(),
                wants=[f"{name}={value}" for name, value in WANTS.items()],
                keep=equipment,
                holy_water=skill.holy_water(),
                golem_price=0,
            ).message
            plans.append(plan)
            outcome = skill.carry_out(plan)
            describe(plan, outcome)
            if outcome.move == "stop":
                break
        report(plans[0], holdings(game))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--server", default="127.0.0.1:50051", metavar="ADDRESS", help="to ask")
    parser.add_argument("--seed", type=int, default=1, help="of the game's random numbers")
    parser.add_argument("--charges", type=int, default=4, help=f"1 to {MOST_CHARGES}")
    options = parser.parse_args()
    if not 1 <= options.charges <= MOST_CHARGES:
        parser.error(f"--charges must be from 1 to {MOST_CHARGES}")
    if not 0 <= options.seed < 2**64:
        parser.error("--seed must be from 0 to 2^64 - 1")
    try:
        play(polyrules.connect(options.server, timeout=60), options.seed, options.charges)
    except polyrules.Error as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
