"""The sea, and quays with the sea to their south."""

from collections.abc import Sequence

from mesh import Kit, Mesh, Plan
from solids import box, lathe, rectangle, sheet

from .ground import CELL_PLAN, GROUND, HALF, WATER, arc, skirted, wall
from .props import boat, parasol, tree, yacht
from .streets import CANAL, ROAD, ROAD_LEVEL, span

SOUTH_WEST, SOUTH_EAST, NORTH_EAST, NORTH_WEST = CELL_PLAN
SHALLOWS = 0.6


def sea_wall(path: Sequence[Plan]) -> Mesh:
    """Stone, dark below the tide mark, with the sea to the right of its path."""
    return wall("stone-wet", path, WATER, WATER + 0.18) + wall("stone", path, WATER + 0.18, GROUND)


def shore(edge: list[Plan], outer: list[Plan], land: list[Plan], sea: list[Plan]) -> Mesh:
    """Paving behind `edge`, and shallows out to `outer`. The others close the land and the sea."""
    return sea_wall(edge) + skirted(
        sheet("paving", edge + land, GROUND) + sheet("water-pale", outer + edge[::-1], WATER)
        + sheet("water", outer[::-1] + sea, WATER))


def quay(notch: Sequence[Plan] = ()) -> Mesh:
    """A straight quay, less a notch in its north side."""
    return shore([(-HALF, 0), (HALF, 0)], [(-HALF, -SHALLOWS), (HALF, -SHALLOWS)],
                 [NORTH_EAST, *notch, NORTH_WEST], [SOUTH_WEST, SOUTH_EAST])


def street_end() -> Mesh:
    """A quay that a street runs down to."""
    mouth = rectangle(-ROAD, HALF - 0.9, ROAD, HALF)
    kerb = [mouth[2], mouth[1], mouth[0], mouth[3]]
    return (quay(kerb) + wall("stone", kerb, ROAD_LEVEL, GROUND)
            + skirted(sheet("cobbles", mouth, ROAD_LEVEL)))


def canal_mouth() -> Mesh:
    """A quay that bridges a canal."""
    mesh = sheet("water", rectangle(-HALF, -HALF, HALF, -SHALLOWS), WATER)
    mesh += sheet("water", rectangle(-CANAL, -SHALLOWS, CANAL, HALF), WATER)
    for west, east in ((-HALF, -CANAL), (CANAL, HALF)):
        mesh += sheet("paving", rectangle(west, 0, east, HALF), GROUND)
        mesh += sheet("water-pale", rectangle(west, -SHALLOWS, east, 0), WATER)
        mesh += sea_wall([(west, 0), (east, 0)])
    mesh += wall("stone", [(-CANAL, 0), (-CANAL, HALF)], WATER, GROUND)
    mesh += wall("stone", [(CANAL, HALF), (CANAL, 0)], WATER, GROUND)
    return skirted(mesh) + span(1.7).at(0, 1.1)


def lighthouse() -> Mesh:
    """A banded tower with a lamp."""
    mesh = Mesh()
    for i in range(4):
        mesh += lathe("awning-red" if i % 2 else "trim", 8,
                      [(0.95 - 0.08 * i, 1.2 * i), (0.87 - 0.08 * i, 1.2 * i + 1.2)])
    return (mesh + lathe("trim", 8, [(0.63, 4.8), (0.95, 5.1)])
            + lathe("gold", 6, [(0.45, 5.1), (0.45, 5.8)])
            + lathe("slate", 6, [(0.7, 5.8), (0, 6.5)]))


def modules() -> Kit:
    """A cape has land in its north-west corner, and a bay has sea in its south-east."""
    sea = skirted(sheet("water", CELL_PLAN, WATER))
    cape = shore(arc(NORTH_WEST, HALF, 270, 360), arc(NORTH_WEST, HALF + SHALLOWS, 270, 360),
                 [NORTH_WEST], [SOUTH_WEST, SOUTH_EAST, NORTH_EAST])
    bay = shore(arc(SOUTH_EAST, HALF, 180, 90), arc(SOUTH_EAST, HALF - SHALLOWS, 180, 90),
                [NORTH_EAST, NORTH_WEST, SOUTH_WEST], [SOUTH_EAST])
    jetty = (box("door", 0.9, 2.3, 0.45, "wood").at(0, -1.15, WATER)
             + boat("awning-red", 2.0).at(-1.1, -1.3, WATER, 265)
             + boat("awning", 1.8).at(1.1, -1.2, WATER, 280))
    return {
        "sea": sea,
        "sea-yacht": sea + yacht("brick").at(0.3, -0.7, WATER, 25),
        "quay": quay(),
        "quay-jetty": quay() + jetty,
        "quay-cafe": (quay() + parasol("awning").at(-1.0, 1.0, GROUND)
                      + parasol("trim").at(1.0, 1.0, GROUND)),
        "quay-street": street_end(),
        "quay-canal": canal_mouth(),
        "quay-cape": cape,
        "quay-lighthouse": cape + lighthouse().at(-1.45, 1.45, GROUND),
        "quay-bay": bay + tree(3.0, 5).at(-1.1, 1.1, GROUND),
    }
