"""Advantage actor-critic, in which each stack is credited with the changes of its own worth."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from polyrules.envs.making import make_vector
from polyrules.envs.reference._features import Array, Features, features_of, unit_of_value
from polyrules.envs.reference._layout import SQUARES
from polyrules.envs.reference._policy import Decision, Policy
from polyrules.errors import InvalidArgumentError

_ENVS = 512
_HORIZON = 4
_LAMBDA = 0.5
_LEARNING_RATE = 2e-3  # It falls to nothing over the second half, and the entropy over the whole.
_ENTROPY = 0.02
_LOGIT_DECAY = 1e-5
_SURE = 30  # Masked logits are below minus this.
_SEEDS_APART = 1 << 40


@dataclass(frozen=True)
class _Step:
    decision: Decision
    may_lay: Array
    is_real: Array  # And no mere reset.
    goes_on: Array
    gains: Array  # Of each stack.
    shared: Array  # The rest of the reward.


def _shared(before: Features, gains: Array, rewards: Array) -> Array:
    """Where a hero can die, the rest is either that or the luck of the unidentified stacks."""
    is_luck = np.isfinite(before.death) & (rewards > 1e-3 - before.death)
    return np.where(is_luck, 0, rewards - gains.sum(1)).astype(np.float32)


def _choice_loss(logits: Any, chosen: Array, advantages: Array, entropy: float) -> Any:
    logs = logits.log_softmax(-1)
    taken = logs.gather(-1, torch.from_numpy(chosen)[..., None])[..., 0]
    return entropy * (logs.exp() * logs).sum() - (taken * torch.from_numpy(advantages)).sum()


def _loss(steps: list[_Step], last_values: Array, entropy: float) -> Any:
    loss: Any = 0
    later_values, later = last_values, np.zeros_like(last_values)
    for step in reversed(steps):
        decision = step.decision
        values = decision.values.detach().numpy()
        acting = decision.actions > 0
        blamed = np.where(acting.any(1, keepdims=True), acting, True)
        shares = step.shared[:, None] * blamed / blamed.sum(1, keepdims=True, dtype=np.float32)
        own = step.gains + step.goes_on[:, None] * (later_values + _LAMBDA * later) - values
        later_values, later = values, (own + shares) * step.is_real[:, None]

        errors = decision.values - torch.from_numpy(values + later)
        loss = loss + 0.25 * errors.square().sum()
        # A logit that has run away has no gradient by which to come back.
        outputs = decision.heads.square().sum() + decision.uses.clamp(min=-_SURE).square().sum()
        loss = loss + _LOGIT_DECAY * outputs
        real = step.is_real
        loss = loss + _choice_loss(
            decision.uses[real], decision.use[real], later.sum(1)[real], entropy
        )
        laying = step.may_lay & (real & (decision.use == 0))[:, None]
        heads = decision.heads[torch.from_numpy(laying)]
        squares = heads[:, :1] + (
            torch.from_numpy(decision.traits[laying]) * heads[:, None, 1:]
        ).sum(-1)
        logits = torch.nn.functional.pad(squares, (1, 0))
        advantages = (own + step.shared[:, None])[laying]
        loss = loss + _choice_loss(logits, decision.actions[laying], advantages, entropy / 2)
    return loss / (_ENVS * _HORIZON)


def train(
    env_id: str,
    *,
    steps: int,
    seed: int = 0,
    watch: Callable[[Policy, int], object] | None = None,
    **options: Any,
) -> Policy:
    """Learns from rewards alone. `watch` is told the policy and the steps after each update.

    The other keywords are the task's options.
    """
    envs = make_vector(env_id, _ENVS, **{**options, "structured": True})
    try:
        fields = envs.fields
        if "stacks" not in fields:
            raise InvalidArgumentError(f"env_id: {env_id!r} has no stacks; use Stash or Polypile")
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            policy = Policy(fields, len(envs.choices))
        optimizer = torch.optim.Adam(policy.parameters(), _LEARNING_RATE)
        random = np.random.default_rng(seed)
        observations, info = envs.reset(seed=(seed + 1) * _SEEDS_APART)
        features, ended = features_of(observations, fields), np.zeros(_ENVS, np.bool_)
        updates = max(1, steps // (_ENVS * _HORIZON))
        for update in range(updates):
            left = 1 - update / updates
            rollout = []
            for _ in range(_HORIZON):
                masks = info["action_mask"]
                decision = policy.decide(features, masks, random)
                observations, rewards, terminated, truncated, info = envs.step(decision.actions)
                before, features = features, features_of(observations, fields)
                is_real, ended = ~ended, terminated | truncated
                gains = features.worths - before.worths
                shared = _shared(before, gains, rewards / unit_of_value(fields))
                may_lay = masks.reshape(_ENVS, -1, policy.choices)[..., SQUARES] > 0
                rollout.append(_Step(decision, may_lay, is_real, ~ended, gains, shared))
            with torch.no_grad():
                last_values = policy._outputs(features)[..., 0].numpy()
            optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(1, 2 * left)
            optimizer.zero_grad()
            _loss(rollout, last_values, _ENTROPY * left).backward()
            torch.nn.utils.clip_grad_norm_(policy.parameters(), 1)
            optimizer.step()
            if watch:
                watch(policy, (update + 1) * _ENVS * _HORIZON)
    finally:
        envs.close()
    return policy
