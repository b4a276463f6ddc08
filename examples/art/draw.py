#!/usr/bin/env python3
"""Redraw the coast tiles and the overlapping-model samples. Needs Pillow 9.1 or later."""

from pathlib import Path

import country
import samples
import water
import woods

EXAMPLES = Path(__file__).resolve().parent.parent


def main() -> None:
    folder = EXAMPLES / "coast" / "tiles"
    folder.mkdir(parents=True, exist_ok=True)
    for name, canvas in (*water.tiles(), *woods.tiles(), *country.tiles()):
        canvas.finish().save(folder / f"{name}.png", optimize=True)
    samples.write(EXAMPLES / "samples")


if __name__ == "__main__":
    main()
