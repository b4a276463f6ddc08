"""Makes the manual's pictures with Holm: python3 docs/pictures/make.py build/release/holm"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"
COAST = EXAMPLES / "coast/coast.toml"
GAP = 12


def holm(*arguments: object) -> None:
    subprocess.run([sys.argv[1], *map(str, arguments)], check=True)


def generated(*arguments: object) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        holm(*arguments, "-o", f"{folder}/map.png")
        return Image.open(f"{folder}/map.png").convert("RGBA")


def save_sheet(rows: list[list[Image.Image]], name: str) -> None:
    """Lays pictures out in columns, with each centred in its place."""
    widths = [max(row[column].width for row in rows if column < len(row)) + GAP
              for column in range(len(rows[0]))]
    height = max(image.height for row in rows for image in row) + GAP
    sheet = Image.new("RGBA", (sum(widths) - GAP, height * len(rows) - GAP))
    for y, row in enumerate(rows):
        for x, image in enumerate(row):
            sheet.paste(image, (sum(widths[:x]) + (widths[x] - GAP - image.width) // 2,
                                y * height + (height - GAP - image.height) // 2))
    sheet.save(HERE / name, optimize=True)


def enlarged(image: Image.Image, factor: int) -> Image.Image:
    return image.resize((image.width * factor, image.height * factor), Image.Resampling.NEAREST)


def sample_row(name: str, *flags: object) -> list[Image.Image]:
    sample = EXAMPLES / "samples" / name
    maps = [generated("overlap", sample, "--size", "72x56", "--periodic", "--seed", seed, *flags)
            for seed in (1, 2, 3)]
    return [enlarged(image, 4) for image in [Image.open(sample).convert("RGBA"), *maps]]


def seed_sheet(name: str, *arguments: object) -> None:
    """The last argument takes the picture's width."""
    width, height = 400, 300
    sheet = Image.new("RGB", (4 * width, 4 * height))
    for index in range(16):
        picture = generated(*arguments[:-1], f"{arguments[-1]}={width}", "--seed", index + 1)
        sheet.paste(picture, (index % 4 * width, index // 4 * height))
    sheet.save(HERE / name, optimize=True)


def land_pictures() -> None:
    holm("terrain", "--seed", 12, "--size", 1025, "--picture-width", 1024,
         "-o", f"view={HERE}/terrain.png")
    holm("terrain", "--seed", 12, "--size", 321, "-o", HERE / "agents.gif")
    save_sheet([[generated("terrain", "--preset", preset, "--seed", 5, "--size", 321)
                 for preset in ("island", "archipelago", "highlands", "continent")]], "presets.png")
    holm("cave", "--seed", 3, "--size", "160x90", "--picture-width", 960, "-o", HERE / "cave.png")
    holm("cave", "--seed", 1, "--size", "64x24x64", "--floor", 0.25, "--picture-width", 640,
         "-o", HERE / "cave-cubes.png")
    holm("life", "--seed", 2, "--size", "96x48", "--edges", "wrap", "-o", HERE / "life.gif")


def forest_pictures() -> None:
    holm("forest", "--seed", 2, "--chunks=1,1:6,3", "--picture-width", 1000,
         "-o", HERE / "forest.png")
    holm("forest", "--seed", 2, "--eye", "190,150", "--bearing", 300, "--picture-width", 1000,
         "-o", f"view={HERE}/forest-view.png")
    with tempfile.TemporaryDirectory() as folder:
        holm("cave", "--seed", 1, "--rule", "caverns", "-o", f"mask={folder}/mask.png")
        scatter = ("scatter", "--seed", 1, "--size", "64x40", "--picture-width", 480)
        save_sheet([[generated(*scatter, "--spacing", 1.5),
                     generated(*scatter, "--spacing", 1, "--mask", f"{folder}/mask.png")]],
                   "scatter.png")


def rule_pictures() -> None:
    coast = ("tiles", COAST, "--size", "30x24", "--seed", 4, "--tile-pixels", 8)
    with tempfile.TemporaryDirectory() as folder:
        holm(*coast, "-o", f"{folder}/free.json")
        save_sheet([[generated(*coast, *flags) for flags in [
            (), ("--pin", "border=deep"), ("--share", "deep,swell=60%"),
            ("--start", f"{folder}/free.json", "--reroll", "8,6:21,17")]]], "rules.png")
    save_sheet([[generated(*coast, "--share", f"deep,swell={share}%")
                 for share in (10, 30, 60, 80)]], "shares.png")
    lagoon = ("overlap", EXAMPLES / "samples/lagoon.png", "--size", "80x56", "--seed", 2)
    save_sheet([[enlarged(generated(*lagoon, *flags), 6)
                 for flags in [(), ("--connect", "#f2e2b2,#96b868,#4c8258")]]], "connect.png")


def grid_picture() -> None:
    save_sheet([[generated("tiles", EXAMPLES / f"{name}/{name}.toml", "--grid", grid,
                           "--size", size, "--seed", seed, "--picture-width", 800)
                 for name, grid, size, seed in [("planet", "sphere", 7, 2),
                                                ("town", "irregular", "14x4x14", 1)]]], "grids.png")


def main() -> None:
    holm("run", EXAMPLES / "world.toml", "--seed", 2, "--set", "scene.picture-width=1600",
         "-o", HERE / "world.png")
    holm("run", EXAMPLES / "cavern/level.toml", "--seed", 4, "--set", "tiles.tile-pixels=16",
         "-o", HERE / "cavern.png")
    rule_pictures()
    grid_picture()
    land_pictures()
    forest_pictures()
    seed_sheet("islands.png", "island", "--picture-width")
    seed_sheet("worlds.png", "run", EXAMPLES / "world.toml", "--set=scene.picture-width")
    holm("island", "--seed", 3, "--picture-width", 1024, "-o", HERE / "island.png")
    holm("tiles", EXAMPLES / "island/island.glb", "--size", "12x3x12", "--seed", 2,
         "--picture-width", 900, "-o", HERE / "kit.png")
    holm("tiles", COAST, "--size", "40x18", "--seed", 6, "-o", HERE / "coast.png")
    save_sheet([[generated("tiles", COAST, "--endless", f"--origin={1_000_000 + x},{y}", "--size",
                           "40x24", "--seed", 3, "--tile-pixels", 8) for x in (0, 40, 80)]
                for y in (-24, 0)], "endless.png")
    holm("tiles", COAST, "--size", "32x20", "--seed", 1, "-o", HERE / "solve.gif")
    save_sheet([sample_row("dungeon.png"), sample_row("lagoon.png"),
                sample_row("garden.png", "--symmetry", 2, "--ground")], "samples.png")
    tiles = [enlarged(Image.open(path).convert("RGBA"), 2)
             for path in sorted(COAST.parent.glob("tiles/*.png"))]
    save_sheet([tiles[first:first + 14] for first in range(0, len(tiles), 14)], "tiles.png")


if __name__ == "__main__":
    main()
