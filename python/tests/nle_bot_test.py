"""The example bot, against a server of the test's own."""

import contextlib
import importlib
import re
import socket
import subprocess
import sys

import pytest
from nle_games import ROOT, wizard

import polyrules

nle_bot = importlib.import_module("nle_bot")


def run_bot(*arguments):
    command = [sys.executable, ROOT / "examples/nle_bot.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def look(game):
    game.press(":")
    screen = game.screen
    game.settle()
    return screen


def test_it_zaps_until_the_plan_stops_and_prints_the_outcome_beside_the_prediction(server):
    done = run_bot("--server", server, "--charges", "3")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.findall(r"^Charges: (\d)", done.stdout, re.M) == ["3", "2", "1", "0"]
    assert "The plan says to stop." in done.stdout
    rows = re.findall(r"^(\S.*?) +(\d+) +(\d+\.\d\d)\b", done.stdout, re.M)
    outcome = {name: int(units) for name, units, _ in rows}
    assert outcome.pop("value") == sum(outcome[name] * nle_bot.WANTS[name] for name in outcome)
    assert list(outcome) == list(nle_bot.WANTS)
    assert f"Expected value: {rows[-1][2]}." in done.stdout.splitlines()[0]


def test_it_lays_out_exactly_the_piles_of_the_plan(server, monkeypatch):
    with contextlib.closing(wizard.WizardGame()) as game:
        bot = nle_bot.Bot(game, polyrules.connect(server), seed=2, charges=3)
        plan = bot.plan()
        monkeypatch.setattr(game, "zap", lambda *_: None)
        monkeypatch.setattr(game, "pick_up_all", lambda: None)
        bot.carry_out(plan)
        assert len(plan.piles) > 1
        for pile in plan.piles:
            game.walk_to(wizard.Square(bot.origin.x + pile.distance, bot.origin.y))
            seen = look(game)
            places = [seen.index(portion.description) for portion in pile.portions]
            assert places == sorted(places)


def test_it_kills_golems_and_leaves_nothing_on_the_piles(server, monkeypatch, capsys):
    # Large cursed stacks always shudder, so golems are common.
    monkeypatch.setattr(nle_bot, "FODDER", ("40 cursed rocks", "40 cursed darts"))
    rules = polyrules.connect(server)
    for seed in range(6):
        with contextlib.closing(wizard.WizardGame()) as game:
            bot = nle_bot.Bot(game, rules, seed, charges=1)
            plan = polyrules.to_message(
                nle_bot.PlanResponse,
                {
                    "piles": [
                        {"distance": distance, "portions": [{"letter": letter, "units": 40}]}
                        for distance, letter in enumerate(game.letters()[-2:], 1)
                    ]
                },
            )
            bot.carry_out(plan)
            assert not game.monsters()
            for distance in (1, 2):
                game.walk_to(wizard.Square(bot.origin.x + distance, bot.origin.y))
                assert not re.search("You see here|Things that are here", look(game))
    fought = set(re.findall(r"fighting the (.*)", capsys.readouterr().out))
    assert "iron golem" in fought
    assert fought & {"stone golem", "clay golem"}


def test_it_says_when_no_server_answers():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        done = run_bot("--server", address)
    assert done.returncode == 1
    assert address in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(("flag", "value"), [("--charges", "0"), ("--seed", "-1")])
def test_it_names_a_bad_option(server, flag, value):
    done = run_bot("--server", server, flag, value)
    assert done.returncode == 2
    assert f"{flag} must be" in done.stderr
