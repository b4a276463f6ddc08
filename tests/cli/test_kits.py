"""Other people's kits."""

import json
from pathlib import Path

from harness import DATA, Case, main

KITS = DATA / "kits"
BOGDICH = KITS / "bogdich-wfc-modules/meshes_faster_gen"
# The key has z up. These are the directions of its six lists of neighbours, in Holm's axes.
KEY_DIRECTIONS = ("+x", "-z", "-x", "+z", "+y", "-y")


class Kits(Case):
    def check(self, *arguments):
        return json.loads(self.holm("check", *arguments, "--json").stdout)

    def test_sockets_agree_with_the_answer_key(self):
        key = json.loads((BOGDICH / "prototype_data.json").read_text())
        del key["p-1"]
        report = self.check(BOGDICH / "wfc_modules.glb", "--no-mirror")
        tiles = {(tile["module"], tile["turns"]): n for n, tile in enumerate(report["tiles"])}

        def tile_of(entry):
            # A turn that changes nothing has been dropped as a duplicate.
            name, turns = entry["mesh_name"], entry["mesh_rotation"]
            return next(tiles[name, k] for k in (turns, turns % 2, 0) if (name, k) in tiles)

        for index, direction in enumerate(KEY_DIRECTIONS):
            pairs = set(map(tuple, report["pairs"][direction]))
            wrong = [(a, b) for a in key for b in key
                     if ((tile_of(key[a]), tile_of(key[b])) in pairs)
                     != (b in key[a]["valid_neighbours"][index])]
            self.assertEqual(wrong, [], direction)

    def test_each_kit_gives_varied_maps_with_nothing_stated(self):
        for name, cell, grid in (
                ("bogdich-wfc-modules", 1, "cube"), ("marian42", 2, "cube"),
                ("kaykit-city", 2, "square"), ("kenney-3d-road-tiles", 3, "square"),
                ("kenney-city-builder", 1, "square"), ("kenney-nature", 1, "square"),
                ("kenney-tower-defense-1", 1, "square")):
            report = self.check(KITS / name)
            self.assertEqual((report["cell"][0], report["grid"]), (cell, grid), name)
            for line in self.results("tiles", KITS / name, "--seed", 1, "--count", 3, "--verify"):
                self.assertGreater(line["metrics"]["tiles_used"], 20, name)

    def test_roads_meet_roads_and_rivers_meet_rivers(self):
        for name, straight, fits, other in (
                ("kaykit-city/obj", "road_straight", "road_junction", "base"),
                ("kaykit-city/gltf", "road_straight", "road_junction", "base"),
                ("kenney-city-builder", "road-straight", "road-intersection", "pavement"),
                ("kenney-nature", "ground_pathStraight", "ground_pathCross", "ground_riverCross"),
                ("kenney-tower-defense-1", "tile_straight", "tile_crossing", "tile")):
            report = self.check(KITS / name)
            sockets = {tile["module"]: set(tile["sockets"].values()) for tile in report["tiles"]}
            self.assertLess(sockets[fits], sockets[straight], name)
            self.assertFalse(sockets[fits] & sockets[other], name)

    def test_a_kit_without_water_or_stairs_still_makes_islands(self):
        self.results("island", BOGDICH / "wfc_modules.glb", "--seed", 1, "--count", 20, "--verify")

    def test_textures_survive(self):
        self.holm("tiles", KITS / "kaykit-city/gltf", "--size", 3, "-o", "a.glb")
        texture = (KITS / "kaykit-city/gltf/citybits_texture.png").read_bytes()
        self.assertEqual(Path("a.glb").read_bytes().count(texture), 1)


main(needs=KITS)
