"""Tokens, certificates and keys. An error names the file at fault, and never shows a secret."""

import os
import re
import ssl
from dataclasses import dataclass

from polyrules import _core
from polyrules.errors import InvalidArgumentError

TOKEN_VARIABLE = "POLYRULES_TOKEN"


@dataclass(frozen=True, repr=False)
class Credentials:
    tls: bool
    # In PEM.
    authorities: bytes | None
    certificate: bytes | None
    key: bytes | None
    token: str


@dataclass(frozen=True, repr=False)
class Security:
    """The keywords of `connect`. What wasn't given is empty."""

    tls: bool
    ca: bytes
    certificate: bytes
    key: bytes
    token: str
    token_file: bytes
    insecure: bool

    def read(self, address: str, is_loopback: bool) -> Credentials:
        tls = self.tls or any((self.ca, self.certificate, self.key))
        authorities = self._authorities() if tls else None
        if bool(self.certificate) != bool(self.key):
            raise InvalidArgumentError("certificate and key go together")
        certificate, key = _core.read_identity(self.certificate, self.key)
        may_send_token = tls or self.insecure or is_loopback
        if (self.token or self.token_file) and not may_send_token:
            raise InvalidArgumentError(
                f"a token for {address} would travel in the clear; "
                "add tls=True, or else insecure=True"
            )
        token = self._token() if may_send_token else ""
        return Credentials(tls, authorities, certificate or None, key or None, token)

    def _authorities(self) -> bytes | None:
        if self.ca:
            return _core.read_certificates(self.ca)
        # Left alone, grpcio would trust the authorities that it ships, and not the system's.
        system = ssl.get_default_verify_paths().cafile
        if not system or os.environ.get("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"):
            return None
        return _core.read_certificates(os.fsencode(system))

    def _token(self) -> str:
        if self.token and self.token_file:
            raise InvalidArgumentError("token: can't be given with token_file")
        if self.token_file:
            return _core.read_token(self.token_file)
        token = self.token or os.environ.get(TOKEN_VARIABLE, "").strip()
        if not re.fullmatch("[!-~]*", token):
            source = "token" if self.token else f"${TOKEN_VARIABLE}"
            raise InvalidArgumentError(f"{source}: must be printable ASCII without spaces")
        return token
