"""Streets and canals. Neither has a dead end, which is what makes them a network."""

from collections.abc import Sequence

from mesh import Kit, Mesh, Plan
from solids import rectangle, sheet, slab

from .ground import (CELL_PLAN, EAST, GROUND, HALF, SIDES, SOUTH, WATER, WEST, arc, skirted,
                     turned, wall)
from .props import boat, tree

# Half the width of each.
ROAD = 1.45
CANAL = 1.85
ROAD_LEVEL = GROUND - 0.08


def bank(gap: int, width: float) -> list[Plan]:
    """The edge of a channel, from its south arm to the next arm, `gap` degrees anticlockwise."""
    if gap == 90:
        return arc((HALF, -HALF), HALF - width, 180, 90, 3)
    if gap == 180:
        return [(width, -HALF), (width, HALF)]
    return arc((-HALF, -HALF), HALF + width, 0, 90, 6)


def channel(arms: Sequence[int], width: float, bed: str, level: float) -> Mesh:
    """Paving, with a sunken bed that leaves by the sides in `arms`."""
    mesh = Mesh()
    outline: list[Plan] = []
    for arm, following in zip(arms, [*arms[1:], arms[0]]):
        gap = (following - arm) % 360
        edge = turned(bank(gap, width), arm)
        corners = turned(CELL_PLAN[1:1 + gap // 90], arm)
        mesh += sheet("paving", corners + edge[::-1], GROUND)
        mesh += wall("stone", edge[::-1], level, GROUND)
        outline += edge
    return skirted(mesh + sheet(bed, outline, level))


def street(*arms: int) -> Mesh:
    """Cobbles between pavements."""
    return channel(arms, ROAD, "cobbles", ROAD_LEVEL)


def canal(*arms: int) -> Mesh:
    """Water between narrow quays."""
    return channel(arms, CANAL, "water", WATER)


def span(width: float) -> Mesh:
    """A humped bridge with parapets, along x over a canal."""
    stations = [(-2.3, 0.0), (-1.3, 0.5), (0, 0.72), (1.3, 0.5), (2.3, 0.0)]
    mesh = Mesh()
    mesh.band("paving-warm", [(x, -width / 2, GROUND + z) for x, z in stations],
              [(x, width / 2, GROUND + z) for x, z in stations])
    soffit = [(-CANAL, WATER), (-1.2, 0.85), (0, 1.15), (1.2, 0.85), (CANAL, WATER)]
    parapet = slab("stone", [(-2.3, WATER), *soffit, (2.3, WATER),
                             *((x, GROUND + z + 0.35) for x, z in stations[::-1])], 0.25, "trim")
    return mesh + parapet.at(0, width / 2) + parapet.at(0, -width / 2)


def bridge() -> Mesh:
    """A street from west to east over a canal."""
    half = sheet("cobbles", rectangle(CANAL, -ROAD, HALF, ROAD), ROAD_LEVEL)
    for south, north in ((-HALF, -ROAD), (ROAD, HALF)):
        plan = rectangle(CANAL, south, HALF, north)
        half += sheet("paving", plan, GROUND) + wall("stone", [plan[3], plan[0]], WATER, GROUND)
    half += wall("stone", [(CANAL, ROAD), (HALF, ROAD)], ROAD_LEVEL, GROUND)
    half += wall("stone", [(HALF, -ROAD), (CANAL, -ROAD)], ROAD_LEVEL, GROUND)
    water = sheet("water", rectangle(-CANAL, -HALF, CANAL, HALF), WATER)
    return skirted(half + half.at(0, 0, degrees=180) + water) + span(2 * ROAD)


def modules() -> Kit:
    """Where a module has one side for houses to face, that is its north."""
    return {
        "street": street(EAST, WEST),
        "street-tree": street(EAST, WEST) + tree(2.9, 1, "foliage-light").at(0, 1.45, ROAD_LEVEL),
        "street-bend": street(SOUTH, EAST) + tree(2.6, 2).at(-1.55, 1.55, GROUND),
        "street-fork": street(SOUTH, EAST, WEST),
        "street-cross": street(*SIDES),
        "canal": canal(EAST, WEST),
        "canal-boats": (canal(EAST, WEST) + boat("awning-red", 2.2).at(-0.9, 1.2, WATER)
                        + boat("slate", 2.0).at(1.0, -1.1, WATER, 175)),
        "canal-bend": canal(SOUTH, EAST) + tree(2.6, 3, "blossom").at(-1.6, 1.6, GROUND),
        "bridge": bridge(),
    }
