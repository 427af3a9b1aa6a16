"""The game's commands on items. Each checks that it worked, and leaves no prompt open."""

import re
import string
from collections.abc import Iterator, Sequence

from polyrules.nle._game import nethack, parse
from polyrules.nle._keyboard import ENTER, ESCAPE, Keyboard, StuckError, text_of
from polyrules.v1.inventory_pb2 import ParsedItem

_ADJUST, _DIP = chr(nethack.Command.ADJUST), chr(nethack.Command.DIP)
_NEXT_PAGE = ">"
_SINGLE_STACK = re.compile(r"You (?:see|feel) here (.+?)\.(?:  |$)")
# Touching one of these without gloves is fatal.
_PETRIFYING = ("cockatrice corpse", "chickatrice corpse")


class Commands:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard

    def pack(self) -> dict[str, ParsedItem]:
        """What the adapter knows of each stack, by letter."""
        lines = self._keyboard.adapter.inventory().splitlines()
        return {line[0]: parse(line[len("a - ") :]) or ParsedItem() for line in lines}

    def units(self, letter: str) -> int:
        return self.pack().get(letter, ParsedItem()).quantity

    def lines(self) -> dict[str, str]:
        """The game's own line for each stack. Unlike the adapter's, it has the player's names."""
        observation = self._keyboard.observation
        letters = text_of(observation["inv_letters"])
        return dict(zip(letters, map(text_of, observation["inv_strs"]), strict=False))

    def name(self, letter: str, name: str) -> None:
        self._keyboard.press("Ci" + letter)
        self._keyboard.skip_messages()
        if not self._keyboard.asks_line:
            raise StuckError(f"naming {letter} gave {self._keyboard.settle()!r}")
        self._keyboard.command(name + ENTER)

    def split(self, letter: str, units: int) -> str:
        """Moves that many units to a free letter, and returns it."""
        pack = self.pack()
        free = next((it for it in string.ascii_letters if it not in pack), None)
        if free is None:
            raise StuckError(f"the pack has no free letter for a part of {letter}")
        said = self._answer(f"{_ADJUST}{units}{letter}", free)
        if self.units(free) != units:
            raise StuckError(f"splitting {letter} gave {said!r}")
        return free

    def drop(self, letter: str, units: int | None = None) -> None:
        before = self.units(letter)
        said = self._keyboard.command(f"d{units if units and units < before else ''}{letter}")
        if self.units(letter) == before:
            raise StuckError(f"dropping {letter} gave {said!r}")

    def dip(self, letter: str, potion: str) -> bool:
        """Returns whether that used the potion up."""
        before = self.units(potion)
        self._keyboard.press(_DIP + letter)
        self._keyboard.skip_messages()
        # A fountain or pool underfoot is offered first.
        if self._keyboard.asks_key and "[yn]" in self._keyboard.message:
            self._keyboard.press("n")
        self._answer("", potion)
        return self.units(potion) < before

    def identify(self, scroll: str, letters: Sequence[str]) -> None:
        """Reads the scroll, and chooses those stacks in order, and then any others."""
        keyboard, before, wanted = self._keyboard, self.units(scroll), list(letters)
        keyboard.press("r" + scroll)
        said = keyboard.skip_messages()
        while page := keyboard.menu():
            while wanted and wanted[0] not in page.entries and not page.is_last:
                keyboard.press(_NEXT_PAGE)
                page = keyboard.menu() or page._replace(is_last=True)
            choice = next((it for it in wanted if it in page.entries), next(iter(page.entries)))
            wanted = [it for it in wanted[1:] if it != choice]
            keyboard.press(choice + ENTER)
            keyboard.skip_messages()
        keyboard.settle()
        if self.units(scroll) == before:
            raise StuckError(f"reading {scroll} gave {said!r}")

    def zap(self, wand: str, direction: str) -> str | None:
        """Returns the messages, or None if the wand is empty."""
        self._keyboard.press("z" + wand)
        said = self._keyboard.skip_messages()
        if self._keyboard.asks_key and "direction" in self._keyboard.message:
            return self._keyboard.command(direction)
        self._keyboard.settle()
        if "Nothing happens" in said:
            return None
        if wand in self.pack():
            raise StuckError(f"zapping {wand} gave {said!r}")
        # It was cursed, and has exploded.
        return said

    def pick_up(self, left: list[str], *, corpses: bool = True) -> Iterator[str]:
        """Picks up a stack at a time, and yields the letter of each.

        What can't be picked up, or isn't safe to, is added to `left`.
        """
        skipped = 0
        while entry := self._reach_for(skipped):
            keys, text = entry
            if any(it in text for it in _PETRIFYING) or (not corpses and " corpse" in text):
                self._keyboard.settle()
                left += [text] if corpses else []
                skipped += 1
                continue
            before = self.pack()
            said = self._keyboard.command(keys)
            for letter, stack in self.pack().items():
                if stack.quantity > before.get(letter, ParsedItem()).quantity:
                    yield letter
                    break
            else:
                left.append(text)
                # A scroll of scare monster can crumble, and is then off the menu.
                skipped += "to dust" not in said

    def stands_on_bare_floor(self) -> bool:
        return self._keyboard.command(":") == "You see no objects here."

    def set_autopickup(self, is_on: bool) -> bool:
        """Returns whether it was on."""
        # The game tells the setting only when it is toggled.
        was_on = "OFF" in self._keyboard.command("@")
        if was_on == is_on:
            self._keyboard.command("@")
        return was_on

    def _answer(self, keys: str, answer: str) -> str:
        """An answer to a question that wasn't asked would be taken for a command."""
        self._keyboard.press(keys)
        said = self._keyboard.skip_messages()
        if not self._keyboard.asks_key:
            self._keyboard.settle()
            raise StuckError(f"the game asked for no letter, and said {said!r}")
        return self._keyboard.command(answer)

    def _reach_for(self, index: int) -> tuple[str, str] | None:
        """The keys that would now pick up that stack of those underfoot, and its text."""
        # A single stack is picked up with no menu, so it has to be looked at first.
        said = self._keyboard.command(":")
        if single := _SINGLE_STACK.search(said):
            return None if index else (",", single[1])
        if "no objects here" in said:
            return None
        self._keyboard.press(",")
        self._keyboard.skip_messages()
        while page := self._keyboard.menu():
            if index < len(page.entries):
                key, text = list(page.entries.items())[index]
                return key + ENTER, text
            index -= len(page.entries)
            self._keyboard.press(ESCAPE if page.is_last else _NEXT_PAGE)
        self._keyboard.settle()
        return None
