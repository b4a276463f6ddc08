"""The woodland tiles, whose trees stand across the joins between tiles."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

import ground
import palette as ink
import props
from canvas import SIZE, Canvas, Colour, Point


class Tree(NamedTuple):
    y: float  # first, so that trees sort from back to front
    x: float
    radius: float
    leaf: Colour


# Each of the four tiles round a wooded corner draws its part of this clump. The clump is
# symmetric from left to right, so the parts still meet when a tile is mirrored.
CLUMP = [
    Tree(y, x * side, radius, leaf)
    for x, y, radius, leaf in (
        (0, -10.5, 3.6, ink.LEAVES[0]),
        (0, -3.5, 3.8, ink.LEAVES[1]),
        (0, 3.5, 3.9, ink.LEAVES[0]),
        (0, 10, 3.4, ink.LEAVES[0]),
        (6, -2.5, 3.7, ink.LEAVES[0]),
        (11, 1.8, 3.4, ink.LEAVES[2]),
    )
    for side in ((-1, 1) if x else (1,))
]

NW, NE, SW, SE = (0, 0), (SIZE, 0), (0, SIZE), (SIZE, SIZE)
WOODED_CORNERS: dict[str, list[Point]] = {
    "wood": [NW, NE, SW, SE],
    "wood-autumn": [NW, NE, SW, SE],
    "wood-n": [NW, NE],
    "wood-s": [SW, SE],
    "wood-w": [NW, SW],
    "wood-nw": [NW],
    "wood-sw": [SW],
    "glade-ne": [NW, SW, SE],
    "glade-se": [NW, NE, SW],
}


def shared_trees(corners: list[Point]) -> list[Tree]:
    """Return the trees that a neighbouring tile also draws."""
    trees = [t._replace(x=t.x + x, y=t.y + y) for x, y in corners for t in CLUMP]
    for a, b in ((NW, NE), (SW, SE)):
        if a in corners and b in corners:
            trees.append(Tree(a[1] - 2, SIZE / 2, 3.8, ink.LEAVES[0]))
    for a, b in ((NW, SW), (NE, SE)):
        if a in corners and b in corners:
            trees.append(Tree(SIZE / 2, a[0], 3.6, ink.LEAVES[2]))
    return trees


def wood(name: str, corners: list[Point]) -> Canvas:
    rng = random.Random(name)
    leaves = [*ink.LEAVES, ink.NEEDLES, ink.NEEDLES]
    if name == "wood-autumn":
        leaves.append(ink.AUTUMN)
    trees = shared_trees(corners)
    for _ in range(500):
        radius = rng.uniform(2.9, 4.0)
        x = rng.uniform(radius + 0.6, SIZE - radius - 0.6)
        y = rng.uniform(radius * 1.3, SIZE - radius * 1.4)
        cover = sum((1 - abs(x - cx) / SIZE) * (1 - abs(y - cy) / SIZE) for cx, cy in corners)
        # A ragged threshold frays the edge of the wood.
        needed = rng.uniform(0.36, 0.7)
        if cover > needed and all(math.dist((x, y), (t.x, t.y)) > 4.9 for t in trees):
            trees.append(Tree(y, x, radius, leaves[int(rng.random() * len(leaves))]))

    canvas = ground.meadow(rng)
    for tree in trees:
        props.tree_shadow(canvas, tree.x, tree.y, tree.radius)
    for y, x, radius, leaf in sorted(trees):
        if leaf == ink.NEEDLES:
            props.conifer(canvas, x, y, radius)
        else:
            props.broadleaf(canvas, x, y, radius, leaf)
    return canvas


def tiles() -> Iterator[tuple[str, Canvas]]:
    for name, corners in WOODED_CORNERS.items():
        yield name, wood(name, corners)
