"""A module for every three terrains that may meet, and a few with something to find."""

import math
from collections.abc import Sequence
from itertools import combinations_with_replacement
from random import Random

from mesh import Kit, Mesh, Plan

from .land import CORNERS, LEVELS, Land, mix
from .landmarks import field, fir, lighthouse, oak, ship, wave, whale

MIDDLE = (0.0, 0.0)


def trees(land: Land, seed: int, avoid: Sequence[Plan] = ()) -> Mesh:
    """Trees on the forest's floor, clear of the edges and of some places."""
    random = Random(seed)
    inner = [mix(MIDDLE, corner, 0.66) for corner in CORNERS]
    mesh = Mesh()
    for i, spot in enumerate([*inner, *(mix(inner[k], inner[k - 1], 0.5) for k in range(3))]):
        place = spot[0] + random.uniform(-0.025, 0.025), spot[1] + random.uniform(-0.025, 0.025)
        height, kind = random.uniform(0.24, 0.36), random.random()
        if (land.wooded(place) > -0.1 and 1.8 < land.level(place) < 2.35
                and all(math.dist(place, other) > 0.15 for other in avoid)):
            broad = kind < 0.35 and "mountain" not in land.terrains
            mesh += land.stand(oak(0.7 * height, seed + i) if broad else fir(height, seed + i),
                               place, 50 * i)
    return mesh


def wild(*terrains: str, seed: int = 0) -> Mesh:
    """The ground, with its trees."""
    land = Land(terrains)
    return land.ground() + trees(land, seed)


def modules() -> Kit:
    """Each is named for its corners, or for the one terrain at all three."""
    kit = {}
    for seed, terrains in enumerate(combinations_with_replacement(LEVELS, 3)):
        if "peak" not in terrains or terrains[0] in ("mountain", "peak"):
            name = terrains[0] if len(set(terrains)) == 1 else "-".join(terrains)
            kit[name] = wild(*terrains, seed=seed)
    sea, meadow = Land(("sea",) * 3), Land(("meadow",) * 3)
    cape = Land(("sea", "sea", "meadow"), 0.13)
    copse = meadow.stand(oak(0.22, 1), (-0.1, -0.08)) + meadow.stand(oak(0.16, 2), (0.1, 0.03))
    grove = (meadow.stand(oak(0.24, 3, "foliage"), (0.02, 0.12))
             + meadow.stand(oak(0.2, 4), (-0.14, -0.1)) + meadow.stand(fir(0.3, 5), (0.13, -0.1)))
    fields = (meadow.stand(field("wheat", "straw", 0.56, 0.2), (0, -0.15))
              + meadow.stand(field("crop", "wheat", 0.2, 0.3), (0, 0.08), 90))
    return kit | {
        "sea-ship": kit["sea"] + sea.stand(ship(), MIDDLE, 20),
        "sea-whale": kit["sea"] + sea.stand(whale(), MIDDLE, 40),
        "sea-wave": kit["sea"] + sea.stand(wave(), (0.05, 0), 15),
        "sea-waves": kit["sea"] + sea.stand(wave(), (-0.08, -0.1), 10) + sea.stand(
            wave(), (0.04, 0.03), 10),
        "sea-cape": cape.ground(),
        "sea-lighthouse": cape.ground() + cape.stand(lighthouse(), mix(MIDDLE, CORNERS[2], 0.58)),
        "sea-bay": Land(("sea", "meadow", "meadow"), -0.15).ground(),
        "meadow-copse": kit["meadow"] + copse,
        "meadow-grove": kit["meadow"] + grove,
        "meadow-fields": kit["meadow"] + fields,
        "forest-autumn": wild("forest", "forest", "forest", seed=3).painted(
            {"foliage-light": "autumn"}),
    }
