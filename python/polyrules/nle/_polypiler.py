"""Carries out a plan's next move by key presses."""

import copy
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import gymnasium

from polyrules.errors import FailedPreconditionError, InvalidArgumentError
from polyrules.nle._commands import Commands
from polyrules.nle._keyboard import GameOverError, Keyboard, StuckError
from polyrules.nle._map import LONGEST_BEAM
from polyrules.nle._piles import (
    EMPTY_WAND_NAME,
    EmptyWandError,
    Layout,
    Part,
    PickUpCallback,
    PileZapper,
)
from polyrules.results import Plan
from polyrules.v1.inventory_pb2 import ParsedItem
from polyrules.v1.plan_pb2 import PlanResponse, Portion
from polyrules.v1.state_pb2 import BUC_BLESSED, BUC_CURSED

Move = Literal["identify", "dip", "zap", "stop"]

# An artifact resists 19 dips in 20.
_MOST_DIPS = 200
_HANDICAPS = {
    "BLIND": "blind",
    "CONF": "confused",
    "STUN": "stunned",
    "HALLU": "hallucinating",
    "LEV": "levitating",
}


@dataclass(frozen=True)
class Outcome:
    """What came of a move. The last four fields are as `step` gives them, for the whole move."""

    move: Move
    # The species of those that rose.
    golems: tuple[str, ...]
    # What crumbled, was left on the floor, or is still carried by a pet, in the game's words.
    lost: tuple[str, ...]
    messages: tuple[str, ...]
    died: bool
    observation: dict[str, Any]
    reward: float
    terminated: bool
    truncated: bool


class Polypiler:
    """A skill for a game of NLE or MiniHack in an `AdapterWrapper`. It needs no wizard mode.

    It uses no holy water, scroll, potion or wand whose letter is in `keep`.
    """

    def __init__(self, env: gymnasium.Env[Any, Any] | Keyboard, *, keep: str = "") -> None:
        self.keep = keep
        self._keyboard = env if isinstance(env, Keyboard) else Keyboard(env)
        self._commands = Commands(self._keyboard)
        self._zapper = PileZapper(self._keyboard)

    def carry_out(self, plan: Plan | PlanResponse, *, wand: str | None = None) -> Outcome:
        """Blesses what the plan says, and then identifies, dips or zaps. Ask again after that.

        `wand` is the letter to zap. By default it is one that is known as a wand of polymorph.
        """
        plan = plan.message if isinstance(plan, Plan) else plan
        if not isinstance(plan, PlanResponse):
            raise InvalidArgumentError(f"plan: must be a reply of plan, not {type(plan).__name__}")
        # NLE blanks the status once the game is over.
        if self._keyboard.stat("TIME") == 0:
            raise FailedPreconditionError("the game is over; reset the environment")
        self._check(plan, wand)
        self._keyboard.clear_record()
        self._zapper.clear_record()
        move = _next_move(plan)
        try:
            self._keyboard.settle()
            if move != "stop":
                self._require_senses()
            self._bless_for(plan)
            if move == "identify":
                self.identify([portion.letter for portion in plan.identify])
            elif move == "dip":
                self._dip_portion(plan.dip)
            elif move == "zap":
                self.zap(_layout(plan), wand=wand)
        except GameOverError:
            pass
        return self._outcome(move)

    def holy_water(self) -> int:
        """The potions that it may use, for `plan(holy_water=...)`."""
        return sum(self._holy_waters().values())

    # The single steps raise GameOverError if the episode ends.

    def bless(self, letter: str, *, potion: str | None = None) -> None:
        """Dips the stack into one holy water, unless it is known to be blessed."""
        if self._stack(letter).buc != BUC_BLESSED:
            self._commands.dip(letter, potion or _first(self._holy_waters(), "holy water"))

    def identify(self, letters: Sequence[str], *, scroll: str | None = None) -> None:
        """Reads one scroll of identify, for as many of those stacks as it will do, in order."""
        for letter in letters:
            self._stack(letter)
        scrolls = self._supplies("scroll of identify")
        self._commands.identify(scroll or _first(scrolls, "scroll of identify"), letters)

    def split(self, letter: str, units: int) -> str:
        """Gives that many units a letter of their own, which it returns, and a name."""
        quantity = self._stack(letter).quantity
        if not 0 < units < quantity:
            raise InvalidArgumentError(f"units: can't split {units} off a stack of {quantity}")
        part = self._commands.split(letter, units)
        self.name_apart(part)
        return part

    def name_apart(self, letter: str) -> None:
        """Gives the stack a name of its own, so that it merges with no other that has one."""
        self._stack(letter)
        self._zapper.name_apart(letter)

    def dip(self, letter: str, *, potion: str | None = None) -> None:
        """Dips the stack into a potion of polymorph, again and again if it resists."""
        self._stack(letter)
        potion = potion or _first(self._supplies("potion of polymorph"), "potion of polymorph")
        if not any(self._commands.dip(letter, potion) for _ in range(_MOST_DIPS)):
            raise StuckError(f"{letter} has resisted {_MOST_DIPS} dips")

    def zap(
        self, layout: Layout, *, wand: str | None = None, on_pick_up: PickUpCallback | None = None
    ) -> None:
        """Lays the piles, zaps along them, fights any golem, picks everything up, and rests."""
        self._check_layout(layout)
        self._zapper.zap(layout, [wand] if wand else self._wands(), on_pick_up)

    def _stack(self, letter: str, field: str = "letter") -> ParsedItem:
        stack = self._commands.pack().get(letter)
        if stack is None:
            raise InvalidArgumentError(f"{field}: {letter!r} isn't in the pack")
        return stack

    def _check(self, plan: PlanResponse, wand: str | None) -> None:
        if wand is not None and self._stack(wand, "wand").object_class != "wand":
            raise InvalidArgumentError(f"wand: {wand!r} is not a wand")
        for field, portion in _portions(plan):
            quantity = self._stack(portion.letter, f"{field}.letter").quantity
            if portion.stack_units not in (0, quantity):
                raise InvalidArgumentError(
                    f"{field}.stack_units: is {portion.stack_units}, and the pack's"
                    f" {portion.letter} has {quantity}; ask for a new plan"
                )
        if plan.piles:
            self._check_layout(_layout(plan))

    def _check_layout(self, layout: Layout) -> None:
        if not layout or not all(0 < at <= LONGEST_BEAM and layout[at] for at in layout):
            raise InvalidArgumentError(f"piles: must be at distances from 1 to {LONGEST_BEAM}")
        laid: Counter[str] = Counter()
        for part in (part for pile in layout.values() for part in pile):
            laid[part.letter] += part.units
            quantity = self._stack(part.letter, "piles").quantity
            if part.units < 1 or laid[part.letter] > quantity:
                raise InvalidArgumentError(
                    f"piles: can't lay {laid[part.letter]} of {part.letter}, which has {quantity}"
                )

    def _require_senses(self) -> None:
        for condition, state in _HANDICAPS.items():
            if self._keyboard.has_condition(condition):
                raise FailedPreconditionError(f"the hero is {state}; wait until that has passed")

    def _supplies(self, name: str) -> dict[str, ParsedItem]:
        """The blessed ones first, and the cursed ones last."""
        pack = self._commands.pack()
        letters = [it for it in pack if pack[it].name == name and it not in self.keep]
        letters.sort(key=lambda it: {BUC_BLESSED: -1, BUC_CURSED: 1}.get(pack[it].buc, 0))
        return {letter: pack[letter] for letter in letters}

    def _holy_waters(self) -> dict[str, int]:
        waters = self._supplies("potion of water")
        return {letter: it.quantity for letter, it in waters.items() if it.buc == BUC_BLESSED}

    def _wands(self) -> list[str]:
        wands, lines = self._supplies("wand of polymorph"), self._commands.lines()

        def may_have_charges(letter: str) -> bool:
            if wands[letter].HasField("charges"):
                return wands[letter].charges > 0
            return f" named {EMPTY_WAND_NAME}" not in lines[letter]

        if charged := list(filter(may_have_charges, wands)):
            return charged
        raise EmptyWandError("the pack shows no wand of polymorph with a charge")

    def _bless_for(self, plan: PlanResponse) -> None:
        # Each portion of a stack repeats the stack's holy water.
        potions = {it.letter: it.holy_water for _, it in _portions(plan) if it.holy_water}
        if sum(potions.values()) > self.holy_water():
            raise FailedPreconditionError(
                f"the plan takes {sum(potions.values())} holy water, and the pack shows"
                f" {self.holy_water()}"
            )
        for letter, count in potions.items():
            for _ in range(count):
                self.bless(letter)

    def _dip_portion(self, portion: Portion) -> None:
        potion = _first(self._supplies("potion of polymorph"), "potion of polymorph")
        is_whole = portion.units in (0, self._stack(portion.letter).quantity)
        letter = portion.letter if is_whole else self.split(portion.letter, portion.units)
        self.dip(letter, potion=potion)

    def _outcome(self, move: Move) -> Outcome:
        keyboard = self._keyboard
        return Outcome(
            move=move,
            golems=tuple(self._zapper.golems),
            lost=tuple(self._zapper.lost),
            messages=tuple(keyboard.messages),
            died=keyboard.has_died,
            observation=copy.deepcopy(keyboard.observation),
            reward=keyboard.reward,
            terminated=keyboard.terminated,
            truncated=keyboard.truncated,
        )


def _first(supplies: dict[str, Any], name: str) -> str:
    if not supplies:
        raise FailedPreconditionError(f"the pack shows no {name} that may be used")
    return next(iter(supplies))


def _next_move(plan: PlanResponse) -> Move:
    if plan.identify:
        return "identify"
    if plan.HasField("dip"):
        return "dip"
    return "zap" if plan.piles else "stop"


def _layout(plan: PlanResponse) -> Layout:
    return {
        pile.distance: [Part(it.letter, it.units, it.merges) for it in pile.portions]
        for pile in plan.piles
    }


def _portions(plan: PlanResponse) -> Iterator[tuple[str, Portion]]:
    """Those that something is done to, each with its field."""
    for index, portion in enumerate(plan.kept):
        if portion.holy_water:
            yield f"plan.kept[{index}]", portion
    for index, portion in enumerate(plan.identify):
        yield f"plan.identify[{index}]", portion
    for index, pile in enumerate(plan.piles):
        for place, portion in enumerate(pile.portions):
            yield f"plan.piles[{index}].portions[{place}]", portion
    if plan.HasField("dip"):
        yield "plan.dip", plan.dip
