"""From observations of the NetHack Learning Environment to scenarios."""

from polyrules.nle._adapter import Adapter
from polyrules.nle._sight import OBSERVATION_KEYS
from polyrules.nle._wrapper import AdapterWrapper

__all__ = ["OBSERVATION_KEYS", "Adapter", "AdapterWrapper"]
