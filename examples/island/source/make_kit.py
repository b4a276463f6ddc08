#!/usr/bin/env python3
"""Builds Holm's island kit: python3 make_kit.py [OUTPUT.glb]"""

import argparse
import math
from pathlib import Path

import bridges
import caves
import glb
import houses
import scenery
import stairs
import terrain
from mesh import CELL, Kit, Mesh


def centred(module: Mesh) -> Mesh:
    """Puts the origin in the middle of the first cell, with any others on glTF's +x and +z."""
    depth = max(y for _, face in module.faces for _, y, _ in face)
    return module.at(-CELL / 2, CELL / 2 - CELL * math.ceil(depth / CELL - 1e-6))


def build() -> Kit:
    """Every module, and then the props."""
    modules = {**terrain.modules(), **stairs.modules(), **scenery.modules(), **caves.modules(),
               **bridges.modules()}
    return {**{name: centred(module) for name, module in modules.items()}, **houses.props()}


def main() -> None:
    """Writes the kit, by default to island.glb in the directory above this one."""
    parser = argparse.ArgumentParser(description="Build the island kit.")
    parser.add_argument("output", nargs="?", type=Path,
                        default=Path(__file__).resolve().parent.parent / "island.glb")
    output = parser.parse_args().output
    kit = build()
    data = glb.encode(kit)
    output.write_bytes(data)
    print(f"{output}: {len(kit)} nodes, {len(data)} bytes")


if __name__ == "__main__":
    main()
