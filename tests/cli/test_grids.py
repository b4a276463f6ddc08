"""Every grid, with tiles whose corners are high or low: neighbours must agree at each point."""

import collections
import itertools
import json
import math
import struct
import unittest
from pathlib import Path

from harness import DATA, ROOT, Case, Image, main
from test_tiled import layer, layers_of, wang_set, write_map, write_set

# Each grid's flags, and the corners of its tiles.
GRIDS = [(("--grid", "hex", "--size", "9x7"), [6]), (("--grid", "triangle", "--size", "13x7"), [3]),
         (("--grid", "sphere", "--size", 3), [3]), (("--grid", "irregular", "--size", 12), [4]),
         (("--grid", "quads.obj"), [4]), (("--grid", "mixed.obj"), [3, 4])]
NAMES = {3: ["north-east", "north-west", "south"], 4: ["east", "north", "west", "south"],
         6: ["east", "north-east", "north-west", "west", "south-west", "south-east"]}


def corner(count, index):
    """As east and south, for sides of 1."""
    angle = math.radians((30 if count == 3 else 0) + (360 * index - 180) / count)
    radius = 0.5 / math.sin(math.pi / count)
    return radius * math.cos(angle), -radius * math.sin(angle)


def modules(count):
    """One of each set of heights that are turns or mirrors of each other."""
    return sorted({max(bits[turn:] + bits[:turn] for bits in (word, word[::-1])
                       for turn in range(count))
                   for word in map("".join, itertools.product("01", repeat=count))})


def write_tiles(count):
    text = ""
    for name in modules(count):
        Image.new("RGB", (8, 8), (name.count("1") * 40, 90, 90)).save(f"{name}.png")
        ends = [sorted((index, (index + 1) % count),
                       key=lambda end: [round(at, 3) for at in corner(count, end)])
                for index in range(count)]
        sockets = ", ".join(f'{side} = "{name[a]} {name[b]}"'
                            for side, (a, b) in zip(NAMES[count], ends))
        text += f'[[tile]]\nname = "{name}"\nsockets = {{ {sockets} }}\n'
    Path("set.toml").write_text(text)
    return "set.toml"


def write_obj(path, points, faces):
    Path(path).write_text("".join("v {} {} {}\n".format(*point) for point in points) + "".join(
        f"f {' '.join(str(index + 1) for index in face)}\n" for face in faces))


def write_kit(counts):
    """Fans of triangles. Every other module has its sides divided, as its neighbours have not."""
    folder = Path("kit" + "".join(map(str, counts)))
    folder.mkdir(exist_ok=True)
    for count in counts:
        for number, name in enumerate(modules(count)):
            rim = []
            for index in range(count):
                ends = [(corner(count, end)[0], 0.3 * int(name[end % count]), corner(count, end)[1])
                        for end in (index, index + 1)]
                shares = (0, 0.3) if number % 2 and ends[0][1] != ends[1][1] else (0,)
                rim += [[a + (b - a) * share for a, b in zip(*ends)] for share in shares]
            write_obj(folder / f"{name}.obj", [*rim, (0, 0.1, 0)],
                      [(index, (index + 1) % len(rim), len(rim)) for index in range(len(rim))])
    return folder


def write_meshes():
    """Hills of quads, and the same with some quads cut in two."""
    points = [(x + 5, math.sin(x) * math.cos(z) / 2, z) for z in range(7) for x in range(7)]
    quads = [(at + 7, at + 8, at + 1, at) for at in range(42) if at % 7 < 6]
    quads = [quad[number % 4:] + quad[:number % 4] for number, quad in enumerate(quads)]
    write_obj("quads.obj", points, quads)
    write_obj("mixed.obj", points, [face for number, quad in enumerate(quads) for face in (
        [quad] if number % 5 else [quad[:3], quad[2:] + quad[:1]])])


def heights_at_points(result):
    """Each tile's corners, turned and mirrored as the legend says, land on its cell's."""
    heights = collections.defaultdict(set)
    for face, index in zip(result["faces"], itertools.chain(*result["cells"])):
        entry = result["legend"][index]
        turn = math.radians(result["turn_degrees"] * entry["turns"])
        for own, height in enumerate(entry["name"]):
            x, z = corner(len(entry["name"]), own)
            x, z = x * math.cos(turn) + z * math.sin(turn), z * math.cos(turn) - x * math.sin(turn)
            at = (-x if entry["mirrored"] else x, z)
            [place] = [n for n in range(len(face)) if math.dist(corner(len(face), n), at) < 0.01]
            heights[face[place]].add(height)
    return heights


def triangles_of(path):
    """Positions and normals of a GLB with no node transforms."""
    data = Path(path).read_bytes()
    size = struct.unpack_from("<I", data, 12)[0]
    document = json.loads(data[20:20 + size])

    def read(index):
        accessor = document["accessors"][index]
        view = document["bufferViews"][accessor["bufferView"]]
        form = {5126: "<3f", 5125: "<I", 5123: "<H"}[accessor["componentType"]]
        start = 28 + size + view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        return [struct.unpack_from(form, data, start + n * view.get(
            "byteStride", struct.calcsize(form))) for n in range(accessor["count"])]

    for part in (part for mesh in document["meshes"] for part in mesh["primitives"]):
        vertices = list(zip(*(read(part["attributes"][key]) for key in ("POSITION", "NORMAL"))))
        corners = [vertices[index] for index, in read(part["indices"])]
        yield from zip(corners[::3], corners[1::3], corners[2::3])


def open_length(triangles):
    """Of the edges that only one triangle has, after points that are very near are joined."""
    known = {}

    def weld(point):
        keys = [tuple(math.floor(at * 500 + step) for at, step in zip(point, steps))
                for steps in itertools.product((0, 0.3), repeat=3)]
        found = next((known[key] for key in keys if key in known), point)
        known.update(dict.fromkeys(keys, found))
        return found

    edges = {(weld(triangle[n - 1][0]), weld(triangle[n][0]))
             for triangle in triangles for n in range(3)}
    return sum(math.dist(a, b) for a, b in edges if (b, a) not in edges)


class Grids(Case):
    def setUp(self):
        super().setUp()
        write_meshes()

    def solve(self, *arguments, seed=1):
        self.holm("tiles", *arguments, "--seed", seed, "--verify", "--layers", "flat",
                  "-o", "map.json")
        return json.loads(Path("map.json").read_text())

    def assert_agrees(self, result):
        heights = list(heights_at_points(result).values())
        self.assertEqual({len(found) for found in heights}, {1})
        self.assertGreater(min(heights.count({"0"}), heights.count({"1"})), 3)

    def test_pictures_agree_at_every_corner(self):
        for flags, counts in GRIDS[:-1]:
            with self.subTest(flags):
                self.assert_agrees(self.solve(write_tiles(counts[0]), *flags, "-o", "map.png"))
                colours = Image.open("map.png").convert("RGBA").getcolors()
                self.assertGreaterEqual(len(colours), 4)

    def test_kits_agree_and_leave_no_cracks(self):
        for flags, counts in GRIDS:
            with self.subTest(flags):
                result = self.solve(write_kit(counts), *flags, "--merge", "-o", "map.glb")
                self.assert_agrees(result)
                rim = sum(math.dist(result["points"][face[side]],
                                    result["points"][face[(side + 1) % len(face)]])
                          for face, others in zip(result["faces"], result["neighbours"])
                          for side, other in enumerate(others) if other is None)
                triangles = list(triangles_of("map.glb"))
                if "hex" not in flags and "triangle" not in flags:
                    self.assertLessEqual(open_length(triangles), 1.15 * rim)
                for (a, normal), (b, _), (c, _) in triangles:
                    u, v = ([q - p for p, q in zip(a, end)] for end in (b, c))
                    front = [u[n - 2] * v[n - 1] - u[n - 1] * v[n - 2] for n in range(3)]
                    self.assertGreater(sum(map(math.prod, zip(front, normal))),
                                       0.9 * math.hypot(*front))

    def test_turned_meshes_put_their_corners_on_the_grid(self):
        for flags, counts in GRIDS[:2]:
            result = self.solve(write_kit(counts), *flags, "--merge", "-o", "map.glb")
            points = [at for triangle in triangles_of("map.glb") for at, _ in triangle]
            for point, [height] in heights_at_points(result).items():
                x, _, z = result["points"][point]
                self.assertEqual({round(at[1], 3) for at in points
                                  if math.hypot(at[0] - x, at[2] - z) < 0.01}, {0.3 * int(height)})

    def test_the_rules_and_the_doctor_serve_every_grid(self):
        for flags, counts in GRIDS:
            with self.subTest(flags):
                kit = write_kit(counts)
                low, high = (",".join(bit * count for count in counts) for bit in "01")
                result = self.solve(kit, *flags, "--connect", low, "--least", f"{low}=6",
                                    "--apart", f"{high}=3", "--least", f"{high}=2")
                names = [result["legend"][n]["name"] for n in itertools.chain(*result["cells"])]
                lows = {cell for cell, name in enumerate(names) if "1" not in name}
                seen = {min(lows)}
                for _ in lows:
                    seen |= {other for cell in seen for other in result["neighbours"][cell]} & lows
                self.assertEqual(seen, lows)
                self.assertGreaterEqual(len(lows), 6)
                Path("map.json").rename("start.json")
                self.assertEqual(self.solve(kit, *flags, "--start", "start.json", "--heal"), result)
                self.assertEqual(json.loads(self.holm("check", kit, *flags[:2], "--layers", "flat",
                                                      "--json").stdout)["findings"], [])

    def test_the_doctor_names_a_slanting_side(self):
        text = Path(write_tiles(3)).read_text()
        Path("set.toml").write_text(text.replace('north-west = "0 0"', 'north-west = "0 O"', 1))
        report = self.holm("check", "set.toml", "--grid", "sphere").stdout
        self.assertIn("Its north-west side nearly fits", report)

    def test_a_large_piece_lies_only_where_four_cells_meet(self):
        kit = write_kit([4])
        write_obj(kit / "hall.obj", [(-.5, 0, 1.5), (1.5, 0, 1.5), (1.5, 0, -.5), (-.5, 0, -.5),
                                     (.5, .3, .5)], [(n, (n + 1) % 4, 4) for n in range(4)])
        (kit / "kit.toml").write_text('[[module]]\nname = ["hall", "0000"]\nweight = 30\n')
        result = self.solve(kit, "--grid", "irregular", "--size", 40, "-o", "map.glb")
        halls = [face for face, index in zip(result["faces"], result["cells"][0])
                 if result["legend"][index]["name"] == "hall"]
        meeting = collections.Counter(itertools.chain(*result["faces"]))
        peaks = {(round(at[0], 2), round(at[2], 2)) for triangle in triangles_of("map.glb")
                 for at, _ in triangle if at[1] > 0.25}
        centres = [point for point in set(itertools.chain(*halls)) if any(
            math.dist(peak, result["points"][point][::2]) < 0.02 for peak in peaks)]
        self.assertGreater(len(centres), 10)
        self.assertEqual(([meeting[point] for point in centres], len(halls)),
                         ([4] * len(centres), 4 * len(centres)))

    def test_the_planet_and_the_town_are_valid_for_every_seed(self):
        for name, grid, size in [("planet", "sphere", 7), ("town", "irregular", "12x4x12")]:
            lines = self.results("tiles", ROOT / f"examples/{name}/{name}.toml", "--grid", grid,
                                 "--size", size, "--seed", 1, "--count", 200, "--verify")
            self.assertEqual(len({line["hash"] for line in lines}), 200)

    def test_a_start_must_be_of_the_same_grid(self):
        tiles = write_tiles(4)
        grid = ("--grid", "irregular", "--size", 14)
        self.solve(tiles, *grid, "--grid-seed", 15)
        self.refused("its grid is irregular", "tiles", tiles, "--start", "map.json", "--heal")
        self.refused("--grid-seed", "tiles", tiles, *grid, "--start", "map.json", "--heal")
        before = self.solve(write_tiles(3), "--grid", "sphere", "--size", 3)
        Path("map.json").rename("old.json")
        self.assertEqual(self.solve("set.toml", "--grid", "sphere", "--start", "old.json", "--heal",
                                    seed=2), before)
        self.refused("Put shape =", "tiles", "set.toml", "--grid", "old.json")
        Path("set.toml").write_text('shape = "triangle"\n' + Path("set.toml").read_text())
        self.assertEqual(self.solve("set.toml", "--grid", "old.json")["faces"], before["faces"])

    def test_a_mesh_as_it_is_saved(self):
        tiles = write_tiles(4)
        Path("bom.obj").write_bytes(b"\xef\xbb\xbf" + Path("quads.obj").read_bytes())
        self.assertEqual(self.solve(tiles, "--grid", "bom.obj"),
                         self.solve(tiles, "--grid", "quads.obj"))
        self.refused("its own cells", "tiles", tiles, "--grid", "quads.obj", "--size", 3)
        write_obj("far.obj", [(5e5 + x, 0, z) for x, z in [(0, 1), (1, 1), (1, 0), (0, 0)]],
                  [range(4)])
        self.refused("Move it to the origin", "tiles", tiles, "--grid", "far.obj")

    def test_any_graph(self):
        wheel = [[1, 2, 3, 4, 5], [0, 5, 2], [0, 1, 3], [0, 2, 4], [0, 3, 5], [0, 4, 1, None], []]
        Path("graph.json").write_text(json.dumps({"neighbours": wheel}))
        Image.new("RGB", (1, 1)).save("a.png")
        text = "".join(f'[[tile]]\nname = "{name}"\nimage = "a.png"\n'
                       f'[[deny]]\ntile = "{name}"\nneighbour = "{name}"\n' for name in "abcd")
        Path("colours.toml").write_text(text)
        [colours] = self.solve("colours.toml", "--grid", "graph.json")["cells"]
        self.assertFalse([cell for cell, others in enumerate(wheel) for other in others
                          if other is not None and colours[cell] == colours[other]])
        self.assertEqual(self.results("tiles", "colours.toml", "--grid", "graph.json", "--ban",
                                      "all=d", status=1)[0]["reason"], "impossible")

    def test_broken_grids_are_refused(self):
        tiles = write_tiles(4)
        for message, graph in [("side 0 of cell 0 leads to cell 1, which does not", [[1], []]),
                               ("side 1 of cell 1 leads to cell 7", [[1], [0, 7]]),
                               ("cell 1 must be a list", [[], ["x"]])]:
            Path("graph.json").write_text(json.dumps({"neighbours": graph}))
            self.refused(message, "tiles", tiles, "--grid", "graph.json")
        points = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, -1, 0)]
        write_obj("fin.obj", points, [(0, 1, 2), (1, 0, 3), (0, 1, 4)])
        self.refused("(0, 0, 0) to (1, 0, 0), so the mesh is not",
                     "tiles", tiles, "--grid", "fin.obj")
        self.refused("cell 0 of the grid has 3 sides", "tiles", tiles, "--grid", "mixed.obj")
        self.refused("needs triangles", "tiles", write_kit([4]), "--grid", "sphere")
        self.refused("even number of rows", "tiles", write_kit([6]), "--size", "5x5", "--periodic")

    def test_all_six_neighbours_of_a_tiled_hexagon_with_any_stagger(self):
        write_set()
        for axis, index, verb in itertools.product("xy", ("odd", "even"), ("tiles", "overlap")):
            def pairs(rows):
                found = set()
                for y, x in itertools.product(range(len(rows)), repeat=2):
                    line = (x if axis == "x" else y) % 2 == (index == "odd")
                    for way, (along, over) in enumerate([(1, 0), (line - 1, 1), (line, 1)]):
                        u, v = (x + over, y + along) if axis == "x" else (x + along, y + over)
                        if 0 <= u < len(rows) and 0 <= v < len(rows):
                            found.add((way, rows[y][x], rows[v][u]))
                return found
            rows = [[1] * 8 for _ in range(8)]
            rows[2][2:4], rows[3][3], rows[5][5] = [2, 3], 4, 5
            write_map("hex.tmx", layer(rows), size=(8, 8), extra='orientation="hexagonal" '
                      f'hexsidelength="2" staggeraxis="{axis}" staggerindex="{index}"')
            self.holm(verb, "hex.tmx", *(("--n", 2) if verb == "overlap" else ()), "--size", 30,
                      "--seed", 1, "--verify", "-o", "out.tmx")
            self.assertEqual(pairs(layers_of("out.tmx")["ground"]), pairs(rows))

    def test_a_wang_set_on_a_staggered_map(self):
        corners = list(itertools.product((1, 2), repeat=4))
        write_set(wang_set(corners))
        write_map("map.tmx", layer([[1] * 4] * 4),
                  extra='orientation="staggered" staggeraxis="y" staggerindex="odd"')
        self.holm("tiles", "map.tmx", "--wang", "land", "--size", 9, "--seed", 1, "-o", "out.tmx")
        tips = collections.defaultdict(set)
        for y, row in enumerate(layers_of("out.tmx")["land"]):
            for x, gid in enumerate(row):
                for (dx, dy), colour in zip([(1, 0), (0, 1), (-1, 0), (0, -1)], corners[gid - 1]):
                    tips[2 * x + y % 2 + dx, y + dy].add(colour)
        inner = [colours for (x, y), colours in tips.items() if 0 < x < 17 and 0 < y < 8]
        self.assertEqual({tuple(colours) for colours in inner}, {(1,), (2,)})

    @unittest.skipUnless(DATA.exists(), "the public kits are absent")
    def test_kaykit_roads_rivers_and_coasts_join(self):
        report = json.loads(self.holm("check", DATA / "kits/kaykit-hexagon", "--json").stdout)
        sockets = {tile["module"]: list(tile["sockets"].values())
                   for tile in report["tiles"] if tile["orientation"] == 0}
        grass = sockets["hex_grass"][0]
        road, river = ([one for one in sockets[name] if one != grass]
                       for name in ("hex_road_A", "hex_river_A"))
        self.assertEqual((len(road), len(river), len({*road, *river})), (2, 2, 2))
        for name, own in sockets.items():
            if name[:-1] in ("hex_road_", "hex_river_"):
                self.assertLessEqual(set(own), {grass, (road if "road" in name else river)[0]})
        result = self.solve(DATA / "kits/kaykit-hexagon", "--size", 40)
        kinds = {result["legend"][n]["name"].split("_")[1]
                 for n in itertools.chain(*result["cells"])}
        self.assertEqual(kinds, {"grass", "road", "river", "coast", "water"})


if __name__ == "__main__":
    main()
