"""Starts of the user's, clones, structured observations and the user's own arrays."""

import os
import pickle

import gymnasium
import numpy as np
import pytest
from playing import PET, POLYPILE, STASH, assert_same, digest, each_task, play

import polyrules
from polyrules.envs import evaluate

PACK = """
a - a blessed +1 long sword (weapon in hand)
b - 3 uncursed scrolls of light
c - an uncursed wand of polymorph (0:3)
d - an uncursed amulet of life saving
e - an uncursed milky potion
f - 12 uncursed darts
g - 2 uncursed scrolls of identify
h - an uncursed potion of polymorph
"""
RING = {"piles": [{"items": ["a ring of hunger"]}]}
SCROLLS = {"piles": [{"items": ["2 scrolls of light"]}]}


@pytest.fixture(params=["here", "remote"])
def where(request):
    return {"server": request.getfixturevalue("server")} if request.param == "remote" else {}


def test_a_real_pack_gives_its_fodder_and_its_supplies(where):
    env = gymnasium.make(STASH, **where).unwrapped
    observation, info = env.reset(
        options={"scenario": {"text": PACK}, "wants": {"magic marker": 99}}
    )
    seen = env.decode(observation)
    assert info["letters"] == ("b", "e", *[""] * 10)
    supplies = ("charges", "max_charges", "potions", "identifications", "holy_water")
    assert [seen[name] for name in supplies] == [3, 3, 1, 2, 0]
    assert (seen["stacks[0].quantity"], seen["stacks[1].type"], seen["wants[0].value"]) == (
        3,
        0,
        99,
    )


@pytest.mark.parametrize("env_id", [STASH, POLYPILE])
def test_a_pasted_floor_gives_only_what_a_plan_would_stake(env_id):
    floor = "a jackal corpse\n12 arrows\na magic lamp\na wand of wishing (0:3)\na ring of hunger"
    text = f"Things that are here:\n{floor}\n\nInventory:\nb - 3 uncursed scrolls of light"
    env = gymnasium.make(env_id).unwrapped
    seen = env.decode(env.reset(options={"scenario": {"text": text}})[0])
    assert [seen[f"stacks[{i}].quantity"] for i in range(3)] == [3, 1, 0]
    assert seen["stacks[1].class"] == 3


@pytest.mark.parametrize("env_id", [STASH, POLYPILE])
def test_a_start_with_more_luck_than_a_hero_has_alone_can_be_pickled(env_id):
    hero = {"luck": 13, "carried": ["a blessed luckstone"]}
    envs = gymnasium.make_vec(env_id, 50, starts=[{**SCROLLS, "hero": hero}])
    envs.reset(seed=0)
    assert_same(play(pickle.loads(pickle.dumps(envs)), 5), play(envs, 5))


def test_an_unidentified_stack_is_never_shown():
    envs = gymnasium.make_vec(STASH, 2000)
    scenario = {"piles": [{"items": ["an oak wand", "a milky potion"]}]}
    seen = envs.decode(envs.reset(seed=0, options={"scenario": scenario})[0])
    assert not (seen["stacks[0].type"] | seen["stacks[1].type"]).any()


@pytest.mark.parametrize("env_id", [STASH, POLYPILE])
@pytest.mark.parametrize("charges", [0, 20])
def test_every_baseline_plays_an_unusual_start(env_id, charges):
    items = ["15 cursed potions of speed", "9 scrolls of light", "a wand of polymorph", "a lamp"]
    starts = [{"scenario": it, "charges": charges} for it in ({"piles": [{"items": items}]}, {})]
    for policy in ("random", "rule_of_thumb", "best"):
        returns = evaluate(env_id, policy, episodes=100, starts=starts).returns
        assert returns.any() == (charges > 0)


def test_a_scenario_is_for_one_episode_and_starts_are_for_all(where):
    envs = gymnasium.make_vec(POLYPILE, 40, stacks=1, **where)

    def sizes(told):
        return envs.decode(told[0])["stacks[0].quantity"].tolist()

    def next_episodes():
        envs.step(np.zeros((40, 1), int))
        return sizes(envs.step(np.zeros((40, 1), int)))

    assert sizes(envs.reset(seed=0, options={"scenario": [RING, SCROLLS] * 20})) == [1, 2] * 20
    assert max(next_episodes()) > 2
    assert set(sizes(envs.reset(options={"starts": [RING, SCROLLS]}))) == {1, 2}
    envs = pickle.loads(pickle.dumps(envs))
    assert set(next_episodes()) == set(sizes(envs.reset())) == {1, 2}
    assert max(sizes(envs.reset(options={"starts": []}))) > 2


@pytest.mark.parametrize(
    ("env_id", "options", "message"),
    [
        (STASH, {"charges": 3}, "^options: 'charges' goes with a 'scenario'"),
        (STASH, {"scenario": RING, "charge": 3}, "^options: reset.. knows no 'charge'"),
        (STASH, {"scenario": RING, "charges": 21}, "^charges: 21 is not within 0 to 20"),
        (STASH, {"scenario": RING, "tries": 2}, "^tries: is of no use in this task"),
        (STASH, {"scenario": RING, "wants": {"dagger": 5}}, r"^wants\[0\].name: is no potion"),
        (STASH, {"scenario": {"ruleset": "slashem"}}, "^scenario.ruleset: is slashem, but"),
        (STASH, {"scenario": {"piles": [{"items": ["a dagger"]}]}}, "^scenario: .*is not fodder"),
        (
            STASH,
            {"scenario": {"piles": [{"items": ["16 scrolls of light"]}]}},
            "more than 15 units",
        ),
        (STASH, {"scenario": {"piles": RING["piles"] * 13}}, "has 13 stacks .* room for 12"),
        (STASH, {"scenario": [RING]}, "^scenario: has 1 entries, for 2 environments"),
        (STASH, {"scenario": [RING, {"hero": {"level": 99}}]}, r"^scenario\[1\].*hero.level"),
        (STASH, {"starts": [RING, {"hreo": {}}]}, r"^starts\[1\].*hreo"),
        (PET, {"scenario": RING}, "^scenario"),
    ],
)
def test_a_bad_start_is_named_and_changes_nothing(env_id, options, message, where):
    envs = gymnasium.make_vec(env_id, 2, **where)
    envs.reset(seed=0)
    twin = envs.clone(same_future=True)
    with pytest.raises(polyrules.InvalidArgumentError, match=message):
        envs.reset(options=options)
    assert_same(play(envs, 10), play(twin, 10))


@each_task
def test_a_clone_looks_the_same_and_has_another_future(env_id, options, where):
    envs = gymnasium.make_vec(env_id, 8, render_mode="ansi", **options, **where)
    envs.reset(seed=3)
    play(envs, 2)
    clones = [
        envs.clone(),
        envs.clone(),
        envs.clone(7),
        envs.clone(7),
        envs.clone(same_future=True),
    ]
    assert all(clone.render() == envs.render() for clone in clones)
    first, second, seeded, alike, exact, own = (digest(play(it, 12)) for it in [*clones, envs])
    assert len({first, second, seeded, own}) == 4
    assert (alike, exact) == (seeded, own)


@pytest.mark.parametrize(("env_id", "options"), [(STASH, {}), (POLYPILE, {"hidden": True})])
def test_a_clone_draws_hidden_types_as_the_game_makes_them(engine, env_id, options):
    names = ["", *(it.name for it in engine.list_objects().objects)]
    env = gymnasium.make(env_id, **options).unwrapped
    scenario = {"piles": [{"items": ["an uncursed oval amulet"]}]}
    env.reset(seed=0, options={"scenario": scenario, "identifications": 1, "charges": 1})
    action = np.zeros(env.action_space.shape, int)
    action[0] = env.choices.index("identify")
    types = [names[env.decode(env.clone().step(action)[0])["stacks[0].type"]] for _ in range(2000)]
    assert types.count("amulet of ESP") / 2000 == pytest.approx(0.175, abs=0.03)
    assert types.count("amulet of life saving") / 2000 == pytest.approx(0.075, abs=0.02)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(("env_id", "options"), [(STASH, {}), (POLYPILE, {"hidden": True})])
def test_an_episode_that_is_cut_short_pays_what_it_has_earned(make, env_id, options, where):
    short, whole = (make(env_id, max_episode_steps=it, **options, **where) for it in (1, 50))
    zap = np.ones(short.action_space.shape, int)
    earned = []
    for seed in range(30):
        short.reset(seed=seed)
        whole.reset(seed=seed)
        _, reward, _, truncated, _ = short.step(zap)
        _, first, terminated, *_ = whole.step(zap)
        assert truncated
        assert reward == first + (0 if terminated else whole.step(0 * zap)[1])
        earned.append(reward - first)
    assert np.count_nonzero(earned) > 10


@each_task
def test_structured_observations_hold_the_same_numbers(env_id, options, where):
    flat, structured = (
        gymnasium.make_vec(env_id, 9, **{**options, "structured": it}, **where)
        for it in (False, True)
    )
    flat.reset(seed=1)
    structured.reset(seed=1)
    for (expected, *_), (tables, *_) in zip(play(flat, 8), play(structured, 8), strict=True):
        assert tables in structured.observation_space
        assert_same(structured.decode(tables), numbers := flat.decode(expected))
        for key, names in structured.fields.items():
            last = names[-1] if key == "state" else f"{key}[0].{names[-1]}"
            assert tables[key].dtype == np.int16
            assert np.array_equal(tables[key].reshape(9, -1, len(names))[:, 0, -1], numbers[last])


def test_a_step_fills_the_callers_arrays(where):
    envs, twin = (gymnasium.make_vec(POLYPILE, 70, stacks=3, **where) for _ in range(2))
    envs.reset(seed=0)
    twin.reset(seed=0)
    observations, rewards = np.full((3, 70, 22), -1, np.float32), np.zeros((3, 70))
    actions = np.ones((70, 3), np.uint8)
    with pytest.raises(
        polyrules.InvalidArgumentError, match=r"^out.rewards: .* float64 .* \(70,\)"
    ):
        envs.step(actions, {"rewards": rewards[:, 0]})
    told = envs.step(actions, {"observations": observations[1], "rewards": rewards[1]})
    assert_same(told, twin.step(actions))
    assert np.shares_memory(told[0], observations)
    assert np.shares_memory(told[1], rewards)
    assert (observations[[0, 2]] == -1).all()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_are_kept_and_a_forked_child_starts_its_own():
    envs, alone = (gymnasium.make_vec(STASH, 500, threads=it) for it in (2, 1))
    for it in (envs, alone):
        it.reset(seed=0)
    before = set(os.listdir("/proc/self/task"))
    assert_same(play(envs, 1), play(alone, 1))
    helpers = set(os.listdir("/proc/self/task")) - before
    assert_same(play(envs, 20), play(alone, 20))
    assert len(helpers) == 1
    assert helpers <= set(os.listdir("/proc/self/task"))
    if (child := os.fork()) == 0:
        is_same = digest(play(envs, 5)) == digest(play(alone, 5))
        envs.close()
        os._exit(0 if is_same else 1)
    assert os.waitpid(child, 0)[1] == 0
    envs.close()
    assert not helpers & set(os.listdir("/proc/self/task"))
