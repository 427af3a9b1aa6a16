"""Runs clang-tidy on the units of a build that hold some files: tidy.py BUILD FILE...

A unit that has passed is skipped until it, one of its headers, its command or the checks change.
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# From release 21 on it leaves the libraries' headers alone, which took most of its time.
TIDY, SCAN = "clang-tidy-22", "clang-scan-deps-22"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "polyrules", "tidy")


@dataclass(frozen=True)
class Unit:
    file: str
    command: str
    inputs: list[Path]

    def key(self, version: str) -> str:
        """The same in any checkout."""
        digests = [digest(path) for path in (ROOT / ".clang-tidy", *self.inputs)]
        text = "\n".join([version, self.command, *digests]).replace(str(ROOT), "")
        return hashlib.sha256(text.encode()).hexdigest()


@functools.cache
def resolved(name: str) -> Path:
    return Path(name).resolve()


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


def units_of(build: str) -> list[Unit]:
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    # Neither protoc's code nor nanobind's is ours.
    ours = [it for it in entries if not re.search(r"\.pb\.cc$|/site-packages/", it["file"])]
    commands = {it["file"]: it["command"] for it in ours}
    with tempfile.NamedTemporaryFile("w") as chosen:
        json.dump(ours, chosen)
        chosen.flush()
        scan = [SCAN, "-compilation-database", chosen.name, "-format", "experimental-full"]
        found = json.loads(subprocess.check_output(scan))["translation-units"]
    return [
        Unit(it["input-file"], commands[it["input-file"]], [*map(resolved, it["file-deps"])])
        for it in (unit["commands"][0] for unit in found)
    ]


def passes(unit: Unit, build: str, version: str) -> bool:
    stamp = PASSED / unit.key(version)
    if stamp.exists():
        return True
    done = subprocess.run([TIDY, "-p", build, "--quiet", unit.file], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout, done.stderr, sep="", end="", flush=True)
        return False
    stamp.touch()
    return True


def main(build: str, *names: str) -> int:
    files = set(map(resolved, names))
    version = subprocess.check_output([TIDY, "--version"], text=True)
    units = [unit for unit in units_of(build) if files.intersection(unit.inputs)]
    # The largest first, so that none is left running alone.
    units.sort(key=lambda unit: -len(unit.inputs))
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: passes(unit, build, version), units))
    unbuilt = files.difference(*(unit.inputs for unit in units))
    for file in sorted(unbuilt):
        print(f"{file}: no target compiles it")
    return 0 if all(results) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
