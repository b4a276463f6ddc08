"""Endless maps and large maps, checked here on the files that are written."""

import itertools
import operator
import unittest
from collections import Counter
from pathlib import Path

from harness import COAST, DATA, ROOT, SAMPLES, Case, learnable, main, windows
from test_rules import table

DUNGEON = SAMPLES / "dungeon.txt"
ISLAND = ROOT / "examples/island/island.glb"
REFERENCE = DATA / "wfc/mxgmn"
FAR = 1_000_000
ORIGINS = [(-20, -20), (FAR, FAR), (-FAR, FAR), (FAR, -FAR), (-FAR, -FAR)]


def crop(rows, x, y, width, height):
    return [row[x:x + width] for row in rows[y:y + height]]


def shares(cells):
    counts = Counter(cells)
    total = sum(counts.values())
    return Counter({tile: count / total for tile, count in counts.items()})


def distance(one, other):
    return sum((one - other).values())


def likeness(rows, right, down):
    """How much the map agrees with itself when moved: 0 is by chance, and 1 everywhere."""
    chance = sum(share**2 for share in shares(itertools.chain(*rows)).values())
    same = sum(sum(map(operator.eq, row, other[right:])) for row, other in zip(rows, rows[down:]))
    return (same / (len(rows) - down) / (len(rows[0]) - right) - chance) / (1 - chance)


class Endless(Case):
    def window(self, source, x, y, size, *flags, seed=1):
        (result,) = self.results(*source, "--endless", f"--origin={x},{y}", "--size", size,
                                 "--seed", seed, "--verify", "-o", "map.csv", *flags)
        self.metrics = result["metrics"]
        return table("map.csv")

    def check_windows_agree(self, *source):
        for x, y in ORIGINS:
            whole = self.window(source, x, y, "150x70")
            self.assertLess(self.metrics["fallback_rate"], 0.1)
            for left, top, width, height in [(97, 31, 53, 39), (0, 0, 1, 1)]:
                part = self.window(source, x + left, y + top, f"{width}x{height}")
                self.assertEqual(part, crop(whole, left, top, width, height))

    def test_windows_agree_near_and_far(self):
        self.check_windows_agree("tiles", COAST)

    @unittest.skipUnless(REFERENCE.exists(), "needs the reference solver's samples")
    def test_the_reference_sets_go_on_without_end(self):
        for name in ("Summer", "Castle", "Rooms"):
            self.check_windows_agree("tiles", REFERENCE / f"tilesets/{name}.xml")
        self.check_windows_agree("overlap", REFERENCE / "samples/Rooms.png")

    def test_chunks_differ_and_join_without_a_seam(self):
        chunks = {(x, y): self.window(("overlap", DUNGEON), 40 * x, 40 * y, 40)
                  for x, y in [(0, 0), (-1, -1), (0, -1), (-1, 0)]}
        self.assertEqual(len({str(chunk) for chunk in chunks.values()}), 4)
        rows = [left + right for y in (-1, 0) for left, right in zip(chunks[-1, y], chunks[0, y])]
        known = learnable(DUNGEON.read_text().splitlines(), 3, 8, True)
        self.assertLessEqual(windows(rows, 3, False), known)

    def test_cubes_agree_on_every_layer(self):
        def layers(x, z, width, depth):
            self.window(("tiles", ISLAND), x, z, f"{width}x3x{depth}")
            rows = [row for row in table("map.csv") if row]
            return [rows[first:first + depth] for first in range(0, 3 * depth, depth)]
        whole = layers(-FAR, FAR, 40, 30)
        self.assertEqual(layers(-FAR + 25, FAR + 9, 15, 20),
                         [crop(layer, 25, 9, 15, 20) for layer in whole])
        self.assertNotIn("air 0", itertools.chain(*whole[0]))

    def test_all_quadrants_have_the_same_mix(self):
        near = shares(itertools.chain(*self.window(("tiles", COAST), -150, -150, 300)))
        for x, y in itertools.product((-100_000, 100_000), repeat=2):
            rows = self.window(("tiles", COAST), x, y, 300)
            self.assertLess(distance(shares(itertools.chain(*rows)), near), 0.07)

    def test_nothing_repeats_and_no_line_stands_out(self):
        rows = self.window(("tiles", COAST), -150, -150, 310)
        for step in range(14, 65):
            self.assertLess(max(likeness(rows, step, 0), likeness(rows, 0, step)), 0.02, step)
        pitch = self.metrics["block_size"]
        everywhere = shares(name.split()[0] for row in rows for name in row)
        for lines, phase in itertools.product((rows, list(zip(*rows))), range(pitch)):
            on_lines = shares(name.split()[0] for line in lines[phase::pitch] for name in line)
            self.assertLess(distance(on_lines, everywhere), 0.12, phase)

    def test_large_features_get_large_blocks(self):
        box = ["." * 14, "." + "#" * 12 + "."] + [".#" + "o" * 10 + "#."] * 5
        Path("box.txt").write_text("\n".join(box + box[::-1]))
        rows = self.window(("overlap", "box.txt"), 0, 0, 300)
        self.assertGreater(self.metrics["block_size"], 31)
        self.assertLess(max(likeness(rows, step, step) for step in range(16, 33)), 0.12)

    def test_seeds_differ_and_threads_do_not(self):
        one, many = (self.window(("tiles", COAST), 5, 5, 300, "--threads", n) for n in (1, 5))
        self.assertEqual(one, many)
        self.assertNotEqual(one, self.window(("tiles", COAST), 5, 5, 300, seed=2))

    def test_blocks_that_fall_back_leave_a_valid_map(self):
        whole = self.window(("tiles", COAST), 0, 0, 200, "--budget", 1500)
        self.assertGreater(self.metrics["fallback_rate"], 0.2)
        part = self.window(("tiles", COAST), 120, 130, 50, "--budget", 1500)
        self.assertEqual(part, crop(whole, 120, 130, 50, 50))

    def test_a_map_that_must_repeat_says_so(self):
        Path("chess.txt").write_text("ab\nba\n")
        for sample, repeats in [("chess.txt", True), (DUNGEON, False)]:
            done = self.holm("overlap", sample, "--n", 2, "--endless", "-o", "map.txt")
            self.assertEqual("repeats itself" in done.stderr, repeats)

    def test_bans_and_weights_hold_everywhere(self):
        def share_of(start, *flags):
            rows = self.window(("tiles", COAST), -FAR, 7, 120, *flags)
            return sum(name.startswith(start) for row in rows for name in row) / 120**2
        self.assertGreater(share_of("wood"), 0)
        self.assertEqual(share_of("wood", "--ban", "all=wood*"), 0)
        self.assertEqual(share_of(("deep", "swell"), "--pin", "all=deep,swell"), 1)
        self.assertGreater(share_of("deep", "--weight", "all=deep*20"), 2 * share_of("deep"))
        (result,) = self.results("tiles", COAST, "--endless", "--ban", "all=*", status=1)
        self.assertEqual(result["reason"], "impossible")

    def test_what_cannot_hold_without_end_is_refused(self):
        for flags, reason in [
                (["--least", "deep=3"], "a count needs a whole map"),
                (["--most", "deep=3"], "a count needs a whole map"),
                (["--share", "deep=0.5"], "--weight"), (["--apart", "deep=3"], "--apart"),
                (["--connect", "deep"], "regions join"), (["--exits", "road"], "regions join"),
                (["--heal"], "needs a start"), (["--start", "map.csv"], "a start has an end"),
                (["--cut", "1,1"], "--cut"), (["--pin", "border=deep"], "Only --pin all="),
                (["--ban", "all=nothing"], "nothing"), (["--periodic"], "repeats itself"),
                (["--wrap", "x"], "repeats itself"), (["-o", "film.gif"], "gif"),
                (["--origin=1"], "two whole numbers"), (["--origin=1.5,2"], "two whole numbers"),
                (["--origin=1e16,0"], "origin")]:
            self.refused(reason, "tiles", COAST, "--endless", *flags)
        self.refused("goes with --endless", "tiles", COAST, "--origin=1,2")
        self.refused("no bottom row", "overlap", SAMPLES / "garden.png", "--ground", "--endless")
        self.refused("--memory", "tiles", ISLAND, "--endless", "--size", "1x10000x1")


class Large(Case):
    def test_any_number_of_threads_gives_one_valid_map(self):
        garden = ("overlap", SAMPLES / "garden.png", "--ground", "--symmetry", 2)
        for source in [("tiles", COAST), garden]:
            one, many = (self.results(*source, "--size", "1500x711", "--seed", 1, "--verify",
                                      "--threads", threads)[0] for threads in (1, 7))
            self.assertEqual(one["metrics"]["parts"], 55)
            self.assertEqual((one["hash"], one["metrics"]), (many["hash"], many["metrics"]))

    def test_a_map_in_parts_is_too_large_to_film(self):
        self.refused("an animation may have", "tiles", COAST, "--size", 1024, "-o", "film.gif")


if __name__ == "__main__":
    main()
