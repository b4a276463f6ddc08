"""A supersampled drawing surface for one tile, and the curves drawn on it.

Coordinates are in tile pixels, x to the east and y to the south.
"""

import math
from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw

SIZE = 32
SCALE = 8

Point = tuple[float, float]
Colour = tuple[int, int, int]


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """Blend from a (share 0 or less) to b (share 1 or more)."""
    share = min(1.0, max(0.0, share))
    red, green, blue = (round(p + (q - p) * share) for p, q in zip(a, b))
    return red, green, blue


def ramp(stops: Sequence[tuple[float, Colour]], value: float) -> Colour:
    """Look a value up in a gradient whose stops are in rising order."""
    for (low, a), (high, b) in zip(stops, stops[1:]):
        if value < high:
            return mix(a, b, (value - low) / (high - low))
    return stops[-1][1]


def spline(points: Sequence[Point], steps: int = 6) -> list[Point]:
    """Return a Catmull-Rom curve through the points."""
    padded = [points[0], *points, points[-1]]
    curve = []
    for quad in zip(padded, padded[1:], padded[2:], padded[3:]):
        for step in range(steps):
            t = step / steps
            x, y = (
                b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
                for a, b, c, d in zip(*quad)
            )
            curve.append((x, y))
    return [*curve, points[-1]]


def between(a: Point, b: Point, share: float) -> Point:
    """Return the point that share of the way from a to b."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


class Canvas:
    """One tile, drawn SCALE times too large and averaged down at the end."""

    def __init__(self, colour: Colour) -> None:
        self._image = Image.new("RGB", (SIZE * SCALE, SIZE * SCALE), colour)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def shade(self, shader: Callable[[float, float], Colour]) -> None:
        """Cover the tile with a colour computed at nine places in each pixel."""
        side = SIZE * 3
        centres = [(i + 0.5) / 3 for i in range(side)]
        pixels = b"".join(bytes(shader(x, y)) for y in centres for x in centres)
        layer = Image.frombytes("RGB", (side, side), pixels)
        self._image.paste(layer.resize(self._image.size, Image.Resampling.NEAREST))

    def polygon(self, points: Sequence[Point], colour: Colour, alpha: float = 1) -> None:
        scaled = [(x * SCALE, y * SCALE) for x, y in points]
        self._draw.polygon(scaled, fill=(*colour, round(alpha * 255)))

    def box(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        right, bottom = x + width - 1 / SCALE, y + height - 1 / SCALE
        self.polygon([(x, y), (right, y), (right, bottom), (x, bottom)], colour)

    def oval(
        self, x: float, y: float, rx: float, ry: float, colour: Colour, alpha: float = 1
    ) -> None:
        left, top, right, bottom = (round(v * SCALE) for v in (x - rx, y - ry, x + rx, y + ry))
        self._draw.ellipse((left, top, right - 1, bottom - 1), fill=(*colour, round(alpha * 255)))

    def line(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        """Stroke a path with round ends and joints."""
        for a, b in zip(points, points[1:]):
            steps = max(1, math.ceil(math.dist(a, b) * 5))
            for step in range(steps + 1):
                self.oval(*between(a, b, step / steps), width / 2, width / 2, colour)

    def finish(self) -> Image.Image:
        return self._image.reduce(SCALE)
