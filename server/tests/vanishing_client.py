"""Leaves streams and calls open on the server at the given address, and waits to be killed."""

import signal
import sys

from clients import SMALL_WINDOW, Client
from workloads import (
    CROWDED,
    ENDLESS_QUESTION,
    ENDLESS_SIMULATION,
    LARGE_APPLY,
    start,
)

client = Client(sys.argv[1], options=SMALL_WINDOW)
client.session().ask(start=start())
thinking = client.session()
thinking.ask(start={"scenario": CROWDED, "seed": 1})
thinking.outbox.put({"odds": ENDLESS_QUESTION})
client.replies("Apply", LARGE_APPLY)
client.begin("Simulate", ENDLESS_SIMULATION)
next(client.replies("WatchSimulation", {"simulation": ENDLESS_SIMULATION}))
print("ready", flush=True)
signal.pause()
