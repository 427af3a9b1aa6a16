"""Certificates for loopback, made by openssl."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import grpc


@dataclass
class Identity:
    certificate: Path
    key: Path

    def flags(self):
        return ("--tls-cert", str(self.certificate), "--tls-key", str(self.key))


def make_identity(folder, name, signer=None):
    """Without a signer, a certificate authority."""
    made = Identity(folder / f"{name}.pem", folder / f"{name}.key")
    command = ["openssl", "req", "-x509", "-nodes", "-days", "2", "-subj", f"/CN={name}"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-out", made.certificate, "-keyout", made.key]
    if signer:
        command += ["-CA", signer.certificate, "-CAkey", signer.key]
        command += ["-addext", "basicConstraints=CA:FALSE"]
        command += ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, check=True, capture_output=True)
    return made


class Certificates:
    def __init__(self, folder):
        self.authority = make_identity(folder, "authority")
        self.server = make_identity(folder, "server", self.authority)
        self.client = make_identity(folder, "client", self.authority)
        self.other_authority = make_identity(folder, "other-authority")
        self.stranger = make_identity(folder, "stranger", self.other_authority)

    def mutual_flags(self):
        return (*self.server.flags(), "--tls-client-ca", self.authority.certificate)


def credentials(trusted, identity=None):
    own = (identity.key.read_bytes(), identity.certificate.read_bytes()) if identity else ()
    return grpc.ssl_channel_credentials(trusted.certificate.read_bytes(), *own)
