"""Who may call by HTTP: which sites, by which names, and with which credentials."""

import socket
import ssl
import unittest

from certificates import Certificates
from http_clients import fetch, post
from schema import path
from servers import ServerTest

OK = (200, "ok")
DENIED = (403, "permission_denied")
SITE = "https://trainer.example"
TOKEN = "0123456789abcdef-0123"


def call(server, tls=None, **headers):
    return post(server, "ListRulesets", {}, headers, tls)


def preflight(server, origin):
    headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    return fetch(server.http_address, "OPTIONS", path("Plan"), headers=headers)


class Sites(ServerTest):
    def test_a_name_that_another_site_could_point_here_is_refused(self):
        server = self.serve_http("--allow-host", "Rules.example")
        for host in ("localhost:9", "LOCALHOST", "[::1]:80", "a.localhost", "rules.example.:443"):
            self.assertEqual(call(server, Host=host).outcome(), OK, host)
        others = ("other.example", "127.0.0.1.other.example", "localhost.other.example:80")
        for host in (*others, "a.rules.example", "localhost@other.example", ""):
            self.assertEqual(call(server, Host=host).outcome(), DENIED, host)
            page = fetch(server.http_address, "GET", "/", headers={"Host": host})
            self.assertEqual(page.outcome(), DENIED, host)

    def test_by_default_only_its_own_page_may_call(self):
        server = self.serve_http()
        own = call(server, Origin=f"http://{server.http_address}")
        self.assertEqual((own.outcome(), own.cors_headers()), (OK, {}))
        for origin in (SITE, "null", "http://127.0.0.1:1", "http://localhost"):
            for response in (call(server, Origin=origin), preflight(server, origin)):
                self.assertEqual((response.outcome(), response.cors_headers()), (DENIED, {}))

    def test_an_allowed_origin(self):
        (self.folder / "tokens").write_text(TOKEN)
        flags = ("--allow-origin", f"{SITE}:443/", "--token-file", self.folder / "tokens")
        server = self.serve_http(*flags)
        asked, refused = preflight(server, SITE), call(server, Origin=SITE)
        answered = call(server, Origin=SITE, Authorization=f"Bearer {TOKEN}")
        self.assertEqual([it.status for it in (asked, refused, answered)], [204, 401, 200])
        self.assertIn("Authorization", asked.headers["Access-Control-Allow-Headers"])
        for response in (asked, refused, answered):
            self.assertEqual(response.headers["Access-Control-Allow-Origin"], SITE)
            self.assertEqual(response.headers["Vary"], "Origin")
        for origin in (f"{SITE}.other.example", f"{SITE}:8443", "http://trainer.example"):
            response = preflight(server, origin)
            self.assertEqual((response.outcome(), response.cors_headers()), (DENIED, {}))

    def test_bad_flags(self):
        ports = ("--listen", "127.0.0.1:0", "--http", "127.0.0.1:0")
        self.assert_fails_to_serve(*ports, "--allow-origin", "a.example", saying="not an origin")
        self.assert_fails_to_serve(*ports, "--allow-host", SITE, saying="not a host's name")
        self.assert_fails_to_serve(*ports[:2], "--allow-origin", SITE, saying="need --http")


class Credentials(ServerTest):
    def setUp(self):
        super().setUp()
        self.keys = Certificates(self.folder)
        self.tokens = self.folder / "tokens"
        self.tokens.write_text(TOKEN)

    def tls(self, identity=None):
        context = ssl.create_default_context(cafile=self.keys.authority.certificate)
        if identity:
            context.load_cert_chain(identity.certificate, identity.key)
        return context

    def test_tokens_guard_the_rpcs_and_not_the_page(self):
        server = self.serve_http("--token-file", self.tokens)
        for header in ("", TOKEN, f"Bearer {TOKEN[:-1]}", f"Basic {TOKEN}"):
            response = call(server, Authorization=header)
            self.assertEqual(response.outcome(), (401, "unauthenticated"))
        self.assertEqual(call(server, Authorization=f"Bearer {TOKEN}").outcome(), OK)
        self.assertEqual(fetch(server.http_address, "GET", "/").status, 200)
        self.assertEqual(server.count("calls_total", code="UNAUTHENTICATED"), 4)
        self.assertNotIn(TOKEN[:-1], server.log_file.read_text())

    def test_tls(self):
        server = self.serve_http(*self.keys.server.flags())
        self.assertRaises(OSError, call, server)
        self.assertEqual(call(server, self.tls()).outcome(), OK)

    def test_mutual_tls(self):
        server = self.serve_http(*self.keys.mutual_flags())
        for identity in (None, self.keys.stranger):
            self.assertRaises(OSError, call, server, self.tls(identity))
        self.assertEqual(server.count("calls_total"), 0)
        self.assertEqual(call(server, self.tls(self.keys.client)).outcome(), OK)

    def test_no_listening_beyond_loopback_without_security(self):
        # The port is taken, so that even a server that failed to refuse could not listen.
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        ports = ("--listen", "127.0.0.1:0", "--http", f"0.0.0.0:{taken.getsockname()[1]}")
        for flags in ((), self.keys.server.flags(), ("--token-file", self.tokens)):
            self.assert_fails_to_serve(*ports, *flags, saying="--insecure")


if __name__ == "__main__":
    unittest.main()
