"""Things that stand in streets, gardens and water. Each stands on the origin."""

from mesh import Mesh
from plants import trunk
from solids import box, lathe, sheet, slab

from .ground import wall


def tree(height: float, seed: int, material: str = "foliage") -> Mesh:
    """A full, round crown on a short stem."""
    rows = [(0.14, 0.28), (0.32, 0.46), (0.31, 0.74), (0.13, 0.98)]
    return trunk(height * 0.35) + lathe(
        material, 6, [(r * height, z * height) for r, z in rows], 0.1, seed)


def parasol(material: str) -> Mesh:
    """A cafe's sunshade."""
    return lathe("trim", 3, [(0.05, 0), (0.05, 1.1)]) + lathe(material, 6, [(0.7, 1.1), (0, 1.5)])


def awning(material: str, width: float, depth: float, drop: float) -> Mesh:
    """Striped cloth that slopes down from the x axis towards -y."""
    mesh = Mesh()
    for i in range(5):
        west, east = width * (i / 5 - 0.5), width * (i / 5 - 0.3)
        mesh.face("trim" if i % 2 else material,
                  [(west, -depth, -drop), (east, -depth, -drop), (east, 0, 0), (west, 0, 0)])
    return mesh


def stall(material: str) -> Mesh:
    """A market table under a striped roof."""
    cloth = awning(material, 1.6, 0.6, 0.35).at(0, 0, 1.45)
    return box("wood", 1.3, 0.8, 0.6) + cloth + cloth.at(0, 0, degrees=180)


def boat(material: str, length: float) -> Mesh:
    """An open boat with its bow towards +x."""
    plan = [(x * length, y * length) for x, y in (
        (-0.5, -0.13), (0.1, -0.19), (0.5, 0), (0.1, 0.19), (-0.5, 0.13))]
    height = 0.13 * length
    return (wall(material, plan + plan[:1], 0, height) + sheet("trim", plan, height)
            + sheet("wood", [(x * 0.78, y * 0.7) for x, y in plan], height + 0.02))


def yacht(material: str) -> Mesh:
    """A boat with two sails."""
    return (boat(material, 3.0) + slab("trim", [(-1.3, 0.7), (0.2, 0.6), (0.2, 3.4)], 0.05)
            + slab("cream", [(0.35, 0.6), (1.4, 0.5), (0.35, 2.9)], 0.05))
