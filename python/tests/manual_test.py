"""Runs the Python examples of the README and the manual."""

import re

import pytest
from harness import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/environments.md"])
def test_examples(page, server, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks).replace("127.0.0.1:50051", server), {})
