"""Props that Holm places itself: houses on plots, and tufts along cliff tops."""

from mesh import Kit, Mesh
from plants import tuft
from solids import box, slab


def hall(width: float, depth: float, eaves: float, ridge: float, walls: str, roof: str) -> Mesh:
    """A gabled room on a stone sill, with crossed bargeboards at each end."""
    x = width / 2
    mesh = box("stone-dark", width + 0.08, depth + 0.08, 0.2)
    mesh += slab(walls, [(-x, 0), (x, 0), (x, eaves), (0, ridge), (-x, eaves)], depth)
    pitch = (ridge - eaves) / x
    tip, drip = x + 0.2, eaves - 0.2 * pitch
    mesh += slab("wood-dark", [(tip, drip), (tip, drip + 0.16), (0, ridge + 0.2),
                               (-tip, drip + 0.16), (-tip, drip), (0, ridge + 0.02)],
                 depth + 0.3, roof)
    horns = slab("wood-dark", [(0, ridge + 0.1), (0.27, ridge + 0.5), (0, ridge + 0.27),
                               (-0.27, ridge + 0.5)], 0.06)
    return mesh + horns.at(0, depth / 2 + 0.13) + horns.at(0, -depth / 2 - 0.13)


def door(x: float, y: float) -> Mesh:
    """A doorway in a wall that faces -y, which is +z in the file."""
    return box("wood-dark", 0.55, 0.12, 1.1).at(x, y)


def props() -> Kit:
    """A turf-roofed hall, a tall shingled house, a red farm, and one tuft for each theme."""
    window = box("wood-dark", 0.26, 0.06, 0.3)
    return {
        "house-a": hall(1.95, 2.05, 1.0, 1.85, "wood", "turf") + door(0, -1.03),
        "house-b": (hall(1.7, 2.0, 1.35, 2.55, "plaster", "shingle") + door(0, -1.0)
                    + window.at(0, -1.0, 1.5) + box("stone", 0.3, 0.3, 0.9).at(0.42, 0.4, 1.85)),
        "house-c": (hall(1.45, 2.05, 1.3, 2.25, "paint", "shingle").at(0, 0.25, degrees=90)
                    + hall(0.95, 1.2, 1.12, 1.5, "paint", "shingle").at(-0.35, -0.42)
                    + door(-0.35, -1.02) + window.at(0.6, -0.48, 0.6)),
        "tuft-rock": tuft(3, 0.07, 0.15),
        "tuft-ruin": tuft(5, 0.04, 0.6),
        "tuft-cave": tuft(4, 0.08, 0.9),
        "tuft-bridge": tuft(5, 0.035, 0.25),
    }
