"""Which thing on the page stands for which layer."""

from fixui.tools.gate.pairing.pairs import Pairing

__all__ = ["Pairing"]
