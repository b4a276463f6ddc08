"""Files as people save them, and the messages for those that are wrong."""

from pathlib import Path

from harness import COAST, SAMPLES, Case, Image, draw, main

XML = """<set>
  <tiles>
    <tile name="line" symmetry="I" weight="2"/>
    <tile name="blank"/>
  </tiles>
  <neighbors>
    <neighbor left="line" right="blank"/>
    <neighbor left="line 1" right="line 1"/>
    <neighbor left="blank" right="blank"/>
  </neighbors>
</set>
"""
TOML = '[[tile]]\nimage = "set/line.png"\nweight = 2\n\n[[tile]]\nimage = "set/blank.png"\n'


class Inputs(Case):
    def setUp(self):
        super().setUp()
        draw("set/line.png", [" z ", " z ", " z "])
        draw("set/blank.png", ["   ", "   ", "   "])

    def hash_of_file(self, verb, name, content):
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self.hash_of(verb, name)

    def refused_file(self, message, verb, name, content):
        Path(name).write_text(content)
        self.refused(message, verb, name)

    def test_text_samples_as_editors_save_them(self):
        for clean in ("é#..\n.#..\n.##.\n", "# # \n#   \n### \n    \n"):
            expected = self.hash_of_file("overlap", "a.txt", clean)
            for saved in (clean.replace("\n", "\r\n"), clean.replace("\n", "\r"), clean[:-1],
                          "\ufeff" + clean, "\n" + clean + "\n\n"):
                self.assertEqual(self.hash_of_file("overlap", "b é.TXT", saved), expected, saved)
        self.assertEqual(self.hash_of_file("overlap", "a.txt", "#.. \n.#.\t\n...\n"),
                         self.hash_of_file("overlap", "b.txt", "#..\n.#.\n...\n"))
        self.assertEqual(self.hash_of_file("overlap", "a.txt", "# #\n#\n\n  #\n"),
                         self.hash_of_file("overlap", "b.txt", "# #\n#  \n   \n  #\n"))

    def test_tile_sets_as_editors_save_them(self):
        expected = self.hash_of_file("tiles", "set.xml", XML)
        for saved in (XML.replace("\n", "\r\n"), "\ufeff" + XML, XML.encode("utf-16"),
                      XML.replace('symmetry="I"', 'Symmetry=" i "')):
            self.assertEqual(self.hash_of_file("tiles", "Set.XML", saved), expected, saved)
        expected = self.hash_of_file("tiles", "set.toml", TOML)
        for saved in (TOML.replace("\n", "\r\n"), "\ufeff" + TOML, TOML.replace("set/", "SET\\\\")):
            self.assertEqual(self.hash_of_file("tiles", "Set.TOML", saved), expected, saved)

    def test_a_sheet_gives_the_same_tiles_as_files(self):
        draw("sheet.png", ["    z ", "    z ", "    z "])
        sheet = ('sheet = "sheet.png"\ntile-size = 3\n[[tile]]\nname = "line"\nat = [1, 0]\n'
                 'weight = 2\n[[tile]]\nname = "blank"\nat = [0, 0]\n')
        self.assertEqual(self.hash_of_file("tiles", "a.toml", sheet),
                         self.hash_of_file("tiles", "b.toml", TOML))
        self.refused_file("a.toml:3: [2, 0] is off", "tiles", "a.toml", sheet.replace("[1", "[2"))

    def test_a_folder_means_its_own_rules_where_it_has_some(self):
        expected = self.hash_of_file("tiles", "set.xml", XML)
        self.assertEqual(self.hash_of("tiles", "set/"), expected)
        self.assertEqual(self.hash_of("tiles", COAST.parent), self.hash_of("tiles", COAST))

    def test_a_flag_overrules_the_tile_set(self):
        loose = self.hash_of_file("tiles", "a.toml", "edge-tolerance = 255\n" + TOML)
        strict = self.hash_of_file("tiles", "b.toml", TOML)
        self.assertNotEqual(loose, strict)
        self.assertEqual(self.hash_of("tiles", "a.toml", "--edge-tolerance", 0), strict)

    def test_a_small_palette_with_transparency_equals_its_rgba_twin(self):
        image = Image.new("P", (4, 4))
        image.putpalette([9, 8, 7, 200, 0, 0, 0, 0, 200])
        image.putdata([0, 0, 0, 0, 0, 1, 2, 0, 0, 1, 1, 0, 0, 0, 0, 0])
        image.save("palette.png", bits=2, transparency=bytes([0, 128, 255]))
        with Image.open("palette.png") as saved:
            saved.convert("RGBA").save("rgba.png")
        self.assertEqual(*(self.hash_of("overlap", name) for name in ("palette.png", "rgba.png")))

    def test_missing_empty_and_cut_off_files(self):
        whole = {"a.png": Path("set/line.png").read_bytes(), "set.xml": XML.strip().encode()}
        for verb, name in (("overlap", "a.png"), ("overlap", "a.txt"), ("tiles", "set.xml"),
                           ("tiles", "a.toml"), ("run", "list.xml")):
            self.refused(f"{name}: cannot be read", verb, name)
            self.refused_file(f"{name}: the file is empty", verb, name, "")
            for length in range(1, len(whole.get(name, "")), 7):
                Path(name).write_bytes(whole[name][:length])
                self.refused(name, verb, name)
        self.refused_file("a.toml:2", "tiles", "a.toml", TOML[:20])

    def test_faulty_text_samples(self):
        self.refused_file("a.txt:3: this line has 2", "overlap", "a.txt", "###\n#.#\n##\n")
        self.refused_file("a.txt:1:3: a combining", "overlap", "a.txt", "#e\u0301\n")
        self.refused_file("a.txt:1:2: a tab", "overlap", "a.txt", "#\t#\n")
        Path("a.txt").write_bytes("##\né#\n".encode("latin-1"))
        self.refused("a.txt:2: this is not UTF-8", "overlap", "a.txt")

    def test_faulty_tile_sets(self):
        for old, new, message in (
                ('right="blank"', 'right="blanc"', 'set.xml:7: no tile is named "blanc"'),
                ('"I"', '"Q"', 'set.xml:3: the symmetry "Q"'),
                ('"2"', '"0,5"', 'set.xml:3: the weight "0,5"'),
                ("weight", "wieght", 'Did you mean "weight"'),
                ('name="blank"', 'name="lost"', "lost.png: cannot be read")):
            self.refused_file(message, "tiles", "set.xml", XML.replace(old, new))
        for extra, message in (
                ("weigth = 1", 'a.toml:7: the key "weigth"'),
                ("weight = -1", 'a.toml:5: "blank" has the weight -1'),
                ('turn = "maybe"', "a.toml:7: turn"),
                ('sockets = { north = "a" }', "has no socket on: east, west, south"),
                ('[[deny]]\ntile = "line"\nneighbour = "lime"', "a.toml:7: no tile is named"),
                ('[[deny]]\ntile = "*"\nneighbour = "*"\nside = "left"', "a.toml:10: side")):
            self.refused_file(message, "tiles", "a.toml", TOML + extra)
        self.refused_file("version = 1", "tiles", "a.toml", "version = 2\n" + TOML)

    def test_bad_usage(self):
        for message, *flags in (
                ('Did you mean "--periodic"', "--perodic"), ("--order", "--order", "best"),
                ("--grid", "--grid", "blob"), ("not a size", "--size", "0"),
                ("not a size", "--size", "9999999999"), ("out of range", "--size", "100000"),
                ("MB", "--size", "16000"), ("three lengths", "--size", "4x4x4"),
                ("up or down", "--grid", "cube"), ("no subset", "--subset", "x"),
                ("--seed", "--seed", "-1"), ("--seed", "--seed"), ("--count", "--count", "0"),
                ("extension", "-o", "a.bmp"), ("no folder", "-o", "lost/a.png"),
                ("no part", "-o", "height=a.png"), ("{seed}", "--count", "2", "-o", "a.png"),
                ("animation may have", "--size", "1000", "-o", "a.gif")):
            self.refused(message, "tiles", COAST, *flags)
        self.refused("1 to 8", "overlap", SAMPLES / "dungeon.png", "--symmetry", "9")
        self.refused("other kind", "overlap", SAMPLES / "dungeon.png", SAMPLES / "dungeon.txt")
        self.refused("needs a SAMPLE", "overlap")
        self.refused('Did you mean "tiles"', "tile")


main()
