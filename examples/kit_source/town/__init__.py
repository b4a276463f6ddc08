"""The town kit: square modules of one cell each, which bend to fit an irregular grid."""

from mesh import Kit

from . import gardens, harbour, houses, squares, streets
from .ground import HALF
from .materials import COLOURS

__all__ = ["COLOURS", "SPACING", "build"]

SPACING = 4 * HALF


def build() -> Kit:
    """Every module."""
    return {**streets.modules(), **squares.modules(), **harbour.modules(), **gardens.modules(),
            **houses.modules()}
