"""The town's cell, which is centred on the origin, and the ground that modules stand on."""

import math
from collections.abc import Sequence

from mesh import Mesh, Plan
from solids import panel, rectangle, sheet

HALF = 2.5
STOREY = 2.5
GROUND = 0.7
WATER = 0.15
# Skirts stop short of the cell's floor, where they would make an outline.
FOOT = 0.04

# Each side as a turn from the south, in degrees.
SOUTH, EAST, NORTH, WEST = SIDES = 0, 90, 180, 270
CELL_PLAN = rectangle(-HALF, -HALF, HALF, HALF)


def turned(plan: Sequence[Plan], degrees: float) -> list[Plan]:
    """The points turned about the middle of the cell."""
    c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(c * x - s * y, s * x + c * y) for x, y in plan]


def arc(centre: Plan, radius: float, start: float, end: float, steps: int = 4) -> list[Plan]:
    """Points along a circle, between two angles in degrees."""
    angles = [math.radians(start + (end - start) * i / steps) for i in range(steps + 1)]
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def wall(material: str, path: Sequence[Plan], low: float, high: float) -> Mesh:
    """An upright strip that faces to the right of its path."""
    mesh = Mesh()
    mesh.band(material, [(*p, low) for p in path], [(*p, high) for p in path])
    return mesh


def skirted(mesh: Mesh) -> Mesh:
    """Closes the sides under level sheets, so that the map's rim looks solid."""
    skirt = Mesh()
    for material, face in mesh.faces:
        if any(abs(p[2] - face[0][2]) > 1e-6 for p in face) or face[0][2] > GROUND + 1e-6:
            continue
        for p, q in zip(face, [*face[1:], face[0]]):
            if any(abs(p[axis] + q[axis]) > 2 * HALF - 1e-6 for axis in (0, 1)):
                skirt += wall("water" if material.startswith("water") else "stone",
                              [p[:2], q[:2]], FOOT, p[2])
    return mesh + skirt


def verge(fronts: Sequence[int], inner: Sequence[Plan]) -> Mesh:
    """The ground around a rectangle: paved towards a street, and otherwise grass."""
    mesh = Mesh()
    for i, side in enumerate(SIDES):
        j = (i + 1) % 4
        mesh += sheet("paving" if side in fronts else "grass",
                      [CELL_PLAN[i], CELL_PLAN[j], inner[j], inner[i]], GROUND)
    return skirted(mesh)


def opening(material: str, width: float, height: float, proud: float = 0.03) -> Mesh:
    """A round-headed panel for a wall that faces -y."""
    head = arc((0, height - width / 2), width / 2, 0, 180)
    mesh = Mesh()
    mesh.face(material, [(x, -proud, z) for x, z in [(-width / 2, 0), (width / 2, 0), *head]])
    return mesh


def window(width: float = 0.6, height: float = 0.95) -> Mesh:
    """A dark pane in a white frame."""
    return (panel("trim", width + 0.24, height + 0.24, 0.02).at(0, 0, -0.12)
            + panel("glass", width, height, 0.04))
