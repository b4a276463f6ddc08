"""Gardens behind the houses, and greens that take the place of one."""

from collections.abc import Sequence

from mesh import Kit, Mesh
from plants import bush, cypress
from solids import box, rectangle, sheet, slab

from .ground import GROUND, verge
from .houses import FRONTS
from .props import tree


def lawn(fronts: Sequence[int]) -> Mesh:
    """Grass, with paving along the sides that face a street."""
    inner = rectangle(-2.1, -2.1, 2.1, 2.1)
    return verge(fronts, inner) + sheet("grass", inner, GROUND)


def allotment() -> Mesh:
    """Rows of vegetables beside a shed."""
    mesh = sheet("soil", rectangle(-2, -2, 2, 0.4), 0.04)
    for i, crop in enumerate(("foliage-light", "wheat", "foliage")):
        mesh += box(crop, 3.6, 0.4, 0.25).at(0, -1.6 + 0.8 * i)
    shed = slab("wood", [(-0.6, 0), (0.6, 0), (0.6, 0.9), (-0.6, 0.9)], 1.6)
    shed += slab("wood", [(-0.75, 0.9), (0.75, 0.9), (0, 1.5)], 1.8, "russet")
    return mesh + shed.at(-0.9, 1.5, degrees=90) + bush(0.6, 1).at(1.3, 1.4)


def modules() -> Kit:
    """Gardens, and a green for each set of fronts that a house can have."""
    plantings = {
        "trees": tree(4.0, 1).at(-1.0, 1.0) + tree(3.0, 2, "foliage-light").at(1.3, -1.1),
        "orchard": (tree(2.9, 3, "blossom").at(-1.2, -1.2) + tree(2.7, 4, "blossom").at(1.3, 0.2)
                    + tree(2.6, 5, "foliage-light").at(-0.9, 1.4)),
        "cypresses": (cypress(4.6, 1).at(-1.3, 1.2) + cypress(3.6, 2).at(0.2, 1.5)
                      + bush(0.8, 2).at(0.9, -1.0)),
        "allotment": allotment(),
    }
    kit = {f"garden-{name}": lawn([]) + mesh.at(0, 0, GROUND) for name, mesh in plantings.items()}
    for name, fronts in FRONTS.items():
        green = tree(3.6, 6).at(-1.0, 1.0) + tree(2.6, 7, "foliage-light").at(1.1, -1.0)
        for side in fronts:
            green += box("foliage", 3.6, 0.4, 0.55).at(0, -1.8).at(0, 0, degrees=side)
        kit[f"green-{name}"] = lawn(fronts) + green.at(0, 0, GROUND)
    return kit
