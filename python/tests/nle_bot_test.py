"""The example bot, against a server of the test's own."""

import importlib
import re
import socket
import subprocess
import sys

import pytest
from nle_games import ROOT

nle_bot = importlib.import_module("nle_bot")


def run_bot(*arguments):
    command = [sys.executable, ROOT / "examples/nle_bot.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_it_zaps_until_the_plan_stops_and_prints_the_outcome_beside_the_prediction(server):
    done = run_bot("--server", server, "--charges", "3")
    assert (done.returncode, done.stderr) == (0, "")
    assert re.findall(r"^Charges: (\d).*\n  square", done.stdout, re.M) == ["3", "2", "1"]
    assert {"dip", "identify", "stop"} <= set(re.findall(r"^  (\w+):", done.stdout, re.M))
    rows = re.findall(r"^(\S.*?) +(\d+) +(\d+\.\d\d)\b", done.stdout, re.M)
    outcome = {name: int(units) for name, units, _ in rows}
    assert outcome.pop("value") == sum(outcome[name] * nle_bot.WANTS[name] for name in outcome)
    assert list(outcome) == list(nle_bot.WANTS)
    assert f"Expected value: {rows[-1][2]}." in done.stdout.splitlines()[0]


def test_it_outlives_golems(engine, monkeypatch, capsys):
    # Large cursed stacks always shudder, so golems are common.
    monkeypatch.setattr(nle_bot, "FODDER", ("40 cursed rocks", "40 cursed darts"))
    monkeypatch.setattr(nle_bot, "SUPPLIES", ())
    monkeypatch.setattr(nle_bot, "WANTS", {"flint": 1, "arrow": 1})
    for seed in range(6):
        nle_bot.play(engine, seed, charges=1)
    fought = set(re.findall(r"fought: (.*)", capsys.readouterr().out))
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
