"""The skill, in games without wizard mode."""

import contextlib
import re
from collections import Counter

import gymnasium
import pytest

import polyrules
from polyrules.nle import (
    OBSERVATION_KEYS,
    AdapterWrapper,
    Commands,
    EmptyWandError,
    Keyboard,
    NoLineError,
    Part,
    Polypiler,
    StuckError,
)
from polyrules.nle._stash_level import Stack, des_file
from polyrules.nle.twin import MiniHack
from polyrules.v1.plan_pb2 import PlanResponse

WAND = Stack("wand of polymorph", plus=3)
EMPTY_WAND = Stack("wand of polymorph", plus=0)
# In which a Wizard starts with a wand of polymorph, and in a room that is large enough.
WIZARD_SEEDS = (5, 10, 94, 98, 100, 108, 110)


class Room:
    """A Valkyrie in a room of 12 by 5, who has picked the stacks up. `at` has their letters."""

    def __init__(self, stacks, *, more="", seed=1, identified=True, **options):
        scrolls = {"id": Stack("scroll of identify", 60, "blessed")} if identified else {}
        minihack = MiniHack(
            des_file=des_file({**stacks, **scrolls}) + more,
            character="val-hum-neu-fem",
            observation_keys=OBSERVATION_KEYS,
            fix_moon_phase=True,
            **{"autopickup": False, "allow_all_modes": True, "max_episode_steps": 9999, **options},
        )
        minihack.seed(seed, seed, reseed=False)
        self.env = AdapterWrapper(minihack)
        self.env.reset()
        self.keyboard, self.skill = Keyboard(self.env), Polypiler(self.env)
        self.commands = Commands(self.keyboard)
        list(self.commands.pick_up([]))
        named = ((re.search(r" named (\w+)", it), key) for key, it in self.commands.lines().items())
        self.at = {found[1]: letter for found, letter in named if found}
        while identified and "already" not in self.keyboard.message:
            self.skill.identify([], scroll=self.at["id"])

    def plan(self, *piles, **fields):
        """Each pile is a list of a label, its units, and any more fields of the portion."""
        portions = [
            [{"letter": self.at[it], "units": units, **dict(more)} for it, units, *more in pile]
            for pile in piles
        ]
        laid = [{"distance": at, "portions": it} for at, it in enumerate(portions, 1)]
        return polyrules.to_message(PlanResponse, {"piles": laid, **fields})

    def units(self):
        units = Counter()
        for stack in self.commands.pack().values():
            units[stack.name] += stack.quantity
        return units


@pytest.fixture
def room():
    with contextlib.ExitStack() as stack:

        def make(*arguments, **options):
            made = Room(*arguments, **options)
            stack.callback(made.env.close)
            return made

        yield make


def test_it_follows_a_plan_through_blessing_dips_identification_and_zaps(room, engine):
    game = room(
        {
            "wand": WAND,
            "light": Stack("scroll of light", 12, "cursed"),
            "holy": Stack("potion of water", 2, "blessed"),
            "potion": Stack("potion of polymorph"),
        }
    )
    moves, said = [], []
    while "stop" not in moves:
        scenario, holy_water = game.env.adapter.scenario(), game.skill.holy_water()
        plan = engine.plan(scenario, wants=["scroll of genocide"], holy_water=holy_water)
        outcome = game.skill.carry_out(plan)
        moves.append(outcome.move)
        said += outcome.messages
    assert set(moves) == {"dip", "identify", "zap", "stop"}
    assert any("light blue aura" in it for it in said)
    assert game.skill.holy_water() == game.units()["potion of polymorph"] == 0
    assert game.commands.pack()[game.at["wand"]].charges == 3 - moves.count("zap")


def test_the_piles_are_in_order_and_split_stacks_stay_apart(room):
    game = room(
        {
            "wand": EMPTY_WAND,
            "light": Stack("scroll of light", 10),
            "other": Stack("scroll of light", 5),
            "horn": Stack("unicorn horn"),
        },
        options=("!autopickup", "pettype:none", "!legacy", "!sortpack", "sortloot:none"),
    )
    seen = []

    def note(distance, letter):
        seen.append((distance, game.commands.pack()[letter].quantity))

    light, other, horn = (game.at[it] for it in ("light", "other", "horn"))
    layout = {
        1: [Part(light, 2), Part(horn, 1), Part(light, 3)],
        3: [Part(light, 4), Part(other, 5, merges=True), Part(light, 1)],
    }
    with pytest.raises(EmptyWandError):
        game.skill.zap(layout, wand=game.at["wand"], on_pick_up=note)
    assert seen == [(1, 2), (1, 1), (1, 3), (3, 9), (3, 1)]


def test_it_identifies_what_it_is_asked_to_on_any_page_of_the_menu(room):
    rings = {f"r{index}": Stack("ring of warning") for index in range(30)}
    tools = {"first": Stack("magic flute"), "last": Stack("frost horn")}
    scrolls = Stack("scroll of identify", 2, "cursed")
    game = room({**rings, **tools, "id": scrolls}, identified=False)
    game.skill.identify([game.at["last"], game.at["first"]], scroll=game.at["id"])
    assert {"frost horn"} == {"frost horn", "magic flute", "ring of warning"} & set(game.units())


def test_it_picks_up_a_pile_of_several_pages(room):
    rings = {f"r{index}": Stack("ring of warning") for index in range(30)}
    game = room({**rings, "wand": EMPTY_WAND})
    before = game.units()
    with pytest.raises(EmptyWandError):
        game.skill.carry_out(game.plan([(it, 1) for it in rings]), wand=game.at["wand"])
    assert game.units() == before


@pytest.mark.parametrize("autopickup", [False, True])
@pytest.mark.parametrize("allow_all_modes", [False, True])
def test_autopickup_takes_nothing_and_ends_as_it_was(room, autopickup, allow_all_modes):
    game = room({"wand": WAND, "bell": Stack("bell")}, allow_all_modes=allow_all_modes)
    game.commands.set_autopickup(autopickup)
    layout = {2: [Part(game.at["bell"], 1)], 1: [Part(game.at["id"], 1)]}
    game.skill.zap(layout)
    assert "bell" not in game.units()
    assert game.commands.set_autopickup(False) == autopickup


def test_a_wand_that_shows_no_charges_is_found_empty_once_and_the_next_is_used(room):
    scrolls = {"id": Stack("scroll of identify", 9, "cursed")}
    game = room({"a": WAND, "b": EMPTY_WAND, "c": EMPTY_WAND, **scrolls}, identified=False)
    # That tells the type of all three, and the charges of one.
    game.skill.identify([game.at["b"]], scroll=game.at["id"])
    tries = []
    for _ in range(2):
        outcome = game.skill.carry_out(game.plan([("id", 1)]))
        tries.append(sum("Nothing happens" in it for it in outcome.messages))
    assert tries == [1, 0]


def test_a_wand_that_is_known_to_be_empty_is_refused_before_any_turn(room):
    game = room({"wand": EMPTY_WAND, "bell": Stack("bell")})
    turn = game.keyboard.stat("TIME")
    with pytest.raises(EmptyWandError, match="no wand of polymorph with a charge"):
        game.skill.carry_out(game.plan([("bell", 1)]))
    assert game.keyboard.stat("TIME") == turn


def test_it_says_when_there_is_no_line(room):
    litter = "".join(f"OBJECT: ('*',\"rock\"), (7,{y})\n" for y in range(1, 6))
    game = room({"wand": WAND, "bell": Stack("bell")}, more=litter)
    before = game.units()
    with pytest.raises(NoLineError, match="no straight line of 7 bare squares"):
        game.skill.zap({7: [Part(game.at["bell"], 1)]})
    assert game.units() == before


def test_it_gets_back_what_a_pet_carries_off(room):
    thefts = 0
    for seed in range(8):
        rings = {f"r{index}": Stack("ring of warning") for index in range(6)}
        game = room({**rings, "wand": EMPTY_WAND}, pet=True, seed=seed)
        before = game.units()
        with pytest.raises(EmptyWandError):
            game.skill.carry_out(game.plan(*([(it, 1)] for it in rings)), wand=game.at["wand"])
        thefts += any("picks up" in it for it in game.skill._keyboard.messages)
        assert game.units() == before
    assert thefts >= 2


def test_it_kills_a_hostile_monster_and_spares_a_peaceful_one_and_the_pet(room):
    monsters = 'MONSTER: "newt", (6,3), hostile, awake\nMONSTER: "horse", (9,3), peaceful, awake\n'
    for seed in range(4):
        game = room({"wand": WAND}, more=monsters, pet=True, seed=seed)
        for _ in range(3):
            outcome = game.skill.carry_out(game.plan([("id", 1)], [("id", 1)], [("id", 1)]))
            assert not re.search("turns into|You hit the horse|angry", " ".join(outcome.messages))
        assert "u" in game.keyboard.screen.split("Agent")[0][80:]
        assert ":" not in game.keyboard.screen.split("Agent")[0][80:]


def test_a_monster_that_stays_in_the_way_stops_the_zap_and_nothing_is_lost(room, monkeypatch):
    game = room({"wand": WAND, "bell": Stack("bell")})
    monkeypatch.setattr("polyrules.nle._piles.MONSTERS", range(99))
    before = game.units()
    with pytest.raises(StuckError, match="in the way of the beam"):
        game.skill.carry_out(game.plan([("bell", 1)]))
    assert game.units() == before


def test_it_kills_a_weak_golem_off_the_piles_and_rests(room):
    golems = []
    for seed in range(6):
        game = room({"wand": WAND, "x": Stack("scroll of light", 60, "cursed")}, seed=seed)
        outcome = game.skill.carry_out(game.plan([("x", 60)]))
        golems += outcome.golems
        assert not outcome.died
        assert game.keyboard.stat("HP") == game.keyboard.stat("HPMAX")
        assert "'" not in game.keyboard.screen[80:]
        assert "unlabeled" not in game.env.adapter.inventory()
    assert set(golems) == {"paper golem"}


@pytest.mark.parametrize("allow_all_modes", [False, True])
def test_it_reports_death(room, allow_all_modes):
    for seed in range(20):
        darts = Stack("dart", 99, "cursed")
        game = room({"wand": WAND, "x": darts}, seed=seed, allow_all_modes=allow_all_modes)
        outcome = game.skill.carry_out(game.plan([("x", 99)]))
        if outcome.golems:
            break
    assert outcome.golems == ("iron golem",)
    assert outcome.died
    assert outcome.terminated
    assert game.env.adapter.scenario()["hero"]["dead"]
    with pytest.raises(polyrules.FailedPreconditionError, match="the game is over"):
        game.skill.carry_out(game.plan())


def test_the_end_of_an_episode_is_not_a_death(room):
    game = room({"wand": WAND}, identified=False, max_episode_steps=15)
    outcome = game.skill.carry_out(game.plan([("wand", 1)]), wand=game.at["wand"])
    assert outcome.terminated or outcome.truncated
    assert not outcome.died


def test_it_leaves_a_cockatrice_corpse_alone(room):
    corpse = 'OBJECT: (\'%\',"corpse"), (2,3), montype:"cockatrice"\n'
    game = room({"bell": Stack("bell")}, more=corpse, identified=False)
    left = []
    assert list(game.commands.pick_up(left)) == []
    assert left == ["a cockatrice corpse"]


def test_it_reports_a_scroll_of_scare_monster_that_crumbles(room):
    game = room({"wand": WAND, "x": Stack("scroll of scare monster")})
    game.commands.drop(game.at["x"])
    lost = []
    assert list(game.commands.pick_up(lost)) == []
    assert lost == ["an uncursed scroll of scare monster named x"]


def test_it_plays_a_task_with_few_keys_through_its_step(engine):
    task = gymnasium.make("NetHackScore-v0", character="wiz-hum-neu-mal", fix_moon_phase=True)
    with contextlib.closing(
        AdapterWrapper(gymnasium.wrappers.RecordEpisodeStatistics(task))
    ) as env:
        skill = Polypiler(env)
        for seed in WIZARD_SEEDS:
            env.unwrapped.seed(seed, seed, reseed=False)
            env.reset()
            before = env.adapter.inventory()
            plan = engine.plan(env.adapter.scenario(), wants=["potion of gain level"], trials=100)
            assert skill.carry_out(plan).move == "zap"
            assert env.adapter.inventory() != before
            assert env.get_wrapper_attr("episode_lengths") > 0
            env.step(0)


@pytest.mark.parametrize(
    ("portion", "field"),
    [
        ({"letter": "Z", "units": 1}, "plan.piles[0].portions[0].letter"),
        ({"letter": "a", "units": 1, "stack_units": 3}, "plan.piles[0].portions[0].stack_units"),
        ({"letter": "a", "units": 2}, "piles"),
    ],
)
def test_a_plan_for_another_pack_is_refused(room, portion, field):
    plan = polyrules.to_message(PlanResponse, {"piles": [{"distance": 1, "portions": [portion]}]})
    with pytest.raises(polyrules.InvalidArgumentError) as raised:
        room({}, identified=False).skill.carry_out(plan)
    assert raised.value.field == field


def test_other_bad_input_is_named(room):
    game = room({"wand": WAND, "bell": Stack("bell")})
    for field, call in (
        ("plan", lambda: game.skill.carry_out({})),
        ("wand", lambda: game.skill.carry_out(game.plan(), wand="a")),
        ("units", lambda: game.skill.split("a", 1)),
        ("env", lambda: Polypiler(game.env.unwrapped)),
        ("env", lambda: Polypiler(gymnasium.make("polyrules/Polypile-v0"))),
    ):
        with pytest.raises(polyrules.InvalidArgumentError) as raised:
            call()
        assert raised.value.field == field
    with pytest.raises(polyrules.FailedPreconditionError, match="takes 1 holy water"):
        game.skill.carry_out(game.plan([("bell", 1, ("holy_water", 1))]))
    game.skill.keep = game.at["wand"]
    with pytest.raises(EmptyWandError):
        game.skill.carry_out(game.plan([("bell", 1)]))
