#!/usr/bin/env python3
"""Builds one of Holm's kits: python3 make_kit.py island|planet|town [OUTPUT.glb]"""

import argparse
from pathlib import Path

import glb
import island
import planet
import town

KITS = {"island": island, "planet": planet, "town": town}


def main() -> None:
    """Writes the kit, by default to NAME/NAME.glb in the directory above this one."""
    parser = argparse.ArgumentParser(description="Build an example kit.")
    parser.add_argument("name", choices=KITS)
    parser.add_argument("output", nargs="?", type=Path)
    arguments = parser.parse_args()
    name = arguments.name
    output = arguments.output or Path(__file__).resolve().parent.parent / name / f"{name}.glb"
    kit = KITS[name].build()
    data = glb.encode(kit, KITS[name].COLOURS, KITS[name].SPACING)
    output.write_bytes(data)
    print(f"{output}: {len(kit)} nodes, {len(data)} bytes")


if __name__ == "__main__":
    main()
