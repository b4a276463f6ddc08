"""Spans between facing lips or banks, and a jetty."""

from mesh import CELL, GROUND, SEA, Kit, Mesh
from solids import box, slab

from .terrain import cell

WIDTH = 1.9
ABUTMENT = 0.9


def deck(length: float, hump: float) -> Mesh:
    """Boards from y = 0 to `length` on two beams, bowed up in the middle by `hump`."""
    count = round(length / 0.75)
    stations = [(length * i / count, 0.08 + hump * 4 * i / count * (1 - i / count))
                for i in range(count + 1)]
    mesh = Mesh()
    for i, ((y0, z0), (y1, z1)) in enumerate(zip(stations, stations[1:])):
        x = WIDTH / 2 + 0.04 * (i % 2)
        mesh.face("wood-pale" if i % 2 else "wood",
                  [(-x, y0, z0), (x, y0, z0), (x, y1, z1), (-x, y1, z1)])
    ends = [stations[0], stations[count // 3], stations[count - count // 3], stations[-1]]
    beams = slab("wood-dark", [(y, z - 0.26) for y, z in ends]
                 + [(y, z - 0.01) for y, z in reversed(ends)], WIDTH - 0.1)
    return mesh + beams.at(0, 0, degrees=90)


def posts(y: float, height: float) -> Mesh:
    """A pair of posts, one each side of a deck."""
    post = box("wood-dark", 0.16, 0.16, height)
    return post.at(-WIDTH / 2 - 0.05, y) + post.at(WIDTH / 2 + 0.05, y)


def plank_span(length: float) -> Mesh:
    """A bowed timber bridge."""
    return deck(length, length * 0.045) + posts(0.2, 0.75) + posts(length - 0.2, 0.75)


def stone_span(length: float) -> Mesh:
    """A humped arch between low parapets."""
    road = [(length * t, z) for t, z in ((1, 0.02), (0.66, 0.5), (0.34, 0.5), (0, 0.02))]
    soffit = [(length * t, z) for t, z in ((0, -0.52), (0.16, -0.52), (0.3, -0.05), (0.5, 0.12),
                                           (0.7, -0.05), (0.84, -0.52), (1, -0.52))]
    parapet = slab("stone", road[::-1] + [(x, z + 0.38) for x, z in road], 0.2)
    body = slab("stone", soffit + road, WIDTH + 0.4, "stone-dark")
    edge = WIDTH / 2 + 0.1
    return (body + parapet.at(0, edge) + parapet.at(0, -edge)).at(0, 0, degrees=90)


def crossing(corners: str, near: str, far: str, cells: int, stone: bool = False) -> Mesh:
    """Two straight edges that face each other, and the span that joins them."""
    length = cells * CELL
    span = (stone_span if stone else plank_span)(length - 2 * ABUTMENT)
    return (cell(corners, near, near) + cell(corners, far, far).facing_back(length)
            + span.at(CELL / 2, ABUTMENT, GROUND))


def jetty() -> Mesh:
    """A deck on piles, from a bank to the far side of its cell."""
    piles = (posts(1.4, 0.8) + posts(2.75, 0.95)).at(0, 0, SEA - GROUND)
    return cell("GGWW", "bank", "bank") + (deck(2.9, 0) + piles).at(CELL / 2, 1.0, GROUND)


def modules() -> Kit:
    """Short spans for each pair of thicknesses, long ones, a creek bridge and the jetty."""
    return {
        "bridge-plank-thin-thin": crossing("GGAA", "thin", "thin", 2),
        "bridge-plank-thick-thin": crossing("GGAA", "thick", "thin", 2),
        "bridge-stone-thick-thick": crossing("GGAA", "thick", "thick", 2, stone=True),
        "bridge-stone-long": crossing("GGAA", "thick", "thick", 3, stone=True),
        "bridge-plank-long": crossing("GGAA", "thin", "thick", 3),
        "bridge-creek": crossing("GGWW", "bank", "bank", 2),
        "bridge-jetty": jetty(),
    }
