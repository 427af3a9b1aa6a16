"""A policy's play, as a Minari dataset for offline learning."""

import dataclasses
import json
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import gymnasium
import minari
import numpy as np
from google.protobuf.message import Message
from gymnasium.envs.registration import EnvSpec
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_dataset import parse_dataset_id
from minari.storage.datasets_root_dir import get_dataset_path

from polyrules import __version__
from polyrules._messages import to_dict
from polyrules.envs.batch import Policy
from polyrules.envs.evaluation import Player, evaluate
from polyrules.envs.making import make_vector
from polyrules.envs.vector import VectorEnvironment
from polyrules.errors import FailedPreconditionError, InvalidArgumentError

_EPISODES_AT_ONCE = 256
# They don't change what happens, and a dataset's reader has no use for the writer's.
_LOCAL_OPTIONS = ("render_mode", "server", "threads")


def export(
    env_id: str,
    policy: Player,
    dataset_id: str,
    *,
    episodes: int = 1000,
    seed: int = 0,
    reference_episodes: int = 1000,
    metadata: Mapping[str, Any] | None = None,
    **options: Any,
) -> minari.MinariDataset:
    """Writes the episodes that `evaluate` would play as a new local dataset, or nothing on failure.

    The reference scores are the mean returns of `random` and of the task's strongest baseline, over
    `reference_episodes` seeds from `seed` on; 0 leaves them out. `metadata` has more keywords for
    `minari.create_dataset_from_buffers`, such as `author`. The other keywords are the task's.
    """
    _check_whole("episodes", episodes, 1)
    _check_whole("reference_episodes", reference_episodes, 0)
    _check_whole("seed", seed, 0)
    seeds = range(seed, int(seed) + int(episodes))
    if seeds.stop > 2**64:
        raise InvalidArgumentError("seed: the last episode's must be below 2^64")
    if "autoreset_mode" in options:
        raise InvalidArgumentError("autoreset_mode: each episode starts from a seed of its own")

    envs = make_vector(env_id, min(len(seeds), _EPISODES_AT_ONCE), **options)
    try:
        spec = _single_spec(envs, options)
        name = getattr(policy, "__name__", type(policy).__name__) if callable(policy) else policy
        described: dict[str, Any] = {
            "algorithm_name": name,
            "description": f"{spec.id} played by {name}, with seeds {seeds[0]} to {seeds[-1]}.",
            "eval_env": spec,
            # Another version may play a seed differently.
            "requirements": [f"polyrules=={__version__}"],
            **(metadata or {}),
        }
        path = _unused_path(dataset_id)
        try:
            dataset = minari.create_dataset_from_buffers(dataset_id, [], spec, **described)
            for first in range(0, len(seeds), envs.num_envs):
                batch = seeds[first : first + envs.num_envs]
                dataset.update_dataset_from_buffer(_play(envs, policy, batch))
            if reference_episodes and "ref_max_score" not in dataset.storage.metadata:
                strongest: Policy = "best" if "best" in envs.policies else "rule_of_thumb"
                how = {"episodes": int(reference_episodes), "seed": seeds[0], **options}
                scores = {
                    "ref_min_score": evaluate(env_id, "random", **how).mean,
                    "ref_max_score": evaluate(env_id, strongest, **how).mean,
                    "ref_max_policy": strongest,
                    "num_episodes_average_score": how["episodes"],
                }
                dataset.storage.update_metadata(scores | _given_minimum(described))
        except BaseException:
            # A part would pass for the whole, and keep its id taken.
            shutil.rmtree(path, ignore_errors=True)
            raise
    finally:
        envs.close()
    written: minari.MinariDataset = minari.load_dataset(dataset_id)
    return written


def _given_minimum(described: Mapping[str, Any]) -> dict[str, Any]:
    """Minari itself ignores a minimum that comes without a maximum."""
    given = described.get("ref_min_score")
    return {} if given is None else {"ref_min_score": given}


def _check_whole(name: str, value: Any, least: int) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise InvalidArgumentError(f"{name}: {value!r} is not a whole number from {least} on")


def _unused_path(dataset_id: str) -> Path:
    # Minari makes the folder before it reads the id.
    try:
        parse_dataset_id(dataset_id)
    except (TypeError, ValueError):
        raise InvalidArgumentError(
            f"dataset_id: {dataset_id!r} is not of the form name-v0 or namespace/name-v0"
        ) from None
    path = get_dataset_path(dataset_id)
    if path.exists():
        raise FailedPreconditionError(f"dataset_id: {dataset_id!r} exists already, in {path}")
    return path


def _single_spec(envs: VectorEnvironment, options: Mapping[str, Any]) -> EnvSpec:
    """What makes one environment like those of the vector."""
    assert envs.spec is not None
    registered = gymnasium.spec(envs.spec.id)
    kept = {name: value for name, value in options.items() if name not in _LOCAL_OPTIONS}
    kwargs = registered.kwargs | json.loads(json.dumps(kept, default=_plain))
    limit = kwargs.pop("max_episode_steps", registered.max_episode_steps)
    return dataclasses.replace(registered, kwargs=kwargs, max_episode_steps=limit or None)


def _plain(value: Any) -> Any:
    """An option as JSON can hold it."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Message):
        return to_dict(value)
    return dict(value) if isinstance(value, Mapping) else list(value)


def _play(envs: VectorEnvironment, policy: Player, seeds: range) -> list[EpisodeBuffer]:
    """The first episode of each seed. Any spare environments play unrecorded."""
    observations, info = envs.reset(seed=seeds[0])
    views, steps = [], []
    lengths = np.zeros(len(seeds), np.int64)
    playing = np.ones(len(seeds), np.bool_)
    while True:
        # The next step resets, so an episode's last view is its final one. These are copies because
        # a policy may write to what it gets, or to what it gave.
        masks = info["action_mask"]
        views.append({"observations": _each_array(np.copy, observations), "masks": masks.copy()})
        if not playing.any():
            break
        actions = policy(observations, masks) if callable(policy) else envs.suggest(policy)
        observations, rewards, terminated, truncated, info = envs.step(actions)
        steps.append(
            {
                "actions": np.array(actions, np.int64),
                "rewards": rewards,
                "terminations": terminated,
                "truncations": truncated,
            }
        )
        lengths += playing
        playing &= ~(terminated | truncated)[: len(seeds)]

    all_views, all_steps = _stack(views), _stack(steps)
    buffers = []
    for index, (seed, length) in enumerate(zip(seeds, lengths.tolist(), strict=True)):
        seen = _episode(all_views, index, length + 1)
        buffers.append(
            EpisodeBuffer(
                seed=seed,
                observations=seen["observations"],
                infos={"action_mask": seen["masks"]},
                **_episode(all_steps, index, length),
            )
        )
    return buffers


def _each_array(function: Callable[[Any], Any], arrays: Any) -> Any:
    """Applies the function to an array, or to those in nested dicts."""
    if isinstance(arrays, Mapping):
        return {key: _each_array(function, value) for key, value in arrays.items()}
    return function(arrays)


def _stack(steps: Sequence[Any]) -> Any:
    """Arrays by environment and then by step."""
    if isinstance(steps[0], Mapping):
        return {key: _stack([step[key] for step in steps]) for key in steps[0]}
    return np.stack(steps, axis=1)


def _episode(stacked: Any, index: int, length: int) -> Any:
    return _each_array(lambda array: array[index, :length], stacked)
