"""What `cmake --install` and CPack deliver works away from the checkout."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, EXAMPLE, ROOT, output, run

SANITIZERS = os.environ.get("POLYRULES_SANITIZERS")


def settings(file: Path) -> dict[str, str]:
    return dict(re.findall(r"^(\w+)=(.*)$", file.read_text(), re.MULTILINE))


def serve_default(flag: str) -> int:
    found = re.search(rf"{flag} \S*=(\d+)", output("serve", "--help"))
    assert found, flag
    return int(found[1])


class Package(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command: str | Path) -> str:
        return subprocess.check_output(command, cwd=self.folder, text=True)

    def check_prefix(self, prefix: Path) -> None:
        example = prefix / "share/polyrules/examples/polypile.json"
        self.assertEqual(
            self.call(prefix / "bin/polyrules", "simulate", example, "--seed", "1"),
            output("simulate", EXAMPLE, "--seed", "1"),
        )
        self.assertTrue((prefix / "include/polyrules/v1/rules.proto").is_file())

    def check_library(self, prefix: Path) -> None:
        messages = {f"v1/{it.stem}.pb.h" for it in (ROOT / "proto/polyrules/v1").iterdir()}
        include = prefix / "include"
        self.assertEqual(
            {str(it.relative_to(include / "polyrules")) for it in include.rglob("*.h")},
            {"polyrules.h", "rpcs.h", *messages},
        )
        (library,) = prefix.glob("lib*/**/libpolyrules.so")
        self.assertNotRegex(self.call("readelf", "--dynamic", library), "grpc|prometheus|libssl")

        public = (include / "polyrules/polyrules.h").read_text()
        declared = "|".join(set(re.findall(r"(?m)^(?:class |\S+ )(\w+)[ (]", public)))
        allowed = re.compile(
            rf"((vtable|typeinfo|typeinfo name) for )?polyrules::(v1|{declared})\b"
            r"|descriptor_table_polyrules_|.*google::protobuf::Arena::.*<polyrules::v1::"
        )
        listing = self.call("nm", "--dynamic", "--defined-only", "--demangle", "-j", library)
        self.assertIn("polyrules::Rules::CallAny", listing)
        self.assertEqual([it for it in listing.splitlines() if not allowed.match(it)], [])

    def build(self, source: Path, prefix: Path) -> Path:
        flags = "-Wall -Wextra -Werror" + (f" -fsanitize={SANITIZERS}" if SANITIZERS else "")
        options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_CXX_FLAGS={flags}", "-GNinja"]
        self.call("cmake", "-S", source, "-B", source / "build", "--log-level=ERROR", *options)
        # A header or library of the checkout must not be what makes it work.
        commands = (source / "build/build.ninja").read_text()
        self.assertIn(str(prefix), commands)
        self.assertNotRegex(commands, re.escape(str(ROOT)) + r"(?!/\.conda)")
        done = subprocess.run(["ninja", "-C", source / "build"], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout)
        return source / "build/bot"

    def check_bot(self, prefix: Path) -> None:
        examples = prefix / "share/polyrules/examples"
        bot = self.build(shutil.copytree(examples / "cpp-bot", self.folder / "bot"), prefix)
        screen = (examples / "fodder.txt").read_text()

        def ask(want: str) -> subprocess.CompletedProcess[str]:
            return subprocess.run([bot, want], input=screen, capture_output=True, text=True)

        plan, _, move = ask("magic marker").stdout.partition("\nNext move:\n")
        self.assertEqual(plan, output("plan", "-", "--want=magic marker", stdin=screen.encode()))
        self.assertRegex(move, r"\A(drop 1[a-z] on \d\n)+zap\n\Z")
        refused = ask("magic markr")
        self.assertEqual(refused.returncode, 1)
        self.assertIn('did you mean "magic marker"?', refused.stderr)

    def check_manual(self, prefix: Path) -> None:
        page = (ROOT / "docs/cpp.md").read_text()
        blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
        source = self.folder / "manual"
        source.mkdir()
        (source / "bot.cc").write_text(blocks["cpp"])
        (source / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(bot CXX)\nadd_executable(bot bot.cc)\n"
            + blocks["cmake"]
        )
        self.assertRegex(
            self.call(self.build(source, prefix)), r"(?s)Lay these out.*\n1000000 trials\n.*beam"
        )

    def check_service(self, root: Path) -> None:
        unit_file = root / "lib/systemd/system/polyrules.service"
        unit = settings(unit_file)
        self.assertEqual(unit["DynamicUser"], "yes")
        self.assertEqual(unit["ExecStart"], "/usr/bin/polyrules serve $POLYRULES_FLAGS")
        self.assertEqual(unit["EnvironmentFile"], "-/etc/default/polyrules")
        self.assertGreater(int(unit["TimeoutStopSec"]), serve_default("--drain-seconds"))
        self.assertGreater(int(unit["LimitNOFILE"]), 2 * serve_default("--max-sessions"))
        for bad in (["--lisen", "1"], ["--listen", "0.0.0.0:0"], ["--token-file", "/nowhere"]):
            self.assertEqual(run("serve", *bad).returncode, int(unit["RestartPreventExitStatus"]))
        flags = settings(root / "etc/default/polyrules")["POLYRULES_FLAGS"]
        self.assertEqual(flags, '"--listen 127.0.0.1:50051"')
        self.assertEqual(list(root.rglob("*.wants")), [])
        if shutil.which("systemd-analyze"):
            # It wants the program to exist, and only warns of a misspelt setting.
            moved = self.folder / unit_file.name
            moved.write_text(unit_file.read_text().replace("=/usr/bin/", f"={root}/usr/bin/"))
            done = subprocess.run(["systemd-analyze", "verify", moved], capture_output=True)
            self.assertEqual(done.returncode, 0, done)
            self.assertNotIn(b"polyrules.service", done.stderr)

    def check_control(self, control: Path) -> None:
        self.assertEqual((control / "conffiles").read_text(), "/etc/default/polyrules\n")
        for script in ("postinst", "prerm", "postrm"):
            self.assertTrue(os.access(control / script, os.X_OK), script)
            # Only Debian's helpers heed policy-rc.d.
            text = (control / script).read_text()
            self.assertNotRegex(text, r"systemctl (?!--system daemon-reload)")
            self.assertNotRegex(text, r"deb-systemd-\w+ (enable|start|restart)\b")

    def test_install(self) -> None:
        # DESTDIR catches any file that would land outside the prefix.
        self.call("env", f"DESTDIR={self.folder}", "cmake", "--install", BUILD, "--prefix", "/here")
        self.assertEqual(list(self.folder.iterdir()), [self.folder / "here"])
        moved = (self.folder / "here").rename(self.folder / "elsewhere")
        self.check_prefix(moved)
        self.check_library(moved)
        self.check_bot(moved)

    @unittest.skipIf(os.environ.get("LIBRARIES") == "conda-forge", "needs Debian's libraries")
    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs dpkg-dev")
    def test_deb(self) -> None:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (deb,) = self.folder.glob("polyrules_*.deb")
        self.assertIn("libgrpc++", self.call("dpkg-deb", "--field", deb, "Depends"))
        for package in ("libabsl-dev", "libprotobuf-dev"):
            self.assertIn(package, self.call("dpkg-deb", "--field", deb, "Recommends"))
        self.call("dpkg-deb", "--extract", deb, "root")
        self.check_prefix(self.folder / "root/usr")
        self.check_library(self.folder / "root/usr")
        self.check_manual(self.folder / "root/usr")
        self.check_service(self.folder / "root")
        self.call("dpkg-deb", "--control", deb, "control")
        self.check_control(self.folder / "control")


if __name__ == "__main__":
    unittest.main()
