"""Squares and the tower, in quarters that meet at a cell's south-east corner.

Three, four or five quarters close around a corner of an irregular grid.
"""

from collections.abc import Sequence

from mesh import Kit, Mesh
from solids import rectangle, sheet

from .ground import CELL_PLAN, GROUND, HALF, STOREY, arc, opening, skirted, wall
from .props import parasol, stall, tree
from .streets import ROAD, ROAD_LEVEL

CENTRE = (HALF, -HALF)
Row = tuple[str, float, float]


def quarter(rows: Sequence[Row], steps: int = 2) -> Mesh:
    """Spins rows of (material, radius, height). A material covers the way to its row."""
    mesh = Mesh()
    for (_, r0, z0), (material, r1, z1) in zip(rows, rows[1:]):
        mesh.band(material, [(*p, z0) for p in arc(CENTRE, r0, 90, 180, steps)],
                  [(*p, z1) for p in arc(CENTRE, r1, 90, 180, steps)])
    return mesh


def on_walls(thing: Mesh, radius: float, z: float) -> Mesh:
    """Puts a panel on both faces of a quarter of the tower."""
    placed = thing.at(0, -radius * 0.924, z)
    return placed.at(*CENTRE, degrees=202.5) + placed.at(*CENTRE, degrees=247.5)


def floor(entered: bool) -> Mesh:
    """Paving with a ring laid in it, and perhaps the end of a street in the north."""
    mesh = quarter([("", 3.9, GROUND + 0.03), ("paving-warm", 3.0, GROUND + 0.03)], 4)
    if not entered:
        return mesh + skirted(sheet("paving", CELL_PLAN, GROUND))
    mouth = rectangle(-ROAD, HALF - 0.9, ROAD, HALF)
    kerb = [mouth[2], mouth[1], mouth[0], mouth[3]]
    return mesh + wall("stone", kerb, ROAD_LEVEL, GROUND) + skirted(
        sheet("paving", [*CELL_PLAN[:3], *kerb, CELL_PLAN[3]], GROUND)
        + sheet("cobbles", mouth, ROAD_LEVEL))


def tower() -> Kit:
    """Three storeys above the base. Each is narrower, so they stack in one order only."""
    shaft = quarter([("", 2.2, 0), ("white", 2.2, 2.1), ("stone", 2.35, 2.1), ("stone", 2.35, 2.3),
                     ("stone", 2.05, 2.3), ("white", 2.05, STOREY)])
    loft = quarter([("", 2.05, 0), ("white", 2.05, 2.1), ("stone", 2.2, 2.1), ("stone", 2.2, 2.3),
                    ("stone", 1.9, 2.3), ("white", 1.9, STOREY)])
    # The belfry and the spire rise far above their cell, and so above every roof.
    spire = quarter([("", 1.9, 0), ("white", 1.9, 5.2), ("stone", 2.4, 5.7), ("trim", 2.4, 6.2),
                     ("stone", 1.7, 6.2), ("white", 1.7, 8.8), ("trim", 2.1, 9.0),
                     ("copper", 1.9, 10.1), ("copper", 1.0, 11.1), ("copper", 0.4, 12.1),
                     ("copper", 0.1, 14.0), ("gold", 0.35, 14.4), ("gold", 0, 15.0)])
    slit = opening("glass", 0.55, 1.3)
    return {"tower-shaft": shaft + on_walls(slit, 2.2, 0.4),
            "tower-loft": loft + on_walls(slit, 2.05, 0.4),
            "tower-spire": (spire + on_walls(slit, 1.9, 0.4) + on_walls(slit, 1.9, 3.0)
                            + on_walls(opening("glass", 0.7, 1.7), 1.7, 6.7))}


def modules() -> Kit:
    """Quarters with a fountain or the foot of the tower."""
    fountain = quarter([("", 1.8, GROUND), ("stone", 1.8, 1.15), ("trim", 1.5, 1.15),
                        ("stone", 1.5, 1.0), ("water-pale", 0.3, 1.0), ("stone", 0.25, 1.7),
                        ("trim", 0.75, 1.95), ("water-pale", 0.15, 1.95), ("trim", 0, 2.4)], 3)
    base = quarter([("", 2.8, GROUND), ("stone", 2.8, 0.9), ("stone", 2.4, 0.9),
                    ("stone", 2.4, 2.3), ("stone", 2.2, 2.4), ("white", 2.2, STOREY)])
    base += on_walls(opening("door", 0.9, 1.3), 2.4, 0.9)
    cafe = (parasol("awning-red").at(-1.5, -1.2, GROUND) + parasol("trim").at(-1.3, 0.4, GROUND)
            + parasol("awning-red").at(0.6, 1.5, GROUND))
    market = (stall("awning").at(-1.2, -0.9, GROUND, 70)
              + stall("awning-red").at(0.7, 1.2, GROUND, 20))
    shade = tree(3.2, 4, "foliage-light").at(-1.35, 1.35, GROUND)
    return {
        "square-entry": floor(True) + fountain,
        "square-cafe": floor(False) + fountain + cafe,
        "square-market": floor(False) + fountain + market,
        "square-tree": floor(False) + fountain + shade,
        "square-tower-entry": floor(True) + base,
        "square-tower": floor(False) + base + shade,
        **tower(),
    }
