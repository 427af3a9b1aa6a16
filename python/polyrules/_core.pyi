from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_View: TypeAlias = tuple[NDArray[np.float32], NDArray[np.int8]]

VERSION: str
MOST_JSON_BYTES: int
LIMIT_RANGES: dict[str, tuple[int, int]]

def read_json(type: str, text: bytes, /) -> bytes: ...
def write_json(type: str, wire: bytes, zeros: bool, /) -> str: ...
def wilson_interval(count: int, trials: int, /) -> tuple[float, float]: ...

class LocalSession:
    def exchange(self, request: bytes, /) -> bytes: ...

class RemoteSession:
    def exchange(self, request: bytes, /) -> bytes: ...

class Engine:
    def __init__(self, limits: dict[str, int], timeout: float | None) -> None: ...
    def call(
        self,
        type: str,
        request: bytes,
        timeout: float | None,
        listener: Callable[[bytes], bool] | None,
    ) -> bytes: ...
    def session(self) -> LocalSession: ...

class Link:
    def call(
        self,
        type: str,
        request: bytes,
        timeout: float | None,
        listener: Callable[[bytes], bool] | None,
    ) -> bytes: ...
    def session(self) -> RemoteSession: ...
    def disconnect(self) -> None: ...

class Environments:
    def __init__(self, link: Link | None, scaled: bool) -> None: ...
    def ask(self, request: bytes, /) -> bytes: ...
    def reset(self, request: bytes, /) -> _View: ...
    def step(
        self, actions: NDArray[np.int64], /
    ) -> tuple[_View, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _View | None]: ...

def connect(
    address: str,
    tls: bool,
    ca: bytes,
    certificate: bytes,
    key: bytes,
    token: str,
    token_file: bytes,
    insecure: bool,
    timeout: float | None,
) -> Link: ...
