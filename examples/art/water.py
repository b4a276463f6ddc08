"""The tiles of open water and of the shore."""

import random
from collections.abc import Iterator

import ground
import palette as ink
import props
from canvas import Canvas, Point, mix

# Every outline starts on the west side and keeps the higher ground on its right, to the south.
SHELVES: dict[str, list[Point]] = {
    "shelf": [(0, 16), (9, 15), (22, 16.8), (32, 16)],
    "shelf-out": [(0, 16), (6, 18), (14, 26), (16, 32)],
    "shelf-in": [(0, 16), (6, 13.5), (14, 5), (16, 0)],
}

# Shorelines cross a side 9 or 23 pixels along it. Two crossings, rather than one in the middle,
# let the coast run at many angles. The number is the width of the beach.
SHORES: dict[str, tuple[float, list[Point]]] = {
    "shore-strand": (6, [(0, 9), (6, 10.2), (15, 12), (25, 10.8), (32, 9)]),
    "shore-point": (2, [(0, 23), (6, 22), (13, 19.5), (19, 19.5), (26, 22), (32, 23)]),
    "shore-slant": (5, [(0, 9), (8, 11.5), (16, 16.5), (24, 20.5), (32, 23)]),
    "shore-crag": (1.5, [(0, 9), (7, 10), (15, 11), (20, 15), (24, 21), (32, 23)]),
    "cape-small": (3, [(0, 23), (3, 24.3), (7.5, 28.6), (9, 32)]),
    "cape-long": (5, [(0, 23), (7, 22.5), (14, 23.5), (20, 27), (23, 32)]),
    "cape-broad": (5.5, [(0, 9), (7, 11), (14, 15), (18, 20), (21, 26), (23, 32)]),
    "bay-small": (4, [(0, 9), (3.4, 7.6), (7.6, 3.4), (9, 0)]),
    "bay-long": (6, [(0, 9), (7, 8.5), (14, 8), (20, 4.5), (23, 0)]),
    "bay-broad": (6.5, [(0, 23), (6, 21.5), (13, 18), (18, 12), (21.3, 5.5), (23, 0)]),
}


def pier() -> Canvas:
    """Draw a road that comes from the south and ends on a jetty."""
    canvas = ground.shore(random.Random("pier"), [(0, 23), (8, 21), (22, 21), (32, 23)], 5)
    ground.roads(canvas, [(16, 32), (16, 24)])
    edge = mix(ink.TIMBER, ink.INK, 0.2)
    canvas.box(13.5, 6, 5, 18, edge)
    canvas.box(9.5, 4.5, 13, 4, edge)
    canvas.box(10, 5, 12, 3, ink.PLANK)
    for y in range(8, 24):
        canvas.box(14, y, 4, 1, mix(ink.PLANK, ink.TIMBER, 0.3 * (y % 2)))
    props.rowing_boat(canvas, 22, 14, ink.PLASTER)
    props.rowing_boat(canvas, 10, 15, ink.TERRACOTTA)
    return canvas


def lighthouse() -> Canvas:
    canvas = Canvas(ink.SEA)
    props.boulders(canvas, random.Random("lighthouse"),
                   (10, 22, 4), (21, 23, 4.2), (15.5, 23, 6), (26, 25, 1.8), (5.5, 25, 1.6))
    canvas.oval(16, 23, 6, 3.2, ink.MEADOW)
    props.lighthouse(canvas, 16, 23)
    return canvas


def tiles() -> Iterator[tuple[str, Canvas]]:
    yield "deep", Canvas(ink.DEEP)
    yield "shallows", Canvas(ink.SEA)
    yield "pier", pier()
    yield "lighthouse", lighthouse()

    canvas = Canvas(ink.DEEP)
    props.wave(canvas, 9, 9, ink.DEEP)
    props.wave(canvas, 17, 15, ink.DEEP)
    yield "swell", canvas

    canvas = Canvas(ink.DEEP)
    props.sloop(canvas, 18, 23)
    yield "boat", canvas

    canvas = Canvas(ink.SEA)
    props.boulders(canvas, random.Random("rocks"), (12, 13, 3.4), (17, 16, 2.1), (23, 23, 1.4))
    yield "rocks", canvas

    for name, outline in SHELVES.items():
        yield name, ground.shelf(outline)

    for name, (beach, outline) in SHORES.items():
        rng = random.Random(name)
        canvas = ground.shore(rng, outline, beach)
        if name == "shore-crag":
            props.boulders(canvas, rng, (16, 9.5, 2.2), (20.5, 12.5, 3), (25, 7, 1.3))
        yield name, canvas
