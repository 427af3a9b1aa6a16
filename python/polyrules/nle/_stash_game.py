"""Stash's moves in a real game: the slots are inventory letters, and the skill presses the keys."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from polyrules.nle._commands import Commands
from polyrules.nle._keyboard import GameOverError, Keyboard, StuckError
from polyrules.nle._piles import Part
from polyrules.nle._polypiler import Polypiler
from polyrules.nle._sight import OBSERVATION_KEYS
from polyrules.nle._stash_level import Stack, des_file
from polyrules.nle._wrapper import AdapterWrapper
from polyrules.v1.inventory_pb2 import ParsedItem
from polyrules.v1.state_pb2 import BUC_BLESSED, BUC_UNKNOWN

_OPTIONS = (
    *("!autopickup", "pettype:none", "!legacy", "!bones", "!cmdassist", "!sparkle", "time"),
    *("pickup_burden:overloaded", "disclose:-i -a -v -g -c -o", "!implicit_uncursed"),
    # So that a pile is picked up from the top down.
    *("!sortpack", "sortloot:none"),
)
_SCARE_MONSTER = "scroll of scare monster"
_LABEL = re.compile(r" named (\w+)")


class Start(NamedTuple):
    stacks: Sequence[Stack]
    charges: int
    holy_water: int = 0
    potions: int = 0


class StashGame:
    """`slots` has a letter for each stack. Those after a stack that has gone move up."""

    def __init__(self, make_minihack: Callable[..., Any], slot_count: int) -> None:
        self._slot_count = slot_count
        self._minihack = make_minihack(
            des_file=des_file({}),
            character="val-hum-neu-fem",
            options=_OPTIONS,
            observation_keys=OBSERVATION_KEYS,
            actions=tuple(range(256)),
            allow_all_modes=True,
            max_episode_steps=sys.maxsize,
            fix_moon_phase=True,
        )
        self._env = AdapterWrapper(self._minihack)
        self.keyboard = Keyboard(self._env)
        self._commands = Commands(self.keyboard)
        self.slots: list[str] = []
        self._supplies: dict[str, str] = {}

    def close(self) -> None:
        self._minihack.close()

    @property
    def is_dead(self) -> bool:
        return self.keyboard.terminated

    @property
    def charges(self) -> int:
        return self._supply("wand").charges

    @property
    def holy_water(self) -> int:
        return self._supply("holy").quantity

    @property
    def potions(self) -> int:
        return self._supply("polymorph").quantity

    def stacks(self) -> list[ParsedItem]:
        pack = self._commands.pack()
        return [pack[letter] for letter in self.slots]

    def take_messages(self) -> tuple[str, ...]:
        """Those since it was last called."""
        messages, self.keyboard.messages = self.keyboard.messages, []
        return tuple(messages)

    def start(self, start: Start, dice: np.random.Generator) -> None:
        self._minihack.update(des_file(_level_items(start)))
        self._begin_on_plain_day(dice)
        self._skill = Polypiler(self.keyboard)
        letters = list(self._commands.pick_up([]))
        lines = self._commands.lines()
        self._supplies = {found[1]: it for it in letters if (found := _LABEL.search(lines[it]))}
        labels = [f"s{index}" for index in range(len(start.stacks))]
        if not {*labels, "identify", "wand"} <= set(self._supplies):
            raise StuckError(f"the level lacks some of {start}")
        self.slots = [self._supplies.pop(label) for label in labels]
        self._identify(*letters)
        for label, letter in zip(labels, self.slots, strict=True):
            if water := self._supplies.pop(f"for_{label}", None):
                self._commands.dip(letter, water)

    def play(self, choices: Sequence[str]) -> bool:
        """Takes one of Stash's choices for each slot. Returns whether any did something."""
        chosen = dict(zip(self.slots, choices, strict=False))
        try:
            done = [self._prepare(letter, choice) for letter, choice in chosen.items()]
            return self._zap(chosen) or any(done)
        except GameOverError:
            return True

    def _begin_on_plain_day(self, dice: np.random.Generator) -> None:
        """NLE takes the date from the seed, and a full moon or Friday the 13th changes Luck."""
        while True:
            core, display = dice.integers(2**63, size=2).tolist()
            self._minihack.seed(core, display, reseed=False)
            self._env.reset()
            self.keyboard.clear_record()
            if self._env.adapter.scenario()["hero"]["luck"] == 0:
                return

    def _supply(self, label: str) -> ParsedItem:
        return self._commands.pack().get(self._supplies.get(label, ""), ParsedItem())

    def _forget_used_supplies(self) -> None:
        """Their letters may go to other stacks."""
        pack = self._commands.pack()
        self._supplies = {label: it for label, it in self._supplies.items() if it in pack}

    def _identify(self, *letters: str) -> None:
        while unknown := [it for it in letters if _is_unknown(self._commands.pack()[it])]:
            if not self._supply("identify").quantity:
                raise StuckError("the scrolls of identify have run out")
            self._skill.identify(unknown, scroll=self._supplies["identify"])

    def _adopt(self, letter: str) -> None:
        """A new item merges with no stack whose blessing is known, and then has its name."""
        self._identify(letter)
        self._skill.name_apart(letter)

    def _prepare(self, letter: str, choice: str) -> bool:
        stack = self._commands.pack()[letter]
        if choice == "bless" and self.holy_water and stack.buc != BUC_BLESSED:
            self._skill.bless(letter, potion=self._supplies["holy"])
        elif choice == "split" and stack.quantity > 1 and len(self.slots) < self._slot_count:
            self.slots.append(self._skill.split(letter, stack.quantity // 2))
        elif choice == "dip" and self.potions:
            self._skill.dip(letter, potion=self._supplies["polymorph"])
            self._adopt(letter)
        else:
            return False
        self._forget_used_supplies()
        return True

    def _zap(self, chosen: dict[str, str]) -> bool:
        pack = self._commands.pack()
        layout: dict[int, list[Part]] = {}
        for letter, choice in chosen.items():
            if choice.startswith("square "):
                distance = int(choice.removeprefix("square "))
                layout.setdefault(distance, []).append(Part(letter, pack[letter].quantity))
        if not (layout and self.charges):
            return False

        results: dict[str, str] = {}
        waiting = {at: [part.letter for part in pile] for at, pile in layout.items()}

        def adopt(distance: int, letter: str) -> None:
            self._adopt(letter)
            new = self._commands.pack()[letter]
            if origin := _likeliest_origin(new, {it: pack[it] for it in waiting[distance]}):
                waiting[distance].remove(origin)
                results[origin] = letter

        self._skill.zap(layout, wand=self._supplies["wand"], on_pick_up=adopt)
        gone = {letter for letters in waiting.values() for letter in letters}
        self.slots = [results.get(letter, letter) for letter in self.slots if letter not in gone]
        return True


def _is_unknown(stack: ParsedItem) -> bool:
    return not stack.name or stack.buc == BUC_UNKNOWN


def _likeliest_origin(new: ParsedItem, laid: dict[str, ParsedItem]) -> str | None:
    """The topmost stack that can have become it. None for what a golem has dropped."""
    alike = [it for it in laid if laid[it].object_class == new.object_class]
    return min(alike, key=lambda it: laid[it].buc != new.buc, default=None)


def _level_items(start: Start) -> dict[str, Stack]:
    items: dict[str, Stack] = {}
    for index, stack in enumerate(start.stacks):
        items[f"s{index}"] = stack
        # Only a blessed one can be picked up with no harm but the loss of its blessing.
        if stack.name == _SCARE_MONSTER:
            items[f"s{index}"] = stack._replace(blessing="blessed")
            if stack.blessing != "uncursed":
                items[f"for_s{index}"] = Stack("potion of water", 1, stack.blessing)
    items["wand"] = Stack("wand of polymorph", plus=start.charges)
    if start.holy_water:
        items["holy"] = Stack("potion of water", start.holy_water, "blessed")
    if start.potions:
        items["polymorph"] = Stack("potion of polymorph", start.potions)
    # Enough for each stack at the start and after each change, and for some golem's leavings.
    most_stacks = sum(stack.quantity for stack in start.stacks)
    scrolls = len(items) + 1 + start.potions + (most_stacks + 2) * start.charges
    items["identify"] = Stack("scroll of identify", scrolls, "blessed")
    return items
