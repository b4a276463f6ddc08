"""Plan curves that part a cell's higher corners from its lower ones, and the walls along them."""

from dataclasses import dataclass
from random import Random

from mesh import CELL, Mesh, Plan, Point

from .profiles import REACH, Profile

# Anticlockwise; side i runs from corner i to corner i + 1.
CORNERS: tuple[Plan, ...] = ((0, 0), (CELL, 0), (CELL, CELL), (0, CELL))

# Every curve leaves a side squarely for this far, so two that cross it together start as one.
LEAD = 0.55

Rows = list[list[Point]]


def crossed_sides(high: list[bool]) -> tuple[int, int]:
    """The sides where the curve starts and ends, keeping the high corners on its left."""
    start = next(i for i in range(4) if high[i] and not high[(i + 1) % 4])
    end = next(i for i in range(4) if not high[i] and high[(i + 1) % 4])
    return start, end


def corners_between(first_side: int, last_side: int, height: float) -> list[Point]:
    """The corners passed on the way anticlockwise from one side to another."""
    return [(*CORNERS[(first_side + 1 + i) % 4], height)
            for i in range((last_side - first_side) % 4)]


def from_side(side: int, along: float, inward: float) -> Plan:
    """The point that far along a side and in from it."""
    return ((along, inward), (CELL - inward, along),
            (CELL - along, CELL - inward), (inward, CELL - along))[side]


@dataclass(frozen=True)
class Crossing:
    """One end of a wall."""

    side: int
    kind: str
    profile: Profile


def curve(start: Crossing, end: Crossing, row: int) -> list[Plan]:
    """Six points along one row of a wall.

    The curve turns and mirrors with the cell, so the top of one wall fits the bottom of any
    other that crosses the same sides at the same thicknesses.
    """
    a = REACH[start.kind] + start.profile.rows[row][0]
    b = CELL - REACH[end.kind] - end.profile.rows[row][0]
    lead_in, lead_out = from_side(start.side, a, LEAD), from_side(end.side, b, LEAD)
    bend = (end.side - start.side) % 4
    if bend == 2:
        (out_a, in_a), (out_b, in_b) = {
            ("thick", "thin"): ((0.12, 2.0), (0.02, 1.85)),
            ("thin", "thick"): ((0.02, 1.85), (0.12, 2.0)),
        }.get((start.kind, end.kind), ((0.16, 1.35), (0.16, 1.35)))
        middle = [from_side(start.side, a + out_a, in_a), from_side(end.side, b - out_b, in_b)]
    else:
        # Headlands are plump; bays are nearly a chamfer, which leaves room for a ledge behind.
        near, far = (0.52, 0.16) if bend == 3 else (0.43, 0.24)
        knee = from_side(start.side, a, CELL - b if bend == 3 else b)
        middle = [(p[0] + near * (knee[0] - p[0]) + far * (q[0] - knee[0]),
                   p[1] + near * (knee[1] - p[1]) + far * (q[1] - knee[1]))
                  for p, q in ((lead_in, lead_out), (lead_out, lead_in))]
    return [from_side(start.side, a, 0), lead_in, *middle, lead_out, from_side(end.side, b, 0)]


def wall_rows(start: Crossing, end: Crossing) -> Rows:
    """The wall's points, bottom row first, easing from one end's profile to the other's."""
    return [[(x, y, first[1] + (last[1] - first[1]) * blend)
             for (x, y), blend in zip(curve(start, end, row), (0, 0, 0.5, 0.5, 1, 1))]
            for row, (first, last) in enumerate(zip(start.profile.rows, end.profile.rows))]


def weather(rows: Rows, random: Random, swell: float = 0.0) -> None:
    """Breaks a cliff into facets, leaving its ends, top and bottom where neighbours expect."""
    belt = list(rows[2])
    for i in range(1, 5):
        dx, dy = belt[i + 1][0] - belt[i - 1][0], belt[i + 1][1] - belt[i - 1][1]
        out = random.uniform(-0.08, 0.2) + (swell if i in (2, 3) else swell / 3)
        out /= (dx * dx + dy * dy) ** 0.5
        x, y, z = belt[i]
        rows[2][i] = (x + dy * out, y - dx * out, z + random.uniform(-0.35, 0.45) + swell / 3)
    for i in (2, 3):
        x, y, z = rows[1][i]
        rows[1][i] = (x, y, z + random.uniform(-0.1, 0.3))


def wall(rows: Rows, profiles: list[Profile]) -> Mesh:
    """Skins the rows, with one profile's materials for each stretch between two points."""
    mesh = Mesh()
    for i, profile in enumerate(profiles):
        for low, high, material in zip(rows, rows[1:], profile.materials):
            mesh.quad(material, low[i], low[i + 1], high[i + 1], high[i])
    return mesh
