"""The things that stand on the ground.

Upright props are lit from the top of the map, so their tiles can be mirrored but not turned.
Props seen from straight above (boulders, bushes, rowing boats) suit any orientation.
"""

import math
import random

import palette as ink
from canvas import Canvas, Colour, Point, mix, spline


def tree_shadow(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.oval(x, y + radius * 0.6, radius + 0.6, radius * 0.8, ink.SHADE, 0.3)


def broadleaf(canvas: Canvas, x: float, y: float, radius: float, leaf: Colour) -> None:
    """Draw a round tree whose crown is centred on (x, y)."""
    canvas.box(x - 0.5, y, 1, radius + 1, mix(ink.TIMBER, ink.SHADE, 0.5))
    layers = ((1.0, 0.0, mix(leaf, ink.SHADE, 0.5)), (0.88, 0.2, leaf),
              (0.55, 0.46, mix(leaf, ink.SUNLIGHT, 0.27)))
    for size, lift, colour in layers:
        r, centre = radius * size, y - radius * lift
        for dx, dy in ((0, -0.25), (-0.36, 0.14), (0.36, 0.14), (0, 0.22)):
            canvas.oval(x + dx * r, centre + dy * r, r * 0.7, r * 0.7, colour)


def conifer(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """Draw a fir about as tall and wide as a broadleaf of the same radius."""
    canvas.box(x - 0.5, y, 1, radius + 1, mix(ink.TIMBER, ink.SHADE, 0.5))
    for tier in range(3):
        half, base = radius * (0.95 - 0.22 * tier), y + radius * (0.8 - 0.55 * tier)
        colour = mix(mix(ink.NEEDLES, ink.SHADE, 0.4), ink.LEAVES[0], tier * 0.42)
        canvas.polygon([(x - half, base), (x, base + 0.6), (x + half, base),
                        (x, base - radius * (1.5 - 0.25 * tier))], colour)


def tree(canvas: Canvas, x: float, y: float, radius: float, leaf: Colour) -> None:
    """Draw a lone tree with its shadow."""
    tree_shadow(canvas, x, y, radius)
    broadleaf(canvas, x, y, radius, leaf)


def bush(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.oval(x, y, radius, radius, ink.LEAVES[2])
    canvas.oval(x, y, radius * 0.6, radius * 0.6, ink.LEAVES[1])


def boulders(canvas: Canvas, rng: random.Random, *rocks: tuple[float, float, float]) -> None:
    """Draw rocks, each an (x, y, radius), in one shared ring of surf."""
    for margin, colour, alpha in ((2.6, ink.LAGOON, 0.45), (0.9, ink.FOAM, 0.9)):
        for x, y, radius in rocks:
            canvas.oval(x, y, radius + margin, radius + margin, colour, alpha)
    for x, y, radius in rocks:
        corners = [((i + rng.uniform(-0.3, 0.3)) * math.tau / 6, rng.uniform(0.95, 1.2) * radius)
                   for i in range(6)]
        for size, colour in ((1.0, ink.SLATE), (0.72, ink.STONE),
                             (0.4, mix(ink.STONE, ink.PLASTER, 0.4))):
            canvas.polygon([(x + math.cos(angle) * r * size, y + math.sin(angle) * r * size)
                            for angle, r in corners], colour)


def house(canvas: Canvas, x: int, y: int, width: int, roof: Colour) -> None:
    """Draw a cottage side on, 8 pixels tall, with its bottom left corner at (x, y)."""
    canvas.oval(x + width / 2, y, width / 2 + 1, 1.5, ink.SHADE, 0.3)
    canvas.box(x, y - 3, width, 3, ink.PLASTER)
    canvas.polygon([(x - 0.9, y - 3.1), (x + 0.4, y - 7), (x + width - 0.4, y - 7),
                    (x + width + 0.9, y - 3.1)], roof)
    canvas.box(x + 0.4, y - 7, width - 0.8, 1, mix(roof, ink.SAND, 0.3))
    canvas.box(x - 0.8, y - 4, width + 1.6, 1, mix(roof, ink.INK, 0.28))
    canvas.box(x + width - 2, y - 8, 1, 2, ink.PLASTER)
    canvas.box(x + 1, y - 2, 1, 2, ink.TIMBER)
    for window in range(x + 3, x + width - 1, 2):
        canvas.box(window, y - 2, 1, 1, ink.SLATE)


def gable(canvas: Canvas, x: int, y: int, roof: Colour) -> None:
    """Draw a cottage end on, 5 pixels wide and 9 tall, with its bottom left corner at (x, y)."""
    middle = x + 2.5
    canvas.oval(middle, y, 3.5, 1.5, ink.SHADE, 0.3)
    canvas.box(x, y - 6, 5, 6, ink.PLASTER)
    for eave, colour in ((x - 0.9, roof), (x + 5.9, mix(roof, ink.INK, 0.22))):
        canvas.polygon([(eave, y - 2.6), (middle, y - 5.4), (middle, y - 9), (eave, y - 6.6)],
                       colour)
    canvas.box(x + 2, y - 2, 1, 2, ink.TIMBER)


def steeple(canvas: Canvas, x: int, y: int) -> None:
    """Draw a church tower, 5 pixels wide and 15 tall, with its bottom left corner at (x, y)."""
    canvas.oval(x + 2.5, y, 3.5, 1.5, ink.SHADE, 0.3)
    canvas.box(x, y - 9, 5, 9, ink.PLASTER)
    canvas.polygon([(x - 0.8, y - 9), (x + 2.5, y - 15), (x + 5.8, y - 9)], ink.SLATE)
    canvas.box(x + 2, y - 7, 1, 2, ink.INK)
    canvas.box(x + 2, y - 2, 1, 2, ink.TIMBER)


def lighthouse(canvas: Canvas, x: int, y: int) -> None:
    """Draw a banded tower, 20 pixels tall, standing on (x, y)."""
    canvas.oval(x, y, 4.5, 1.6, ink.SHADE, 0.35)
    for band in range(5):
        low, half = y - band * 3 + 1, 3.2 - band * 0.25
        canvas.polygon([(x - half, low - 1), (x + half, low - 1), (x + half - 0.25, low - 4),
                        (x - half + 0.25, low - 4)], ink.TERRACOTTA if band % 2 else ink.PLASTER)
    for radius in (4.4, 3.0):
        canvas.oval(x, y - 16.5, radius, radius, ink.SUNLIGHT, 0.22)
    canvas.box(x - 3, y - 15, 6, 1, ink.INK)
    canvas.box(x - 1.5, y - 18, 3, 3, mix(ink.WHEAT, ink.PLASTER, 0.4))
    canvas.polygon([(x - 2.6, y - 18), (x, y - 20.4), (x + 2.6, y - 18)], ink.TERRACOTTA)


def sloop(canvas: Canvas, x: float, y: float) -> None:
    """Draw a sailing boat heading east with the middle of its waterline at (x, y)."""
    canvas.oval(x, y + 0.6, 7, 1.6, ink.SHADE, 0.25)
    canvas.line([(x - 12, y + 0.5), (x + 5, y + 0.5)], 0.8, mix(ink.DEEP, ink.FOAM, 0.4))
    canvas.polygon([(x - 6, y - 2), (x + 7, y - 2.4), (x + 4, y), (x - 5, y)], ink.OCHRE)
    canvas.polygon([(x, y - 3), *spline([(x, y - 14), (x - 3.8, y - 8.5), (x - 5.6, y - 3)])],
                   ink.PLASTER)
    canvas.polygon([(x + 1, y - 12), (x + 6, y - 3.4), (x + 1, y - 3)], ink.SAND)
    canvas.polygon([(x, y - 16), (x - 3, y - 15), (x, y - 14)], ink.TERRACOTTA)


def rowing_boat(canvas: Canvas, x: float, y: float, hull: Colour) -> None:
    """Draw a boat from above, pointing north."""
    shape: list[Point] = [(0, -4), (1.8, -1), (1.3, 3), (-1.3, 3), (-1.8, -1), (0, -4)]
    for size, colour in ((1.0, hull), (0.5, ink.TIMBER)):
        canvas.polygon(spline([(x + dx * size, y + dy * size) for dx, dy in shape]), colour)


def wave(canvas: Canvas, x: float, y: float, water: Colour) -> None:
    crest = [(x + i / 2, y + abs(math.cos(i * math.pi / 7)) * 1.1) for i in range(-6, 7)]
    canvas.line(crest, 0.8, mix(water, ink.FOAM, 0.22))


def sheep(canvas: Canvas, x: float, y: float, facing: int) -> None:
    canvas.oval(x, y + 1.3, 2, 0.9, ink.SHADE, 0.3)
    canvas.oval(x, y, 1.8, 1.3, ink.PLASTER)
    canvas.oval(x + facing * 1.9, y + 0.2, 0.7, 0.7, ink.INK)
