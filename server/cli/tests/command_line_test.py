"""The program's commands, in process and against its own server."""

import json
import os
import pty
import select
import signal
import socket
import subprocess
import unittest
from collections import Counter
from pathlib import Path
from typing import Any

from harness import BINARY, EXAMPLE, PATIENCE, ROOT, output, reply, run, serving, started

SIMULATE = ("simulate", EXAMPLE, "--seed", "7", "--tally", "items.name", "--tally", "golem,stacks")
ENDLESS = (*SIMULATE, "--trials", "1e12", "--format", "json")
ENGINES = ("scalar", "batch")


def pile(*items: dict[str, Any]) -> bytes:
    return json.dumps({"piles": [{"items": items}], "actions": [{"zap_piles": {}}]}).encode()


class Repeatability(unittest.TestCase):
    def test_threads_and_transport_change_nothing(self) -> None:
        with serving() as server:
            for engine in ENGINES:
                for form in ("table", "json", "csv"):
                    args = (*SIMULATE, "--trials", "30_000", "--engine", engine, "--format", form)
                    expected = output(*args, "--threads", "1")
                    self.assertIn(engine, expected)
                    self.assertEqual(output(*args, "--threads", "2"), expected)
                    self.assertEqual(output(*args, "--server", server.address), expected)

    def test_other_commands_are_the_same_over_grpc(self) -> None:
        commands = [("apply", EXAMPLE, "--seed", "7"), ("rulesets",), ("tallies",)]
        commands += [("objects", "--class", "wand"), ("species", "Newt", "--ruleset", "slashem")]
        with serving() as server:
            for args in commands:
                self.assertGreater(len(output(*args).splitlines()), 1)
                self.assertEqual(output(*args, "--server", server.address), output(*args))

    def test_split_runs_add_up(self) -> None:
        for engine in ENGINES:
            args = (*SIMULATE, "--engine", engine)
            whole = reply(*args, "--trials", "10000")["tallies"]
            head = reply(*args, "--trials", "3333")["tallies"]
            tail = reply(*args, "--trials", "6667", "--first-trial", "3333")["tallies"]
            self.assertEqual(sum(whole["golem"].values()), 10000)
            for name, counts in whole.items():
                self.assertEqual(Counter(head[name]) + Counter(tail[name]), Counter(counts))

    def test_a_chosen_seed_survives_javascript_and_repeats_the_run(self) -> None:
        first = reply("simulate", EXAMPLE)
        self.assertLess(first["seed"], 2**53)
        self.assertEqual(reply("simulate", EXAMPLE, "--seed", str(first["seed"])), first)
        self.assertNotEqual(reply("simulate", EXAMPLE)["seed"], first["seed"])

    def test_apply_plays_the_scalar_engines_trial(self) -> None:
        state = reply("apply", EXAMPLE, "--seed", "7", "--trial", "41")["end_state"]
        names = Counter(item["name"] for heap in state["piles"] for item in heap.get("items", []))
        tallied = reply(*SIMULATE, "--engine", "scalar", "--first-trial", "41", "--trials", "1")
        self.assertEqual(names, Counter(tallied["tallies"]["items.name"]))

    def test_every_example_runs_and_its_end_state_is_a_start(self) -> None:
        examples = sorted((ROOT / "examples").glob("*.json"))
        self.assertTrue(examples)
        for example in map(str, examples):
            with self.subTest(example):
                self.assertIn("95% interval", output("simulate", example, "--trials", "1000"))
                self.assertIn("End state", output("apply", example, "--seed", "1"))
                state = output("apply", example, "--seed", "1", "--format", "state")
                again = output("apply", "-", "--format", "state", stdin=state.encode())
                self.assertEqual(again, state)


class Input(unittest.TestCase):
    def refuses(self, *args: str, stdin: bytes = b"", saying: str) -> None:
        done = run(*args, stdin=stdin)
        self.assertIn(done.returncode, (1, 2))
        self.assertEqual(done.stdout, b"")
        self.assertRegex(done.stderr.decode(), r"\Apolyrules: [ -~]*\n\Z")
        self.assertIn(saying, done.stderr.decode())

    def test_how_a_file_was_saved_makes_no_difference(self) -> None:
        text = "\ufeff" + Path(EXAMPLE).read_text().upper().replace("\n", "\r\n")
        expected = output("apply", EXAMPLE, "--seed", "3")
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            self.assertEqual(
                output("apply", "-", "--seed", "3", stdin=text.encode(encoding)), expected
            )

    def test_a_bad_scenario_is_named(self) -> None:
        faults = {
            pile({"name": "apple"}, {"name": "unicorn hron"}): "piles[0].items[1].name: "
            'no "unicorn hron" in nethack-3.6; did you mean "unicorn horn"?',
            pile({"name": "long sword", "quantity": 5}): "piles[0].items[0].quantity: ",
            pile({"name": "apple", "copies": 10001}): "stacks",
            pile({"nme": "apple"}): 'piles[0].items[0]: no field "nme"; did you mean "name"?',
            pile({"name": "\x1b[2J\n"}): "piles[0].items[0].name: ",
            b'{\n"depth": 3,\n}': "standard input: line 3, column 1: ",
            b" " * (5 << 20): "4194304",
        }
        with serving() as server:
            for scenario, message in faults.items():
                for where in ((), ("--server", server.address)):
                    for command in ("apply", "simulate"):
                        self.refuses(command, "-", *where, stdin=scenario, saying=message)

    def test_a_bad_argument_is_named(self) -> None:
        self.refuses("simulate", "absent\x1b\n.json", saying=r"absent\x1b\n.json: No such file")
        self.refuses("simulate", str(ROOT), saying="Is a directory")
        self.refuses("simulate", saying="FILE")
        self.refuses(*SIMULATE, "--tally", "golm", saying='did you mean "golem"')
        self.refuses(*SIMULATE, "--trials", "0", saying="trials")
        self.refuses(*SIMULATE, "--trials", "-1", saying="--trials")
        self.refuses(*SIMULATE, "--trials", "1.5", saying="not a whole number")
        self.refuses(*SIMULATE, "--trials", "1,000", saying="not plainly a whole number")
        self.refuses(*SIMULATE, "--trials", "2e12", saying="limit")
        self.refuses(*SIMULATE, "--first-trial", str(2**64 - 2), saying="first_trial")
        self.refuses(*SIMULATE, "--format", "xml", saying="table|json|csv")
        self.refuses(*SIMULATE, "--server", "localhost", saying="HOST:PORT")
        self.refuses("serve", "--listen", "0", "--max-stacks", "1e6", saying="--max-stacks")

    def test_a_servers_limits_hold_for_the_whole_run(self) -> None:
        with serving("--max-trials", "500", "--max-stacks", "2") as server:
            args = ("simulate", "-", "--server", server.address, "--trials")
            apple = pile({"name": "apple"})
            self.assertEqual(reply(*args, "500", stdin=apple)["trials"], 500)
            self.refuses(*args, "501", stdin=apple, saying="500")
            self.refuses(*args, "1", stdin=pile({"name": "apple", "copies": 3}), saying="stacks")

    def test_a_port_without_a_server_is_named(self) -> None:
        with socket.socket() as reserved:
            reserved.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{reserved.getsockname()[1]}"
            self.refuses("rulesets", "--server", address, saying=f"no server answers at {address}")
            self.refuses("serve", "--listen", address, saying=f"can't listen on {address}")

    def test_output_that_cannot_be_written_is_a_failure(self) -> None:
        with open(EXAMPLE, "rb") as read_only:
            done = subprocess.run([BINARY, "rulesets"], stdout=read_only, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"can't write", done.stderr)


class Signals(unittest.TestCase):
    def interrupt_after_progress(self, *args: str) -> Any:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        with started(BINARY, *args, stderr=terminal) as process:
            self.assertTrue(select.select([screen], [], [], PATIENCE)[0])
            self.assertIn(b"trials", os.read(screen, 1000))
            process.send_signal(signal.SIGINT)
            printed, _ = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 130)
        return json.loads(printed)

    def test_ctrl_c_prints_the_trials_so_far(self) -> None:
        with serving() as server:
            for where in ((), ("--server", server.address)):
                partial = self.interrupt_after_progress(*ENDLESS, *where)
                self.assertTrue(partial["interrupted"])
                complete = reply(*SIMULATE, "--trials", str(partial["trials"]))
                self.assertEqual(partial["tallies"], complete["tallies"])

    def test_a_busy_server_stops_cleanly(self) -> None:
        for stop in (signal.SIGINT, signal.SIGTERM):
            with serving() as server:
                command = (BINARY, *ENDLESS, "--server", server.address)
                with started(*command, stderr=subprocess.DEVNULL) as client:
                    server.wait_until_busy()
                    server.process.send_signal(stop)
                    self.assertEqual(server.process.wait(PATIENCE), 0)
                    self.assertEqual(client.wait(PATIENCE), 1)


class Plans(unittest.TestCase):
    def test_alike_items_are_one_line_and_none_is_called_by_its_id(self) -> None:
        pack = b"a blessed unicorn horn\n" * 12 + b"an uncursed dagger\n"
        text = output("plan", "-", "--charges=3", "--want=magic marker", stdin=pack)
        self.assertEqual(text.count("unicorn horn"), 1)
        self.assertRegex(text, r"12 blessed unicorn horns +4 +4 +4")
        self.assertIn("an uncursed dagger: it can't become anything wanted", text)
        self.assertNotIn("#", text)

    def test_part_of_a_stack_has_its_count(self) -> None:
        pack = b"a - 300 uncursed scrolls of light\n"
        plan = ("plan", "-", "--charges=1", "--want=scroll of taming", "--golem-price=9")
        text = output(*plan, stdin=pack)
        self.assertRegex(text, r"\n(\d+)a - \1 uncursed scrolls of light")
        self.assertRegex(text, r"\n  \d+a: it would gain too little")

    def test_regret_is_at_the_top_of_the_json_even_if_there_is_none(self) -> None:
        pack = b"a - a blessed unicorn horn\nw - a wand of polymorph (0:1)\n"
        arguments = ("plan", "-", "--want=magic marker", "--layout=a", "--format=json")
        self.assertEqual(json.loads(output(*arguments, stdin=pack))["regret"], 0)


if __name__ == "__main__":
    unittest.main()
