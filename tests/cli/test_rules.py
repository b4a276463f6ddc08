"""A designer's rules, each checked here on the files that are written."""

import csv
import itertools
import math
from pathlib import Path
from xml.etree import ElementTree

from harness import COAST, ROOT, SAMPLES, Case, Image, draw, learnable, main, windows
from test_tiled import ROWS, layer, layers_of, write_map, write_set

DUNGEON = SAMPLES / "dungeon.txt"
FLOOR = ".,+"
PIPES = """version = 1
[[tile]]
name = "none"
sockets = "wall"
[[tile]]
name = "end"
tags = ["dead"]
sockets = { north = "pipe", east = "wall", south = "wall", west = "wall" }
[[tile]]
name = "line"
sockets = { north = "pipe", east = "wall", south = "pipe", west = "wall" }
[[tile]]
name = "bend"
sockets = { north = "pipe", east = "pipe", south = "wall", west = "wall" }
[[tile]]
name = "fork"
sockets = { north = "pipe", east = "pipe", south = "wall", west = "pipe" }
"""
EXITS = {"none": [], "end": [(0, -1)], "line": [(0, -1), (0, 1)], "bend": [(0, -1), (1, 0)],
         "fork": [(0, -1), (1, 0), (-1, 0)]}


def cells_of(rows, wanted):
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in wanted}


def flood(first, neighbours):
    seen, stack = {first}, [first]
    while stack:
        new = set(neighbours(*stack.pop())) - seen
        seen |= new
        stack += new
    return seen


def region(cells, first):
    return flood(first, lambda x, y: {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & cells)


def table(path):
    return list(csv.reader(Path(path).read_text().splitlines()))


def pipes_in(rows):
    """The cells that each pipe leads to."""
    leads = {}
    for y, row in enumerate(rows):
        for x, label in enumerate(row):
            name, orientation = label.split()
            for dx, dy in EXITS[name]:
                for _ in range(int(orientation) % 4):
                    dx, dy = dy, -dx
                leads.setdefault((x, y), set()).add((x + (-dx if int(orientation) > 3 else dx),
                                                     y + dy))
    return {cell: ends & leads.keys() for cell, ends in leads.items()}


class Rules(Case):
    def dungeon(self, *flags, seed=1, size=("--size", 48)):
        self.holm("overlap", DUNGEON, *size, "--seed", seed, "--verify", *flags, "-o", "d.txt")
        return Path("d.txt").read_text().splitlines()

    def coast(self, *flags, seed=1):
        self.holm("tiles", COAST, "--seed", seed, "--verify", *flags, "-o", "c.csv")
        return [[label.split()[0] for label in row] for row in table("c.csv")]

    def assert_valid(self, rows):
        self.assertLessEqual(windows(rows, 3, False),
                             learnable(DUNGEON.read_text().splitlines(), 3, 1, True))

    def test_pins_bans_and_borders(self):
        rows = self.coast("--size", "30x20", "--pin", "border=deep", "--pin", "15,10=wood*",
                          "--ban", "0,0:9,-1=meadow, pasture", "--ban", "all=boat")
        self.assertEqual({*rows[0], *rows[-1], *(row[x] for row in rows for x in (0, -1))},
                         {"deep"})
        self.assertTrue(rows[10][15].startswith("wood"))
        self.assertFalse(cells_of([row[:10] for row in rows], ("meadow", "pasture")))
        self.assertFalse(cells_of(rows, ["boat"]))

    def test_pins_hold_in_the_last_rows_of_patterns(self):
        rows = self.dungeon("--pin", "-1,-1=.", "--pin", "0,0=.", "--pin", "20,-2=+")
        self.assertEqual((rows[-1][-1], rows[0][0], rows[-2][20]), (".", ".", "+"))
        self.assert_valid(rows)

    def test_cut_cells_are_blank_and_pictures_are_places(self):
        draw("half.png", ["\xff\0"])
        rows = self.dungeon("--cut", "half.png")
        self.assertEqual(cells_of(rows, " "), set(itertools.product(range(24), range(48))))
        self.assert_valid([row[24:] for row in rows])

    def test_weights_by_region(self):
        rows = self.coast("--size", 64, "--weight", "0,0:31,63=deep*200")
        left, right = (len(cells_of([row[x:x + 32] for row in rows], ["deep"])) for x in (0, 32))
        self.assertGreater(left, 2 * right)

    def test_counts_and_distances(self):
        for seed in range(4):
            rows = self.coast("--size", 48, "--least", "lighthouse=6", "--most", "lighthouse=6",
                              "--apart", "lighthouse=9", "--most", "boat=0", "--least", "hamlet*=8",
                              seed=seed)
            towers = cells_of(rows, ["lighthouse"])
            self.assertEqual((len(towers), cells_of(rows, ["boat"])), (6, set()))
            self.assertGreaterEqual(min(itertools.starmap(
                math.dist, itertools.combinations(towers, 2))), 9)
            self.assertGreaterEqual(len(cells_of(rows, ["hamlet-s", "hamlet-n", "hamlet-w"])), 8)

    def test_shares_are_met_and_reported(self):
        for share in (0.05, 0.3, 0.8):
            flags = ("--size", 128, "--share", f"deep,swell={share * 100:g}%")
            got = len(cells_of(self.coast(*flags), ["deep", "swell"])) / 128 ** 2
            self.assertAlmostEqual(got, share, delta=0.02)
        metrics = self.results("tiles", COAST, "--seed", 1, *flags)[0]["metrics"]
        self.assertAlmostEqual(metrics["got deep,swell"], got, places=3)
        self.assertEqual(metrics["asked deep,swell"], 0.8)
        run = self.holm("overlap", DUNGEON, "--share", "+=0.9", "--seed", 1, "-o", "d.txt")
        self.assertRegex(run.stderr, r"\+: asked 90.0%, got 1?\d\.\d%")

    def test_one_region_that_is_not_emptied(self):
        for seed in range(5):
            free = cells_of(self.dungeon(seed=seed), FLOOR)
            rows = self.dungeon("--connect", FLOOR, seed=seed)
            floor = cells_of(rows, FLOOR)
            self.assertEqual(region(floor, min(floor)), floor)
            self.assertGreater(len(floor), 0.7 * len(free))
            self.assert_valid(rows)

    def test_paths_between_places(self):
        for seed in range(5):
            floor = cells_of(self.dungeon("--connect", FLOOR, "--path", "1,1", "--path", "south",
                                          seed=seed), FLOOR)
            self.assertIn((24, 47), region(floor, (1, 1)))

    def test_exits_and_tags_follow_every_orientation(self):
        for name in EXITS:
            draw(f"{name}.png", ["a"])
        Path("pipes.toml").write_text(PIPES)
        for seed in range(4):
            self.holm("tiles", "pipes.toml", "--size", 40, "--seed", seed, "--exits", "pipe",
                      "--no-loops", "--ban", "border=dead", "-o", "p.csv")
            rows = table("p.csv")
            pipes = pipes_in(rows)
            self.assertEqual(flood(min(pipes), lambda *cell: pipes[cell]), pipes.keys())
            self.assertEqual(sum(map(len, pipes.values())), 2 * (len(pipes) - 1))
            self.assertGreater(len(pipes), 800)
            self.assertFalse([label for label in rows[0] + rows[-1] if label.startswith("end")])

    def test_a_partial_map_is_filled(self):
        Path("start.txt").write_bytes(b"\xef\xbb\xbf" + b"????????????\r\n" * 5 + b"??...\r\n\r\n?")
        rows = self.dungeon("--start", "start.txt", size=())
        self.assertEqual((len(rows[0]), len(rows), rows[5][2:5]), (12, 8, "..."))
        self.assert_valid(rows)

    def test_rerolling_changes_only_the_box(self):
        before = self.coast("--size", 32)
        Path("c.csv").rename("old.csv")
        after = self.coast("--start", "old.csv", "--reroll", "4,4:24,20", "--lock", "10,10:12,12",
                           seed=2)
        changed = {(x, y) for x in range(32) for y in range(32) if before[y][x] != after[y][x]}
        self.assertGreater(len(changed), 100)
        self.assertLessEqual(changed, set(itertools.product(range(4, 25), range(4, 21)))
                             - set(itertools.product(range(10, 13), repeat=2)))

    def test_healing_changes_little_and_lists_it(self):
        good = self.dungeon("--connect", FLOOR)
        edited = [list(row) for row in good]
        for x, y in ((10, 10), (30, 12), (20, 35)):
            edited[y][x] = "x" if x == 30 else "#" if edited[y][x] != "#" else "."
        Path("edited.txt").write_text("\n".join(map("".join, edited)))
        self.refused("(30, 12)", "overlap", DUNGEON, "--start", "edited.txt")
        rows = self.dungeon("--start", "edited.txt", "--heal", "--connect", FLOOR,
                            "-o", "changes=changes.csv", size=())
        changed = {(x, y) for x in range(48) for y in range(48) if rows[y][x] != edited[y][x]}
        self.assertEqual({(int(x), int(y)) for x, y, *_ in table("changes.csv")[1:]}, changed)
        self.assertLessEqual(len(changed), 3)
        self.assert_valid(rows)

    def test_healing_keeps_what_is_locked(self):
        self.coast("--size", 32, "--pin", "16,16=deep")
        rows = table("c.csv")
        rows[16][16] = "meadow 0"
        Path("edited.csv").write_text("\n".join(map(";".join, rows)))
        self.assertEqual(self.coast("--start", "edited.csv", "--heal", "--lock", "16,16")[16][16],
                         "meadow")
        self.assertLess(sum(a != b for pair in zip(rows, table("c.csv"))
                            for a, b in zip(*pair)), 90)

    def test_a_conflict_names_only_its_causes(self):
        def message(*flags):
            result = self.results("tiles", COAST, "--size", 20, "--pin", "2,2=wood",
                                  "--least", "boat=1", *flags, status=1)[0]
            self.assertEqual(result["reason"], "impossible")
            self.assertNotIn("2,2=wood", result["message"])
            return result["message"]
        self.assertIn("--pin 9,9=deep at (9, 9); --pin 10,9:14,9=meadow at (10, 9). Remove one",
                      message("--pin", "9,9=deep", "--pin", "10,9:14,9=meadow"))
        self.assertIn("--least boat=1; --most boat=0", message("--most", "boat=0"))
        self.assertRegex(message("--pin", "12,9=boat", "--pin", "15,9=boat", "--apart", "boat=5"),
                         r"--apart boat=5; .*\(12, 9\); .*\(15, 9\)")
        self.assertRegex(message("--connect", "deep", "--path", "12,0", "--path", "12,19",
                                 "--ban", "0,9:19,9=deep"), "--connect deep --path 12,0.*--ban")

    def test_mistakes_are_named(self):
        for message, *flags in [("--pin 3,3=medow: no tile or tag", "--pin", "3,3=medow"),
                                ("outside the map", "--pin", "24,3=deep"),
                                ("WHERE=TILES", "--ban", "deep"),
                                ("from 0 to 1", "--share", "deep=30"),
                                ("--start", "--heal"), ("--connect", "--no-loops"),
                                ("cut out", "--cut", "3,3", "--pin", "3,3=deep"),
                                ("two or more", "--connect", "deep", "--path", "1,1")]:
            self.refused(message, "tiles", COAST, *flags)

    def test_a_tiled_map_is_filled_and_keeps_its_objects(self):
        write_set()
        write_map("sample.tmx", layer([row + [0] for row in ROWS]), size=(5, 4))
        start = [[0] * 12 for _ in range(9)]
        start[4][5] = 3
        write_map("start.tmx", layer(start) + '<objectgroup name="marks"><object id="1" '
                  'name="Pond" x="36" y="4" width="4" height="4"/></objectgroup>', size=(12, 9))
        self.holm("tiles", "sample.tmx", "--start", "start.tmx", "--pin", "pond=set#1",
                  "--ban", "all=blank", "--cut", "south", "--verify", "-o", "filled.tmx")
        rows = layers_of("filled.tmx")["ground"]
        self.assertEqual((rows[4][5:7], rows[1][9], set(rows[-1])), ([3, 4], 2, {0}))
        self.assertTrue(all(map(all, rows[:-1])))
        self.assertEqual(ElementTree.parse("filled.tmx").find(".//object").get("name"), "Pond")

    def test_cutting_tiles_that_have_no_blank(self):
        write_set()
        write_map("sample.tmx", layer(ROWS))
        self.holm("tiles", "sample.tmx", "--size", 6, "--cut", "0,0", "-o", "c.tmx", "-o", "c.png")
        self.assertEqual(cells_of(layers_of("c.tmx")["ground"], [0]), {(0, 0)})
        self.assertEqual(Image.open("c.png").convert("RGBA").getpixel((1, 1))[3], 0)

    def test_a_reroll_keeps_holes_and_layers_that_the_rules_do_not_know(self):
        write_set()
        write_map("sample.tmx", layer(ROWS))
        start = [[1] * 12 for _ in range(9)]
        start[7][10] = 0
        marks = [[9 * ((x + y) % 2) for x in range(12)] for y in range(9)]
        write_map("start.tmx", layer(start) + layer(marks, "marks"), size=(12, 9))
        for flags in (("--reroll", "1,1:6,6"), ("--heal", "--lock", "10,7")):
            self.holm("tiles", "sample.tmx", "--start", "start.tmx", *flags, "-o", "out.tmx")
            layers = layers_of("out.tmx")
            self.assertEqual((layers["marks"], layers["ground"][7:]), (marks, start[7:]))

    def test_objects_mark_the_cells_that_they_cover(self):
        write_set()
        write_map("sample.tmx", layer(ROWS))
        for shape, cells in [
                ('x="20" y="4" width="12" height="4" rotation="90">', {(4, 1), (4, 2), (4, 3)}),
                ('x="0" y="0"><polygon points="0,0 9,0 0,9"/>', {(0, 0), (1, 0), (0, 1)}),
                ('x="2" y="6"><polyline points="0,0 8,0"/>', {(0, 1), (1, 1), (2, 1)}),
                ('x="9" y="9"><point/>', {(2, 2)}),
                ('x="0" y="0" width="16" height="16"><ellipse/>',
                 set(itertools.product(range(4), repeat=2)) - {(0, 0), (0, 3), (3, 0), (3, 3)})]:
            write_map("start.tmx", layer([[0] * 8] * 8) + '<objectgroup><object id="1" name="it" '
                      f'{shape}</object></objectgroup>', size=(8, 8))
            self.holm("tiles", "sample.tmx", "--start", "start.tmx", "--cut", "it", "-o", "out.tmx")
            self.assertEqual(cells_of(layers_of("out.tmx")["ground"], [0]), cells)

    def test_each_connect_is_a_region_of_its_own(self):
        rows = self.coast("--size", 24, "--connect", "deep", "--connect", "wood",
                          "--least", "deep=9")
        for cells in filter(None, (cells_of(rows, [name]) for name in ("deep", "wood"))):
            self.assertEqual(region(cells, min(cells)), cells)

    def test_a_kit_with_large_modules_reads_its_own_maps(self):
        kit = ROOT / "examples/island/island.toml"
        self.holm("tiles", kit, "--size", "12x4x12", "--seed", 1, "-o", "k.csv", "-o", "k.json")
        self.assertIn("bridge", Path("k.csv").read_text())
        for start in ("k.csv", "k.json"):
            self.holm("tiles", kit, "--start", start, "--reroll", "2,0,2:7,3,7",
                      "--verify", "--json")
            [healed] = self.results("tiles", kit, "--start", start, "--heal")
            self.assertEqual(healed["metrics"]["changed"], 0)

    def test_conflicts_are_named_on_large_maps(self):
        [result] = self.results("tiles", COAST, "--size", 100, "--most", "boat=1",
                                "--pin", "3,3=boat", "--pin", "30,30=boat", status=1)
        self.assertRegex(result["message"], r"--most boat=1; .*\(3, 3\); .*\(30, 30\)")


if __name__ == "__main__":
    main()
