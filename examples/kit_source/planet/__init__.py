"""The planet kit: triangular modules with edges 1 long, for a geodesic sphere."""

from mesh import Kit

from . import roads, wilds
from .materials import COLOURS

__all__ = ["COLOURS", "SPACING", "build"]

SPACING = 2.0


def build() -> Kit:
    """Every module."""
    return wilds.modules() | roads.modules()
