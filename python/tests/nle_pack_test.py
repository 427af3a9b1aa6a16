"""What the adapter makes of the real NLE's inventory: cut lines, glyphs and discoveries."""

import contextlib
import copy

import pytest
from nle_games import wizard

from polyrules.nle import Adapter

nethack = wizard.nethack
WORN_OUT = "greased thoroughly burnt thoroughly rotted fixed"
RUINED = "greased thoroughly rusty thoroughly corroded fixed"


@pytest.fixture
def game():
    with contextlib.closing(wizard.WizardGame()) as game:
        game.start_in_quiet_room(0, 0)
        yield game


def raw(game, letter):
    text = game.observation["inv_strs"][game.letters().index(letter)]
    return bytes(text).rstrip(b"\0").decode()


def glyph(game, letter):
    return game.observation["inv_glyphs"][game.letters().index(letter)]


def line(adapter, letter):
    return dict(text.split(" - ", 1) for text in adapter.inventory().splitlines())[letter]


def newcomer(game):
    """An adapter that has seen nothing but the present inventory."""
    game.command(wizard.ESCAPE)
    adapter = Adapter()
    adapter.observe(game.observation)
    return adapter


def name(game, letter, text):
    game.command(f"Ci{letter}{text}{wizard.ENTER}")


def call(game, letter, text):
    game.command(f"Co{letter}{text}{wizard.ENTER}")
    game.wish("apple")  # NLE lists the inventory anew only when it changes.
    assert " called " in raw(game, letter)


def test_whole_lines_go_where_they_are_worn_wielded_or_carried(game, engine):
    game.wish("50 gold pieces")
    scenario = game.adapter.scenario()
    hero = scenario["hero"]
    assert hero["wielded"] == {"text": "a +1 long sword (weapon in hand)", "letter": "a"}
    assert [item["letter"] for item in hero["worn"]] == ["c"]
    assert {item["letter"] for item in hero["carried"]} == set(game.letters()) - set("abc")
    assert (hero["offhand"]["letter"], hero.get("twoweapon", False)) == ("b", False)
    assert game.adapter.inventory() == "".join(f"{x} - {raw(game, x)}\n" for x in game.letters())
    assert engine.odds(scenario, tallies=["hero.slot.shield"])["hero.slot.shield"] == {"worn": 1}


def test_the_planner_takes_the_text_and_the_scenario_alike(game, engine):
    whistle = game.wish("blessed magic whistle")
    game.identify()
    question = {"charges": 1, "wants": ["magic marker"]}
    for plan in (
        engine.plan(inventory=game.adapter.inventory(), **question),
        engine.plan(game.adapter.scenario(), **question),
    ):
        assert whistle in [portion.letter for pile in plan.piles for portion in pile.portions]


def test_charges_are_never_misread_wherever_the_cut_falls(game, engine):
    wand = game.wish("blessed wand of undead turning (1:15)")
    game.identify()
    ends = set()
    for length in range(28, 50):
        name(game, wand, "x" * length)
        ends.add(raw(game, wand).rpartition("x")[2])
        assert line(game.adapter, wand) == "a blessed wand of undead turning (1:15)"
        shown = " (1:15)" if raw(game, wand).endswith(")") else ""
        assert line(newcomer(game), wand) == "a blessed wand of undead turning" + shown
    assert {"", " (", " (1:", " (1:1", " (1:15", " (1:15)"} <= ends
    assert f"Item {wand}: its line is cut, and the rest is as it was last seen." in (
        game.adapter.assumptions()
    )
    assert f"Item {wand}: its line is cut, and the rest is taken to say no more." in (
        newcomer(game).assumptions()
    )


def test_remembered_charges_are_dropped_once_the_line_contradicts_them(game):
    wand = game.wish("blessed wand of undead turning (1:20)")
    game.identify()
    name(game, wand, "x" * 36)
    assert raw(game, wand).endswith("(1:2")
    game.zap(wand, "<")
    assert raw(game, wand).endswith("(1:1")
    assert line(game.adapter, wand) == "a blessed wand of undead turning"


def test_a_second_weapon_is_never_taken_for_the_wielded_one():
    with contextlib.closing(wizard.WizardGame("samurai")) as game:
        game.start_in_quiet_room(0, 0)
        game.command("#twoweapon" + wizard.ENTER)
        for length in range(30, 63):
            name(game, "b", "x" * length)
            for adapter in (game.adapter, newcomer(game)):
                assert adapter.scenario()["hero"]["wielded"]["letter"] == "a", raw(game, "b")


def test_a_message_gives_the_whole_of_a_cut_line(game):
    dagger = game.wish("blessed +2 orcish dagger")
    name(game, dagger, "x" * 62)
    game.command("w" + dagger)
    game.command(wizard.ESCAPE)
    assert "(" not in raw(game, dagger)
    assert game.adapter.scenario()["hero"]["wielded"]["letter"] == dagger
    game.command("wa")
    assert game.adapter.scenario()["hero"]["wielded"]["letter"] == "a"
    assert "(weapon" not in line(game.adapter, dagger)


def test_a_new_form_sheds_armour_whose_line_does_not_change(game, engine):
    name(game, "c", "x" * 62)
    assert game.adapter.scenario()["hero"]["worn"][0]["letter"] == "c"
    game.command(f"#polyself{wizard.ENTER}jackal{wizard.ENTER}")
    assert "worn" not in game.adapter.scenario()["hero"]
    engine.apply(game.adapter.scenario())


@pytest.mark.parametrize(
    ("adjectives", "kind"),
    [
        (f"holy {WORN_OUT} +3", "gauntlets of dexterity"),
        (f"holy {WORN_OUT} -10", "water walking boots"),
        (f"{WORN_OUT} +3", "cloak of magic resistance"),
        (f"holy {RUINED} +3", "orcish ring mail"),
        (f"holy {RUINED} +3", "helm of brilliance"),
        (f"holy {RUINED} +10", "orcish short sword"),
        (f"1000 holy poisoned {RUINED} +12", "dart"),
        (f"1000 holy poisoned {RUINED} +105", "dart"),
    ],
)
def test_a_cut_noun_is_never_misread(game, engine, adjectives, kind):
    letter = game.wish(f"{adjectives} {kind}")
    game.identify()
    assert len(raw(game, letter)) == 80
    assert kind not in raw(game, letter)
    enchantment = int(adjectives.split()[-1])

    (item,) = engine.parse(line(game.adapter, letter)).items
    assert (item.name, item.enchantment) == (kind, enchantment)

    # With no message to go by it may know less, but nothing false.
    adapter = newcomer(game)
    (item,) = engine.parse(line(adapter, letter)).items
    assert not item.HasField("enchantment") or item.enchantment == enchantment
    names = engine.odds(adapter.scenario(piles=[letter]), tallies=["items.name"])["items.name"]
    assert kind in names
    assert len(names) <= 7


def test_a_cut_helmet_may_be_any_helm_that_was_called_something(game):
    letter = game.wish("helm of telepathy")
    look = raw(game, letter).split(" ", 1)[1]
    start = "an uncursed greased thoroughly rusty thoroughly corroded corrodeproof +10 "
    observation = copy.deepcopy(game.observation)
    observation["inv_strs"][game.letters().index(letter)] = list(f"{start}helmet".encode())
    game.adapter.observe(observation)
    assert line(game.adapter, letter) == start + look


def test_amnesia_takes_a_discovery_away(game):
    letter = game.wish("wand of cold")
    game.identify()
    assert "wand of cold" in game.adapter.scenario()["identified"]
    for _ in range(500):
        game.command("r" + game.wish("cursed scroll of amnesia"))
        if "cold" not in raw(game, letter):
            break
    assert "wand of cold" not in game.adapter.scenario()["identified"]


def test_a_cut_name_is_not_taken_for_an_artifacts(game, engine):
    letter = game.wish("holy greased thoroughly burnt thoroughly rotted +1 elven dagger")
    game.identify()
    name(game, letter, "Stingray")
    assert raw(game, letter).endswith(" named Sting")
    assert engine.parse(line(game.adapter, letter)).items[0].artifact == ""

    sting = game.wish("elven dagger")
    name(game, sting, "Sting")
    assert engine.parse(line(game.adapter, sting)).items[0].artifact == "Sting"


def test_a_shuffled_glyph_is_read_as_a_look(game, engine):
    letter = game.wish("potion of gain level")
    row = nethack.objclass(nethack.glyph_to_obj(glyph(game, letter)))
    assert nethack.OBJ_NAME(row) != "gain level"
    call(game, letter, "mystery")
    assert raw(game, letter) == "a potion called mystery"
    assert line(game.adapter, letter) == f"a {nethack.OBJ_DESCR(row)} potion"
    scenario = game.adapter.scenario(piles=[letter])
    known = [name for name in scenario["identified"] if name.startswith("potion")]
    assert known == ["potion of oil"], "from the lamp that she starts with"
    assert len(engine.odds(scenario, tallies=["items.name"])["items.name"]) == 24


@pytest.mark.parametrize(
    "kinds",
    [
        ("luckstone", "touchstone"),
        ("bag of holding", "sack"),
        ("magic lamp", "oil lamp"),
        ("ruby", "worthless piece of red glass"),
    ],
)
@pytest.mark.parametrize("label", [None, call, name])
def test_types_that_share_a_look_are_not_told_apart_by_their_glyphs(game, kinds, label):
    views, glyphs = [], set()
    for kind in kinds:
        game.start(3)
        letter = game.wish(kind)
        if label:
            label(game, letter, "x" * 62)
        glyphs.add(glyph(game, letter))
        views.append((game.adapter.scenario(), game.adapter.inventory(), newcomer(game).scenario()))
    assert len(glyphs) == 2, "NLE's glyph gives the type away"
    assert views[0] == views[1]


def test_a_blind_hero_does_not_learn_a_look(game):
    game.command("P" + game.wish("blindfold"))
    letter = game.wish("potion of speed")
    assert line(game.adapter, letter) == "a potion"
    assert game.adapter.scenario()["hero"]["afflictions"] == ["blind"]


def test_hallucinated_glyphs_are_ignored(game):
    wand = game.wish("wand of cold")
    look = line(game.adapter, wand)
    call(game, wand, "thing")
    game.command("q" + game.wish("cursed potion of hallucination"))
    seen = set()
    for _ in range(10):
        game.wish("apple")
        seen.add(glyph(game, wand))
        assert line(game.adapter, wand) == look
        assert line(newcomer(game), wand) == "a wand called something"
    assert len(seen) > 5


def test_a_discovery_outlasts_the_item_but_not_the_game(game, engine):
    known = game.wish("potion of healing")
    game.identify()
    game.drop(known)
    unknown = game.wish("potion of speed")
    scenario = game.adapter.scenario(piles=[unknown])
    assert "potion of healing" in scenario["identified"]
    assert "potion of speed" not in scenario["identified"]
    assert "potion of healing" not in engine.odds(scenario, tallies=["items.name"])["items.name"]
    game.start(1)
    assert "potion of healing" not in game.adapter.scenario()["identified"]


def test_every_type_is_read_before_and_after_it_is_identified(game, engine):
    def candidates(letter):
        assert not [it for it in game.adapter.assumptions() if it.startswith("Item")]
        scenario = game.adapter.scenario(piles=[letter])
        return engine.odds(scenario, tallies=["items.name"])["items.name"]

    frequencies = {row.name: row.frequency for row in engine.list_objects().objects}
    seen = set()
    for wish in sorted(frequencies.keys() - {"ice box", "boulder"}):  # Too heavy to hold.
        game.start(3)
        letter = game.wish({"corpse": "lizard corpse"}.get(wish, wish))
        before = candidates(letter)
        game.identify()
        (kind,) = candidates(letter)
        # A type that the game never makes at this depth isn't a candidate.
        is_gem = engine.parse(kind).items[0].object_class == "gem"
        assert kind in before or frequencies[kind] == 0 or is_gem, raw(game, letter)
        seen.add(kind)
    # A few wishes are taken for something else.
    assert len(seen) > len(frequencies) - 15


def test_a_wands_golem_is_of_the_material_of_its_look(game, engine):
    golems = set()
    for seed in range(400):
        game.start(seed)
        wand = game.wish_for_wand()
        letters = "".join(game.wish("wand of light") for _ in range(12))
        game.identify()
        scenario = game.adapter.scenario(piles=[letters], actions=[{"zap_piles": {}}])
        game.command("D/" + wizard.ENTER + letters + wizard.ENTER)
        said = game.zap(wand, wizard.DOWN)
        if "arises from the pile" in said:
            odds = engine.odds(scenario, tallies=["golem"])["golem"]
            (golem,) = (species for species in odds if species in said)
            golems.add(golem)
        if len(golems) == 3:
            return
    pytest.fail(f"only {golems} rose")


def test_a_renamed_fruit_is_a_slime_mold():
    with contextlib.closing(wizard.WizardGame("valkyrie", "human", "fruit:durian")) as game:
        game.start(1)
        letter = game.wish("3 durians")
        assert raw(game, letter) == "3 durians"
        assert line(game.adapter, letter) == "3 slime mold"
        assert any("slime mold" in sentence for sentence in game.adapter.assumptions())
