"""The pixels of the cavern tile set: floor, rock, pools and what lies about.

Light comes from the north-west. Outlines cross a side at a fixed place, and textures share
whatever touches a side, so any two tiles with equal corners meet without a seam.
"""

import math
import random
from collections.abc import Sequence

import ground
from canvas import SIZE, Colour, Point, between, mix

Pixel = tuple[int, int]
Tile = dict[Pixel, Colour]
# Whether the north-west, north-east, south-east and south-west corners have something.
Corners = tuple[bool, ...]

PIXELS = [(x, y) for y in range(SIZE) for x in range(SIZE)]
CLIFF = 14
# Its multiples give the stones that tiles share evenly spread shades.
GOLDEN = 0.618

# Ramps, from dark to light.
TOP = ((23, 21, 34), (29, 27, 41), (35, 33, 49), (46, 43, 61), (60, 55, 75), (82, 76, 96),
       (110, 103, 120), (144, 135, 146), (184, 173, 172))
FACE = ((30, 24, 38), (44, 35, 50), (60, 47, 61), (78, 61, 72), (98, 78, 84), (122, 99, 98))
EARTH = ((84, 70, 68), (97, 82, 75), (107, 91, 80), (114, 98, 84), (122, 105, 89),
         (139, 122, 102))
WATER = ((27, 66, 92), (30, 78, 103), (35, 95, 116), (46, 118, 130), (70, 144, 143),
         (150, 204, 190))
MOSS = ((66, 88, 68), (82, 108, 76), (106, 132, 86))
SHADOW = (30, 24, 46)

INKS: dict[str, Colour] = {
    "#": FACE[1], "1": TOP[4], "2": TOP[5], "3": TOP[6], "4": TOP[7], "5": TOP[8],
    "r": (124, 44, 56), "R": (190, 72, 64), "O": (232, 126, 84),
    "t": (32, 100, 116), "T": (58, 176, 170), "U": (166, 244, 216),
    "p": (70, 46, 122), "P": (118, 78, 186), "Q": (174, 130, 232), "X": (238, 220, 255),
    "w": (176, 160, 138), "W": (230, 220, 194),
}

# Rows are parted by spaces, and each character but the dot is one of INKS.
SPRITES = {
    "grit": "43. 21#",
    "pebble": ".44. 4332 #21#",
    "stone": "..454.. .45443. 4443332 3333221 #22211# .#####.",
    "boulder": "...45544... ..4554443#. .455444332# 4444433322# 3443332221# 3333222211# "
               "#22222111#. .########..",
    "toadstool": "...OOOR... .OOWOORRr. OOOORRWRRr OWRRRRRRrr rRRRWRrrrr .rr####rr. "
                 "....Ww.... ....Ww.... ...WWww...",
    "button": ".OOR. OWRRr rRrrr ..w.. ..W..",
    "glowcap": "..UUT.. .UUTTT. UUTTUTt TTTTTtt .t###t. ...W... ...W... ..Ww... ..Ww...",
    "glowbud": ".UT. UTTt Tttt .w.. .W..",
    "crystal": "......X....... .....XQP...... ....XQQPp..... ....QXQPp..... ....QXPPp...X. "
               "....QXPPp..XQp X...QQPPp.XQPp QXp.QQPPpXQPPp QQPpQQPPpQQPp. .QQPpQPPpQPp.. "
               ".PQPpQPpQPPp.. ..PPpPPpPPp... .43ppPpppp32.. 4332#433#321#. .###.###.###..",
    "shard": ".X.. XQp. QQPp QPPp .Pp. 321#",
    "skull": ".WWWWw. WWWWWww W##W##w W##W##w wWW#Www .WWWww. .W#W#w.",
    "bone": "......WW .....WWw ....Ww.. ...Ww... WWWw.... wWw..... .w......",
    "ribs": "..W..W..... .W..W..W... .W..W..W.W. wWWWWWWWWWW .w..w..w.w. .w..w..w... ..w..w.....",
    "spire": ".....5..... ....54#.... ....54#.... ....432.... ...5432#... ...5432#... "
             "...4321#... ...5332#... ..54432#... ..544321#.. ..433221#.. ..543211#.. "
             ".5443321#.. .54433221#. .43332211#. 4433322211# 3332222111# .##22111##. "
             "...#####...",
    "stub": "...5... ..54#.. ..43#.. ..432#. .5432#. .4321#. 443221# 332211# .#####.",
}
GLOWS = {"glowcap": INKS["T"], "crystal": INKS["Q"]}


def tone(colours: Sequence[Colour], level: float) -> Colour:
    return colours[max(0, min(len(colours) - 1, round(level)))]


def dither(x: int, y: int) -> float:
    return (-0.375, 0.125, 0.375, -0.125)[x % 2 + y % 2 * 2]


def stamp(tile: Tile, name: str, x: int, y: int) -> None:
    """Draw a sprite with its glow and shadow; (x, y) is the middle of its foot."""
    rows = SPRITES[name].split()
    left, top = x - len(rows[0]) // 2, y - len(rows) + 1
    body = {(left + i, top + j): INKS[ink]
            for j, row in enumerate(rows) for i, ink in enumerate(row) if ink != "."}
    if name in GLOWS:
        for i, j in PIXELS:
            light = (1 - math.hypot(i - x, (j - y + 3) * 1.2) / 15) * ground.inwardness(i, j)
            steps = max(0, round(light * 4 + dither(i, j)))
            tile[i, j] = mix(tile[i, j], GLOWS[name], steps * 0.07)
    shadow = {(i + di, j + 1) for i, j in body for di in (0, 1, 2) if j > y - 6}
    for pixel in shadow & tile.keys():
        tile[pixel] = mix(tile[pixel], SHADOW, 0.35)
    tile.update(body)


def stones(rng: random.Random, rim: Sequence[Point], gap: float,
           stretch: float = 1) -> dict[Pixel, tuple[float, float, float]]:
    """Split a tile into stones, of which all tiles share those centred on the rim's points.

    Give each pixel its distance from a crack, how much it faces the light, and its stone's shade.
    """
    def apart(a: Point, b: Point) -> float:
        return math.hypot(a[0] - b[0], (a[1] - b[1]) / stretch)

    seeds = [((x + i, y + j), n * GOLDEN % 1) for n, (x, y) in enumerate(rim)
             for i in (-SIZE, 0, SIZE) for j in (-SIZE, 0, SIZE)]
    for _ in range(40):
        centre = rng.uniform(6, SIZE - 6), rng.uniform(6, SIZE - 6)
        if all(apart(centre, other) > gap for other, _ in seeds):
            seeds.append((centre, rng.random()))
    result = {}
    for x, y in PIXELS:
        (near, centre, shade), (far, _, _) = sorted(
            (apart((x, y), centre), centre, shade) for centre, shade in seeds)[:2]
        facing = ((centre[0] - x) * 0.7 + (centre[1] - y) * 0.7 / stretch) / (near + 1)
        result[x, y] = (far - near) / 2, facing, shade
    return result


def region(rng: random.Random, corners: Corners, row: float, bulge: float) -> dict[Pixel, float]:
    """Return each pixel's depth in an area that covers the corners, negative outside it.

    Its outline crosses the west and east sides at row, and the other two in the middle. Between
    them it swings out by about bulge pixels.
    """
    # Side n runs clockwise from corner n.
    crossings: list[Point] = [(SIZE / 2, 0), (SIZE, row), (SIZE / 2, SIZE), (0, row)]
    fields = []
    for last in range(4):
        if not corners[last] or corners[(last + 1) % 4]:
            continue
        first = last
        while corners[first]:
            first -= 1
        start, end = crossings[last], crossings[first]
        bend = between(between(start, end, 0.5), (SIZE / 2, row), rng.uniform(0.25, 0.65))
        length = math.dist(start, end)
        normal = (end[1] - start[1]) / length, (start[0] - end[0]) / length
        twist = rng.choice((-1, 1)) * (8 - abs(bulge))
        outline = [start]
        for t in (0.25, 0.5, 0.75):
            x, y = between(between(start, bend, t), between(bend, end, t), t)
            push = (bulge * (1 - abs(2 * t - 1) * 0.5) + twist * (t - 0.5)) * (length / SIZE) ** 2
            outline.append((x + normal[0] * push, y + normal[1] * push))
        fields.append(ground.height_field([*outline, end], row))
    if not fields:
        return dict.fromkeys(PIXELS, row if corners[0] else -row)
    return {(x, y): max(field(x + 0.5, y + 0.5) for field in fields) for x, y in PIXELS}


def floor(rng: random.Random, slabs: float = 0) -> Tile:
    """Draw packed earth, through which a share of the bedrock's slabs show."""
    broad, fine = ground.ripple(rng, 23), ground.ripple(rng, 8)
    levels = {(x, y): 3 + broad(x, y) * 0.3 + fine(x, y) * 0.2 + rng.uniform(-0.3, 0.3)
              for x, y in PIXELS}
    levels = {pixel: min(4, max(2, level)) for pixel, level in levels.items()}
    for _ in range(14):
        x, y = rng.randrange(SIZE - 1), rng.randrange(SIZE)
        levels[x, y] = levels[x + 1, y] = rng.choice((2, 4))
    for _ in range(rng.randint(1, 3)):
        x, y = rng.randrange(SIZE), rng.randrange(SIZE - 1)
        levels[x, y], levels[x, y + 1] = 5, 1
    rim = [(3, -2), (17, 3), (-3, 14)]
    shared = {n * GOLDEN % 1 for n in range(len(rim))}
    cells = stones(rng, rim, 7.5 if slabs else 10)
    bare = {pixel for pixel, (crack, _, shade) in cells.items()
            if crack > 0.8 and shade < slabs and shade not in shared
            and ground.inwardness(*pixel) > 0.3}
    for pixel, (crack, _, _) in cells.items():
        if crack < 0.5 and broad(*pixel) + rng.uniform(-0.5, 0.5) < 0.1:
            levels[pixel] = 2 - (crack < 0.3 and fine(*pixel) > 0.3)
    for x, y in sorted(bare):
        levels[x, y] = 4 if (x, y - 1) in bare else 5
        levels[x, y + 1] = 1
    return {pixel: tone(EARTH, levels[pixel]) for pixel in PIXELS}


def moss(tile: Tile, rng: random.Random, x: int, y: int, radius: float) -> None:
    rough = ground.ripple(rng, 7)
    for i, j in PIXELS:
        cover = 1 - math.hypot(i - x, (j - y) * 1.4) / radius + rough(i, j) * 0.22
        if cover > rng.uniform(0, 0.35):
            tile[i, j] = mix(tile[i, j], tone(MOSS, cover + rng.uniform(0, 1.2)), 0.75)


def rock(rng: random.Random, corners: Corners, bulge: float) -> Tile:
    """Draw rock on the corners: a top of stones, with a cliff below its southern edges."""
    depth = region(rng, corners, 11, bulge * (3 if corners[:2] == (True, True) else 5))
    cobbles = stones(rng, [(2, 1), (12, -2), (23, 2), (-2, 11), (1, 22)], 7.5)
    columns = stones(rng, [(0, 19), (-1, 2), (9, 0), (16, 1), (24, -1)], 4.6, 2.4)
    # The outline dips where a crack reaches it, so that the rim is a row of separate stones.
    edge = {pixel: depth[pixel] + min(cobbles[pixel][0], 2.4) - 1.2 for pixel in PIXELS}

    def is_top(x: int, y: int) -> bool:
        return edge[max(0, min(SIZE - 1, x)), max(0, min(SIZE - 1, y))] > 0

    # How far down its cliff each pixel is, from 0 to 1. Cliffs end inside their own tile.
    drop = {}
    for x, y in PIXELS:
        fall = next((n for n in range(y + 1) if is_top(x, y - n)), SIZE)
        height = min(CLIFF - 1.5 + min(columns[x, y][0], 2), SIZE - 4 - y + fall)
        if 0 < fall <= height:
            drop[x, y] = fall / CLIFF
    mass = [(x, y) for x, y in PIXELS if is_top(x, y) or (x, y) in drop]

    tile = floor(rng)
    for x, y in PIXELS:
        crack, facing, shade = cobbles[x, y]
        if is_top(x, y):
            light = max(0.0, 1 - max(0.0, depth[x, y]) / 10.5)
            relief = shade - 0.5 + (facing * 1.4 if crack < 1.7 else 0)
            level = 1.4 + light * 5 + relief * (0.4 + light * 0.7)
            if crack < 0.55:
                level = 0.2 + shade * 0.8 + light * 3
            elif not (is_top(x, y - 1) and is_top(x - 1, y) and is_top(x, y + 1)):
                level = 7.2 + shade * 0.7 - (crack < 1.2)
            tile[x, y] = tone(TOP, level)
        elif (x, y) in drop:
            crack, facing, shade = columns[x, y]
            level = 4.3 - drop[x, y] * 2.6 + facing * 1.2 + (shade - 0.5) * 1.2
            if crack < 0.45 or is_top(x, y - 1):
                level = 1.6 - drop[x, y] * 1.4
            elif (x, y + 1) not in drop:
                level -= 1
            tile[x, y] = tone(FACE, level)
        elif is_top(x - 1, y) or is_top(x + 1, y) or is_top(x, y + 1):
            tile[x, y] = FACE[1]
        elif is_top(x - 2, y) or is_top(x + 2, y):
            tile[x, y] = FACE[2]
        elif mass:
            # Shadows are longer to the south and east, and fade out before a side with no rock.
            gap = min(math.hypot((x - i) * (0.8 if x > i else 1.1),
                                 (y - j) * (1 if y > j else 1.7)) for i, j in mass)
            dark = min(1 - gap / 9, (depth[x, y] + 11) / 3 + (SIZE - 1 - y) / 8)
            tile[x, y] = mix(tile[x, y], SHADOW, round(dark * 5 + dither(x, y) * 0.7) * 0.11)

    feet = [(x, y + 2) for x, y in drop
            if 4 < x < SIZE - 5 and y < SIZE - 5 and (x, y + 1) not in mass]
    for x, y in rng.sample(feet, min(len(feet) // 7, rng.randint(0, 2))):
        stamp(tile, rng.choice(("grit", "pebble", "pebble", "stone")), x, y + rng.randint(0, 1))
    return tile


def pool(rng: random.Random, corners: Corners, bulge: float) -> Tile:
    """Draw water on the corners, sunk below a damp bank."""
    depth = region(rng, corners, 16, bulge * 4.5)
    swell, rough = ground.ripple(rng, 15), ground.ripple(rng, 11)
    edge = {(x, y): depth[x, y] + 4 + rough(x, y) * 0.6 for x, y in PIXELS}
    tile = floor(rng)
    for x, y in PIXELS:
        level = edge[x, y]
        # The bank shows where there is land just to the north.
        slope = max(0.0, depth[x, min(SIZE - 1, y + 2)] - depth[x, max(0, y - 2)])
        bank = slope / (min(SIZE - 1, y + 2) - max(0, y - 2)) * 4
        if level < -1:
            damp = round((1 + level / 7) * 3 + dither(x, y))
            tile[x, y] = mix(tile[x, y], (58, 60, 62), damp * 0.14)
        elif level < 0:
            tile[x, y] = EARTH[4] if bank > 1.5 else FACE[3]
        elif level < bank:
            tile[x, y] = tone(FACE, 3.2 - level * 0.5 + rough(x, 16) * 0.6)
        elif level < bank + 1:
            tile[x, y] = WATER[5 if swell(x, y) > -0.3 else 4]
        else:
            shallow = 4 * (1 - level / 19) ** 1.5 if level < 19 else 0
            tile[x, y] = tone(WATER, shallow + 0.2 + swell(x, y) * 0.2 + dither(x, y) * 0.5)
    for _ in range(rng.randint(1, 3)):
        x, y, length = rng.randrange(SIZE - 6), rng.randrange(1, SIZE), rng.randint(3, 6)
        if min(edge[x, y], edge[x + length, y]) > 7:
            for i in range(length):
                pixel = x + i, y - (0 < i < length - 1 and length > 4)
                tile[pixel] = mix(tile[pixel], WATER[4], 0.55)
    shore = [(x, y) for x, y in PIXELS
             if -2 < edge[x, y] < 1 and 5 < x < SIZE - 6 and 6 < y < SIZE - 3]
    for x, y in rng.sample(shore, min(len(shore), rng.choice((0, 0, 1)))):
        stamp(tile, rng.choice(("grit", "pebble", "pebble", "stone")), x, y)
    return tile
