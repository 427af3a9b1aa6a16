"""The examples' driver of NLE's wizard mode, for tests."""

import importlib
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "examples"))
wizard = importlib.import_module("nle_wizard")
