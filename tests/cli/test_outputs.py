"""What the program writes and prints."""

import csv
import json
import os
import pty
import resource
import signal
import subprocess
import time
from pathlib import Path

from harness import (COAST, HOLM, ROOT, SAMPLES, Case, Image, draw, learnable, main, pixels,
                     windows)


def read_csv(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


class Formats(Case):
    def test_a_picture_has_only_the_samples_windows(self):
        sample = SAMPLES / "dungeon.png"
        self.holm("overlap", sample, "--size", "40x30", "--periodic", "--seed", 1, "-o", "a.png")
        rows = pixels("a.png")
        self.assertEqual((len(rows[0]), len(rows)), (40, 30))
        self.assertLessEqual(windows(rows, 3, True), learnable(pixels(sample), 3, 8, True))

    def test_text_in_gives_text_out_under_a_name_that_is_said(self):
        done = self.holm("overlap", SAMPLES / "dungeon.txt", "--seed", 5)
        self.assertIn("dungeon-5.txt", done.stderr)
        sample = (SAMPLES / "dungeon.txt").read_text().splitlines()
        rows = Path("dungeon-5.txt").read_text().splitlines()
        self.assertLessEqual(windows(rows, 3, False), learnable(sample, 3, 1, True))

    def test_every_format_shows_the_same_tiles(self):
        outputs = [f"-oa.{extension}" for extension in ("PNG", "csv", "json", "txt")]
        self.holm("tiles", COAST, "--size", "9x7", "--seed", 2, *outputs)
        table = read_csv("a.csv")
        document = json.loads(Path("a.json").read_text())
        labels = [f"{entry['name']} {entry['orientation']}" for entry in document["legend"]]
        self.assertEqual([[labels[cell] for cell in row] for row in document["cells"]], table)
        self.assertEqual(Path("a.txt").read_text().splitlines(), [", ".join(r) for r in table])
        expected = Image.new("RGB", (9 * 32, 7 * 32))
        for y, row in enumerate(table):
            for x, field in enumerate(row):
                name, k = field.split()
                with Image.open(COAST.parent / f"tiles/{name}.png") as tile:
                    turned = tile.rotate(90 * (int(k) % 4))
                expected.paste(turned.transpose(0) if int(k) >= 4 else turned, (32 * x, 32 * y))
        expected.save("expected.png")
        self.assertTrue(pixels("a.PNG") == pixels("expected.png"))

    def test_a_large_picture_keeps_its_exact_colours(self):
        arguments = ("overlap", SAMPLES / "dungeon.png", "--size", 32, "--seed", 1)
        self.holm(*arguments, "-o", "small.png")
        self.holm(*arguments, "--tile-pixels", 64, "-o", "large.png")
        with Image.open("large.png") as large:
            self.assertEqual(large.size, (2048, 2048))
            large.resize((32, 32), 0).save("reduced.png")
        self.assertEqual(pixels("reduced.png"), pixels("small.png"))

    def test_the_animation_ends_on_the_result(self):
        self.holm("overlap", SAMPLES / "dungeon.png", "--seed", 1, "--tile-pixels", 1,
                  "-o", "a.png", "-o", "animation=a.gif")
        with Image.open("a.gif") as film:
            self.assertGreater(film.n_frames, 50)
            self.assertEqual(len(film.convert("RGB").getcolors()), 1)
            film.seek(film.n_frames - 1)
            film.convert("RGB").save("last.png")
        for last, result in zip(sum(pixels("last.png"), []), sum(pixels("a.png"), [])):
            self.assertLessEqual(max(abs(a - b) for a, b in zip(last, result)), 2)

    def test_cube_maps_are_written_in_layers(self):
        draw("low.png", ["a"])
        draw("high.png", ["z"])
        Path("set.toml").write_text(
            '[[tile]]\nname = "low"\nsockets = { sides = "a", up = "x" }\n'
            '[[tile]]\nname = "high"\nsockets = { sides = "b", down = "x" }\n')
        self.holm("tiles", "set.toml", "--size", "3x2x1", "-oa.csv", "-oa.json", "-oa.png")
        self.assertEqual(read_csv("a.csv"), [["low 0"] * 3, [], ["high 0"] * 3])
        self.assertEqual(json.loads(Path("a.json").read_text())["cells"], [[[0] * 3], [[1] * 3]])
        self.assertEqual([p[0] for p in pixels("a.png")[0]], [97] * 3 + [0] + [122] * 3)

    def test_names_stay_text_in_a_spreadsheet(self):
        draw('tiles/=1+1,"é".png', ["a"])
        self.holm("tiles", "tiles", "--size", 1, "-oa.csv", "-oa.json")
        self.assertEqual(read_csv("a.csv"), [["'=1+1,\"é\" 0"]])
        self.assertEqual(json.loads(Path("a.json").read_text())["legend"][0]["name"], '=1+1,"é"')


class Runs(Case):
    def test_json_lines_are_in_seed_order_on_any_number_of_threads(self):
        runs = [self.results("tiles", COAST, "--seed", 10, "--count", 9, "--threads", threads)
                for threads in (1, 4)]
        self.assertEqual([line["seed"] for line in runs[1]], list(range(10, 19)))
        self.assertEqual(*([line["hash"] for line in run] for run in runs))
        self.assertEqual(len({line["hash"] for line in runs[0]}), 9)
        self.assertEqual(list(runs[0][0]), ["seed", "ok", "ms", "hash", "metrics"])
        self.assertEqual(os.listdir(), [])

    def test_no_result_is_status_1_with_a_reason_and_no_file(self):
        Path("chess.txt").write_text("#.\n.#\n")
        for reason, flags in (("impossible", ["--size", 47]), ("gave-up", ["--budget", 1])):
            source = "chess.txt" if reason == "impossible" else SAMPLES / "dungeon.png"
            [line] = self.results("overlap", source, "--periodic", *flags, "-oa.png", status=1)
            self.assertEqual((line["ok"], line["reason"]), (False, reason))
            self.assertEqual(len(line["conflict"]["cell"]), 2)
            self.assertTrue(line["conflict"]["tiles"])
        self.assertEqual(os.listdir(), ["chess.txt"])

    def test_an_input_is_overwritten_only_when_asked(self):
        draw("tiles/a.png", ["a"])
        os.symlink("tiles/a.png", "link.png")
        for output in ("tiles/a.png", "link.png"):
            self.refused("one of the inputs", "tiles", "tiles", "-o", output)
        self.refused("read as one next time", "tiles", "tiles", "-o", "tiles/map.png")
        self.holm("tiles", "tiles", "--size", 2, "-o", "link.png", "--overwrite-input")
        self.assertEqual(len(pixels("tiles/a.png")), 2)

    def test_an_interrupt_while_writing_leaves_the_old_file_and_no_other(self):
        Path("a.png").write_text("old")
        with subprocess.Popen([HOLM, "tiles", COAST, "--size", "64", "--tile-pixels", "400",
                               "-o", "a.png"]) as process:
            while len(os.listdir()) == 1 and process.poll() is None:
                time.sleep(0.005)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual((os.listdir(), Path("a.png").read_text()), (["a.png"], "old"))

    def test_a_full_disk_leaves_the_old_file_and_no_other(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        for name in ("a.png", "a.csv", "a.gif"):
            Path(name).write_text("old")
            done = self.holm("tiles", COAST, "-o", name, status=2, preexec_fn=limit_files)
            self.assertIn(f"{name}: cannot be written", done.stderr)
            self.assertEqual((os.listdir(), Path(name).read_text()), ([name], "old"))
            os.remove(name)

    def test_long_work_shows_a_bar_in_a_terminal(self):
        reader, terminal = pty.openpty()
        with subprocess.Popen([HOLM, "tiles", COAST, "--json", "--count", "100000000"],
                              stderr=terminal, stdout=subprocess.DEVNULL) as process:
            os.close(terminal)
            shown = os.read(reader, 100)
            process.terminate()
        os.close(reader)
        self.assertRegex(shown, rb"\[ +\] +0%")

    def test_the_reference_page_is_current(self):
        page = (ROOT / "docs/options.md").read_text()
        self.assertEqual(self.holm("--help-markdown").stdout, page, "Run ./dev docs")
        self.assertIn("--symmetry 1..8", self.holm("overlap", "--help").stdout)


main()
