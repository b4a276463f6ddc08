"""The samples for the overlapping model, one character to a pixel.

Every sample wraps at its edges. The model learns 3x3 patterns, so whatever should carry on for
any distance (a wall, a stem, open sea) appears as a run of at least three equal pixels.
"""

from pathlib import Path

from PIL import Image

from canvas import Colour

# Each corridor ends at a door or a junction, so outputs have no dead ends.
DUNGEON = """
____#,#______#,#________
_####+####___#,#________
_#ooooooo#_###+#######__
_#o.....o#_#ooooooooo#__
##o.....o###o.......o###
,+o.....o+,+o.......o+,,
##o.....o###o.......o###
_#o.....o#_#ooooooooo#__
_#ooooooo#_#####+#####__
_####+####_____#,#______
____#,#________#,#______
____#,#_____####+######_
#####,#_____#ooooooooo##
,,,,,,#_____#o.......o+,
#####,#_____#o.......o##
____#,#_____#o.......o#_
_####+####__#o.......o#_
_#ooooooo#__#o.......o#_
_#o.....o####o.......o#_
_#o.....o+,,+o.......o#_
_#o.....o####o.......o#_
_#ooooooo#__#ooooooooo#_
_####+####__##+########_
____#,#______#,#________
"""
DUNGEON_COLOURS = {
    "_": (38, 36, 52),  # rock
    "#": (92, 90, 118),  # wall
    "o": (204, 178, 140),  # floor beside a wall; this rim keeps rooms at least 4 pixels across
    ".": (232, 212, 170),  # room
    ",": (170, 146, 124),  # corridor
    "+": (204, 88, 60),  # door
}

# The bands always come in the same order, so every island gets a beach and shallows.
LAGOON = """
............................
............................
.......~~~~~~...............
.....~~~~--~~~~~~~..........
....~~---ss---~~--~~........
...~~--sssssss--ss-~........
...~--sggggggssssss-~.......
..~~-sggWWWWgggggss-~.......
..~~-sgWWWWWWggggss-~.......
..~-ssgWWWWWWWWgggs-~.......
..~-ssgWWWWWWWWWWgs-~~......
..~~-sgWWWWWWWWWWggs~~......
..~~-sggWWWWWWWWWggs-~......
...~--sggWWWWWWWWggs~~......
...~~-sgggWgggggggs-~~......
....~~-sggggggggss-~~.......
.....~-sgggggsss--~~........
.....~~sggggs--~~~~.........
......~-ssss-~~~~...........
......~~----~~..............
........~~~~...........~~...
.....................~~--~~.
.....................~ssss~.
....................~-sggs-~
....................~-sggs-~
.....................~ssss~.
.....................~~--~~.
.......................~~...
"""
LAGOON_COLOURS = {
    ".": (48, 104, 136),  # deep sea
    "~": (76, 152, 166),  # shallows
    "-": (150, 208, 196),  # surf
    "s": (242, 226, 178),  # sand
    "g": (150, 184, 104),  # grass
    "W": (76, 130, 88),  # wood
}

# A side view, for left-right mirroring only. The last new pattern in row order is soil over
# sky, the one to force along the bottom of an output. Every leaf is within one pattern of its
# stem, so none can float free.
GARDEN = """
............................
............................
..r.......w..........r......
.ryr.....wyw....w...ryr.....
..r.......w....wyw...r....w.
..|...r...|.....w....|...wyw
..|..ryr..|.l...|..l.|....w.
...|..r...|l....|...l|....|.
....|.|..|.......|...|...|..
.....||.|.........|..|..|...
......||...........|.|.|....
....l.|......r......|||.....
.....l|.....ryr......|......
..w...|.l....r.......|......
.wyw..|l.....|......|.......
..w...|......|.l...|........
..|....|.....|l...|.....r...
...|....|....|...|.....ryr..
....|...|.....|.|.......r...
.....|.|.......|........|...
......|......l.|.l....l.|...
......|.l.....l|l......l|...
......|l.......|........|...
......|........|........|...
============================
############################
############################
"""
GARDEN_COLOURS = {
    ".": (212, 232, 230),  # sky
    "|": (58, 116, 84),  # stem
    "=": (58, 116, 84),  # turf
    "l": (118, 172, 88),  # leaf
    "r": (220, 88, 88),  # poppy
    "w": (140, 112, 196),  # aster
    "y": (250, 204, 84),  # flower centre
    "#": (118, 84, 66),  # soil
}


def picture(art: str, colours: dict[str, Colour]) -> Image.Image:
    rows = art.split()
    if len({len(row) for row in rows}) != 1:
        raise ValueError("the rows of a sample must all be the same length")
    pixels = b"".join(bytes(colours[cell]) for row in rows for cell in row)
    return Image.frombytes("RGB", (len(rows[0]), len(rows)), pixels)


def write(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    picture(DUNGEON, DUNGEON_COLOURS).save(folder / "dungeon.png", optimize=True)
    picture(LAGOON, LAGOON_COLOURS).save(folder / "lagoon.png", optimize=True)
    picture(GARDEN, GARDEN_COLOURS).save(folder / "garden.png", optimize=True)
    # The text sample uses roguelike signs: # solid, . floor, + door (and , corridor).
    text = DUNGEON.lstrip().translate(str.maketrans("_o", "#."))
    (folder / "dungeon.txt").write_bytes(text.encode("ascii"))
