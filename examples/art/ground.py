"""Water, beach and grass, coloured by signed distance from a drawn outline.

Tiles join without seams because the distance along each side is bent to a profile that depends
only on where the outline crosses that side, which is what the side's socket records.
"""

import math
import random
from collections.abc import Callable, Sequence

import palette as ink
from canvas import SIZE, Canvas, Colour, Point, between, mix, ramp, spline

Field = Callable[[float, float], float]

# A shoreline crosses a side this far from one of its ends, so its colours must settle to plain
# sea or plain meadow within the same distance.
REACH = 9.0

SHORE = (
    (-REACH, ink.SEA),
    (-5.6, mix(ink.SEA, ink.LAGOON, 0.3)),
    (-4.8, mix(ink.SEA, ink.LAGOON, 0.65)),
    (-1.7, ink.LAGOON),
    (-1.2, ink.FOAM),
    (-0.3, ink.FOAM),
    (0.0, ink.WET_SAND),
    (1.6, ink.SAND),
)
INLAND = ((-0.2, ink.SAND), (0.2, ink.BANK), (0.8, ink.BANK), (1.4, ink.DUNE_GRASS),
          (5.8, ink.MEADOW))
DEPTHS = ((-15.0, ink.DEEP), (-6.0, mix(ink.DEEP, ink.SHELF, 0.35)), (-4.0, ink.SHELF),
          (4.0, ink.SHELF), (6.0, mix(ink.SHELF, ink.SEA, 0.65)), (15.0, ink.SEA))


def signed_distance(curve: Sequence[Point], x: float, y: float) -> float:
    """Return the distance to a curve, positive on the right of someone walking along it."""
    best, side = math.inf, 0.0
    for a, b in zip(curve, curve[1:]):
        dx, dy = b[0] - a[0], b[1] - a[1]
        share = ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy)
        distance = math.dist((x, y), between(a, b, min(1.0, max(0.0, share))))
        if distance < best:
            best, side = distance, dx * (y - a[1]) - dy * (x - a[0])
    return math.copysign(best, side)


def height_field(outline: Sequence[Point], reach: float) -> Field:
    """Return the distance from an outline that runs between two sides, limited to reach."""
    curve = spline(outline)
    span = range(SIZE + 1)
    grid = [[max(-reach, min(reach, signed_distance(curve, x, y))) for x in span] for y in span]

    def error(x: int, y: int) -> float:
        """How far a point on the border is from the profile that the next tile expects."""
        gaps = [math.dist((x, y), end) for end in (outline[0], outline[-1])
                if (end[0] == x and x in (0, SIZE)) or (end[1] == y and y in (0, SIZE))]
        return math.copysign(min([reach, *gaps]), grid[y][x]) - grid[y][x]

    def correction(x: int, y: int) -> float:
        """Spread the border's error inwards, as a Coons patch that fades towards the middle."""
        columns = [(0, (1 - x / SIZE) ** 4), (SIZE, (x / SIZE) ** 4)]
        rows = [(0, (1 - y / SIZE) ** 4), (SIZE, (y / SIZE) ** 4)]
        return (sum(u * error(i, y) for i, u in columns) + sum(v * error(x, j) for j, v in rows)
                - sum(u * v * error(i, j) for i, u in columns for j, v in rows))

    fitted = [[grid[y][x] + correction(x, y) for x in span] for y in span]

    def sample(x: float, y: float) -> float:
        i, j, u, v = int(x), int(y), x % 1, y % 1
        return ((fitted[j][i] * (1 - u) + fitted[j][i + 1] * u) * (1 - v)
                + (fitted[j + 1][i] * (1 - u) + fitted[j + 1][i + 1] * u) * v)

    return sample


def ripple(rng: random.Random, wavelength: float) -> Field:
    """Return smooth noise of about unit size that dies away at the tile's border."""
    waves = [(rng.uniform(0, math.tau), rng.uniform(0, math.tau)) for _ in range(5)]

    def sample(x: float, y: float) -> float:
        total = sum(math.sin((x * math.cos(way) + y * math.sin(way)) * math.tau / wavelength + at)
                    for way, at in waves)
        return total / 2 * inwardness(x, y)

    return sample


def inwardness(x: float, y: float) -> float:
    """Rise from 0 on the tile's border to 1 a quarter of the way in."""
    return math.sin(min(x, y, SIZE - x, SIZE - y, 8) * math.pi / 16)


def shore(rng: random.Random, outline: Sequence[Point], beach: float) -> Canvas:
    """Draw a coast with land on the outline's right; beach is the sand's width mid-tile."""
    height = height_field(outline, REACH)
    surf, dunes = ripple(rng, 13), ripple(rng, 10)

    def shader(x: float, y: float) -> Colour:
        level = height(x, y)
        if level < 0:
            return ramp(SHORE, level + surf(x, y) * math.sin(level * math.pi / REACH) * 1.1)
        width = 3 + (beach - 3) * inwardness(x, y) + dunes(x, y) * 0.9
        if level < width - 0.2:
            return ramp(SHORE, level)
        # Whatever the beach's width, the grass is plain meadow by REACH.
        return ramp(INLAND, (level - width) * (REACH - 3) / max(1.0, REACH - width))

    canvas = Canvas(ink.SEA)
    canvas.shade(shader)
    tufts(canvas, rng, 6, lambda x, y: height(x, y) - 8)
    return canvas


def shelf(outline: Sequence[Point]) -> Canvas:
    """Draw the drop from the shallows, on the outline's right, to deep water."""
    height = height_field(outline, SIZE / 2)
    canvas = Canvas(ink.DEEP)
    canvas.shade(lambda x, y: ramp(DEPTHS, height(x, y)))
    return canvas


def tufts(canvas: Canvas, rng: random.Random, count: int, allowed: Field) -> None:
    """Fleck the grass with light and dark wherever allowed is positive."""
    for _ in range(count):
        x, y = rng.uniform(2, SIZE - 2), rng.uniform(2, SIZE - 2)
        colour = ink.BANK if rng.random() < 0.6 else ink.SUNLIGHT
        if allowed(x, y) > 0:
            canvas.oval(x, y, 0.8, 0.8, colour, 0.45)


def meadow(rng: random.Random) -> Canvas:
    """Draw faintly mottled grass."""
    mottle = ripple(rng, 19)
    stops = ((-2.0, mix(ink.MEADOW, ink.BANK, 0.1)), (0.0, ink.MEADOW),
             (2.0, mix(ink.MEADOW, ink.DUNE_GRASS, 0.22)))
    canvas = Canvas(ink.MEADOW)
    canvas.shade(lambda x, y: ramp(stops, mottle(x, y)))
    tufts(canvas, rng, 8, lambda x, y: 1)
    return canvas


def roads(canvas: Canvas, *routes: Sequence[Point]) -> None:
    """Draw roads through the given points; all verges go first so that junctions merge."""
    for width, colour in ((4.8, ink.VERGE), (3.2, ink.ROAD)):
        for route in routes:
            canvas.line(spline(route), width, colour)
