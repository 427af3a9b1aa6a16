"""Stash's first tier, played in MiniHack. docs/real-game.md describes it."""

import importlib
import warnings
from typing import Any

import gymnasium
import numpy as np

from polyrules.envs import Stash
from polyrules.envs.batch import Mask, Observation, Policy
from polyrules.errors import FailedPreconditionError, InvalidArgumentError
from polyrules.nle._game import RULESET, object_types
from polyrules.nle._stash_game import Start, StashGame
from polyrules.nle._stash_level import Blessing, Stack

try:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "pkg_resources is deprecated")
        MiniHack: Any = importlib.import_module("minihack").MiniHack
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "the twin needs MiniHack and setuptools<81: pip install 'polyrules[minihack]'",
        name=error.name,
    ) from error

_TIER = "tiny"
_BLESSINGS: tuple[Blessing, ...] = ("cursed", "uncursed", "blessed")
# Stash's own, so that a position looks the same in both. The game's has random attributes.
_HERO = {
    "role": "Valkyrie",
    "level": 1,
    "max_hp": 16,
    "wielded": {"name": "long sword", "enchantment": 1},
    "worn": [{"name": "small shield", "enchantment": 3}],
}


class StashTwin(gymnasium.Env[Observation, Any]):
    """Has the spaces and starts of Stash's tier "tiny", but every outcome comes from NetHack."""

    # Gymnasium's own classes declare it for instances, and read it from the class.
    metadata = {"render_modes": ["ansi", "human"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        *,
        tier: str = _TIER,
        ruleset: str = RULESET,
        split: str | None = None,
        scaled: bool = True,
        structured: bool = False,
        render_mode: str | None = None,
    ) -> None:
        for field, given, only in (("tier", tier, _TIER), ("ruleset", ruleset, RULESET)):
            if given != only:
                raise InvalidArgumentError(f"{field}: the twin has only {only!r}, not {given!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InvalidArgumentError(f"render_mode: {render_mode!r} is not ansi, human or None")
        self.render_mode = render_mode
        # One draws the starts, and the other is set to each real position. Neither ever steps.
        self._starts, self._view = (
            Stash(tier=tier, split=split, scaled=scaled, structured=structured) for _ in range(2)
        )
        self.observation_space = self._view.observation_space
        self.action_space = self._view.action_space
        self._slot_count = sum(it.endswith("].quantity") for it in self.columns)
        self._game = StashGame(MiniHack, self._slot_count)
        self._is_playing = False

    @property
    def columns(self) -> tuple[str, ...]:
        return self._view.columns

    @property
    def fields(self) -> dict[str, tuple[str, ...]]:
        return self._view.fields

    @property
    def choices(self) -> tuple[str, ...]:
        return self._view.choices

    @property
    def policies(self) -> tuple[Policy, ...]:
        return self._view.policies

    def decode(self, observation: Observation) -> dict[str, Any]:
        return self._view.decode(observation)

    def action_masks(self) -> Mask:
        return self._view.action_masks()

    def suggest(self, policy: Policy) -> Any:
        """The action that a baseline would take in Stash, from the real position."""
        return self._view.suggest(policy)

    def value(self) -> float:
        """The mean of the rewards to come in Stash, from the real position."""
        return self._view.value()

    def regret(self, action: Any) -> float:
        """What the action would lose there."""
        return self._view.regret(action)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._is_playing = False
        numbers = self._numbers(self._starts.reset(seed=seed, options=options)[0])
        super().reset(seed=None if seed is None else int(seed))
        if numbers["max_charges"] != numbers["charges"]:
            raise InvalidArgumentError("charges: the twin needs their exact number")
        self._wants, self._stake = _wants(numbers), numbers["stake"]
        self._game.start(_start(numbers, self._slot_count), self.np_random)
        self._value = self._look()
        self._is_playing = True
        return self._observation, self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise FailedPreconditionError("the episode is over, or hasn't been started; reset it")
        game = self._game
        has_acted = game.play(self._allowed_choices(action))
        # The dead see nothing, so the observation stays as it was.
        value = -self._stake if game.is_dead else self._look()
        reward, self._value = value - self._value, value
        can_go_on = not game.is_dead and game.slots and (game.charges or game.potions)
        self._is_playing = bool(has_acted and can_go_on)
        return self._observation, float(reward), not self._is_playing, False, self._info()

    def render(self) -> Any:
        """The game's terminal."""
        if self.render_mode == "human":
            print(self._game.keyboard.screen)
        return self._game.keyboard.screen if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._is_playing = False
        self._game.close()
        self._starts.close()
        self._view.close()

    def _numbers(self, observation: Observation) -> dict[str, int]:
        return {column: int(number) for column, number in self.decode(observation).items()}

    def _allowed_choices(self, action: Any) -> list[str]:
        """A masked choice keeps the stack, as in Stash."""
        numbers = np.asarray(action, dtype=object)
        is_whole = all(isinstance(it, int | np.integer) for it in numbers.flat)
        if not (is_whole and self.action_space.contains(numbers.astype(np.int64))):
            raise InvalidArgumentError(f"action: {action!r} is not in {self.action_space}")
        masks = self.action_masks().reshape(self._slot_count, -1)
        return [
            self.choices[it if mask[it] else 0] for it, mask in zip(numbers, masks, strict=True)
        ]

    def _look(self) -> int:
        """Sets the view to the real position, and returns the stash's value."""
        game = self._game
        # In piles, even a treasure or holy water is fodder.
        piles = [
            {"items": [{"name": it.name, "quantity": it.quantity, "buc": it.buc}]}
            for it in game.stacks()
        ]
        position = {
            "scenario": {"hero": _HERO, "piles": piles},
            "charges": game.charges,
            "holy_water": game.holy_water,
            "potions": game.potions,
            "wants": self._wants,
            "stake": self._stake,
        }
        self._observation, _ = self._view.reset(
            seed=int(self.np_random.integers(2**63)), options=position
        )
        if self.render_mode == "human":
            self.render()
        return self._numbers(self._observation)["value"]

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "messages": self._game.take_messages()}


def _type_name(number: int) -> str:
    return list(object_types())[number - 1]


def _wants(numbers: dict[str, int]) -> list[dict[str, Any]]:
    rows = [it.removesuffix(".count") for it in numbers if it.endswith(".count") and numbers[it]]
    return [
        {
            "name": _type_name(numbers[f"{row}.type"]),
            "value": numbers[f"{row}.value"],
            "count": numbers[f"{row}.count"],
        }
        for row in rows
    ]


def _start(numbers: dict[str, int], slot_count: int) -> Start:
    stacks = [
        Stack(_type_name(numbers[f"{row}.type"]), units, _BLESSINGS[numbers[f"{row}.blessing"] + 1])
        for row in (f"stacks[{slot}]" for slot in range(slot_count))
        if (units := numbers[f"{row}.quantity"])
    ]
    return Start(stacks, numbers["charges"], numbers["holy_water"], numbers["potions"])
