"""Trees, bushes and grass. Each theme has a tree and a tuft of its own."""

from mesh import Mesh
from solids import lathe


def trunk(height: float, material: str = "bark") -> Mesh:
    """A stem whose top is hidden in the crown."""
    return lathe(material, 3, [(0.13, 0), (0.07, height)])


def bush(radius: float, seed: int, material: str = "foliage-light") -> Mesh:
    """A low dome of leaves."""
    rows = [(radius * 0.85, 0), (radius, radius * 0.55), (radius * 0.5, radius * 1.15)]
    return lathe(material, 5, rows, 0.15, seed)


def broadleaf(height: float, seed: int) -> Mesh:
    """The round tree found on every island."""
    rows = [(0, 0.28), (0.33, 0.42), (0.35, 0.7), (0.16, 1.0)]
    return trunk(height * 0.4) + lathe(
        "foliage", 6, [(r * height, z * height) for r, z in rows], 0.15, seed)


def pine(height: float, seed: int) -> Mesh:
    """Rock islands: three tiers of cone."""
    tree = trunk(height * 0.25)
    for tier, (radius, low, high) in enumerate(((0.3, 0.16, 0.6), (0.23, 0.42, 0.8),
                                                (0.15, 0.66, 1.0))):
        cone = lathe("foliage", 5, [(radius * height, low * height), (0, high * height)],
                     0.1, seed)
        tree += cone.at(0, 0, degrees=36 * tier)
    return tree


def cypress(height: float, seed: int) -> Mesh:
    """Ruin islands: a slim flame."""
    rows = [(0.07, 0), (0.17, 0.25), (0.12, 0.65), (0, 1.0)]
    return lathe("foliage", 5, [(r * height, z * height) for r, z in rows], 0.1, seed)


def parasol(height: float, seed: int) -> Mesh:
    """Cave islands: a flat crown, bent by the wind."""
    rows = [(0, 0.62), (0.42, 0.76), (0.25, 0.96)]
    crown = lathe("foliage", 6, [(r * height, z * height) for r, z in rows], 0.15, seed)
    return (trunk(height * 0.7) + crown).mapped(lambda p: (p[0] + 0.14 * p[2], p[1], p[2]))


def birch(height: float, seed: int) -> Mesh:
    """Bridge islands: a white stem under a light, pointed crown."""
    rows = [(0, 0.32), (0.24, 0.48), (0.19, 0.78), (0, 1.0)]
    return trunk(height * 0.45, "plaster") + lathe(
        "foliage-light", 5, [(r * height, z * height) for r, z in rows], 0.15, seed)


def tuft(blades: int, width: float, splay: float) -> Mesh:
    """A clump of three-sided blades, 0.3 m high."""
    clump = Mesh()
    for i in range(blades):
        blade = lathe("tuft", 3, [(width, 0), (0, 0.3 - 0.05 * (i % 3))])
        clump += blade.mapped(lambda p: (p[0] + width + splay * p[2], p[1], p[2])).at(
            0, 0, degrees=360 * i / blades)
    return clump
