"""Datasets are written, loaded with Minari, and replayed."""

import gymnasium
import minari
import numpy as np
import pytest
from playing import DOPPELGANGER, PET, POLYPILE, assert_same, each_task

import polyrules
from polyrules.envs import evaluate
from polyrules.envs.minari import export

ID = "polyrules/test/play-v0"
TASK_IDS = [
    spec.id
    for spec in gymnasium.registry.values()
    if spec.namespace == "polyrules" and spec.vector_entry_point
]

pytestmark = [
    pytest.mark.filterwarnings("ignore:`(author|author_email|code_permalink)` is set to None"),
    # A checkout has no package metadata.
    pytest.mark.filterwarnings("ignore:Package polyrules is not installed"),
]


@pytest.fixture(autouse=True)
def datasets(tmp_path, monkeypatch):
    folder = tmp_path / "datasets"
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(folder))
    return folder


def at(observations, step):
    if isinstance(observations, dict):
        return {key: at(value, step) for key, value in observations.items()}
    return observations[step]


def replay():
    """Checks every step of the dataset against its own environment, and returns the episodes."""
    dataset = minari.load_dataset(ID)
    env = dataset.recover_environment()
    assert dataset.observation_space == env.observation_space
    assert dataset.action_space == env.action_space
    episodes = list(dataset)
    assert dataset.total_steps == sum(map(len, episodes))
    notes = dataset.storage.get_episode_metadata(dataset.episode_indices)
    for episode, note in zip(episodes, notes, strict=True):
        observation, info = env.reset(seed=note["seed"])
        views = [(observation, info["action_mask"])]
        for step, action in enumerate(episode.actions):
            assert action in env.action_space
            observation, *outcome, info = env.step(action)
            views.append((observation, info["action_mask"]))
            recorded = (episode.rewards, episode.terminations, episode.truncations)
            assert outcome == [it[step] for it in recorded]
            assert any(outcome[1:]) == (step == len(episode) - 1)
        masks = episode.infos["action_mask"]
        assert_same([(at(episode.observations, i), mask) for i, mask in enumerate(masks)], views)
    return episodes


def returns(episodes):
    return [episode.rewards.sum() for episode in episodes]


@each_task
@pytest.mark.parametrize("policy", ["random", "rule_of_thumb"])
def test_a_baseline_replays(env_id, options, policy):
    export(env_id, policy, ID, episodes=12, seed=5, reference_episodes=0, **options)
    expected = evaluate(env_id, policy, episodes=12, seed=5, **options)
    assert returns(replay()) == pytest.approx(expected.returns)


@pytest.mark.parametrize("env_id", TASK_IDS)
def test_every_task_has_reference_scores(env_id):
    dataset = export(env_id, "rule_of_thumb", ID, episodes=2, seed=3, reference_episodes=20)
    replay()
    strongest = "best" if "best" in gymnasium.make(env_id).unwrapped.policies else "rule_of_thumb"
    assert dataset.storage.metadata["ref_max_policy"] == strongest
    means = [evaluate(env_id, it, episodes=20, seed=3).mean for it in ("random", strongest)]
    assert minari.get_normalized_score(dataset, np.array(means)) == pytest.approx([0, 1])


def test_more_episodes_than_one_vector_holds():
    dataset = export(PET, "best", ID, episodes=260, seed=2**64 - 260, reference_episodes=0)
    assert "ref_max_score" not in dataset.storage.metadata
    notes = dataset.storage.get_episode_metadata(range(260))
    assert [note["seed"] for note in notes] == list(range(2**64 - 260, 2**64))
    assert len(replay()) == 260


def test_a_function_that_reuses_its_arrays():
    actions = np.zeros(30, np.bool_)

    def greedy(observations, masks):
        actions[:] = masks[:, 1] & (observations[:, 1] > 0.06)
        observations[:] = 0
        masks[:] = 0
        return actions

    dataset = export(PET, greedy, ID, episodes=30)
    assert dataset.storage.metadata["algorithm_name"] == "greedy"
    assert returns(replay()) == pytest.approx(evaluate(PET, greedy, episodes=30).returns)


def test_truncations():
    export(PET, lambda _, masks: masks[:, 1], ID, episodes=60, max_episode_steps=2)
    episodes = replay()
    assert any(it.truncations[-1] and not it.terminations[-1] for it in episodes)
    assert any(it.terminations[-1] and not it.truncations[-1] for it in episodes)


@pytest.mark.parametrize(("options", "limit"), [({}, 200), ({"max_episode_steps": None}, None)])
def test_the_time_limit_is_the_one_that_was_played(options, limit):
    dataset = export(DOPPELGANGER, "random", ID, episodes=1, reference_episodes=0, **options)
    assert dataset.recover_environment().spec.max_episode_steps == limit


def test_the_dataset_keeps_the_options_of_the_task_and_not_the_server(server):
    task = {"stacks": np.int64(3), "values": {"magic marker": np.int32(9)}, "ruleset": "slashem"}
    where = {"server": polyrules.connect(server), "threads": 2}
    dataset = export(POLYPILE, "random", ID, episodes=3, reference_episodes=3, **task, **where)
    assert dataset.env_spec.kwargs == task
    assert dataset.recover_environment(eval_env=True).spec.kwargs == task
    replay()


@pytest.mark.parametrize("scores", [{"ref_min_score": -1.0}, {"ref_max_score": 50.0}])
def test_metadata(scores):
    given = {"description": "Pets.", "data_format": "arrow", **scores}
    dataset = export(PET, "random", ID, episodes=3, metadata=given | {"author": "Croesus"})
    expected = given | {"author": {"Croesus"}}
    assert {key: dataset.storage.metadata[key] for key in expected} == expected
    assert dataset.storage.metadata["requirements"] == [f"polyrules=={polyrules.__version__}"]
    replay()


def test_a_dataset_is_never_overwritten():
    export(PET, "random", ID, episodes=2)
    with pytest.raises(polyrules.FailedPreconditionError, match="exists already"):
        export(PET, "random", ID, episodes=5)
    assert len(replay()) == 2


def test_an_interrupted_export_leaves_its_id_free():
    def tiring(observations, masks):
        if next(calls) > 0:  # Each vector of episodes takes one call.
            raise KeyboardInterrupt
        return np.zeros(len(masks), np.int64)

    calls = iter(range(2))
    with pytest.raises(KeyboardInterrupt):
        export(PET, tiring, ID, episodes=257)
    assert len(export(PET, "random", ID, episodes=1)) == 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"env_id": "CartPole-v1"},
        {"policy": "bets"},
        {"dataset_id": "unversioned"},
        {"dataset_id": "../outside-v0"},
        {"episodes": 0},
        {"episodes": 2.5},
        {"reference_episodes": -1},
        {"seed": -1},
        {"seed": 2**64 - 1},
        {"autoreset_mode": "same_step"},
        {"tries": 1000},
    ],
    ids=str,
)
def test_a_wrong_argument_is_named_and_writes_nothing(wrong, tmp_path):
    arguments = {"env_id": PET, "policy": "random", "dataset_id": "play-v0", **wrong}
    with pytest.raises(polyrules.InvalidArgumentError, match=f"^{next(iter(wrong))}: "):
        export(**arguments)
    assert [it.name for it in tmp_path.rglob("*")] in ([], ["datasets"])
