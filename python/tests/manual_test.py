"""Runs the Python examples of the README and the manual."""

import re

import pytest
from harness import ROOT


def run_examples(page, server, folder, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    (folder / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(folder)
    exec("\n".join(blocks).replace("127.0.0.1:50051", server), {})


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/drills.md", "docs/mcp.md", "docs/python.md", "docs/polypile-task.md"],
)
def test_examples(page, server, tmp_path, monkeypatch):
    run_examples(page, server, tmp_path, monkeypatch)
