"""The Doppelganger's fights and meals are the rules', from its own starts and from a user's."""

import copy

import gymnasium
import numpy as np
import pytest
from playing import DOPPELGANGER, assert_same, play

import polyrules
from polyrules.envs import evaluate

FIGHT, REST, EAT_RATION, EAT_CORPSE, CHANGE_BACK, FIRST_FORM = range(6)
SWORD = {"name": "long sword", "enchantment": 7}
GEARED = {
    "wielded": SWORD,
    "worn": [{"name": "leather armor"}, {"text": "a jade ring"}, {"text": "an oval amulet"}],
    "carried": [{"name": "food ration", "quantity": 3}, {"text": "a gray stone"}],
}


def position(foe=None, foe_hp=40, **hero):
    scenario = {"hero": {"race": "doppelganger", **hero}}
    return {**scenario, "monster": {"species": foe, "max_hp": foe_hp}} if foe else scenario


class Many:
    """Many episodes from one position, which all make the same choices."""

    def __init__(self, scenario, count=200, **options):
        self.envs = gymnasium.make_vec(DOPPELGANGER, count, starts=[scenario], **options)
        observations, self.info = self.envs.reset(seed=0)
        self.seen = self.envs.decode(observations)

    def step(self, choice):
        observations, self.rewards, self.over, _, self.info = self.envs.step(
            np.full(self.envs.num_envs, choice)
        )
        self.seen = self.envs.decode(observations)
        return self

    def allows(self, choice):
        return self.info["action_mask"][:, choice] == 1


def after_killing(foe, count=200, **hero):
    """Luck and the sword make the first blow certain."""
    many = Many(position(foe, 1, wielded=SWORD, luck=13, **hero), count).step(FIGHT)
    assert (many.rewards == 1).all()
    return many


def test_a_cockatrice_meal_kills():
    many = after_killing("cockatrice")
    assert many.allows(EAT_CORPSE).all()
    assert (many.envs.suggest("rule_of_thumb") != EAT_CORPSE).all()
    # One in 37 passes out from a rotten corpse before the first bite.
    assert many.step(EAT_CORPSE).over.mean() > 0.9


def test_a_bare_hand_on_a_cockatrice_kills():
    assert Many(position("cockatrice", luck=13)).step(FIGHT).over.all()


def test_a_corpse_gives_its_nutrition_and_takes_its_time():
    many = after_killing("lizard", nutrition=500)
    assert (many.seen["corpse_nutrition"] == 40).all()
    assert (many.step(EAT_CORPSE).seen["nutrition"] == 499 + 40 - 3).all()
    assert many.seen["forms[7].eaten"].mean() > 0.9


def test_a_poisonous_corpse_hurts():
    assert 0.7 < (after_killing("killer bee").step(EAT_CORPSE).seen["hp"] < 60).mean() < 0.9


def test_rations_come_from_the_pack_and_suit_only_some_bodies():
    rations = [{"name": "food ration", "quantity": 2}]
    many = Many(position(carried=rations, nutrition=100), rations=5)
    assert (many.seen["rations"] == 2).all()
    assert (many.step(EAT_RATION).seen["nutrition"] == 100 + 800 - 5).all()
    assert (many.seen["rations"] == 1).all()
    assert not Many(position(carried=rations, form={"species": "koala"})).allows(EAT_RATION).any()


@pytest.mark.parametrize(("form", "cost"), [("tiger", 50), ("troll", 75), ("stone golem", 0)])
def test_hunger_goes_by_the_body(form, cost):
    assert (Many(position(form={"species": form})).step(REST).seen["nutrition"] == 900 - cost).all()


def test_a_hero_faints_long_before_it_starves():
    many = Many(position(nutrition=10), 20)
    # It starves below -(200 + 20 Con), though the column stops at 0.
    assert not many.step(REST).over.any()
    assert (many.seen["nutrition"] == 0).all()
    assert any(many.step(REST).over.any() for _ in range(9))


def test_a_yellow_light_explodes_once_and_does_no_damage():
    many = Many(position("yellow light"))
    assert (many.seen["foe.damage"] == 0).all()
    assert (many.step(FIGHT).rewards == 1).all()
    assert (many.seen["hp"] == 60).all()
    assert not many.allows(EAT_CORPSE).any()


def test_a_sphere_deals_its_dice_once():
    many = Many(position("flaming sphere", form={"species": "brown mold", "max_hp": 99}), 1000)
    # 4d6, of which Dex 14 ducks half in 13 cases of 20.
    mean = 14 * 7 / 20 + 7.25 * 13 / 20
    assert (many.seen["foe.damage"] == round(mean)).all()
    assert (many.step(FIGHT).rewards == 1).all()
    assert 99 - many.seen["hp"].mean() == pytest.approx(mean, abs=0.4)


def test_exploding_ends_a_form():
    many = Many(position("iron golem", 500, form={"species": "flaming sphere"})).step(FIGHT)
    assert (many.seen["body.species"] == 0).all()


def test_a_passive_attack_answers_each_of_the_heros():
    many = Many(position("red mold", 500, max_hp=200, form={"species": "jackal", "max_hp": 200}))
    # In each of 3 turns, 2d4 with odds 2/3.
    assert 200 - many.step(FIGHT).seen["hp"].mean() == pytest.approx(10, abs=1)


def test_a_foe_deals_what_its_column_says():
    many = Many(position("owlbear", 500, form={"species": "brown mold", "max_hp": 300}), 1000)
    shown = many.seen["foe.damage"][0]
    assert (300 - many.step(FIGHT).seen["hp"].mean()) / 3 == pytest.approx(shown, abs=0.8)


@pytest.mark.parametrize("hero", [{}, {"wielded": SWORD, "worn": [{"name": "leather armor"}]}])
def test_forms_are_rated_as_the_adviser_rates_them(engine, hero):
    scenario = {"ruleset": "slashem", **position(**hero)}
    names = ["", *(it.name for it in engine.list_species(ruleset="slashem").species)]
    rated = {it.name: it for it in engine.forms(scenario).forms}
    seen = Many(scenario).seen
    for species, damage, armor_class in zip(
        *(seen[f"forms[0].{it}"] for it in ("species", "damage", "armor_class")), strict=True
    ):
        form = rated[names[species]]
        assert damage == pytest.approx(min(form.damage, 100), abs=0.501), form.name
        assert armor_class == form.armor_class, form.name


def test_a_start_keeps_its_hero_and_foe():
    form = {"species": "troll", "max_hp": 33}
    many = Many(position("soldier ant", 17, form=form, energy=25, eaten=["tiger"]), 1)
    wanted = {"hp": 33, "energy": 25, "foe_hp": 17, "engaged": 1, "forms[0].eaten": 1}
    assert {name: many.seen[name][0] for name in wanted} == wanted
    assert not Many(position(), 1).seen["engaged"][0]


@pytest.mark.parametrize("restore", [lambda envs: envs, copy.deepcopy])
def test_a_clone_does_not_know_the_ring(restore):
    def is_slow(envs):
        return envs.decode(envs.step([REST] * 1000)[0])["nutrition"] > 890

    ring = {"candidates": ["ring of slow digestion", "ring of stealth"]}
    many = Many(position(worn=[ring]), 1000)
    envs = restore(many.envs)
    cloned, same = is_slow(envs.clone(1)), is_slow(envs.clone(same_future=True))
    real = is_slow(envs)
    assert (same == real).all()
    assert 0.3 < real.mean() < 0.7
    assert cloned[real].mean() == pytest.approx(real.mean(), abs=0.1)


def test_what_is_hidden_shows_in_no_rating():
    amulet = {"candidates": ["amulet of unchanging", "amulet of ESP"]}
    many = Many(position("fire ant", wielded=SWORD, worn=[amulet, {"text": "a jade ring"}]))
    assert len(set(many.seen["body.damage"])) == len(set(many.seen["foe.damage"])) == 1
    assert len(set(many.allows(FIRST_FORM))) == 1


@pytest.mark.parametrize("game", ["slashem", "slashthem"])
def test_an_episode_from_a_start_is_restored(game):
    starts = [position("soldier", level=14, **GEARED), position(form={"species": "troll"})]
    envs = gymnasium.make_vec(DOPPELGANGER, 64, ruleset=game, starts=starts)
    envs.reset(seed=0)
    for _ in range(10):
        twin = copy.deepcopy(envs)
        assert_same(play(twin, 3), play(envs, 3))
        envs = envs.clone()


def test_the_rule_of_thumb_wins_half_of_its_encounters():
    assert evaluate(DOPPELGANGER, "rule_of_thumb", episodes=2000).mean > 4.8


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ({}, "^scenario.hero.race: is human"),
        ({**position(), "monster": {"species": "kitten", "tame": True}}, "alive and hostile"),
        ({**position("newt"), "further_monsters": [{"species": "newt"}]}, "one monster at most"),
    ],
)
def test_a_bad_start_is_refused(scenario, message):
    with pytest.raises(polyrules.InvalidArgumentError, match=message):
        gymnasium.make(DOPPELGANGER).reset(options={"scenario": scenario})
