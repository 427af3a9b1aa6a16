"""Real zaps in NLE. Each trial is a new game, with the adapter's scenario and the game's outcome.

The levels have no monsters, and no trial is ever thrown away.
"""

import contextlib
import functools
import random
from dataclasses import dataclass
from typing import NamedTuple

from nle_games import wizard

import polyrules

SHOCK, NEW_SELF, FORM = "system shock", "new self", "form"
# A new self has less, and nothing else changes it, so it tells a new self from a shock.
SATIATED = 1000
LEVELS = 2


class Trial(NamedTuple):
    scenario: dict
    outcome: dict


@functools.cache
def engine():
    return polyrules.Engine()


@functools.cache
def magical_types():
    return {row.name for row in engine().list_objects().objects if row.magical}


@functools.cache
def quiet_seeds(role, race, width, count):
    seeds = [-1]
    with contextlib.closing(wizard.WizardGame(role, race)) as game:
        for _ in range(count):
            seeds.append(game.start_in_quiet_room(seeds[-1] + 1, width))
    return seeds[1:]


@dataclass(frozen=True)
class ItemExperiment:
    name: str
    trials: int
    # Each pile's wishes, top first. One pile is zapped underfoot, and several along a line.
    piles: tuple
    tallies: tuple
    carried: tuple = ()
    identified: bool = True

    def play(self):
        dice = random.Random(self.name)
        seeds = quiet_seeds("valkyrie", "human", 9, LEVELS)
        with contextlib.closing(wizard.WizardGame()) as game:
            return [self._trial(game, seeds[i % LEVELS], dice) for i in range(self.trials)]

    def _trial(self, game, level, dice):
        game.start(level)
        game.reseed(dice.getrandbits(64))
        wand = game.wish_for_wand()
        for wish in self.carried:
            game.wish(wish)
        equipment = game.letters()
        if len(self.piles) == 1:
            scenario, squares = self._zap_underfoot(game, wand, dice), [game.position]
        else:
            scenario, squares = self._zap_line(game, wand)
        golems = [game.species_at(square) for square in game.monsters()]
        for square in squares:
            game.walk_to(square)
            game.pick_up_all()
        game.identify()
        items = engine().parse(game.adapter.inventory()).items
        return Trial(scenario, _tallies([it for it in items if it.letter not in equipment], golems))

    def _zap_underfoot(self, game, wand, dice):
        # An unidentified item gets its blessing by the odds that polyrules assumes.
        blessing = dice.choices(["uncursed", "blessed", "cursed"], [8, 1, 1])[0]
        letters = "".join(game.wish(wish.format(blessing)) for wish in self.piles[0])
        if self.identified:
            game.identify()
        zap = {"zap_piles": {"direction": "down"}}
        scenario = game.adapter.scenario(piles=[letters], actions=[zap])
        scenario["piles"][0]["distance"] = 0
        for letter in reversed(letters):
            game.drop(letter)
        game.zap(wand, wizard.DOWN)
        return scenario

    def _zap_line(self, game, wand):
        origin, *squares = game.row()[: len(self.piles) + 1]
        letters = [game.wish(wish) for (wish,) in self.piles]
        game.identify()
        scenario = game.adapter.scenario(piles=letters, actions=[{"zap_piles": {}}])
        for letter, square in zip(letters, squares, strict=True):
            game.walk_to(square)
            game.drop(letter)
        game.walk_to(origin)
        game.zap(wand, wizard.EAST)
        return scenario, squares


def _tallies(items, golems):
    """Picking up merges like stacks. So `stacks` is only for piles of different classes, and
    `magical_stacks` for single items."""
    outcome = {
        "golem": golems[0] if golems else "none",
        "stacks": len(items),
        "units": sum(item.quantity for item in items),
        "magical_stacks": sum(item.quantity for item in items if item.name in magical_types()),
    }
    if len(items) == 1:
        (item,) = items
        outcome |= {"items.name": item.name, "items.quantity": item.quantity}
        if item.object_class == "ring":
            # The tally has every ring, and the game prints no +0 on those that can't have more.
            outcome["items.enchantment"] = 0
        for field in ("enchantment", "charges", "recharged"):
            if item.HasField(field):
                outcome[f"items.{field}"] = getattr(item, field)
    return {tally: str(value) for tally, value in outcome.items()}


@dataclass(frozen=True)
class HeroExperiment:
    name: str
    trials: int
    # Each a role, race and level. They take turns.
    heroes: tuple
    tallies: tuple
    # With polymorph control, what is typed at the prompt.
    answer: str = ""

    def play(self):
        dice = random.Random(self.name)
        trials = []
        for role, race, level in self.heroes:
            (seed,) = quiet_seeds(role, race, 0, 1)
            with contextlib.closing(wizard.WizardGame(role, race)) as game:
                for _ in range(self.trials // len(self.heroes)):
                    game.start(seed)
                    trials.append(self._trial(game, level, dice))
        return trials

    def _trial(self, game, level, dice):
        game.set_level(level)
        wand = game.wish_for_wand()
        game.command("e" + game.wish("blessed K-ration"))
        action = {"source": "wand"}
        if self.answer:
            game.command("P" + game.wish("uncursed ring of polymorph control") + "r")
            action["answers"] = [self.answer]
        game.identify()
        scenario = game.adapter.scenario(actions=[{"polymorph_self": action}])
        assert scenario["hero"]["nutrition"] > SATIATED

        game.reseed(dice.getrandbits(64))
        said = game.command("z" + wand + wizard.SELF + (self.answer and self.answer + wizard.ENTER))
        (kind,) = (
            kind
            for kind, words in (
                (SHOCK, "You shudder for a moment."),
                (NEW_SELF, "You feel like a new "),
                (FORM, "You turn into "),
            )
            if words in said
        )
        hero = game.adapter.scenario()["hero"]
        form = hero.get("form", {})
        outcome = {
            "outcome": kind,
            "hero.form": form.get("species", "natural"),
            "hero.form_max_hp": form.get("max_hp", "none"),
            **{f"hero.{field}": hero[field] for field in ("level", "max_hp", "max_energy")},
        }
        return Trial(scenario, {tally: str(value) for tally, value in outcome.items()})


def _one(wish, trials, *tallies, **settings):
    return ItemExperiment(wish, trials, ((wish,),), tallies, **settings)


NAME, QUANTITY = "items.name", "items.quantity"
ITEM_EXPERIMENTS = (
    _one("blessed unicorn horn", 300, NAME, "items.charges", "stacks"),
    _one("cursed +3 long sword", 200, NAME, "items.enchantment"),
    _one("uncursed +2 speed boots", 200, NAME, "items.enchantment"),
    _one("uncursed ring of warning", 200, NAME, "items.enchantment"),
    _one("blessed wand of light (0:5)", 200, NAME, "items.recharged"),
    _one("4 uncursed potions of confusion", 200, NAME, QUANTITY),
    _one("5 blessed scrolls of light", 200, NAME, QUANTITY),
    _one("20 uncursed arrows", 200, NAME, QUANTITY, "golem"),
    _one("40 cursed rocks", 300, QUANTITY, "golem", carried=("cursed luckstone",)),
    ItemExperiment("an unidentified potion", 200, (("{} potion",),), (NAME,), identified=False),
    ItemExperiment(
        "a mixed pile",
        400,
        (("9 cursed darts", "6 cursed potions of booze", "12 cursed apples", "10 cursed rocks"),),
        ("golem", "stacks", "units"),
    ),
    ItemExperiment(
        "a line of 7 lamps and boots",
        100,
        (("blessed magic lamp",), ("blessed speed boots",)) * 3 + (("blessed magic lamp",),),
        ("magical_stacks",),
    ),
)
HERO_EXPERIMENTS = (
    HeroExperiment(
        "uncontrolled polymorph",
        900,
        (
            ("tourist", "human", 10),
            ("ranger", "elf", 12),
            ("healer", "gnome", 10),
            ("valkyrie", "dwarf", 8),
            ("rogue", "orc", 10),
            ("priest", "human", 14),
        ),
        (
            "outcome",
            "hero.form",
            "hero.form_max_hp",
            "hero.level",
            "hero.max_hp",
            "hero.max_energy",
        ),
    ),
    HeroExperiment(
        "controlled polymorph",
        150,
        (("tourist", "human", 5),),
        ("outcome", "hero.form_max_hp"),
        answer="xorn",
    ),
)
