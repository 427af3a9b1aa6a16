"""Listens to the game beneath an NLE environment, and opens its windows."""

import re
from collections.abc import Container
from typing import Any

from polyrules.nle._frame import WIDTH, parts_of, prompts_of
from polyrules.nle._game import nethack
from polyrules.nle._journal import Journal

_ATTRIBUTES, _DISCOVERIES, _DISCOVERIES_OF_CLASS = nethack.C("x"), ord("\\"), ord("`")
_NEXT_PAGE, _CLOSE = ord(" "), nethack.C("[")
_MOST_PAGES = 50
# A class of weapons has no shuffled look, and is too long to be shown whole.
_CLASS_ENTRY = re.compile(rb"\b([a-z]) - (?!weapons|unique items|artifacts)[a-z]")


class Tap:
    """Gives the journal a frame for each key that the game gets, whoever presses it.

    A task presses keys of its own, to get past --More--, and returns only the last observation.
    """

    def __init__(self, game: Any, keys: Container[str], journal: Journal) -> None:
        self._game, self._journal = game, journal
        # NLE always fills `internal`, but of that only the prompts are a player's to know.
        buffers = game._obs_buffers
        self._prompts, self._screen = prompts_of(buffers), buffers["tty_chars"]
        # A task reads these again at its next step, as for the change in score.
        self._lasting = (buffers["message"], buffers["blstats"])
        shown = {key: array for key, array in buffers.items() if key in keys}
        self._parts = parts = tuple(memoryview(part) for part in parts_of(shown, self._prompts))
        self._press = press = game.step
        join, add = b"".join, journal.add

        def step(key: int) -> Any:
            result = press(key)
            add(join(parts), key)
            return result

        game.step = self._step = step

    def remove(self) -> None:
        if self._game.step is self._step:
            self._game.step = self._press

    def look(self) -> None:
        """For the first frame, which no key brings."""
        self._journal.add(b"".join(self._parts), _CLOSE)

    def show_attributes(self) -> None:
        self._game.step(_ATTRIBUTES)
        self._page_through()

    def show_discoveries(self) -> None:
        saved = [array.copy() for array in self._lasting]
        self._game.step(_DISCOVERIES)
        # Of a list of several pages, the game draws all of the first on the last two rows.
        is_first_page_lost = self._screen[-2].tobytes() == b"Discoveries".ljust(WIDTH)
        self._page_through()
        if is_first_page_lost:
            self._show_each_class()
        self._journal.may_have_discovered = False
        for array, copy in zip(self._lasting, saved, strict=True):
            array[:] = copy

    def _show_each_class(self) -> None:
        self._game.step(_DISCOVERIES_OF_CLASS)
        # With the traditional style of menus there is a question instead.
        letters = _CLASS_ENTRY.findall(self._screen.tobytes()) if self._waits() else []
        self._game.step(_CLOSE)
        for letter in letters:
            self._game.step(_DISCOVERIES_OF_CLASS)
            self._game.step(ord(letter))
            self._page_through()

    def _page_through(self) -> None:
        for _ in range(_MOST_PAGES):
            if not self._waits():
                return
            self._game.step(_NEXT_PAGE)

    def _waits(self) -> bool:
        return bool(self._prompts[2])
