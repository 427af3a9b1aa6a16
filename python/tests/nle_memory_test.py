"""What the adapter remembers of the real NLE's messages and windows: infections and discoveries."""

import contextlib
import itertools
import random
import re

import numpy as np
import pytest
from nle.env import NLE
from nle_games import wizard

from polyrules.nle import OBSERVATION_KEYS, Adapter, AdapterWrapper

nethack = wizard.nethack
ENTER, ESCAPE = wizard.ENTER, wizard.ESCAPE
BEASTS = ("werejackal", "wererat", "werewolf")
CREATE_MONSTER, CHANGE_LEVEL, ATTRIBUTES = "\x07", "\x16", "\x18"


class Game:
    """Wizard mode, with an adapter that sees only what `step` returns beside the wrapper's."""

    def __init__(self, role="valkyrie", *, skips=False, **reading):
        self.nle = NLE(
            wizard=True,
            options=(*wizard.OPTIONS, f"role:{role}", "race:human", "showscore"),
            observation_keys=(*OBSERVATION_KEYS, "misc"),
            actions=range(256),
            allow_all_modes=not skips,
            allow_all_yn_questions=True,
            spawn_monsters=False,
            fix_moon_phase=True,
        )
        self.env = AdapterWrapper(self.nle, **reading)
        self.adapter, self.bare = self.env.adapter, Adapter()

    def close(self):
        self.env.close()

    def start(self, seed):
        self.nle.seed(seed, seed, False)
        with wizard.silenced_stderr():
            self.observation, _ = self.env.reset()
        self.bare.reset()
        self.bare.observe(self.observation)

    def press(self, keys):
        said = []
        for key in keys:
            self.observation, _, over, _, _ = self.env.step(ord(key))
            assert not over
            self.bare.observe(self.observation)
            said.append(bytes(self.observation["message"]).rstrip(b"\0").decode())
        return "  ".join(said)

    def command(self, keys):
        said = self.press(keys)
        while not self.adapter.settled:
            dies = b"Die?" in bytes(self.observation["message"])
            said += "  " + self.press(
                " " if self.observation["misc"][2] else "n" if dies else ESCAPE
            )
        return said

    def set_up(self, keys):
        """With the prompts that NLE would otherwise close."""
        allowed, self.nle._allow_all_modes = self.nle._allow_all_modes, True
        said = self.command(keys)
        self.nle._allow_all_modes = allowed
        return said

    def wish(self, what):
        return self.set_up(wizard.WISH + what + ENTER).rpartition(" - ")[0][-1]

    def shown(self, key):
        """Every page of a window, behind both adapters' backs."""
        game, pages = self.nle.nethack, ""
        arrays = game._obs_buffers
        type(game).step(game, ord(key))
        while arrays["misc"][2]:
            pages += arrays["tty_chars"].tobytes().decode("latin-1")
            type(game).step(game, ord(" "))
        return pages

    def true_lycanthropy(self):
        text = self.shown(ATTRIBUTES)
        return next((beast for beast in BEASTS if f"You are a {beast}" in text), None)

    def get_bitten(self, seed, *beasts):
        """Waits among them, and compares the wrapper's adapter with the game after each turn."""
        self.start(seed)
        self.set_up(f"#levelchange{ENTER}30{ENTER}")
        for beast in beasts:
            self.set_up(CREATE_MONSTER + beast + ENTER)
        for _ in range(60):
            if truth := self.true_lycanthropy():
                return truth
            assert lycanthropy(self.adapter) is None
            self.said = self.command("s")
        return None


@pytest.fixture
def game():
    with contextlib.closing(Game()) as game:
        game.start(3)
        yield game


def lycanthropy(adapter):
    return adapter.scenario()["hero"].get("lycanthropy")


def identified(adapter):
    return set(adapter.scenario()["identified"])


def is_guessed(adapter):
    return any("What infected" in sentence for sentence in adapter.assumptions())


def infect(game, beast):
    assert any(game.get_bitten(seed, beast) for seed in range(10))
    game.set_up(f"{CHANGE_LEVEL}2{ENTER}")


@pytest.mark.parametrize("skips", [False, True])
def test_a_fever_is_of_the_beast_that_bit(engine, skips):
    caught, hidden = [], 0
    with contextlib.closing(Game(skips=skips)) as game:
        for seed, beasts in zip(range(18), itertools.cycle(itertools.permutations(BEASTS, 2))):
            if truth := game.get_bitten(seed, *beasts):
                caught.append(truth)
                assert (lycanthropy(game.adapter), is_guessed(game.adapter)) == (truth, False)
                engine.apply(game.adapter.scenario())
                if "feverish" not in game.said:
                    hidden += 1
                elif not is_guessed(game.bare):
                    assert lycanthropy(game.bare) == truth
    assert len(caught) >= 12
    assert set(caught) == set(BEASTS)
    assert bool(hidden) == skips


def test_a_blind_hero_has_to_guess_the_beast_until_the_change(game):
    game.set_up(f"#levelchange{ENTER}30{ENTER}")
    game.command("P" + game.wish("blindfold"))
    game.set_up(CREATE_MONSTER + "werewolf" + ENTER)
    assert any("feverish" in game.command("s") for _ in range(200))
    assert (lycanthropy(game.adapter), is_guessed(game.adapter)) == ("werejackal", True)
    game.command("q" + game.wish("potion of unholy water"))
    assert (lycanthropy(game.adapter), is_guessed(game.adapter)) == ("werewolf", False)


@pytest.mark.parametrize(
    ("role", "cure", "keys", "words"),
    [
        ("valkyrie", "potion of holy water", "q", "You feel purified."),
        ("valkyrie", "sprig of wolfsbane", "e", "You feel purified."),
        ("rogue", "potion of holy water", "q", "Your affinity to wererats disappears!"),
    ],
)
def test_a_cure_is_heard(role, cure, keys, words):
    with contextlib.closing(Game(role)) as game:
        infect(game, "wererat")
        assert lycanthropy(game.adapter) == lycanthropy(game.bare) == "wererat"
        assert words in game.command(keys + game.wish(cure))
        assert lycanthropy(game.adapter) is lycanthropy(game.bare) is None
        assert game.true_lycanthropy() is None


def test_a_cure_is_heard_when_a_question_follows_it(game):
    infect(game, "wererat")
    game.command("P" + game.wish("ring of polymorph control") + "l")
    cure = game.wish("potion of holy water")
    game.press("q" + game.wish("potion of unholy water") + " y")
    game.command("")
    game.press("q" + cure)
    while game.observation["misc"].tolist() != [1, 0, 0]:
        game.press(" ")
    assert b"Remain in beast form?" in bytes(game.observation["message"])
    game.command("y")
    assert game.adapter.scenario()["hero"]["form"]["species"] == "wererat"
    assert lycanthropy(game.adapter) is lycanthropy(game.bare) is None


@pytest.mark.parametrize("tinned", [False, True])
def test_a_werecreatures_meat_infects(game, tinned):
    for seed in range(100):
        game.start(seed)
        game.command("P" + game.wish("ring of poison resistance") + "r")
        game.command("w" + game.wish("tin opener"))
        wand, kit = game.wish("uncursed wand of death"), game.wish("blessed tinning kit")
        x, y = game.observation["blstats"][:2]
        game.set_up(CREATE_MONSTER + "werewolf" + ENTER)
        if nethack.glyph_is_monster(game.observation["glyphs"][y, x + 1]):
            game.command("z" + wand + "l")
            if "werewolf corpse" in game.command("l"):
                break
    said = game.press("a" + kit + "y") + game.command("") if tinned else ""
    # A monster can interrupt the meal.
    for _ in range(60):
        assert lycanthropy(game.adapter) is None
        game.press("e" + said.rpartition(" - ")[0][-1:])
        while not game.adapter.settled:
            game.press(" " if game.observation["misc"][2] else "y")
        if game.true_lycanthropy():
            break
    assert lycanthropy(game.adapter) == game.true_lycanthropy() == "werewolf"


def test_the_players_own_words_teach_nothing(game):
    before = game.adapter.scenario()["identified"]
    gem, wand = game.wish("ruby"), game.wish("wand of cold")
    for words in ("x.  You feel feverish.", "You see here a wand of death."):
        game.command(f"E-{words}{ENTER}")
        game.command(":")
        game.command("l")
    game.command(f"Ci{gem}a - a wand of fire{ENTER}")
    game.command(f"Co{wand}wand of death{ENTER}")
    for keys in ("d" + gem, "d" + wand, ":", "\\"):
        game.command(keys)
    for adapter in (game.adapter, game.bare):
        assert lycanthropy(adapter) is None
        assert identified(adapter) <= set(before)


def test_the_types_that_a_role_starts_with_are_known(game):
    assert {"aklys", "elven leather helm", "high boots"} <= identified(game.adapter)
    assert "speed boots" not in identified(game.adapter)


@pytest.mark.parametrize("skips", [False, True])
@pytest.mark.parametrize("state", ["uncursed", "blessed", "cursed", "confused", "blind"])
def test_a_type_that_is_used_up_is_known_just_if_the_game_identified_it(engine, state, skips):
    rows = [row for row in engine.list_objects().objects if row.frequency]
    names = [row.name for row in rows if row.object_class in ("potion", "scroll")]
    listed, heard = set(), set()
    with contextlib.closing(Game(skips=skips)) as game:
        for name in names:
            game.start(3)
            game.set_up(f"#levelchange{ENTER}10{ENTER}")
            game.command("s")  # On the first turn, a discovery doesn't renew the inventory.
            letter = game.wish(f"{state if state.endswith(('cursed', 'blessed')) else ''} {name}")
            if state == "confused":
                game.command("q" + game.wish("cursed potion of confusion"))
            elif state == "blind":
                game.command("P" + game.wish("blindfold"))
            game.command(("q" if "potion" in name else "r") + letter)
            listed |= {name} if f" {name} (" in game.shown("\\") else set()
            heard |= {name} & identified(game.bare)
            assert (name in identified(game.adapter)) == (name in listed), name
            assert identified(game.bare) & set(names) <= identified(game.adapter), name
    assert "potion of speed" in heard
    assert "potion of fruit juice" not in listed
    if (state, skips) == ("uncursed", False):
        assert (len(names), len(listed), len(heard)) == (48, 40, 29)


def test_what_a_monster_is_seen_to_use_is_known(game):
    learnt = set()
    for seed in range(8):
        game.start(seed)
        before = identified(game.adapter)
        game.set_up(f"#levelchange{ENTER}30{ENTER}")
        for monster in ("elvenking", "ogre king", "captain"):
            game.set_up(CREATE_MONSTER + monster + ENTER)
        for _ in range(10):
            game.command("s")
        listed = set(re.findall(r" ((?:wand|potion|scroll) of [a-z ]+) \(", game.shown("\\")))
        kinds = ("wand", "potion", "scroll")
        assert {name for name in identified(game.adapter) if name.startswith(kinds)} == listed
        learnt |= listed - before
    assert learnt


@pytest.mark.parametrize(
    ("others", "keys"), [(0, ":"), (2, ":"), (2, ","), (0, ";."), (0, "\\"), (0, "`c")]
)
def test_a_type_that_the_game_names_outside_the_pack_is_known(game, others, keys):
    game.start(next(seed for seed in itertools.count(3) if is_plain_start(game, seed)))
    known = game.wish("wand of cold")
    game.press(wizard.IDENTIFY)
    game.command("_" + ENTER)
    game.command("l")
    for letter in [known, *(game.wish(it) for it in ("wand of fire", "potion of speed")[:others])]:
        game.command("d" + letter)
    if keys == ";.":
        game.command("h")
        keys = ";l."
    game.command(ESCAPE)
    game.bare.reset()
    game.press(keys)
    while game.observation["misc"][2]:
        game.press(" ")
    assert "wand of cold" in identified(game.bare)
    assert not {"wand of fire", "potion of speed"} & identified(game.bare)


def is_plain_start(game, seed):
    game.start(seed)
    x, y = game.observation["blstats"][:2]
    return game.observation["glyphs"][y, x + 1] == wizard.FLOOR


def test_the_discoveries_give_a_wands_material(game):
    for kind in ("cold", "fire", "light", "digging"):
        game.wish("wand of " + kind)
    game.press(wizard.IDENTIFY)
    game.command("_" + ENTER)
    materials = game.adapter.scenario()["shuffled_materials"]
    game.command("D/" + ENTER + "." + ENTER)
    game.bare.reset()
    game.command("\\")
    assert game.bare.scenario()["shuffled_materials"] == materials != []


def test_opening_the_discoveries_changes_no_observation():
    with (
        contextlib.closing(Game()) as reading,
        contextlib.closing(Game(read_discoveries=False)) as plain,
    ):
        for game in (reading, plain):
            game.start(3)
        for keys, what in [("q", "potion of gain ability"), ("r", "scroll of enchant weapon")]:
            (letter,) = {game.wish("blessed " + what) for game in (reading, plain)}
            for key in keys + letter + "  Fl3s":
                reading.press(key)
                plain.press(key)
                for name, array in plain.observation.items():
                    assert key in "F3" or np.array_equal(array, reading.observation[name]), name
            assert what in identified(reading.adapter) - identified(plain.adapter)


@pytest.mark.parametrize("skips", [False, True])
def test_asking_at_every_step_or_only_at_the_end_makes_no_difference(skips):
    with (
        contextlib.closing(Game(skips=skips)) as asked,
        contextlib.closing(Game(skips=skips)) as unasked,
    ):
        for seed in range(6):
            keys = random.Random(seed).choices("hjklsss,:dqrz.fgh\\ \x1b\x1b", k=400)
            for game in (asked, unasked):
                game.start(seed)
                for wish in ("potion of polymorph", "scroll of light", "wand of polymorph"):
                    game.wish(wish)
                for key in keys:
                    if game.env.step(ord(key))[2]:
                        break
                    if game is asked:
                        game.adapter.scenario()
            assert asked.adapter.scenario() == unasked.adapter.scenario()
            assert asked.adapter.assumptions() == unasked.adapter.assumptions()
