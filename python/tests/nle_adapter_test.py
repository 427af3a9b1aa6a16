"""What the adapter makes of the real NLE's hero, how games begin and end, and bad input."""

import contextlib
import copy
import pickle
import random
import re

import gymnasium
import numpy as np
import pytest
from nle.env import NLE
from nle_games import ROOT, wizard

import polyrules
from polyrules.nle import OBSERVATION_KEYS, Adapter, AdapterWrapper

nethack = wizard.nethack
ENTER = wizard.ENTER


@pytest.fixture
def game():
    with contextlib.closing(wizard.WizardGame("tourist", "human", "gender:female")) as game:
        game.start_in_quiet_room(0, 0)
        yield game


def ordinary_game(character, **options):
    return contextlib.closing(NLE(character=character, fix_moon_phase=True, **options))


def begin(env, seed):
    env.unwrapped.seed(seed, seed, False)
    return env.reset()[0]


def hero_of(game):
    return game.adapter.scenario()["hero"]


def assumes(adapter, words):
    return any(words in sentence for sentence in adapter.assumptions())


def become(game, species):
    return game.command(f"#polyself{ENTER}{species}{ENTER}")


@pytest.mark.parametrize(
    "character",
    [
        "archeologist-gnome-neutral-female",
        "barbarian-orc-chaotic-male",
        "caveman-dwarf-lawful-female",
        "caveman-human-neutral-male",
        "healer-gnome-neutral-male",
        "knight-human-lawful-female",
        "monk-human-chaotic-male",
        "priest-elf-chaotic-female",
        "priest-human-lawful-male",
        "ranger-elf-chaotic-male",
        "rogue-orc-chaotic-female",
        "samurai-human-lawful-male",
        "tourist-human-neutral-female",
        "valkyrie-dwarf-lawful-female",
        "wizard-elf-chaotic-female",
    ],
)
def test_the_wrapper_knows_the_character_under_any_moon(engine, character):
    with ordinary_game("-".join(word[:3] for word in character.split("-"))) as nle:
        env = AdapterWrapper(nle)
        for seed in range(12):
            begin(env, seed)
            scenario = env.adapter.scenario()
            facts = [scenario["hero"][key] for key in ("role", "race", "alignment", "gender")]
            assert "-".join(facts) == character
            assert not assumes(env.adapter, "hasn't been seen")
            engine.apply(scenario)


def test_the_wrapper_knows_the_days_that_change_luck():
    seen = set()
    with ordinary_game("val-hum-neu-fem") as nle:
        env = AdapterWrapper(nle)
        for seed in range(600):
            begin(env, seed)
            scenario = env.adapter.scenario()
            arrays, _ = nle.nethack.step(nethack.C("x"))
            screen = nle._get_observation(arrays)["tty_chars"].tobytes()
            moon, friday = b"full moon" in screen, b"Friday" in screen
            assert (scenario["full_moon"], scenario["hero"]["luck"]) == (moon, moon - friday)
            seen.add((moon, friday))
    assert len(seen) == 4


def test_a_bare_adapter_reads_the_welcome_and_says_when_the_moon_hid_it():
    seen = set()
    with ordinary_game("wiz-orc-cha-fem") as env:
        for seed in range(30):
            observation = begin(env, seed)
            adapter = Adapter()
            adapter.observe(observation)
            scenario, message = adapter.scenario(), bytes(observation["message"])
            hero = scenario["hero"]
            assert (hero["role"], hero["alignment"]) == ("wizard", "chaotic")
            if b"welcome" in message:
                seen.add("welcome")
                assert (hero["race"], hero["gender"], hero["luck"]) == ("orc", "female", 0)
            elif b"Full moon" in message:
                seen.add("moon")
                assert (scenario["full_moon"], hero["luck"]) == (True, 1)
                assert assumes(adapter, "The race hasn't been seen")
                assert assumes(adapter, "The gender hasn't been seen")
    assert seen == {"welcome", "moon"}


def test_the_wrapper_changes_nothing_in_a_game_and_every_scenario_is_valid(engine):
    options = {"allow_all_modes": True, "allow_all_yn_questions": True, "max_episode_steps": 400}
    with ordinary_game("@", **options) as bare, ordinary_game("@", **options) as inner:
        wrapped, dice = AdapterWrapper(inner), random.Random(0)
        for seed in range(12):
            expected, got, over = begin(bare, seed), begin(wrapped, seed), False
            welcome, stale = bytes(expected["message"]), False
            while not over:
                # The window has cleared the first message, which a prefix key would leave up.
                top_line = {"message", "tty_chars", "tty_colors"} if stale else set()
                for key in expected.keys() - top_line:
                    assert np.array_equal(expected[key], got[key]), key
                action = dice.randrange(bare.action_space.n)
                expected, *_ = bare.step(action)
                got, _, over, _, _ = wrapped.step(action)
                stale = bytes(expected["message"]) == welcome
                engine.apply(wrapped.adapter.scenario())
            assert wrapped.adapter.scenario()["hero"]["dead"]


def test_the_numbers_are_the_status_lines(game):
    game.set_level(7)
    game.command(f"\x164{ENTER}")
    game.command("s")
    scenario = game.adapter.scenario()
    hero, attributes = scenario["hero"], scenario["hero"]["attributes"]
    assert (
        "St:{str} Dx:{dex} Co:{con} In:{int} Wi:{wis} Ch:{cha}".format(**attributes) in game.screen
    )
    assert "HP:{hp}({max_hp}) Pw:{energy}({max_energy})".format(**hero) in game.screen
    assert (scenario["depth"], hero["level"]) == (4, 7)
    assert re.search(rf"T:{scenario['turn']}\b", game.screen)


def test_what_items_do_to_attributes_is_taken_off(game):
    before = hero_of(game)["attributes"]
    game.command("P" + game.wish("+3 ring of gain constitution") + "r")
    game.command("W" + game.wish("gauntlets of power"))
    game.identify()
    assert f"St:25 Dx:{before['dex']} Co:{before['con'] + 3}" in game.screen
    assert hero_of(game)["attributes"] == before


def test_hunger_gives_a_nutrition_in_its_band(game):
    bands = {"Hungry": range(51, 151), "Weak": range(1, 51)}
    strength = hero_of(game)["attributes"]["str"]
    assert 150 < hero_of(game)["nutrition"] <= 1000
    for word, band in bands.items():
        while word not in game.screen.splitlines()[-1]:
            game.command("20s")
        assert hero_of(game)["nutrition"] in band
        assert assumes(game.adapter, f"as the hero is {word.lower()}")
    assert f"St:{strength - 1} " in game.screen
    assert hero_of(game)["attributes"]["str"] == strength


def test_nutrition_is_exact_if_the_observation_has_it():
    with ordinary_game("val-hum-law-fem", observation_keys=(*OBSERVATION_KEYS, "internal")) as nle:
        env = AdapterWrapper(nle)
        begin(env, 1)
        env.step(nle.actions.index(nethack.Command.SEARCH))
        assert env.adapter.scenario()["hero"]["nutrition"] == 899
        assert not assumes(env.adapter, "Nutrition")


@pytest.mark.parametrize(
    ("wish", "keys", "affliction"),
    [
        ("potion of blindness", "q", "blind"),
        ("amulet of strangulation", "P", "strangling"),
        ("cockatrice egg", "e", "stoning"),
        ("glob of green slime", "e", "sliming"),
        ("tin of bat meat", "e", "stunned"),
    ],
)
def test_conditions_are_afflictions(game, engine, wish, keys, affliction):
    game.command("w" + game.wish("tin opener"))
    game.press(keys + game.wish("uncursed " + wish))
    for _ in range(40):
        if affliction in hero_of(game).get("afflictions", ()):
            break
        game.press("y" if "Eat it?" in game.message and game.observation["misc"][0] else " ")
    assert affliction in hero_of(game)["afflictions"]
    assert assumes(game.adapter, affliction)
    engine.apply(game.adapter.scenario())


def test_wizard_mode_shows_luck_from_which_a_luckstone_is_taken_off(game):
    start = hero_of(game)["luck"]
    game.command("t" + game.wish("mirror") + wizard.DOWN)
    game.wish("blessed luckstone")
    assert assumes(game.adapter, f"Luck is still {start}")
    game.command("\x18")
    assert hero_of(game)["luck"] == start - 2
    assert not assumes(game.adapter, "Luck")


def test_a_form_does_not_replace_the_natural_body(game):
    game.set_level(6)
    before = hero_of(game)
    become(game, "xorn")
    assert "HD:8" in game.screen
    hero = hero_of(game)
    for field in ("level", "hp", "max_hp", "attributes", "role", "race", "gender"):
        assert hero[field] == before[field]
    form = hero["form"]
    assert (form["species"], form["attributes"]["str"]) == ("xorn", 118)
    assert "HP:{hp}({max_hp})".format(**form) in game.screen
    assert assumes(game.adapter, "The natural body is as it was")

    game.command("10s")
    assert hero_of(game)["form"]["age"] > form["age"]
    while "form" in hero_of(game):
        game.command("50s")
    assert hero_of(game)["max_hp"] == before["max_hp"]
    assert game.adapter.scenario()["conducts"] == {"polyselfless": False}


def test_every_form_is_recognised(game, engine):
    species = [row for row in engine.list_species().species if "no-polymorph" not in row.traits]
    recognised = 0
    for row in species:
        game.start(3)
        if "You turn into" in become(game, row.name):
            scenario = game.adapter.scenario()
            assert scenario["hero"]["form"]["species"] == row.name
            engine.apply(scenario)
            recognised += 1
    assert recognised > 260


def test_an_invisible_form_of_level_0_is_recognised(game):
    game.command("P" + game.wish("ring of invisibility") + "r")
    become(game, "newt")
    x, y = game.position
    assert game.observation["blstats"][nethack.NLE_BL_HD] == 0
    assert not nethack.glyph_is_monster(game.observation["glyphs"][y, x])
    assert hero_of(game)["form"]["species"] == "newt"
    game.press("\x18")
    assert "HD:" not in game.screen
    assert hero_of(game)["form"]["species"] == "newt"


def test_an_adapter_that_starts_in_a_form_says_what_it_missed(game, engine):
    become(game, "troll")
    adapter = Adapter()
    adapter.observe(game.observation)
    assert "max_hp" not in adapter.scenario()["hero"]
    assert assumes(adapter, "The natural body hasn't been seen")
    assert assumes(adapter, "The role hasn't been seen")
    engine.apply(adapter.scenario())


def test_a_beasts_form_shows_lycanthropy_and_holy_water_ends_it(game, engine):
    game.set_level(30)
    game.command(f"\x07wererat{ENTER}")
    assert any("feverish" in game.command("s") for _ in range(200))
    game.zap(game.wish_for_wand(), wizard.SELF)
    assert (hero_of(game)["form"]["species"], hero_of(game)["lycanthropy"]) == ("wererat",) * 2
    engine.apply(game.adapter.scenario())
    game.command("q" + game.wish("potion of holy water"))
    assert not {"form", "lycanthropy"} & hero_of(game).keys()


def test_a_change_of_sex_is_followed(game):
    assert hero_of(game)["gender"] == "female"
    game.command("P" + game.wish("amulet of change"))
    assert hero_of(game)["gender"] == "male"


def test_a_bare_adapter_notices_a_new_game(game):
    adapter = Adapter()
    game.wish("wand of cold")
    game.identify()
    game.command("5s")
    adapter.observe(game.observation)
    become(game, "troll")
    adapter.observe(game.observation)
    with ordinary_game("val-dwa-law-fem") as env:
        observation = begin(env, 1)
        adapter.observe(observation)
        fresh = Adapter()
        fresh.observe(observation)
    assert adapter.scenario() == fresh.scenario()
    assert adapter.assumptions() == fresh.assumptions()


def test_a_copy_and_a_scenario_are_independent_of_the_adapter(game):
    become(game, "troll")
    scenario = game.adapter.scenario()
    copies = [copy.deepcopy(game.adapter), pickle.loads(pickle.dumps(game.adapter))]
    game.adapter.scenario()["hero"]["attributes"].clear()
    assert game.adapter.scenario() == scenario
    game.start(9)
    assert [it.scenario() for it in copies] == [scenario, scenario]


@pytest.mark.parametrize("key", OBSERVATION_KEYS)
def test_a_missing_key_is_named(key):
    keys = tuple(other for other in OBSERVATION_KEYS if other != key)
    with ordinary_game("@", observation_keys=keys) as env:
        for attempt in (lambda: Adapter().observe(begin(env, 1)), lambda: AdapterWrapper(env)):
            with pytest.raises(polyrules.InvalidArgumentError, match="is missing") as raised:
                attempt()
            assert raised.value.field == key


def test_bad_input_is_named_and_changes_nothing(game):
    adapter, seen = game.adapter, game.observation
    before = adapter.scenario()
    far_off = seen["blstats"].copy()
    far_off[nethack.NLE_BL_X] = 500
    for field, attempt in [
        ("observation", lambda: adapter.observe((seen, {}))),
        ("blstats", lambda: adapter.observe({key: seen[key][None] for key in seen})),
        ("blstats", lambda: adapter.observe(seen | {"blstats": far_off})),
        ("glyphs", lambda: adapter.observe(seen | {"glyphs": seen["glyphs"] / 2})),
        ("piles", lambda: adapter.scenario(piles="ab")),
        ("piles[0]", lambda: adapter.scenario(piles=["Z"])),
        ("piles[1]", lambda: adapter.scenario(piles=["a", "a"])),
        ("observation", Adapter().scenario),
        ("env", lambda: AdapterWrapper(gymnasium.make("CartPole-v1"))),
    ]:
        with pytest.raises(polyrules.InvalidArgumentError) as raised:
            attempt()
        assert raised.value.field == field
    assert adapter.scenario() == before


def test_the_manuals_examples_run():
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/nle.md").read_text(), re.S)
    assert examples
    exec("".join(examples), {})


def test_a_stand_in_for_nle_can_be_wrapped(game):
    class Recording(gymnasium.Env):
        observation_space, action_space = game.nle.observation_space, game.nle.action_space

        def reset(self, *, seed=None, options=None):
            return copy.deepcopy(game.observation), {}

        def step(self, action):
            become(game, "troll")
            return copy.deepcopy(game.observation), 0, False, False, {}

    env = AdapterWrapper(Recording())
    env.reset()
    env.step(0)
    assert env.adapter.scenario()["hero"]["form"]["species"] == "troll"


def test_a_long_game_that_is_never_asked_about_keeps_few_observations(game):
    apple = game.wish("apple")
    for _ in range(400):
        game.press("d" + apple + ",")
    assert len(pickle.dumps(game.adapter)) < 3_000_000
    assert f"{apple} - " in game.adapter.inventory()
