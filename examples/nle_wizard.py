"""Plays NLE's wizard mode by keystrokes: wishes, piles, zaps and fights."""

import contextlib
import importlib
import itertools
import os
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from polyrules.nle import OBSERVATION_KEYS, AdapterWrapper

nethack: Any = importlib.import_module("nle.nethack")

ESCAPE, ENTER, WISH, IDENTIFY, REVEAL_MAP = "\x1b", "\r", "\x17", "\x09", "\x06"
DIRECTIONS = {
    **{(-1, -1): "y", (0, -1): "k", (1, -1): "u", (-1, 0): "h"},
    **{(1, 0): "l", (-1, 1): "b", (0, 1): "j", (1, 1): "n"},
}
EAST, DOWN, SELF = "l", ">", "."
OPTIONS = ("!autopickup", "pettype:none", "pickup_burden:overloaded", "!legacy", "!bones", "time")
FEATURES = [nethack.symdef.from_idx(index).explanation for index in range(nethack.MAXPCHARS)]
FLOOR = nethack.GLYPH_CMAP_OFF + FEATURES.index("floor of a room")
POISON_CLOUD = nethack.GLYPH_CMAP_OFF + FEATURES.index("poison cloud")
PATIENCE = 500
LONGEST_WISH = 79


class StuckError(Exception):
    """The game didn't do what the keys were meant to make it do."""


class Square(NamedTuple):
    x: int
    y: int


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


class WizardGame:
    """Every command leaves the game waiting for the next, and returns the messages on the way."""

    def __init__(self, role: str = "valkyrie", race: str = "human", *options: str) -> None:
        self.nle = importlib.import_module("nle.env").NLE(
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
        self.env = AdapterWrapper(self.nle)
        self.adapter = self.env.adapter
        self.observation: dict[str, Any] = {}

    def close(self) -> None:
        self.nle.close()

    def start(self, seed: int) -> None:
        self.nle.seed(seed, seed, reseed=False)
        with silenced_stderr():
            self.observation, _ = self.env.reset()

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
    def message(self) -> str:
        return _text(self.observation["message"]).replace("\n", " ")

    @property
    def screen(self) -> str:
        return "\n".join(map(_text, self.observation["tty_chars"]))

    @property
    def glyphs(self) -> Any:
        return self.observation["glyphs"]

    @property
    def position(self) -> Square:
        stats = self.observation["blstats"]
        return Square(int(stats[nethack.NLE_BL_X]), int(stats[nethack.NLE_BL_Y]))

    def letters(self) -> str:
        return _text(self.observation["inv_letters"])

    def monsters(self) -> list[Square]:
        return self._squares(nethack.glyph_is_monster(self.glyphs))

    def _squares(self, mask: Any) -> list[Square]:
        return [Square(x, y) for y, x in np.argwhere(mask).tolist() if (x, y) != self.position]

    def species_at(self, square: Square) -> str:
        glyph = self.glyphs[square.y, square.x]
        return str(nethack.permonst(nethack.glyph_to_mon(glyph)).mname)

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

    # Keys.

    def press(self, keys: str) -> None:
        for key in keys:
            self.observation, _, over, _, _ = self.env.step(ord(key))
            if over:
                raise StuckError("the game is over")

    def command(self, keys: str) -> str:
        self.press(keys)
        return self.settle()

    def settle(self) -> str:
        """Gets past every --More--, window and question."""
        messages = []
        for _ in range(PATIENCE):
            messages.append(self.message)
            asks_key, asks_line, waits = self.observation["misc"]
            if waits:
                self.press(" ")
            elif asks_key and "Die?" in self.message:
                self.press("n")
            elif asks_key and "Continue?" in self.message:
                self.press("y")
            elif asks_key or asks_line:
                self.press(ESCAPE)
            else:
                return "  ".join(filter(None, messages))
        raise StuckError(f"it keeps asking: {self.message!r}")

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

    def walk_to(self, goal: Square) -> None:
        for _ in range(PATIENCE):
            here = self.position
            if here == goal:
                return
            self.command(_direction(here, goal))
        raise StuckError(f"the way to {goal} is blocked")

    def drop(self, letter: str, units: int | None = None) -> None:
        said = self.command(f"d{units or ''}{letter}")
        if "You drop" not in said:
            raise StuckError(f"dropping {letter} gave {said!r}")

    def name(self, letter: str, name: str) -> None:
        self.command(f"#name{ENTER}i{letter}{name}{ENTER}")

    def wish_for_wand(self, charges: int = 1) -> str:
        # A cursed wand can explode instead of working.
        return self.wish(f"uncursed wand of polymorph (0:{charges})")

    def zap(self, wand: str, direction: str) -> str:
        return self.command("z" + wand + direction)

    def pick_up_all(self) -> str:
        self.press(",")
        return self.command("." + ENTER if "Pick up what?" in self.screen else "")

    def fight_at(self, post: Square) -> None:
        """Waits there for every monster in sight to come, and kills it."""
        self.walk_to(post)
        for _ in range(PATIENCE):
            foes = self.monsters() + self._squares(self.glyphs == nethack.GLYPH_INVISIBLE)
            adjacent = [foe for foe in foes if max(abs(foe.x - post.x), abs(foe.y - post.y)) == 1]
            # An iron golem's breath blinds, and leaves clouds that it can hide in.
            is_blind = self.observation["blstats"][nethack.NLE_BL_CONDITION] & nethack.BL_MASK_BLIND
            if not (adjacent or self.monsters() or is_blind or POISON_CLOUD in self.glyphs):
                return
            self.command("F" + _direction(post, adjacent[0]) if adjacent else "s")
        raise StuckError("a monster won't come, or won't die")


def _text(array: Any) -> str:
    return bytes(array).partition(b"\0")[0].decode("latin-1")


def _direction(start: Square, goal: Square) -> str:
    return DIRECTIONS[int(np.sign(goal.x - start.x)), int(np.sign(goal.y - start.y))]
