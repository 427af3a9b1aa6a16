"""Sets up games in NLE's wizard mode: a quiet room, wishes and identification."""

import contextlib
import importlib
import itertools
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from polyrules.nle import (
    OBSERVATION_KEYS,
    AdapterWrapper,
    Commands,
    Keyboard,
    Square,
    StuckError,
    Walker,
)

nethack: Any = importlib.import_module("nle.nethack")

ESCAPE, ENTER, WISH, IDENTIFY, REVEAL_MAP = "\x1b", "\r", "\x17", "\x09", "\x06"
EAST, DOWN, SELF = "l", ">", "."
OPTIONS = ("!autopickup", "pettype:none", "pickup_burden:overloaded", "!legacy", "!bones", "time")
FEATURES = [nethack.symdef.from_idx(index).explanation for index in range(nethack.MAXPCHARS)]
FLOOR = nethack.GLYPH_CMAP_OFF + FEATURES.index("floor of a room")
LONGEST_WISH = 79


@contextlib.contextmanager
def silenced_stderr() -> Iterator[None]:
    """In wizard mode NLE warns at every reset that the game asked for the user's name."""
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


class WizardGame(Keyboard):
    def __init__(self, role: str = "valkyrie", race: str = "human", *options: str) -> None:
        nle = importlib.import_module("nle.env").NLE(
            wizard=True,
            # Wizard mode ignores NLE's `character`.
            options=(*OPTIONS, f"role:{role}", f"race:{race}", *options),
            observation_keys=(*OBSERVATION_KEYS, "misc"),
            actions=range(256),
            allow_all_modes=True,
            allow_all_yn_questions=True,
            spawn_monsters=False,
            fix_moon_phase=True,
            max_episode_steps=sys.maxsize,
        )
        super().__init__(AdapterWrapper(nle))
        self.commands = Commands(self)

    def close(self) -> None:
        self.nle.close()

    def start(self, seed: int) -> None:
        self.nle.seed(seed, seed, reseed=False)
        with silenced_stderr():
            self.env.reset()
        self.clear_record()

    def start_in_quiet_room(self, seed: int, width: int) -> int:
        """Starts the first game from `seed` on that has no monster on the level, and at least
        `width` bare squares in the hero's row. Returns its seed."""
        for candidate in itertools.count(seed):
            self.start(candidate)
            if len(self.row()) < width:
                continue
            self.command(REVEAL_MAP)
            potion = self.wish("blessed potion of monster detection")
            if len(self.row()) >= width and "lonely" in self.command("q" + potion):
                break
        self.start(candidate)
        return candidate

    def reseed(self, seed: int) -> None:
        self.nle.nethack.set_current_seeds(seed, seed, False)

    # What is on the screen.

    @property
    def position(self) -> Square:
        return Walker(self).position

    def letters(self) -> str:
        return "".join(self.commands.lines())

    def monsters(self) -> list[Square]:
        squares = np.argwhere(nethack.glyph_is_monster(self.glyphs)).tolist()
        return [Square(x, y) for y, x in squares if (x, y) != self.position]

    def species_at(self, square: Square) -> str:
        return Walker(self).map().species(square)

    def row(self) -> list[Square]:
        """The hero's row of the room, from the west. Empty if a trap or item is in the way."""
        x, y = self.position
        glyphs = self.glyphs[y]
        west = east = x
        while glyphs[west - 1] == FLOOR:
            west -= 1
        while glyphs[east + 1] == FLOOR:
            east += 1
        # The glyphs of walls and doors come just before the floor's.
        is_bare = all(nethack.GLYPH_CMAP_OFF < glyphs[end] < FLOOR for end in (west - 1, east + 1))
        return [Square(column, y) for column in range(west, east + 1)] if is_bare else []

    # Commands.

    def wish(self, what: str) -> str:
        """Returns the item's letter."""
        if len(what) > LONGEST_WISH:
            raise StuckError(f"the game would cut the wish for {what!r} short")
        said = self.command(WISH + what + ENTER)
        if not (found := re.search(r"(?<!\S)([a-zA-Z$]) - ", said)):
            raise StuckError(f"the wish for {what!r} gave {said!r}")
        return found[1]

    def identify(self) -> None:
        self.press(IDENTIFY)
        self.command("_" + ENTER if "to permanently identify" in self.screen else ESCAPE)

    def set_level(self, level: int) -> None:
        self.command(f"#levelchange{ENTER}{level}{ENTER}")

    def wish_for_wand(self, charges: int = 1) -> str:
        # A cursed wand can explode instead of working.
        return self.wish(f"uncursed wand of polymorph (0:{charges})")

    def walk_to(self, goal: Square) -> None:
        Walker(self).walk_to(goal)

    def drop(self, letter: str) -> None:
        self.commands.drop(letter)

    def zap(self, wand: str, direction: str) -> str | None:
        return self.commands.zap(wand, direction)

    def pick_up_all(self) -> list[str]:
        return list(self.commands.pick_up([]))
