"""The ground of a triangle with edges 1 long, from the terrain at each of its corners.

Each corner's influence dies out before the opposite edge. So the ground along an edge depends only
on its two ends, and any two modules that agree on those fit.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from mesh import Mesh, Plan, Point, turn

ALTITUDE = math.sqrt(3) / 2
# North, south-west and south-east.
CORNERS = [(0.0, 2 * ALTITUDE / 3), (-0.5, -ALTITUDE / 3), (0.5, -ALTITUDE / 3)]
DIVISIONS = 6

LEVELS = {"sea": 1, "meadow": 2, "forest": 2, "mountain": 3, "peak": 4}
WATER, PLAIN = 0.02, 0.08

# Each band of levels: its material, and the level and the height at which it ends.
BANDS = [("sea", 1.08, WATER), ("shelf", 1.28, WATER), ("shallows", 1.48, WATER),
         ("surf", 1.54, WATER), ("sand", 1.76, 0.045), ("bank", 1.81, PLAIN),
         ("grass", 2.06, PLAIN), ("heath", 2.3, 0.17), ("rock", 2.76, 0.46), ("snow", 3.0, 0.68),
         ("snow", 4.01, 1.0)]


@dataclass(frozen=True)
class Land:
    """The terrains at the corners, in the order of CORNERS."""

    terrains: tuple[str, ...]
    # Added to the level in the middle, and fading to nothing at the edges.
    swell: float = 0.0

    def blend(self, place: Plan, value: Callable[[str], float]) -> float:
        """The mean of a value over the corners, by their influence at a place."""
        weights = [max(0.0, 1 - math.dist(place, corner) / ALTITUDE) for corner in CORNERS]
        return sum(w * value(t) for w, t in zip(weights, self.terrains)) / sum(weights)

    def level(self, place: Plan) -> float:
        """From 1 at sea to 4 on a peak. High ground sags into passes between corners."""
        level = self.blend(place, LEVELS.__getitem__)
        shares = [turn(place, CORNERS[i - 1], CORNERS[i]) / ALTITUDE for i in range(3)]
        level += self.swell * 27 * math.prod(shares)
        sag = min(math.dist(place, corner) for corner in CORNERS)
        return level - 0.85 * sag * max(0.0, level - LEVELS["meadow"])

    def wooded(self, place: Plan) -> float:
        """Positive on a forest's floor."""
        return self.blend(place, lambda terrain: terrain == "forest") - 0.45

    def stand(self, thing: Mesh, place: Plan, degrees: float = 0.0) -> Mesh:
        """Puts a thing on the ground."""
        return thing.at(*place, height_of(self.level(place)) - 0.004, degrees)

    def ground(self) -> Mesh:
        """Facets, cut along the contours between bands."""
        mesh = Mesh()
        for facet in facets():
            level, wooded = plane(facet, self.level), plane(facet, self.wooded)
            low = -1.0
            for material, high, _ in BANDS:
                band = between(Mesh([(material, [(*p, 0) for p in facet])]), level, low, high)
                if material == "grass":
                    band = (between(band, wooded, -1, 0)
                            + between(band, wooded, 0, 1).painted({"grass": "moss"}))
                mesh += band.mapped(lambda p: (p[0], p[1], height_of(level(p))))
                low = high
        return mesh


def height_of(level: float) -> float:
    """The height of the ground, which is linear within each band."""
    start, floor = 1.0, WATER
    for _, end, top in BANDS:
        if level <= end:
            return floor + (top - floor) * (level - start) / (end - start)
        start, floor = end, top
    return floor


def mix(a: Plan, b: Plan, share: float) -> Plan:
    """The place a share of the way from a to b."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def facets() -> Iterator[list[Plan]]:
    """The small triangles of a module, anticlockwise."""
    def point(row: int, step: int) -> Plan:
        return (step - row / 2) / DIVISIONS, CORNERS[0][1] - ALTITUDE * row / DIVISIONS

    for row in range(DIVISIONS):
        for step in range(row + 1):
            yield [point(row, step), point(row + 1, step), point(row + 1, step + 1)]
            if step < row:
                yield [point(row, step), point(row + 1, step + 1), point(row, step + 1)]


def plane(facet: list[Plan], field: Callable[[Plan], float]) -> Callable[[Point], float]:
    """The linear function that agrees with a field at the corners of a facet."""
    a, b, c = facet
    at_a, at_b, at_c = map(field, facet)
    return lambda p: (at_a * turn(p[:2], b, c) + at_b * turn(a, p[:2], c)
                      + at_c * turn(a, b, p[:2])) / turn(a, b, c)


def between(mesh: Mesh, field: Callable[[Point], float], low: float, high: float) -> Mesh:
    """The part of a mesh where a linear field is within bounds."""
    return mesh.clipped(lambda p: field(p) - low).clipped(lambda p: high - field(p))
