import matplotlib
import pytest
from harness import serving

import polyrules

matplotlib.use("agg")


@pytest.fixture(scope="session")
def engine():
    return polyrules.Engine()


@pytest.fixture(scope="session")
def server():
    """The address of a server on loopback."""
    with serving() as running:
        yield running.address


@pytest.fixture(params=["engine", "remote"])
def rules(request):
    """Each of the two kinds of Rules in turn."""
    if request.param == "engine":
        return request.getfixturevalue("engine")
    return polyrules.connect(request.getfixturevalue("server"))
