"""MagicaVoxel samples and tile sets, in and out."""

import itertools
import os
import struct
import unittest
from pathlib import Path

from harness import DATA, Case, main, pixels

PALETTE = b"".join(bytes([index, 255 - index, 40, 255]) for index in range(256))


def chunk(kind, content):
    return kind + struct.pack("<2i", len(content), 0) + content


def dictionary(**entries):
    texts = [text.encode() for pair in entries.items() for text in pair]
    return struct.pack("<i", len(entries)) + b"".join(
        struct.pack("<i", len(text)) + text for text in texts)


def model(size, voxels):
    return chunk(b"SIZE", struct.pack("<3i", *size)) + chunk(
        b"XYZI", struct.pack("<i", len(voxels))
        + b"".join(bytes([*point, colour]) for point, colour in voxels.items()))


def transform(node, child, attributes=None, **frame):
    return chunk(b"nTRN", struct.pack("<i", node) + dictionary(**attributes or {})
                 + struct.pack("<4i", child, -1, 0, 1) + dictionary(**frame))


def scene(*placed):
    """Each is a model's number, the attributes of its transform, and its frame."""
    count = len(placed)
    body = transform(0, 1) + chunk(
        b"nGRP", struct.pack(f"<{3 + count}i", 1, 0, count, *range(2, 2 + 2 * count, 2)))
    for index, (number, attributes, frame) in enumerate(placed):
        body += transform(2 + 2 * index, 3 + 2 * index, attributes, **frame)
        body += chunk(b"nSHP", struct.pack("<5i", 3 + 2 * index, 0, 1, number, 0))
    return body


def write(path, body, palette=PALETTE):
    body += chunk(b"RGBA", palette)
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(b"VOX \x96\0\0\0MAIN" + struct.pack("<2i", 0, len(body)) + body)


def read(path):
    """The sizes of the models, and the red of each voxel, counted from the lowest corner."""
    data, at = Path(path).read_bytes(), 20
    chunks = {}
    while at < len(data):
        kind, size = struct.unpack_from("<4si", data, at)
        chunks.setdefault(kind, []).append(data[at + 12:at + 12 + size])
        at += 12 + size
    sizes = [struct.unpack("<3i", content) for content in chunks[b"SIZE"]]
    corners = [[int(middle) - length // 2 for middle, length in zip(node[38:].split(), size)]
               for node, size in zip(chunks[b"nTRN"][1:], sizes)]
    least = [min(axis) for axis in zip(*corners)]
    return sizes, {
        tuple(place + start - low for place, start, low in zip(voxel, corner, least)):
            chunks[b"RGBA"][0][4 * voxel[3] - 4] + 1
        for content, corner in zip(chunks[b"XYZI"], corners)
        for voxel in struct.iter_unpack("4B", content[4:])}


def box(*size):
    return itertools.product(*map(range, size))


def cubes(voxels, size):
    return {tuple(voxels.get((x + i, y + j, z + k), 0) for i, j, k in box(2, 2, 2))
            for x, y, z in box(*(length - 1 for length in size))}


class Samples(Case):
    def copy(self, path, side):
        self.holm("overlap", path, "--n", side, "--symmetry", 1, "--size", f"{side}x{side}x{side}",
                  "-o", "out.vox")
        return read("out.vox")[1]

    def test_a_model_survives(self):
        voxels = {point: 1 + index for index, point in enumerate(box(3, 3, 3)) if index % 4}
        write("a.vox", model((3, 3, 3), voxels))
        self.assertEqual(self.copy("a.vox", 3), voxels)

    def test_a_scene_is_put_together(self):
        write("a.vox", model((4, 4, 4), {(0, 0, 0): 1}) + model((2, 2, 2), {(1, 0, 0): 2}) + scene(
            (0, {}, {"_t": "10 0 0"}), (1, {}, {"_t": "11 1 1", "_r": "17"}),
            (1, {"_hidden": "1"}, {"_t": "50 0 0"})))
        self.assertEqual(self.copy("a.vox", 4), {(0, 0, 0): 1, (3, 3, 2): 2})

    def test_patterns_turn_about_the_vertical_only(self):
        voxels = {(x, y, 0): 1 for x, y in box(6, 6)} | {(2, 2, 1): 2, (3, 2, 1): 3, (2, 2, 2): 4}
        write("a.vox", model((6, 6, 5), voxels))
        known = set()
        for turn in range(8):
            known |= cubes(voxels, (6, 6, 5))
            voxels = {(5 - x, y, z) if turn == 3 else (5 - y, x, z): colour
                      for (x, y, z), colour in voxels.items()}
            known |= cubes(voxels, (6, 6, 5))
        self.holm("overlap", "a.vox", "--n", 2, "--size", "20x6x16", "--ground", "--seed", 1,
                  "--verify", "-o", "out.vox", "-o", "out.png", "--picture-width", 64)
        sizes, made = read("out.vox")
        self.assertEqual(sizes, [(20, 16, 6)])
        self.assertLessEqual(cubes(made, sizes[0]), known)
        self.assertEqual({made[x, y, 0] for x, y in box(20, 16)}, {1})
        self.assertIn(4, made.values())
        self.assertGreater(len({pixel for row in pixels("out.png") for pixel in row}), 10)

    def test_a_long_map_is_several_models(self):
        write("a.vox", model((2, 1, 1), {(0, 0, 0): 1, (1, 0, 0): 2}))
        self.holm("overlap", "a.vox", "--n", 2, "--periodic-input", "--symmetry", 1,
                  "--size", "301x2x2", "-o", "out.vox")
        sizes, made = read("out.vox")
        self.assertEqual(sizes, [(256, 2, 2), (45, 2, 2)])
        self.assertEqual({made[x, 0, 0] + made[x + 1, 0, 0] for x in range(300)}, {3})

    def test_defects_are_named(self):
        one = model((1, 1, 1), {})
        for message, body in {
            "(3, 0, 0) lies outside": model((2, 2, 2), {(3, 0, 0): 1}),
            "contains itself": one + transform(0, 0),
            "no node 7": one + transform(0, 7),
            "model 4": one + scene((4, {}, {})),
            "not a rotation": one + scene((0, {}, {"_r": "3"})),
            "shows no model": b"",
        }.items():
            write("a.vox", body)
            self.refused(message, "overlap", "a.vox")
        Path("a.vox").write_bytes(Path("a.vox").read_bytes()[:-9])
        self.refused("a.vox: the chunk at byte 20: the data is cut off", "overlap", "a.vox")


class TileSets(Case):
    PIPES = {"air": {}, "bend": {(1, 1, 1): 1, (2, 1, 1): 1, (1, 2, 1): 1},
             "line": {(x, 1, 1): 1 for x in range(3)}}

    def assert_pipes_join(self, *arguments):
        result, = self.results("tiles", *arguments, "--size", "8x2x8", "--seed", 1, "--verify",
                               "-o", "out.vox")
        self.assertEqual(result["metrics"]["tiles"], 7)
        made = read("out.vox")[1]
        self.assertEqual(set(made.values()), {1})
        for x, y, z in made:
            if 0 < x < 23 and 0 < y < 23:
                near = [(x - 1, y, z), (x + 1, y, z), (x, y - 1, z), (x, y + 1, z)]
                self.assertEqual(sum(point in made for point in near), 2)

    def write_folder(self):
        for name, voxels in self.PIPES.items():
            write(f"pipes/{name}.vox", model((3, 3, 3), voxels))

    def test_a_folder_whose_palettes_differ(self):
        self.write_folder()
        write("pipes/line.vox", model((3, 3, 3), dict.fromkeys(self.PIPES["line"], 2)),
              PALETTE[-4:] + PALETTE[:-4])
        self.assert_pipes_join("pipes")

    def test_a_scene_of_named_models(self):
        write("pipes.vox", b"".join(model((3, 3, 3), voxels) for voxels in self.PIPES.values())
              + scene(*((index, {"_name": name}, {}) for index, name in enumerate(self.PIPES))))
        self.assert_pipes_join("pipes.vox", "-o", "out.csv")
        self.assertIn("bend 3", Path("out.csv").read_text())

    def test_listed_pairs(self):
        self.write_folder()
        level = [("line", "line"), ("line", "z bend"), ("bend", "zz bend"), ("air", "bend"),
                 ("air", "air"), ("air", "z line")]
        Path("pipes.xml").write_text(
            "<tileset><tiles>" + "".join(f'<tile name="{name}"/>' for name in self.PIPES)
            + "</tiles><neighbors>"
            + "".join(f'<neighbor left="{a}" right="{b}"/>' for a, b in level)
            + "".join(f'<neighbor bottom="{name}" top="{name}"/>' for name in self.PIPES)
            + "</neighbors></tileset>")
        self.assert_pipes_join("pipes.xml")

    def test_tiles_of_two_sizes(self):
        self.write_folder()
        write("pipes/odd.vox", model((2, 3, 3), {}))
        self.refused('odd.vox: "odd" is 2x3x3', "tiles", "pipes")


@unittest.skipUnless((DATA / "vox").exists(), "the public files are absent")
class PublicFiles(Case):
    def test_every_model_loads(self):
        for path in (DATA / "vox").rglob("*.vox"):
            self.assertTrue(self.results("overlap", path, "--n", 1, "--size", 2)[0]["ok"], path)

    def test_every_rule_file_gives_a_map(self):
        for path in (DATA / "vox").rglob("*.xml"):
            with self.subTest(path.name):
                self.holm("tiles", path, "--size", 4, "--seed", 1, "--verify", "-o", "out.vox")
                self.assertGreater(os.path.getsize("out.vox"), 1024)


if __name__ == "__main__":
    main()
