"""Whether the adapter knows when the real NLE waits for a command, and what it says until then."""

import collections
import contextlib
import random

import pytest
from nle.env import NLE
from nle_games import wizard

from polyrules.nle import OBSERVATION_KEYS, Adapter, AdapterWrapper

nethack = wizard.nethack
ENTER, ESCAPE = wizard.ENTER, wizard.ESCAPE
ARMOUR = ("plate mail", "elven cloak", "helmet", "leather gloves", "iron shoes", "T-shirt")


@pytest.fixture
def game():
    with contextlib.closing(wizard.WizardGame("knight", "human")) as game:
        game.start(3)
        yield game


@pytest.fixture
def env():
    nle = NLE(
        character="@",
        observation_keys=(*OBSERVATION_KEYS, "misc", "tty_cursor"),
        actions=range(256),
        allow_all_modes=True,
        allow_all_yn_questions=True,
        fix_moon_phase=True,
    )
    with contextlib.closing(AdapterWrapper(nle)) as env:
        yield env


def begin(env, seed):
    env.unwrapped.seed(seed, seed, False)
    env.reset()


def bare_verdict(observation, *extra_keys):
    adapter = Adapter()
    adapter.observe({key: observation[key] for key in OBSERVATION_KEYS + extra_keys})
    return adapter.settled


@pytest.mark.parametrize(
    ("keys", "settled"),
    [
        *(
            (keys, True)
            for keys in ("s", "d\x1b", "i\x1b", "_l\x1b", ";\x1b", "20\x1b", "F", "#\x1b")
        ),
        *((keys, False) for keys in ("d", "i", "i:", "\x18", "#", "#pr", "#pray\r", "\x04", "E-")),
        *((keys, False) for keys in ("_", "_l", "_lh", ";", ";l", "20", "d1", "d12")),
    ],
)
def test_every_kind_of_prompt_is_noticed_with_any_keys(env, keys, settled):
    begin(env, 1)
    for key in keys:
        observation, *_ = env.step(ord(key))
    assert env.adapter.settled is settled
    for extra_keys in ((), ("misc",), ("tty_cursor",)):
        assert bare_verdict(observation, *extra_keys) is settled, extra_keys


def test_a_game_is_settled_just_when_it_takes_a_command(env):
    ends_game = (nethack.Command.SAVE, nethack.Command.QUIT)
    keys = [key for key in nethack.ACTIONS if key not in ends_game] + [*b"\x1b \r"] * 10
    dice, counts = random.Random(0), collections.Counter()
    for seed in range(10):
        begin(env, seed)
        for key in dice.choices(keys, k=1500):
            observation, _, over, _, _ = env.step(int(key))
            if over:
                break
            # A prefix takes the next key for itself.
            is_open = b"Background:" in bytes(observation["tty_chars"])
            if chr(key) in "gGmMF0123456789" or is_open or dice.random() < 0.7:
                continue
            said = env.adapter.settled
            observation, *_ = env.step(nethack.C("x"))
            assert said == (b"Background:" in bytes(observation["tty_chars"]))
            counts[said] += 1
            if said:
                env.step(ord(ESCAPE))
    assert min(counts[True], counts[False]) > 500


def test_nothing_is_settled_before_a_game_and_everything_after(env):
    assert not Adapter().settled
    begin(env, 1)
    for key in f"#quit{ENTER}y" + ESCAPE * 20:
        if env.step(ord(key))[2]:
            break
    assert env.adapter.settled
    assert env.adapter.scenario()["hero"]["dead"]


def test_a_half_done_change_leaves_out_what_is_about_to_fall(game, engine):
    game.press(f"#polyself{ENTER}jackal{ENTER}")
    while "form" not in game.adapter.scenario()["hero"]:
        game.press(" ")
    assert "(being worn)" in game.adapter.inventory()
    scenario = game.adapter.scenario(actions=[{"polymorph_self": {"source": "wand"}}])
    assert not game.adapter.settled
    assert not scenario["hero"].get("worn")
    assert "half done" in scenario["caveats"][0]
    assert "about to shed" in scenario["caveats"][-1]
    assert set(scenario["caveats"]) <= set(game.adapter.assumptions())
    assert set(scenario["caveats"]) <= set(
        engine.odds(scenario, tallies=["hero.alive"]).assumptions
    )
    game.settle()
    assert game.adapter.settled
    assert not {"caveats", "worn"} & {*game.adapter.scenario(), *game.adapter.scenario()["hero"]}


def test_a_dragons_skin_is_armour_again_afterwards(game, engine):
    game.command("Tc")
    game.command("W" + game.wish("red dragon scales"))
    game.command(f"#polyself{ENTER}red dragon{ENTER}")
    game.wish("apple")
    assert "scales (embedded in your skin)" in game.adapter.inventory()
    while "form" in game.adapter.scenario()["hero"]:
        game.command(f"#polyself{ENTER}human{ENTER}")
    assert b"embedded" in bytes(game.observation["inv_strs"])
    assert "scales (being worn)" in game.adapter.inventory()
    engine.apply(game.adapter.scenario())


def test_no_scenario_of_an_armoured_heros_changes_is_refused(game, engine):
    counts = collections.Counter()
    for seed in range(20):
        game.start(seed)
        game.set_level(10)
        dice = random.Random(seed)
        for _ in range(4):
            for piece in dice.sample(ARMOUR, 2):
                # A small form drops what it wishes for.
                with contextlib.suppress(wizard.StuckError):
                    game.command("W" + game.wish("uncursed " + piece))
            game.press(f"#polyself{ENTER}*{ENTER}")
            while True:
                scenario = game.adapter.scenario()
                engine.apply(scenario)
                counts[min(2, len(scenario.get("caveats", ())))] += 1
                assert ("caveats" not in scenario) == game.adapter.settled
                if game.adapter.settled:
                    break
                game.press("n" if game.observation["misc"].tolist() == [1, 0, 0] else " ")
    assert counts[0] == 80
    assert counts[2] > 30
