"""The module needs little."""

from import_order_test import USES, run


def test_the_extras_are_optional(server):
    absent = ["gymnasium", "matplotlib", "nle", "numpy", "ray"]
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
