"""Tokens and certificates guard every method."""

import socket
import unittest

from certificates import Certificates, credentials
from clients import Code
from schema import OWN_METHODS, OWN_SERVICES, as_json
from servers import ServerTest

TOKEN = "first-0123456789abcdef"
SECOND_TOKEN = "second-0123456789abcdef"
ADMITTED = {Code.OK, Code.INVALID_ARGUMENT}


class Security(ServerTest):
    def setUp(self):
        super().setUp()
        self.keys = Certificates(self.folder)
        self.tokens = self.folder / "tokens"
        self.tokens.write_text(f"{TOKEN}\n{SECOND_TOKEN}\n")

    def assert_every_method(self, server, codes, **settings):
        client = self.connect(server, **settings)
        found = {method: client.outcome(method, b"").code() for method in OWN_METHODS}
        self.assertLessEqual({"Apply", "Session", "Plan", "Pet"}, found.keys())
        self.assertEqual({method: code for method, code in found.items() if code not in codes}, {})

    def test_tokens(self):
        server = self.serve("--token-file", self.tokens)
        wrong = ("", TOKEN[:-1], TOKEN + "0", TOKEN.upper(), TOKEN + SECOND_TOKEN, "x" * 4000)
        for header in (None, "", TOKEN, f"Basic {TOKEN}", *(f"Bearer {it}" for it in wrong)):
            with self.subTest(header=header and header[:60]):
                self.assert_every_method(server, {Code.UNAUTHENTICATED}, authorization=header)
        for token in (TOKEN, SECOND_TOKEN):
            self.assert_every_method(server, ADMITTED, authorization=f"Bearer {token}")
        self.assert_serves_others(server, authorization=f"Bearer {TOKEN}")

    def test_health_and_reflection_need_no_token(self):
        client = self.connect(self.serve("--token-file", self.tokens))
        self.assertEqual(as_json(client.call("Check", {})), {"status": "SERVING"})
        (reply,) = client.exchange("ServerReflectionInfo", [{"list_services": ""}])
        listed = {service.name for service in reply.list_services_response.service}
        self.assertLessEqual(set(OWN_SERVICES), listed)

    def test_tls(self):
        server = self.serve(*self.keys.server.flags())
        for refused in (None, credentials(self.keys.other_authority)):
            self.assert_every_method(server, {Code.UNAVAILABLE}, credentials=refused)
        trusting = credentials(self.keys.authority)
        self.assert_every_method(server, ADMITTED, credentials=trusting)
        self.assert_serves_others(server, credentials=trusting)
        server.log()  # gRPC's own reports of the handshakes would not be JSON.

    def test_mutual_tls(self):
        server = self.serve(*self.keys.mutual_flags())
        self.assert_every_method(server, {Code.UNAVAILABLE})
        for identity in (None, self.keys.stranger, self.keys.other_authority):
            with self.subTest(identity):
                refused = credentials(self.keys.authority, identity)
                self.assert_every_method(server, {Code.UNAVAILABLE}, credentials=refused)
        self.assertEqual(server.count("calls_total"), 0)
        known = credentials(self.keys.authority, self.keys.client)
        self.assert_every_method(server, ADMITTED, credentials=known)
        self.assert_serves_others(server, credentials=known)

    def test_a_certificate_and_a_token_are_both_needed(self):
        server = self.serve(*self.keys.mutual_flags(), "--token-file", self.tokens)
        known = credentials(self.keys.authority, self.keys.client)
        stranger = credentials(self.keys.authority, self.keys.stranger)
        bearer = {"authorization": f"Bearer {TOKEN}"}
        self.assert_every_method(server, {Code.UNAUTHENTICATED}, credentials=known)
        self.assert_every_method(server, {Code.UNAVAILABLE}, credentials=stranger, **bearer)
        self.assert_every_method(server, ADMITTED, credentials=known, **bearer)

    def test_no_listening_beyond_loopback_without_security(self):
        # The port is taken, so that even a server that failed to refuse could not listen.
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        for host in ("0.0.0.0", "[::]"):
            for flags in ((), self.keys.server.flags(), ("--token-file", self.tokens)):
                with self.subTest(host=host, flags=flags):
                    address = f"{host}:{taken.getsockname()[1]}"
                    self.assert_fails_to_serve("--listen", address, *flags, saying="--insecure")

    def test_bad_files_stop_the_server_instead_of_opening_it(self):
        empty, missing = self.folder / "empty", self.folder / "missing"
        empty.write_text("# Nobody yet.\n\n")
        certificate, key = self.keys.server.certificate, self.keys.server.key
        for flags, named in (
            (("--token-file", missing), missing),
            (("--token-file", empty), empty),
            (("--tls-cert", certificate), "--tls-key"),
            (("--tls-key", key), "--tls-cert"),
            (("--tls-client-ca", self.keys.authority.certificate), "--tls-cert"),
            (("--tls-cert", empty, "--tls-key", key), empty),
            (("--tls-cert", certificate, "--tls-key", self.keys.client.key), self.keys.client.key),
            ((*self.keys.server.flags(), "--tls-client-ca", empty), empty),
        ):
            with self.subTest(flags):
                self.assert_fails_to_serve("--listen", "127.0.0.1:0", *flags, saying=str(named))


if __name__ == "__main__":
    unittest.main()
