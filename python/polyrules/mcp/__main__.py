"""The program polyrules-mcp."""

import argparse
import signal
from importlib.util import find_spec
from typing import Any

import polyrules

_DEFAULT_TIMEOUT_SECONDS = 30
# The flags of the command line, and the keywords of `connect` that they give.
_FILES = {
    "--tls-ca": ("ca", "use TLS, and trust these instead"),
    "--tls-cert": ("certificate", "the client's certificate, for mutual TLS"),
    "--tls-key": ("key", "its private key"),
    "--token-file": ("token_file", "send its first token as a bearer token"),
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="polyrules-mcp",
        description="Serves polyrules' advice by the Model Context Protocol, on standard input and"
        " output. An MCP client starts it.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=polyrules.__version__)
    parser.add_argument(
        "--timeout",
        type=float,
        default=_DEFAULT_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="for each call (default: %(default)s)",
    )
    remote = parser.add_argument_group("server")
    remote.add_argument("--server", metavar="HOST:PORT", help="ask it instead of computing here")
    remote.add_argument(
        "--tls", action="store_true", help="use TLS, and trust the system's authorities"
    )
    for flag, (keyword, meaning) in _FILES.items():
        remote.add_argument(flag, dest=keyword, metavar="FILE", help=meaning)
    remote.add_argument(
        "--insecure", action="store_true", help="send the token beyond loopback without TLS"
    )
    return parser


def _rules(server: str | None, timeout: float, **security: Any) -> polyrules.Rules:
    if server is not None:
        return polyrules.connect(server, timeout=timeout, **security)
    if any(value not in (None, False) for value in security.values()):
        raise polyrules.InvalidArgumentError("the options for TLS and tokens need --server")
    return polyrules.Engine(timeout=timeout)


def main() -> None:
    """Serves until standard input ends."""
    parser = _parser()
    try:
        rules = _rules(**vars(parser.parse_args()))
    except polyrules.Error as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    if find_spec("mcp") is None:
        parser.exit(1, f"{parser.prog}: this needs the MCP SDK: install polyrules[mcp]\n")
    from polyrules.mcp._server import serve

    # There is nothing to save, and Python's own handler would wait for the next line of input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve(rules)


if __name__ == "__main__":
    main()
