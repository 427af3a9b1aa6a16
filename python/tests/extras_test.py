"""The module needs little."""

import tomllib

from harness import ROOT
from import_order_test import USES, run


def test_the_extras_are_optional(server):
    absent = ["gymnasium", "matplotlib", "minari", "nle", "numpy", "ray", "torch"]
    run(
        server,
        f"import sys; sys.modules.update(dict.fromkeys({absent}))",
        "import polyrules; assert polyrules.Engine().list_rulesets().rulesets",
        "assert 'grpc' not in sys.modules",
        USES["polyrules"],
        "risk = polyrules.Engine().risk(source='potion')",
        "assert 'death' in repr(risk)",
        "try: risk.plot()",
        "except ImportError as error: assert 'polyrules[plot]' in str(error)",
        "else: sys.exit('it plotted')",
    )


def test_the_environments_need_only_gymnasium(server):
    absent = ["minari", "minihack", "nle", "ray", "stable_baselines3", "torch"]
    run(
        server,
        f"import sys; sys.modules.update(dict.fromkeys({absent}))",
        "from polyrules.envs import evaluate",
        "evaluate('polyrules/PetPolymorph-v0', 'random', episodes=1)",
    )


def test_every_extra_is_in_all_and_in_the_manual():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    assert extras.pop("all") == [f"polyrules[{','.join(sorted(extras))}]"]
    table = (ROOT / "docs/python.md").read_text().split("| Extra |")[1].split("\n\n")[0]
    assert not [name for name in extras if f"`{name}`" not in table]
