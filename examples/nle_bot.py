"""Polypiles in NLE's wizard mode, by the plans of a running `polyrules serve`."""

import argparse
import contextlib
import sys
from collections import Counter

from nle_wizard import EAST, Square, StuckError, WizardGame

import polyrules
from polyrules.v1.plan_pb2 import PlanResponse

FODDER = (
    *["blessed unicorn horn"] * 3,
    "uncursed magic whistle",
    "12 uncursed scrolls of light",
    "8 uncursed potions of confusion",
    "5 cursed scrolls of amnesia",
)
WANTS = {"magic marker": 10, "scroll of enchant armor": 2, "potion of gain level": 3}
# A square to fight from, one to zap from, and the seven piles that a beam can reach.
ROW_WIDTH = 9
FIGHTING_LEVEL = 14
MOST_CHARGES = 20


class Bot:
    def __init__(self, game: WizardGame, rules: polyrules.Rules, seed: int, charges: int) -> None:
        self.game, self.rules, self.charges = game, rules, charges
        game.start_in_quiet_room(0, ROW_WIDTH)
        game.reseed(seed)
        # Fights are a square back, so that nothing dies on a pile and adds to it.
        self.post, self.origin = game.row()[:2]
        game.set_level(FIGHTING_LEVEL)
        self.wand = game.wish_for_wand(charges)
        self.equipment = game.letters()
        for wish in FODDER:
            game.wish(wish)
        game.identify()

    def plan(self) -> PlanResponse:
        wants = [f"{name}={value}" for name, value in WANTS.items()]
        scenario = self.game.adapter.scenario()
        # In wizard mode the bot identifies everything, and can't die.
        reply = self.rules.plan(
            scenario,
            charges=self.charges,
            wants=wants,
            keep=self.equipment,
            identify="all",
            golem_price=0,
        )
        return reply.message

    def carry_out(self, plan: PlanResponse) -> None:
        game = self.game
        squares = [Square(self.origin.x + pile.distance, self.origin.y) for pile in plan.piles]
        for square, pile in zip(squares, plan.piles, strict=True):
            print(f"  square {pile.distance}:", "; ".join(p.description for p in pile.portions))
            game.walk_to(square)
            for portion in reversed(pile.portions):
                if portion.name_apart:
                    game.name(portion.letter, portion.name_apart)
                game.drop(portion.letter, portion.units)
        game.walk_to(self.origin)
        game.zap(self.wand, EAST)
        self.charges -= 1

        for monster in game.monsters():
            print(f"  fighting the {game.species_at(monster)}")
        game.fight_at(self.post)
        for square in squares:
            game.walk_to(square)
            game.pick_up_all()
        game.identify()

    def holdings(self) -> Counter[str]:
        units: Counter[str] = Counter()
        for item in self.rules.parse(self.game.adapter.inventory()).message.items:
            units[item.name] += item.quantity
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
        bot = Bot(game, rules, seed, charges)
        prediction = plan = bot.plan()
        while plan.piles:
            print(f"Charges: {bot.charges}. Expected value: {plan.expected_value:.2f}.")
            bot.carry_out(plan)
            plan = bot.plan()
        print(f"Charges: {bot.charges}. The plan says to stop.")
        report(prediction, bot.holdings())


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
    except (polyrules.Error, StuckError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
