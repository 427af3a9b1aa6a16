"""What `cmake --install` and CPack deliver works away from the checkout."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, EXAMPLE, output, run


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
        self.check_prefix(self.folder / "here")

    @unittest.skipIf(os.environ.get("LIBRARIES") == "conda-forge", "needs Debian's libraries")
    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs dpkg-dev")
    def test_deb(self) -> None:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (deb,) = self.folder.glob("polyrules_*.deb")
        self.assertIn("libgrpc++", self.call("dpkg-deb", "--field", deb, "Depends"))
        self.call("dpkg-deb", "--extract", deb, "root")
        self.check_prefix(self.folder / "root/usr")
        self.check_service(self.folder / "root")
        self.call("dpkg-deb", "--control", deb, "control")
        self.check_control(self.folder / "control")


if __name__ == "__main__":
    unittest.main()
