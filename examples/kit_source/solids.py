"""Simple solids for decoration. Each stands on the origin and has no underside unless asked."""

import math
from collections.abc import Sequence
from random import Random

from mesh import Mesh, Plan, Point


def ring(sides: int, radius: float, z: float, phase: float = 0.0) -> list[Point]:
    """A regular polygon, turned by `phase` of one side."""
    angles = [math.tau * (i + phase) / sides for i in range(sides)]
    return [(radius * math.cos(a), radius * math.sin(a), z) for a in angles]


def lathe(material: str, sides: int, rows: Sequence[tuple[float, float]], rough: float = 0.0,
          seed: int = 0, cap: str = "") -> Mesh:
    """Spins rows of (radius, height), pushing each spoke in or out by up to `rough` of itself."""
    random = Random(seed)
    spokes = [1 + random.uniform(-rough, rough) for _ in range(sides)]
    rings = [[(x * k, y * k, z) for (x, y, z), k in zip(ring(sides, radius, height), spokes)]
             for radius, height in rows]
    mesh = Mesh()
    for low, high in zip(rings, rings[1:]):
        mesh.band(material, low + low[:1], high + high[:1])
    mesh.face(cap or material, rings[-1])
    return mesh


def box(material: str, width: float, depth: float, height: float, cap: str = "") -> Mesh:
    """A block centred on the vertical axis."""
    x, y = width / 2, depth / 2
    plan = [(-x, -y), (x, -y), (x, y), (-x, y), (-x, -y)]
    mesh = Mesh()
    mesh.band(material, [(*p, 0) for p in plan], [(*p, height) for p in plan])
    mesh.face(cap or material, [(*p, height) for p in plan[:4]])
    return mesh


def slab(material: str, outline: Sequence[tuple[float, float]], depth: float,
         rim: str = "") -> Mesh:
    """Thickens an upright outline of (x, z), given anticlockwise, about y = 0."""
    front = [(x, -depth / 2, z) for x, z in outline]
    back = [(x, depth / 2, z) for x, z in outline]
    mesh = Mesh()
    mesh.face(material, front)
    mesh.face(material, back[::-1])
    for i in range(len(outline)):
        if front[i - 1][2] != 0 or front[i][2] != 0:
            mesh.face(rim or material, [back[i - 1], back[i], front[i], front[i - 1]])
    return mesh


def sheet(material: str, plan: Sequence[Plan], z: float) -> Mesh:
    """A level polygon, given anticlockwise."""
    mesh = Mesh()
    mesh.face(material, [(x, y, z) for x, y in plan])
    return mesh


def rectangle(west: float, south: float, east: float, north: float) -> list[Plan]:
    """The corners, anticlockwise from the south-west."""
    return [(west, south), (east, south), (east, north), (west, north)]


def panel(material: str, width: float, height: float, proud: float) -> Mesh:
    """An upright rectangle, such as a window, just in front of a wall that faces -y."""
    x = width / 2
    mesh = Mesh()
    mesh.face(material, [(-x, -proud, 0), (x, -proud, 0), (x, -proud, height),
                         (-x, -proud, height)])
    return mesh


def patch(material: str, radius: float, seed: int) -> Mesh:
    """A ragged flat stain, lifted just clear of the surface under it."""
    return lathe(material, 9, [(radius, 0.015)], 0.14, seed)


def boulder(radius: float, height: float, seed: int, material: str = "rock") -> Mesh:
    """A squat stone with a tilted top."""
    rows = [(radius * 0.9, 0), (radius, height * 0.5), (radius * 0.55, height)]
    return lathe(material, 5, rows, 0.18, seed).mapped(
        lambda p: (p[0], p[1], p[2] * (1 + 0.2 * p[0] / radius))).at(0, 0, degrees=seed * 67)
