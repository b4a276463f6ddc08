"""Cross-sections of walls. Where a wall meets a side of its cell, its profile is the socket."""

from dataclasses import dataclass

from mesh import GROUND, SEA, STOREY

# How far a wall stands from the higher corner of the side it crosses.
REACH = {"thick": 1.7, "thin": 1.3, "bank": 1.6, "beach": 1.2}


@dataclass(frozen=True)
class Profile:
    """Rows of (distance out from the wall, height), bottom up, and the materials between."""

    rows: tuple[tuple[float, float], ...]
    materials: tuple[str, ...]


# From the cell's ground to its top face.
FOOT = Profile(((0.24, GROUND), (0.13, 1.05), (0.05, 2.0), (0, STOREY)),
               ("cliff-foot", "cliff", "cliff"))
SHEER_ABOVE = Profile(((0, GROUND), (0, GROUND), (0.05, 2.0), (0, STOREY)), ("cliff",) * 3)

# From the cell's bottom face to its ground. The pale rim tells a terrace from the grass behind
# it when the cliff faces away. Walls that ease into each other need equal numbers of rows.
LIP = Profile(((0, 0), (0, 0.32), (0.2, 0.4), (0.17, GROUND), (-0.1, GROUND)),
              ("cliff", "turf", "turf", "grass-rim"))
SHEER_BELOW = Profile(((0, 0), *[(0, GROUND)] * 4), ("cliff",) * 4)

# From the outer edge of the foam to the ground.
SEA_CLIFF = Profile(((0.52, SEA), (0.16, SEA), (0, GROUND), (0, GROUND)),
                    ("water-foam", "cliff-wet", "cliff-wet"))
SHORES = {
    "bank": Profile(((0.5, SEA), (0.14, SEA), (0.08, 0.48), (0.07, GROUND)),
                    ("water-foam", "cliff-wet", "turf")),
    "beach": Profile(((2.0, SEA), (1.7, SEA), (1.3, 0.29), (0, GROUND)),
                     ("water-foam", "sand-wet", "sand")),
}
