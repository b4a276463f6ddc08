"""The island kit: cliffs, shores, stairs, caves and bridges."""

import math

from mesh import CELL, Kit, Mesh

from . import bridges, caves, houses, scenery, stairs, terrain
from .materials import COLOURS

__all__ = ["COLOURS", "SPACING", "build"]

SPACING = 4 * CELL


def centred(module: Mesh) -> Mesh:
    """Puts the origin in the middle of the first cell, with any others on glTF's +x and +z."""
    depth = max(y for _, face in module.faces for _, y, _ in face)
    return module.at(-CELL / 2, CELL / 2 - CELL * math.ceil(depth / CELL - 1e-6))


def build() -> Kit:
    """Every module, and then the props."""
    modules = {**terrain.modules(), **stairs.modules(), **scenery.modules(), **caves.modules(),
               **bridges.modules()}
    return {**{name: centred(module) for name, module in modules.items()}, **houses.props()}
