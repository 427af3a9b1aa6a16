"""Stash's first tier, played in MiniHack. docs/real-game.md describes it."""

import importlib
import warnings
from typing import Any

try:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "pkg_resources is deprecated")
        MiniHack: Any = importlib.import_module("minihack").MiniHack
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "the twin needs MiniHack and setuptools<81: pip install 'polyrules[minihack]'",
        name=error.name,
    ) from error
