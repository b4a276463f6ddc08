"""Recipes of several steps: layers, errors, requirements, aims and players."""

import csv
import json
import shutil
from pathlib import Path

from harness import COAST, ROOT, Case, Image, main
from test_tiled import layers_of

LEVEL = ROOT / "examples/cavern/level.toml"


def recipe(text, name="r.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def white(path):
    with Image.open(path) as image:
        return [value > 0 for value in image.convert("I").getdata()]


class Steps(Case):
    def test_a_verb_is_a_recipe_of_one_step(self):
        shutil.copytree(COAST.parent, "côte d'or")
        for text, flags in [
                ("[cave]\nsize = [40, 30]\nfloor = 0.35\nconnect = false",
                 ("cave", "--size", "40x30", "--floor", 0.35, "--no-connect")),
                ("[terrain]\nsize = 65", ("terrain", "--size", 65)), ("[island]", ("island",)),
                ("[life]", ("life",)), ("[scatter]\nsize = [20, 9]", ("scatter", "--size", "20x9")),
                ("[forest]\nchunks = '0,0'", ("forest", "--chunks", "0,0")),
                ("[tiles]\ninput = \"côte d'or/coast.toml\"\nshare = { deep = 0.3 }",
                 ("tiles", COAST, "--share", "deep=0.3"))]:
            self.assertEqual(self.hash_of("run", recipe(text)), self.hash_of(*flags), text)

    def test_changing_a_step_leaves_the_others_alone(self):
        def caves(text, *flags):
            self.holm("run", recipe(text), "--seed", 1, "-oa=a.txt", "-ob.cave=b.txt", *flags)
            return Path("a.txt").read_text(), Path("b.txt").read_text()

        a, b = caves("[a]\nmake = 'cave'\n[b]\nmake = 'cave'")
        self.assertNotEqual(a, b)
        self.assertEqual(caves("[life]\n[b]\nmake = 'cave'\n[a]\nmake = 'cave'"), (a, b))
        changed = caves("[a]\nmake = 'cave'\nsize = 9\n[b]\nmake = 'cave'", "--set", "a.size=30")
        self.assertEqual((len(changed[0].split()), changed[1]), (30, b))

    def test_a_layer_does_what_its_file_does(self):
        for step, key, rest in [("terrain", "mask", "size = 65\nrivers = 0"),
                                ("scatter", "mask", ""), ("cave", "paint", ""),
                                ("forest", "avoid", "chunks = '0,0'\nmap-extent = 100"),
                                ("tiles", "ban", f"input = '{COAST}'")]:
            outputs = []
            for name in ("@a.floor", "a.png"):
                name += "=deep" if key == "ban" else ""
                text = f"[{step}]\n{key} = '{name}'\n{rest}\n[a]\nmake = 'cave'\nsize = 48"
                self.holm("run", recipe(text), "--seed", 2, "-o", f"{step}=out.json",
                          *(() if outputs else ("-o", "a.mask=a.png")))
                outputs.append(Path("out.json").read_text())
            self.assertEqual(*outputs, step)

    def test_a_map_is_a_start_and_its_tiles_are_masks(self):
        self.holm("run", recipe(f"""
            [a]
            make = "tiles"
            input = '{COAST}'
            [b]
            make = "tiles"
            input = '{COAST}'
            start = "@a"
            reroll = "0,12:-1,-1"
            [dry]
            make = "invert"
            layer = "@b.deep"
            """), "--seed", 1, "-oa=a.csv", "-ob=b.csv", "-odry.png")
        a, b = (Path(name).read_text().splitlines() for name in ("a.csv", "b.csv"))
        self.assertEqual((a[:12] == b[:12], a[12:] == b[12:]), (True, False))
        self.assertEqual(white("dry.png"), [not cell.startswith("deep ")
                                            for row in b for cell in row.split(",")])

    def test_a_terrains_layers_keep_their_ground(self):
        path = recipe("""
            [terrain]
            preset = "highlands"
            size = "65x33"
            extent = 130
            [forest]
            moisture-map = "@terrain.moisture"
            world = 6000
            [scatter]
            mask = "not @terrain.wet"
            spacing = 3
            [cave]
            size = "20x8x20"
            paint = "@terrain.moisture"
            """)
        self.holm("run", path, "--seed", 1, "-oforest=a.csv", "-oscatter=b.csv",
                  "-oterrain.wet=wet.png")
        self.assertEqual(len(white("wet.png")), 65 * 33)
        for name in ("a.csv", "b.csv"):
            rows = list(csv.DictReader(Path(name).read_text().splitlines()))
            for axis, half in [("x", 65), ("z", 32.5)]:
                along = sorted(float(row[axis]) for row in rows)
                self.assertTrue(-half <= along[0] < -0.7 * half and 0.7 * half < along[-1] <= half)
            self.assertGreater(len(rows), 400)
        text = "[life]\n[terrain]\nheightmap = '@life'\nheightmap-range = [10, 500]\n"
        [line] = self.results("run", recipe(text + "hydraulic = 0\nthermal = 0"), "--seed", 1)
        self.assertGreater(line["metrics"]["terrain.max_height"], 400)

    def test_the_dressed_cave_has_plain_floor_where_the_cave_has(self):
        self.holm("run", LEVEL, "--seed", 3, "--verify", "-o", "a.tmx", "-o", "cave.mask=floor.png",
                  "-o", "bedrock=rock.png")
        [rows] = layers_of("a.tmx").values()
        gids = [gid for row in rows for gid in row]
        floor, rock = ({gid for gid, on in zip(gids, white(name)) if on}
                       for name in ("floor.png", "rock.png"))
        self.assertEqual((floor & rock, len(floor) > 9, len(rock) > 1), (set(), True, True))

    def test_the_world_is_one_glb_and_one_picture(self):
        self.holm("run", ROOT / "examples/world.toml", "--seed", 2, "--verify",
                  "--set", "terrain.size=129", "--set", "scene.picture-width=64")
        data = Path("world-2.glb").read_bytes()
        document = json.loads(data[20:20 + int.from_bytes(data[12:16], "little")])
        names = {item.get("name") for item in document["meshes"] + document["nodes"]}
        self.assertLessEqual({"ground", "water", "cave", "entrance", "oak", "street"}, names)
        self.assertTrue(Path("world-2.png").exists())

    def test_faults_are_reported_with_their_line_before_any_work(self):
        for text, message in [
                ("[cav]", 'r.toml:3: "cav" is not a kind of step. Did you mean "cave"'),
                ("[a]\nmake = 'cave'\nflor = 1", 'r.toml:5: cave has no key "flor"'),
                ("[cave]\nfloor = 7", "r.toml:4: floor"),
                ("[cave]\nrule = ['a', 'b']", "r.toml:4: rule: this takes one value"),
                ("[cave]\n\npaint = '@terain'", 'r.toml:5: there is no step "terain"'),
                ("[cave]\npaint = '@terrain.hight'", 'r.toml:4: cave: terrain has no layer'),
                ("[cave]\npaint = '@terrain'", "r.toml:4: cave: @terrain has several"),
                ("[scatter]\nspacing = 1\nmask = '@terrain.slope'",
                 "r.toml:5: scatter: @terrain.slope is numbers, and this takes a mask"),
                ("[a]\nmake = 'invert'\nlayer = '@b'\n[b]\nmake = 'invert'\nlayer = '@a'",
                 "r.toml:8: the steps form a cycle: a needs b needs a."),
                ("[invert]\nlayer = '@invert'", "r.toml:4: the steps form a cycle"),
                ("[tiles]\n\ninput = 'none.toml'", "r.toml:5: tiles: none.toml"),
                ("[tiles]\ninput = '@terrain.land'", "r.toml:4: tiles: @terrain.land is a layer"),
                (f"[tiles]\ninput = '{COAST}'\npin = '@terrain.land=medow'", "r.toml:5: tiles"),
                ("[threshold]\nlayer = '@terrain.slope'", "r.toml:3: threshold: it needs least"),
                ("[require]\ncave.floor = 1", 'r.toml:4: there is no step "cave"'),
                ("[vary]\nterrain.land = [0.1, 3]", "r.toml:4: land"),
                ("[My]", "r.toml:3: \"My\" cannot name a step")]:
            # This terrain would take far longer than the whole test.
            self.refused(message, "run", recipe("[terrain]\nsize = 8193\n" + text))
        self.refused("--set cave.flor=1: cave has no key", "run", LEVEL, "--set", "cave.flor=1")
        self.refused("recipes of version 1", "run", recipe("version = 2\n[cave]"))
        self.refused("this is for holm tiles", "run", COAST)
        self.refused("one of the inputs", "run", LEVEL, "-o", LEVEL.with_name("cavern.png"))


class Demands(Case):
    def test_a_requirement_is_met_or_each_try_is_explained(self):
        flags = ("cave", "--size", 40, "--seed", 1, "--count", 20, "--require")
        lines = self.results(*flags, "path_length=75..", "--tries", 99)
        for line in lines:
            self.assertGreaterEqual(line["metrics"]["path_length"], 75)
            self.assertEqual(len(line.get("rejected", [])), line["metrics"]["tries"] - 1)
        self.assertGreater(sum(line["metrics"]["tries"] for line in lines), 25)
        again = self.results(*flags, "path_length=75..", "--tries", 99, "--threads", 1)
        self.assertEqual([line["hash"] for line in again], [line["hash"] for line in lines])
        line = self.results(*flags, "floor=..1%", "--tries", 3, status=1)[0]
        self.assertEqual((line["reason"], len(line["rejected"])), ("rejected", 3))
        self.assertRegex(line["rejected"][2], r"try 3: floor is 0\.\d+, over 0\.01")
        self.refused('Did you mean "floor"', *flags, "flor=1", "--json")

    def test_an_aim_comes_near_and_its_flags_make_the_same(self):
        for target in (0.1, 0.5, 0.9):
            [line] = self.results("run", LEVEL, "--seed", 1, "--aim", f"difficulty={target}")
            metrics = line["metrics"]
            self.assertAlmostEqual(metrics["difficulty"], target, delta=0.06)
            path = min(1, max(0, (metrics["cave.path_length"] - 85) / 70))
            self.assertAlmostEqual(metrics["difficulty"], (
                2 * path + min(1, metrics["cave.choke_points"] / 8)) / 3, places=3)
            [again] = self.results("run", LEVEL, *line["found"].split())
            self.assertEqual(again["hash"], line["hash"])

    def test_what_is_set_does_not_vary(self):
        [line] = self.results("run", LEVEL, "--aim", "difficulty=0.5", "--set", "cave.floor=0.3")
        self.assertNotIn("--set", line["found"])

    def test_an_empty_scatter_has_no_density(self):
        text = ("[life]\n[threshold]\nlayer = '@life'\nleast = 2\n"
                "[scatter]\nmask = '@threshold'\nrequire = 'density=0.5..'")
        self.assertEqual(self.results("run", recipe(text), status=1)[0]["reason"], "rejected")

    def test_a_player_is_saved_and_sets_the_aim(self):
        def player(*flags):
            return self.results("player", "p.json", *flags)[0]["next_difficulty"]

        first = player("--win-rate", 0.6)
        harder = player("--outcome", "won")
        self.assertEqual((harder > first, player()), (True, harder))
        [line] = self.results("run", LEVEL, "--seed", 1, "--player", "p.json")
        self.assertAlmostEqual(line["metrics"]["difficulty"], harder, delta=0.06)
        self.assertLess(player("--outcome", "lost", "--difficulty", 0.2), first)
        self.refused("one of the inputs", "run", LEVEL, "--player", "p.json", "-o", "p.json")
        self.refused("not won, lost", "player", "p.json", "--outcome", "draw")
        Path("p.json").write_text('{"format": "holm-player", "version": 1, "win_rate": 0.5, '
                                  '"pacing": [], "skill": 0.25, "doubt": 0.1, "levels": 9}')
        self.assertEqual(player(), 0.25)
        Path("p.json").write_text('{"mine": 1}')
        self.refused("not a player", "player", "p.json", "--outcome", "won")


if __name__ == "__main__":
    main()
