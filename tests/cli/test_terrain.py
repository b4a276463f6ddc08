"""holm terrain's files, as an engine would read them."""

import json
import struct
from array import array
from pathlib import Path

from harness import Case, Image, main

TERRAIN = ("terrain", "--size", "161x97", "--seed", 5)


def levels(path):
    return array("H", Path(path).read_bytes())


def exr_heights(path, width, height):
    """An uncompressed file ends in its rows, each with 8 bytes and then three channels."""
    data, row = Path(path).read_bytes(), 8 + 12 * width
    assert data[:4] == b"\x76\x2f\x31\x01"
    return [value for y in range(height)
            for value in struct.unpack_from(f"<{width}f", data, len(data) - (height - y) * row + 8)]


class Terrain(Case):
    def test_no_river_rises_in_the_exported_heights(self):
        self.holm("terrain", "--size", "200x120", "--land", 0.6, "--rivers", 12, "--lakes", 8,
                  "--sea-level", 350, "--seed", 1, "--count", 6, "-o", "{seed}.r16",
                  "-o", "{seed}.json")
        for seed in range(1, 7):
            info, heights = json.loads(Path(f"{seed}.json").read_text()), levels(f"{seed}.r16")
            sea = (350 - info["min_height"]) / (info["max_height"] - info["min_height"]) * 65535
            self.assertAlmostEqual(sum(level > sea for level in heights) / 24000, 0.6, delta=0.02)
            self.assertEqual(len(info["rivers"]), 12)
            for river in info["rivers"]:
                bed = [heights[y * 200 + x] for x, y in river["path"]]
                self.assertEqual(bed, sorted(bed, reverse=True))
                if river["joins"] is None:
                    self.assertLess(bed[-1], sea)
                else:
                    self.assertIn(river["path"][-1], info["rivers"][river["joins"]]["path"])

    def test_formats_hold_the_same_heights_and_come_back_unchanged(self):
        self.holm(*TERRAIN, "-o", "a.r16", "-o", "height=a.png", "-o", "a.exr")
        heights, info = levels("a.r16"), json.loads(Path("a.r16.json").read_text())
        self.assertEqual((min(heights), max(heights)), (0, 65535))
        self.assertEqual(list(Image.open("a.png").getdata()), list(heights))
        step = (info["max_height"] - info["min_height"]) / 65535
        for level, metres in zip(heights, exr_heights("a.exr", 161, 97), strict=True):
            self.assertAlmostEqual(info["min_height"] + level * step, metres, delta=0.51 * step)
        for name in ("a.r16", "a.png", "a.exr"):
            self.holm("terrain", "--heightmap", name, "--hydraulic", 0, "--thermal", 0,
                      "--rivers", 0, "--lakes", 0, "-o", "b.r16")
            self.assertLessEqual(max(abs(a - b) for a, b in zip(heights, levels("b.r16"))), 1)
        for name in ("a.r16", "a.r16.json"):
            self.refused("one of the inputs", "terrain", "--heightmap", "a.r16", "-o", name)

    def test_tiles_share_their_edges_at_any_aspect_ratio(self):
        self.holm(*TERRAIN, "--tile-size", 65, "-o", "all.r16", "-o", "{x}_{y}.r16",
                  "-o", "normals=all.png", "-o", "normals=n{x}_{y}.png")
        whole = levels("all.r16")
        self.assertEqual(len(list(Path().glob("?_?.r16"))), 6)
        for column, row in [(x, y) for x in range(3) for y in range(2)]:
            box = (64 * column, 64 * row, min(161, 64 * column + 65), min(97, 64 * row + 65))
            self.assertEqual(list(levels(f"{column}_{row}.r16")),
                             [whole[y * 161 + x] for y in range(box[1], box[3])
                              for x in range(box[0], box[2])])
            self.assertEqual(Image.open(f"n{column}_{row}.png").tobytes(),
                             Image.open("all.png").crop(box).tobytes())

    def test_layers_and_pictures(self):
        layers = ["water", "slope", "moisture", "normals", "surface", "grass", "colour"]
        self.holm(*TERRAIN, "-o", "a.gif", "-o", "view=v.png", "--picture-width", 200,
                  *[f"-o{layer}={layer}.png" for layer in layers])
        for layer in layers:
            image = Image.open(f"{layer}.png")
            self.assertEqual(image.size, (161, 97))
            self.assertGreater(len(set(image.getdata())), 50, layer)
        surface = Image.open("surface.png").convert("RGBA")
        self.assertEqual({sum(pixel) for pixel in surface.getdata()
                          if pixel[3] < 255}, {255})
        self.assertEqual(Image.open("water.png").getpixel((0, 0)), 65535)
        self.assertGreater(Image.open("a.gif").n_frames, 40)

    def test_engines_get_their_sizes(self):
        for engine, size in {"unity": (129, 129), "unreal": (127, 127),
                             "terrain3d": (256, 256)}.items():
            self.holm(*TERRAIN, "--engine", engine, "-o", "a.json")
            info = json.loads(Path("a.json").read_text())
            self.assertEqual((info["width"], info["height"]), size)

    def test_a_mask_may_be_white_on_black_or_paint_on_a_clear_layer(self):
        hashes = set()
        for mode, sea, land in [("1", 0, 1), ("RGB", "navy", "white"),
                                ("RGBA", (255, 255, 255, 0), "black")]:
            mask = Image.new(mode, (60, 40), sea)
            mask.paste(land, (10, 10, 45, 30))
            mask.save("côte mask.PNG", "PNG")
            hashes.add(self.hash_of("terrain", "--mask", "côte mask.PNG"))
        self.assertEqual(len(hashes), 1)

    def test_bad_values_and_files_are_named(self):
        Image.new("RGB", (20, 20), "red").save("red.png")
        Image.new("L", (20, 20), 9).save("flat.png")
        Path("odd.r16").write_bytes(bytes(1000))
        Path("bad.exr").write_bytes(bytes(1000))
        for message, *flags in [("--land", "--land", 40), ("--size 4x4", "--size", 4),
                                ("at most", "--size", 100000), ("island", "--preset", "iland"),
                                ("red.png: the pixel at (0, 0)", "--heightmap", "red.png"),
                                ("flat at that level", "--heightmap", "flat.png", "--land", 0.4),
                                ("odd.r16: 1000 bytes", "--heightmap", "odd.r16"),
                                ("bad.exr: cannot be read", "--heightmap", "bad.exr"),
                                ("red.png: the mask is dark", "--mask", "red.png"),
                                ("--tile-size", "-o", "a{x}{y}.r16"),
                                ("moisture", "-o", "moist=a.png")]:
            self.refused(message, "terrain", *flags)


main()
