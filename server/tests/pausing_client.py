"""Holds a session of 100 large worlds, and stops until SIGCONT. Then it reads its farewell."""

import os
import signal
import sys

from clients import Client
from workloads import start

client = Client(sys.argv[1], options=[("grpc.http2.lookahead_bytes", 8 << 20)])
session = client.session()
session.ask(start=start(stacks=700))
for world in range(1, 100):
    session.ask(fork={"into": world})
print("ready", flush=True)
os.kill(os.getpid(), signal.SIGSTOP)
print(len(session.send({"state": {}}).farewell.worlds), "worlds", flush=True)
client.close()
