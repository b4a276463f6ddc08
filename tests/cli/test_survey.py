"""Surveys, shards and their merging."""

import contextlib
import os
import re
import shutil
import sqlite3
import subprocess
import time
import unittest
from pathlib import Path

from harness import COAST, HOLM, Case, main
from test_recipes import recipe

CAVES = "[cave]\nsize = 32\nrequire = { path_length = '55..' }\ntries = 2\n"


def query(path, sql):
    with contextlib.closing(sqlite3.connect(path, timeout=30)) as database:
        return database.execute(sql).fetchall()


def contents(path):
    """Every table, without times and the last digits of sums."""
    tables = {}
    for name, in query(path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        columns = [f'"{row[1]}"' for row in query(path, f"PRAGMA table_info({name})")
                   if row[1] != "ms"]
        tables[name] = [columns] + [
            [round(value, 7) if isinstance(value, float) else value for value in row]
            for row in query(path, f"SELECT {', '.join(columns)} FROM {name}")]
    return tables


class Surveys(Case):
    def survey(self, *flags, status=0):
        return self.holm("survey", "r.toml", "--max-failures", 1, *flags, status=status)

    def test_the_runs_are_those_of_holm_run(self):
        lines = self.results("run", recipe(CAVES), "--seed", 1, "--count", 60, status=1)
        self.survey("--seeds", "1..60", "-o", "s.db")
        self.assertEqual(
            query("s.db", 'SELECT seed, ok, hash, reason, "cave.path_length" FROM runs'),
            [(line["seed"], line["ok"], line.get("hash"), line.get("reason"),
              line["metrics"]["cave.path_length"] if line["ok"] else None) for line in lines])
        self.assertEqual(query("s.db", "SELECT cause, sum(tries) FROM rejections"), [
            ("cave: path_length under 55", sum(len(line.get("rejected", [])) for line in lines))])
        self.assertEqual(self.holm("query", "s.db", "SELECT count(*) n FROM runs").stdout,
                         "n\n60\n")
        rate = sum(not line["ok"] for line in lines) / 60
        for allowed, status in [(rate, 0), (rate - 0.01, 1)]:
            self.survey("--seeds", "1..60", "-o", "s.db", "--max-failures", allowed, status=status)
        self.holm("survey", "r.toml", "--seeds", "1..60", "--json", status=1)

    def test_a_killed_survey_resumes_with_nothing_lost_or_doubled(self):
        recipe(CAVES)
        self.survey("--seeds", "1..5", "-o", "s.db")
        with subprocess.Popen([HOLM, "survey", "r.toml", "--seeds=1..9000000", "-os.db"]) as long:
            while long.poll() is None and query("s.db", "SELECT count(*) FROM runs") == [(5,)]:
                time.sleep(0.01)
            long.kill()
        [(last,)] = query("s.db", "SELECT max(seed) FROM runs")
        self.assertGreater(last, 5)
        for name in ("s.db", "whole.db"):
            self.survey("--seeds", f"1..{last + 20}", "-o", name)
        self.assertEqual(contents("s.db"), contents("whole.db"))

    def test_a_file_of_anything_else_is_left_alone(self):
        shutil.copytree(COAST.parent, "coast")
        recipe("[tiles]\ninput = 'coast/coast.toml'\nsize = 8")
        flags = ("survey", "r.toml", "--seeds", "1..3", "-o")
        self.holm(*flags, "s.db", "--require", "tiles.nothing=1", status=2)
        self.holm(*flags, "s.db")
        recipe("# A comment.\r\n[tiles]\r\nsize = 8\r\ninput = 'coast/coast.toml'")
        self.assertIn("had 3 of the runs", self.holm(*flags, "s.db").stderr)
        self.refused("other settings or files", *flags, "s.db", "--set", "tiles.size=9")
        self.holm(*flags, "other.db", "--set", "tiles.size=9")
        self.refused("different recipes", "merge", "s.db", "other.db", "-o", "all.db")
        with open("coast/coast.toml", "a", encoding="utf-8") as file:
            file.write("\n")
        self.refused("other settings or files", *flags, "s.db")
        query("mine.db", "CREATE TABLE mine (a)")
        Path("text.db").write_text("A user's own file. " * 20)
        for name, message in [("mine.db", "not a survey"), ("text.db", "not a database")]:
            before = Path(name).read_bytes()
            self.refused(message, *flags, name)
            self.assertEqual(Path(name).read_bytes(), before)

    def test_merged_shards_equal_the_whole(self):
        recipe(CAVES + f"[tiles]\ninput = '{COAST}'\nsize = 6")
        self.survey("--seeds", "7..50", "-o", "whole.db")
        for part in (1, 2, 3):
            self.survey("--seeds", "7..50", "--shard", f"{part}/3", "-o", f"{part}.db")
        self.holm("merge", "3.db", "1.db", "2.db", "1.db", "-o", "all.db")
        self.assertEqual(contents("all.db"), contents("whole.db"))
        self.refused("I from 1", "survey", "r.toml", "--shard", "0/3")

    def test_merged_bakes_equal_the_whole(self):
        flags = ("forest", "--chunks=-2,-3:1,1")
        self.holm(*flags, "--seed", 4, "-o", "whole.db", "-o", "whole.csv")
        for part in (1, 2, 3):
            self.holm(*flags, "--seed", 4, "--shard", f"{part}/3", f"-o{part}.db", f"-o{part}.csv")
        for kind in (".db", ".csv"):
            self.holm("merge", *(part + kind for part in "312"), "-o", "all" + kind)
        self.assertEqual(contents("all.db"), contents("whole.db"))
        self.assertEqual(Path("all.csv").read_bytes(), Path("whole.csv").read_bytes())
        self.refused("missing or doubled", "merge", "1.db", "3.db", "-o", "gap.db")
        self.refused("needs --seed", *flags, "--shard", "1/3")
        self.refused("needs --seed", "run", recipe("[forest]\nshard = '1/2'"))
        self.holm("cave", "-o", "mask=m.png")
        self.holm(*flags, "--seed", 4, "--shard", "2/3", "--avoid", "m.png", "-o2.db")
        self.refused("differ in their recipe", "merge", "1.db", "2.db", "-o", "gap.db")

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is absent")
    def test_gnu_parallel_spreads_the_shards(self):
        recipe("[cave]\nsize = 24")
        subprocess.run(["parallel", "--will-cite", "--quote", HOLM, "survey", "r.toml", "--seeds",
                        "1..40", "--shard", "{}/4", "-o", "part-{}.db", ":::", *"1234"],
                       check=True, capture_output=True, env={**os.environ, "HOME": os.getcwd()})
        self.holm("merge", *Path().glob("part-*.db"), "-o", "all.db")
        self.survey("--seeds", "1..40", "-o", "whole.db")
        self.assertEqual(contents("all.db"), contents("whole.db"))

    def test_the_page_shows_failures_unused_tiles_and_duplicates(self):
        Path("a.txt").write_text("<<<<\n<&&<\n<&&<\n<<<<\n")
        recipe("[overlap]\ninput = 'a.txt'\nn = 2\nsize = 4\nban = 'all=&'\n"
               + CAVES.replace("32", "40"), "<b>.toml")
        self.holm("survey", "<b>.toml", "--seeds", "1..30", "--set", "cave.tries=1", "--require",
                  "cave.path_length=75..", "--tries", 1, "--set", "cave.picture-width=40",
                  "-oa.html", status=1)
        page = Path("a.html").read_text()
        for part in ("Survey of &#60;b&#62;.toml", "cave.path_length under 75", "Slowest seed",
                     "<td>overlap</td><td>&#38;</td>", "least cave.", "<rect", "<circle",
                     "equal an earlier one: 0."):
            self.assertIn(part, page)
        self.assertGreater(page.count("data:image/png"), 5)
        self.assertFalse(re.findall("<b>|<script|http", page))
        recipe("[overlap]\ninput = 'a.txt'\nn = 2\nsize = 4\nban = 'all=&'")
        self.survey("--seeds", "1..9", "-o", "a.html")
        self.assertRegex(Path("a.html").read_text(), "equal an earlier one: 8.(?s:.*)1 and 2")


if __name__ == "__main__":
    main()
