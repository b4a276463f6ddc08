"""holm forest, holm query and holm scatter, with Python's own readers."""

import csv
import io
import json
import math
import sqlite3
import statistics
from contextlib import closing
from pathlib import Path

from harness import ROOT, Case, Image, main

FOREST = ("forest", "--chunks=-2,-1:0,0", "--seed", 3)
COLUMNS = "id,layer,kind,x,y,z,trunk_radius,crown_radius,crown_base,height".split(",")


def rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def recipe(text):
    Path("r.toml").write_text('extends = "default"\n' + text, encoding="utf-8")
    return "r.toml"


class Forest(Case):
    def query(self, path, sql):
        return list(csv.reader(io.StringIO(self.holm("query", path, sql).stdout)))

    def test_formats_agree_and_threads_change_no_byte(self):
        for name, threads in (("a", 1), ("b", 3)):
            self.holm(*FOREST, "--threads", threads, "--verify", "--picture-width", 90,
                      *[f"-o{name}.{kind}" for kind in ("csv", "json", "db", "glb", "png")])
        for kind in ("csv", "json", "db", "glb", "png"):
            self.assertEqual(Path(f"a.{kind}").read_bytes(), Path(f"b.{kind}").read_bytes(), kind)
        plants = rows("a.csv")
        self.assertEqual(list(plants[0])[:10], COLUMNS)
        self.assertTrue(all(-100 <= float(p["x"]) < 50 and -50 <= float(p["z"]) < 50
                            for p in plants))

        def typed(values):
            return [str(value) for value in values[:3]] + [float(value) for value in values[3:]]

        expected = [typed([plant[key] for key in COLUMNS]) for plant in plants]
        self.assertEqual([typed([plant[key] for key in COLUMNS])
                          for plant in json.loads(Path("a.json").read_text())["plants"]], expected)
        with closing(sqlite3.connect("a.db")) as database:
            stored = database.execute(f"SELECT {','.join(COLUMNS)} FROM plants")
            self.assertEqual([typed(row) for row in stored], expected)
        glb = Path("a.glb").read_bytes()
        nodes = json.loads(glb[20:20 + int.from_bytes(glb[12:16], "little")])["nodes"]
        self.assertEqual(len(nodes), len(plants) + 6)
        self.assertEqual(Image.open("a.png").size, (90, 60))

    def test_a_recipe_and_its_result_give_the_same_mean_crown(self):
        self.holm("forest", "--chunks=0,0:15,15", "--seed", 1, "-o", "f.db", "-o", "f.csv")
        where = "WHERE area = 'mixed' AND layer = 'canopy'"
        got = float(self.query("f.db", f"SELECT avg(crown_radius) FROM plants {where}")[1][0])
        self.assertAlmostEqual(got, statistics.mean(
            float(p["crown_radius"]) for p in rows("f.csv")
            if (p["area"], p["layer"]) == ("mixed", "canopy")))
        asked = self.query(ROOT / "examples/forest/forest.toml",
                           f"SELECT sum(crown_radius * share) AS mean FROM expected {where}")
        self.assertEqual(asked[0], ["mean"])
        self.assertAlmostEqual(float(asked[1][0]), got, delta=0.1)

    def test_a_query_changes_nothing_and_text_stays_text(self):
        recipe('[kind."=SUM(1)"]\nproperties = { note = "a,\\"b\\"", depth = -2 }')
        sql = "SELECT kind, value FROM properties WHERE kind LIKE '=%'"
        self.assertEqual(self.query("r.toml", sql),
                         [["kind", "value"], ["'=SUM(1)", "-2.0"], ["'=SUM(1)", 'a,"b"']])
        self.holm(*FOREST, "-o", "f.db")
        for message, sql in [("only read", "DELETE FROM plants"), ("plants", "SELECT 1 FROM plant"),
                             ("crown_radius", "SELECT crown_raduis FROM plants"),
                             ("not authorized", "ATTACH 'other.db' AS other"),
                             ("only read", "VACUUM INTO 'copy.db'")]:
            self.refused(message, "query", "f.db", sql)

    def test_statistics_and_the_view(self):
        self.holm(*FOREST, "-o", "stats=s.csv", "-o", "view=v.png", "--picture-width", 160)
        table = rows("s.csv")
        self.assertEqual(sum(int(row["chunks"]) for row in table if row["layer"] == "canopy"), 6)
        for row in table:
            self.assertLessEqual(float(row["count_min"]), float(row["count_mean"]))
            self.assertLessEqual(float(row["ms_mean"]), float(row["ms_max"]))
        self.assertGreater(len(set(Image.open("v.png").getdata())), 1000)

    def test_a_forest_grows_on_a_terrain_with_the_users_own_mesh(self):
        Path("my maps").mkdir()
        self.holm("terrain", "--size", 65, "--extent", 400, "--seed", 1, "-o", "my maps/île.r16",
                  "-o", "moisture=my maps/wet.png")
        Path("tree.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n")
        recipe("[forest]\nheightmap = 'My Maps\\île.r16'\nmoisture-map = 'my maps/wet.png'\n"
               "[kind.hazel]\nmesh = 'tree.obj'\n[footprint.yard]\nradius = 30")
        self.holm("forest", "r.toml", "--chunks=-4,-4:3,3", "--seed", 1,
                  "-o", "f.csv", "-o", "f.glb")
        plants = rows("f.csv")
        self.assertGreater(len(plants), 1000)
        self.assertGreaterEqual(min(float(plant["y"]) for plant in plants), 0)
        self.assertGreater(min(math.hypot(float(p["x"]), float(p["z"])) for p in plants), 30)
        self.refused("one of the inputs", "forest", "r.toml", "-o", "my maps/wet.png")

    def test_errors_name_the_line_and_the_key_and_suggest(self):
        for text, *messages in [
            ("[kind.oak]\nhieght = 3", "r.toml:3", '"hieght"', "height"),
            ("[kinds.oak]", "r.toml:2", "kind"),
            ("[kind.oak]\n\nheight = [9, 3]", "r.toml:4: height", "least"),
            ("[kind.oak]\ncolour = 'green'", "r.toml:3: colour"),
            ("[kind.yew]\nextends = 'oka'", "r.toml:3: extends", "oak"),
            ("[kind.a]\nextends = 'b'\n[kind.b]\nextends = 'a'", "circle"),
            ("[stand.giants]\nkinds = { pien = 1 }", "r.toml:3: kinds", "pine"),
            ("[stand.giants]\ncount = -1", "r.toml:3: count"),
            ("[area.mixed]\nlayers = { canopy = 'beches' }", "r.toml:3: layers", "beeches"),
            ("[variant.x]\nkind = 'okk'", "r.toml:3: kind", "oak"),
            ("[kind.fern]\ncrown-base = 5", "r.toml:2", "crown-base"),
            ("[forest]\nheightmap = 'none.png'", "r.toml:3: heightmap", "none.png"),
            ("[kind.oak]\nslope = 20", "r.toml:3: slope", "[0, 20]"),
            ("[area.mixed]\nlayers = { canpy = '' }", "r.toml:3: layers", "canopy"),
            ("version = 2", "newer"),
        ]:
            for message in messages:
                self.refused(message, "forest", recipe(text))
        self.assertIn('r.toml:2: nothing uses the kind "oaks"',
                      self.holm("forest", recipe("[kind.oaks]"), "--chunks=0,0", "--json").stderr)
        self.refused("-60,-60:59,59", "forest", "--world", 6000, "--chunks", "0,0:60,0")
        self.refused("X0,Z0", "forest", "--chunks", "3x3")
        self.refused("in parts", "forest", "--chunks", "0,0:9999,9999")
        self.assertIn("only about", self.holm("forest", recipe("[stand.beeches]\ncount = 90"),
                                              "--chunks=0,0", "--json").stderr)


class Scatter(Case):
    def test_the_file_keeps_the_spacing(self):
        self.holm("scatter", "--size", "0.3x0.2", "--spacing", 0.01, "--seed", 1, "-o", "p.csv",
                  "-o", "p.json", "-o", "p.png")
        points = [(float(row["x"]), float(row["z"])) for row in rows("p.csv")]
        self.assertEqual(list(map(tuple, json.loads(Path("p.json").read_text())["points"])), points)
        self.assertGreater(len(points) * math.pi / 4 / 600, 0.6)
        self.assertGreaterEqual(min(math.dist(a, b) for index, a in enumerate(points)
                                    for b in points[:index]), 0.01)

    def test_fixed_points_as_spreadsheets_save_them(self):
        hashes = set()
        for text in ["x,z\n1.5,2\n30,40\n",
                     "\ufeffMy points\r\nName;Z;X\r\n\"a;b\";2;1,5\r\n;;\r\nc;40;30",
                     "1.5\t2\n\n30\t40\n", "X, Y\n1.5, 2\n30, 40"]:
            Path("f.csv").write_bytes(text.encode())
            hashes.add(self.hash_of("scatter", "--fixed", "f.csv"))
        self.assertEqual(len(hashes), 1)
        Path("f.csv").write_text("x,z\n1,2\n3,four\n")
        self.refused("f.csv:3", "scatter", "--fixed", "f.csv")
        Path("f.csv").write_text("x,z\n1,5,2,5\n")
        self.refused("more fields", "scatter", "--fixed", "f.csv")
        self.refused("past the limit", "scatter", "--size", 1e6, "--spacing", 0.1)


main()
