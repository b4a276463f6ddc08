"""Houses: a ground floor, any number of storeys, and a roof, in each paint.

The walls' outline on a cell's top carries the plan and the paint up to the next module. Nothing
above the ground touches a cell's sides, so neighbours may differ in height and colour.
"""

from collections.abc import Sequence

from mesh import Kit, Mesh, Plan
from solids import box, lathe, panel, rectangle, slab

from .ground import EAST, GROUND, HALF, NORTH, SOUTH, STOREY, WEST, opening, verge, wall, window
from .materials import PAINTS, ROOFS
from .props import awning

# The sides that face a street. No two are opposite, so every block is two houses deep or more.
FRONTS = {"row": [SOUTH], "corner": [SOUTH, EAST]}

# How far each wall is from the middle of the cell.
PARTY, FRONT, BACK = HALF - 0.1, HALF - 0.45, HALF - 0.8
Walls = dict[int, float]
ROW = {SOUTH: FRONT, EAST: PARTY, NORTH: BACK, WEST: PARTY}
CORNER = {SOUTH: FRONT, EAST: FRONT, NORTH: HALF - 0.25, WEST: HALF - 0.25}
# How high the walls go in a roof's cell, and how far its eaves may reach.
KNEE, REACH = 0.35, HALF - 0.04


def plan_of(walls: Walls) -> list[Plan]:
    """The corners of a house."""
    return rectangle(-walls[WEST], -walls[SOUTH], walls[EAST], walls[NORTH])


def shell(walls: Walls, low: float, high: float) -> Mesh:
    """Four walls, open at both ends."""
    plan = plan_of(walls)
    return wall("wall", plan + plan[:1], low, high)


def hung(thing: Mesh, walls: Walls, side: int, places: Sequence[float], z: float) -> Mesh:
    """Copies of a thing along a wall, measured from its middle."""
    middle = (walls[(side + 90) % 360] - walls[(side - 90) % 360]) / 2
    return sum((thing.at(middle + x, -walls[side], z).at(0, 0, degrees=side) for x in places),
               Mesh())


def ground_floor(walls: Walls, fronts: Sequence[int], shop: str = "") -> Mesh:
    """A door between windows on each street, or a shop with an awning of that colour."""
    mesh = verge(fronts, plan_of(walls)) + shell(walls, GROUND, STOREY)
    door = opening("trim", 1.1, 1.6, 0.02) + opening("door", 0.8, 1.45, 0.04)
    for side in fronts:
        if shop:
            mesh += hung(panel("glass", 3.2, 1.1, 0.03), walls, side, [0], GROUND + 0.2)
            mesh += hung(awning(shop, 3.6, 0.41, 0.4), walls, side, [0], STOREY - 0.1)
        else:
            mesh += hung(door, walls, side, [0], GROUND)
            mesh += hung(window(0.6, 0.8), walls, side, [-1.4, 1.4], GROUND + 0.65)
    return mesh + hung(window(0.6, 0.8), walls, NORTH, [-1.1, 1.1], GROUND + 0.65)


def storey(walls: Walls, fronts: Sequence[int], balcony: bool = False) -> Mesh:
    """Three windows on each front, and two on the other walls."""
    mesh = shell(walls, 0, STOREY)
    for side in walls:
        mesh += hung(window(0.6, 1.1), walls, side,
                     [-1.4, 0, 1.4] if side in fronts else [-0.95, 0.95], 0.8)
    if balcony:
        mesh += hung(box("trim", 2.0, 0.38, 0.6, "foliage").at(0, -0.19), walls, SOUTH, [0], 0.4)
    return mesh


def saddle(span: float, length: float, rise: float, eaves: float, ends: float) -> Mesh:
    """Two slopes and their gables, with the ridge along y."""
    x = span / 2
    tip, drip = x + eaves, -eaves * rise / x
    mesh = slab("roof", [(tip, drip), (tip, drip + 0.14), (0, rise + 0.14), (-tip, drip + 0.14),
                         (-tip, drip), (0, rise)], length + 2 * ends)
    gable = Mesh()
    gable.face("wall", [(-x, -length / 2, 0), (x, -length / 2, 0), (0, -length / 2, rise)])
    return mesh + gable + gable.at(0, 0, degrees=180)


def dormer() -> Mesh:
    """A small gabled window, with its front on the x axis."""
    body = box("wall", 0.9, 1.2, 0.75) + saddle(0.9, 1.2, 0.4, 0.12, 0.1).at(0, 0, 0.75)
    return body.at(0, 0.6) + panel("glass", 0.5, 0.55, 0.02).at(0, 0, 0.2)


def chimney(x: float, y: float, top: float) -> Mesh:
    """A stack that starts inside the roof."""
    return box("stone", 0.5, 0.5, top - 0.6, "door").at(x, y, 0.6)


def row_roofs() -> Kit:
    """Eaves to the street, a plain gable and a stepped one."""
    depth, middle = FRONT + BACK, (BACK - FRONT) / 2
    knee = shell(ROW, 0, KNEE)
    along = knee + saddle(depth, 2 * PARTY, 1.75, 0.3, REACH - PARTY).at(0, middle, KNEE, 90)
    across = knee + saddle(2 * PARTY, depth, 1.9, REACH - PARTY, 0.25).at(0, middle, KNEE)
    attic = window(0.55, 0.7)
    steps: list[Plan] = []
    for i in range(4):
        x = PARTY - 0.64 * i
        steps += [(x, KNEE + 0.6 * i + 0.2 * (i > 0)), (x, 1.15 + 0.6 * i)]
    outline = steps + [(-x, z) for x, z in steps[::-1]]
    stepped = knee + slab("wall", outline, 0.3, "trim").at(0, 0.15 - FRONT)
    stepped += saddle(2 * PARTY, depth - 0.3, 1.9, REACH - PARTY, 0).at(0, middle + 0.15, KNEE)
    return {
        "plain": along + chimney(1.5, 0.4, 2.75),
        "dormers": along + dormer().at(-1.1, -1.8, 0.6) + dormer().at(1.1, -1.8, 0.6),
        "gable": (across + hung(attic, ROW, SOUTH, [0], 0.6) + hung(attic, ROW, NORTH, [0], 0.6)
                  + chimney(-1.0, 0.7, 2.35)),
        "steps": (stepped + hung(attic, ROW, SOUTH, [0], 0.8) + hung(attic, ROW, NORTH, [0], 0.6)),
    }


def corner_roofs() -> Kit:
    """A hipped roof, crossed gables, and a turret over the street corner."""
    width = CORNER[WEST] + CORNER[EAST]
    middle = (CORNER[EAST] - CORNER[WEST]) / 2
    knee = shell(CORNER, 0, KNEE)
    reach = (width / 2 + 0.2) * 2 ** 0.5
    pyramid = lathe("roof", 4, [(reach, 0.2), (reach, 0.34), (0, 2.35)])
    hip = knee + pyramid.at(middle, -middle, 0, 45)
    gables = saddle(width, width, 1.8, 0.15, 0.2)
    cross = knee + (gables + gables.at(0, 0, degrees=90)).at(middle, -middle, KNEE)
    for side in CORNER:
        cross += hung(window(0.55, 0.7), CORNER, side, [0], 0.55)
    turret = (lathe("wall", 8, [(0.85, 0.05), (0.85, 1.9)])
              + lathe("copper", 8, [(1.05, 1.9), (0.4, 2.9), (0, 4.3)]))
    for i in range(4):
        turret += panel("glass", 0.36, 0.7, 0.8).at(0, 0, 0.95, 22.5 + 90 * i)
    return {"hip": hip + chimney(-1.0, 1.0, 2.3), "cross": cross,
            "turret": hip + turret.at(1.4, -1.4)}


def modules() -> Kit:
    """Every part in every paint."""
    shrubs = sum((box("foliage", 1.0, 0.35, 0.45).at(x, -FRONT - 0.2, GROUND) for x in (-1.4, 1.2)),
                 Mesh())
    parts = {
        "house-row-door": ground_floor(ROW, FRONTS["row"]),
        "house-row-shop": ground_floor(ROW, FRONTS["row"], "awning"),
        "house-row-low": ground_floor(ROW, FRONTS["row"]) + shrubs,
        "house-corner-door": ground_floor(CORNER, FRONTS["corner"]),
        "house-corner-shop": ground_floor(CORNER, FRONTS["corner"], "awning-red"),
        "house-corner-low": ground_floor(CORNER, FRONTS["corner"]) + shrubs,
        "storey-row": storey(ROW, [SOUTH, NORTH]),
        "storey-row-balcony": storey(ROW, FRONTS["row"], True),
        "storey-corner": storey(CORNER, FRONTS["corner"]),
    }
    for name, mesh in {**row_roofs(), **corner_roofs()}.items():
        parts |= {f"roof-{name}-{roof}": mesh.painted({"roof": roof}) for roof in ROOFS}
    return {f"{name}-{paint}": mesh.painted({"wall": paint})
            for name, mesh in parts.items() for paint in PAINTS}
