"""Every valid image of PngSuite, by Willem van Schaik."""

import shutil

from harness import DATA, Case, Image, main, pixels

SUITE = DATA / "png/pngsuite"


class PngSuite(Case):
    def test_each_image_loads_with_the_colours_that_pillow_reads(self):
        paths = sorted(SUITE.glob("*.png"))
        self.assertEqual(len(paths), 161)
        for path in paths:
            # A map of one tile, unturned, is the tile itself.
            shutil.copyfile(path, "tile.png")
            self.holm("tiles", ".", "--size", 1, "--no-turn", "--no-mirror", "-o", ".out.png")
            with Image.open(path) as image:
                # Pillow clips 16-bit grey, and misreads a transparent colour that is not 8-bit.
                keyed = "transparency" in image.info and image.mode != "P"
                if image.mode.startswith("I"):
                    greys = [round(value / 257) for value in image.getdata()]
                    expected = [(grey,) * 3 for grey in greys]
                else:
                    expected = [p[:3] if keyed else p for p in sum(pixels(path), [])]
            actual = sum(pixels(".out.png"), [])
            self.assertEqual(len(actual), len(expected), path.name)
            worst = max(abs(a - b) for pair in zip(actual, expected) for a, b in zip(*pair))
            self.assertLessEqual(worst, 1 if path.stem.endswith("16") else 0, path.name)


main(needs=SUITE)
