"""holm life and holm cave, with Golly as the oracle."""

import json
import random
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import DATA, Case, Image, main

GOLLY = shutil.which("bgolly")
GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def cells(path):
    """The live cells of an RLE file, from the corner of their bounds."""
    lines = [line for line in Path(path).read_text().splitlines() if line[:1] not in "#x"]
    live, x, y = set(), 0, 0
    for digits, tag in re.findall(r"(\d*)([bo$])", "".join(lines)):
        count = int(digits or 1)
        if tag == "o":
            live |= {(x + step, y) for step in range(count)}
        x, y = (0, y + count) if tag == "$" else (x + count, y)
    left = min((x for x, _ in live), default=0)
    top = min((y for _, y in live), default=0)
    return {(x - left, y - top) for x, y in live}


class Life(Case):
    def agree(self, path, steps):
        subprocess.run([GOLLY, "-q", "-q", "-m", str(steps), "-o", "golly.rle", path], check=True,
                       capture_output=True)
        result = self.results("life", path, "--steps", steps, "-o", "holm.rle")[0]
        self.assertEqual(cells("holm.rle"), cells("golly.rle"), path)
        self.assertEqual(result["metrics"]["population"], len(cells("golly.rle")))

    @unittest.skipUnless(GOLLY, "bgolly is not installed")
    def test_soups_match_golly(self):
        chance = random.Random(1)
        for rule in ["B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B5678/S45678", "B1/S012345678",
                     "B013568/S01", "B0123478/S01234678", "B3/S23:T70,50", "B36/S23:P71,45",
                     "B017/S1:T80,60"]:
            with self.subTest(rule):
                rows = ["".join(chance.choice("bo") for _ in range(67)) for _ in range(41)]
                Path("soup.rle").write_text(f"x = 67, y = 41, rule = {rule}\n" + "$\n".join(rows)
                                            + "!\n")
                self.agree("soup.rle", 101)
                # Golly reads Holm's file too, with its place and generation.
                self.holm("life", "soup.rle", "--steps", 40, "-o", "later.rle")
                self.holm("life", "later.rle", "--steps", 61, "-o", "again.rle")
                self.assertEqual(Path("again.rle").read_text(), Path("holm.rle").read_text())

    @unittest.skipUnless(GOLLY and DATA.exists(), "bgolly or the public patterns are absent")
    def test_public_patterns_match_golly_or_are_refused_by_name(self):
        refusals = {"Generations": "Generations", "Larger-than-Life": "Larger than Life",
                    "Non-Totalistic": "non-totalistic", "Bounded-Grids": "LifeHistory",
                    ".lif": "Life 1.05", ".mcl": "MCell"}
        for path in sorted((DATA / "life").rglob("*.*")):
            name = next((name for mark, name in refusals.items()
                         if mark in path.parts or mark == path.suffix), None)
            if name:
                self.refused(name, "life", path)
            elif path.suffix in (".rle", ".cells"):
                self.agree(path, 333)

    def test_files_as_people_save_them(self):
        Path("a.rle").write_text(GLIDER)
        expected = self.hash_of("life", "a.rle")
        for name, text in {
            "b.RLE": "\ufeff#N é\r\n\r\nX=3,Y=3,RULE=b3/s23\r\nbo $2b\r\no$3o! trailing words",
            "c.rle": "bo$2bo$3o!", "d.cells": "!Name: d\r\n.O\r\n..O  \r\nOOO\r\n\r\n",
            "e.txt": ".*.\n..*\n***",
        }.items():
            Path(name).write_bytes(text.encode())
            self.assertEqual(self.hash_of("life", name), expected, name)

    def test_a_run_can_be_resumed_from_either_format(self):
        Path("a.rle").write_text(GLIDER)
        for rule in ("B36/S125", "B013568/S01", "B3/S23:T9,7"):
            self.holm("life", "a.rle", "--rule", rule, "--steps", 7, "-o", "b.rle", "-o", "b.cells")
            whole = self.hash_of("life", "a.rle", "--rule", rule, "--steps", 20)
            for name in ("b.rle", "b.cells"):
                self.assertEqual(self.hash_of("life", name, "--steps", 13), whole, (rule, name))
        Path("one.cells").write_text("O")
        self.holm("life", "one.cells", "--rule", "W1", "--steps", 1, "-o", "b.rle")
        self.holm("life", "b.rle", "--steps", 1, "-o", "b.cells")
        self.assertEqual(Path("b.cells").read_text().split()[-1].count("O"), 1)

    def test_a_glider_goes_round_a_torus_and_plain_text_keeps_it(self):
        Path("a.rle").write_text(GLIDER)
        grid = ("life", "a.rle", "--size", "8x8", "--edges", "wrap")
        self.holm(*grid, "--steps", 0, "-o", "0.cells")
        self.holm(*grid, "--steps", 32, "-o", "32.cells", "-o", "a.png", "-o", "a.gif")
        rows = Path("32.cells").read_text().splitlines()[1:]
        self.assertEqual(rows, Path("0.cells").read_text().splitlines()[1:])
        self.assertEqual(rows[3:6], ["....O...", ".....O..", "...OOO.."])
        self.assertEqual(Image.open("a.gif").n_frames, 33)

    def test_bad_input_is_named(self):
        for text, message in [(GLIDER[:-4], "a.rle: the pattern is cut off"),
                              ("x = 1, y = 1\n2B$pA!", "a.rle:2: \"p\""),
                              ("x = 1, y = 1, rule = B2/S34H\no!", "hexagonal"),
                              ("x = 1, y = 1, rule = B3/S23:K4*,4\no!", "Klein bottle"),
                              ("x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "does not fit"),
                              ("x = 1, y = 1\n99999999999999999999o!", "limit"),
                              (".O\n.Q\n", "a.rle:2: \"Q\" in column 2")]:
            Path("a.rle").write_text(text)
            self.refused(message, "life", "a.rle")


class Caves(Case):
    def test_formats_agree(self):
        self.holm("cave", "--size", "50x30", "--seed", 4, "--verify", "-o", "c.txt", "-o", "c.csv",
                  "-o", "c.json", "-o", "mask=m.png", "-o", "c.png", "-o", "c.gif")
        rows = Path("c.txt").read_text().splitlines()
        self.assertEqual((len(rows), set(map(len, rows)), rows[0]), (30, {50}, "#" * 50))
        as_text = str.maketrans("10", "#.", ",")
        self.assertEqual(Path("c.csv").read_text().translate(as_text).split(),
                         rows)
        cave = json.loads(Path("c.json").read_text())
        self.assertEqual(cave["rows"], rows)
        for x, y in (cave["entrance"], cave["exit"]):
            self.assertEqual(rows[y][x], ".")
        self.assertEqual([pixel == 0 for pixel in Image.open("m.png").convert("L").getdata()],
                         [cell == "#" for cell in "".join(rows)])
        self.assertGreater(Image.open("c.gif").n_frames, 6)
        # A cave that is painted all over comes back as it is.
        for paint in ("c.txt", "m.png"):
            self.holm("cave", "--paint", paint, "-o", "again.txt")
            self.assertEqual(Path("again.txt").read_text().split(), rows)

    def test_spaces_are_free_cells_and_a_sealed_room_is_named(self):
        Path("p.txt").write_text("\n" * 20 + " " * 30 + ".#\n")
        self.holm("cave", "--paint", "p.txt", "--size", "80x40", "-o", "c.txt", "--verify")
        self.assertEqual(Path("c.txt").read_text().split()[20][30:32], ".#")
        Path("p.txt").write_text("\n ###\n #.#\n ###\n")
        run = self.holm("cave", "--paint", "p.txt", "--size", 40, status=1)
        self.assertIn("(2, 2)", run.stderr)

    def test_windows_on_an_endless_cave_agree(self):
        endless = ("cave", "--endless", "--seed", 1)
        self.holm(*endless, "--origin=-100,-40", "--size", "200x90", "-o", "a.txt")
        self.holm(*endless, "--origin=-7,-3", "--size", "30x20", "-o", "b.txt")
        whole = Path("a.txt").read_text().split()
        self.assertEqual(Path("b.txt").read_text().split(), [row[93:123] for row in whole[37:57]])

    def test_bad_input_is_named(self):
        Path("p.txt").write_text("#??\n?x?\n???\n")
        self.refused("p.txt:2:2", "cave", "--paint", "p.txt")
        self.refused("lecture", "cave", "--rule", "lectrue")
        self.refused("Generations", "cave", "--rule", "B2/S/C3")
        self.refused("--size 2x50", "cave", "--size", "2x50")
        self.refused("--endless", "cave", "--origin", "1,2")
        self.assertIn("no floor", self.holm("cave", "--fill", 1, "--variety", 0, status=1).stderr)


main()
