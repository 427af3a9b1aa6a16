"""What `cmake --install` and CPack deliver works away from the checkout."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, EXAMPLE, output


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

    def test_install(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", self.folder)
        self.check_prefix(self.folder)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs dpkg-dev")
    def test_deb(self) -> None:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (deb,) = self.folder.glob("polyrules_*.deb")
        self.assertIn("libgrpc++", self.call("dpkg-deb", "--field", deb, "Depends"))
        self.call("dpkg-deb", "--extract", deb, "root")
        self.check_prefix(self.folder / "root/usr")


if __name__ == "__main__":
    unittest.main()
