#!/usr/bin/env python3
"""Redraw the cavern's sheet and its Tiled tile set. Needs Pillow 9.1 or later."""

import itertools
import math
import random
import xml.etree.ElementTree as xml
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import cavern_art as art
from canvas import SIZE

FOLDER = Path(__file__).resolve().parent.parent / "cavern"
COLUMNS = 12

ROCK, FLOOR, WATER = 1, 2, 3
COLOURS = {ROCK: ("rock", "#524c60"), FLOOR: ("floor", "#b08c5c"), WATER: ("water", "#2e9cb4")}

# Each shape's probability, which its variants share; plain floor has about 1. A pool starts at
# a corner, so rare corners make few pools. Likely bays make them large, and likely sides square.
POOL = {"corner": 0.011, "side": 0.022, "diagonal": 0.000002, "bay": 0.016, "full": 0.22}
# Rock outweighs floor, so that it fills nearly every corner from which no rule bans it. Much
# larger values than these drown the differences between the rarest tiles.
WALL = {"corner": 36.0, "side": 1500.0, "diagonal": 1500.0, "bay": 60000.0, "full": 64000.0}
VARIANTS = {"corner": 3, "side": 3, "diagonal": 2, "bay": 3, "full": 8}

# A probability, the radius of a patch of moss, and sprites with the places of their feet.
SCENES: list[tuple[float, float, list[tuple[str, int, int]]]] = [
    (0.018, 0, [("pebble", 9, 12), ("grit", 15, 15), ("grit", 23, 25)]),
    (0.014, 0, [("grit", 8, 19), ("stone", 20, 22), ("pebble", 14, 26)]),
    (0.007, 0, [("boulder", 14, 16), ("pebble", 22, 19), ("grit", 8, 21)]),
    (0.009, 11, []),
    (0.005, 12, [("toadstool", 14, 18), ("button", 22, 22), ("button", 8, 23)]),
    (0.006, 12, [("glowcap", 18, 16), ("glowcap", 11, 21), ("glowbud", 22, 23)]),
    (0.005, 9, [("glowbud", 13, 17), ("glowbud", 19, 21)]),
    (0.005, 0, [("crystal", 15, 22), ("shard", 25, 26)]),
    (0.004, 0, [("shard", 12, 15), ("shard", 18, 19), ("grit", 10, 22)]),
    (0.002, 0, [("skull", 12, 16), ("bone", 21, 24)]),
    (0.002, 0, [("ribs", 19, 18), ("skull", 9, 19), ("bone", 20, 28)]),
    (0.007, 0, [("spire", 13, 23), ("stub", 22, 27)]),
    (0.005, 0, [("stub", 8, 18), ("spire", 20, 22), ("stub", 13, 28)]),
    (0.006, 0, [("stub", 18, 16), ("pebble", 11, 19)]),
]


class Entry(NamedTuple):
    """A tile, with its Wang colours clockwise from the north-west corner."""

    pixels: art.Tile
    colours: tuple[int, ...]
    probability: float


def shape(corners: art.Corners) -> str:
    if sum(corners) == 2:
        return "diagonal" if corners[0] == corners[2] else "side"
    return {1: "corner", 3: "bay", 4: "full"}[sum(corners)]


def floors() -> Iterator[Entry]:
    plain = [(0.11, 0.0)] * 7 + [(0.03, 0.35), (0.03, 0.6), (0.02, 0.8)]
    for n, (probability, slabs) in enumerate(plain):
        yield Entry(art.floor(random.Random(f"floor {n}"), slabs), (FLOOR,) * 4, probability)
    for n, (probability, moss, sprites) in enumerate(SCENES):
        rng = random.Random(f"scene {n}")
        tile = art.floor(rng)
        if moss:
            art.moss(tile, rng, 16, 19, moss)
        for sprite in sprites:
            art.stamp(tile, *sprite)
        yield Entry(tile, (FLOOR,) * 4, probability)


def terrain(colour: int) -> Iterator[Entry]:
    """Yield every way for rock or water to share a tile with floor, and to fill one."""
    draw, probabilities = (art.rock, WALL) if colour == ROCK else (art.pool, POOL)
    for kind, count in VARIANTS.items():
        for corners in itertools.product((True, False), repeat=4):
            if not any(corners) or shape(corners) != kind:
                continue
            colours = tuple(colour if corner else FLOOR for corner in corners)
            for n in range(count):
                rng = random.Random(f"{colours} {n}")
                tile = draw(rng, corners, 2 * n / (count - 1) - 1)
                yield Entry(tile, colours, probabilities[kind] / count)


def sheet(entries: list[Entry]) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * SIZE, math.ceil(len(entries) / COLUMNS) * SIZE))
    for n, entry in enumerate(entries):
        data = b"".join(bytes(entry.pixels[pixel]) for pixel in art.PIXELS)
        image.paste(Image.frombytes("RGB", (SIZE, SIZE), data),
                    (n % COLUMNS * SIZE, n // COLUMNS * SIZE))
    return image


def tile_set(entries: list[Entry], width: int, height: int) -> xml.ElementTree:
    root = xml.Element("tileset", version="1.10", name="cavern", tilewidth=str(SIZE),
                       tileheight=str(SIZE), tilecount=str(len(entries)), columns=str(COLUMNS))
    xml.SubElement(root, "image", source="cavern.png", width=str(width), height=str(height))
    for n, entry in enumerate(entries):
        tile = xml.SubElement(root, "tile", id=str(n))
        if set(entry.colours) == {ROCK}:
            # Tiled stores a tile's class under this name.
            tile.set("type", "solid")
        tile.set("probability", f"{entry.probability:.5g}")
    wang = xml.SubElement(xml.SubElement(root, "wangsets"), "wangset",
                          name="Cavern", type="corner", tile="-1")
    for name, colour in COLOURS.values():
        xml.SubElement(wang, "wangcolor", name=name, color=colour, tile="-1", probability="1")
    for n, entry in enumerate(entries):
        nw, ne, se, sw = entry.colours
        xml.SubElement(wang, "wangtile", tileid=str(n), wangid=f"0,{ne},0,{se},0,{sw},0,{nw}")
    xml.indent(root, " ")
    root.tail = "\n"
    return xml.ElementTree(root)


def main() -> None:
    entries = [*floors(), *terrain(ROCK), *terrain(WATER)]
    image = sheet(entries)
    FOLDER.mkdir(exist_ok=True)
    image.save(FOLDER / "cavern.png", optimize=True)
    tile_set(entries, *image.size).write(FOLDER / "cavern.tsx", "UTF-8", xml_declaration=True)


if __name__ == "__main__":
    main()
