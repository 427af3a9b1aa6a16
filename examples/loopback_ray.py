"""A Ray cluster on this machine that listens on loopback only and contacts nothing else.

The Ray examples and tests run on it. Ray has no setting for some of this, so it reaches into Ray's
internals, and python/tests/ray_cluster_test.py checks the sockets that result.
"""

import contextlib
import logging
import os
import secrets
import tempfile
from collections.abc import Iterator
from unittest import mock

import ray
from ray._private import ray_constants
from ray._private.node import Node
from ray.cluster_utils import Cluster

_LOOPBACK = "127.0.0.1"
_OBJECT_STORE_BYTES = 80 << 20  # Ray's least is 75 MiB.


def add_node(cluster: Cluster, cpus: int = 1) -> Node:
    """Starts one more node."""
    node: Node = cluster.add_node(
        node_ip_address=_LOOPBACK,
        num_cpus=cpus,
        num_gpus=0,
        # Ray asks a cloud's metadata server about any TPU that it detects.
        resources={"TPU": 0},
        object_store_memory=_OBJECT_STORE_BYTES,
        include_dashboard=False,
        no_monitor=True,
    )
    return node


@contextlib.contextmanager
def loopback_cluster(nodes: int = 1, cpus: int = 1) -> Iterator[Cluster]:
    """Starts nodes with `cpus` each and connects to them. Leaving the block ends them."""
    with contextlib.ExitStack() as stack:
        # Not in a test's own directory, as the path of a Unix socket has to be short.
        directory = tempfile.TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True)
        environment = {
            "RAY_TMPDIR": stack.enter_context(directory),
            "RAY_USAGE_STATS_ENABLED": "0",
            # Recent releases authenticate, and would otherwise leave a token in the home directory.
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            # On any system, this stops Ray finding its address by routing to a public one.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        stack.enter_context(mock.patch.dict(os.environ, environment))
        # This process read that variable when it imported Ray.
        stack.enter_context(mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False))
        # Even with the dashboard and statistics off, the API server asks three clouds' metadata
        # servers where it is, and reports that statistics are off. Tasks and actors don't need it.
        stack.enter_context(mock.patch.object(Node, "start_api_server"))

        cluster = Cluster()
        stack.callback(cluster.shutdown)
        for _ in range(nodes):
            add_node(cluster, cpus)
        stack.callback(ray.shutdown)
        ray.init(address=cluster.address, _node_ip_address=_LOOPBACK, logging_level=logging.WARNING)
        yield cluster
