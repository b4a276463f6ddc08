"""Islands, kit settings, and the programs that read what Holm writes."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

from harness import HOLM, ROOT, Case, main, pixels

KIT = ROOT / "examples/island/island.glb"
VALIDATE = """
const bytes = require('fs').readFileSync(process.argv[1]);
require('gltf-validator').validateBytes(new Uint8Array(bytes))
  .then((report) => console.log(report.issues.numErrors));
"""
COUNT_IN_BLENDER = """
import bpy, numpy
numpy.bool = bool
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath='a.glb')
print('objects', len(bpy.data.objects))
"""
SQUARE = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3 4\n"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Island(Case):
    def test_the_compiled_in_kit_is_the_example_and_its_script_makes_it(self):
        self.assertEqual(self.hash_of("island"), self.hash_of("island", KIT))
        Path("kit").mkdir()
        run(sys.executable, "-B", KIT.parents[1] / "kit_source/make_kit.py", "island",
            "kit/island.glb").check_returncode()
        shutil.copy(KIT.with_suffix(".toml"), "kit")
        self.assertEqual(self.hash_of("island", "kit"), self.hash_of("island"))

    def test_the_json_has_a_walk_from_each_landing_to_each_house(self):
        [line] = self.results("island", "--houses", 5, "--seed", 3, "-oa.json", "-oa.png",
                              "--picture-width", 200, "-o", "navigation=a.glb", "-o", "map=a.csv")
        island = json.loads(Path("a.json").read_text())
        self.assertEqual((line["metrics"]["houses"], len(island["houses"])), (5, 5))
        self.assertEqual(line["metrics"]["landings"], len(island["landings"]))
        reached = {island["houses"][0]["node"]}
        for _ in island["walk_graph"]["nodes"]:
            for edge in island["walk_graph"]["edges"]:
                if reached & {edge["from"], edge["to"]}:
                    reached |= {edge["from"], edge["to"]}
        self.assertLessEqual({p["node"] for p in island["houses"] + island["landings"]}, reached)
        self.assertGreater(len(set(sum(pixels("a.png"), []))), 500)

    def test_the_validator_finds_no_error(self):
        if not shutil.which("node") or run("node", "-e", "require('gltf-validator')").returncode:
            self.skipTest("gltf-validator is not on NODE_PATH")
        for flags in ([], ["--merge"]):
            self.holm("island", "--seed", 1, "-o", "a.glb", "-o", "navigation=b.glb", *flags)
            for name in ("a.glb", "b.glb"):
                self.assertEqual(run("node", "-e", VALIDATE, name).stdout.strip(), "0")
        for command in (["terrain", "--size", 129], ["cave"], ["cave", "--size", "20x12x20"],
                        ["forest", "--chunks=0,0:1,0"]):
            self.holm(*command, "--seed", 1, "-o", "a.glb")
            self.assertEqual(run("node", "-e", VALIDATE, "a.glb").stdout.strip(), "0")

    def test_blender_opens_every_placement_and_marker(self):
        if not shutil.which("blender"):
            self.skipTest("Blender is not installed")
        self.holm("island", "--seed", 1, "-o", "a.glb", "-o", "a.json")
        island = json.loads(Path("a.json").read_text())
        count = sum(len(island[key]) for key in ("placements", "houses", "landings"))
        done = run("env", "PATH=/usr/bin:/bin", shutil.which("blender"), "--background",
                   "--python-expr", COUNT_IN_BLENDER)
        self.assertIn(f"objects {count}\n", done.stdout, done.stderr)

    def test_settings_beside_a_kit_are_used_and_their_faults_named(self):
        Path("kit").mkdir()
        for name in ("a é", "b"):
            Path(f"kit/{name}.OBJ").write_text(SQUARE.replace("\n", "\r\n"))
        Path("kit/kit.toml").write_text('[[module]]\nname = "b"\nuse = "skip"\n')
        for kit in ("kit", "kit/kit.toml"):
            self.holm("tiles", kit, "--size", 1, "-o", "a.csv")
            self.assertEqual(Path("a.csv").read_text(encoding="utf-8"), "a é 0\n")
        for settings, message in (
                ('[[module]]\nname = "c"', 'kit.toml:1: no tile is named "c"'),
                ('[[module]]\nname = "b"\nwieght = 1', "kit.toml:3: the key"),
                ("cell = [1, 2, 3]", "cell must be"), ("tolerance = -1", "kit.toml:1: tolerance"),
                ('[theme.x]\ncolours = { moss = "#000000" }', "kit.toml:2: no material")):
            Path("kit/kit.toml").write_text(settings)
            self.refused(message, "check", "kit")
        Path("kit/kit.toml").unlink()
        self.refused("It lacks a shore", "island", "kit")

    def test_a_damaged_kit_gets_a_message(self):
        whole = KIT.read_bytes()
        for length in (3, 19, 500, 60_000, len(whole) - 9):
            Path("a.glb").write_bytes(whole[:length])
            self.refused("a.glb", "check", "a.glb")
        dice = random.Random(1)
        for _ in range(8):
            patched = bytearray(whole)
            for _ in range(20):
                patched[dice.randrange(len(whole))] = dice.choice(b"0189\xff\x7f")
            Path("a.glb").write_bytes(patched)
            done = subprocess.run([HOLM, "check", "a.glb"], capture_output=True, check=False)
            self.assertIn(done.returncode, (0, 2), done.stderr)


main()
