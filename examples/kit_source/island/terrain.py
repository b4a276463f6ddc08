"""Bare terrain: one cell for every arrangement of corners and wall thicknesses.

Each corner is A (air: the terrain is lower), W (water), G (ground on this level) or S (solid:
the terrain is higher). A lower wall parts A or W from the rest, an upper wall parts S from the
rest, and grass fills what lies between them.
"""

from collections.abc import Iterator
from itertools import product
from random import Random

from mesh import GROUND, SEA, Kit, Mesh

from .contours import Crossing, Rows, corners_between, crossed_sides, wall, wall_rows, weather
from .profiles import FOOT, LIP, SEA_CLIFF, SHEER_ABOVE, SHEER_BELOW, SHORES, Profile

THICKNESSES = ("thick", "thin")

# Where a lower wall changes profile, the later of these gives the materials between its ends.
PRECEDENCE = (SHEER_BELOW, LIP, SEA_CLIFF, SHORES["bank"], SHORES["beach"])

# Corner arrangements by name, up to turns and mirrors. Diagonal ones are left out.
LAYOUTS = {
    **{f"{family}-{shape}": pattern.replace("1", high).replace("0", low)
       for family, high, low in (("foot", "S", "G"), ("lip", "G", "A"), ("sheer", "S", "A"),
                                 ("seacliff", "S", "W"), ("shore", "G", "W"))
       for shape, pattern in (("straight", "1100"), ("convex", "1000"), ("concave", "1110"))},
    **{f"{family}-{shape}": pattern.replace("0", low)
       for family, low in (("ledge", "A"), ("cove", "W"))
       for shape, pattern in (("start", "SG00"), ("nook", "SSG0"), ("wrap", "SGG0"),
                              ("turn", "SG0G"))},
}


def lower_wall(corners: str, kinds: dict[int, str]) -> tuple[Rows, list[Profile]]:
    """The lip, shore or sheer face below ground height."""
    def crossing(side: int) -> Crossing:
        pair = corners[side] + corners[(side + 1) % 4]
        if "S" in pair:
            return Crossing(side, kinds[side], SEA_CLIFF if "W" in pair else SHEER_BELOW)
        return Crossing(side, kinds[side], SHORES.get(kinds[side], LIP))

    start, end = map(crossing, crossed_sides([c in "GS" for c in corners]))
    middle = max(start.profile, end.profile, key=PRECEDENCE.index)
    return wall_rows(start, end), [start.profile, middle, middle, middle, end.profile]


def upper_wall(corners: str, kinds: dict[int, str]) -> tuple[Rows, list[Profile]]:
    """The cliff from ground height to the top face."""
    start, end = (
        Crossing(side, kinds[side], FOOT if "G" in (corners * 2)[side:side + 2] else SHEER_ABOVE)
        for side in crossed_sides([c == "S" for c in corners]))
    middle = FOOT if "G" in corners else SHEER_ABOVE
    rows = wall_rows(start, end)
    return rows, [start.profile, middle, middle, middle, end.profile]


def crossings(corners: str) -> list[int]:
    """The sides that a wall crosses."""
    return [i for i in range(4) if corners[i] != corners[(i + 1) % 4]]


def cell(corners: str, *ends: str, seed: int = 0, swell: float = 0.0) -> Mesh:
    """One cell; `ends` gives the kind of wall on each crossed side, in order."""
    kinds = dict(zip(crossings(corners), ends))
    mesh = Mesh()
    if not kinds:
        material, height = ("water", SEA) if "W" in corners else ("grass", GROUND)
        mesh.face(material, [*corners_between(0, 2, height), *corners_between(2, 0, height)])
        return mesh
    brink, base = [], []
    if "A" in corners or "W" in corners:
        rows, profiles = lower_wall(corners, kinds)
        mesh += wall(rows, profiles)
        brink = rows[-1]
        low_start, low_end = crossed_sides([c in "GS" for c in corners])
        if "W" in corners:
            mesh.face("water", rows[0][::-1] + corners_between(low_start, low_end, SEA))
    if "S" in corners:
        rows, profiles = upper_wall(corners, kinds)
        weather(rows, Random(f"{corners} {ends} {seed}"), swell)
        if "G" not in corners:
            rows[1] = rows[0]
        mesh += wall(rows, profiles)
        base = rows[0][::-1]
        high_start, high_end = crossed_sides([c == "S" for c in corners])
    if not base:
        mesh.face("grass", brink + corners_between(low_end, low_start, GROUND))
    elif not brink:
        mesh.face("grass", base + corners_between(high_start, high_end, GROUND))
    elif "G" in corners:
        # Where both walls cross one side, the ledge starts at the end of their common lead.
        if low_start == high_start:
            brink, base = brink[1:], base[:-2]
        if low_end == high_end:
            brink, base = brink[:-1], base[2:]
        mesh.face("grass", brink + corners_between(low_end, high_end, GROUND)
                  + base + corners_between(high_start, low_start, GROUND))
    return mesh


def wall_ends(corners: str) -> Iterator[tuple[str, ...]]:
    """Every choice of wall ends, less mirror images, in which cliff corners are uneven."""
    sides = crossings(corners)
    walls = [crossed_sides([c in high for c in corners])
             for high in (["S"] if "S" in corners else []) + (["GS"] if "A" in corners else [])]
    choices = [tuple(SHORES) if set((corners * 2)[side:side + 2]) == {"G", "W"} else THICKNESSES
               for side in sides]
    mirrors = [m for m in range(4) if all(corners[i] == corners[(m - i) % 4] for i in range(4))]
    for ends in product(*choices):
        kinds = dict(zip(sides, ends))
        even_corner = any((a - b) % 2 and kinds[a] == kinds[b] for a, b in walls)
        if not even_corner and all(
                ends <= tuple(kinds[(m - side - 1) % 4] for side in sides) for m in mirrors):
            yield ends


def modules() -> Kit:
    """Every bare cell, with second versions of the commonest cliffs."""
    kit = {"sea": cell("WWWW"), "ground": cell("GGGG")}
    for name, corners in LAYOUTS.items():
        for ends in wall_ends(corners):
            kit["-".join((name, *ends))] = cell(corners, *ends)
            if name == "foot-straight" and ends[0] == ends[1]:
                kit["-".join((name, *ends, "b"))] = cell(corners, *ends, seed=1, swell=0.15)
    return kit
