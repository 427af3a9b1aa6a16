"""The screen reader on the real game's terminal, against NLE's own observations."""

import collections
import contextlib
import itertools
import random
import re

from nle_games import wizard

from polyrules.nle._looks import CLASS_NAMES, look_of
from polyrules.v1 import state_pb2

nethack = wizard.nethack
ENTER, ESCAPE = wizard.ENTER, wizard.ESCAPE

CHARACTERS = [
    ("archeologist", "gnome", "female"),
    ("barbarian", "orc", "male"),
    ("caveman", "dwarf", "female"),
    ("healer", "human", "male"),
    ("knight", "human", "female"),
    ("monk", "human", "male"),
    ("priest", "elf", "female"),
    ("ranger", "elf", "male"),
    ("rogue", "orc", "female"),
    ("samurai", "human", "male"),
    ("tourist", "human", "female"),
    ("valkyrie", "dwarf", "female"),
    ("wizard", "gnome", "male"),
]
GAMES_EACH = 8
CLASSES = ("weapon", "armor", "ring", "amulet", "potion", "scroll", "spellbook", "wand", "gem")
FORMS = ("xorn", "master mind flayer", "newt", "gnome lord", "vampire")
STATS = {"str": "STR125", "dex": "DEX", "con": "CON", "int": "INT", "wis": "WIS", "cha": "CHA"}
ALIGNMENTS = {-1: "chaotic", 0: "neutral", 1: "lawful"}
PAGE = re.compile(r"\((\d+) of (\d+)\)")
Stack = collections.namedtuple("Stack", "text object_class look")


def stat(game, name):
    return int(game.observation["blstats"][getattr(nethack, f"NLE_BL_{name}")])


def pack_of(game):
    seen = game.observation
    return {
        letter: Stack(
            bytes(seen["inv_strs"][i]).partition(b"\0")[0].decode(),
            CLASS_NAMES[int(seen["inv_oclasses"][i])],
            look_of(int(seen["inv_glyphs"][i])),
        )
        for i, letter in enumerate(game.letters())
    }


def pages(game, keys):
    """Each screen of the window that the keys open, which is then closed."""
    game.press(keys)
    screens = [game.screen]
    while game.observation["misc"][2]:
        page = PAGE.search(screens[-1])
        is_last = page[1] == page[2] if page else "--More--" not in screens[-1]
        game.press(ESCAPE if is_last else " ")
        if game.observation["misc"][2]:
            screens.append(game.screen)
    return screens


def check_item(parsed, stack):
    count = re.match(r"\d+", stack.text)
    assert parsed.quantity == (int(count[0]) if count else 1), stack.text
    assert parsed.object_class == stack.object_class, stack.text
    if parsed.appearance:
        assert parsed.appearance == stack.look.appearance, stack.text
    elif stack.look and not stack.look.appearance:
        assert parsed.name.removesuffix(" stone") == stack.look.noun, stack.text
    assert not parsed.unread, stack.text


def items_of(hero):
    return [*hero.worn, *hero.carried, *([hero.wielded] if hero.HasField("wielded") else [])]


class Checker:
    def __init__(self, game, engine, character, counts):
        self.game, self.engine, self.character, self.counts = game, engine, character, counts

    def read(self, kind, screens):
        self.counts[kind] += len(screens)
        parsed = self.engine.parse("\n".join(screens))
        assert not [line.text for line in parsed.skipped if line.may_matter], screens
        self.check_status(parsed.scenario, whole=False)
        return parsed

    def check_status(self, scenario, *, whole):
        """All that was read is right, and unless a window may cover some, all is read."""
        hero = scenario.hero
        body = hero.form if hero.HasField("form") else hero
        for message, field, name in [
            (body, "hp", "HP"),
            (body, "max_hp", "HPMAX"),
            (hero, "energy", "ENE"),
            (hero, "max_energy", "ENEMAX"),
            (hero, "level", "XP"),
            (scenario, "depth", "DEPTH"),
            (scenario, "turn", "TIME"),
            *((body.attributes, field, name) for field, name in STATS.items()),
        ]:
            if whole or message.HasField(field):
                assert message.HasField(field), field
                assert getattr(message, field) == stat(self.game, name), field
        assert hero.role in ("", self.character[0])

    def inventory(self):
        pack = pack_of(self.game)
        parsed = self.read("inventory", pages(self.game, "i"))
        assert sorted(item.letter for item in parsed.items) == sorted(pack)
        for item in parsed.items:
            check_item(item, pack[item.letter])
        for item in items_of(parsed.scenario.hero):
            line = f"{item.letter} - {pack[item.letter].text}"
            # The terminal cuts a line sooner than the observation does.
            assert item.text == line or len(line) > nethack.NLE_TERM_CO - 2
        assert not parsed.scenario.piles

    def pile(self, stacks):
        by_text = {stack.text: stack for stack in stacks}
        for keys in ":,":
            parsed = self.read("pile", pages(self.game, keys))
            (pile,) = parsed.scenario.piles
            assert sorted(item.text for item in pile.items) == sorted(it.text for it in stacks)
            for item, laid in zip(parsed.items, pile.items, strict=True):
                check_item(item, by_text[laid.text])
            assert not items_of(parsed.scenario.hero)

    def attributes(self, form):
        scenario = self.read("attributes", pages(self.game, "\x18")).scenario
        self.check_status(scenario, whole=True)
        hero = scenario.hero
        gender = state_pb2.Gender.Name(hero.gender).removeprefix("GENDER_").lower()
        assert (hero.role, hero.race) == self.character[:2]
        # Taking a form can change the natural body's sex.
        assert form or gender == self.character[2]
        alignment = ALIGNMENTS[stat(self.game, "ALIGN")]
        assert hero.alignment == state_pb2.Alignment.Value(f"ALIGNMENT_{alignment.upper()}")
        assert hero.form.species == form
        assert hero.luck or hero.HasField("luck_range")

    def discoveries(self):
        screens = pages(self.game, "\\")
        # NLE's terminal shows only the first line of each page of a longer list.
        if len(screens) > 1 or "Discoveries" not in screens[0]:
            return
        scenario = self.read("discoveries", screens).scenario
        column = screens[0].index("Discoveries")
        rows = screens[0].partition("--More--")[0].splitlines()[:-1]
        listed = [row for row in rows if re.match(r"[* ] \S", row[column:])]
        assert len(scenario.identified) == len(listed), screens[0]
        looks = {discovery.name: discovery.appearance for discovery in scenario.discoveries}
        for stack in pack_of(self.game).values():
            name = self.engine.parse(stack.text).items[0].name
            if stack.look and stack.look.appearance:
                assert name in scenario.identified, stack.text
                if name in looks or stack.object_class in ("ring", "wand"):
                    assert looks[name] == stack.look.appearance, stack.text


def wish_for_anything(game, dice):
    wish = f"{dice.choice(('', 'blessed ', 'greased '))}{dice.choice(CLASSES)}"
    # What is too heavy or cursed to hold has no letter.
    with contextlib.suppress(wizard.StuckError):
        game.wish(wish)


def lay_pile(game, dice):
    """Returns the stacks that lie underfoot, or none if a monster may have added to them."""
    pack = pack_of(game)
    # One of each look, so that none merge.
    free = {stack.look: letter for letter, stack in pack.items() if "(" not in stack.text}
    laid = dice.sample(list(free.values()), min(len(free), dice.randint(2, 18)))
    said = {letter: game.command("d" + letter) for letter in laid}
    if re.search("throws|shoots|hit by|misses", " ".join(said.values())):
        return []
    return [pack[letter] for letter in laid if "You drop" in said[letter]]


def play(checker, seed):
    game, dice = checker.game, random.Random(seed)
    game.start(seed)
    checker.inventory()
    checker.attributes("")
    checker.discoveries()
    game.set_level(dice.randint(2, 30))
    game.command(wizard.REVEAL_MAP)
    for _ in range(3):
        for _ in range(dice.randint(1, 7)):
            wish_for_anything(game, dice)
        checker.inventory()
        game.identify()
        checker.discoveries()
    checker.inventory()
    if (
        game.command(":") == "There is a staircase up here."
        and len(stacks := lay_pile(game, dice)) > 1
    ):
        checker.pile(stacks)
    form = dice.choice(FORMS)
    if "You turn into" in game.command(f"#polyself{ENTER}{form}{ENTER}"):
        checker.attributes(form)


def test_a_thousand_screens_say_what_the_observations_do(engine):
    counts, seeds = collections.Counter(), itertools.count()
    for character in CHARACTERS:
        role, race, gender = character
        with contextlib.closing(wizard.WizardGame(role, race, f"gender:{gender}")) as game:
            for seed in itertools.islice(seeds, GAMES_EACH):
                play(Checker(game, engine, character, counts), seed)
    print(counts.total(), dict(counts))
    assert counts.total() >= 1000
    assert min(counts[kind] for kind in ("inventory", "pile", "attributes", "discoveries")) >= 100
