"""A snapshot continues identically on another server, and a damaged one is refused."""

import random
import unittest
import zlib

import grpc
from clients import Code
from schema import as_json
from servers import ServerTest
from workloads import ZAP, horns

RULESETS = ("nethack-3.6", "slashem")
SCENARIO = {
    **horns(30),
    "hero": {"level": 20, "carried": [{"name": "long sword"}, {"name": "oil lamp"}]},
    "monster": {"species": "large dog", "tame": True, "distance": 3},
}
ROUND = (ZAP, {"polymorph_self": {"source": "SOURCE_WAND"}}, {"wait": {"turns": 300}})
STEPS = [{"step": {"actions": [action], "with_state": True}} for action in ROUND * 4]


def play(session, steps):
    return [session.ask(**step) for step in steps]


class Failover(ServerTest):
    def test_a_run_ends_the_same_after_its_server_is_killed(self):
        doomed, spare = self.serve(), self.serve()
        to_doomed, to_spare = self.connect(doomed), self.connect(spare)
        runs = []
        for seed, cut in enumerate(range(1, len(STEPS) - 1)):
            scenario = {**SCENARIO, "ruleset": RULESETS[seed % len(RULESETS)]}
            opening = {"start": {"scenario": scenario, "seed": seed}}
            unbroken = to_doomed.session()
            expected = play(unbroken, [opening, *STEPS]), unbroken.snapshot()
            broken = to_doomed.session()
            played = play(broken, [opening, *STEPS[:cut]])
            runs.append((cut, expected, played, broken.snapshot(), broken))
            broken.ask(**STEPS[cut])  # This one is lost with the server.

        doomed.process.kill()
        doomed.exit_code()
        for cut, expected, played, snapshot, broken in runs:
            with self.subTest(cut=cut):
                self.assertRaises(grpc.RpcError, broken.ask, state={})
                resumed = to_spare.session()
                resumed.restore(snapshot)
                ending = play(resumed, STEPS[cut:])
                self.assertEqual((played + ending, resumed.snapshot()), expected)


class Damage(ServerTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.session = self.started_session(self.connect(self.server))
        self.good = self.session.snapshot()

    def tearDown(self):
        self.assertEqual(self.session.snapshot(), self.good)
        self.assert_serves_others(self.server)

    def restore_with(self, world=0, **changes):
        fields = {field.name: value for field, value in self.good.ListFields()}
        changed = type(self.good)(**{**fields, **changes})
        return self.session.refusal({"world": world, "restore": as_json(changed)})

    def test_any_changed_byte(self):
        chance = random.Random(1)
        for position in range(len(self.good.content)):
            content = bytearray(self.good.content)
            content[position] ^= 1 << chance.randrange(8)
            self.assertEqual(self.restore_with(content=bytes(content)), Code.DATA_LOSS, position)

    def test_cut_short(self):
        for length in (0, 1, len(self.good.content) - 1):
            self.assertEqual(self.restore_with(content=self.good.content[:length]), Code.DATA_LOSS)

    def test_the_checksum(self):
        self.assertEqual(self.good.checksum, zlib.crc32(self.good.content))
        self.assertEqual(self.restore_with(checksum=self.good.checksum ^ 1), Code.DATA_LOSS)

    def test_garbage_under_a_right_checksum(self):
        garbage = b"\xff" * 40
        code = self.restore_with(content=garbage, checksum=zlib.crc32(garbage))
        self.assertEqual(code, Code.DATA_LOSS)

    def test_an_empty_snapshot(self):
        self.assertEqual(self.session.refusal({"restore": {}}), Code.DATA_LOSS)

    def test_a_later_version(self):
        self.assertEqual(self.restore_with(version=2), Code.FAILED_PRECONDITION)

    def test_a_refused_snapshot_makes_no_world(self):
        self.assertEqual(self.restore_with(world=5, content=b"x"), Code.DATA_LOSS)
        for command in ("step", "state", "odds", "snapshot", "fork", "reseed"):
            code = self.session.refusal({"world": 5, command: {}})
            self.assertEqual(code, Code.FAILED_PRECONDITION, command)


if __name__ == "__main__":
    unittest.main()
