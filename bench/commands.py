"""Whole commands as benchmarks: their CPU time, start-up included, and their peak memory."""

import json
import os
import subprocess
from pathlib import Path

HORNS = ["--pile", "4 blessed unicorn horns"]
STACKS = ["2 uncursed scrolls of light", "a blessed unicorn horn", "7 uncursed +0 daggers"]
STACKS += ["an uncursed ring of hunger", "an uncursed +0 elven cloak"]
LOOKS = {
    "a {} potion": "milky fizzy puce dark ruby pink cyan smoky cloudy golden",
    "a {} ring": "jade coral wooden granite opal clay moonstone bronze pearl ivory",
    "a {} wand": "oak zinc balsa maple pine ebony marble tin brass copper",
}


def listed(items: list[str]) -> str:
    return "".join(f"{item} named n{i}\n" for i, item in enumerate(items))


def scaled(folder: Path, times: int) -> dict[str, list[str]]:
    """Commands with `times` as many stacks, actions or unknown items, which is 1 or 10."""

    def file(name: str, text: str) -> str:
        path = folder / f"{times}-{name}"
        path.write_text(text)
        return str(path)

    def zapping(name: str, items: list[str], zaps: int) -> str:
        scenario = {"piles": [{"items": items}], "actions": [{"zap_piles": {}}] * zaps}
        return file(name, json.dumps(scenario))

    looks = [form.format(w) for form, words in LOOKS.items() for w in words.split()[:times]]
    piles = {
        "stacks": zapping("stacks.json", STACKS * 4 * times, 1),
        "zaps": zapping("zaps.json", STACKS, 3 * times),
        "unknowns": zapping("unknowns.json", looks, 1),
    }
    packs = {
        "stacks": file("stacks.txt", listed(STACKS * times)),
        "unknowns": file("unknowns.txt", listed(looks)),
    }
    commands = {
        f"{command}/{what}": [command, path, *more]
        for command, more in (("apply", []), ("simulate", ["--trials", "1000000"]), ("odds", []))
        for what, path in piles.items()
    }
    advisers = {"risk": ["--source", "potion"], "forms": [], "parse": []}
    advisers["plan"] = ["--want", "magic marker", "--charges", "4"]
    for command, more in advisers.items():
        commands |= {f"{command}/{what}": [command, path, *more] for what, path in packs.items()}
    commands["plan/zaps"] = ["plan", file("few.txt", listed(STACKS)), "--want", "magic marker"]
    commands["plan/zaps"] += ["--charges", str(3 * times)]
    return {f"scale/{name}:{times}": command for name, command in commands.items()}


def all_commands(folder: Path) -> dict[str, list[str]]:
    """By name. Some read files that this writes into `folder`."""
    full_pack = "bench/inputs/full-pack.txt"
    return {
        "command/start": ["--version"],
        "command/risk": ["risk", "examples/adventurer.txt", "--source", "potion"],
        "command/risk:full_pack": ["risk", full_pack, "--source", "potion"],
        "command/forms": ["forms"],
        "command/forms:full_pack": ["forms", full_pack],
        "command/odds:horns": ["odds", *HORNS, "--zaps", "3", "--want", "magic marker"],
        "command/odds:rocks": ["odds", "bench/inputs/rocks.json", "--tally", "units"],
        **scaled(folder, 1),
        **scaled(folder, 10),
    }


def run(program: Path, arguments: list[str]) -> tuple[float, float] | None:
    """Its CPU nanoseconds and its peak MiB, or None if it fails."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([program, *arguments], stdin=quiet, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        return None
    return (usage.ru_utime + usage.ru_stime) * 1e9, usage.ru_maxrss / 1024
