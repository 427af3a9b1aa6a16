"""The module gets on with the large ones that bring their own gRPC or Abseil."""

import itertools
import os
import subprocess
import sys

import pytest
from harness import PATIENCE

# Another interpreter, such as one that has the wheel, may be put to the same test.
PYTHON = os.environ.get("POLYRULES_TEST_PYTHON", sys.executable)
USES = {
    "polyrules": "import polyrules; assert polyrules.connect(address).list_rulesets().rulesets",
    "torch": "import torch; assert torch.ones(2).sum() == 2",
    "grpc": "import grpc; assert grpc.insecure_channel(address, [('grpc.enable_http_proxy', 0)])"
    ".unary_unary('/polyrules.v1.Rules/ListRulesets')(b'')",
    "ray": "import ray; assert ray.ObjectRef.nil().is_nil()",
}


def run(address, *lines):
    code = "\n".join([f"address = {address!r}", *lines])
    done = subprocess.run([PYTHON, "-c", code], capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("order", list(itertools.permutations(USES)), ids="-".join)
def test_every_order(server, order):
    uses = [USES[name] for name in order]
    run(server, *uses, *uses, "assert polyrules.Engine().list_species().species")
