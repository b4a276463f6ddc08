"""Flat-shaded polygon meshes, with z up."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

Point = tuple[float, float, float]
Plan = tuple[float, float]

# The island kit's measures, in metres. Its cell spans x, y in [0, 4] and z in [0, 3].
CELL = 4.0
STOREY = 3.0
GROUND = 0.6
SEA = 0.2


def normal(points: Sequence[Point]) -> Point:
    """Newell's normal of a polygon: its length is twice the area."""
    x = y = z = 0.0
    for p, q in zip(points, [*points[1:], points[0]]):
        x += (p[1] - q[1]) * (p[2] + q[2])
        y += (p[2] - q[2]) * (p[0] + q[0])
        z += (p[0] - q[0]) * (p[1] + q[1])
    return x, y, z


def turn(a: Plan, b: Plan, c: Plan) -> float:
    """Positive where the path a, b, c bends left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def triangulate(points: Sequence[Point]) -> list[tuple[int, int, int]]:
    """Clips ears, shortest cut first, and raises if the polygon crosses itself."""
    facing = normal(points)
    axis = max(range(3), key=lambda i: abs(facing[i]))
    sign = math.copysign(1, facing[axis])
    flat = [(p[(axis + 1) % 3], sign * p[(axis + 2) % 3]) for p in points]
    left = list(range(len(points)))

    def is_ear(ear: tuple[int, int, int]) -> bool:
        a, b, c = (flat[i] for i in ear)
        return turn(a, b, c) > 1e-9 and not any(
            min(turn(a, b, flat[i]), turn(b, c, flat[i]), turn(c, a, flat[i])) > -1e-9
            for i in left if i not in ear)

    triangles = []
    while len(left) > 2:
        ears = list(filter(is_ear, zip([left[-1], *left], left, [*left[1:], left[0]])))
        if not ears:
            raise ValueError(f"polygon crosses itself: {points}")
        triangles.append(min(ears, key=lambda ear: math.dist(flat[ear[0]], flat[ear[2]])))
        left.remove(triangles[-1][1])
    return triangles


@dataclass
class Mesh:
    """Polygons, anticlockwise from outside, each with the name of its material."""

    faces: list[tuple[str, list[Point]]] = field(default_factory=list)

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.faces + other.faces)

    def face(self, material: str, points: Sequence[Point]) -> None:
        """Adds a polygon, less repeated points; one with no area is dropped."""
        kept = [p for i, p in enumerate(points) if math.dist(p, points[i - 1]) > 1e-6]
        if len(kept) > 2 and math.hypot(*normal(kept)) > 1e-7:
            self.faces.append((material, kept))

    def quad(self, material: str, a: Point, b: Point, c: Point, d: Point) -> None:
        """Adds one face if the corners are level or coplanar, and two facets if not."""
        first, second = normal([a, b, c]), normal([a, c, d])
        agreement = sum(u * v for u, v in zip(first, second))
        if agreement > 0.995 * math.hypot(*first) * math.hypot(*second):
            self.face(material, [a, b, c, d])
        elif agreement < 0 or math.dist(b, d) < math.dist(a, c):
            self.face(material, [a, b, d])
            self.face(material, [b, c, d])
        else:
            self.face(material, [a, b, c])
            self.face(material, [a, c, d])

    def band(self, material: str, low: Sequence[Point], high: Sequence[Point]) -> None:
        """Joins two rows of points with a strip that faces to the right of their direction."""
        for i in range(len(low) - 1):
            self.quad(material, low[i], low[i + 1], high[i + 1], high[i])

    def mapped(self, move: Callable[[Point], Point]) -> Mesh:
        """A copy with every point moved."""
        return Mesh([(material, [move(p) for p in face]) for material, face in self.faces])

    def at(self, x: float, y: float, z: float = 0.0, degrees: float = 0.0) -> Mesh:
        """A copy turned about the vertical axis and then moved."""
        c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self.mapped(lambda p: (x + c * p[0] - s * p[1], y + s * p[0] + c * p[1], z + p[2]))

    def scaled(self, factor: float) -> Mesh:
        """A copy enlarged about the origin."""
        return self.mapped(lambda p: (p[0] * factor, p[1] * factor, p[2] * factor))

    def painted(self, swaps: dict[str, str]) -> Mesh:
        """A copy with some materials replaced."""
        return Mesh([(swaps.get(material, material), face) for material, face in self.faces])

    def clipped(self, keep: Callable[[Point], float]) -> Mesh:
        """The part where a linear function of position is not negative."""
        mesh = Mesh()
        for material, face in self.faces:
            kept = []
            for p, q in zip(face, [*face[1:], face[0]]):
                if keep(p) >= 0:
                    kept.append(p)
                if keep(p) * keep(q) < 0:
                    t = keep(p) / (keep(p) - keep(q))
                    x, y, z = (a + t * (b - a) for a, b in zip(p, q))
                    kept.append((x, y, z))
            mesh.face(material, kept)
        return mesh

    def facing_back(self, depth: float) -> Mesh:
        """The mirror image that swaps y = 0 with y = depth."""
        return Mesh([(material, [(x, depth - y, z) for x, y, z in reversed(face)])
                     for material, face in self.faces])


Kit = dict[str, Mesh]
