"""The command line as a client: its credentials, and the same output as without a server."""

import codecs
import unittest

from certificates import Certificates
from clients import Code
from harness import EXAMPLE, ROOT, output, run, wait_until
from servers import ServerTest
from workloads import FODDER

TOKEN = "0123456789abcdef-token"
PACK = str(ROOT / "examples/adventurer.txt")
SIMULATE = ("simulate", EXAMPLE, "--seed", "1", "--trials", "1000")
ADVISERS = {
    "Plan": ("plan", str(FODDER), "--want", "magic marker", "--charges", "2", "--trials", "200"),
    "Fodder": ("fodder", "--want", "magic marker", "--charges", "2"),
    "Forms": ("forms", PACK),
    "Risk": ("risk", PACK, "--source", "potion"),
    "Pet": ("pet", "--species", "large dog", "--tries", "2"),
}
COMMANDS = (
    SIMULATE,
    ("apply", EXAMPLE, "--seed", "1"),
    ("odds", EXAMPLE, "--tally", "stacks"),
    ("parse", PACK),
    ("rulesets",),
    ("tallies",),
    ("objects",),
    ("species",),
    *ADVISERS.values(),
)
TOKEN_FILES = {
    "no newline": TOKEN.encode(),
    "CRLF": f"{TOKEN}\r\n".encode(),
    "byte-order mark": f"{TOKEN}\r\n".encode("utf-8-sig"),
    "UTF-16 LE": codecs.BOM_UTF16_LE + f"{TOKEN}\r\n".encode("utf-16-le"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + f"{TOKEN}\n".encode("utf-16-be"),
    "comments and blanks": f"#bots\n\n  \n# Zoë's\n  {TOKEN} \t\n\n".encode(),
}


class RemoteCommands(ServerTest):
    def setUp(self):
        super().setUp()
        self.keys = Certificates(self.folder)
        self.trust = ("--tls-ca", str(self.keys.authority.certificate))
        self.token = self.token_flags("token", f"{TOKEN}\n".encode())

    def token_flags(self, name, content):
        (self.folder / name).write_bytes(content)
        return ("--token-file", str(self.folder / name))

    def assert_works(self, server, *flags, command=SIMULATE):
        self.assertEqual(output(*command, "--server", server.address, *flags), output(*command))

    def assert_refused(self, server, *flags, saying):
        done = run(*SIMULATE, "--server", server.address, *flags)
        self.assertEqual((done.returncode, done.stdout), (1, b""), done)
        (line,) = done.stderr.decode().splitlines()
        self.assertIn(saying, line)
        self.assertNotIn(TOKEN, line)

    def test_advisers_print_the_same_with_a_server(self):
        server = self.serve()
        for method, command in ADVISERS.items():
            with self.subTest(method):
                for form in ("table", "json", "csv"):
                    self.assert_works(server, command=(*command, "--format", form))
                wait_until(
                    lambda method=method: server.count("calls_total", method=method) == 3,
                    "the server has counted the calls",
                )

    def test_every_command_takes_credentials(self):
        server = self.serve(*self.keys.mutual_flags(), *self.token)
        flags = (*self.trust, *self.keys.client.flags(), *self.token)
        for command in COMMANDS:
            with self.subTest(command[0]):
                self.assert_works(server, *flags, command=command)

    def test_tls(self):
        server = self.serve(*self.keys.server.flags())
        self.assert_works(server, *self.trust)
        for flags in ((), ("--tls",), ("--tls-ca", str(self.keys.other_authority.certificate))):
            self.assert_refused(server, *flags, saying=server.address)

    def test_mutual_tls(self):
        server = self.serve(*self.keys.mutual_flags())
        self.assert_works(server, *self.trust, *self.keys.client.flags())
        for flags in ((), self.keys.stranger.flags()):
            self.assert_refused(server, *self.trust, *flags, saying=server.address)

    def test_tokens(self):
        server = self.serve(*self.token)
        self.assert_works(server, *self.token)
        self.assert_refused(server, saying="token")
        self.assert_refused(server, *self.token_flags("wrong", b"x" * 20), saying="token")
        self.assert_refused(server, *self.token_flags("empty", b""), saying="empty")

    def test_token_files_as_people_save_them(self):
        plain_server = self.serve(*self.token)
        for name, content in TOKEN_FILES.items():
            with self.subTest(name):
                flags = self.token_flags(name, content)
                self.assert_works(plain_server, *flags)
                server = self.serve(*flags)
                self.assert_works(server, *self.token)
                for not_a_token in ("", "#bots"):
                    client = self.connect(server, authorization=f"Bearer {not_a_token}")
                    self.assertEqual(
                        client.outcome("ListRulesets", {}).code(), Code.UNAUTHENTICATED
                    )


if __name__ == "__main__":
    unittest.main()
