import functools
import os
from typing import Any, Self

from polyrules._messages import FilePath
from polyrules._rules import Rules
from polyrules._timeout import checked_timeout
from polyrules.errors import InvalidArgumentError


class Remote(Rules):
    """The rules on a server, from `connect`. Threads may share one.

    It pickles as its arguments, but for the token. A copy has that too.
    """

    def __init__(self, arguments: dict[str, Any]) -> None:
        # Here, so that only a program that connects imports grpc.
        from polyrules._client.connection import Connection

        self._arguments = arguments
        self._connection = Connection(**arguments)
        super().__init__(self._connection)

    @property
    def address(self) -> str:
        return str(self._arguments["address"])

    def close(self) -> None:
        """Drops the connection, once its calls and sessions end. A later call makes another."""
        self._connection.disconnect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Remote, self._arguments | {"token": ""}), ()

    def __copy__(self) -> "Remote":
        return Remote(self._arguments)

    def __deepcopy__(self, memo: object) -> "Remote":
        return Remote(self._arguments)

    def __repr__(self) -> str:
        return f"polyrules.connect({self.address!r})"


def connect(
    address: str,
    *,
    tls: bool = False,
    ca: FilePath | None = None,
    certificate: FilePath | None = None,
    key: FilePath | None = None,
    token: str | None = None,
    token_file: FilePath | None = None,
    insecure: bool = False,
    timeout: float | None = None,
) -> Remote:
    """The rules on the server at "HOST:PORT". The first call makes the connection.

    Args:
        tls: Use TLS, and trust the system's authorities. Each of the next three implies it.
        ca: A PEM file of the authorities to trust instead.
        certificate: A PEM file that identifies this client, with `key`.
        token: A bearer token; or `token_file`, whose first token is used. Default: that in
            $POLYRULES_TOKEN, if it may be sent.
        insecure: Let the token travel without TLS beyond loopback.
        timeout: Seconds for each call, and each command of a session.
    """
    if not isinstance(address, str) or not address.isprintable():
        raise InvalidArgumentError(f'address: {address!r} is not text such as "127.0.0.1:50051"')
    if token is not None and not (isinstance(token, str) and token.isascii() and token.strip()):
        raise InvalidArgumentError("token: must be printable ASCII without spaces")
    files = {"ca": ca, "certificate": certificate, "key": key, "token_file": token_file}
    remote = Remote(
        {
            "address": address,
            "tls": bool(tls),
            "token": (token or "").strip(),
            "insecure": bool(insecure),
            "timeout": checked_timeout(timeout),
            **{name: _absolute(name, path) for name, path in files.items()},
        }
    )
    remote._connection.read_credentials()
    return remote


def _absolute(name: str, path: FilePath | None) -> bytes:
    """A later connection reads the file again, perhaps from another directory."""
    if path is None:
        return b""
    # An empty `ca` from an unset variable must not quietly mean no TLS.
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InvalidArgumentError(f"{name}: expected the path of a file")
    return os.fsencode(os.path.abspath(path))
