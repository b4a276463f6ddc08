"""holm check: good tile sets are broken in one way at a time, and the doctor names the cause."""

import base64
import io
import json
import random
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path

from harness import COAST, ROOT, Case, Image, draw, main

KIT = ROOT / "examples/island/island.glb"
SIDES = ("north", "east", "south", "west")


def tile(name, sockets, weight=1, turn=True):
    table = ", ".join(f'{side} = "{words}"' for side, words in zip(SIDES, sockets))
    return (f'[[tile]]\nname = {json.dumps(name)}\nimage = "a.png"\nweight = {weight}\n'
            f'turn = {json.dumps(turn)}\nsockets = {{ {table} }}\n')


def transition(a, b):
    """The edge and the two corners between two terrains."""
    return {f"{a}-{b}": (a, f"{a} {b}", b, f"{a} {b}"),
            f"{a}-{b}-cape": (a, a, f"{b} {a}", f"{a} {b}"),
            f"{a}-{b}-bay": (f"{a} {b}", b, b, f"{a} {b}")}


def terrains(*names):
    return {name: (name,) * 4 for name in names}


SHORE = terrains("sea", "sand") | transition("sea", "sand")


def ridge(height):
    """A sheet whose middle line runs west to east, from a height of 0.3 to this one."""
    points = [(x, y, z) for x, top in ((0, 0.3), (1, height))
              for y, z in ((0, 0), (top, 0.5), (0, 1))]
    return "".join("v {} {} {}\n".format(*point) for point in points) + "f 1 2 5 4\nf 2 3 6 5\n"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.pictures = set(), "", []
        self.feed(Path(path).read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "img":
            data = dict(attrs)["src"].removeprefix("data:image/png;base64,")
            picture = Image.open(io.BytesIO(base64.b64decode(data, validate=True)))
            self.pictures.append(picture.convert("RGBA"))

    def handle_data(self, data):
        self.text += data


class Doctor(Case):
    def check(self, *arguments):
        return self.results("check", *arguments, "--most", 0)[0]

    def found(self, report, kind, subject=None):
        return [finding for finding in report["findings"]
                if finding["kind"] == kind and subject in (None, finding["subject"])]

    def names(self, report, kind, subject, *phrases):
        """Returns the finding that has all the phrases."""
        for finding in self.found(report, kind, subject):
            if all(phrase in finding["cause"] + finding["mend"] for phrase in phrases):
                return finding
        self.fail(f"no {kind} of {subject} with {phrases} in {report['findings']}")

    def assert_healthy(self, report):
        self.assertEqual([one for one in report["findings"] if one["severity"] != "note"], [])

    def write_set(self, tiles, more=""):
        draw("a.png", ["aa", "aa"])
        Path("set.toml").write_text("".join(tile(*entry) for entry in tiles.items()) + more)
        return "set.toml"


class BrokenCoast(Doctor):
    def setUp(self):
        super().setUp()
        shutil.copytree(COAST.parent / "tiles", "tiles")
        self.text = COAST.read_text()

    def edit(self, name, old, new):
        at = self.text.index(old, self.text.index(f'name = "{name}"'))
        self.text = self.text[:at] + new + self.text[at + len(old):]

    def remove(self, pattern):
        self.text = re.sub(rf'\[\[tile]]\nname = "({pattern})"\n(.+\n)+', "", self.text)
        self.text = re.sub(rf'\[\[deny]]\ntile = "({pattern})"\n(.+\n)+', "", self.text)

    def add_rule(self, kind, tiles, neighbours):
        """Returns its place."""
        line = self.text.count("\n") + 1
        self.text += f'[[{kind}]]\ntile = "{tiles}"\nneighbour = "{neighbours}"\n'
        return f"coast.toml:{line}"

    def add_tile(self, *arguments, **options):
        self.text += tile(*arguments, **options).replace("a.png", "tiles/meadow.png")

    def diagnose(self, kind, subject, *phrases):
        self.assertEqual(self.found(self.check(COAST), kind, subject), [])
        Path("coast.toml").write_text(self.text)
        return self.names(self.check("coast.toml"), kind, subject, *phrases)

    def test_the_good_set_has_a_short_report_of_notes(self):
        self.assert_healthy(self.check(COAST))
        self.assertLess(len(self.results("check", COAST)[0]["findings"]), 16)

    def test_a_misspelt_word(self):
        self.edit("road", "land road land", "land rod land")
        finding = self.diagnose("near-miss", "road", 'Write "land road land" for "land rod land"')
        self.assertEqual((finding["distance"], finding["unit"]), (1, "letters"))
        line = int(finding["where"].removeprefix("coast.toml:"))
        self.assertEqual(self.text.splitlines()[line], 'name = "road"')

    def test_a_reversed_socket(self):
        self.edit("shelf", 'east = "deep sea"', 'east = "sea deep"')
        self.diagnose("reversed-socket", "shelf", 'Write east = "deep sea"')

    def test_a_socket_that_nothing_has(self):
        self.edit("street", 'north = "land"', 'north = "pavement"')
        self.diagnose("unfit-face", "street", 'north ("pavement")')
        self.diagnose("border-only", "street", 'nothing fits the north side of "street"')

    def test_a_tile_that_needs_a_tile_that_fits_nothing(self):
        self.add_tile("gate", ("yard", "land", "land", "land"), turn=False)
        self.add_tile("keep", ("moat", "land", "yard", "land"), turn=False)
        self.diagnose("border-only", "gate", '"gate" needs "keep"', "on its north side;",
                      'nothing fits the north side of "keep"')

    def test_a_tile_that_fits_neither_above_nor_below(self):
        self.add_tile("tower", ("roof", "land", "cellar", "land"), turn=False)
        self.diagnose("never-appears", "tower", 'side of "tower"')

    def test_a_rule_that_denies_every_neighbour(self):
        place = self.add_rule("deny", "lighthouse", "*")
        self.assertEqual(self.diagnose("denied", "lighthouse", place)["where"], place)

    def test_a_rule_that_undoes_another(self):
        place = self.add_rule("allow", "boat", "rocks")
        self.diagnose("denied", "boat", f"the allow rule at {place} does nothing")

    def test_a_lost_transition(self):
        self.remove("wood-[nsw]+|glade-..")
        self.text = self.text[:self.text.index("# Woods have no long")]
        self.diagnose("separate-family", "wood", "wood, wood-autumn")
        self.diagnose("missing-transition", "land and wood", "never touch")

    def test_a_lost_corner(self):
        self.remove("glade-..")
        finding = self.diagnose("missing-corner", "land and wood", "Draw a tile with")
        self.assertEqual((finding["severity"], len(finding["tiles"])), ("warning", 3))

    def test_a_needed_corner_of_weight_zero(self):
        self.edit("shelf-in", "220.0", "0")
        self.diagnose("zero-weight", "shelf-in", 'Give "shelf-in" a weight')

    def test_a_needed_neighbour_of_weight_zero(self):
        self.add_tile("gate", ("yard", "land", "land", "land"), turn=False)
        self.add_tile("keep", ("land", "land", "yard", "land"), weight=0, turn=False)
        self.diagnose("zero-weight", "keep", 'Maps avoid "gate"')


class SmallSets(Doctor):
    def test_a_whole_set_has_no_findings(self):
        self.assertEqual(self.check(self.write_set(SHORE))["findings"], [])

    def test_three_terrains_meet_and_a_transition_is_missing(self):
        tiles = SHORE | terrains("grass") | transition("sand", "grass")
        report = self.check(self.write_set(tiles))
        self.names(report, "missing-transition", "grass and sea", "sand must lie between")
        self.names(report, "missing-meeting", "grass, sand, sea", "Draw a tile with")
        self.results("tiles", "set.toml", "--seed", 1, "--verify")
        report = self.check(self.write_set(tiles | transition("sea", "grass")))
        self.assertEqual(self.found(report, "missing-transition"), [])

    def test_the_proposed_corner_is_the_one_that_was_taken_out(self):
        tiles = {name: sides for name, sides in SHORE.items() if name != "sea-sand-bay"}
        [finding] = self.found(self.check(self.write_set(tiles)), "missing-corner")
        sides = dict(re.findall(r'(\w+) = "([^"]+)"', finding["mend"]))
        tiles["new"] = [sides.get(side, "sand") for side in SIDES]
        self.assertEqual(self.check(self.write_set(tiles))["findings"], [])

    def test_a_rule_that_parts_two_families(self):
        rule = '[[deny]]\ntile = "sand"\nneighbour = "sea*"\n'
        report = self.check(self.write_set(SHORE, rule))
        self.names(report, "denied", "sand", "parts it from most tiles")

    def test_a_tile_whose_neighbours_never_fit_together(self):
        more = (tile("odd", ("up", "right", "sea", "sea"), turn=False)
                + tile("above", ("sea", "sand", "up", "sea"), turn=False)
                + tile("beside", ("sea", "sea", "sea", "right"), turn=False))
        report = self.check(self.write_set(terrains("sea", "sand"), more), "--no-mirror")
        self.names(report, "border-only", "odd", "no tiles fit together")

    def test_tiles_that_cause_repairs(self):
        chance = random.Random(3)
        sockets = {f"t{index}": chance.choices("abcde", k=4) for index in range(8)}
        report = self.check(self.write_set(sockets))
        self.assertIn("repairs", [finding["kind"] for finding in report["findings"]])
        report = self.check(self.write_set(SHORE))
        self.assertNotIn("repairs", [finding["kind"] for finding in report["findings"]])

    def test_a_set_that_makes_no_map(self):
        report = self.check(self.write_set({}, tile("a", ("x", "y", "z", "y"), turn=False)))
        self.assertEqual(self.names(report, "no-map", "the whole set")["severity"], "error")

    def test_edge_pixels_that_nearly_fit(self):
        draw("tiles/plain.png", ["d" * 8] * 8)
        draw("tiles/spot.png", ["d" * 8] * 3 + ["dddzdddd"] + ["d" * 8] * 4)
        self.assertEqual(self.check("tiles")["findings"], [])
        draw("tiles/spot.png", ["d" * 8] * 3 + ["dddddddz"] + ["d" * 8] * 4)
        finding = self.names(self.check("tiles"), "near-miss", "spot", "east side", "1 pixel of 8",
                             "pixel 3 from the north", "--edge-tolerance 22")
        self.assertEqual(finding["distance"], ord("z") - ord("d"))
        self.assertEqual(self.check("tiles", "--edge-tolerance", 22)["findings"], [])

    def test_outlines_that_nearly_fit(self):
        Path("kit").mkdir()
        Path("kit/ridge.obj").write_text(ridge(0.3))
        Path("kit/sloppy.obj").write_text(ridge(0.32))
        kit = ("kit", "--cell", 1, "--corner", "0,0,0", "--grid", "square")
        finding = self.names(self.check(*kit), "near-miss", "sloppy", '"ridge')
        self.assertAlmostEqual(finding["distance"], 0.02, delta=0.004)
        mend = re.search(r"--tolerance [\d.]+\d", finding["mend"])[0].split()
        self.assertEqual(self.found(self.check(*kit, *mend), "near-miss"), [])

    def test_the_own_kit_is_healthy_until_a_rule_breaks_it(self):
        self.assert_healthy(self.check(KIT))
        settings = KIT.with_suffix(".toml").read_text()
        Path("a.toml").write_text('version = 1\n' + settings.split("version = 1\n")[1]
                                  + '[[deny]]\ntile = "plot"\nneighbour = "*"\n')
        self.names(self.check(KIT, "--settings", "a.toml"), "denied", "plot", "a.toml:")


class Reports(Doctor):
    def test_each_face_says_where_its_rules_came_from(self):
        lines = 6 * len(SHORE)
        rules = ('[[allow]]\ntile = "sea"\nneighbour = "sand"\n'
                 '[[deny]]\ntile = "sea"\nneighbour = "sea"\n')
        sea = self.check(self.write_set(SHORE, rules))["tiles"][0]
        self.assertEqual(sea["where"], "set.toml:1")
        self.assertEqual(sea["sources"]["east"], [
            {"kind": "socket", "words": "sea"},
            {"kind": "allow", "where": f"set.toml:{lines + 1}", "tiles": [1]},
            {"kind": "deny", "where": f"set.toml:{lines + 4}", "tiles": [0]}])
        self.assertIn(f"set.toml:{lines + 1} allows sand", self.holm("check", "set.toml").stdout)

    def test_a_sample_names_the_position_of_a_pattern(self):
        Path("a.txt").write_text("....\n....\n...#\n")
        self.assert_healthy(self.check("a.txt", "--n", 2))
        report = self.check("a.txt", "--n", 2, "--no-periodic-input", "-o", "a.html")
        [finding] = self.found(report, "border-only")
        self.assertEqual(finding["where"], "a.txt 2,1")
        self.assertEqual(report["tiles"][finding["tiles"][0]]["sources"]["east"],
                         [{"kind": "sample", "where": "a.txt 2,1"}])
        self.assertIn(finding["cause"], Page("a.html").text)

    def test_lists_are_capped_and_the_same_each_time(self):
        self.write_set(terrains(*(letter * 5 for letter in "abcdefghi")))
        everything = self.check("set.toml")
        [capped] = self.results("check", "set.toml", "--most", 2)
        self.assertEqual(len(self.found(capped, "separate-family")), 2)
        self.assertEqual(len(capped["findings"]) + capped["omitted"], len(everything["findings"]))
        self.assertEqual(self.check(COAST), self.check(COAST))

    def test_the_page_holds_its_pictures_and_names_stay_text(self):
        name = '<script>"&amp;'
        self.holm("check", self.write_set(SHORE | {name: ("<b>",) * 4}), "-o", "a.html")
        page = Page("a.html")
        self.assertIn(f"any of: {name}", page.text)
        self.assertFalse(page.tags & {"script", "link", "a"})
        self.assertEqual(page.pictures[-1].tobytes(), Image.open("a.png").convert("RGBA").tobytes())

    def test_the_page_draws_the_modules_of_a_kit(self):
        self.holm("check", KIT, "-o", "a.html")
        self.assertGreater(len({picture.tobytes() for picture in Page("a.html").pictures}), 50)

    def test_bad_requests_are_refused(self):
        self.refused("no second input", "check", COAST, COAST)
        self.refused(".html", "check", COAST, "-o", "a.json", "-o", "a.pdf")


main()
