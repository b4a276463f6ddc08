"""Things that stand on the planet, far larger than life. Each stands on the origin."""

from mesh import Mesh
from solids import box, lathe, rectangle, sheet, slab


def fir(height: float, seed: int) -> Mesh:
    """Two tiers of cone."""
    return (lathe("foliage", 5, [(0.34 * height, 0.05 * height), (0, 0.75 * height)], 0.1, seed)
            + lathe("foliage", 5, [(0.24 * height, 0.45 * height), (0, height)], 0.1, seed))


def oak(height: float, seed: int, material: str = "foliage-light") -> Mesh:
    """A round crown that hides its own stem."""
    rows = [(0.2, 0.02), (0.44, 0.35), (0.36, 0.75), (0, 1.0)]
    return lathe(material, 5, [(r * height, z * height) for r, z in rows], 0.12, seed)


def cottage(roof: str, walls: str = "plaster", length: float = 0.2, eaves: float = 0.1) -> Mesh:
    """A gabled house with its ridge along y."""
    x, ridge = 0.068, eaves + 0.07
    mesh = slab(walls, [(-x, 0), (x, 0), (x, eaves), (0, ridge), (-x, eaves)], length)
    tip, y = x + 0.016, length / 2 + 0.012
    slope = Mesh()
    slope.face(roof, [(tip, -y, eaves - 0.008), (tip, y, eaves - 0.008), (0, y, ridge + 0.008),
                      (0, -y, ridge + 0.008)])
    return mesh + slope + slope.at(0, 0, degrees=180)


def turret(radius: float, height: float, tip: float, roof: str, sides: int = 6) -> Mesh:
    """A tower under a pointed roof."""
    return (lathe("plaster", sides, [(radius, -0.05), (radius, height)])
            + lathe(roof, sides, [(radius * 1.3, height), (0, height + tip)]))


def church() -> Mesh:
    """A nave and a steeple."""
    return cottage("slate", length=0.24, eaves=0.13) + turret(0.07, 0.29, 0.22, "slate", 4).at(
        0, -0.14, 0, 45)


def castle() -> Mesh:
    """A keep with three towers."""
    return (box("street", 0.24, 0.2, 0.2).at(0, 0, -0.05) + turret(0.06, 0.34, 0.16, "tile")
            + turret(0.05, 0.2, 0.12, "tile").at(-0.13, -0.1)
            + turret(0.05, 0.2, 0.12, "tile").at(0.13, -0.1))


def windmill() -> Mesh:
    """A tower mill with four sails."""
    mesh = (lathe("plaster", 6, [(0.075, 0), (0.05, 0.22)])
            + lathe("russet", 6, [(0.062, 0.22), (0, 0.3)]))
    for x, z in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        tips = [(0.15 * x, 0.09 * z), (0.1 * x, 0.14 * z)][::x * z]
        mesh += slab("plaster", [(0, 0.23), *((u, 0.23 + v) for u, v in tips)], 0.008).at(0, -0.08)
    return mesh


def lighthouse() -> Mesh:
    """A banded tower."""
    mesh = lathe("slate", 5, [(0.06, 0.33), (0, 0.41)])
    for i, material in enumerate(("plaster", "tile", "plaster")):
        mesh += lathe(material, 5, [(0.07 - 0.01 * k, 0.11 * k) for k in (i, i + 1)])
    return mesh


def ship() -> Mesh:
    """A hull under two sails."""
    hull = lathe("wood", 6, [(0.11, 0), (0.16, 0.05)]).mapped(lambda p: (p[0], 0.4 * p[1], p[2]))
    sails = (slab("plaster", [(-0.13, 0.07), (0.01, 0.07), (0.01, 0.3)], 0.012)
             + slab("plaster", [(0.025, 0.07), (0.14, 0.07), (0.025, 0.25)], 0.012))
    return hull + sails.mapped(lambda p: (p[0], p[1] + 0.25 * (p[2] - 0.07), p[2]))


def wave() -> Mesh:
    """A pale crest on the water."""
    return sheet("shallows", [(-0.11, 0), (0, 0.012), (0.11, 0), (0, 0.045)], 0.012)


def whale() -> Mesh:
    """A back, a tail and a spout."""
    back = lathe("slate", 7, [(0.13, 0), (0.1, 0.05), (0.04, 0.07)])
    tail = slab("slate", [(-0.015, 0), (0.015, 0), (0.07, 0.11), (0, 0.08), (-0.07, 0.11)], 0.03)
    spout = lathe("surf", 4, [(0, 0.06), (0.035, 0.16)])
    return (back.mapped(lambda p: (p[0], 0.55 * p[1], p[2])) + tail.at(-0.19, 0, 0, 90)
            + spout.at(0.05, 0))


def field(first: str, second: str, width: float, depth: float) -> Mesh:
    """Five strips of crops."""
    mesh = Mesh()
    for i in range(5):
        strip = rectangle(width * (i / 5 - 0.5), -depth / 2, width * (i / 5 - 0.3), depth / 2)
        mesh += sheet(second if i % 2 else first, strip, 0.018)
    return mesh
