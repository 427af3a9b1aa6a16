"""Runs the built polyrules program for the end-to-end tests."""

import json
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("POLYRULES_BUILD", ROOT / "build"))
BINARY = BUILD / "bin" / "polyrules"
EXAMPLE = str(ROOT / "examples" / "polypile.json")
PATIENCE = 120  # seconds; it only turns a hang into a failure


def run(*args: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([BINARY, *args], input=stdin, capture_output=True, timeout=PATIENCE)


def output(*args: str, stdin: bytes = b"") -> str:
    done = run(*args, stdin=stdin)
    assert (done.returncode, done.stderr) == (0, b""), done
    return done.stdout.decode()


def reply(*args: str, stdin: bytes = b"") -> Any:
    return json.loads(output(*args, "--format", "json", stdin=stdin))


@contextmanager
def started(*command: str | Path, stderr: int | None = None) -> Iterator[subprocess.Popen[str]]:
    """A process that doesn't outlive the block."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)


@dataclass
class Server:
    process: subprocess.Popen[str]
    address: str
    http_address: str = ""

    def cpu_ticks(self) -> int:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12])

    def wait_until_busy(self) -> None:
        start = self.cpu_ticks()
        wait_until(lambda: self.cpu_ticks() > start + 30, "the server computes")

    def wait_until_idle(self) -> None:
        def idle() -> bool:
            before = self.cpu_ticks()
            time.sleep(0.5)
            return self.cpu_ticks() == before

        wait_until(idle, "the server stops computing")


@contextmanager
def serving(*flags: str) -> Iterator[Server]:
    with started(BINARY, "serve", "--listen", "127.0.0.1:0", *flags) as process:
        assert process.stdout
        line = process.stdout.readline()
        announced = re.fullmatch(r"listening on (127\.0\.0\.1:[1-9]\d*)\n", line)
        assert announced, line
        http_address = process.stdout.readline().split()[-1] if "--http" in flags else ""
        yield Server(process, announced[1], http_address)
