"""Engine and connect() have the same methods, answers and errors."""

import gc
import inspect
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from google.protobuf import json_format
from harness import EXAMPLE, ROOT, reply, wait_until

import polyrules
from polyrules import _core, _engine
from polyrules.v1 import advice_pb2, plan_pb2, rules_pb2, scenario_pb2, state_pb2, trainer_pb2

ZAP = {"zap_piles": {}}
HORNS = {"piles": [{"items": ["4 blessed unicorn horns"]}], "actions": [ZAP]}
FOR_EVER = 10**12
CALLS = {
    "apply": ((HORNS,), {"seed": 1, "trial": 2}),
    "apply_batch": (([{"scenario": HORNS, "seed": 1}] * 2,), {}),
    "simulate": ((EXAMPLE,), {"seed": 1, "trials": 1000, "engine": "scalar"}),
    "odds": ((HORNS,), {"goals": ["magic marker"]}),
    "parse": (("a - 2 blessed +1 daggers",), {}),
    "list_rulesets": ((), {}),
    "list_tallies": ((), {}),
    "list_objects": (("slashem",), {"object_class": "wand"}),
    "list_species": ((), {"names": ["newt"]}),
    "plan": ((), {"inventory": "a - a unicorn horn", "charges": 2, "wants": ["magic marker"]}),
    "fodder": ((), {"want": "magic marker", "charges": 1, "chance": 0.1}),
    "forms": ((), {"features": ["flies"], "order": "speed"}),
    "risk": ((), {"source": "potion"}),
    "pet": ((ROOT / "examples/pet.json",), {"tries": 1}),
    "deal": (("form",), {"seed": 1}),
    "grade": (({"seed": 1},), {"answers": ["stop"]}),
    "explain": (({"odds": {"scenario": HORNS, "goals": ["magic marker"]}},), {}),
}


def test_every_rpc_has_a_method_with_every_field():
    methods = {
        name.replace("_", ""): method
        for name, method in vars(polyrules.Rules).items()
        if not name.startswith("_")
    }
    del methods["session"], methods["explain"]
    for file in (rules_pb2, plan_pb2, advice_pb2, trainer_pb2):
        (service,) = file.DESCRIPTOR.services_by_name.values()
        for rpc in service.methods:
            request = rpc.input_type
            if rpc.server_streaming:
                request = request.fields[0].message_type
            parameters = set(inspect.signature(methods.pop(rpc.name.lower())).parameters)
            assert parameters - {"self", "request", "timeout"} == set(request.fields_by_name)
    assert not methods
    assert len(_engine.Limits.__annotations__) == len(_core.LIMIT_RANGES)


@pytest.mark.parametrize("name", CALLS)
def test_a_server_answers_as_the_engine_does(engine, server, name):
    args, keywords = CALLS[name]
    result = getattr(engine, name)(*args, **keywords)
    assert result.message.ByteSize() > 0
    assert getattr(polyrules.connect(server), name)(*args, **keywords) == result
    assert pickle.loads(pickle.dumps(result)) == result
    assert str(result).strip()
    assert "<td" in result._repr_html_()
    assert polyrules.to_message(type(result.message), result.to_dict()) == result.message


def test_an_explanation_reads_as_the_reply_does(engine):
    (request,), _ = CALLS["explain"]
    assert str(engine.explain(request)) == str(engine.odds(**request["odds"]))


@pytest.mark.parametrize("kind", ["polypile", "form"])
def test_a_drill_can_be_played_from_its_text(engine, kind):
    deal = engine.deal(kind, seed=4)
    options = [it.name for it in deal.question.choices] or [deal.question.pack[0].letter]
    for shown in (*options, *(it.name for it in deal.question.wants)):
        assert shown in str(deal)
    graded = engine.grade(deal.drill, answers=options[:1])
    (grade,) = graded.grades
    told = [line.text for block in grade.story.blocks for line in block.outline.lines]
    assert told
    for shown in (f"regret {grade.regret:.2f}", *grade.reasons, *told, "Round 2 of"):
        assert shown in str(graded)


def test_it_answers_as_the_command_line_does(engine):
    told = reply("apply", EXAMPLE, "--seed", "7")
    assert engine.apply(EXAMPLE, seed=7).message == polyrules.to_message(
        rules_pb2.ApplyResponse, told
    )


def test_every_form_of_a_request_means_the_same(engine):
    item = state_pb2.Item(name="unicorn horn", buc=state_pb2.BUC_BLESSED)
    scenario = scenario_pb2.Scenario(depth=3, piles=[{"items": [item]}], actions=[ZAP])
    expected = engine.simulate(scenario, trials=500, seed=2**63)
    lenient = {"name": "Unicorn Horn", "BUC": "blessed"}
    for same in (
        json_format.MessageToDict(scenario),
        {"depth": np.int8(3), "piles": ({"items": np.array([lenient])},), "actions": [ZAP]},
        {"depth": np.float32(3), "piles": [{"items": [item]}], "actions": scenario.actions},
        {"depth": 3, "piles": [{"items": [{**lenient, "BUC": item.buc}]}], "actions": [ZAP]},
    ):
        assert engine.simulate(same, trials=5e2, seed=np.uint64(2**63)) == expected
    whole = rules_pb2.SimulateRequest(scenario=scenario, trials=500, seed=2**63)
    assert engine.simulate(whole) == expected


def test_keywords_replace_a_requests_fields_in_a_copy(engine):
    scenario = polyrules.to_message(scenario_pb2.Scenario, HORNS)
    request = rules_pb2.SimulateRequest(scenario=scenario, first_trial=9, tallies=["golem"])
    result = engine.simulate(request, first_trial=0, tallies=["stacks"])
    assert (result.first_trial, list(result)) == (0, ["stacks"])
    assert (request.first_trial, request.tallies) == (9, ["golem"])


@pytest.mark.parametrize(
    ("scenario", "keywords", "field", "cause"),
    [
        ({"piles": [{"items": [{"name": "unicorn hron"}]}]}, {}, "piles[0].items[0].name", "horn"),
        ({"hero": {"level": "high"}}, {}, "hero.level", "high"),
        ({"hero": {"levle": 3}}, {}, "hero", "level"),
        ({"hero": {"level": float("nan")}}, {}, "hero.level", "nan"),
        ({"piles": [{"items": [object()]}]}, {}, "piles[0].items[0]", "object"),
        ({"ruleset": "\ud800"}, {}, "ruleset", "Unicode"),
        (HORNS, {"trials": -1}, "trials", "-1"),
        (HORNS, {"trials": 0}, "trials", "at least 1"),
        (HORNS, {"tallies": "stacks"}, "tallies", "list"),
        (HORNS, {"timeout": 0}, "timeout", "above 0"),
        (5, {}, None, "Scenario"),
        (rules_pb2.OddsRequest(), {}, None, "OddsRequest"),
    ],
)
def test_an_error_names_the_field(rules, scenario, keywords, field, cause):
    with pytest.raises(polyrules.InvalidArgumentError, match=cause) as caught:
        rules.simulate(scenario, **keywords)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert isinstance(error, ValueError)
        assert (error.code, error.field) == ("INVALID_ARGUMENT", field)


def test_a_dict_within_itself_is_refused(engine):
    bag = {"name": "sack"}
    bag["contents"] = [bag]
    with pytest.raises(polyrules.LimitError, match="within itself"):
        engine.apply({"piles": [{"items": [bag]}]})


def test_an_engine_takes_limits_and_pickles_with_them():
    engine = pickle.loads(pickle.dumps(polyrules.Engine(max_trials=np.int64(10))))
    assert engine.simulate(HORNS, trials=10).trials == 10
    with pytest.raises(polyrules.LimitError, match="which is 10"):
        engine.simulate(HORNS, trials=11)
    with pytest.raises(polyrules.InvalidArgumentError, match=r"max_stacks: .* 1 to 60000"):
        polyrules.Engine(max_stacks=60_001)
    with pytest.raises(TypeError, match="max_trials"):
        polyrules.Engine(trials=5)


def test_timeouts(rules, server):
    with pytest.raises(polyrules.DeadlineExceededError, match=r"0\.05 s"):
        rules.simulate(HORNS, trials=FOR_EVER, timeout=0.05)
    assert rules.simulate(HORNS, trials=5).trials == 5
    for hasty in (polyrules.Engine(timeout=0.05), polyrules.connect(server, timeout=0.05)):
        with pytest.raises(TimeoutError):
            list(hasty.watch_simulation(HORNS, trials=FOR_EVER))


def test_another_thread_runs_during_a_call_and_ctrl_c_ends_it(rules):
    main = threading.main_thread().ident
    threading.Timer(0.2, signal.pthread_kill, (main, signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        rules.simulate(HORNS, trials=FOR_EVER, timeout=100)
    assert rules.simulate(HORNS, trials=5).trials == 5


def test_threads_share_one(rules):
    def play(seed):
        return rules.simulate(EXAMPLE, seed=seed % 4, trials=20_000)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(32))) == [play(seed) for seed in range(4)] * 8


def test_a_watch_ends_with_the_whole_however_slow_its_reader(rules):
    keywords = {"trials": 1_000_000, "seed": 1, "engine": "scalar", "threads": 1}
    seen = []
    for so_far in rules.watch_simulation(EXAMPLE, **keywords):
        seen.append(so_far)
        time.sleep(0.6)
    assert seen[-1] == rules.simulate(EXAMPLE, **keywords)
    assert [it.trials for it in seen] == sorted({it.trials for it in seen})


def test_a_watch_that_is_dropped_stops(rules):
    before = threading.active_count()
    for so_far in rules.watch_simulation(HORNS, trials=FOR_EVER):
        assert 0 < so_far.trials < FOR_EVER
        break
    gc.collect()
    wait_until(lambda: threading.active_count() <= before, "the simulation stops")


def test_a_session_plays_as_apply_does(rules):
    with rules.session() as session:
        session.start({**HORNS, "actions": []}, seed=3)
        session.fork(1)
        session.fork(2, seed=4)
        session.restore(session.snapshot(), world=3)
        session.fork(4)
        session.reseed(5, world=4)
        odds = session.odds([ZAP], tallies=["stacks"])
        assert odds["stacks"] == rules.odds(HORNS, tallies=["stacks"])["stacks"]
        for world, seed in enumerate([3, 3, 4, 3, 5]):
            played = rules.apply(HORNS, seed=seed)
            assert session.step([ZAP], world=world).events == played.events
            assert session.state(world=world) == played.end_state
        session.drop(world=1)
        with pytest.raises(polyrules.FailedPreconditionError, match="no world 1"):
            session.state(world=1)
        damaged = session.snapshot()
        damaged.checksum ^= 1
        with pytest.raises(polyrules.DataLossError):
            session.restore(damaged)
        assert "unicorn horn" in str(session.start(HORNS))
    with pytest.raises(polyrules.FailedPreconditionError, match="closed"):
        session.state()
