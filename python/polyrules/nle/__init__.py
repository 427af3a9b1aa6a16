"""From observations of the NetHack Learning Environment to scenarios, and from plans to keys."""

from polyrules.nle._adapter import Adapter
from polyrules.nle._commands import Commands
from polyrules.nle._keyboard import GameOverError, Keyboard, StuckError
from polyrules.nle._map import Square
from polyrules.nle._piles import EmptyWandError, NoLineError, Part
from polyrules.nle._polypiler import Outcome, Polypiler
from polyrules.nle._sight import OBSERVATION_KEYS
from polyrules.nle._walker import Walker
from polyrules.nle._wrapper import AdapterWrapper

__all__ = [
    "OBSERVATION_KEYS",
    "Adapter",
    "AdapterWrapper",
    "Commands",
    "EmptyWandError",
    "GameOverError",
    "Keyboard",
    "NoLineError",
    "Outcome",
    "Part",
    "Polypiler",
    "Square",
    "StuckError",
    "Walker",
]
