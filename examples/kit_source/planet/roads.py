"""Roads, which cross level edges at their middles, and the villages on them.

A village has paved streets, which fit only each other and its gates. That keeps it together.
"""

import math
from collections.abc import Sequence

from mesh import Kit, Mesh, Plan
from solids import box, lathe

from .land import CORNERS, PLAIN, WATER, Land, mix
from .landmarks import castle, church, cottage, field, oak, ship, windmill
from .wilds import MIDDLE, trees

HALF_WIDTH = 0.055
SURFACE = PLAIN + 0.014
MEADOW = Land(("meadow",) * 3)


def ribbon(material: str, left: Sequence[Plan], right: Sequence[Plan]) -> Mesh:
    """A way between two verges, just above the grass."""
    mesh = Mesh()
    mesh.band(material, [(*p, SURFACE) for p in right], [(*p, SURFACE) for p in left])
    return mesh


def curve(radius: float) -> list[Plan]:
    """An arc about the north corner, from the west edge to the east."""
    angles = [math.radians(240 + 15 * i) for i in range(5)]
    return [(radius * math.cos(a), CORNERS[0][1] + radius * math.sin(a)) for a in angles]


def bend(first: str, second: str = "") -> Mesh:
    """A way around the north corner, whose surface may change half way."""
    left, right = curve(0.5 - HALF_WIDTH), curve(0.5 + HALF_WIDTH)
    return ribbon(first, left[:3], right[:3]) + ribbon(second or first, left[2:], right[2:])


def fork(material: str) -> Mesh:
    """Ways from all three edges."""
    verge = curve(0.5 - HALF_WIDTH)
    third = Mesh()
    third.face(material, [(0, 0, SURFACE), (*mix(CORNERS[0], CORNERS[2], 0.5), SURFACE),
                          *((*p, SURFACE) for p in verge[::-1]),
                          (*mix(CORNERS[0], CORNERS[1], 0.5), SURFACE)])
    return third + third.at(0, 0, degrees=120) + third.at(0, 0, degrees=240)


def spur(material: str, end: float) -> Mesh:
    """A way north from the south edge."""
    ys = CORNERS[1][1], end
    left, right = [(-HALF_WIDTH, y) for y in ys], [(HALF_WIDTH, y) for y in ys]
    # A hidden facet joins it to the ground, or Holm would take it for loose decoration.
    weld = Mesh([("grass", [(0, ys[0], PLAIN), (*right[1], SURFACE), (*left[1], SURFACE)])])
    return ribbon(material, left, right) + weld


def country_roads() -> Kit:
    """Through meadows and woods."""
    kit: Kit = {}
    for north, *south in (("meadow", "meadow", "meadow"), ("meadow", "meadow", "forest"),
                          ("forest", "meadow", "meadow"), ("forest", "meadow", "forest"),
                          ("meadow", "forest", "forest"), ("forest", "forest", "forest")):
        land = Land((north, *south))
        name = "-".join(land.terrains) if "forest" in land.terrains else "meadow"
        kit[f"road-{name}"] = land.ground() + bend("road") + trees(land, len(kit), curve(0.5))
    ground, put = MEADOW.ground(), MEADOW.stand
    road = kit["road-meadow"]
    return kit | {
        "road-wheat": road + put(field("wheat", "straw", 0.6, 0.24), (0, -0.15)),
        "road-mill": (road + put(windmill(), (0.2, -0.16), 200)
                      + put(field("wheat", "crop", 0.38, 0.22), (-0.12, -0.16))),
        "road-fork": ground + fork("road") + put(oak(0.2, 1), (0, 0.32)),
    }


def villages() -> Kit:
    """Gates, streets, and the places where a way may end."""
    ground, put = MEADOW.ground(), MEADOW.stand
    pair = (put(cottage("tile"), (-0.2, -0.15), 75)
            + put(cottage("russet", "ochre", 0.18, 0.14), (0.08, -0.14), 5))
    inside = put(cottage("tile", length=0.17, eaves=0.13), (0, 0.28), 90)
    port, keep = Land(("sea", "meadow", "meadow")), Land(("mountain", "meadow", "meadow"))
    quay = (port.ground() + box("wood", 0.08, 0.34, SURFACE - WATER).at(0, 0.12, WATER)
            + put(cottage("tile"), (-0.18, -0.17), 10)
            + ship().scaled(0.7).at(0.1, 0.23, WATER, 115))
    plaza = lathe("street", 6, [(0.13, SURFACE + 0.003)])
    return {
        "village-gate": ground + bend("road", "street") + inside + put(
            cottage("russet"), (0.17, -0.14), 105) + put(oak(0.18, 2), (-0.15, -0.15)),
        "village-street": ground + bend("street") + pair + inside,
        "village-fork": ground + fork("street") + plaza + inside + inside.painted(
            {"tile": "russet", "plaster": "ochre"}).at(0, 0, degrees=120) + inside.at(
                0, 0, degrees=240),
        "village-church": (ground + spur("street", -0.1) + put(church(), (0, 0.14))
                           + put(cottage("tile", length=0.16), (-0.22, -0.16), 30)
                           + put(oak(0.18, 3), (0.22, -0.15))),
        "village-harbour": (quay + spur("street", -0.05)
                            + put(cottage("russet", length=0.16, eaves=0.13), (0.18, -0.17), -10)),
        "road-harbour": quay + spur("road", -0.05),
        "road-castle": keep.ground() + spur("road", -0.1) + keep.stand(castle(), MIDDLE),
        "road-farm": (ground + spur("road", -0.1) + put(cottage("russet"), (0, -0.02), 90)
                      + put(field("wheat", "straw", 0.2, 0.24), (0, 0.22))),
    }


def modules() -> Kit:
    """Every module that has a way."""
    return country_roads() | villages()
