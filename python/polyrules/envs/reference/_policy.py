"""The network, and how its outputs become an action."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from torch import nn

from polyrules.envs.batch import Mask
from polyrules.envs.reference._features import Array, Features, Fields, features_of
from polyrules.envs.reference._layout import SQUARES, TRAITS, lay_out
from polyrules.errors import InvalidArgumentError

_WIDTH = 48
_FORMAT = 1
_FIRST_USE = SQUARES + 1  # The choices from here on use one of the supplies, or split.


@dataclass(frozen=True)
class Decision:
    """A step either uses one choice on one stack, or lays stacks out. Laying none stops."""

    actions: Array
    values: Any  # What each stack will yet gain.
    uses: Any  # The logits of laying out, and then of each use of each stack.
    use: Array
    heads: Any
    traits: Array


class Policy(nn.Module):  # type: ignore[misc]
    """Call it with many structured observations and their masks, as `evaluate` does.

    One network reads each stack beside a sum over all of them. So a policy can play any tier of
    the task that it learnt, in any game.
    """

    def __init__(self, fields: Fields, choices: int):
        super().__init__()
        self.fields = {key: tuple(names) for key, names in fields.items()}
        self.choices = choices
        blank = {key: np.zeros((1, 1, len(names))) for key, names in fields.items()}
        inputs = features_of({**blank, "state": blank["state"][0]}, fields).inputs.shape[-1]
        self.first = nn.Linear(inputs + 1, _WIDTH)
        self.of_all = nn.Linear(_WIDTH, _WIDTH)
        self.second = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.third = nn.Linear(_WIDTH, _WIDTH)
        self.last = nn.Linear(_WIDTH, 2 + TRAITS + choices - _FIRST_USE)
        with torch.no_grad():
            self.last.weight *= 0.1

    def forward(self, observations: Mapping[str, Array], masks: Mask) -> Array:
        if not isinstance(observations, Mapping) or observations.keys() != self.fields.keys():
            raise InvalidArgumentError(
                "observations: must be of the task that the policy learnt, with structured=True"
            )
        if masks.ndim == 1:
            many = {key: rows[None] for key, rows in observations.items()}
            return np.asarray(self.forward(many, masks[None])[0])
        with torch.no_grad():
            return self.decide(features_of(observations, self.fields), masks).actions

    def decide(
        self, features: Features, masks: Mask, random: np.random.Generator | None = None
    ) -> Decision:
        """With no `random` it takes the likeliest choices."""
        count, slots = features.units.shape
        allowed = masks.reshape(count, slots, self.choices).astype(np.bool_)
        outputs = self._outputs(features)
        values, heads, uses = outputs.split([1, 1 + TRAITS, self.choices - _FIRST_USE], -1)
        uses = uses.masked_fill(torch.from_numpy(~allowed[..., _FIRST_USE:]), -1e9).flatten(1)
        uses = nn.functional.pad(uses, (1, 0))
        logits = uses.detach().numpy()
        if random is None:
            # Alike stacks share the chance of a use, so it is their sum that counts.
            use = logits.argmax(1, keepdims=False)
            if logits.shape[1] > 1:
                use = (logits[:, 1:].argmax(1) + 1) * (np.logaddexp.reduce(logits[:, 1:], 1) > 0)
        else:
            use = (
                logits - np.log(random.standard_exponential(logits.shape, np.float32) + 1e-20)
            ).argmax(1)
        may_lay = allowed[..., 1] & (use == 0)[:, None]
        actions, traits = lay_out(features, heads.detach().numpy(), may_lay, random)
        (users,) = use.nonzero()
        slot, choice = np.divmod(use[users] - 1, max(self.choices - _FIRST_USE, 1))
        actions[users, slot] = _FIRST_USE + choice
        return Decision(actions, values[..., 0], uses, use, heads, traits)

    def _outputs(self, features: Features) -> Any:
        is_there = features.units > 0
        rivals = (features.classes[:, :, None] == features.classes[:, None, :]).sum(
            -1, dtype=np.float32
        )
        inputs = np.concatenate([features.inputs, (is_there * rivals / 3)[..., None]], -1)
        present = torch.from_numpy(is_there[..., None].astype(np.float32))
        own = self.first(torch.from_numpy(inputs)).relu_()
        of_all = self.of_all(present.transpose(1, 2) @ own / 8)
        return self.last(self.third((self.second(own) + of_all).relu_()).relu_())

    def save(self, path: str | os.PathLike[str]) -> None:
        saved = {"format": _FORMAT, "fields": self.fields, "choices": self.choices}
        torch.save({**saved, "weights": self.state_dict()}, path)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        saved = torch.load(path, weights_only=True)
        if not isinstance(saved, dict) or saved.get("format") != _FORMAT:
            raise InvalidArgumentError(
                f"path: {os.fspath(path)!r} is no policy of format {_FORMAT}"
            )
        policy = cls(saved["fields"], saved["choices"])
        policy.load_state_dict(saved["weights"])
        return policy
