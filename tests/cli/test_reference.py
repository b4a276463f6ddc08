"""The reference solver's files, checked by a separate reading of its formats."""

import collections
import csv
from pathlib import Path
from xml.etree import ElementTree

from harness import DATA, Case, learnable, main, pixels, windows

REFERENCE = DATA / "wfc/mxgmn"
# Where a quarter turn, and a mirror, take each orientation of each letter.
TURN = {"X": "0", "I": "10", "\\": "10", "L": "1230", "T": "1230", "F": "12307456"}
MIRROR = {"X": "0", "I": "01", "\\": "10", "L": "1032", "T": "0321", "F": "45670123"}


def allowed_pairs(name):
    """The set of (tile, neighbour, dx, dy) that a tile set allows."""
    root = ElementTree.parse(REFERENCE / f"tilesets/{name}.xml").getroot()
    letters = {tile.get("name"): tile.get("symmetry", "X") for tile in root.find("tiles")}

    def move(table, tile):
        return tile[0], int(table[letters[tile[0]]][tile[1]])

    def parse(text):
        module, k = (text + " 0").split()[:2]
        tile = (module, 0)
        for _ in range(int(k) % 4):
            tile = move(TURN, tile)
        return move(MIRROR, tile) if int(k) >= 4 else tile

    pairs = set()
    for rule in root.find("neighbors"):
        a, b, dx, dy = parse(rule.get("left")), parse(rule.get("right")), 1, 0
        for _ in range(4):
            a, b, dx, dy = move(TURN, a), move(TURN, b), dy, -dx
            pairs |= {(a, b, dx, dy), (move(MIRROR, a), move(MIRROR, b), -dx, dy)}
    return pairs | {(b, a, -dx, -dy) for a, b, dx, dy in pairs}


class Reference(Case):
    def test_every_solvable_entry_is_valid_for_each_seed(self):
        lines = self.results("run", REFERENCE / "samples.xml", "--seed", 1, "--count", 3,
                             "--verify", status=1)
        self.assertEqual(len(lines), 88 * 3)
        failed = {(line["entry"].split(": ")[-1], line["reason"]) for line in lines
                  if not line["ok"]}
        self.assertEqual(failed, {("Chess at 47x47", "impossible")})

    def test_the_lists_pictures_have_only_their_samples_windows(self):
        done = self.holm("run", REFERENCE / "samples.xml", "--seed", 1, "--count", 1, "-o", "out",
                         status=1)
        self.assertRegex(done.stderr, "No solution: .*:3: Chess at 47x47")
        self.assertEqual(len(list(Path("out").glob("*.png"))), 87)
        self.assertEqual(len(list(Path("out").glob("*.txt"))), 3)
        for number, entry in enumerate(ElementTree.parse(REFERENCE / "samples.xml").getroot(), 1):
            if entry.tag == "overlapping" and number != 2 and not entry.get("limit"):
                name, n = entry.get("name"), int(entry.get("N"))
                known = learnable(pixels(REFERENCE / f"samples/{name}.png"), n,
                                  int(entry.get("symmetry", 8)), not entry.get("periodicInput"))
                made = pixels(f"out/{number:02}-{name}-1.png")
                self.assertEqual(len(made), int(entry.get("size", 48)))
                self.assertTrue(windows(made, n, entry.get("periodic") == "True") <= known, name)

    def test_tile_maps_obey_their_rules_and_large_ones_look_like_small_ones(self):
        for name in ("Summer", "Castle", "Circuit", "FloorPlan", "Rooms", "Knots", "Circles"):
            tileset = REFERENCE / f"tilesets/{name}.xml"
            self.holm("tiles", tileset, "--seed", 1, "--size", 200, "-o", "large.csv")
            self.holm("tiles", tileset, "--seed", 1, "--size", 32, "--count", 40,
                      "-o", f"{name}{{seed}}.csv")
            large = read_tiles("large.csv")
            seen = {(a, b, 1, 0) for row in large for a, b in zip(row, row[1:])}
            seen |= {(a, b, 0, 1) for rows in zip(large, large[1:]) for a, b in zip(*rows)}
            self.assertLessEqual(seen, allowed_pairs(name))
            small = [row for path in Path().glob(f"{name}*.csv") for row in read_tiles(path)]
            # By orientation, so that streaks along one axis would show.
            self.assertLess(distance(large, small), 0.15, name)


def read_tiles(path):
    with open(path, newline="", encoding="utf-8") as file:
        return [[(f.split()[0], int(f.split()[1])) for f in row] for row in csv.reader(file)]


def distance(rows, other_rows):
    mixes = [collections.Counter(tile for row in grid for tile in row)
             for grid in (rows, other_rows)]
    first, second = ({tile: n / mix.total() for tile, n in mix.items()} for mix in mixes)
    return sum(abs(first.get(tile, 0) - second.get(tile, 0)) for tile in first | second) / 2


main(needs=REFERENCE)
