"""Turns a call that reports as it goes into an iterator."""

import os
import queue
import threading
from collections.abc import Callable, Generator

from polyrules.errors import UnavailableError

Listener = Callable[[bytes], bool]

_FORK_CHECK_SECONDS = 0.5


def replies_of(call: Callable[[Listener], object]) -> Generator[bytes, None, None]:
    """Runs `call` on a thread until the generator is closed.

    As with a server, a slow reader misses replies, but never the last.
    """
    news: queue.SimpleQueue[bytes | Exception | None] = queue.SimpleQueue()
    missed: bytes | None = None
    wanted = True

    def listen(reply: bytes) -> bool:
        nonlocal missed
        missed = None if news.empty() else reply
        if missed is None:
            news.put(reply)
        return wanted

    def run() -> None:
        ending = None
        try:
            call(listen)
        except Exception as error:
            ending = error
        if missed is not None:
            news.put(missed)
        news.put(ending)

    owner = os.getpid()
    threading.Thread(target=run, name="polyrules watch", daemon=True).start()
    try:
        while os.getpid() == owner:
            try:
                item = news.get(timeout=_FORK_CHECK_SECONDS)
            except queue.Empty:
                continue
            if item is None:
                return
            if isinstance(item, Exception):
                raise item
            yield item
        raise UnavailableError(
            "the simulation belongs to the process that this one was forked from"
        )
    finally:
        wanted = False
