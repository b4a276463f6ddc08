"""The tiles of open country: meadows, fields, roads and hamlets."""

import math
import random
from collections.abc import Iterator, Sequence

import ground
import palette as ink
import props
from canvas import Canvas, Colour, Point, between, mix

# Roads meet a side square on, in its middle.
ROADS: dict[str, list[list[Point]]] = {
    "road": [[(16, 0), (16, 3), (14.4, 12), (16.8, 22), (16, 29), (16, 32)]],
    "road-bend": [[(16, 32), (16, 29), (18.5, 23), (23.5, 18), (29, 16), (32, 16)]],
    "road-fork": [[(0, 16), (3, 16), (10, 15), (20, 12.5), (29, 16), (32, 16)],
                  [(16, 32), (16, 28), (14.5, 20), (9, 15.2)]],
}


def grass(name: str, *routes: Sequence[Point]) -> Canvas:
    canvas = ground.meadow(random.Random(name))
    ground.roads(canvas, *routes)
    return canvas


def plot(canvas: Canvas, corners: Sequence[Point], crop: Colour) -> None:
    """Draw a four-sided field with furrows that run the same way as its first side."""
    a, b, c, d = corners
    canvas.polygon(corners, crop)
    rows = round(math.dist(a, d) / 2.8)
    for row in range(rows):
        share = (row + 0.5) / rows
        canvas.line([between(a, d, share), between(b, c, share)], 0.9, mix(crop, ink.TIMBER, 0.22))
    canvas.line([*corners, a], 1, mix(ink.BANK, ink.MEADOW, 0.2))


def hedge(canvas: Canvas, a: Point, b: Point) -> None:
    count = round(math.dist(a, b) / 2.2)
    for i in range(count + 1):
        props.bush(canvas, *between(a, b, i / count), 1.35 + 0.35 * math.sin(i * 2.4))


def fields() -> Iterator[tuple[str, Canvas]]:
    canvas = grass("field-wheat")
    plot(canvas, [(2, 6), (18, 3), (21, 29), (4, 30)], ink.WHEAT)
    plot(canvas, [(19, 11), (21, 29), (30, 27), (28, 10)], ink.BARLEY)
    hedge(canvas, (2.5, 6), (18, 3))
    yield "field-wheat", canvas

    canvas = grass("field-strips")
    plot(canvas, [(7, 2), (26, 5), (25, 14), (6, 11)], ink.LAVENDER)
    plot(canvas, [(3, 10.5), (17, 13), (15, 30), (1.5, 28)], ink.GREENS)
    plot(canvas, [(17, 13), (15, 30), (28, 30), (30, 15)], ink.WHEAT)
    hedge(canvas, (17, 13), (29.5, 15))
    yield "field-strips", canvas


def hamlets() -> Iterator[tuple[str, Canvas]]:
    """Draw each settlement from back to front."""
    canvas = grass("hamlet-s", [(16, 32), (16, 28), (15, 22), (16, 17)], [(9, 18), (23, 17)])
    props.tree(canvas, 27, 6, 3.2, ink.LEAVES[0])
    props.house(canvas, 12, 15, 11, ink.SLATE)
    props.steeple(canvas, 8, 16)
    props.gable(canvas, 24, 21, ink.OCHRE)
    props.house(canvas, 3, 28, 8, ink.TERRACOTTA)
    props.house(canvas, 20, 30, 7, ink.TERRACOTTA)
    yield "hamlet-s", canvas

    canvas = grass("hamlet-n", [(16, 0), (16, 4), (17, 11), (15, 18)], [(9, 17), (22, 18)])
    props.gable(canvas, 22, 12, ink.TERRACOTTA)
    props.house(canvas, 4, 13, 8, ink.OCHRE)
    props.tree(canvas, 5, 22, 3.4, ink.LEAVES[1])
    props.gable(canvas, 24, 26, ink.SLATE)
    props.house(canvas, 11, 28, 9, ink.TERRACOTTA)
    yield "hamlet-n", canvas

    canvas = grass("hamlet-w", [(0, 16), (4, 16), (12, 17), (19, 16)], [(17, 16), (16, 23)])
    props.house(canvas, 12, 11, 9, ink.TERRACOTTA)
    props.gable(canvas, 3, 13, ink.OCHRE)
    props.tree(canvas, 27, 7, 3.2, ink.LEAVES[2])
    props.gable(canvas, 23, 21, ink.TERRACOTTA)
    props.house(canvas, 5, 28, 7, ink.TERRACOTTA)
    props.tree(canvas, 21, 26, 3, ink.LEAVES[3])
    yield "hamlet-w", canvas

    canvas = grass("street", [(0, 16), (3, 16), (12, 18), (22, 15), (29, 16), (32, 16)])
    props.gable(canvas, 21, 11, ink.TERRACOTTA)
    props.house(canvas, 7, 14, 9, ink.OCHRE)
    props.tree(canvas, 8, 25, 3.2, ink.LEAVES[0])
    props.house(canvas, 18, 27, 8, ink.TERRACOTTA)
    yield "street", canvas


def tiles() -> Iterator[tuple[str, Canvas]]:
    yield "meadow", grass("meadow")

    canvas = grass("pasture")
    props.tree(canvas, 23, 8, 3.6, ink.LEAVES[1])
    for x, y, facing in ((8, 13, 1), (15, 19, -1), (9, 24, 1), (23, 22, 1)):
        props.sheep(canvas, x, y, facing)
    yield "pasture", canvas

    canvas = grass("grove")
    props.tree(canvas, 13, 11, 3.2, ink.LEAVES[2])
    props.tree(canvas, 8, 15, 3.8, ink.LEAVES[1])
    props.tree(canvas, 23, 24, 2.9, ink.LEAVES[0])
    yield "grove", canvas

    for name, routes in ROADS.items():
        yield name, grass(name, *routes)
    yield from fields()
    yield from hamlets()
