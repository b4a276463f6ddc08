"""Stairs: two storeys of cliff, foot and lip together, parted by a flight of steps."""

from mesh import CELL, GROUND, STOREY, Kit, Mesh, Plan, Point

from .contours import LEAD
from .profiles import FOOT, LIP, REACH

TOP = STOREY + GROUND
# Two risers together stay under the 0.35 m climb, so a coarse voxel grid sees no ledge.
RISERS = 19
RUN = 3.78
RISE = STOREY / RISERS
GOING = RUN / (RISERS - 1)
MARGIN = (CELL - RUN) / 2

ROWS = [*FOOT.rows, *((out, STOREY + z) for out, z in LIP.rows[1:])]
MATERIALS = FOOT.materials + LIP.materials

Column = list[Point]


def column(x: float, y: float, out_x: float = 0.0, out_y: float = 0.0) -> Column:
    """The cliff's profile standing at a point and leaning out in a direction."""
    return [(x + out * out_x, y + out * out_y, z) for out, z in ROWS]


def cliff(columns: list[Column]) -> Mesh:
    """Skins columns that run with the rock on their left."""
    mesh = Mesh()
    for row, material in enumerate(MATERIALS):
        mesh.band(material, [c[row] for c in columns], [c[row + 1] for c in columns])
    return mesh


def tread_line(distance: float) -> float:
    """The height of the backs of the treads, that far out from the top of a flight."""
    return TOP - RISE - distance * RISE / GOING


def flight(width: float, open_from: tuple[float, float]) -> Mesh:
    """Steps that fall from the top, on y = 0 between x = 0 and `width`, to y = RUN.

    Each side is walled only from its `open_from` on, where it leaves the rock: a face buried in
    the rock would make the solid around it look like air.
    """
    mesh = Mesh()
    edge = [(step * GOING, TOP - (step + drop) * RISE) for step in range(RISERS) for drop in (0, 1)]
    for i, ((y0, z0), (y1, z1)) in enumerate(zip(edge, edge[1:])):
        mesh.face("stone" if i % 2 else "stone-shade",
                  [(0, y0, z0), (width, y0, z0), (width, y1, z1), (0, y1, z1)])
    for x, start, winding in ((0, open_from[0], 1), (width, open_from[1], -1)):
        if start < RUN:
            step = int(start / GOING)
            outline = [(start, GROUND), (start, edge[2 * step + 1][1]), *edge[2 * step + 2:]]
            mesh.face("cliff-foot", [(x, y, z) for y, z in outline[::winding]])
    return mesh


def cutting(columns: list[Column]) -> Mesh:
    """The rock beside a flight that starts on y = MARGIN, less what the steps hide."""
    return cliff(columns).clipped(lambda p: p[2] - tread_line(p[1] - MARGIN))


def lawns(brink: list[Column], upper: list[Plan], lower: list[Plan]) -> Mesh:
    """Grass above, from the cliff top round the points in `upper`, and below, inside `lower`."""
    mesh = Mesh()
    mesh.face("grass", [c[-1] for c in brink] + [(x, y, TOP) for x, y in upper])
    mesh.face("grass", [(x, y, GROUND) for x, y in lower])
    return mesh


def feet(columns: list[Column]) -> list[Plan]:
    """Where the columns meet the lower ground, last first."""
    return [(c[0][0], c[0][1]) for c in reversed(columns)]


def straight_in(east: float, west: float) -> Mesh:
    """A flight at right angles to a straight cliff, half sunk into it."""
    left, right, bottom = 1.05, 2.95, CELL - MARGIN
    before = [column(CELL, east, 0, 1), column(right + 0.4, east + 0.2, 0, 1),
              column(right, east, 0, 1), column(right, MARGIN)]
    after = [column(left, MARGIN), column(left, west, 0, 1),
             column(left - 0.4, west + 0.2, 0, 1), column(0, west, 0, 1)]
    lower = [*feet(after[1:]), (left, bottom), (right, bottom), *feet(before[:-1]),
             (CELL, CELL), (0, CELL)]
    return (cliff(before[:-1]) + cutting(before[-2:]) + cutting(after[:2]) + cliff(after[1:])
            + lawns(before + after, [(0, 0), (CELL, 0)], lower)
            + flight(right - left, (west - MARGIN, east - MARGIN)).at(left, MARGIN))


def in_bay(east: float, north: float) -> Mesh:
    """A flight up one wall of a concave corner and through the other."""
    left, right, bottom = north + 0.05, north + 1.85, CELL - MARGIN
    before = [column(CELL, east, 0, 1), column(right, east + 0.1, 0, 1), column(right, MARGIN)]
    after = [column(left, MARGIN), column(left, bottom), column(north, CELL, 1, 0)]
    lower = [*feet(after[1:]), (right, bottom), *feet(before[:-1]), (CELL, CELL)]
    return (cliff(before[:-1]) + cutting(before[-2:]) + cutting(after[:2]) + cliff(after[1:])
            + lawns(before + after, [(0, CELL), (0, 0), (CELL, 0)], lower)
            + flight(right - left, (RUN, east + 0.1 - MARGIN)).at(left, MARGIN))


def along_wall(east: float, west: float) -> Mesh:
    """A flight beside two cells of straight cliff, climbing to a spur."""
    back, front, top, length = 0.8, 2.6, 5.6, 2 * CELL
    bottom = top - RUN
    before = [column(length, east, 0, 1), column(length - LEAD, east + 0.15, 0.4, 1),
              column(7.0, front - 0.1, 0.7, 0.7), column(top + 0.3, front, 0, 1),
              column(top, front)]
    after = [column(top, back), column(bottom, back),
             column(LEAD, west - 0.1, 0.3, 1), column(0, west, 0, 1)]
    lower = [*feet(after[1:]), (bottom, front), *feet(before),
             (length, CELL), (CELL, CELL), (0, CELL)]
    return (cliff(before) + cliff(after[1:])
            + cliff(after[:2]).clipped(lambda p: p[2] - tread_line(top - p[0]))
            + lawns(before + after, [(0, 0), (CELL, 0), (length, 0)], lower)
            + flight(front - back, (RUN, 0)).at(top, back, degrees=90))


def modules() -> Kit:
    """Each design for every pair of wall thicknesses that it can meet."""
    kit = {}
    for a, b in (("thick", "thick"), ("thin", "thin"), ("thick", "thin"), ("thin", "thick")):
        if a <= b:
            kit[f"stairs-in-{a}-{b}"] = straight_in(REACH[a], REACH[b])
        kit[f"stairs-bay-{a}-{b}"] = in_bay(REACH[a], REACH[b])
        kit[f"stairs-along-{a}-{b}"] = along_wall(REACH[a], REACH[b])
    return kit
