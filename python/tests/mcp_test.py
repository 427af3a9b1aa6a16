"""polyrules-mcp, through the SDK's own client."""

import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from harness import PATIENCE, ROOT, output, serving
from mcp import Client, MCPError, StdioServerParameters, stdio_client

import polyrules
from polyrules.mcp._tools import TOOLS

PROGRAM = [sys.executable, "-m", "polyrules.mcp"]
FODDER, ADVENTURER, SCREEN = (
    ROOT / f"examples/{name}.txt" for name in ("fodder", "adventurer", "screen")
)
PLAN = {"text": FODDER.read_text(), "wants": ["magic marker"]}


class Agent:
    """The client, for tests that have no event loop."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def tools(self):
        return self.portal.call(self.client.list_tools).tools

    def start(self, tool, /, **arguments):
        return self.portal.start_task_soon(self.client.call_tool, tool, arguments)

    def _text(self, tool, arguments, is_error):
        result = self.start(tool, **arguments).result(PATIENCE)
        (content,) = result.content
        assert result.is_error == is_error, content.text
        return content.text

    def answer(self, tool, /, **arguments):
        return self._text(tool, arguments, is_error=False)

    def error(self, tool, /, **arguments):
        return self._text(tool, arguments, is_error=True)


@contextmanager
def connected(*flags, **options):
    program = StdioServerParameters(command=PROGRAM[0], args=[*PROGRAM[1:], *flags])
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(stdio_client(program), **options)) as client,
    ):
        yield Agent(portal, client)


@pytest.fixture(scope="module")
def agent():
    with connected() as agent:
        yield agent


@pytest.fixture
def silent_server():
    """A socket on loopback that never answers, and its address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        yield listener, f"127.0.0.1:{listener.getsockname()[1]}"


def report(*arguments, stdin=""):
    text = output(*map(str, arguments), stdin=stdin.encode())
    return text.replace("--rows 0", "rows=0").rstrip("\n")


def run(*command):
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE
    )


def test_tools_are_described_and_read_only(agent):
    tools = agent.tools()
    assert [tool.name for tool in tools] == list(TOOLS)
    assert "Assumed" in agent.client.instructions
    for tool in tools:
        assert tool.title and tool.description.endswith(".")
        assert tool.annotations.read_only_hint and not tool.annotations.open_world_hint
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
        assert not re.search(r'"(\$ref|anyOf|title)"', json.dumps(tool.input_schema))
        assert "slashem" in tool.input_schema["properties"]["ruleset"]["enum"]
    # A host sends these with every turn of its model.
    assert len(json.dumps([(it.description, it.input_schema) for it in tools])) < 20_000


def test_the_manual_names_every_tool_and_argument(agent):
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs/mcp.md").read_text()))
    for tool in agent.tools():
        hero = tool.input_schema["properties"].get("hero", {}).get("properties", {})
        assert {tool.name, *tool.input_schema["properties"], *hero} <= named


def test_a_plan_has_every_step_and_warning(agent):
    text = agent.answer("plan_polypile", **PLAN, holy_water=2)
    assert text == report("plan", FODDER, "--want=magic marker", "--holy-water=2")
    for part in ("First dip into holy water", "your last unicorn horn", "golem", "Assumed:"):
        assert part in text


def test_a_layout_is_graded(agent):
    text = agent.answer("plan_polypile", **PLAN, layout="m n o", identify=2)
    assert "regret of your layout" in text
    assert text == report("plan", FODDER, "--want=magic marker", "--layout=m n o", "--identify=2")


def test_no_charges_is_not_the_default(agent):
    assert "Stop: " in agent.answer("plan_polypile", **PLAN, charges=0)
    assert "Stop: " not in agent.answer("plan_polypile", **PLAN, charges=None, hero=None)


@pytest.mark.parametrize(
    ("tool", "arguments", "command"),
    [
        ("read_screen", {"text": SCREEN.read_text()}, ["parse", SCREEN]),
        (
            "rank_fodder",
            {"want": "magic marker", "charges": 6, "chance": 0.75, "rows": 2},
            ["fodder", "--want=magic marker", "--charges=6", "--chance=0.75", "--rows=2"],
        ),
        (
            "choose_form",
            {"text": ADVENTURER.read_text(), "features": ["all armor"], "order": "damage"},
            ["forms", ADVENTURER, "--with=all-armor", "--sort=damage", "--rows=8"],
        ),
        (
            "choose_form",
            {"text": ADVENTURER.read_text(), "name": "xorn", "rows": 1},
            ["forms", ADVENTURER, "--name=xorn"],
        ),
        (
            "assess_risk",
            {"text": SCREEN.read_text(), "source": "potion", "hero": {"race": "dwarf"}},
            ["risk", SCREEN, "--source=potion", "--race=dwarf"],
        ),
        (
            "assess_risk",
            {"ruleset": "slashem", "hero": {"race": "doppelganger"}, "source": "#youpoly"},
            ["risk", "-", "--ruleset=slashem", "--race=doppelganger", "--source=youpoly"],
        ),
        (
            "advise_pet",
            {"monster": {"species": "kitten"}, "values": [{"species": "titan", "value": 50}]},
            ["pet", "--species=kitten", "--value=titan=50", "--rows=8"],
        ),
    ],
)
def test_answers_are_the_command_lines_reports(agent, tool, arguments, command):
    assert agent.answer(tool, **arguments) == report(*command, stdin="{}")


def test_a_short_ranking_owns_up_and_keeps_the_assumptions(agent):
    short, whole = (agent.answer("choose_form", rows=rows) for rows in (3, 0))
    (remark,) = set(short.splitlines()[8:]) - set(whole.splitlines())
    assert re.fullmatch(r"\(\d{3} more; rows=0 shows all\)", remark)
    assert short.partition("Assumed:")[2] == whole.partition("Assumed:")[2] != ""


def test_a_long_pack_is_read_to_its_end(agent):
    text = agent.answer("read_screen", text="a dagger\n" * 60 + "a magic lamp")
    assert "magic lamp" in text


def test_corrections_override_the_text(agent):
    hero = {"role": "monk", "gender": "female", "alignment": "chaotic", "level": 9, "hp": 30}
    hero |= {"max_hp": 70, "energy": 7, "max_energy": 8, "nutrition": 800, "luck": 3}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in hero.items()]
    hero |= {"attributes": {"con": 17, "int": 9}, "intrinsics": ["polymorph control"]}
    flags += ["--con=17", "--int=9", "--intrinsic=polymorph control", "--ruleset=xnethack"]
    asked = {"text": SCREEN.read_text(), "source": "wand", "answers": ["xorn"]}
    text = agent.answer("assess_risk", **asked, ruleset="xnethack", hero=hero, ignore_labels=True)
    assert text.startswith("xNetHack")
    assert text == report(
        "risk", SCREEN, "--source=wand", "--answer=xorn", "--ignore-labels", *flags
    )


def test_a_source_may_have_its_full_name(agent):
    for name, source in (("polymorph trap", "trap"), ("Potion of Polymorph", "potion")):
        assert agent.answer("assess_risk", source=name) == agent.answer(
            "assess_risk", source=source
        )


def test_the_materials_that_an_answer_asks_for_can_be_given(agent):
    asked = {"text": "a - a ring of warning (on left hand)", "source": "wand"}
    assert "shuffled_materials" in agent.answer("assess_risk", **asked)
    materials = [{"name": "ring of warning", "material": "wood"}]
    text = agent.answer("assess_risk", **asked, shuffled_materials=materials)
    assert "shuffled_materials" not in text


def test_a_luck_of_zero_counts_as_given(agent):
    assert "Luck 0" in agent.answer("plan_polypile", **PLAN)
    assert "Luck 0" not in agent.answer("plan_polypile", **PLAN, hero={"luck": 0})


def test_every_listed_choice_is_taken(agent):
    arguments = TOOLS["choose_form"].input_schema()["properties"]
    features = arguments["features"]["items"]["enum"]
    assert ": 0 of " in agent.answer("choose_form", features=features)
    for ruleset in arguments["ruleset"]["enum"]:
        assert "open forms" in agent.answer("choose_form", ruleset=ruleset)
    doppelganger = {"ruleset": "slashem", "hero": {"race": "doppelganger"}}
    for order in arguments["order"]["enum"]:
        assert "open forms" in agent.answer("choose_form", **doppelganger, order=order)


def test_text_is_never_taken_for_a_path(agent):
    assert agent.error("plan_polypile", **PLAN | {"text": str(FODDER)}).startswith("text: line 1")


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"text": "Tools\nm - a unicorn hron"}, r'text: line 2, .*did you mean "unicorn horn"\?'),
        ({"text": None}, "text: Field required"),
        ({"text": "x" * 5_000_000}, ".*request size.*"),
        ({"wants": ["magic markr"]}, r'wants\[0\].*did you mean "magic marker"\?'),
        ({"wants": "magic marker"}, "wants: Input should be a valid list"),
        ({"wants": [{}]}, r"wants\[0\]: Input should be a valid string"),
        ({"charges": -1}, "charges: .*-1.*"),
        ({"charges": "many"}, "charges: Input should be a valid integer.*"),
        ({"holywater": 2}, r'no argument "holywater"; did you mean "holy_water"\?'),
        ({"race": "elf"}, 'no argument "race"; there are .*hero.*'),
        ({"ruleset": "slashm"}, 'ruleset: .*"slashem".*'),
        ({"hero": "elf"}, "hero: expected an object, with any of role, race, .*"),
        ({"hero": {"race": "dworf"}}, r'hero.race: .*did you mean "dwarf"\?'),
        ({"hero": {"luck": 99}}, "hero.luck: 99 .*"),
        ({"hero": {"levle": 3}}, r'hero: no argument "levle"; did you mean "level"\?'),
        ({"layout": "m z"}, "layout: .*z.*"),
    ],
)
def test_errors_name_the_argument_and_the_cause(agent, change, error):
    assert re.fullmatch(error, agent.error("plan_polypile", **PLAN | change))


def test_an_unknown_tool_is_an_error_of_the_protocol(agent):
    with pytest.raises(MCPError, match='did you mean "plan_polypile"'):
        agent.answer("plan_polypiles")


def test_a_client_of_the_older_protocol(agent):
    with connected(mode="legacy") as older:
        assert older.client.protocol_version < agent.client.protocol_version
        assert older.answer("plan_polypile", **PLAN) == agent.answer("plan_polypile", **PLAN)


def test_a_call_has_a_timeout():
    with connected("--timeout=1e-9") as agent:
        assert "timeout of 1e-09 s" in agent.error("plan_polypile", **PLAN)


def test_a_server_gives_the_same_answer(agent, tmp_path):
    token = tmp_path / "token"
    token.write_text("0123456789abcdef0123456789abcdef\n")
    with serving(f"--token-file={token}") as server:
        with connected("--server", server.address, f"--token-file={token}") as remote:
            assert remote.answer("plan_polypile", **PLAN) == agent.answer("plan_polypile", **PLAN)
        with connected("--server", server.address) as stranger:
            assert "token" in stranger.error("plan_polypile", **PLAN)


def test_a_waiting_call_holds_up_no_other(silent_server):
    listener, address = silent_server
    with connected("--server", address) as agent:
        waiting = agent.start("plan_polypile", **PLAN)
        with listener.accept()[0]:
            assert agent.error("read_screen") == "text: Field required"
            assert not waiting.done()
            waiting.cancel()
            assert agent.tools()


def message(method, number=None, **params):
    numbered = {} if number is None else {"id": number}
    return json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **numbered}) + "\n"


@contextmanager
def initialized(*flags):
    """The program with its pipes, since the client would hide what else is in them."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, *flags], text=True, bufsize=1, **pipes) as process:
        try:
            client = {"clientInfo": {"name": "test", "version": "1"}, "capabilities": {}}
            process.stdin.write(message("initialize", 1, protocolVersion="2025-06-18", **client))
            server = json.loads(process.stdout.readline())["result"]["serverInfo"]
            assert (server["name"], server["version"]) == ("polyrules", polyrules.__version__)
            process.stdin.write(message("notifications/initialized"))
            yield process
        finally:
            process.kill()


def test_standard_output_has_only_the_protocol():
    with initialized() as process:
        process.stdin.write(message("tools/call", 2, name="plan_polypile", arguments=PLAN))
        assert json.loads(process.stdout.readline())["id"] == 2
        assert process.communicate(timeout=PATIENCE) == ("", "")
        assert process.returncode == 0


def test_the_end_of_input_ends_it_during_a_call(silent_server):
    listener, address = silent_server
    with initialized("--server", address) as process:
        process.stdin.write(message("tools/call", 2, name="plan_polypile", arguments=PLAN))
        with listener.accept()[0]:
            replies, errors = process.communicate(timeout=PATIENCE)
        assert (process.returncode, errors) == (0, "")
        assert "no server answers" not in replies


def test_ctrl_c_ends_it_quietly():
    with initialized() as process:
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
        assert process.stderr.read() == ""


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--timeout=0"], "timeout: 0.0 is not a number of seconds above 0"),
        (["--server=127.0.0.1"], "address: "),
        (["--tls"], "need --server"),
        (["--server=127.0.0.1:1", "--token-file=no-such-file"], "no-such-file"),
    ],
)
def test_bad_flags_are_refused_at_the_start(flags, cause):
    done = run(*PROGRAM, *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(f"polyrules-mcp: .*{cause}.*\n", done.stderr)


def test_without_the_extra_it_says_what_to_install():
    without = "import sys; sys.modules.update(dict.fromkeys(['anyio', 'mcp', 'pydantic']))"
    done = run(sys.executable, "-c", f"{without}; import polyrules.mcp.__main__ as it; it.main()")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "polyrules-mcp: this needs the MCP SDK: install polyrules[mcp]\n"
