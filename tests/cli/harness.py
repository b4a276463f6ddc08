"""Runs the holm program in a fresh folder, and reads its files with Pillow."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SKIPPED = 77

try:
    from PIL import Image
except ImportError:
    print("Skipped: Pillow is not installed")
    sys.exit(SKIPPED)

HOLM = os.environ["HOLM"]
DATA = Path(os.environ["HOLM_DATA"])
ROOT = Path(__file__).resolve().parents[2]
COAST = ROOT / "examples/coast/coast.toml"
SAMPLES = ROOT / "examples/samples"


def pixels(path):
    """The rows of a picture, as RGBA tuples."""
    with Image.open(path) as image:
        flat = list(image.convert("RGBA").getdata())
        return [flat[y * image.width:(y + 1) * image.width] for y in range(image.height)]


def draw(path, rows):
    """Writes a PNG in which each character's code is its grey."""
    image = Image.new("L", (len(rows[0]), len(rows)))
    image.putdata([ord(character) for character in "".join(rows)])
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    image.save(path, "PNG")


def windows(rows, n, wrap):
    height, width = len(rows), len(rows[0])
    edge = 0 if wrap else n - 1
    return {
        tuple(tuple(rows[(y + j) % height][(x + i) % width] for i in range(n)) for j in range(n))
        for y in range(height - edge)
        for x in range(width - edge)
    }


def variants(window, symmetry):
    found = []
    for _ in range(4):
        found += [window, tuple(row[::-1] for row in window)]
        window = tuple(zip(*window))[::-1]
    return found[:symmetry]


def learnable(rows, n, symmetry, wrap):
    return {variant for seen in windows(rows, n, wrap) for variant in variants(seen, symmetry)}


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(folder.name)

    def holm(self, *arguments, status=0, **options):
        done = subprocess.run(
            [HOLM, *map(str, arguments)], capture_output=True, encoding="utf-8",
            errors="replace", check=False, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def results(self, *arguments, status=0):
        lines = self.holm(*arguments, "--json", status=status).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def hash_of(self, *arguments):
        return self.results(*arguments, "--seed", 1)[0]["hash"]

    def refused(self, message, *arguments):
        before = sorted(os.listdir())
        done = self.holm(*arguments, status=2)
        self.assertIn(message, done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertEqual(sorted(os.listdir()), before)


def main(needs=ROOT):
    if not needs.exists():
        print(f"Skipped: {needs} is absent")
        sys.exit(SKIPPED)
    unittest.main()
