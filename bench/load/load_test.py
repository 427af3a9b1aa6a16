"""Runs the load generator briefly. It checks counts and verdicts, and never times."""

import contextlib
import os
import pathlib
import re
import shutil
import signal
import subprocess
import tempfile
import unittest

BIN = pathlib.Path(os.environ["POLYRULES_BUILD"]) / "bin"
LOAD = BIN / "polyrules_load"
SERVE = (BIN / "polyrules", "serve", "--listen", "127.0.0.1:0")
USERS = "--bots 10 --trainers 2 --planners 2 --trials 1000"
MIX = f"mix --seconds 1 {USERS}"
SENT = {"Session": 40, "Apply": 10, "ApplyBatch": 4, "Simulate": 2, "Plan": 2, "Odds": 2}


def load(arguments, program=LOAD):
    return subprocess.run(
        [program, *arguments.split()], capture_output=True, text=True, timeout=300, check=False
    )


def row(output, name):
    """The cells of the first row of a table that starts with `name`."""
    for line in output.splitlines():
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if line.startswith("|") and cells[0] == name:
            return cells[1:]
    raise AssertionError(f"no row {name} in:\n{output}")


def counts(output, name):
    """Sent, right, wrong and lost."""
    return [int(cell) for cell in row(output, name)[:4]]


@contextlib.contextmanager
def serving(*command):
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.kill()


class LoadTest(unittest.TestCase):
    def passes(self, arguments):
        run = load(arguments)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        self.assertIn(" 0 wrong, 0 lost", run.stdout)
        return run.stdout

    def test_mix_sends_what_it_says_and_all_is_right(self):
        output = self.passes(MIX)
        for name, sent in SENT.items():
            self.assertEqual(counts(output, name), [sent, sent, 0, 0], name)

    def test_replies_of_other_seeds_are_wrong(self):
        run = load(MIX + " --wrong-seeds")
        self.assertEqual(run.returncode, 1)
        self.assertIn("wrong", run.stderr)
        for name, sent in SENT.items():
            # A fork's reply is the same for any seed.
            least = sent // 2 if name == "Session" else sent
            self.assertGreaterEqual(counts(run.stdout, name)[2], least, name)

    def test_the_echo_server_is_wrong(self):
        with serving(LOAD, "echo") as (_, address):
            run = load(f"{MIX} --server {address}")
        self.assertEqual(run.returncode, 1)
        self.assertEqual(counts(run.stdout, "Apply"), [10, 0, 10, 0])
        self.assertEqual(counts(run.stdout, "Session"), [40, 0, 40, 0])
        self.assertEqual(row(run.stdout, "Plan")[-1], "UNIMPLEMENTED=2")

    def test_a_server_that_hangs_or_dies_loses_replies(self):
        for fate in signal.SIGSTOP, signal.SIGKILL:
            with self.subTest(fate), serving(*SERVE) as (server, address):
                flags = f"mix --seconds 2 {USERS} --patience 0.2 --server {address}"
                command = [LOAD, *flags.split()]
                with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
                    run.stdout.readline()  # It has connected.
                    server.send_signal(fate)
                    output = run.stdout.read()
                self.assertEqual(run.returncode, 1)
                sent, right, wrong, lost = counts(output, "Session")
                self.assertEqual((sent, right + lost, wrong), (80, 80, 0))
                self.assertGreater(lost, 0)

    def test_chaos_loses_nothing(self):
        output = self.passes(
            "chaos --seconds 20 --bots 100 --fault-interval 1.5 --longest-freeze 2"
        )
        self.assertEqual(counts(output, "Session"), [8000, 8000, 0, 0])
        for event in (
            "Graceful stops",
            "Kills",
            "Freezes",
            "Connections cut",
            "Sessions moved by a farewell",
            "Sessions replayed from their snapshots",
        ):
            self.assertGreater(int(row(output, event)[0]), 0, event)

    def test_chaos_finds_a_server_that_does_not_drain(self):
        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        abrupt = folder / "polyrules"
        abrupt.write_text(
            f'#!/bin/sh\nsetpriv --pdeathsig KILL "{SERVE[0]}" "$@" &\ntrap "exit 0" TERM\nwait\n'
        )
        abrupt.chmod(0o755)
        run = load(
            f"chaos --seconds 3 {USERS} --fault-interval 0.5 --only-stops",
            shutil.copy(LOAD, folder),
        )
        self.assertEqual(run.returncode, 1)
        self.assertGreater(counts(run.stdout, "Session")[3], 0)

    def test_ceiling_measures_every_row(self):
        output = self.passes("ceiling --seconds 0.05 --repetitions 1 --in-flight 2 --trials 1000")
        for name in "Apply", "Apply, omit_events", "Session step", "ApplyBatch", "Simulate":
            self.assertRegex(row(output, name)[-1], r"^\d+% to \d+%$|^- to -$")

    def test_soak_goes_round_its_scripts(self):
        output = self.passes(
            "soak --sessions 20 --usual-sessions 2 --rate 50 --seconds 1 --usual-seconds 0.2"
            " --interval 0.5"
        )
        self.assertEqual(counts(output, "20 sessions"), [1000, 1000, 0, 0])
        self.assertGreater(float(row(output, "0.5")[1]), 0)

    def test_saturation_accounts_for_every_call(self):
        output = self.passes(
            "saturation --seconds 0.2 --rate 50 --long-trials 50000 --trials 50000 --repetitions 2"
        )
        self.assertEqual(counts(output, "Apply, idle"), [10, 10, 0, 0])
        total = re.search(r"In all: (\d+) sent, (\d+) right.*errors: (.*)", output)
        errors = sum(int(count) for count in re.findall(r"=(\d+)", total[3]))
        self.assertEqual(int(total[1]), int(total[2]) + errors)

    def test_bad_flags_are_refused(self):
        for arguments in "", "mix --seconds 0", "mix --tls", "soak --sessions 0":
            self.assertEqual(load(arguments).returncode, 2, arguments)


if __name__ == "__main__":
    unittest.main()
