"""Real NetHack's outcomes can't be told from `odds`, and can be told from wrong odds.

With `pytest -s` it prints the figures of docs/nle.md.
"""

import copy
import functools
import json
import random

import pytest
from nle_experiments import (
    FORM,
    HERO_EXPERIMENTS,
    ITEM_EXPERIMENTS,
    NEW_SELF,
    SATIATED,
    SHOCK,
    engine,
)
from nle_fit import fit

EXPERIMENTS = {it.name: it for it in (*ITEM_EXPERIMENTS, *HERO_EXPERIMENTS)}
COMPARISONS = [(name, tally) for name, it in EXPERIMENTS.items() for tally in it.tallies]
# By Bonferroni's bound, right odds fail any of the comparisons for at most 1 seed in 100.
LEVEL = 0.01
THRESHOLD = LEVEL / len(COMPARISONS)
OUTCOMES = (SHOCK, NEW_SELF, FORM)


@functools.cache
def played(name):
    return EXPERIMENTS[name].play()


@functools.cache
def exact_odds(scenario_json, tally):
    scenario = json.loads(scenario_json)
    if tally == "outcome":
        odds = engine().odds(scenario, tallies=["hero.form", "hero.nutrition"])
        natural = odds["hero.form"]["natural"]
        new_self = sum(it for food, it in odds["hero.nutrition"].items() if int(food) < SATIATED)
        chances = {SHOCK: round(natural - new_self, 12), NEW_SELF: new_self, FORM: 1 - natural}
    else:
        odds = engine().odds(scenario, tallies=[tally])
        chances = odds[tally]
    assert not odds.sampled_trials
    # Of one stack, a tally of items is a distribution once it has a value for "no such stack".
    if tally.startswith("items.") and (rest := 1 - sum(chances.values())) > 1e-9:
        chances["none"] = rest
    assert sum(chances.values()) == pytest.approx(1)
    return chances


def compare(name, tally, falsify=None):
    trials = played(name)
    distributions = []
    for trial in trials:
        scenario = trial.scenario
        if falsify:
            falsify(scenario := copy.deepcopy(scenario))
        distributions.append(exact_odds(json.dumps(scenario), tally))
    return fit([trial.outcome.get(tally, "none") for trial in trials], distributions)


@pytest.mark.parametrize(("name", "tally"), COMPARISONS)
def test_the_game_agrees_with_the_odds(name, tally):
    result = compare(name, tally)
    print(f"\n| {name} | `{tally}` | {result.trials} | {result.cells} | {result.p:.3f} |", end="")
    assert result.cells > 1
    assert result.p > THRESHOLD


def test_enough_was_played():
    zaps = [trial for it in ITEM_EXPERIMENTS for trial in played(it.name)]
    changes = [trial.outcome["outcome"] for it in HERO_EXPERIMENTS for trial in played(it.name)]
    golems = [trial.outcome["golem"] for trial in zaps if trial.outcome["golem"] != "none"]
    forms = {trial.outcome["hero.form"] for it in HERO_EXPERIMENTS for trial in played(it.name)}
    print(f"\n{len(zaps)} zaps, {len(golems)} golems of {len(set(golems))} kinds")
    print(f"{len(changes)} polymorphs:", {kind: changes.count(kind) for kind in OUTCOMES})
    print(f"{len(forms) - 1} forms; {len(COMPARISONS)} comparisons, threshold {THRESHOLD:.5f}")
    assert len(zaps) >= 2000
    assert len(changes) >= 500
    assert len(golems) >= 100
    assert all(changes.count(kind) >= 100 for kind in OUTCOMES)


def with_items(**fields):
    def falsify(scenario):
        for pile in scenario["piles"]:
            for item in pile["items"]:
                item.update(fields)

    return falsify


def upside_down(scenario):
    scenario["piles"][0]["items"].reverse()


def three_squares_farther(scenario):
    for distance, pile in enumerate(scenario["piles"], 4):
        pile["distance"] = distance


def lucky(scenario):
    scenario["hero"].update(luck=13, carried=["a blessed luckstone"])


def frailer(scenario):
    scenario["hero"]["attributes"]["con"] -= 2


WRONG_ODDS = {
    "a cursed horn": ("blessed unicorn horn", "stacks", with_items(buc="cursed")),
    "an uncursed sword": ("cursed +3 long sword", "items.enchantment", with_items(buc="uncursed")),
    "low boots": ("uncursed +2 speed boots", "items.name", with_items(name="low boots")),
    "5 potions": ("4 uncursed potions of confusion", "items.quantity", with_items(quantity=5)),
    "20 rocks": ("40 cursed rocks", "golem", with_items(quantity=20)),
    "Luck 16": ("40 cursed rocks", "golem", lucky),
    "the pile upside down": ("a mixed pile", "golem", upside_down),
    "3 squares farther": ("a line of 7 lamps and boots", "magical_stacks", three_squares_farther),
    "Con 2 lower": ("uncontrolled polymorph", "outcome", frailer),
}


@pytest.mark.parametrize("fault", WRONG_ODDS)
def test_the_same_data_reject_wrong_odds(fault):
    name, tally, falsify = WRONG_ODDS[fault]
    result = compare(name, tally, falsify)
    print(f"\n| {name} | `{tally}` | {fault} | {result.p:.1g} |", end="")
    assert result.p < THRESHOLD


@functools.cache
def generation_weights():
    return {row.name: 1 + row.frequency for row in engine().list_species().species}


WRONG_WEIGHTS = {
    "common species more often": ("hero.form", lambda form: generation_weights().get(form)),
    "half as many new selves": ("outcome", {NEW_SELF: 1, FORM: 2}.get),
}


@pytest.mark.parametrize("fault", WRONG_WEIGHTS)
def test_the_same_data_reject_wrong_weights(fault):
    """The values that have a weight share their chance anew, and the rest keep theirs."""
    name, (tally, weight) = "uncontrolled polymorph", WRONG_WEIGHTS[fault]
    distributions = []
    for trial in played(name):
        odds = exact_odds(json.dumps(trial.scenario), tally)
        weighted = {value: odds[value] * weight(value) for value in odds if weight(value)}
        scale = sum(odds[value] for value in weighted) / sum(weighted.values())
        distributions.append(odds | {value: it * scale for value, it in weighted.items()})
    result = fit([trial.outcome[tally] for trial in played(name)], distributions)
    print(f"\n| {name} | `{tally}` | {fault} | {result.p:.1g} |", end="")
    assert result.p < THRESHOLD


def test_a_seed_repeats_an_experiment():
    assert EXPERIMENTS["controlled polymorph"].play() == played("controlled polymorph")


@pytest.mark.parametrize(
    ("name", "tally"),
    [("blessed unicorn horn", "items.name"), ("uncontrolled polymorph", "hero.form_max_hp")],
)
def test_outcomes_drawn_from_the_odds_are_rejected_no_more_often_than_stated(name, tally):
    dice = random.Random(1)
    distributions = [exact_odds(json.dumps(it.scenario), tally) for it in played(name)[::3]]
    rejected = 0
    for _ in range(200):
        outcomes = [dice.choices(list(odds), odds.values())[0] for odds in distributions]
        rejected += fit(outcomes, distributions).p < 0.1
    assert 5 <= rejected <= 32
