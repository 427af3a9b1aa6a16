"""Presses keys in an NLE game, and reads its prompts, menus and status."""

import re
from typing import Any, NamedTuple

import gymnasium

from polyrules.errors import FailedPreconditionError, InvalidArgumentError
from polyrules.nle._adapter import Adapter
from polyrules.nle._game import nethack

ESCAPE, ENTER = "\x1b", "\r"

_MOST_PROMPTS = 500
_MENU_END = re.compile(r"\(end\)|\((\d+) of (\d+)\)")
_MENU_ENTRY = re.compile(r"([a-zA-Z$#]) [-+#] (.*\S)")
# Places in NLE's `internal` and `program_state`.
_ASKS_KEY, _ASKS_LINE, _WAITS = 1, 2, 3
_GAME_OVER = 0


class StuckError(FailedPreconditionError):
    """The game didn't do what the keys were meant to make it do."""


class GameOverError(StuckError):
    """The episode has ended, so no more keys can be pressed."""


class MenuPage(NamedTuple):
    # By the key that selects each.
    entries: dict[str, str]
    is_last: bool


def text_of(array: Any) -> str:
    return bytes(array).partition(b"\0")[0].decode("latin-1")


class Keyboard:
    """A key goes through the environment's `step` if that can take it, and else to the game itself.

    `AdapterWrapper` listens to the game, so the adapter sees every observation either way.
    """

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        self.env = env
        self.nle: Any = env.unwrapped
        if not hasattr(self.nle, "nethack"):
            raise InvalidArgumentError("env: is not an environment of NLE or MiniHack")
        try:
            self.adapter: Adapter = env.get_wrapper_attr("adapter")
        except AttributeError:
            raise InvalidArgumentError("env: has no adapter; wrap it in AdapterWrapper") from None
        if env.action_space != self.nle.action_space:
            raise InvalidArgumentError("env: a wrapper changes its actions; give what that wraps")
        keys = env.unwrapped.get_wrapper_attr("actions")
        self._actions = {chr(key): index for index, key in enumerate(keys)}
        self.clear_record()

    def clear_record(self) -> None:
        self.reward = 0.0
        self.terminated = self.truncated = False
        self.messages: list[str] = []

    @property
    def observation(self) -> dict[str, Any]:
        """In NLE's own arrays, which the next key overwrites."""
        observation: dict[str, Any] = self.nle._get_observation(self._arrays())
        return observation

    @property
    def message(self) -> str:
        return text_of(self._arrays()[self.nle._message_index]).replace("\n", " ")

    @property
    def screen(self) -> str:
        return "\n".join(map(text_of, self.observation["tty_chars"]))

    @property
    def glyphs(self) -> Any:
        return self._arrays()[self.nle._glyph_index]

    @property
    def asks_key(self) -> bool:
        return self._flag(_ASKS_KEY) and not self._flag(_WAITS)

    @property
    def asks_line(self) -> bool:
        return self._flag(_ASKS_LINE) and not self._flag(_WAITS)

    @property
    def has_died(self) -> bool:
        return self.terminated and int(self.nle.nethack.how_done()) <= int(nethack.GENOCIDED)

    def stat(self, name: str) -> int:
        return int(self._arrays()[self.nle._blstats_index][getattr(nethack, f"NLE_BL_{name}")])

    def has_condition(self, name: str) -> bool:
        return bool(self.stat("CONDITION") & getattr(nethack, f"BL_MASK_{name}"))

    def menu(self) -> MenuPage | None:
        """The page that is open, if a menu is."""
        if not self._flag(_WAITS):
            return None
        lines = self.screen.split("\n")
        for row, line in enumerate(lines):
            if end := _MENU_END.search(line):
                # The map shows to the left of a menu.
                found = (_MENU_ENTRY.match(above, end.start()) for above in lines[:row])
                return MenuPage({it[1]: it[2] for it in found if it}, end[1] == end[2])
        return None

    def press(self, keys: str) -> None:
        # Without allow_all_modes, NLE's step would close the prompt that a key opens.
        for key in keys:
            self._press(key, may_step=self.nle._allow_all_modes)

    def command(self, keys: str) -> str:
        """Presses the keys, gets past what follows, and returns the messages on the way."""
        self.press(keys)
        return self.settle()

    def act(self, keys: str) -> str:
        """The same for a move, blow or search, whose last key any environment may take."""
        self.press(keys[:-1])
        self._press(keys[-1], may_step=True)
        return self.settle()

    def skip_messages(self) -> str:
        """Gets past each --More--, as far as a menu, a question or the next command."""
        said = []
        for _ in range(_MOST_PROMPTS):
            said.append(self.message)
            if not self._flag(_WAITS) or self.menu():
                return "  ".join(filter(None, said))
            self.press(" ")
        raise StuckError(f"the game keeps saying {self.message!r}")

    def settle(self) -> str:
        """Gets to the next command. It agrees to lift a load, and declines all else."""
        said = []
        for _ in range(_MOST_PROMPTS):
            said.append(self.skip_messages())
            if self.asks_key and "Continue?" in self.message:
                self.press("y")
            elif (page := self.menu()) and not page.is_last:
                # The adapter is to see every page.
                self.press(" ")
            elif any(map(self._flag, (_ASKS_KEY, _ASKS_LINE, _WAITS))):
                self.press(ESCAPE)
            else:
                return "  ".join(filter(None, said))
        raise StuckError(f"the game keeps asking {self.message!r}")

    def _arrays(self) -> Any:
        if not self.nle.last_observation:
            raise FailedPreconditionError("the environment hasn't been started; reset it")
        return self.nle.last_observation

    def _flag(self, index: int) -> bool:
        return bool(self._arrays()[self.nle._internal_index][index])

    def _press(self, key: str, *, may_step: bool) -> None:
        before = self.message, self.stat("TIME")
        if may_step and key in self._actions:
            _, reward, terminated, truncated, _ = self.env.step(self._actions[key])
            self.reward += float(reward)
        else:
            arrays, terminated = self.nle.nethack.step(ord(key))
            while arrays[self.nle._program_state_index][_GAME_OVER] and not terminated:
                arrays, terminated = self.nle.nethack.step(ord(ESCAPE))
            truncated = False
        self.terminated, self.truncated = bool(terminated), bool(truncated)
        if terminated or truncated:
            raise GameOverError("the game is over")
        # A message stays on the top line while a menu takes keys.
        is_new = self.message and (self.message, self.stat("TIME")) != before
        if is_new and not (self.asks_key or self.asks_line):
            self.messages.append(self.message)
