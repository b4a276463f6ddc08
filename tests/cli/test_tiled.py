"""Tiled maps and tile sets, in and out."""

import base64
import gzip
import json
import os
import shutil
import struct
import subprocess
import unittest
import zlib
from pathlib import Path
from xml.etree import ElementTree

from harness import DATA, Case, Image, draw, main, pixels, windows

H, V, D, R = (1 << bit for bit in (31, 30, 29, 28))
ROWS = [[1, 1, 2, 1], [1, 3, 4, 1], [1, 1, 1, 1], [2, 1, 1, 1]]
SET = '<tileset firstgid="1" source="art/set.tsx"/>'
needs_tiled = unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")


def write_set(inner="", name="set", height=4, extra=""):
    """Sixteen tiles with no symmetry, between a margin and gaps, with some magenta pixels."""
    image = Image.new("RGB", (25, 4 * height + 9))
    image.putdata([(255, 0, 255) if i % 7 == 0 else (i * 37 % 256, i * 11 % 256, len(name) * i % 99)
                   for i in range(image.width * image.height)])
    os.makedirs("art", exist_ok=True)
    image.save(f"art/{name}.png")
    Path(f"art/{name}.tsx").write_text(
        f'<tileset name="{name}" tilewidth="4" tileheight="{height}" margin="2" spacing="1">{extra}'
        f'<image source="{name}.png" trans="ff00ff"/>{inner}</tileset>')


def csv(rows):
    return ",".join(str(gid) for row in rows for gid in row)


def layer(rows, name="ground", extra="", data=None):
    data = data or f'<data encoding="csv">{csv(rows)}</data>'
    return (f'<layer name="{name}" width="{len(rows[0])}" height="{len(rows)}" {extra}>'
            f'{data}</layer>')


def write_map(path, inner, size=(4, 4), sets=SET, extra='orientation="orthogonal"'):
    Path(path).write_text(
        f'<map version="1.8" width="{size[0]}" height="{size[1]}" tilewidth="4" tileheight="4" '
        f'{extra}>\n{sets}\n{inner}</map>')


def layers_of(path):
    return {node.get("name"): [[int(gid) for gid in line.strip(",").split(",")]
                               for line in node.find("data").text.split()]
            for node in ElementTree.parse(path).iter("layer")}


def pairs(rows):
    return ({("x", *pair) for row in rows for pair in zip(row, row[1:])}
            | {("y", *pair) for row in zip(*rows) for pair in zip(row, row[1:])})


def gids(rows):
    return {gid for row in rows for gid in row}


def wang_set(corners, name="land"):
    """Each tile's corners are clockwise from the top right."""
    tiles = "".join(f'<wangtile tileid="{tile}" wangid="0,{a},0,{b},0,{c},0,{d}"/>'
                    for tile, (a, b, c, d) in enumerate(corners))
    colours = "".join(f'<wangcolor name="{colour}" color="#ff0000" tile="-1" probability="1"/>'
                      for colour in ("grass", "water", "sand"))
    return f'<wangsets><wangset name="{name}" type="corner">{colours}{tiles}</wangset></wangsets>'


class TiledCase(Case):
    def setUp(self):
        super().setUp()
        write_set()
        write_map("a.tmx", layer(ROWS))

    def made(self, *arguments, size="12x10"):
        self.holm(*arguments, "--size", size, "--seed", 1, "--verify", "-o", "out.tmx")
        return layers_of("out.tmx")

    def copy(self, path, side, *outputs):
        """A sample of one pattern can give only itself."""
        return self.holm("overlap", path, "--n", side, "--size", side,
                         *(part for output in outputs for part in ("-o", output)))

    def assert_drawn_alike(self, path, picture):
        subprocess.run(["tmxrasterizer", "--no-smoothing", path, "theirs.png"], check=True,
                       env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}, capture_output=True)
        with Image.open(picture) as own, Image.open("theirs.png") as theirs:
            self.assertEqual(own.size, theirs.size)
            both = [image.convert("RGBA").convert("RGBa").tobytes() for image in (own, theirs)]
        self.assertLessEqual(max(abs(a - b) for a, b in zip(*both)), 4)


class Reading(TiledCase):
    def test_every_encoding_gives_the_same_cells(self):
        raw = struct.pack("<16I", *sum(ROWS, []))
        zstd = b"\x28\xb5\x2f\xfd\x20\x40\x01\x02\x00" + raw  # One block, stored as it is.
        packed = {"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw), "zstd": zstd}
        forms = [f'<data encoding="base64" compression="{kind}">{base64.b64encode(data).decode()}'
                 '</data>' for kind, data in packed.items()]
        tiles = "".join(f'<tile gid="{gid}"/>' for gid in sum(ROWS, []))
        for data in forms + [f"<data>{tiles}</data>"]:
            write_map("b.tmx", layer(ROWS, data=data))
            self.copy("b.tmx", 4, "out.tmx")
            self.assertEqual(layers_of("out.tmx"), {"ground": ROWS})

    def test_json_with_a_json_tile_set(self):
        Path("art/set.tsj").write_text(json.dumps({
            "name": "set", "tilewidth": 4, "tileheight": 4, "margin": 2, "spacing": 1,
            "image": "set.png", "transparentcolor": "#ff00ff"}))
        data = base64.b64encode(zlib.compress(struct.pack("<16I", *sum(ROWS, [])))).decode()
        Path("b.json").write_text(json.dumps({
            "width": 4, "height": 4, "tilewidth": 4, "tileheight": 4, "orientation": "orthogonal",
            "tilesets": [{"firstgid": 1, "source": "art/set.tsj"}],
            "layers": [{"type": "tilelayer", "name": "ground", "width": 4, "height": 4,
                        "encoding": "base64", "compression": "zlib", "data": data}]}))
        self.copy("b.json", 4, "out.tmx", "b.png")
        self.copy("a.tmx", 4, "a.png")
        self.assertEqual(layers_of("out.tmx"), {"ground": ROWS})
        self.assertEqual(pixels("a.png"), pixels("b.png"))

    def test_chunks_of_an_infinite_map_keep_their_positions(self):
        chunks = "".join(
            f'<chunk x="{x}" y="{y}" width="4" height="4">{csv(rows)}</chunk>' for x, y, rows in [
                (0, 0, [[4, 5, 0, 0], [6, 0, 0, 0], [0] * 4, [0] * 4]),
                (-4, -4, [[0] * 4, [0] * 4, [0] * 4, [0, 0, 0, 1]]),
                (0, -4, [[0] * 4, [0] * 4, [0] * 4, [2, 3, 0, 0]])])
        write_map("b.tmx", layer(ROWS, data=f'<data encoding="csv">{chunks}</data>'),
                  extra='orientation="orthogonal" infinite="1"')
        self.copy("b.tmx", 3, "out.tmx")
        self.assertEqual(layers_of("out.tmx")["ground"], [[1, 2, 3], [0, 4, 5], [0, 6, 0]])

    def test_defects_are_named(self):
        bomb = base64.b64encode(zlib.compress(bytes(1 << 24))).decode()
        for message, data in {
            'b.tmx:3: layer "ground": its data has 2 cells': '<data encoding="csv">1,2</data>',
            "cell (1, 0) has the tile id 99": f'<data encoding="csv">1,99{",1" * 14}</data>',
            "more than its 16 cells": f'<data encoding="base64" compression="zlib">{bomb}</data>',
            '"lz4" is unknown': '<data encoding="base64" compression="lz4">AAAA</data>',
        }.items():
            write_map("b.tmx", layer(ROWS, data=data))
            self.refused(message, "overlap", "b.tmx")
        write_map("b.tmx", "<group>" * 5000 + "</group>" * 5000)
        self.refused("more than 100 deep", "tiles", "b.tmx")
        Path("b.tmj").write_text('{"layers": [')
        self.refused("b.tmj: the JSON is damaged", "tiles", "b.tmj")
        self.refused("art/set.png", "tiles", "a.tmx", "-o", "art/set.png")
        os.remove("art/set.png")
        self.refused("set.png: cannot be read", "tiles", "a.tmx")


class Learning(TiledCase):
    def test_patterns_neither_wrap_nor_turn(self):
        rows = self.made("overlap", "a.tmx", "--n", 2)["ground"]
        self.assertLessEqual(windows(rows, 2, False), windows(ROWS, 2, False))
        counts = [self.results("overlap", "a.tmx", "--n", 2, *flags)[0]["metrics"]["tiles"]
                  for flags in ([], ["--periodic-input"])]
        self.assertEqual(counts, [len(windows(ROWS, 2, wrap)) for wrap in (False, True)])

    def test_blank_is_a_tile(self):
        write_map("b.tmx", layer([[0] * 4, [0, 1, 0, 0], [0] * 4, [0] * 4]))
        for verb in (["tiles"], ["overlap", "--n", 2]):
            self.assertEqual(gids(self.made(*verb, "b.tmx")["ground"]), {0, 1})

    def test_the_layers_at_a_cell_are_one_tile(self):
        above = [[9 if gid == 3 else 0 for gid in row] for row in ROWS]
        write_map("b.tmx", layer(ROWS) + layer(above, "above"))
        made = self.made("tiles", "b.tmx")
        self.assertLessEqual(pairs(made["ground"]), pairs(ROWS))
        self.assertEqual(set(zip(sum(made["ground"], []), sum(made["above"], []))),
                         {(1, 0), (2, 0), (3, 9), (4, 0)})

    def test_maps_are_matched_by_tile_set_and_not_by_gid(self):
        write_set(name="other")
        write_map("b.tmx", layer([[17, 17, 17], [17, 5, 17], [17, 17, 17]]), (3, 3),
                  '<tileset firstgid="1" source="art/other.tsx"/>'
                  '<tileset firstgid="17" source="art/set.tsx"/>')
        self.assertEqual(gids(self.made("tiles", "a.tmx", "b.tmx")["ground"]), {1, 2, 3, 4, 21})

    def test_counter_examples(self):
        write_map("no.tmx", layer([[1, 2]]), (2, 1))
        write_map("nor.tmx", layer([[3, 4]]), (2, 1))
        rows = self.made("tiles", "a.tmx", "--counter", "no.tmx", "--counter", "nor.tmx")["ground"]
        self.assertEqual(pairs(rows) & {("x", 1, 2), ("x", 3, 4)}, set())
        self.refused("rules out every pattern", "overlap", "a.tmx", "--counter", "a.tmx")

    def test_counter_examples_of_pictures(self):
        draw("a.png", ["aaaaa", "abaca", "aaaaa"])
        draw("no.png", ["aa", "ab"])
        self.holm("overlap", "a.png", "--n", 2, "--counter", "no.png", "--seed", 1, "-o", "out.png")
        self.assertEqual({chr(pixel[0]) for pixel in gids(pixels("out.png"))}, {"a", "c"})

    def test_turns_use_flip_flags(self):
        write_map("b.tmx", layer([[0] * 4, [0, 1, 2, 0], [0] * 4, [0] * 4]))
        for verb in (["tiles", "--turn", "--mirror"], ["overlap", "--n", 2, "--symmetry", 8]):
            found = pairs(self.made(*verb, "b.tmx", size="40")["ground"])
            self.assertEqual({pair for pair in found if all(pair[1:])}, {
                ("y" if flags & D else "x", *[1 | flags, 2 | flags][::-1 if back else 1])
                for flags in (h | v | d for h in (0, H) for v in (0, V) for d in (0, D))
                for back in [flags & (V if flags & D else H)]})


class Wang(TiledCase):
    def assert_corners_meet(self, corners, rows):
        for axis, a, b in pairs(rows):
            one, other = corners[a - 1], corners[b - 1]
            self.assertEqual((one[0], one[1]) if axis == "x" else (one[2], one[1]),
                             (other[3], other[2]) if axis == "x" else (other[3], other[0]))

    def test_corners_meet_and_probabilities_count(self):
        corners = [[1 + (tile >> bit & 1) for bit in range(4)] for tile in range(16)]
        write_set('<tile id="5" probability="0"/>' + wang_set(corners))
        rows = self.made("tiles", "art/set.tsx", "--wang", "land", size="24")["land"]
        self.assert_corners_meet(corners, rows)
        self.assertEqual(gids(rows), set(range(1, 17)) - {6})
        self.refused("land", "tiles", "art/set.tsx", "--wang", "lamd")

    def test_three_terrains_with_a_missing_transition(self):
        corners = [[1, 1, 1, 1], [2, 2, 2, 2], [3, 3, 3, 3], [1, 1, 2, 2], [2, 2, 1, 1],
                   [1, 1, 3, 3], [3, 3, 1, 1]]
        write_set(wang_set(corners))
        self.assert_corners_meet(corners, self.made("tiles", "art/set.tsx")["land"])

    def test_terrains_of_older_files_through_a_map(self):
        corners = [[1 + (tile >> bit & 1) for bit in range(4)] for tile in range(16)]
        write_set('<terraintypes><terrain name="a"/><terrain name="b"/></terraintypes>' + "".join(
            f'<tile id="{tile}" terrain="{d - 1},{a - 1},{c - 1},{b - 1}"/>'
            for tile, (a, b, c, d) in enumerate(corners)))
        rows = self.made("tiles", "a.tmx", "--wang", "Terrains", size="24")["Terrains"]
        self.assert_corners_meet(corners, rows)
        self.assertEqual(len(gids(rows)), 16)

    def test_turned_tiles_meet(self):
        drawn = [[1, 1, 1, 1], [2, 1, 1, 1], [2, 2, 1, 1], [2, 2, 2, 1], [2, 2, 2, 2]]
        write_set(wang_set(drawn), extra='<transformations rotate="1"/>')
        rows = self.made("tiles", "art/set.tsx")["land"]
        corners = {tile | flags: one[turns:] + one[:turns] for tile, one in enumerate(drawn)
                   for turns, flags in enumerate([0, D | V, H | V, D | H])}
        self.assert_corners_meet(corners, rows)
        self.assertIn(2 | D | V, gids(rows))

    def test_a_set_without_one(self):
        self.refused("no Wang set", "tiles", "art/set.tsx")


class Writing(TiledCase):
    def test_all_flip_flags_survive(self):
        rows = [[1 | (4 * y + x) << 28 for x in range(4)] for y in range(4)]
        write_map("b.tmx", layer(rows), extra='orientation="hexagonal" hexsidelength="2" '
                  'staggeraxis="y" staggerindex="odd"')
        self.copy("b.tmx", 4, "between.tmj")
        self.copy("between.tmj", 4, "out.tmx")
        self.assertEqual(layers_of("out.tmx")["ground"], rows)
        self.assertEqual(rows[0][1], 1 | R)

    def test_groups_properties_and_paths_are_kept(self):
        write_map("b.tmx", '<properties><property name="song" type="file" value="art/a.ogg"/>'
                  '<property name="n" type="int" value="3"/></properties>'
                  f'<group name="all" opacity="0.5">{layer(ROWS)}<objectgroup name="spawns"/>'
                  '</group>')
        os.makedirs("far/away")
        self.assertIn('"spawns"', self.copy("b.tmx", 4, "far/away/between.tmj").stderr)
        self.copy("far/away/between.tmj", 4, "far/out.tmx")
        root = ElementTree.parse("far/out.tmx")
        self.assertEqual(root.find("tileset").get("source"), "../art/set.tsx")
        self.assertEqual([node.get("value") for node in root.iter("property")],
                         ["../art/a.ogg", "3"])
        self.assertEqual(root.find("group").get("opacity"), "0.5")
        self.assertEqual([node.tag for node in root.find("group")], ["layer"])

    @needs_tiled
    def test_the_preview_is_what_tiled_draws(self):
        write_set(name="tall", height=7, extra='<tileoffset x="1" y="2"/>')
        sets = (SET + '<tileset firstgid="17" source="art/tall.tsx"/><tileset firstgid="33" '
                'name="loose" tilewidth="25" tileheight="25"><tile id="2">'
                '<image source="art/set.png"/></tile></tileset>')
        tall = [[17 + x | (4 * y + x) % 8 << 29 for x in range(4)] for y in range(4)]
        inner = (layer([[0] * 4] * 3 + [[0, 35, 0, 0]], "loose") + layer(ROWS)
                 + layer(ROWS[::-1], "hidden", 'visible="0"') + '<group opacity="0.8" offsetx="-3">'
                 + layer(tall, "tall", 'opacity="0.7" offsety="2"') + "</group>")
        for shape in ('"orthogonal"', '"orthogonal" renderorder="left-up"', '"isometric"',
                      '"staggered" staggeraxis="x" staggerindex="even"'):
            with self.subTest(shape):
                write_map("b.tmx", inner, sets=sets, extra="orientation=" + shape)
                self.copy("b.tmx", 4, "out.tmx", "out.tmj", "out.png")
                for path in ("b.tmx", "out.tmx", "out.tmj"):
                    self.assert_drawn_alike(path, "out.png")


@unittest.skipUnless((DATA / "tiled").exists(), "the public maps are absent")
class PublicMaps(TiledCase):
    @needs_tiled
    def test_every_map_loads_and_draws_as_in_tiled(self):
        for path in sorted((DATA / "tiled").rglob("*.tmx")):
            with self.subTest(path.name):
                if path.name == "tiled_image_layers.tmx":
                    self.refused("no tile layer", "tiles", path)
                    continue
                self.holm("overlap", path, "--n", 1, "--size", 6, "--seed", 1,
                          "-o", "out.tmx", "-o", "out.png")
                # Older rasterizers lack parts of pictures, and turns by sixths round differently.
                if path.name not in ("forest.tmx", "test_hexagonal_tile_60x60x30.tmx"):
                    self.assert_drawn_alike("out.tmx", "out.png")


if __name__ == "__main__":
    main()
